"""What the two kinds of stepped branch have in common: a declared form, and a scale or algorithm to walk through."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from klinrek.answer.reply import Reply
from klinrek.conversation.branches import Branch
from klinrek.conversation.state import Slots
from klinrek.conversation.utterance import Utterance


class Reading(NamedTuple):
    """A message as an answer."""

    slots: Slots
    """All of them, with the answer."""
    plain: bool
    """The message holds nothing but the answer."""


class Flow(ABC):
    """The pending step follows from the slots, so no state can stand at a step with an earlier one unanswered."""

    intent: str
    title: str
    version: str
    branch: Branch
    """Its own slice and texts."""
    names: frozenset[str]
    """The words by which a user may call it."""

    @abstractmethod
    def fits(self, slots: Slots) -> bool:
        """Whether a conversation could have stopped at these."""

    @abstractmethod
    def step(self, slots: Slots) -> str | None:
        """The pending one; None at the end."""

    @abstractmethod
    def question(self, slots: Slots) -> str:
        """The pending question, with no slot's value in it."""

    @abstractmethod
    def reply(self, slots: Slots) -> Reply:
        """The reply to the answer that led here: the next question, or the result."""

    @abstractmethod
    def read(self, said: Utterance, slots: Slots) -> Reading | None: ...

    @abstractmethod
    def back(self, slots: Slots) -> Slots:
        """Without the last answer."""

    def repeated(self, slots: Slots) -> str:
        """The pending question, when it is asked again."""
        return self.question(slots)

    def mentioned(self, said: Utterance, slots: Slots) -> Reading | None:
        """The answers in a message that starts the branch, or returns to it."""
        return None

    def sides(self, slots: Slots) -> list[str]:
        return []

    def subject(self, slots: Slots) -> str:
        return ""

    def awaits_personal_data(self, slots: Slots) -> bool:
        return False

    def is_quoted(self, text: str, slots: Slots) -> bool:
        """Whether a text is a guideline's own wording of a pending option."""
        return False
