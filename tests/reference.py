"""Writes docs/commands.md from the commands' own help."""

from pathlib import Path

import click

from klinrek.cli import main

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"


def sections(command, name, parent=None):
    context = click.Context(command, parent, name, terminal_width=110, help_option_names=[])
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    for name, below in sorted(getattr(command, "commands", {}).items()):
        yield from sections(below, name, context)


def reference():
    return "\n".join(["# Commands\n\nThis page is generated from `--help`.\n", *sections(main, "klinrek")])


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8", newline="\n")
