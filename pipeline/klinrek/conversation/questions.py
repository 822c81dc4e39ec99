"""Answering from a branch's slice, in that branch's words."""

from klinrek.answer.answerer import Answerer
from klinrek.answer.reply import Reply
from klinrek.conversation import wording
from klinrek.conversation.branches import Branch
from klinrek.conversation.evidence import Evidence
from klinrek.conversation.forms import choices_in
from klinrek.conversation.replies import framed, reworded, script
from klinrek.conversation.situation import Situation
from klinrek.conversation.state import Slots
from klinrek.conversation.texts import Texts
from klinrek.conversation.topics import Topics
from klinrek.conversation.wording import keys_of, vocabulary
from klinrek.model.units import Audience

DEFAULT_TOP_K = 5


class Questions:
    def __init__(
        self, answerer: Answerer, audience: Audience, topics: Topics, evidence: Evidence, texts: Texts
    ) -> None:
        self._answerer, self._audience = answerer, audience
        self._topics, self._evidence, self._texts = topics, evidence, texts

    def aside(self, intent: str, now: Situation) -> Reply:
        """With no closing text, since the pending question follows."""
        branch = self._topics.branch(intent)
        reply = self._answer(branch, self._with_subject(intent, now))
        return reply if now.flow or reply.status != "answered" else framed(reply, after=[branch.closing])

    def within(self, intent: str, now: Situation, slots: Slots) -> tuple[Reply, Slots]:
        """A question branch's turn, with the slots that it has noted."""
        said, branch = now.said, self._topics.questions[intent]
        noted, used = choices_in(said.affirmed, branch.remembers)
        slots = slots | noted
        asking = next((step for step in branch.remembers if step.slot not in slots), None)
        invitation = asking.ask.format_map(dict.fromkeys(branch.slots, "") | slots) if asking else None
        taken = f"Принято: {', '.join(noted.values())}." if noted else None
        cue_words = self._topics.cued(said).get(intent, frozenset())
        only_names_it = not said.is_question and not said.content - cue_words - used - vocabulary(wording.GREETING)
        if noted and only_names_it:
            return framed(script(taken or ""), after=[invitation]), slots
        if only_names_it and cue_words and branch.opening:
            return framed(script(branch.opening), after=[invitation]), slots
        if said.is_small_talk:
            return script(self._greeting() if said.says(wording.GREETING) else self._texts.listening), slots
        reply = self._answer(branch, self._with_subject(intent, now))
        closing = branch.closing if reply.status == "answered" else None
        return framed(reply, after=[self._offer_to_walk(reply), taken, invitation, closing]), slots

    def _answer(self, branch: Branch, query: str) -> Reply:
        top_k = branch.top_k or DEFAULT_TOP_K
        reply = self._answerer.ask(query, audience=self._audience, scope=branch.scope, top_k=top_k)
        return reworded(reply, branch.no_answer) if reply.status == "no_answer" and branch.no_answer else reply

    def _with_subject(self, intent: str, now: Situation) -> str:
        """«А сколько это стоит?» is about what is being booked; a question with a subject of its own is not."""
        flow, slots = (now.flow, now.state.slots) if now.flow else (now.suspended, now.state.resumable_slots)
        subject = flow.subject(slots) if flow else ""
        cue_words = self._topics.cued(now.said).get(intent, frozenset())
        if not subject or now.said.nouns() - cue_words - keys_of(subject):
            return now.query
        fuller = f"{now.query} {subject}"
        return fuller if self._evidence.answers(intent, fuller) else now.query

    def _offer_to_walk(self, reply: Reply) -> str | None:
        walk = next(filter(None, map(self._topics.walk, reply.citations)), None)
        return self._texts.can_walk.format(title=walk.title) if walk else None

    def _greeting(self) -> str:
        titles = ", ".join(f"«{branch.title}»" for branch in self._topics.declared.values() if branch.title)
        return f"{self._texts.greeting} {self._texts.topics.format(titles=titles)}" if titles else self._texts.greeting
