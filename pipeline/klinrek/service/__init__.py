"""`klinrek serve`: answers over HTTP, for one audience."""
