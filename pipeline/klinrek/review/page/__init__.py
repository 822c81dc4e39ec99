"""The review page: a local web application."""
