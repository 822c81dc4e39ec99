"""Answering one audience from its own index."""

from dataclasses import replace

from klinrek.answer.attribution import notices, source_lines
from klinrek.answer.composer import Wording, quote, reword
from klinrek.answer.guards.crisis import find_crisis, mentions_danger
from klinrek.answer.guards.message import Message
from klinrek.answer.reply import Reply, Statement, Status
from klinrek.answer.search.searcher import DEFAULT_THRESHOLD, Results, Searcher
from klinrek.answer.settings import Settings
from klinrek.errors import KlinrekError
from klinrek.gateway import Gateway
from klinrek.index.format import UNIT_TYPES, IndexedUnit
from klinrek.index.reader import Index
from klinrek.index.scope import Scope
from klinrek.russian.terms import terms_of

LONGEST_QUESTION = 2000


class Responder:
    def __init__(self, index: Index, settings: Settings) -> None:
        self.index = index
        self.settings = settings
        self.threshold = DEFAULT_THRESHOLD if settings.threshold is None else settings.threshold
        self.gateway = Gateway(settings.model) if settings.model else None
        self.searcher = Searcher(index)
        self._texts = settings.texts

    def crisis(self, message: Message) -> Reply | None:
        alarm = find_crisis(message, self.index.audience)
        if alarm is None:
            return None
        return _script("crisis", self._texts.suicide if alarm.kind == "suicide" else self._texts.emergency)

    def refusal(self, message: Message) -> Reply | None:
        if len(message.text) > LONGEST_QUESTION:
            return _script("refused", self._texts.too_long.format(limit=LONGEST_QUESTION))
        if self.index.audience == "doctor":
            return None
        from klinrek.answer.guards.medication import asks_about_medicine

        if not asks_about_medicine(message, self._is_indexed):
            return None
        return self._finished(_script("refused", self._texts.medication), message, [])

    def answer(self, message: Message, scope: Scope, top_k: int, threshold: float, whole_section: bool) -> Reply:
        self._check(scope)
        results = self.searcher.search(message.text, scope, top_k)
        if results.quoted and results.confidence >= threshold:
            reply = self._answered(message, results, whole_section)
        else:
            lines = notices([], results.meant, self._texts)
            reply = self._finished(_script("no_answer", self._texts.no_answer), message, lines)
        hits = [hit.unit.id for hit in results.hits]
        text = f"{self._texts.draft}\n\n{reply.text}" if self.index.draft else reply.text
        lines = [self._texts.draft] * self.index.draft + reply.notices
        return replace(reply, text=text, notices=lines, hits=hits, confidence=results.confidence)

    def _check(self, scope: Scope) -> None:
        """A misspelt filter would otherwise read as «the guidelines do not say»."""
        if unknown := [name for name in scope.types if name not in UNIT_TYPES]:
            raise KlinrekError(f"{unknown[0]}: no such unit type; the types are {', '.join(UNIT_TYPES)}")

    def _is_indexed(self, word: str) -> bool:
        return bool(self.index.inverted.bm25(terms_of(word)).any())

    def _answered(self, message: Message, results: Results, whole_section: bool) -> Reply:
        offered = self.searcher.section_of(results.quoted[0]) if whole_section else results.quoted
        wording = self._wording(message, offered, whole_section)
        by_id = {found.unit.id: found for found in offered}
        cited = [by_id[name] for name in wording.citations]
        site = self.settings.sites.get(self.index.audience)
        sources = [source_lines(found, self._texts, site) for found in cited]
        reply = Reply(
            "answered",
            "\n\n".join(wording.paragraphs(sources)),
            wording.citations,
            statements=wording.statements,
            sources=sources,
            model=wording.model,
            fallback=wording.fallback,
        )
        lines = notices(cited, results.meant, self._texts)
        # A price or an address is no doctor's decision.
        clinical = self.index.audience == "doctor" or not all(found.document.doc.page for found in cited)
        return self._finished(reply, message, [*lines, self._texts.decision] if clinical else lines)

    def _wording(self, message: Message, offered: list[IndexedUnit], verbatim: bool) -> Wording:
        units = [found.unit for found in offered]
        if self.gateway is None or verbatim:
            return quote(units)
        return reword(message.text, units, self.index.audience, self.gateway)

    def _finished(self, reply: Reply, message: Message, lines: list[str]) -> Reply:
        if self.index.audience == "patient" and mentions_danger(message):
            lines = [self._texts.danger_reminder, *lines]
        return replace(reply, text="\n\n".join(filter(None, (reply.text, "\n".join(lines)))), notices=lines)


def read_message(text: str) -> Message:
    """A letter too long to answer may still be a cry for help, so its beginning and its end are read."""
    too_long = len(text) > 2 * LONGEST_QUESTION
    return Message(f"{text[:LONGEST_QUESTION]}\n{text[-LONGEST_QUESTION:]}" if too_long else text)


def _script(status: Status, text: str) -> Reply:
    return Reply(status, text, statements=[Statement(text)])
