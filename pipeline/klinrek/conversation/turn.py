"""What a turn returns."""

from dataclasses import dataclass, field
from typing import Any, Literal

from klinrek.answer.reply import Reply

Move = Literal["stay", "start", "side", "handoff", "return", "back", "cancel", "escalate", "crisis", "refused"]


@dataclass(frozen=True)
class Turn:
    reply: Reply = field(repr=False)
    state: dict[str, Any] = field(repr=False)
    """Plain JSON, to be passed with the next message."""
    move: Move
    topic: str | None
    """The branch that replied. After a side question it is not the current one."""

    @property
    def text(self) -> str:
        return self.reply.text

    def as_dict(self) -> dict[str, object]:
        return self.reply.as_dict() | {"state": self.state}
