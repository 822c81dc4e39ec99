"""Bringing documents into a base."""

from pathlib import Path

import click

from klinrek.cli.common import current_base


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--catalogue", type=click.Path(path_type=Path), help="The Ministry's catalogue export.")
@click.option("--id", "edition", help="The Ministry's id of a single source, such as 753_1.")
@click.option("--title", help="The title of a single source.")
@click.option("--force", is_flag=True, help="Parse again, keeping ids, edits and approvals.")
@click.option("--no-ocr", is_flag=True, help="Do not use Tesseract.")
def add(
    sources: tuple[str, ...], catalogue: Path | None, edition: str | None, title: str | None, force: bool, no_ocr: bool
) -> None:
    """Copy sources into the base and parse them into units. A SOURCE is a file or a folder."""
    from klinrek.sources.add import Options, add_sources

    failed = False
    for outcome in add_sources(current_base(), sources, Options(catalogue, edition, title, force, not no_ocr)):
        click.echo(outcome.message, err=outcome.failed)
        for warning in outcome.warnings:
            click.echo(f"  warning: {warning}", err=True)
        failed |= outcome.failed
    raise SystemExit(failed)


COMMANDS = [add]
