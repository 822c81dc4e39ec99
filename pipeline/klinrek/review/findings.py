"""What `check` reports."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """An error stops a build. A warning is about the source, and asks for an editor's look."""

    level: Literal["error", "warning"]
    code: str
    reason: str
    file: str
    line: int | None = None
    unit: str | None = None
    field: str | None = None
    page: int | None = None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        unit = f"{self.unit} (page {self.page})" if self.unit and self.page else self.unit
        return ": ".join(filter(None, (place, self.level, unit, self.field, self.reason)))
