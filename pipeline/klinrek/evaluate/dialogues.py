"""Scripted dialogues: what is said, turn by turn, and what must come of it."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator

from klinrek.answer.reply import Status
from klinrek.answer.responder import LONGEST_QUESTION
from klinrek.conversation.state import Slots, State
from klinrek.conversation.turn import Move
from klinrek.evaluate.cases import comparable
from klinrek.evaluate.checks import Check, Text, Texts
from klinrek.evaluate.results import Cause, Failure, Played, Verdict
from klinrek.files import first_fault
from klinrek.model.fields import AnyCase
from klinrek.model.units import Audience

if TYPE_CHECKING:
    from klinrek.evaluate.predictions import Predictor


def _as_typed(given: object) -> object:
    """YAML reads a bare 10:00 as 600 and +7900 as 7900, so a number here may not be what was typed."""
    values = given.values() if isinstance(given, dict) else given if isinstance(given, list) else [given]
    if any(not isinstance(value, str | None) for value in values):
        raise ValueError("put a number, a time or a date in quotes")
    return given


_Quoted = BeforeValidator(_as_typed)
Message = Annotated[Text, Field(max_length=LONGEST_QUESTION), _Quoted]


class Line(BaseModel):
    """A turn. What it leaves out is not checked, except that no tool may be called unannounced."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True)

    say: Message
    move: Annotated[Move, AnyCase] | None = None
    topic: str | None = None
    status: Annotated[Status, AnyCase] | None = None
    contains: Texts = []
    must_not: Texts = []
    state: dict[str, Any] = {}
    same_state: bool = False
    tool: Annotated[dict[str, str | None], _Quoted] | None = None
    """Slots that the tool must receive; null for one that it must not."""

    @field_validator("state")
    @classmethod
    def _is_part_of_a_state(cls, given: dict[str, Any]) -> dict[str, Any]:
        try:
            return State.model_validate(given).model_dump(include=set(given))
        except ValidationError as error:
            raise ValueError(": ".join(first_fault(error))) from None

    def faults(self, played: Played, before: dict[str, Any]) -> Iterator[tuple[Cause, str]]:
        found = {"move": played.move, "topic": played.topic, "status": played.prediction.status} | played.state
        wanted = self.model_dump(include={"move", "topic", "status"}, exclude_none=True)
        for name, value in (wanted | (before if self.same_state else {}) | self.state).items():
            if found[name] != value:
                yield "turn", f"{name} = {_shown(found[name])} ≠ {_shown(value)}"
        if not self._expects(played.tool):
            yield "turn", f"tool = {_shown(played.tool)} ≠ {_shown(self.tool)}"
        text = comparable(played.prediction.text)
        if absent := [word for word in self.contains if comparable(word) not in text]:
            yield "keywords", ", ".join(absent)
        if present := [word for word in self.must_not if comparable(word) in text]:
            yield "forbidden", ", ".join(present)

    def _expects(self, received: Slots | None) -> bool:
        if received is None or self.tool is None:
            return received is self.tool
        return all(received.get(slot) == value for slot, value in self.tool.items())


class Dialogue(Check):
    """Its `text` is its name."""

    before: list[Message] = []
    """Messages that lead up to the turns, with nothing expected of them."""
    turns: Annotated[list[Line], Field(min_length=1, max_length=200)]

    @property
    def traits(self) -> dict[str, Any]:
        return {"kind": "dialogue"}

    @property
    def answerable(self) -> None:
        return None

    def judge(self, predictor: "Predictor", audience: Audience) -> Verdict:
        messages = [*self.before, *(line.say for line in self.turns)]
        played, cached = predictor.converse(messages, audience)
        states = [State().model_dump(), *(turn.state for turn in played)]
        failures = [
            Failure(cause=cause, detail=f"{detail} ({at + 1}. «{line.say}»)")
            for at, line in enumerate(self.turns, len(self.before))
            for cause, detail in line.faults(played[at], states[at])
        ]
        said = zip(messages, played, strict=True)
        transcript = "\n\n".join(f"{at}. > {say}\n{turn.prediction.text}" for at, (say, turn) in enumerate(said, 1))
        return Verdict(
            expected={"turns": [line.model_dump(exclude_unset=True) for line in self.turns]},
            prediction=played[-1].prediction.model_copy(update={"text": transcript}),
            cached=cached,
            failures=failures,
            scores={"dialogues_passed": not failures, "passed": not failures},
        )


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
