"""The sources have a term, but in these words they have another of its kind."""

from collections.abc import Iterator

from klinrek.answer.verify.doses import keeps_its_dose
from klinrek.answer.verify.terms import Term
from klinrek.answer.verify.tracing import MUCH_CLOSER, Fault, Trace, fit

_COPIED = 0.75
_SPLICED = 0.7
_SEVERAL_NEIGHBOURS = 2
_LONG_RUN = 4
_A_NEAR_NEIGHBOUR = 0.25


def displaced(trace: Trace) -> Iterator[Fault]:
    for term, origins in trace.origins.items():
        if term.kind in ("number", "drug", "decisive") or term.is_abbreviation:
            rival = _displacing(term, origins[0], trace)
        else:
            rival = _spliced_out(term, origins[0], trace)
        if rival:
            check = "name" if term.kind == "word" else term.kind
            yield Fault(check, f"«{term.printed}» stands where the source has «{rival.printed}»")


def adrift(trace: Trace) -> Iterator[Fault]:
    """A bare number is somewhere in any long unit, so it must have a near neighbour in common with that place."""
    for term, origins in trace.origins.items():
        if term.after is None and all(origin.is_item_number for origin in origins):
            yield Fault("number", f"«{term.printed}» only numbers an item in the source")
        bare = term.kind == "number" and not term.unit and len(term.row) > 1
        if bare and all(fit(term, place) < _A_NEAR_NEIGHBOUR for place in trace.places[term.key]):
            yield Fault("number", f"the source has «{term.printed}» among other words")


def strayed(trace: Trace) -> Iterator[Fault]:
    """A drug comes alone from a later sentence. From an earlier one it may, for the later says «препарат» of it."""
    order = {term: at for at, term in enumerate(trace.source)}
    for term in trace.origins:
        if term.kind == "drug":
            others = [other for other in term.row if other.tells and other.kind != "drug" and other in trace.origins]
            used = [origin for other in others for origin in trace.origins[other]]
            first = trace.places[term.key][0]
            if len(others) > _LONG_RUN and all(order[origin.row[-1]] < order[first] for origin in used):
                yield Fault("drug", f"the source says none of this of «{term.printed}»")


def miscopied(trace: Trace) -> Iterator[Fault]:
    """All the words on both sides are copied, even across sentences, and between them stood something else."""
    said, source = trace.said, trace.source
    for at, term in enumerate(said):
        if term.kind in ("number", "drug") and term in trace.origins and not _has_its_dose(term, trace):
            runs = {
                other: _copied(said, at, source, place) for place, other in enumerate(source) if other.kind == term.kind
            }
            own = max(sum(runs.get(place, ())) for place in trace.places[term.key])
            # A statement may well end at another drug of a list, but not at another number.
            after = len(said) - at - 1 if term.kind == "number" else len(said)
            for rival, (left, right) in runs.items():
                framed = left >= min(at, _SEVERAL_NEIGHBOURS) and right >= min(after, _SEVERAL_NEIGHBOURS)
                if framed and left + right > max(own, _LONG_RUN) and not _is_choice(rival, trace.origins[term][0]):
                    yield Fault(term.kind, f"«{term.printed}» stands where the source has «{rival.printed}»")


def _copied(said: list[Term], at: int, source: list[Term], place: int) -> tuple[int, int]:
    """How many terms before, and how many after, are the same."""

    def run(step: int) -> int:
        one, other = at + step, place + step
        while 0 <= one < len(said) and 0 <= other < len(source) and said[one].key == source[other].key:
            one, other = one + step, other + step
        return abs(one - at) - 1

    return run(-1), run(1)


def _is_choice(one: Term, other: Term) -> bool:
    first, last = sorted((one.at, other.at))
    return one.row is other.row and any(
        term.follows("или", "либо") for term in one.row[first + 1 : last + 1][-_LONG_RUN:]
    )


def _displacing(term: Term, origin: Term, trace: Trace) -> Term | None:
    if _has_its_dose(term, trace) or keeps_its_dose(term, trace):
        return None
    listed_with = {other.key for other in trace.said if other.near == term.near} - {term.key}
    rivals = [other for other in trace.source if _are_rivals(term, other) and other.key not in listed_with]
    if term.key.startswith("who:"):  # One group in another's place is a matter of conditions, unless both are named.
        rivals = [other for other in rivals if any(other.key == each.key for each in trace.said)]
    if origin not in trace.other_cases:
        rivals = [other for other in rivals if other not in trace.other_cases]
    if term.unit and term.drug == origin.drug:
        rivals = [other for other in rivals if other.drug == term.drug]
    rival = max(rivals, key=lambda other: fit(term, other), default=origin)
    taken = any(other.key == rival.key and fit(other, rival) > fit(term, rival) for other in trace.said)
    return rival if rival.key != term.key and not taken and _has_its_place(term, origin, rival) else None


def _has_its_dose(term: Term, trace: Trace) -> bool:
    """A drug with a dose that is its own, and no other drug's, is in its place whatever the order of words."""
    doses = [other for other in term.row if other.drug == term.key and other.is_dose and other in trace.origins]
    return any(all(place.drug == term.key for place in trace.places[dose.key]) for dose in doses)


def _are_rivals(term: Term, other: Term) -> bool:
    if term.kind != other.kind or term.key == other.key:
        return term.key == other.key
    if term.kind == "decisive":
        return term.key.rpartition(":")[0] == other.key.rpartition(":")[0]
    if term.kind == "number":
        same_value = term.key.removesuffix(term.unit) == other.key.removesuffix(other.unit)
        return term.bound == other.bound and (same_value or term.unit in ("", other.unit))
    return term.is_abbreviation == other.is_abbreviation


def _has_its_place(term: Term, origin: Term, rival: Term) -> bool:
    """In copied words any better fit tells. In free ones it must be far better, and not another item of one list."""
    if term.kind == "decisive" and rival is origin.after and rival.clause == origin.clause:
        return False
    own, its = fit(term, origin), fit(term, rival)
    if its >= _COPIED * fit(term, term):
        return its > own
    one_list = term.kind == "drug" and origin.row is rival.row
    return its > MUCH_CLOSER * own and not one_list and not term.is_abbreviation and rival.unit == term.unit


def _spliced_out(term: Term, origin: Term, trace: Trace) -> Term | None:
    """An ordinary word from one place, alone amid the words of another."""
    in_title = trace.places[term.key][0].row is trace.source[0].row
    if not _is_ordinary(term) or in_title or _keeps_company(term, origin):
        return None
    keys = {other.key for other in trace.said}
    least = max(_SPLICED * fit(term, term), 2 * fit(term, origin), _SEVERAL_NEIGHBOURS)
    for rival in trace.source:
        apart = rival.row is not origin.row or abs(rival.at - origin.at) > _SEVERAL_NEIGHBOURS
        alike = _is_ordinary(rival) and rival.part == term.part
        if apart and alike and rival.key not in keys and fit(term, rival) > least:
            return rival
    return None


def _is_ordinary(term: Term) -> bool:
    return term.kind in ("word", "name") and not (term.plain or term.is_abbreviation) and term.part in ("NOUN", "ADJF")


def _keeps_company(term: Term, origin: Term) -> bool:
    keys = {other.key for other in (origin.before, origin.after) if other and other.tells}
    return any(other and other.key in keys for other in (term.before, term.after))
