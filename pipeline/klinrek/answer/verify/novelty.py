"""A statement brings in nothing of its own."""

from collections.abc import Iterator

from klinrek.answer.verify.terms import DASHES, Term
from klinrek.answer.verify.tracing import Fault, Trace

MOST_NEW_WORDS = 0.3


def unsupported(trace: Trace) -> Iterator[Fault]:
    for term in trace.said:
        if term.kind not in ("word", "advice") and term not in trace.origins:
            yield Fault(term.kind, f"«{term.printed}» is not in the cited units")


def too_new(trace: Trace) -> Iterator[Fault]:
    """A few new verbs are a retelling. A new noun or adjective is a new fact, and so is a new thing to do."""
    words = {term.key: term for term in trace.said if term.kind != "advice"}
    new = [term for term in words.values() if term not in trace.origins and not term.plain]
    facts = [term for term in new if term.part in ("NOUN", "ADJF") or _is_advised(term)]
    if facts or not words or len(new) > MOST_NEW_WORDS * len(words):
        yield Fault("new words", ", ".join(term.printed for term in facts or new) or "the statement says nothing")


def unfinished(trace: Trace) -> Iterator[Fault]:
    """A small model may stop before the «рекомендуется», or the «не рекомендуется», of the sentence that it copies."""
    rows = [origins[0].row for origins in trace.origins.values()]
    from_advice = rows and all(any(term.kind == "advice" for term in row) for row in rows)
    if from_advice and not any(map(_is_predicate, trace.said)):
        yield Fault("direction", "the statement stops short of the advice")


def _is_advised(term: Term) -> bool:
    return bool(term.before and term.before.kind == "advice" and term.part == "INFN")


def _is_predicate(term: Term) -> bool:
    says = term.kind == "advice" or term.part in ("VERB", "INFN", "ADJS", "PRTS", "PRED", "COMP", "ADVB")
    return says or term.follows(*DASHES, ":", "это", "является", "являются", "составляет", "составляют")
