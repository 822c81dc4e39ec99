"""A statement advises what its source does, and no more firmly."""

import re
from collections.abc import Iterator

from klinrek.answer.verify.stems import stem
from klinrek.answer.verify.terms import Term
from klinrek.answer.verify.tracing import Fault, Trace

MOST_TURNED_WORDS = 1 / 3
_SURE = re.compile(r"(?:не)?(?:ясн|ясен|доказан|изучен|извест(?:ен|н)|убедител(?:ен|ьн))[аоы]?")
_DOUBT = re.compile(r"дискутабел.*|спорн.*|противоречив.*")


def turned(trace: Trace) -> Iterator[Fault]:
    """A «не» was dropped or added, or advice for became advice against."""
    for term in trace.said:
        # In «следует проводить» the verb is only a prop.
        prop = term.plain and term.part == "INFN" and term.before and term.before.kind == "advice"
        origins = [] if prop else trace.origins.get(term, [])
        if origins and all(origin.denied != term.denied for origin in origins) and not _is_prevented(term, origins[0]):
            yield Fault("direction", f"«{term.printed}» is {'not ' * term.denied}denied in the source")
        elif term.denied and not origins and not (term.kind == "advice" and _is_forbidden(term.row, trace)):
            yield Fault("direction", f"the source does not deny «{term.printed}»")
    opposed = [term for term, origins in trace.origins.items() if _is_opposed(term, origins)]
    listed = any(_is_turned_alone(term, trace.places[term.key]) for term in opposed)
    verb = any(all(_is_denied_verb(origin) for origin in trace.origins[term]) for term in opposed)
    if (
        listed
        or verb
        or any(term.kind == "drug" for term in opposed)
        or len(opposed) > MOST_TURNED_WORDS * len(trace.origins)
    ):
        yield Fault("direction", f"the source gives the opposite advice on «{opposed[0].printed}»")


def hardened(trace: Trace) -> Iterator[Fault]:
    """«Можно», or «не доказано», became «нужно»."""
    ordered = [term for term in trace.origins if term.force == "must" and term.tells]
    allowed = [term for term in ordered if all(origin.force == "may" for origin in trace.origins[term])]
    if 2 * len(allowed) > len(ordered):
        yield Fault("direction", f"the source only allows «{allowed[0].printed}»")
    for term in ordered:
        if all(_is_in_doubt(place.row) for place in trace.places[term.key]):
            yield Fault("direction", f"the source leaves «{term.printed}» in doubt")


def _is_prevented(term: Term, origin: Term) -> bool:
    """«Чтобы не прогрессировало» is «для профилактики прогрессирования»."""
    aim = term.denied and any(other.follows("чтобы") for other in term.its_clause)
    return aim and any(other.key == stem("профилактика") for other in origin.row[: origin.at])


def _is_forbidden(row: list[Term], trace: Trace) -> bool:
    """By a heading, say, and not in the sentence itself."""
    origins = [origin for term in row if term.tells for origin in trace.origins.get(term, ())]
    return bool(origins) and all(origin.against for origin in origins)


def _is_turned_alone(term: Term, places: list[Term]) -> bool:
    """One word is enough when it is an item of a list, or the adjective that a ban is about."""
    banned = all(any(each.kind == "advice" and each.denied for each in place.its_clause) for place in places)
    return _is_opposed(term, places) and (term.is_item or (banned and term.tells and term.part == "ADJF"))


def _is_denied_verb(term: Term) -> bool:
    return bool(term.before and term.before.kind == "advice" and term.before.printed == term.printed)


def _is_opposed(term: Term, origins: list[Term]) -> bool:
    return all({origin.against, term.against} == {True, False} for origin in origins)


def _is_in_doubt(row: list[Term]) -> bool:
    doubt = any(_DOUBT.fullmatch(term.word) or (term.denied and _SURE.fullmatch(term.word)) for term in row)
    return doubt and not any(term.kind == "advice" for term in row)
