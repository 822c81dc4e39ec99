"""What `check` reports."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from klinrek.errors import KlinrekError

if TYPE_CHECKING:
    from klinrek.model.units import Unit

Level = Literal["error", "warning"]


class Note(NamedTuple):
    """What a rule saw, in English for the command line and in Russian for the review page."""

    code: str
    reason: str
    russian: str
    quote: str | None = None
    """The words of the unit to look at."""
    field: str | None = None


class Refusal(KlinrekError):
    """An error that the review page can put in Russian."""

    def __init__(self, message: str, russian: str = "") -> None:
        super().__init__(message)
        self.russian = russian


@dataclass(frozen=True)
class Finding:
    """An error stops a build. A warning is about the source, and asks for an editor's look."""

    level: Level
    code: str
    reason: str
    file: str
    line: int | None = None
    unit: str | None = None
    field: str | None = None
    page: int | None = None
    quote: str | None = None
    russian: str = ""

    @classmethod
    def of(cls, level: Level, note: Note, file: str, line: int | None = None, unit: "Unit | None" = None) -> "Finding":
        unit_id, page = (unit.id, min(unit.pages, default=None)) if unit else (None, None)
        return cls(level, note.code, note.reason, file, line, unit_id, note.field, page, note.quote, note.russian)

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        page = f"page {self.page}" if self.page else None
        unit = f"{self.unit} ({page})" if self.unit and page else self.unit or page
        return ": ".join(filter(None, (place, self.level, unit, self.field, self.reason)))
