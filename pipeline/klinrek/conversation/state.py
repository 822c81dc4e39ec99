"""What the host keeps between turns."""

from typing import Annotated, Literal

from pydantic import Field

from klinrek.model.units import Record

Slots = dict[str, str]
Escalation = Literal["routing_loop", "requested", "tool_failed"]


class Run(Record):
    """One pass through a stepped branch."""

    version: str
    """Of the branch's steps, or of its unit. Answers given to another version are not used."""
    key: str | None = None
    """Names the tool call that ends the pass, so that a replayed state cannot make a second one."""


class State(Record):
    """Slots hold personal data, so they are left out of its `repr`."""

    current_intent: str | None = None
    current_step: str | None = None
    slots: Annotated[Slots, Field(repr=False)] = {}
    handoff_count: Annotated[int, Field(ge=0)] = 0
    suspended_intent: str | None = None
    resumable_step: str | None = None
    resumable_slots: Annotated[Slots, Field(repr=False)] = {}
    escalation: Escalation | None = None
    """Why a person should take over. It is set for one turn."""
    runs: dict[str, Run] = {}
    """Of the current and the suspended branch, by intent."""

    def but(self, **changes: object) -> "State":
        changed = self.model_copy(update=changes)
        under_way = (changed.current_intent, changed.suspended_intent)
        changed.runs = {intent: run for intent, run in changed.runs.items() if intent in under_way}
        return changed

    def at(self, intent: str | None, slots: Slots | None = None) -> "State":
        return self.but(current_intent=intent, current_step=None, slots=slots or {})

    def suspended(self) -> "State":
        saved = {"resumable_step": self.current_step, "resumable_slots": self.slots}
        return self.but(suspended_intent=self.current_intent, **saved).at(None)

    def resumed(self) -> "State":
        restored = {"current_step": self.resumable_step, "slots": self.resumable_slots}
        return self.but(current_intent=self.suspended_intent, **restored).without_suspended()

    def without_suspended(self) -> "State":
        return self.but(suspended_intent=None, resumable_step=None, resumable_slots={})
