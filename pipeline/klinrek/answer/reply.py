"""What the answerer returns."""

from dataclasses import asdict, dataclass, field
from typing import Literal

Status = Literal["answered", "no_answer", "refused", "crisis"]


@dataclass(frozen=True)
class Statement:
    """A quotation, a sentence of the model's, or a fixed script."""

    text: str
    citations: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Reply:
    status: Status
    text: str
    """Plain text to show as it is: the body, with the source lines and the notices."""
    citations: list[str] = field(default_factory=list)
    hits: list[str] = field(default_factory=list)
    """Unit ids, best first. Empty for `refused` and `crisis`."""
    confidence: float = 0.0
    statements: list[Statement] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    """For each citation, its source line, with the off-label mark and corrections below it."""
    notices: list[str] = field(default_factory=list)
    model: str | None = None
    """The model that worded the statements; None for a quotation or a script."""
    fallback: str | None = None
    """Why the configured model's reply was not used."""

    @property
    def body(self) -> str:
        """The text apart from the lines that code added."""
        return "\n\n".join(statement.text for statement in self.statements) or self.text

    def as_dict(self) -> dict[str, object]:
        return asdict(self)
