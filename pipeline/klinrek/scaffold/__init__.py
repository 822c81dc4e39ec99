"""New bases."""
