"""What the answerer returns."""

from dataclasses import asdict, dataclass, field
from typing import Literal

Status = Literal["answered", "no_answer", "refused", "crisis"]


@dataclass(frozen=True)
class Reply:
    status: Status
    text: str
    citations: list[str] = field(default_factory=list)
    hits: list[str] = field(default_factory=list)
    """Unit ids, best first. Empty for `refused` and `crisis`."""
    confidence: float = 0.0

    def as_dict(self) -> dict[str, object]:
        return asdict(self)
