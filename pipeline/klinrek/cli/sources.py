"""Bringing documents into a base, and keeping them current."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from klinrek.base.layout import Base
from klinrek.cli.common import current_base, echo_json, json_option

if TYPE_CHECKING:
    from klinrek.sources.outcome import Outcome

catalogue_option = click.option(
    "--catalogue", type=click.Path(path_type=Path), metavar="FILE", help="The Ministry's catalogue, as CSV or xlsx."
)


def report(outcomes: Iterable["Outcome"]) -> None:
    """Print each as it comes, and exit 1 if any failed."""
    failed = False
    for outcome in outcomes:
        click.echo(f"Error: {outcome.message}" if outcome.failed else outcome.message, err=outcome.failed)
        for warning in outcome.warnings:
            click.echo(f"  warning: {warning}", err=True)
        failed |= outcome.failed
    raise SystemExit(int(failed))


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@catalogue_option
@click.option("--id", "edition", metavar="ID", help="The Ministry's id of a single source, such as 753_1.")
@click.option("--title", help="The title of a single source.")
@click.option("--force", is_flag=True, help="Parse again, or replace a changed file. Edits are kept.")
@click.option("--no-ocr", is_flag=True, help="Do not use Tesseract.")
def add(
    sources: tuple[str, ...], catalogue: Path | None, edition: str | None, title: str | None, force: bool, no_ocr: bool
) -> None:
    """Copy sources into the base and parse them into units.

    A SOURCE is a PDF, the Ministry's JSON, a Markdown page, a folder of these, or an id to fetch from the
    Ministry: 753_1, or 753 for the edition in force. Exits 1 if any source fails; the others are still added.
    """
    from klinrek.sources.add import Options, add_sources

    report(add_sources(current_base(), sources, Options(catalogue, edition, title, force, not no_ocr)))


@click.command()
@click.argument("query", nargs=-1, required=True)
@catalogue_option
@json_option
def find(query: tuple[str, ...], catalogue: Path | None, as_json: bool) -> None:
    """Look a guideline up by title, initials or ICD-10 code, in the rubricator or in --catalogue."""
    from klinrek.sources.find import catalogue_in_force, find_listings

    base = Base(click.get_current_context().obj)  # only for its settings, so it need not exist yet
    found = find_listings(catalogue_in_force(base, catalogue), " ".join(query))
    for each in found:
        echo_json({"id": str(each.edition), **each.facts.model_dump()}) if as_json else click.echo(each)
    if not found:
        raise click.ClickException(f"no guideline in force matches «{' '.join(query)}»")


@click.group("sources")
def source_files() -> None:
    """Look after the files in kb/sources/."""


@source_files.command()
def restore() -> None:
    """Fetch missing source files again, and hold them to their hashes."""
    from klinrek.sources.fetch import restore_sources

    report(restore_sources(current_base()))


@click.command()
@catalogue_option
@click.option("--announce", is_flag=True, help="Have the next build tell readers that a new edition has come out.")
@click.option("--exit-code", is_flag=True, help="Exit 1 when anything is out of date.")
@json_option
def outdated(catalogue: Path | None, announce: bool, exit_code: bool, as_json: bool) -> None:
    """Compare the base with the rubricator, or with --catalogue."""
    from klinrek.sources import editions
    from klinrek.sources.find import catalogue_in_force

    base = current_base()
    found = editions.find_outdated(base, catalogue_in_force(base, catalogue))
    if announce:
        editions.announce(base, found)
    for each in found:
        echo_json(asdict(each)) if as_json else click.echo(each)
    if not found and not as_json:
        click.echo("Every guideline is the edition in force")
    raise SystemExit(int(exit_code and bool(found)))


@click.command()
@click.argument("edition")
def promote(edition: str) -> None:
    """Publish a new EDITION, such as 1_4, in place of the old one, which stays in kb/."""
    from klinrek.sources import editions

    report([editions.promote(current_base(), edition)])


@click.command()
@click.argument("old")
@click.argument("new")
@json_option
def diff(old: str, new: str, as_json: bool) -> None:
    """Show the recommendations added, removed and reworded between two editions, the weightiest first."""
    from klinrek.sources.diff_report import change_data, diff_text
    from klinrek.sources.editions import diff_editions

    changes = diff_editions(current_base(), old, new)
    if as_json:
        for change in changes:
            echo_json(change_data(change))
    else:
        click.echo(diff_text(changes))


@click.command()
@click.argument("document")
def remove(document: str) -> None:
    """Take out a guideline (753_1) or a page (prices/mri). Adding it again brings back its edits and approvals."""
    from klinrek.sources.remove import remove_document

    report([remove_document(current_base(), document)])


@click.command()
@click.argument("targets", metavar="UNIT_ID... | --check FILE...", nargs=-1, required=True)
@click.option("--check", is_flag=True, help="Exit 1 if a unit cited in these files has changed or gone.")
def cite(targets: tuple[str, ...], check: bool) -> None:
    """Print a reference to a unit, to paste beside a value in your own configuration."""
    from klinrek.sources.cite import check_references, reference

    base = current_base()
    report(check_references(base, list(map(Path, targets))) if check else (reference(base, each) for each in targets))


COMMANDS = [add, find, source_files, outdated, promote, diff, remove, cite]
