"""Which of a text's conditions govern each of its terms."""

from dataclasses import dataclass, field
from itertools import groupby, takewhile

from klinrek.answer.verify.conditions.phrases import Phrase, phrases_in
from klinrek.answer.verify.terms import Term

_NEW_LINE = (".", "\n", "•")
_CONTRASTS = ("а", "так", "поскольку", "однако", "затем", "далее", "что")


@dataclass
class _Part:
    """A stretch with its own conditions: a sentence, an item of a list, or half of «взрослым 10 мг, детям 5 мг»."""

    terms: list[Term] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)

    @property
    def first(self) -> Term:
        return self.terms[0]

    def unlike(self, phrases: list[Phrase]) -> list[Phrase]:
        """Those that its own do not replace, as «детям» replaces «взрослым» but not «при лихорадке»."""
        return [phrase for phrase in phrases if all(own.sort != phrase.sort for own in self.phrases)]


class Scopes:
    def __init__(self, terms: list[Term]) -> None:
        self.phrases = [phrase for term in terms if not term.at for phrase in phrases_in(term.row)]
        self.within = {term: phrase for phrase in self.phrases for term in phrase.terms}
        self.over: dict[Term, list[Phrase]] = {}
        """For each term that is not itself in a condition."""
        lead_in: list[Phrase] = []
        previous: list[Phrase] = []
        numbered = True
        for part in self._parts(terms):
            numbered = part.first.is_item_number if part.first.follows(":") else numbered
            # After a list with dashes, a number goes on with the list that it was in.
            lead_in = _lead_in(part, lead_in, previous) if numbered or not part.first.is_item_number else []
            carried = [] if part.first.follows(*_NEW_LINE) else part.unlike(previous)
            own = [phrase for phrase in carried if phrase not in lead_in] + part.phrases
            previous = lead_in + own
            self._govern(part, own if _is_a_digression(part, lead_in) else previous)

    def _govern(self, part: _Part, phrases: list[Phrase]) -> None:
        free = [term for term in part.terms if term not in self.within]
        advises = any(term.force or term.kind == "advice" for term in free)
        if advises and any(term.word == "только" for term in free) and not any(term.is_fact for term in free):
            # «Применяют только при…» speaks of the drug named before.
            self.over |= {term: over + part.phrases for term, over in self.over.items() if term.is_fact}
        self.over |= {term: [phrase for phrase in phrases if self._reaches(phrase, term)] for term in free}

    def _reaches(self, phrase: Phrase, term: Term) -> bool:
        """A condition in brackets is for its own item of a list; in «(детям — 5 мг)», for the brackets alone."""
        row = phrase.first.row
        if not phrase.first.depth or row is not term.row:
            return True
        start = max((other.at for other in row[: phrase.first.at + 1] if other.follows("(")), default=0)
        inside = list(takewhile(lambda other: other.depth, row[start:]))
        if term in inside or phrase.sort == "who" or self._speaks(inside):
            return term in inside
        several = sum(bool(other.first.depth) and other.first.row is row for other in self.phrases) > 1
        item = max((other.at for other in row[:start] if not other.depth and other.follows(",", ":")), default=0)
        return not several or item <= term.at < start

    def _parts(self, terms: list[Term]) -> list[_Part]:
        parts: list[_Part] = []
        clauses = self._clauses(terms)
        for clause, following in zip(clauses, [*clauses[1:], _Part()], strict=False):
            if not parts or clause.first.follows(*_NEW_LINE, ";") or self._is_parallel(clause, parts[-1], following):
                parts.append(_Part())
            parts[-1].terms += clause.terms
            parts[-1].phrases += clause.phrases
        return parts

    def _is_parallel(self, clause: _Part, part: _Part, following: _Part) -> bool:
        """The part before is complete, and this clause says something else, of another case."""
        first = clause.first
        if not self._speaks(part.terms):
            return False
        if first.follows(*_CONTRASTS) and not first.follows("также") and self._speaks(clause.terms):
            return True
        speaks = self._speaks(clause.terms) or (self._speaks(following.terms) and not following.phrases)
        speaks &= first.follows("а") or not first.follows("если")
        speaks |= first.follows(",") and first.follows("и") and first not in self.within
        return speaks and bool(part.phrases and clause.phrases)

    def _clauses(self, terms: list[Term]) -> list[_Part]:
        """A comma inside a condition divides nothing."""
        clauses: list[_Part] = []
        for phrase, found in groupby(terms, self.within.get):
            run = list(found)
            dividers = (",", ";", "и", "или") if phrase else (",", ";")
            for term in run:
                divides = term.follows(*_NEW_LINE) or (not term.depth and term.follows(*dividers))
                if not clauses or (divides and (phrase is None or term is run[0])):
                    clauses.append(_Part())
                clauses[-1].terms.append(term)
            clauses[-1].phrases += [phrase] if phrase else []
        return clauses

    def _speaks(self, terms: list[Term]) -> bool:
        free = (term for term in terms if term not in self.within)
        return any(term.kind in ("advice", "number", "drug") or term.part in ("VERB", "INFN", "PRTS") for term in free)


def _lead_in(part: _Part, lead_in: list[Phrase], previous: list[Phrase]) -> list[Phrase]:
    """The conditions before a colon hold for the list, which lasts until a new paragraph or a new list."""
    first, after = part.first, part.terms[-1].after
    if first.follows(":"):
        return previous
    advises = part.phrases and part.phrases[0].first is first and any(term.force == "must" for term in part.terms)
    if first.follows("\n") and not first.follows("•") and (first.follows(".") or advises):
        return []
    if after and after.follows(":") and first.follows(*_NEW_LINE, ";"):
        return [] if first.follows(".") else part.unlike(lead_in)
    return lead_in


def _is_a_digression(part: _Part, lead_in: list[Phrase]) -> bool:
    """The further sentences of an item tell of many things, so the lead-in binds only their doses."""
    further = bool(lead_in) and lead_in[0].first.row is not part.first.row and not part.first.follows("•", "\n")
    return further and not any(term.is_dose for term in part.terms)
