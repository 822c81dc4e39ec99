"""Finding the units that answer a question."""
