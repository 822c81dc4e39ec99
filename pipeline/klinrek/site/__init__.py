"""Units to the two sites."""
