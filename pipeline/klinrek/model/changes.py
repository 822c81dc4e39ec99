"""A difference between two editions of a guideline."""

from dataclasses import dataclass
from typing import Literal

from klinrek.model.units import Unit

Aspect = Literal["direction", "grade", "numbers", "drugs", "wording", "comment"]


@dataclass(frozen=True)
class Change:
    kind: Literal["added", "removed", "changed"]
    old: Unit | None
    new: Unit | None
    aspects: tuple[Aspect, ...] = ()
