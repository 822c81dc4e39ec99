"""Asking questions."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from klinrek.cli.common import audience_option, current_base, echo_json, json_option

if TYPE_CHECKING:
    from klinrek.model.units import Audience


@click.command()
@click.argument("question", required=False)
@audience_option
@click.option("--draft", is_flag=True, help="Answer from draft/, which holds unreviewed units.")
@click.option("--batch", type=click.Path(path_type=Path), help="A file with a question a line.")
@json_option
def ask(question: str | None, audience: "Audience", draft: bool, batch: Path | None, as_json: bool) -> None:
    """Answer a question from the built index, with its source."""
    from klinrek.answer.answerer import Answerer
    from klinrek.files import read_text

    if (question is None) == (batch is None):
        raise click.UsageError("give either a QUESTION or --batch FILE")
    answerer = Answerer.load(current_base().output(draft) / "index" / audience, draft=draft)
    for line in read_text(batch).splitlines() if batch else [question or ""]:
        reply = answerer.ask(line, audience=audience)
        echo_json(reply.as_dict()) if as_json else click.echo(reply.text + "\n")


COMMANDS = [ask]
