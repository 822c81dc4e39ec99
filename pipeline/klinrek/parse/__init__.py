"""Blocks to units."""
