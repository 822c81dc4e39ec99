class KlinrekError(Exception):
    """A failure that the user can act on. Its message is one line that names the file and the cause."""
