"""Regression evaluation: question sets, runs, their history and their reports."""
