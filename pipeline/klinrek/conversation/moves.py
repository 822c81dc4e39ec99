"""Making the move that the router chose: the next state, and the reply."""

import logging
import secrets
from collections.abc import Mapping
from typing import NamedTuple

from klinrek.answer.reply import Reply
from klinrek.conversation import wording
from klinrek.conversation.branches import GENERAL
from klinrek.conversation.flow import Flow
from klinrek.conversation.forms import Form
from klinrek.conversation.questions import Questions
from klinrek.conversation.replies import framed, script
from klinrek.conversation.router import Route
from klinrek.conversation.situation import Situation
from klinrek.conversation.state import Escalation, Run, Slots, State
from klinrek.conversation.texts import Texts
from klinrek.conversation.tools import AskAgain, Tool, ToolCall
from klinrek.conversation.topics import Topics
from klinrek.conversation.turn import Move

MOST_HANDOFFS = 2
_MOST_LISTED = 10

log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    move: Move
    topic: str | None
    reply: Reply
    state: State


class Moves:
    def __init__(self, topics: Topics, questions: Questions, texts: Texts, tools: Mapping[str, Tool]) -> None:
        self._topics, self._questions, self._texts, self._tools = topics, questions, texts, tools

    def make(self, route: Route, now: Situation) -> Outcome:
        state = now.state
        match route.way:
            case "person":
                return self._escalate(state, "requested")
            case "cancel":
                return self._cancel(now)
            case "which":
                return Outcome("side", None, self.with_pending(self._candidates(now), state), state)
            case "side":
                return Outcome(
                    "side", route.intent, self.with_pending(self._questions.aside(route.intent, now), state), state
                )
            case "go" if now.suspended and route.intent == now.suspended.intent:
                return self._return(now, now.suspended)
            case "go":
                return self._go(route.intent, now)
            case "back" if now.flow:
                return self._advance("back", now.flow, state, now.flow.back(state.slots))
        return self._step(now, now.flow) if now.flow else self._ask("stay", now, state)

    def with_pending(self, reply: Reply, state: State) -> Reply:
        """With the question that still waits, or the way back to it."""
        if flow := self._topics.flow(state.current_intent):
            return framed(reply, after=[flow.repeated(state.slots)])
        suspended = self._topics.flow(state.suspended_intent)
        return framed(reply, after=[self._texts.paused.format(title=suspended.title)]) if suspended else reply

    def _ask(self, move: Move, now: Situation, state: State) -> Outcome:
        intent = state.current_intent or GENERAL
        reply, slots = self._questions.within(intent, now, state.slots)
        state = state.at(intent, slots)
        return Outcome(move, intent, self.with_pending(reply, state), state)

    def _step(self, now: Situation, flow: Flow) -> Outcome:
        said, state = now.said, now.state
        if now.reading:
            return self._advance("stay", flow, state, now.reading.slots)
        hint: str | None = self._texts.not_understood if isinstance(flow, Form) else self._texts.no_such_option
        if isinstance(flow, Form) and flow.awaits_confirmation(state.slots) and said.says(wording.NO):
            hint = self._texts.what_to_change
        elif any(said.says_only(words, flow.names) for words in (wording.THANKS, wording.RETURN, wording.GREETING)):
            hint = None
        return Outcome("stay", flow.intent, framed(script(flow.repeated(state.slots)), before=[hint]), state)

    def _go(self, intent: str, now: Situation) -> Outcome:
        """It is a hand-off only while a stepped branch waits: one question after another is no loop."""
        state, flow = now.state, self._topics.flow(intent)
        move: Move = "handoff" if now.flow or now.suspended else "start"
        if move == "start":
            state = state.but(handoff_count=0) if flow else state
        elif state.handoff_count >= MOST_HANDOFFS:
            return self._escalate(state, "routing_loop")
        else:
            state = self._carried(state, now.suspended) if now.suspended else state.suspended()
            state = state.but(handoff_count=state.handoff_count + 1)
        if flow:
            slots = _taken(flow, state) if move == "start" else {}
            run = Run(version=flow.version, key=secrets.token_hex(16) if flow.branch.tool else None)
            state = state.at(intent).but(runs=state.runs | {intent: run})
            reading = flow.mentioned(now.said, slots)
            outcome = self._advance(move, flow, state, reading.slots if reading else slots, flow.branch.opening)
        else:
            outcome = self._ask(move, now, state.at(intent))
        return self._telling_of_loss(outcome, now.flow if now.suspended else None)

    def _return(self, now: Situation, flow: Flow) -> Outcome:
        state = self._carried(now.state, flow).resumed()
        reading = flow.mentioned(now.said, state.slots)
        resumed = self._texts.resumed.format(title=flow.title)
        outcome = self._advance("return", flow, state, reading.slots if reading else state.slots, resumed)
        return self._telling_of_loss(outcome, now.flow)

    def _cancel(self, now: Situation) -> Outcome:
        state = now.state.at(None) if now.flow else now.state.without_suspended()
        outcome = Outcome("cancel", None, self.with_pending(script(""), state), state)
        return self._telling_of_loss(outcome, now.flow or now.suspended)

    def _advance(self, move: Move, flow: Flow, state: State, slots: Slots, first: str | None = None) -> Outcome:
        reply = flow.reply(slots)
        if step := flow.step(slots):
            return Outcome(move, flow.intent, framed(reply, before=[first]), state.but(slots=slots, current_step=step))
        if isinstance(flow, Form) and flow.branch.tool:
            try:
                told = self._tools[flow.branch.tool](ToolCall(state.runs[flow.intent].key or "", dict(slots)))
                reply = script("\n\n".join(filter(None, [told, reply.text])) or self._texts.done)
            except Exception as error:
                if isinstance(error, AskAgain) and any(step.slot == error.slot for step in flow.branch.steps):
                    return self._advance(move, flow, state, flow.without(slots, error.slot), error.text)
                # The error's message may repeat the slots.
                log.error("the tool %s failed with %s", flow.branch.tool, type(error).__name__)
                return self._escalate(state, "tool_failed")
        return self._finish(move, flow, framed(reply, before=[first]), state.but(slots=slots))

    def _finish(self, move: Move, flow: Flow, reply: Reply, state: State) -> Outcome:
        """The end of a branch brings back the one that it interrupted."""
        if not (suspended := self._topics.flow(state.suspended_intent)):
            return Outcome(move, flow.intent, reply, state.at(None))
        state = self._carried(state, suspended).resumed()
        reply = framed(reply, after=[self._texts.resumed.format(title=suspended.title)])
        return Outcome(move, flow.intent, self.with_pending(reply, state), state)

    def _carried(self, state: State, suspended: Flow) -> State:
        return state.but(resumable_slots=state.resumable_slots | _taken(suspended, state))

    def _escalate(self, state: State, reason: Escalation) -> Outcome:
        """The state stays as it was, for the person who takes over."""
        text = self._texts.tool_failed if reason == "tool_failed" else self._texts.escalated
        return Outcome("escalate", None, script(text, "no_answer"), state.but(escalation=reason))

    def _telling_of_loss(self, outcome: Outcome, dropped: Flow | None) -> Outcome:
        line = self._texts.cancelled.format(title=dropped.title) if dropped else None
        return outcome._replace(reply=framed(outcome.reply, before=[line]))

    def _candidates(self, now: Situation) -> Reply:
        found = self._topics.walks_named(now.said)
        lines = [f"— {each.title}; «{each.guideline}» [{each.id}]" for each in found[:_MOST_LISTED]]
        more = [f"…и ещё {len(found) - _MOST_LISTED}"] if len(found) > _MOST_LISTED else []
        return script("\n".join([self._texts.several, *lines, *more]))


def _taken(flow: Flow, state: State) -> Slots:
    """The slots of the current branch that `flow` names in its mapping."""
    own = {f"{state.current_intent}.{slot}": value for slot, value in state.slots.items()}
    return {slot: own[source] for slot, source in flow.branch.takes.items() if source in own}
