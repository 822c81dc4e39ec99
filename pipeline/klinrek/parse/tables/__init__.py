"""What rules need to know of a table: its header, its caption and notes, its doses."""
