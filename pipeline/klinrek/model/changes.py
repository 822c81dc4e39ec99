"""A difference between two editions of a guideline."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from klinrek.model.units import Unit

Aspect = Literal["direction", "grade", "numbers", "drugs", "wording", "comment"]


class Edit(NamedTuple):
    """Words that were replaced. One side is empty for words that were only added or only dropped."""

    field: Literal["text", "comment"]
    old: str
    new: str


@dataclass(frozen=True)
class Change:
    kind: Literal["added", "removed", "changed"]
    old: Unit | None
    new: Unit | None
    aspects: tuple[Aspect, ...] = ()
    """The weightiest first."""
    edits: tuple[Edit, ...] = ()
    """Without renumbered citations, punctuation and misread letters."""
