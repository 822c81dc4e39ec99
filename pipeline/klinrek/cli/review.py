"""Checking and proofreading."""

from dataclasses import asdict

import click

from klinrek.cli.common import current_base, echo_json, json_option


@click.command()
@json_option
def check(as_json: bool) -> None:
    """Validate the units and sources. Exits 1 on errors; findings about a source are warnings."""
    from klinrek.review import check as checking

    findings = checking.check(current_base())
    for finding in findings:
        echo_json(asdict(finding)) if as_json else click.echo(finding)
    raise SystemExit(any(finding.level == "error" for finding in findings))


@click.group()
def review() -> None:
    """Proofread units."""


@review.command()
@click.argument("unit_ids", metavar="[UNIT_ID]...", nargs=-1)
@click.option("--doc", help="Approve a whole guideline, such as 753_1.")
@click.option("--section", help="With --doc: only this section, such as 3.2.")
@click.option("--reviewer", required=True, help="Who approves.")
def approve(unit_ids: tuple[str, ...], doc: str | None, section: str | None, reviewer: str) -> None:
    """Approve units as they now stand."""
    from klinrek.review.approve import approve_document, approve_units

    base = current_base()
    if doc:
        count = approve_document(base, base.name_of(doc), section, reviewer)
    else:
        count = approve_units(base, list(unit_ids), reviewer)
    click.echo(f"Approved {count} unit(s)")


@review.command()
def status() -> None:
    """Show how much of each document is reviewed."""
    from klinrek.review.approve import review_status

    for name, states in review_status(current_base()).items():
        click.echo(f"{name}: {states['approved']} of {states.total()} approved")


COMMANDS = [check, review]
