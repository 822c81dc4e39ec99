"""A number keeps its bound and its drug, and a dose keeps its schedule."""

from collections.abc import Iterator
from itertools import takewhile

from klinrek.answer.verify.claims import DRUG_WEIGHT
from klinrek.answer.verify.terms import Term
from klinrek.answer.verify.tracing import Fault, Trace

_ENDS_SCHEDULE = ("или", "либо", ";", "•", "\n", "затем", "далее", "а")


def rebound(trace: Trace) -> Iterator[Fault]:
    for term, origins in trace.origins.items():
        if term.kind != "number":
            continue
        if all(origin.bound != term.bound for origin in origins):
            yield Fault("number", f"«{term.printed}» has another bound in the source")
        if term.is_dose and all(origin.stage not in ("", "highest", term.stage) for origin in origins):
            yield Fault("number", f"«{term.printed}» is only the {origins[0].stage} dose in the source")
        of_a_drug = term.unit and (term.is_dose or not (term.bound and "/" in term.unit))  # Not «СКФ < 30 мл/мин».
        of_a_drug = of_a_drug and (term.is_dose or any(other.kind == "drug" for other in term.row[: term.at]))
        if term.drug and of_a_drug and not any(_goes_with(place, term.drug) for place in trace.places[term.key]):
            yield Fault("number", f"«{term.printed}» belongs to another drug in the source")


def rescheduled(trace: Trace) -> Iterator[Fault]:
    """Of «200 мг раз в 3 недели или 400 мг раз в 6 недель», each dose keeps its own interval and route."""
    for dose in filter(_is_quantity, trace.origins):
        schedules = [_schedule(place) for place in trace.places[dose.key]]
        for term in _schedule(dose):
            rivals = [[other for other in schedule if _sort(other) == _sort(term)] for schedule in schedules]
            if all(others and all(other.key != term.key for other in others) for others in rivals):
                yield Fault(term.kind, f"the source gives «{dose.printed}» with «{rivals[0][0].printed}»")


def keeps_its_dose(term: Term, trace: Trace) -> bool:
    """An interval or a route stands after the same dose as in the source, which has no other of its sort there."""
    doses = [dose for dose in term.row if _is_quantity(dose) and term in _schedule(dose)]
    schedules = (_schedule(place) for dose in doses for place in trace.places.get(dose.key, ()))
    return any({other.key for other in each if _sort(other) == _sort(term)} == {term.key} for each in schedules)


def _goes_with(number: Term, drug: str) -> bool:
    return number.drug in (drug, None) or number.near.get((drug, True)) == DRUG_WEIGHT


def _is_quantity(term: Term) -> bool:
    return term.is_dose and not term.unit.startswith("раз")


def _schedule(dose: Term) -> list[Term]:
    return [term for term in takewhile(_is_of_same_dose, dose.row[dose.at + 1 :]) if _sort(term)]


def _is_of_same_dose(term: Term) -> bool:
    return not (_is_quantity(term) or term.kind == "drug" or term.follows(*_ENDS_SCHEDULE))


def _sort(term: Term) -> str:
    if term.key.startswith(("route:", "pace:")):
        return term.key.partition(":")[0]
    return f"interval in {term.unit}" if term.unit and term.lead == ("в",) else term.unit
