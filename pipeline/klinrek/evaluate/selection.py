"""Choosing which questions and cases to run."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from klinrek.errors import KlinrekError
from klinrek.evaluate.checks import Listed
from klinrek.evaluate.results import Label, Outcome


@dataclass(frozen=True)
class Selection:
    """A check must pass every filter that is given; within a filter, any value will do."""

    files: tuple[Path, ...] = ()
    intents: tuple[str, ...] = ()
    coverages: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    ranges: tuple[str, ...] = ()
    """Numbers as a run prints them: `7`, `10-20`, `40-`."""
    keys: frozenset[str] = frozenset()
    last: tuple[str, ...] = ()
    """`passed`, `failed` (errors too), or `new` for those never run."""

    def choose(self, listed: list[Listed], previous: Mapping[str, Outcome]) -> list[Listed]:
        """A filter that matches nothing is taken for a typo, except `last`: having no failures left is fine."""
        bounds = [_bounds(part) for typed in self.ranges for part in typed.split(",")]
        chosen = [each for each in listed if self._describes(each.label, bounds)]
        if not chosen and self != Selection(last=self.last):
            raise KlinrekError("no question or case matches this selection")
        names = {"passed": "passed", "failed": "failed", "error": "failed", None: "new"}
        return [each for each in chosen if not self.last or names[previous.get(each.label.key)] in self.last]

    def _describes(self, label: Label, bounds: list[tuple[float, float]]) -> bool:
        filters = (
            [(label.intent or "").casefold() == intent.casefold() for intent in self.intents],
            [label.coverage == coverage for coverage in self.coverages],
            [label.kind == kind for kind in self.kinds],
            [first <= label.number <= last for first, last in bounds],
            [label.key in self.keys] if self.keys else [],
        )
        return all(any(passed) for passed in filters if passed)


def _bounds(typed: str) -> tuple[float, float]:
    found = re.fullmatch(r"(\d+)|(\d*)[-–:](\d*)", typed.replace(" ", ""))
    if not found:
        raise KlinrekError(f"{typed}: not a range; write it as 7, 10-20 or 40-")
    return float(found[1] or found[2] or 1), float(found[1] or found[3] or "inf")
