"""The files of an index artifact, shared by its writer and its reader."""

from dataclasses import dataclass

from klinrek.model.approvals import State
from klinrek.model.units import Doc, Unit

FORMAT = 1
MANIFEST = "manifest.json"
# Files of the base's config/ that travel inside the artifact, so that it answers with no base beside it.
ATTACHED = ("answers.yml",)


@dataclass(frozen=True)
class HeldBack:
    """Units of a section that await review. Their text is not in the artifact."""

    section: str | None
    pages: list[int]
    count: int


@dataclass(frozen=True)
class IndexedDocument:
    name: str
    doc: Doc
    held_back: list[HeldBack]
    newer_edition: str | None = None


@dataclass(frozen=True)
class IndexedUnit:
    unit: Unit
    document: IndexedDocument
    state: State
    address: str
    """Of the unit on the audience's site, relative to its root."""
