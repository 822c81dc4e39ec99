"""Checks, findings, approvals and edits."""
