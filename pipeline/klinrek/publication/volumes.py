"""A document as one audience may see it."""

from dataclasses import dataclass, field

from klinrek.model.approvals import Review, State
from klinrek.model.changes import Change
from klinrek.model.documents import Source
from klinrek.model.units import Audience, Doc, Unit


@dataclass(frozen=True)
class Shown:
    unit: Unit
    state: State
    review: Review | None


@dataclass(frozen=True)
class Gap:
    """A run of units that are left out. It holds none of their text, and no heading, for those are unreviewed too."""

    after: str | None
    """The id of the shown unit before it; None at the start of the document."""
    section: str | None
    """The section's number, such as `3.2` or `А3`."""
    pages: list[int]
    count: int
    withheld: bool = False
    """Kept from patients because it names a medicine, and not for want of review."""


@dataclass(frozen=True)
class Volume:
    name: str
    audience: Audience
    draft: bool
    doc: Doc
    age_group: str | None
    shown: list[Shown]
    gaps: list[Gap]
    # The rest is empty for patients.
    developers: list[str] = field(default_factory=list)
    references: dict[int, str] = field(default_factory=dict)
    source: Source | None = None
    newer_edition: str | None = None
    """The id of a later edition, such as `1_4`, that has come out but is not published here."""
    previous_edition: str | None = None
    changes: list[Change] = field(default_factory=list)
    """Since `previous_edition`, the weightiest first."""

    @property
    def units(self) -> list[Unit]:
        return [shown.unit for shown in self.shown]
