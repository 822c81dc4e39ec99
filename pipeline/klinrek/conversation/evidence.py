"""What speaks for a branch: its cues in a message, and what search finds in its slice."""

import math
from typing import NamedTuple

from klinrek.answer.answerer import Answerer
from klinrek.conversation.branches import GENERAL
from klinrek.conversation.forms import choices_in
from klinrek.conversation.situation import Situation
from klinrek.conversation.topics import Topics
from klinrek.conversation.wording import keys_of
from klinrek.model.units import Audience

# A slice that holds this share of a message's words is its topic, even when it has no answer.
_ON_TOPIC = 0.5
# The current topic is kept unless another fits better by this much.
_LOYALTY = 0.25
# The whole base holds every slice, so it has to fit better to be chosen.
_BREADTH = 0.15


class Fit(NamedTuple):
    confidence: float
    share: float
    """Of the message's words, in the best hit."""


class Evidence:
    def __init__(self, answerer: Answerer, audience: Audience, topics: Topics) -> None:
        self._answerer, self._audience, self._topics = answerer, audience, topics

    def answers(self, intent: str, query: str) -> bool:
        return self._fit(intent, query, frozenset()).confidence >= self._answerer.threshold

    def by_cues(self, now: Situation) -> str | None:
        """Of several, a question goes to a question branch and a request to a stepped one; then search decides."""
        cued = list(self._topics.cued(now.said))
        if not cued and not now.reading:
            remembering = self._topics.questions.items()
            cued = [intent for intent, branch in remembering if choices_in(now.said.text, branch.remembers)[0]]
        others = [intent for intent in cued if not (now.flow and intent == now.flow.intent)] or cued
        fitting = [intent for intent in others if (intent in self._topics.forms) != now.said.is_question] or others
        if len(fitting) < 2:
            return next(iter(fitting), None)
        fits = {intent: self._fit(intent, now.query, now.said.content) for intent in fitting}
        return self._best(fits, now)

    def by_search(self, now: Situation) -> str | None:
        current = now.state.current_intent or GENERAL
        sliced = [intent for intent, branch in self._topics.declared.items() if branch.paths]
        intents = list(dict.fromkeys([current, *sliced, GENERAL]))
        if intents == [GENERAL]:
            return None
        fits = {intent: self._fit(intent, now.query, now.said.content) for intent in intents}
        threshold = self._answerer.threshold
        likely = {
            intent: fit
            for intent, fit in fits.items()
            if fit.confidence >= threshold or (fit.share >= _ON_TOPIC and intent != GENERAL)
        }
        return self._best(likely, now) if likely else None

    def _best(self, fits: dict[str, Fit], now: Situation) -> str:
        def merit(intent: str) -> float:
            bias = -_BREADTH if intent == GENERAL else 0
            # A form's slice is a sideline, and not the topic that the user chose.
            if intent == now.state.current_intent and intent != GENERAL and intent not in self._topics.forms:
                bias = _LOYALTY
            return fits[intent].share + fits[intent].confidence / 2 + bias

        return max(fits, key=merit)

    def _fit(self, intent: str, query: str, words: frozenset[str]) -> Fit:
        """A threshold that nothing meets keeps a model out of the search."""
        scope = self._topics.branch(intent).scope
        reply = self._answerer.ask(query, audience=self._audience, scope=scope, threshold=math.inf)
        found = self._answerer.index(self._audience).find(reply.hits[0]) if reply.hits and words else None
        if not found:
            return Fit(reply.confidence, 0)
        held = keys_of(" ".join([found.unit.body, *found.unit.path, found.unit.doc.title or ""]))
        return Fit(reply.confidence, len(words & held) / len(words))
