"""A run: ask, judge, compare with the last time, record."""

import datetime
from collections.abc import Callable, Iterable

from tqdm import tqdm

from klinrek.base.layout import Base
from klinrek.evaluate import history
from klinrek.evaluate.checks import Listed
from klinrek.evaluate.figures import measure
from klinrek.evaluate.predictions import Predictor
from klinrek.evaluate.results import Result, Run
from klinrek.evaluate.selection import Selection
from klinrek.evaluate.sets import read_sets
from klinrek.evaluate.settings import read_thresholds

Progress = Callable[[list[Listed]], Iterable[Listed]]


def _progress_bar(chosen: list[Listed]) -> Iterable[Listed]:
    return tqdm(chosen, "Asking", leave=False, disable=None, delay=0.5)


def evaluate(
    base: Base,
    selection: Selection | None = None,
    *,
    draft: bool = False,
    fresh: bool = False,
    progress: Progress = _progress_bar,
) -> Run:
    """Judge the base as it now is. With nothing to ask, the run passes and is not recorded."""
    started = datetime.datetime.now().astimezone().replace(microsecond=0)
    selection = selection or Selection()
    settings = read_thresholds(base)
    listed = read_sets(base, selection.files, settings.audience)
    previous = history.last_outcomes(base, draft)
    results = []
    if chosen := selection.choose(listed, previous):
        predictor = Predictor(base, {label.audience for label, _ in chosen}, draft, settings.top_k)
        if fresh:
            predictor.clear_cache()
        for label, check in progress(chosen):
            verdict = check.judge(predictor, label.audience)
            results.append(Result(**dict(label), **dict(verdict), previous=previous.get(label.key)))
    figures = measure(results, settings)
    run = Run(
        started=started,
        draft=draft,
        complete=not selection.files and len(chosen) == len(listed),
        top_k=settings.top_k,
        passed=all(figure.met for figure in figures.values()) and all(each.outcome != "error" for each in results),
        figures=figures,
        results=results,
    )
    if results:
        run.id = history.save_run(base, run)
    return run
