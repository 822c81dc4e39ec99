"""Conversations."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from klinrek.cli.ask import branches_path, conversation_options, index_path
from klinrek.cli.common import echo_json, json_option

if TYPE_CHECKING:
    from klinrek.model.units import Audience


@click.command()
@conversation_options
@json_option
@click.pass_obj
def chat(
    root: Path,
    audience: "Audience",
    draft: bool,
    index: Path | None,
    settings: Path | None,
    branches: Path | None,
    tools: tuple[str, ...],
    as_json: bool,
) -> None:
    """Hold a conversation: a turn a line on standard input."""
    from klinrek.conversation.conversation import Conversation
    from klinrek.conversation.host import host_tools

    conversation = Conversation.load(
        index_path(index, audience, draft),
        audience=audience,
        branches=branches_path(branches, index),
        tools=host_tools(root, tools),
        draft=draft,
        settings=settings,
    )
    state = None
    for message in filter(None, (line.strip("\ufeff").strip() for line in sys.stdin)):
        turn = conversation.turn(message, state)
        state = turn.state
        echo_json(turn.as_dict()) if as_json else click.echo(f"{turn.text}\n")


COMMANDS = [chat]
