"""The obvious ways to do the job: the baseline script, and stock MkDocs Material."""

import html
import importlib
import json
import pickle
import shutil
import sys
from itertools import cycle, groupby
from pathlib import Path

from benchmarks.stopwatch import Results, folder_size, milliseconds, run, spread
from benchmarks.workload import Workload

QUESTIONS = 60


def time_baseline(results: Results, workload: Workload, shared: Path, parsed: Path | None) -> Path:
    """Gives the folder of its units. With `parsed`, it copies those and skips parsing, which would take hours."""
    script, base = (sys.executable, shared / "measure/baseline.py"), workload.folder / "baseline"
    run(*script, "init", base)
    if parsed:
        for pdf, units in zip(sorted(workload.sources.iterdir()), cycle(sorted(parsed.iterdir()))):
            shutil.copyfile(units, base / f"kb/units/{pdf.stem}.jsonl")
    else:
        results.add("Baseline: `add`", run(*script, "-C", base, "add", workload.sources, *workload.options))
    results.add("Baseline: `build` (an index, no site)", run(*script, "-C", base, "build"))
    (batch := base / "question.txt").write_text(workload.questions[0], "utf-8")
    results.add("Baseline: `ask`, cold", run(*script, "-C", base, "ask", batch, times=3))
    sys.path.insert(0, str(shared / "measure"))
    lemmas = importlib.import_module("baseline").lemmas
    _, index = pickle.loads((base / "index.pickle").read_bytes())
    questions = workload.questions[:: len(workload.questions) // QUESTIONS]
    results.add(
        "Baseline: a question", spread(milliseconds(lambda q: index.get_scores(lemmas(q)).argsort(), questions))
    )
    return base / "kb/units"


def time_stock_mkdocs(results: Results, workload: Workload) -> None:
    """The same units as plain Markdown, a page for each top-level section, with Material's navigation and search."""
    folder = workload.folder / "stock"
    for file in (workload.base / "kb/units").glob("*.jsonl"):
        (pages := folder / "docs" / file.stem).mkdir(parents=True)
        units = map(json.loads, file.read_text("utf-8").splitlines())
        for number, (top, section) in enumerate(groupby(units, key=lambda unit: unit["path"][:1])):
            parts = [f"# {' '.join(top)}"]
            for path, listed in groupby(section, key=lambda unit: unit["path"]):
                parts += [f"## {heading}" for heading in path[1:][-1:]]
                parts += [html.escape(f"{unit['text']}\n\n{unit.get('comment') or ''}") for unit in listed]
            (pages / f"{number:02}.md").write_text("\n\n".join(parts), "utf-8")
    (folder / "mkdocs.yml").write_text("site_name: Stock\ntheme: {name: material, language: ru}\n", "utf-8")
    results.add("Stock MkDocs: build", run(sys.executable, "-m", "mkdocs", "build", "-q", "-f", folder / "mkdocs.yml"))
    results.add("Stock MkDocs: its search index", folder_size(folder / "site/search"))
