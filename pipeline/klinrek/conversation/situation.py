"""All that is known when a message has to be routed."""

from dataclasses import dataclass

from klinrek.conversation.flow import Flow, Reading
from klinrek.conversation.state import State
from klinrek.conversation.utterance import Utterance


@dataclass(frozen=True, repr=False)
class Situation:
    said: Utterance
    query: str
    """The message without the personal data of the slots, for a search or a model."""
    state: State
    flow: Flow | None
    """The current branch, if it is a stepped one."""
    suspended: Flow | None
    reading: Reading | None
    """The message as an answer to the pending step."""

    @property
    def awaits_personal_data(self) -> bool:
        return bool(self.flow and self.flow.awaits_personal_data(self.state.slots))
