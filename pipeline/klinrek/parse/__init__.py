"""Blocks to units."""

# Raise it whenever the same source would give other units; `add` then parses unchanged sources again.
PARSER_VERSION = "2"
