"""Where a message leads: a router names its topic, and the active branch has its own say."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from klinrek.answer.answerer import Answerer
from klinrek.conversation import wording
from klinrek.conversation.branches import GENERAL
from klinrek.conversation.flow import Flow, Reading
from klinrek.conversation.forms import choices_in
from klinrek.conversation.model_router import STAY, ask_model
from klinrek.conversation.state import State
from klinrek.conversation.topics import Topics
from klinrek.conversation.utterance import Utterance
from klinrek.conversation.wording import keys_of, vocabulary
from klinrek.gateway import GatewayError
from klinrek.index.scope import Scope
from klinrek.model.units import Audience

# The current topic is kept unless another slice answers better by this much.
_LOYALTY = 0.1
_NEVER_ANSWER = 2.0


class Route(NamedTuple):
    way: Literal["stay", "side", "go", "back", "cancel", "person", "which"]
    intent: str = ""
    fallback: str | None = None
    """Why the rules chose in place of the configured model."""


@dataclass(frozen=True)
class Situation:
    said: Utterance
    query: str
    """The message without the personal data of the slots, for a search or a model."""
    state: State
    flow: Flow | None
    suspended: Flow | None
    reading: Reading | None
    """The message as an answer to the pending step."""


class Topic(NamedTuple):
    intent: str
    asked_about: bool = False
    """The message asks about a stepped branch's slice, and does not start it."""


