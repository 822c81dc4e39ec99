"""The checks, each a function of a statement's terms and its sources' terms that yields what is wrong.

A term is compared with the places in the sources that it was most likely taken from: those with the most neighbours in
common. So a dose that the unit gives for another drug, or a «не» that stands elsewhere in it, does not help.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from klinrek.answer.quotation import quotation
from klinrek.answer.reply import Statement
from klinrek.answer.verify.claims import DRUG_WEIGHT, Drugs, Term, read_terms
from klinrek.answer.verify.vocabulary import FRAMING
from klinrek.model.headings import without_number
from klinrek.model.units import Audience, Unit
from klinrek.russian.drugs import medicine_in

MOST_NEW_WORDS = 0.3
MOST_TURNED_WORDS = 1 / 3
# Neighbours that a term has on the other side, as a change of word order leaves them, count for this much.
_OTHER_SIDE = 0.5
_MUCH_CLOSER = 1.3
_COPIED = 0.75


class Fault(NamedTuple):
    check: str
    """`citation`, `audience`, `number`, `drug`, `name`, `decisive`, `direction` or `new words`."""
    detail: str

    def __str__(self) -> str:
        return f"{self.check}: {self.detail}"


class Verifier:
    """For statements made from `units`. A citation of any other unit is a fault."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self._units = {unit.id: unit for unit in units}
        self._drugs = Drugs(drug for unit in units for drug in unit.drugs)
        self._terms: dict[str, list[Term]] = {}

    def faults(self, statement: Statement, audience: Audience) -> list[Fault]:
        if not statement.citations:
            return [Fault("citation", "a statement cites nothing")]
        if unknown := [name for name in statement.citations if name not in self._units]:
            return [Fault("citation", f"{unknown[0]} is not among the units given")]
        if any(statement.text == quotation(self._units[name]) for name in statement.citations):
            return []
        if audience == "patient" and (reason := medicine_in(statement.text, self._drugs.names)):
            return [Fault("audience", reason)]
        said = read_terms(statement.text, self._drugs)
        source = [term for name in statement.citations for term in self._terms_of(name)]
        checks = (_unsupported, _displaced, _rebound, _turned, _too_new)
        return [fault for check in checks for fault in check(said, source)] or list(self._miscited(statement, said))

    def _terms_of(self, name: str) -> list[Term]:
        if name not in self._terms:
            unit = self._units[name]
            parts = [unit.doc.title, *map(without_number, unit.path), unit.term, unit.text, unit.comment]
            self._terms[name] = [term for part in parts if part for term in read_terms(part, self._drugs)]
        return self._terms[name]

    def _miscited(self, statement: Statement, said: list[Term]) -> Iterator[Fault]:
        """Neighbouring recommendations differ by a word or two, so the wrong one can pass every other check."""
        words, wording = _support(said, [term for name in statement.citations for term in self._terms_of(name)])
        for name in self._units:
            its_words, its_wording = _support(said, self._terms_of(name))
            if name in statement.citations and not its_words:
                yield Fault("citation", f"{name} has nothing in common with the statement")
            elif its_words > words or (its_words == words and its_wording > _MUCH_CLOSER * wording):
                yield Fault("citation", f"the statement is closer to {name}")


def _support(said: list[Term], source: list[Term]) -> tuple[int, float]:
    """How many of the statement's terms the source has, and how alike their surroundings are."""
    traced = [(term, origins[0]) for term in said if term.kind != "advice" and (origins := _origins(term, source))]
    return len(traced), sum(_fit(term, origin) for term, origin in traced)


def _unsupported(said: list[Term], source: list[Term]) -> Iterator[Fault]:
    keys = {term.key for term in source}
    for term in said:
        if term.kind not in ("word", "advice") and term.key not in keys:
            yield Fault(term.kind, f"«{term.printed}» is not in the cited units")


