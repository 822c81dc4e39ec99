"""For whom and when a text holds, and whether a statement has kept that."""
