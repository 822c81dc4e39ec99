"""Grades and pages as both the sites and the answers print them."""

from collections.abc import Iterable
from itertools import groupby

from klinrek.model.units import Grade


def levels_of(grade: Grade) -> str:
    """«УУР A, УДД 1»."""
    return ", ".join(f"{name} {level}" for name, level in (("УУР", grade.uur), ("УДД", grade.udd)) if level)


def page_ranges(pages: Iterable[int]) -> str:
    """«3–5, 9»."""
    runs = [[page for _, page in run] for _, run in groupby(enumerate(sorted(set(pages))), lambda at: at[1] - at[0])]
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
