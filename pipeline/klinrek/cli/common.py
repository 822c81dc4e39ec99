"""What the commands share."""

import json

import click

from klinrek.base.layout import Base

audience_option = click.option(
    "--audience",
    type=click.Choice(["doctor", "patient"], case_sensitive=False),
    required=True,
    help="Who is asking. There is no default.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, an object a line.")
json_line = json.JSONEncoder(ensure_ascii=False).encode


def current_base() -> Base:
    return Base.open(click.get_current_context().obj)


def echo_json(data: object) -> None:
    click.echo(json_line(data))
