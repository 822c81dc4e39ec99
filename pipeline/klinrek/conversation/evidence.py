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
_WHOLE = 0.75
# Of two branches whose cues a message has, the one that is declared first is ahead by this much.
_PRECEDENCE = 0.3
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

    def covers(self, intent: str, now: Situation) -> bool:
        """Whether it answers the whole of a message, so that bare keywords can be told from a remark."""
        fit = self._fit(intent, now.query, now.said.content)
        return fit.confidence >= self._answerer.threshold and fit.share >= _WHOLE

    def by_cues(self, now: Situation) -> str | None:
        """Of several, a question goes to a question branch and a request to a stepped one; then search decides."""
        with_cues = self._topics.cued(now.said)
        cued = [
            intent
            for intent, branch in self._topics.declared.items()
            if intent in with_cues or (not now.reading and choices_in(now.said.text, branch.remembers)[0])
        ]
        others = [intent for intent in cued if not (now.flow and intent == now.flow.intent)] or cued
        fitting = [intent for intent in others if (intent in self._topics.forms) != now.said.is_question] or others
        if len(fitting) < 2:
            return next(iter(fitting), None)
        fits = {intent: self._fit(intent, now.query, now.said.content) for intent in fitting}
        fits[fitting[0]] = fits[fitting[0]]._replace(share=fits[fitting[0]].share + _PRECEDENCE)
        return self._best(fits, now)

    def by_search(self, now: Situation) -> str | None:
        current = now.state.current_intent or GENERAL
        sliced = [intent for intent, branch in self._topics.declared.items() if branch.paths and not branch.cues_only]
        intents = list(dict.fromkeys([current, *sliced, GENERAL]))
        if intents == [GENERAL]:
            return None
        fits = {intent: self._fit(intent, now.query, now.said.content) for intent in intents}
        likely = {intent: fit for intent, fit in fits.items() if self._is_likely(intent, fit, now)}
        return self._best(likely, now) if likely else None

    def _is_likely(self, intent: str, fit: Fit, now: Situation) -> bool:
        """A hand-off is costly, so it takes a sure answer that rests on more than one word."""
        is_sure = fit.confidence >= self._answerer.threshold
        in_place = [
            now.state.current_intent,
            *self._topics.forms,
            *(now.flow.sides(now.state.slots) if now.flow else ()),
        ]
        if (now.flow or now.suspended) and intent not in in_place:
            return is_sure and round(fit.share * len(now.said.content)) > 1
        return is_sure or (fit.share >= _ON_TOPIC and intent != GENERAL)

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
