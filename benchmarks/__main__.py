"""Print a table of timings for bases of several sizes."""

import tempfile
from pathlib import Path

import click

from benchmarks import answering, browser, commands, yardsticks
from benchmarks.stopwatch import Results
from benchmarks.workload import Workload, demo_workload, real_workload

REAL_GUIDELINES = 38


@click.command()
@click.argument("sizes", nargs=-1)
@click.option(
    "--shared",
    type=click.Path(path_type=Path),
    default="../shared",
    show_default=True,
    help="The folder with corpus/, gold/ and measure/.",
)
@click.option("--alone", is_flag=True, help="Leave out the baseline, bm25s and stock MkDocs.")
@click.option("--work", type=click.Path(file_okay=False, path_type=Path), help="Keep the bases in this new folder.")
def main(sizes: tuple[str, ...], shared: Path, alone: bool, work: Path | None) -> None:
    """SIZES are `demo` and numbers of guidelines. The default is `demo 38 380`, or `demo` with no real corpus."""
    results, shared, parsed = Results(), shared.resolve(), None
    with tempfile.TemporaryDirectory() as scratch:
        for size in sizes or (("demo", "38", "380") if shared.is_dir() else ("demo",)):
            results.start(size)
            folder = (work or Path(scratch)).resolve() / size
            if size == "demo":
                _time_product(results, demo_workload(folder))
                commands.time_evaluation(results, folder)
                continue
            _time_product(results, workload := real_workload(folder, shared, int(size)))
            if not alone:
                answering.time_scoring(results, workload)
                parsed = yardsticks.time_baseline(results, workload, shared, parsed)
            if not alone and int(size) <= REAL_GUIDELINES:
                yardsticks.time_stock_mkdocs(results, workload)
                commands.time_ocr(results, workload)
            commands.time_editions(results, workload, shared)
    click.echo(results)


def _time_product(results: Results, workload: Workload) -> None:
    commands.time_commands(results, workload)
    answering.time_answering(results, workload)
    browser.time_in_browser(results, workload)


if __name__ == "__main__":
    main()
