"""Where documents come from, and how they enter a base."""
