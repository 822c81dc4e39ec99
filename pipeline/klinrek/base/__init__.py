"""A knowledge base on disk: where its files are, and how each is read and written."""
