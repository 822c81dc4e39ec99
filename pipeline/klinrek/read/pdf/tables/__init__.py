"""Tables: from rules or from white space to cells, and from cells to a grid of text."""