class Router:
    def __init__(self, answerer: Answerer, audience: Audience, topics: Topics) -> None:
        self._answerer, self._audience, self._topics = answerer, audience, topics

    def route(self, now: Situation) -> Route:
        if now.reading and now.reading.plain and not self._names_another(now):
            return Route("stay")
        if command := self._command(now):
            return command
        if walks := self._topics.walks_named(now.said):
            under_way = [each.id for each in walks if each.id in now.state.runs]
            if len(walks) > 1 and not under_way:
                return Route("which")
            return self._way_to(Topic([*under_way, walks[0].id][0]), now)
        try:
            return self._agreed(self._by_model(now) if self._may_ask_model(now) else self._by_rules(now), now)
        except GatewayError as error:
            return self._agreed(self._by_rules(now), now)._replace(fallback=f"routing: {error}")

    def _agreed(self, topic: Topic | None, now: Situation) -> Route:
        """The conversation stays only when the router and the active branch both say so."""
        if topic is None or topic == Topic(now.state.current_intent or GENERAL):
            topic = self._objection(now) or topic
        return self._way_to(topic, now) if topic else Route("stay")

    def confidence(self, query: str, scope: Scope) -> tuple[float, str | None]:
        """Of a search alone, with its best unit: a threshold that nothing meets keeps a model out of it."""
        reply = self._answerer.ask(query, audience=self._audience, scope=scope, threshold=_NEVER_ANSWER)
        return reply.confidence, next(iter(reply.hits), None)

    def _names_another(self, now: Situation) -> bool:
        """A rare word at the step of a name could be a name, or another branch's cue."""
        cued = self._topics.cued(now.said)
        cued.pop(now.state.current_intent or "", None)
        return bool(
            now.flow
            and now.flow.awaits_personal_data(now.state.slots)
            and now.said.content
            and any(now.said.content <= words for words in cued.values())
        )

    def _command(self, now: Situation) -> Route | None:
        said, under_way = now.said, now.flow or now.suspended
        if self._topics.declared and said.says_only(wording.PERSON, vocabulary(wording.CALLING)):
            return Route("person")
        if now.flow and said.says_only(wording.BACK, vocabulary(wording.RETURN, wording.ABOUT_WALK)):
            return Route("back")
        if now.suspended and not said.asks and self._wants_to_return(now, now.suspended):
            return Route("go", now.suspended.intent)
        if under_way and not said.is_question and said.says_only(wording.CANCEL, under_way.names):
            return Route("cancel")
        return None

    def _wants_to_return(self, now: Situation, suspended: Flow) -> bool:
        said = now.said
        if said.says(wording.NO) and said.says(wording.CANCEL):
            return False
        if now.flow:
            return said.says_only(wording.RETURN, suspended.names) and not said.keys.isdisjoint(
                suspended.names - now.flow.names
            )
        reading = suspended.mentioned(said, now.state.resumable_slots)
        if reading and reading.plain and (not said.is_question or now.state.resumable_step in reading.slots):
            return True
        return said.says_only(wording.RETURN, suspended.names) or said.says_only(
            wording.BACK, vocabulary(wording.RETURN)
        )

    def _may_ask_model(self, now: Situation) -> bool:
        """What may be a name or a phone number stays here, since scrubbing can miss one."""
        awaited = now.flow and now.flow.awaits_personal_data(now.state.slots)
        has_a_choice = self._topics.declared or now.flow or now.suspended
        return bool(self._answerer.gateway and has_a_choice and not (awaited and not now.said.is_question))

    def _by_model(self, now: Situation) -> Topic | None:
        assert self._answerer.gateway
        titles = {intent: branch.title or intent for intent, branch in self._topics.declared.items()}
        titles |= {flow.intent: flow.title for flow in (now.flow, now.suspended) if flow}
        pending = now.flow.question(now.state.slots) if now.flow else None
        verdict = ask_model(self._answerer.gateway, now.query, titles, now.state, pending)
        return None if verdict.intent == STAY else Topic(verdict.intent, verdict.is_question)

    def _by_rules(self, now: Situation) -> Topic | None:
        """None when nothing speaks for any topic."""
        if cued := self._by_cues(now):
            return Topic(cued)
        if now.flow or now.said.is_small_talk:
            return None
        for intent, branch in self._topics.questions.items():
            if choices_in(now.said.text, branch.remembers)[0]:
                return Topic(intent)
        return self._by_search(now)

    def _by_cues(self, now: Situation) -> str | None:
        """Of several, a question goes to a question branch and a request to a stepped one; then search decides."""
        cued = self._topics.cued(now.said)
        if now.flow and len(cued) > 1:
            cued.pop(now.flow.intent, None)
        fitting = [intent for intent in cued if (intent in self._topics.forms) != now.said.is_question] or list(cued)
        if len(fitting) < 2:
            return next(iter(fitting), None)
        return max(fitting, key=lambda intent: (self._score(now, intent), len(cued[intent])))

    def _by_search(self, now: Situation) -> Topic | None:
        sliced = [intent for intent, branch in self._topics.declared.items() if branch.paths]
        if not sliced and not now.flow and now.state.current_intent in (None, GENERAL):
            return None
        sure, best = self.confidence(now.query, Scope())
        owners = [
            intent
            for intent in (now.state.current_intent, *sliced)
            if intent and best and self._topics.holds(intent, best)
        ]
        scores = {intent: self._score(now, intent) for intent in sliced}
        # The best unit of the whole base settles a tie between slices.
        owner = owners[0] if owners else GENERAL
        scores[owner] = max(scores.get(owner, 0), sure) + _LOYALTY / 2 * (sure >= self._answerer.threshold)
        intent = max(scores, key=scores.__getitem__)
        return Topic(intent, asked_about=True) if scores[intent] >= self._answerer.threshold else None

    def _score(self, now: Situation, intent: str) -> float:
        sure, _ = self.confidence(now.query, self._topics.branch(intent).scope)
        is_current = intent == now.state.current_intent and not now.flow
        return sure + _LOYALTY * (is_current and sure >= self._answerer.threshold)

    def _objection(self, now: Situation) -> Topic | None:
        """The active branch's own signal that the topic has changed, whatever the router thinks."""
        said, current = now.said, now.state.current_intent or GENERAL
        if now.flow is None:
            has_nothing = current != GENERAL and self._score(now, current) < self._answerer.threshold
            stands_alone = has_nothing and not said.is_small_talk and current not in self._topics.cued(said)
            return self._by_search(now) if stands_alone else None
        if now.reading or not said.content - now.flow.names - vocabulary(wording.GREETING, wording.RETURN):
            return Topic(GENERAL) if said.changes_topic and len(said.words) > 1 and not now.reading else None
        if said.is_question or said.changes_topic:
            return self._by_search(now) or (Topic(GENERAL) if said.changes_topic else Topic(current, asked_about=True))
        is_an_attempt = len(said.content) < 2 or not said.content.isdisjoint(
            keys_of(now.flow.question(now.state.slots))
        )
        return None if is_an_attempt or now.flow.awaits_personal_data(now.state.slots) else self._by_search(now)

    def _way_to(self, topic: Topic, now: Situation) -> Route:
        intent, current = topic.intent, now.state.current_intent
        if topic.asked_about and intent not in self._topics.questions:
            if intent in self._topics.forms or now.said.is_aside:
                return Route("side", intent)
            intent = GENERAL
        if intent == current:
            return Route("stay")
        sides = now.flow.sides(now.state.slots) if now.flow else self._topics.branch(current or GENERAL).side
        in_place = intent in sides and intent in self._topics.questions and now.said.is_aside
        return Route("side" if in_place else "go", intent)
