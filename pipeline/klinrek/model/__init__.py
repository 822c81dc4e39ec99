"""Units, documents, ids and review states."""