def _displaced(said: list[Term], source: list[Term]) -> Iterator[Fault]:
    """The sources have the term, but in these words they have another of its kind."""
    for term in said:
        if term.kind in ("number", "drug", "decisive") and (origins := _origins(term, source)):
            listed_with = {other.key for other in said if other.near == term.near} - {term.key}
            rivals = (other for other in source if _are_rivals(term, other) and other.key not in listed_with)
            rival = max(rivals, key=lambda other: _fit(term, other))
            if _has_its_place(term, origins[0], rival):
                yield Fault(term.kind, f"«{term.printed}» stands where the source has «{rival.printed}»")


def _has_its_place(term: Term, origin: Term, rival: Term) -> bool:
    """In copied words any better fit tells. In free ones it must be far better, and not another item of one list."""
    if term.kind == "decisive" and _are_one_phrase(origin, rival):
        return False
    own, its = _fit(term, origin), _fit(term, rival)
    if its >= _COPIED * _fit(term, term):
        return its > own
    one_list = term.kind == "drug" and origin.sentence == rival.sentence
    return its > _MUCH_CLOSER * own and not one_list and rival.unit == term.unit


def _are_one_phrase(one: Term, other: Term) -> bool:
    """«Беременным женщинам» may be shortened to its first word."""
    together = (one.sentence, one.clause) == (other.sentence, other.clause)
    return together and one.near.get((other.key, True)) == 1


def _rebound(said: list[Term], source: list[Term]) -> Iterator[Fault]:
    """A number keeps its «не более», and its drug."""
    for term in said:
        if term.kind == "number" and (origins := _origins(term, source)):
            if all(origin.bound != term.bound for origin in origins):
                yield Fault("number", f"«{term.printed}» has another bound in the source")
            if term.drug and not any(_goes_with(origin, term.drug) for origin in source if origin.key == term.key):
                yield Fault("number", f"«{term.printed}» belongs to another drug in the source")


def _turned(said: list[Term], source: list[Term]) -> Iterator[Fault]:
    """A «не» was dropped or added, or advice for became advice against."""
    traced = [(term, origins) for term in said if (origins := _origins(term, source))]
    for term, origins in traced:
        if all(origin.denied != term.denied for origin in origins):
            yield Fault("direction", f"«{term.printed}» is {'not ' * term.denied}denied in the source")
    turned = [term for term, origins in traced if _is_opposed(term, origins)]
    if any(term.kind == "drug" for term in turned) or len(turned) > MOST_TURNED_WORDS * len(traced):
        yield Fault("direction", f"the source gives the opposite advice on «{turned[0].printed}»")
    keys = {term.key for term in source}
    for term in said:
        if term.denied and term.key not in keys:
            yield Fault("direction", f"the source does not deny «{term.printed}»")


def _is_opposed(term: Term, origins: list[Term]) -> bool:
    return all({origin.against, term.against} == {True, False} for origin in origins)


def _too_new(said: list[Term], source: list[Term]) -> Iterator[Fault]:
    words = {term.key: term.printed for term in said if term.kind != "advice"}
    new = [words[key] for key in sorted(words.keys() - {term.key for term in source})]
    new = [word for word in new if not FRAMING.fullmatch(word.lower())]
    if not words or len(new) > MOST_NEW_WORDS * len(words):
        yield Fault("new words", ", ".join(new) or "the statement says nothing")


def _origins(term: Term, source: list[Term]) -> list[Term]:
    """The places of this term in the source that fit best."""
    fits = [(_fit(term, other), other) for other in source if other.key == term.key]
    best = max((fit for fit, _ in fits), default=0)
    return [other for fit, other in fits if fit == best]


def _fit(term: Term, other: Term) -> float:
    return sum(
        min(weight, other.near.get((key, after), 0) or _OTHER_SIDE * other.near.get((key, not after), 0))
        for (key, after), weight in term.near.items()
    )


def _are_rivals(term: Term, other: Term) -> bool:
    if term.kind == other.kind == "decisive":
        return term.key.partition(":")[0] == other.key.partition(":")[0]
    return term.kind == other.kind or term.key == other.key


def _goes_with(number: Term, drug: str) -> bool:
    return number.drug in (drug, None) or number.near.get((drug, True)) == DRUG_WEIGHT
