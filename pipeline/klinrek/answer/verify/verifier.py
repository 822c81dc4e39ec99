"""Checking statements against the units that they cite."""

from collections.abc import Iterator, Sequence

from klinrek.answer.quotation import quotation
from klinrek.answer.reply import Statement
from klinrek.answer.verify import direction, doses, links, novelty, places
from klinrek.answer.verify.claims import read_terms
from klinrek.answer.verify.conditions.checks import ConditionCheck, Conditions
from klinrek.answer.verify.conditions.scopes import Scopes
from klinrek.answer.verify.conditions.wording import Title, abbreviates
from klinrek.answer.verify.reading import Drugs
from klinrek.answer.verify.terms import Term
from klinrek.answer.verify.tracing import MUCH_CLOSER, Fault, Trace
from klinrek.model.headings import without_number
from klinrek.model.units import Audience, Unit
from klinrek.russian.drugs import medicine_in

__all__ = ["Fault", "Verifier"]

_CHECKS = (
    novelty.unsupported,
    places.displaced,
    places.miscopied,
    places.strayed,
    places.adrift,
    doses.rebound,
    doses.rescheduled,
    direction.turned,
    direction.hardened,
    links.relinked,
    links.parted,
    novelty.too_new,
    novelty.unfinished,
)


class _Source:
    """A unit as terms, its guideline's title first."""

    def __init__(self, unit: Unit, drugs: Drugs) -> None:
        # A row's caption leads in to its cells.
        text = unit.text.replace("\n", ":\n", 1).replace("\n", "\n• ") if unit.type == "dose_row" else unit.text
        title, thesis, comment = (read_terms(part or "", drugs) for part in (unit.doc.title, text, unit.comment))
        headings = [read_terms(part or "", drugs) for part in (unit.term, *map(without_number, unit.path))]
        if unit.type == "patient_info" and headings[-1] and all(term.against for term in headings[-1]):
            _forbid(thesis)
        self.conditions = Conditions(Title(title), Scopes(thesis), Scopes(comment), unit.type == "definition")
        self.terms = [term for part in (title, *headings, thesis, comment) for term in part]
        self.body = thesis + comment


class Verifier:
    """For statements made from `units`. A citation of any other unit is a fault."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self._units = {unit.id: unit for unit in units}
        self._drugs = Drugs(drug for unit in units for drug in unit.drugs)
        self._sources: dict[str, _Source] = {}

    def answer_faults(self, statements: Sequence[Statement], audience: Audience) -> list[Fault]:
        """Those of each statement, or else those of the answer as a whole."""
        faults = [fault for statement in statements for fault in self.faults(statement, audience)]
        faults.sort(key=lambda fault: fault.check != "citation")
        return faults or [fault for name in self._units for fault in self._without_thesis(name, statements)]

    def faults(self, statement: Statement, audience: Audience) -> list[Fault]:
        if not statement.citations:
            return [Fault("citation", "a statement cites nothing")]
        if unknown := [name for name in statement.citations if name not in self._units]:
            return [Fault("citation", f"{unknown[0]} is not among the units given")]
        if any(statement.text == quotation(self._units[name]) for name in statement.citations):
            return []
        if audience == "patient" and (reason := medicine_in(statement.text, self._drugs.names)):
            return [Fault("audience", reason)]
        trace = self._trace(statement.text, statement.citations)
        conditions = ConditionCheck(trace, [self._source(name).conditions for name in statement.citations])
        trace.other_cases = conditions.other_cases()
        faults = [fault for check in _CHECKS for fault in check(trace)] + conditions.faults()
        return faults or list(self._miscited(statement, trace))

    def passes_over(self, question: str, statements: Sequence[Statement]) -> bool:
        """Whether the best unit has what was asked about, and the answer, though true, has less than half of it."""
        name = next(iter(self._units))
        source = self._source(name)
        asked = {term.key for term in self._trace(question, [name]).origins if term.tells}
        asked &= {term.key for term in source.body if not source.conditions.title.gives(term)}
        said = {term.key for each in statements for term in self._trace(each.text, [name]).said}
        return 2 * len(asked & said) < len(asked)

    def _source(self, name: str) -> _Source:
        if name not in self._sources:
            self._sources[name] = _Source(self._units[name], self._drugs)
        return self._sources[name]

    def _trace(self, text: str, names: Sequence[str]) -> Trace:
        sources = [self._source(name) for name in names]
        terms = [term for source in sources for term in source.terms]
        said = read_terms(text, self._drugs, terms)
        keys = {term.key for term in terms}
        for term in said:
            if term.key not in keys and any(abbreviates(term, each.conditions.title.terms) for each in sources):
                term.kind, term.plain = "word", True
        return Trace(said, terms)

    def _without_thesis(self, name: str, statements: Sequence[Statement]) -> Iterator[Fault]:
        """A comment's drug or dose is for the patients whom the recommendation names, so some statement names them."""
        unit = self._units[name]
        texts = [statement.text for statement in statements if name in statement.citations]
        if unit.type == "recommendation" and quotation(unit) not in texts:
            said = [term for text in texts for term in self._trace(text, [name]).said]
            given = [term for term in said if (term.kind == "drug" or term.is_dose) and not term.against]
            if given and (word := self._source(name).conditions.unmet_in_thesis(said)):
                yield Fault("condition", f"«{given[0].printed}» is stated without «{word.printed}»")

    def _miscited(self, statement: Statement, trace: Trace) -> Iterator[Fault]:
        """Neighbouring recommendations differ by a word or two, so the wrong one can pass every other check."""
        words, likeness = trace.support()
        for name in self._units:
            its_words, its_likeness = Trace(trace.said, self._source(name).terms).support()
            if name in statement.citations and not its_words:
                yield Fault("citation", f"{name} has nothing in common with the statement")
            elif its_words >= words and its_likeness > (1 if its_words > words else MUCH_CLOSER) * likeness:
                yield Fault("citation", f"the statement is closer to {name}")


def _forbid(terms: list[Term]) -> None:
    """A list of foods does not itself say that they are forbidden: its heading does."""
    for term in terms:
        if not any(other.kind == "advice" for other in term.row):
            term.against = True
