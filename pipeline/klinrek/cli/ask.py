"""Asking questions, once or as a service."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from klinrek.cli.common import audience_option, current_base, echo_json, json_option

if TYPE_CHECKING:
    from klinrek.model.units import Audience

_draft_option = click.option("--draft", is_flag=True, help="Answer from draft/, which holds unreviewed units.")
_index_option = click.option(
    "--index", type=click.Path(path_type=Path), help="An index folder or archive to use; no base is needed then."
)
_settings_option = click.option(
    "--settings",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A file to use in place of the answers.yml that the index carries.",
)
_branches_option = click.option(
    "--branches",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The conversation's branches (default: the base's config/branches.yml; none with --index).",
)
_tool_option = click.option(
    "--tool", "tools", multiple=True, metavar="NAME=MODULE:FUNCTION", help="A tool that a branch may call."
)


def conversation_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (_tool_option, _branches_option, _settings_option, _index_option, _draft_option, audience_option):
        command = option(command)
    return command


def branches_path(given: Path | None, index: Path | None) -> Path | None:
    from klinrek.conversation.branches import branches_in

    return given or (None if index else branches_in(current_base().config))


def index_path(given: Path | None, audience: "Audience", draft: bool) -> Path:
    return given or current_base().output(draft) / "index" / audience


@click.command()
@click.argument("question", required=False)
@audience_option
@_draft_option
@click.option(
    "--batch",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="A file with a question a line, or - for standard input.",
)
@click.option("--doc", "guidelines", multiple=True, metavar="ID", help="Search only this guideline: 753_1 or 753.")
@click.option(
    "--type", "types", multiple=True, metavar="TYPE", help="Search only units of this type, such as dose_row."
)
@click.option("--section", "sections", multiple=True, metavar="NUMBER", help="Search only this section, such as 3.2.")
@click.option("--path", "paths", multiple=True, metavar="PREFIX", help="Search only the clinic's pages in this folder.")
@click.option("--whole-section", is_flag=True, help="Quote the whole section around the best hit.")
@click.option("--top", type=click.IntRange(1, 100), default=5, show_default=True, help="How many hits to list.")
@click.option("--threshold", type=click.FloatRange(0, 1), help="The confidence below which there is no answer.")
@_index_option
@_settings_option
@json_option
def ask(
    question: str | None,
    audience: "Audience",
    draft: bool,
    batch: Path | None,
    whole_section: bool,
    top: int,
    threshold: float | None,
    index: Path | None,
    settings: Path | None,
    as_json: bool,
    **filters: tuple[str, ...],
) -> None:
    """Answer a question from the built index, with its source. Each filter may be repeated."""
    from klinrek.answer.answerer import Answerer
    from klinrek.files import read_text
    from klinrek.index.scope import Scope

    if (question is None) == (batch is None):
        raise click.UsageError("give either a QUESTION or --batch FILE")
    if question:
        # In a C locale, Python gives an argument's UTF-8 bytes as surrogates.
        question = question.encode(errors="surrogateescape").decode(errors="replace")
    answerer = Answerer.load(index_path(index, audience, draft), draft=draft, settings=settings)
    lines = sys.stdin if str(batch) == "-" else read_text(batch).split("\n") if batch else []
    for asked in filter(None, map(str.strip, lines)) if question is None else [question]:
        reply = answerer.ask(
            asked,
            audience=audience,
            scope=Scope(**filters),
            top_k=top,
            threshold=threshold,
            whole_section=whole_section,
        )
        echo_json(reply.as_dict()) if as_json else click.echo(f"> {asked}\n{reply.text}\n" if batch else reply.text)


@click.command()
@conversation_options
@click.option("--host", default="127.0.0.1", show_default=True, help="The server has no access control of its own.")
@click.option("--port", type=click.IntRange(0, 65535), default=8100, show_default=True, help="0 picks a free one.")
@click.pass_obj
def serve(
    root: Path,
    audience: "Audience",
    draft: bool,
    index: Path | None,
    settings: Path | None,
    branches: Path | None,
    tools: tuple[str, ...],
    host: str,
    port: int,
) -> None:
    """Answer one audience over HTTP, and take up each new index as it appears."""
    from klinrek.conversation.branches import read_branches
    from klinrek.conversation.host import host_tools
    from klinrek.service import app
    from klinrek.service.chat import LiveChat
    from klinrek.service.live import LiveAnswerer

    live = LiveAnswerer(index_path(index, audience, draft), audience, draft=draft, settings=settings)
    chat = LiveChat(live, read_branches(branches_path(branches, index)), host_tools(root, tools))
    app.serve(
        live, chat, host, port, lambda address: click.echo(f"Answering {audience}s at {address} (API: {address}/docs)")
    )


COMMANDS = [ask, serve]
