"""A run's figures, each the mean of its questions' or cases' scores."""

from typing import get_args

from klinrek.evaluate.results import Measure, Result
from klinrek.evaluate.settings import Figure, Gain, Loss, Settings

FIGURES: tuple[Figure, ...] = (*get_args(Gain), *get_args(Loss))


def measure(results: list[Result], settings: Settings) -> dict[Figure, Measure]:
    """A figure that nothing counts towards is left out, and its threshold with it."""
    floors, ceilings = dict[str, float](settings.min.items()), dict[str, float](settings.max.items())
    figures = {}
    for figure in FIGURES:
        scores = [
            (result.scores[figure], result.count if figure == "cases_weighted" else 1)
            for result in results
            if figure in result.scores
        ]
        if total := sum(weight for _, weight in scores):
            mean = sum(score * weight for score, weight in scores) / total
            figures[figure] = Measure(value=mean, of=total, min=floors.get(figure), max=ceilings.get(figure))
    return figures
