"""Checking and proofreading."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from klinrek.cli.common import current_base, echo_json, json_line, json_option

if TYPE_CHECKING:
    from klinrek.model.approvals import Verdict

_reviewer_option = click.option("--reviewer", required=True, help="Who gives the verdict.")
_doc_option = click.option("--doc", help="Only this guideline, such as 753_1.")
_url_option = click.option("--feedback-url", help="A PostgreSQL URL (default: KLINREK_FEEDBACK_URL, or else SQLite).")
_SKIPPED = {
    "patient": "patient unit(s); approve them by id or on the review page",
    "findings": "unit(s) with open findings; approve them by id or on the review page",
    "judged": "unit(s) that are rejected or need work",
}


@click.command()
@_doc_option
@click.option("--all", "closed_too", is_flag=True, help="Also list the findings of approved and rejected units.")
@json_option
def check(doc: str | None, closed_too: bool, as_json: bool) -> None:
    """Validate the units, sources and settings. Exits 1 on errors; findings about a source are warnings."""
    from klinrek.build.settings import settings_errors
    from klinrek.review import check as checking

    base = current_base()
    findings = checking.check(base, [base.name_of(doc)] if doc else None, closed_too) + settings_errors(base)
    for finding in findings:
        echo_json(asdict(finding)) if as_json else click.echo(finding)
    levels = Counter(finding.level for finding in findings)
    if not as_json:
        click.echo(f"{levels['error']} error(s), {levels['warning']} warning(s)")
    raise SystemExit(int(levels["error"] > 0))


@click.command()
@click.argument("unit_id")
def edit(unit_id: str) -> None:
    """Edit a unit as YAML in $EDITOR. It is checked when you save."""
    from klinrek.review.yaml_edit import edit_in_editor

    done = edit_in_editor(current_base(), unit_id, lambda text: click.edit(text, extension=".yml"))
    click.echo(f"Saved {unit_id}" if done else "Nothing changed")


@click.command()
@click.argument("unit_id")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="The folder for the pictures.")
def explain(unit_id: str, out: Path | None) -> None:
    """Name the rules that made a unit, and draw it on its pages."""
    from klinrek.review import explain as explaining

    click.echo(explaining.explain(current_base(), unit_id, out))


@click.group()
def review() -> None:
    """Proofread units."""


@review.command()
@click.argument("unit_ids", metavar="[UNIT_ID]...", nargs=-1)
@click.option("--doc", help="Approve a whole guideline, such as 753_1.")
@click.option("--section", help="With --doc: only this section, such as 3.2.")
@_reviewer_option
def approve(unit_ids: tuple[str, ...], doc: str | None, section: str | None, reviewer: str) -> None:
    """Approve units as they now stand. With --doc, patient units and units with findings are skipped."""
    from klinrek.review.approve import approve_document, approve_units

    if bool(unit_ids) == bool(doc) or (section is not None and not doc):
        raise click.UsageError("give either UNIT_IDs, or --doc with an optional --section")
    base = current_base()
    if not doc:
        click.echo(f"Approved {approve_units(base, unit_ids, reviewer)} unit(s)")
        return
    done = approve_document(base, base.name_of(doc), section, reviewer)
    click.echo(f"Approved {done.count} unit(s)" + (f"; {done.already} already were" if done.already else ""))
    for why, skipped in done.skipped.items():
        click.echo(f"Skipped {len(skipped)} {_SKIPPED[why]}:\n  {' '.join(skipped)}")


@review.command()
@click.argument("verdict", type=click.Choice(["needs_work", "rejected"]))
@click.argument("unit_ids", metavar="UNIT_ID...", nargs=-1, required=True)
@_reviewer_option
@click.option("--note", help="Why, for the next editor.")
def mark(verdict: "Verdict", unit_ids: tuple[str, ...], reviewer: str, note: str | None) -> None:
    """Mark units as needing work, or reject them. Neither is published."""
    from klinrek.review.approve import judge_units

    click.echo(f"Marked {judge_units(current_base(), unit_ids, verdict, reviewer, note)} unit(s) as {verdict}")


@review.command()
@json_option
def status(as_json: bool) -> None:
    """Show how much of each document is reviewed."""
    from klinrek.review.progress import review_status

    for name, states in review_status(current_base()).items():
        if as_json:
            echo_json({"document": name, "units": states.total(), "states": states})
        else:
            rest = "".join(f", {n} {state.replace('_', ' ')}" for state, n in states.items() if state != "approved")
            click.echo(f"{name}: {states['approved']} of {states.total()} approved{rest}")


@review.command()
@_doc_option
@json_option
def queue(doc: str | None, as_json: bool) -> None:
    """List what waits, by risk: patient units, then findings, then anything with a number."""
    from klinrek.review import progress

    base = current_base()
    waiting = progress.queue(base, [base.name_of(doc)] if doc else base.names())
    click.echo("".join(f"{json_line(each._asdict()) if as_json else each}\n" for each in waiting), nl=False)


@review.command()
@click.argument("unit_id")
@click.option("--keep", type=click.Choice(["mine", "parsed"]), help="Which version stays.")
def settle(unit_id: str, keep: str | None) -> None:
    """Show how a new parse differs from your version of a unit; with --keep, choose one."""
    from klinrek.review import conflicts

    if keep:
        click.echo(f"Kept {' '.join(conflicts.settle(current_base(), unit_id, keep == 'parsed')) or 'nothing'}")
    else:
        click.echo(conflicts.difference(current_base(), unit_id))


@review.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8770, show_default=True, help="0 picks a free one.")
@click.option("--reviewer", help="Your name; otherwise the page asks for it.")
@_url_option
def serve(port: int, reviewer: str | None, feedback_url: str | None) -> None:
    """Serve the review page, to this machine only."""
    from klinrek.evaluate.page import evaluation_router
    from klinrek.review.page.app import create_app
    from klinrek.serving import LOOPBACK, serve_app

    base, links = current_base(), {"Оценка ответов": "/eval/"}
    app = create_app(base, reviewer=reviewer, feedback_url=feedback_url, routers=[evaluation_router(base)], links=links)
    serve_app(app, LOOPBACK, port, lambda address: click.echo(f"The review page is at {address}/ (Ctrl+C stops it)"))


@click.group()
def feedback() -> None:
    """Editors' reports on the parser."""


@feedback.command()
@_url_option
@json_option
def report(feedback_url: str | None, as_json: bool) -> None:
    """Count the reported errors by type and parser version."""
    from klinrek.review.feedback import Feedback

    counts = Feedback(current_base(), feedback_url).counts()
    if not as_json:
        click.echo(f"{'parser':<10}{'error type':<22}reports" if counts else "No feedback yet")
    for count in counts:
        line = f"{count.parser_version or '-':<10}{count.error_type or '(guideline correct)':<22}{count.reports}"
        echo_json(count._asdict()) if as_json else click.echo(line)


COMMANDS = [check, edit, explain, review, feedback]
