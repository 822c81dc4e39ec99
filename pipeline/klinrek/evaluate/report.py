"""A run's report: one HTML file that loads nothing else."""

from pathlib import Path

from klinrek.base.layout import Base
from klinrek.evaluate.history import recent_runs
from klinrek.evaluate.rendering import render
from klinrek.evaluate.results import Run
from klinrek.files import write_file

FILE = "eval-report.html"
_TREND_RUNS = 30


def report_html(base: Base, run: Run) -> str:
    """The trend leaves out runs of a selection, whose figures cannot be compared."""
    comparable = [past for past in recent_runs(base, run.id) if past.complete and past.draft == run.draft]
    return render("report.html", run=run, trend=comparable[:_TREND_RUNS][::-1])


def write_report(base: Base, run: Run, path: Path | None = None) -> Path:
    path = path or base.records / FILE
    write_file(path, report_html(base, run))
    return path
