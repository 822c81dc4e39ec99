"""Where a message leads: a router names its topic, and the active branch has its own say."""

from typing import Literal, NamedTuple

from klinrek.conversation import commands, wording
from klinrek.conversation.branches import GENERAL
from klinrek.conversation.evidence import Evidence
from klinrek.conversation.flow import Flow
from klinrek.conversation.model_router import ask_model
from klinrek.conversation.situation import Situation
from klinrek.conversation.topics import Topic, Topics
from klinrek.conversation.wording import keys_of, vocabulary
from klinrek.gateway import Gateway, GatewayError


class Route(NamedTuple):
    way: Literal["stay", "side", "go", "back", "cancel", "person", "which"]
    intent: str = ""
    fallback: str | None = None
    """Why the rules chose in place of the configured model."""


class Router:
    def __init__(self, topics: Topics, evidence: Evidence, gateway: Gateway | None) -> None:
        self._topics, self._evidence, self._gateway = topics, evidence, gateway

    def route(self, now: Situation) -> Route:
        if self._only_answers(now):
            return Route("stay")
        if route := self._command(now) or self._to_a_walk(now):
            return route
        try:
            return self._agreed(self._topic(now), now)
        except GatewayError as error:
            return self._agreed(self._by_rules(now), now)._replace(fallback=f"routing: {error}")

    def _only_answers(self, now: Situation) -> bool:
        """A rare word at the step of a name could be a name, or a cue."""
        cues = self._topics.cued(now.said).values() if now.awaits_personal_data and now.said.content else ()
        return bool(now.reading and now.reading.plain) and not any(now.said.content <= words for words in cues)

    def _command(self, now: Situation) -> Route | None:
        if self._topics.declared and commands.calls_a_person(now):
            return Route("person")
        if commands.cancels(now):
            return Route("cancel")
        if now.suspended and commands.returns(now):
            return Route("go", now.suspended.intent)
        return Route("back") if commands.steps_back(now) else None

    def _to_a_walk(self, now: Situation) -> Route | None:
        named = [each.id for each in self._topics.walks_named(now.said)]
        meant = [each for each in named if each in now.state.runs][:1] or named
        if not meant:
            return None
        return self._way_to(Topic(meant[0]), now) if len(meant) == 1 else Route("which")

    def _topic(self, now: Situation) -> Topic | None:
        """None when nothing speaks for a change. What may be a name goes to no model, since scrubbing can miss one."""
        has_a_choice = self._topics.declared or now.flow or now.suspended
        if not (self._gateway and has_a_choice) or (now.awaits_personal_data and not now.said.is_question):
            return self._by_rules(now)
        return ask_model(self._gateway, now, {key: each.title or key for key, each in self._topics.declared.items()})

    def _by_rules(self, now: Situation) -> Topic | None:
        if cued := self._evidence.by_cues(now):
            return Topic(cued)
        if form := self._topics.asked_about(now.said):
            return None if now.reading else Topic(form, asked_about=True)
        return None if now.flow or now.said.is_small_talk else self._by_search(now)

    def _by_search(self, now: Situation) -> Topic | None:
        intent = self._evidence.by_search(now)
        return Topic(intent, asked_about=True) if intent else None

    def _agreed(self, topic: Topic | None, now: Situation) -> Route:
        """The conversation stays only when the router and the active branch both say so."""
        current = now.state.current_intent or GENERAL
        if topic is None or (topic.intent == current and not (now.flow and topic.asked_about)):
            topic = (self._step_objects(now, now.flow) if now.flow else self._slice_objects(now, current)) or topic
        return self._way_to(topic, now) if topic else Route("stay")

    def _slice_objects(self, now: Situation, intent: str) -> Topic | None:
        """A question branch signals a change when it has no answer."""
        if intent == GENERAL or now.said.is_small_talk or intent in self._topics.cued(now.said):
            return None
        return None if self._evidence.answers(intent, now.query) else self._by_search(now)

    def _step_objects(self, now: Situation, flow: Flow) -> Topic | None:
        """A stepped branch signals a change when the message is neither an answer nor a try at one."""
        said = now.said
        if now.reading:
            return None
        if said.changes_topic and len(said.words) > 1:
            return (self._by_search(now) if said.content else None) or Topic(GENERAL)
        news = said.content - flow.names - vocabulary(wording.GREETING, wording.RETURN, wording.ABOUT_TIME)
        if not (news := frozenset(word for word in news if not word[0].isdigit())):
            return None
        if said.is_question:
            return self._by_search(now) or Topic(flow.intent, asked_about=True)
        is_a_try = len(news) < 2 or not news.isdisjoint(keys_of(flow.question(now.state.slots)))
        topic = None if is_a_try or now.awaits_personal_data else self._by_search(now)
        return topic if topic and self._evidence.covers(topic.intent, now) else None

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
