"""«И», «или» and «в комбинации с» stay as they are."""

import re
from collections.abc import Iterator
from itertools import pairwise, product

from klinrek.answer.verify.terms import Term
from klinrek.answer.verify.tracing import Fault, Trace

# What a statement may say, and what the source must then not have.
_CONFLICTS = {"and": {"or", "and/or"}, "or": {"and", "with"}, "and/or": {"and", "with"}, "with": {"or", "and/or"}}
_TOGETHER = re.compile("комбин|сочета|совместн|одновременн|добав|дополн|присоедин")
_REACH = 4
_LONGEST_ITEM = 8


def relinked(trace: Trace) -> Iterator[Fault]:
    for term in trace.said:
        link = _link(term)
        if link in _CONFLICTS and not term.against and (pair := _joined(term, trace)):
            found = {_link_between(*places) for places in product(*(trace.origins[each] for each in pair))}
            invented = link == "with" and all(each.kind == "drug" for each in pair) and not _may_combine(pair, trace)
            if (invented and not found & {"with", "and"}) or (found - {None} and found - {None} <= _CONFLICTS[link]):
                yield Fault("link", f"the source joins «{pair[0].printed}» and «{pair[1].printed}» otherwise")


def parted(trace: Trace) -> Iterator[Fault]:
    """A drug that the source gives only in a combination is offered by itself."""
    keys = {term.key for term in trace.said}
    if not any(term.word.startswith(("комбинаци", "сочета")) for term in trace.said):
        for term, origins in trace.origins.items():
            partners = [_partners(origin) for origin in origins] if term.kind == "drug" else []
            if partners and all(each and keys.isdisjoint(each) for each in partners):
                yield Fault("link", f"the source gives «{term.printed}» in a combination")


def _may_combine(pair: tuple[Term, Term], trace: Trace) -> bool:
    rows = [place.row for term in pair for place in trace.places[term.key]]
    return any(_TOGETHER.match(term.word) or "+" in term.lead for row in rows for term in row)


def _link(term: Term) -> str | None:
    lead = set(term.lead)
    if "и/или" in lead:
        return "and/or"
    if lead & {"или", "либо"}:
        return "or"
    if "+" in lead or (lead & {"с", "со"} and _is_combined(term)):
        return "with"
    return "and" if "и" in lead else "," if lead & {",", ";", "•"} else None


def _is_combined(term: Term) -> bool:
    before = term.row[term.at - 1]
    together = "вместе" in term.lead or before.word in ("комбинации", "сочетании", "совместно", "одновременно")
    return bool(term.at) and (together or before.kind == term.kind == "drug")


def _joined(term: Term, trace: Trace) -> tuple[Term, Term] | None:
    """The telling terms on the two sides of the link before `term`."""
    sides = (term.row[max(term.at - _REACH, 0) : term.at][::-1], term.row[term.at : term.at + _REACH])
    if term.kind == "drug" and (drugs := [each for each in term.row[: term.at] if each.kind == "drug"]):
        between = term.row[drugs[-1].at + 1 : term.at]
        sides = sides if any(each.kind == "advice" or _link(each) for each in between) else (drugs[-1:], sides[1])
    left, right = ([each for each in side if each in trace.origins and each.tells] for side in sides)
    return (left[0], right[0]) if left and right else None


def _link_between(one: Term, other: Term) -> str | None:
    """The last link before the later of two terms. A comma means what the list's closing word does."""
    if one.row is not other.row:
        return None
    first, last = sorted((one.at, other.at))
    start = first if one.kind == other.kind == "drug" else max(first, last - _REACH)
    depth = min(one.depth, other.depth)
    links = [link for term in one.row[start + 1 : last + 1] if term.depth <= depth and (link := _link(term))]
    if links[-1:] == [","]:
        return _closing_link(one.row[last + 1 :])
    return links[-1] if links else None


def _closing_link(rest: list[Term]) -> str | None:
    """Of «А, Б или В». A closing «и» is not taken: it joins choices as often as it adds."""
    for term in rest[:_LONGEST_ITEM]:
        link = _link(term)
        if (
            "(" in term.lead
            or term.kind == "advice"
            or (term.lead and not link and not term.depth and ")" not in term.lead)
        ):
            return None
        if link and link != ",":
            return link if link == "or" else None
    return None


def _partners(origin: Term) -> set[str]:
    row, found = origin.row, set()
    drugs = [term for term in row if term.kind == "drug"]
    for one, other in pairwise(drugs):
        links = {_link(term) for term in row[one.at + 1 : other.at + 1]} - {None}
        announced = any(term.word.startswith("комбинаци") for term in row[max(one.at - 2, 0) : one.at])
        combined = links == {"with"} or (announced and links == {"and"})
        # In «А с Б (А 200 мг, Б 5 мг)» the brackets speak of the same combination.
        if combined and (origin in (one, other) or (origin.depth and origin.key in (one.key, other.key))):
            found |= {one.key, other.key}
    return found - {origin.key}
