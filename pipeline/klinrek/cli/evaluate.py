"""Regression evaluation."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from klinrek.cli.common import current_base, echo_json, json_option

_files_argument = click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(path_type=Path))
_draft_option = click.option("--draft", is_flag=True, help="Include unreviewed units.")


def _any_of(*choices: str) -> dict[str, Any]:
    return {"type": click.Choice(choices, case_sensitive=False), "multiple": True}


@click.command()
@_files_argument
@_draft_option
@json_option
def calibrate(files: tuple[Path, ...], draft: bool, as_json: bool) -> None:
    """Suggest the confidence below which this base should refuse to answer."""
    from klinrek.evaluate import calibrate as calibration

    found = calibration.calibrate(current_base(), files, draft=draft)
    echo_json(asdict(found)) if as_json else click.echo(found)


class _WithCalibrate(click.Command):
    """A click group cannot take both free arguments and a subcommand."""

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        if args[:1] == ["calibrate"]:
            return calibrate.make_context(f"{info_name} calibrate", args[1:], parent, **extra)
        return super().make_context(info_name, args, parent, **extra)


@click.command("eval", cls=_WithCalibrate)
@_files_argument
@click.option("--intent", "intents", multiple=True, help="Only cases with this intent.")
@click.option("--coverage", "coverages", **_any_of("covered", "partial", "not_covered"), help="Only these cases.")
@click.option("--kind", "kinds", **_any_of("direct", "paraphrased", "trap", "case", "dialogue"), help="Only this kind.")
@click.option("--range", "ranges", multiple=True, help="Only these numbers, such as 10-20.")
@click.option("--last", **_any_of("passed", "failed", "new"), help="Only those with this last result.")
@click.option("--fresh", is_flag=True, help="Clear the cache of answers first.")
@_draft_option
@click.option("--report", type=click.Path(dir_okay=False, path_type=Path), help="Write the HTML report here.")
@json_option
def evaluate(fresh: bool, draft: bool, report: Path | None, as_json: bool, **filters: Any) -> None:
    """Run the question sets in eval/, or these files. Exits 1 below the thresholds.

    `klinrek eval calibrate` suggests the refusal threshold for this base.
    """
    from klinrek.evaluate import run, summary
    from klinrek.evaluate.report import write_report
    from klinrek.evaluate.selection import Selection

    base = current_base()
    done = run.evaluate(base, Selection(**filters), draft=draft, fresh=fresh)
    echo_json(summary.as_json(done)) if as_json else click.echo(summary.summary(done))
    if done.results:
        click.echo(f"Report: {write_report(base, done, report)}", err=as_json)
    raise SystemExit(not done.passed)


COMMANDS = [evaluate]
