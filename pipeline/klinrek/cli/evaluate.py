"""Regression evaluation."""

import click

COMMANDS: list[click.Command] = []
