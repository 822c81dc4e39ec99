"""Finding where each thesis starts and where its comment ends, by working back from the grade lines."""
