"""What happened to one source."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Outcome:
    message: str
    failed: bool = False
    warnings: list[str] = field(default_factory=list)


def failure(cause: Exception | str) -> Outcome:
    return Outcome(f"{cause.filename}: {cause.strerror}" if isinstance(cause, OSError) else str(cause), failed=True)
