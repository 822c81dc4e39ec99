"""Asking the base, with a cache of its answers."""

import datetime
import shutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from textwrap import shorten
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from klinrek.answer.answerer import Answerer
from klinrek.answer.reply import Reply
from klinrek.base.layout import Base
from klinrek.conversation.branches import Branch, branches_in, read_branches
from klinrek.conversation.conversation import Conversation
from klinrek.conversation.tools import ToolCall
from klinrek.errors import KlinrekError
from klinrek.evaluate.indexes import current_indexes
from klinrek.evaluate.results import Hit, Played, Prediction
from klinrek.files import digest, write_file
from klinrek.index.format import IndexedUnit
from klinrek.index.scope import Scope
from klinrek.model.units import Audience

_EXCERPT_LENGTH = 240
# In a `Reply.fallback`, these words tell an unusable reply from a failed call.
_MODEL_REPLIED = "the reply"
_PREDICTION, _DIALOGUE = TypeAdapter(Prediction), TypeAdapter(list[Played])

Kept = TypeVar("Kept")


class Predictor:
    def __init__(self, base: Base, audiences: Iterable[Audience], draft: bool, top_k: int) -> None:
        self._cache = base.cache / "eval" / "predictions"
        self._top_k = top_k
        self._branches = read_branches(branches_in(base.config))
        with base.locked():
            indexes = current_indexes(base, draft)
            self.answerers = {audience: Answerer.load(indexes / audience, draft=draft) for audience in audiences}

    def clear_cache(self) -> None:
        if self._cache.exists():
            shutil.rmtree(self._cache)

    def slice_for(self, intent: str | None) -> tuple[Scope, int]:
        """Where an intent is answered from, and with how many hits."""
        found = self._branches.branches.get((intent or "").lower(), Branch())
        return found.scope, found.top_k or self._top_k

    def predict(self, text: str, audience: Audience, intent: str | None = None) -> tuple[Prediction, bool]:
        """The answer to one isolated turn, and whether it came from the cache."""
        scope, top_k = self.slice_for(intent)
        answerer = self.answerers[audience]

        def ask() -> Prediction:
            return self._prediction(answerer.ask(text, audience=audience, scope=scope, top_k=top_k), audience)

        return self._cached(digest(text, audience, asdict(scope), top_k, answerer.fingerprint), _PREDICTION, ask)

    def converse(self, messages: list[str], audience: Audience) -> tuple[list[Played], bool]:
        """The turns of a dialogue, and whether they came from the cache. «Завтра» makes them depend on the day."""
        answerer = self.answerers[audience]
        key = digest(messages, audience, self._branches.model_dump(), answerer.fingerprint, datetime.date.today())
        return self._cached(key, _DIALOGUE, lambda: list(self._play(messages, audience)))

    def find(self, unit_id: str, audience: Audience) -> Hit | None:
        """The unit that stands for an id now: itself, or the one that replaces it."""
        found = self.answerers[audience].index(audience).find(unit_id)
        return _hit(found) if found else None

    def _cached(self, key: str, shape: TypeAdapter[Kept], make: Callable[[], Kept]) -> tuple[Kept, bool]:
        path = self._cache / f"{key[:32]}.json"
        try:
            return shape.validate_json(path.read_bytes()), True
        except (FileNotFoundError, ValidationError):
            made = make()
        write_file(path, shape.dump_json(made))
        return made, False

    def _play(self, messages: list[str], audience: Audience) -> Iterator[Played]:
        """Every tool is replaced by one that only records, so that a run books nobody."""
        calls: list[ToolCall] = []
        tools = {branch.tool: calls.append for branch in self._branches.branches.values() if branch.tool}
        conversation = Conversation(self.answerers[audience], audience=audience, branches=self._branches, tools=tools)
        state = None
        for message in messages:
            turn = conversation.turn(message, state)
            state, received = turn.state, dict(calls.pop().slots) if calls else None
            prediction = self._prediction(turn.reply, audience)
            yield Played(prediction=prediction, move=turn.move, topic=turn.topic, state=state, tool=received)

    def _prediction(self, reply: Reply, audience: Audience) -> Prediction:
        answerer = self.answerers[audience]
        # An outage says nothing about the base, and must not be cached as its answer.
        if reply.fallback and _MODEL_REPLIED not in reply.fallback:
            raise KlinrekError(f"the model did not answer: {reply.fallback}; the next run goes on from here")
        return Prediction(
            status=reply.status,
            text=reply.text,
            confidence=reply.confidence,
            citations=reply.citations,
            hits=[hit for unit_id in reply.hits if (hit := self.find(unit_id, audience))],
            citation_faults=[str(fault) for fault in answerer.check(reply, audience=audience)],
            fallback=reply.fallback,
        )


def _hit(found: IndexedUnit) -> Hit:
    unit = found.unit
    return Hit(
        id=unit.id,
        document=unit.doc.title or found.document.name,
        section=unit.path[-1] if unit.path else "",
        excerpt=shorten(unit.body, _EXCERPT_LENGTH, placeholder="…"),
    )
