"""Conversations over the answerer: side questions, hand-offs, and coming back."""
