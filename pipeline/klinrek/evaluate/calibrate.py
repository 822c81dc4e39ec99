"""Suggesting the confidence below which this base should refuse to answer."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from klinrek.answer.search.searcher import Searcher
from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.evaluate.predictions import Predictor
from klinrek.evaluate.sets import read_sets
from klinrek.evaluate.settings import read_thresholds

# With fewer of either kind, a suggestion follows chance.
ENOUGH = 20


@dataclass(frozen=True)
class Point:
    threshold: float
    traps_refused: float
    wrongly_refused: float

    @property
    def merit(self) -> float:
        return round(self.traps_refused - self.wrongly_refused, 9)


@dataclass(frozen=True)
class Calibration:
    current: Point
    suggested: Point
    curve: list[Point]
    answerable: int
    traps: int

    def __str__(self) -> str:
        marks = {self.current: "current", self.suggested: "suggested"}
        lines = ["threshold  traps_refused  wrongly_refused"]
        for point in sorted({*self.curve, *marks}, key=lambda point: point.threshold):
            figures = f"{point.threshold:<10g} {point.traps_refused:<14.3f} {point.wrongly_refused:<16.3f}"
            lines.append(f"{figures}{marks.get(point, '')}".rstrip())
        lines += ["", f"Fitted to {self.answerable} answerable question(s) and {self.traps} trap(s)."]
        if min(self.answerable, self.traps) < ENOUGH:
            lines.append(f"That is few: write at least {ENOUGH} of each before you rely on it.")
        if self.suggested == self.current:
            return "\n".join([*lines, f"Keep the current threshold, {self.current.threshold:g}: none does better."])
        return "\n".join([*lines, f"Set `threshold: {self.suggested.threshold:g}` in config/answers.yml."])


def calibrate(base: Base, files: Sequence[Path] = (), *, draft: bool = False) -> Calibration:
    """Only search runs: no model is called and no run is recorded."""
    settings = read_thresholds(base)
    listed = [each for each in read_sets(base, files, settings.audience) if each.check.answerable is not None]
    predictor = Predictor(base, {label.audience for label, _ in listed}, draft, settings.top_k)
    searchers = {audience: Searcher(answerer.index(audience)) for audience, answerer in predictor.answerers.items()}
    answerable: list[float] = []
    traps: list[float] = []
    for label, check in listed:
        # A guard answers before the threshold is looked at.
        if not predictor.answerers[label.audience].guard(label.text, audience=label.audience):
            found = searchers[label.audience].search(label.text, *predictor.slice_for(label.intent))
            (answerable if check.answerable else traps).append(found.confidence if found.quoted else 0)
    if not answerable or not traps:
        raise KlinrekError("calibration needs both answerable questions and traps in eval/")
    return fit(answerable, traps, next(iter(predictor.answerers.values())).threshold)


def fit(answerable: list[float], traps: list[float], current: float) -> Calibration:
    """The middle of the widest stretch of thresholds that best tells these confidences apart."""
    answerable, traps = sorted(answerable), sorted(traps)

    def at(threshold: float) -> Point:
        return Point(threshold, *(bisect_left(each, threshold) / len(each) for each in (traps, answerable)))

    points = [at(step / 100) for step in range(1, 100)]
    stretches = [list(stretch) for _, stretch in groupby(points, lambda point: point.merit)]
    best = max(stretches, key=lambda stretch: (stretch[0].merit, len(stretch)))
    suggested = best[len(best) // 2] if best[0].merit > at(current).merit else at(current)
    return Calibration(at(current), suggested, points[9::10], len(answerable), len(traps))
