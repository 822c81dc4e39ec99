"""A conversation: guards, then the router, then the move."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from klinrek.answer.answerer import Answerer
from klinrek.answer.reply import Reply
from klinrek.answer.responder import LONGEST_QUESTION
from klinrek.conversation.branches import Branches, read_branches
from klinrek.conversation.evidence import Evidence
from klinrek.conversation.forms import Form
from klinrek.conversation.moves import Moves, Outcome
from klinrek.conversation.questions import Questions
from klinrek.conversation.replies import framed
from klinrek.conversation.router import Router
from klinrek.conversation.situation import Situation
from klinrek.conversation.state import Slots, State
from klinrek.conversation.tools import Tool, once
from klinrek.conversation.topics import Topics
from klinrek.conversation.turn import Turn
from klinrek.conversation.utterance import Utterance
from klinrek.errors import KlinrekError
from klinrek.files import validated
from klinrek.model.units import Audience


class Conversation:
    """Talks to one audience. The host keeps each user's state, so one object serves all users and threads."""

    def __init__(
        self,
        answerer: Answerer,
        *,
        audience: Audience,
        branches: Branches | None = None,
        tools: Mapping[str, Tool] | None = None,
    ) -> None:
        branches = branches or Branches()
        self.answerer, self.audience, self._texts = answerer, audience, branches.texts
        self._topics = Topics(answerer, audience, branches)
        guarded = {name.lower(): once(tool) for name, tool in (tools or {}).items()}
        for intent, branch in self._topics.declared.items():
            if branch.tool and branch.tool not in guarded:
                raise KlinrekError(
                    f"the branch `{intent}` calls the tool `{branch.tool}`, which is not registered; "
                    f"pass it in `tools`, or as --tool {branch.tool}=MODULE:FUNCTION"
                )
        evidence = Evidence(answerer, audience, self._topics)
        self._router = Router(self._topics, evidence, answerer.gateway)
        questions = Questions(answerer, audience, self._topics, evidence, self._texts)
        self._moves = Moves(self._topics, questions, self._texts, guarded)

    @classmethod
    def load(
        cls,
        index: str | Path,
        *,
        audience: Audience,
        branches: str | Path | None = None,
        tools: Mapping[str, Tool] | None = None,
        draft: bool = False,
        settings: str | Path | None = None,
    ) -> "Conversation":
        """`index`, `draft` and `settings` are as for `Answerer.load`; `branches` is a branches.yml."""
        declared = read_branches(Path(branches) if branches else None)
        answerer = Answerer.load(index, draft=draft, settings=settings)
        return cls(answerer, audience=audience, branches=declared, tools=tools)

    def turn(self, message: str, state: Mapping[str, object] | None = None) -> Turn:
        """`state` is the last turn's, and is not changed. It is trusted: sign one that a client keeps."""
        alarm = self.answerer.crisis(message, audience=self.audience)
        try:
            given = validated(State, dict(state or {}), "the state").but(escalation=None)
        except KlinrekError:
            if not alarm:
                raise
            given = State()
        current = self._up_to_date(given)
        flow = self._topics.flow(current.current_intent)
        if alarm and not (self.audience == "doctor" and flow and flow.is_quoted(message, current.slots)):
            return Turn(alarm, given.model_dump(), "crisis", None)
        move, topic, reply, after = self._respond(message, current)
        was_reset = any(
            getattr(given, name) != getattr(current, name) for name in ("current_intent", "suspended_intent")
        )
        reply = framed(reply, before=[self._texts.outdated if was_reset else None])
        return Turn(self._marked(reply), after.model_dump(), move, topic)

    def _respond(self, message: str, state: State) -> Outcome:
        said = Utterance(message[:LONGEST_QUESTION])
        flow, suspended = self._topics.flow(state.current_intent), self._topics.flow(state.suspended_intent)
        reading = flow.read(said, state.slots) if flow and len(message) <= LONGEST_QUESTION else None
        query = message
        for form, slots in ((flow, state.slots), (suspended, state.resumable_slots)):
            if isinstance(form, Form) and len(message) <= LONGEST_QUESTION:
                query = form.masked(query, slots)
        # A rare surname looks like a drug to the guard, and an option of a scale like a crisis.
        is_an_answer = (reading and reading.plain) or (flow and flow.is_quoted(message, state.slots))
        if not is_an_answer and (refusal := self.answerer.guard(query, audience=self.audience)):
            return Outcome("refused", None, self._moves.with_pending(refusal, state), state)
        now = Situation(said, query, state, flow, suspended, reading)
        route = self._router.route(now)
        outcome = self._moves.make(route, now)
        return outcome._replace(reply=replace(outcome.reply, fallback=outcome.reply.fallback or route.fallback))

    def _up_to_date(self, state: State) -> State:
        """Without a branch that is gone, or whose steps have changed since the state was made."""
        if state.suspended_intent and not self._goes_on(state.suspended_intent, state.resumable_slots, state):
            state = state.without_suspended()
        intent = state.current_intent
        if intent and intent not in self._topics.questions and not self._goes_on(intent, state.slots, state):
            state = state.at(None)
        return state

    def _goes_on(self, intent: str, slots: Slots, state: State) -> bool:
        flow, run = self._topics.flow(intent), state.runs.get(intent)
        return bool(flow and run and run.version == flow.version and flow.fits(slots))

    def _marked(self, reply: Reply) -> Reply:
        """Every reply from a draft says that it is one."""
        draft = self.answerer.settings.texts.draft
        is_unmarked = self.answerer.index(self.audience).draft and draft not in reply.notices
        return framed(reply, before=[draft]) if is_unmarked else reply
