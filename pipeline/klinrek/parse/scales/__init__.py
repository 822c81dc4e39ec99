"""Scales and questionnaires: where each lies, its items with their points, and its key."""
