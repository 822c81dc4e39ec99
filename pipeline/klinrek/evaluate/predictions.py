"""Asking the base, with a cache of its answers."""

import shutil
from collections.abc import Iterable
from dataclasses import asdict
from textwrap import shorten

from pydantic import ValidationError

from klinrek.answer.answerer import Answerer
from klinrek.base.layout import Base
from klinrek.base.slices import Slice, read_slices
from klinrek.errors import KlinrekError
from klinrek.evaluate.indexes import current_indexes
from klinrek.evaluate.results import Hit, Prediction
from klinrek.files import digest, write_file
from klinrek.index.format import IndexedUnit
from klinrek.index.scope import Scope
from klinrek.model.units import Audience

_EXCERPT_LENGTH = 240
# In a `Reply.fallback`, these words tell an unusable reply from a failed call.
_MODEL_REPLIED = "the reply"


class Predictor:
    def __init__(self, base: Base, audiences: Iterable[Audience], draft: bool, top_k: int) -> None:
        self._cache = base.cache / "eval" / "predictions"
        self._top_k = top_k
        self._slices = {intent.casefold(): found for intent, found in read_slices(base).items()}
        with base.locked():
            indexes = current_indexes(base, draft)
            self.answerers = {audience: Answerer.load(indexes / audience, draft=draft) for audience in audiences}

    def clear_cache(self) -> None:
        if self._cache.exists():
            shutil.rmtree(self._cache)

    def slice_for(self, intent: str | None) -> tuple[Scope, int]:
        """Where an intent is answered from, and with how many hits."""
        found = self._slices.get((intent or "").casefold(), Slice())
        return Scope(paths=found.paths), found.top_k or self._top_k

    def predict(self, text: str, audience: Audience, intent: str | None = None) -> tuple[Prediction, bool]:
        """The answer to one isolated turn, and whether it came from the cache."""
        scope, top_k = self.slice_for(intent)
        key = digest(text, audience, asdict(scope), top_k, self.answerers[audience].fingerprint)
        path = self._cache / f"{key[:32]}.json"
        try:
            return Prediction.model_validate_json(path.read_bytes()), True
        except (FileNotFoundError, ValidationError):
            prediction = self._ask(text, audience, scope, top_k)
        write_file(path, prediction.model_dump_json())
        return prediction, False

    def find(self, unit_id: str, audience: Audience) -> Hit | None:
        """The unit that stands for an id now: itself, or the one that replaces it."""
        found = self.answerers[audience].index(audience).find(unit_id)
        return _hit(found) if found else None

    def _ask(self, text: str, audience: Audience, scope: Scope, top_k: int) -> Prediction:
        answerer = self.answerers[audience]
        reply = answerer.ask(text, audience=audience, scope=scope, top_k=top_k)
        # An outage says nothing about the base, and must not be cached as its answer.
        if reply.fallback and _MODEL_REPLIED not in reply.fallback:
            raise KlinrekError(f"the model did not answer: {reply.fallback}; the next run goes on from here")
        return Prediction(
            status=reply.status,
            text=reply.text,
            confidence=reply.confidence,
            citations=reply.citations,
            hits=[hit for unit_id in reply.hits[:top_k] if (hit := self.find(unit_id, audience))],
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
