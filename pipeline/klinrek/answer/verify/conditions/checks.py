"""A statement keeps the conditions of what it retells, and takes none from elsewhere."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from klinrek.answer.verify.conditions.limits import is_ban, limits_of
from klinrek.answer.verify.conditions.phrases import Phrase
from klinrek.answer.verify.conditions.scopes import Scopes
from klinrek.answer.verify.conditions.wording import Title, lacking, needed
from klinrek.answer.verify.terms import Term
from klinrek.answer.verify.tracing import Fault, Trace

MOST_UNCONDITIONED_WORDS = 1 / 3
_TELLS_TO = re.compile(r".{3,}(?:[аеуя]ют|[ие]те|[йь]те|[дз]ят)|лечат|предпочтител.*|выбора|альтернатив.*")


@dataclass(frozen=True)
class Conditions:
    """Those of one unit."""

    title: Title
    thesis: Scopes
    comment: Scopes
    defines: bool

    def unmet_in_thesis(self, said: list[Term]) -> Term | None:
        """A word that is missing for every drug and dose of the thesis; if it has none, for all its advice."""
        over = self.thesis.over
        advised = [term for term in over if term.kind == "drug" or term.is_dose]
        advised = advised or [term for term in over if term.kind == "advice"]
        missing = [lacking(over[term], said, self.title) for term in advised]
        return missing[0] if missing and all(missing) else None


class ConditionCheck:
    def __init__(self, trace: Trace, units: Sequence[Conditions]) -> None:
        self._trace, self._own = trace, Scopes(trace.said)
        texts = [(unit, scopes) for unit in units for scopes in (unit.thesis, unit.comment)]
        self._over = {term: phrases for _, scopes in texts for term, phrases in scopes.over.items()}
        self._within = {term: phrase for _, scopes in texts for term, phrase in scopes.within.items()}
        self._unit = {term: unit for unit, scopes in texts for term in scopes.over}

    def other_cases(self) -> set[Term]:
        """The source's doses whose conditions the statement lacks, or to which it names an exception."""
        doses = {term: set(phrases) for term, phrases in self._over.items() if term.is_dose}
        met = [dose for dose in doses if not lacking(self._over[dose], self._trace.said, self._unit[dose].title)]
        return {dose for dose in doses if dose not in met or any(doses[dose] < doses[other] for other in met)}

    def faults(self) -> list[Fault]:
        found = (*self._dropped(), *self._borrowed(), *self._promoted(), *self._banned())
        return [Fault("condition", detail) for detail in found]

    def _dropped(self) -> Iterator[str]:
        """A drug or an amount, or a good share of the words, stands without a condition that it has in the source."""
        claims = self._claims()
        lacks = {term: word for term in claims if (word := self._lacks(term))}
        kept = [origin for term in claims if term.unit and term not in lacks for origin in self._trace.origins[term]]
        facts = [term for term, word in lacks.items() if term.is_fact or (term.is_item and is_ban(word))]
        words = [term for term in lacks if not _is_shared_subject(self._trace.origins[term], kept)]
        if facts or len(words) > MOST_UNCONDITIONED_WORDS * len(claims):
            term = (facts or words)[0]
            yield f"«{term.printed}» is stated without «{lacks[term].printed}»"

    def _claims(self) -> list[Term]:
        """Where a condition ends is a guess, so a term counts even within one of the statement's own."""
        claims = []
        for term, origins in self._trace.origins.items():
            governed = [origin in self._over for origin in origins]
            if term.tells and (all(governed) if term in self._own.within else any(governed)):
                claims += [] if self._goes_by_others(term) else [term]
        advice = [term for term in self._trace.origins if term.kind == "advice"]
        return claims or ([] if self._is_from_comment() else advice)

    def _lacks(self, term: Term) -> Term | None:
        over, within = self._own.over.get(term, self._own.phrases), self._own.within
        said = [other for other in self._trace.said if other not in within or within[other] in over]
        missing = [self._lacks_at(origin, said, _is_advice(term)) for origin in self._trace.origins[term]]
        return missing[0] if all(missing) else None

    def _lacks_at(self, origin: Term, said: list[Term], is_advice: bool) -> Term | None:
        """Advice needs every word of every condition. A description needs some word of those that stand beside it."""
        if origin not in self._over:
            return None
        keys, unit, phrases = {term.key for term in said}, self._unit[origin], self._over[origin]
        if not is_advice:
            phrases = [] if unit.defines else [phrase for phrase in phrases if _is_beside(phrase, origin)]
            words = {phrase: {term.key for term in needed(phrase) if not unit.title.gives(term)} for phrase in phrases}
            phrases = [phrase for phrase in phrases if keys.isdisjoint(words[phrase])]
        limit = next((term for term in limits_of(origin) if term.key not in keys), None)
        return limit or lacking(phrases, said, unit.title)

    def _borrowed(self) -> Iterator[str]:
        """A drug or a dose is put under a condition that the source sets for something else."""
        places = self._trace.places
        for term, origins in self._trace.origins.items():
            given = (term.kind == "drug" or term.is_dose) and not self._goes_by_others(term)
            if given and term in self._own.over and all(origin in self._over for origin in origins):
                allowed = self._conditions_at(places[term.key] if term.kind == "drug" else origins)
                for word in (word for phrase in self._own.over[term] for word in needed(phrase) if word.key in places):
                    if all(place in self._within and self._within[place] not in allowed for place in places[word.key]):
                        yield f"«{word.printed}» is not said of «{term.printed}» in the source"

    def _conditions_at(self, places: list[Term]) -> set[Phrase]:
        """A comment is under its thesis's conditions too."""
        found = {phrase for place in places for phrase in self._over.get(place, ())}
        commented = (self._unit[place] for place in places if self._is_in_comment(place))
        return found.union(*(unit.thesis.phrases for unit in commented))

    def _promoted(self) -> Iterator[str]:
        """A drug that the source names only in a condition, such as the one that failed, is advised."""
        for term, origins in self._trace.origins.items():
            places = self._trace.places[term.key]
            if term.kind == "drug" and term in self._own.over and all(place in self._within for place in places):
                advised = [other for other in origins[0].row if other.kind == "drug" and other in self._over]
                if advised and all(other.key != advised[0].key for other in self._own.over):
                    yield f"the source names «{term.printed}» only in a condition"

    def _banned(self) -> Iterator[str]:
        """A list of what to stop runs on into what another sentence allows."""
        for term in self._trace.origins:
            for ban in filter(is_ban, limits_of(term)) if term.is_item or term.kind == "drug" else ():
                rows = {id(place.row) for place in self._trace.places.get(ban.key, ())}
                if rows and not any(id(place.row) in rows for place in self._trace.places[term.key]):
                    yield f"«{ban.printed}» is not said of «{term.printed}» in the source"

    def _goes_by_others(self, term: Term) -> bool:
        """A drug has the conditions of its dose; or of the comment that says «препарат» for it."""
        if term.kind != "drug":
            return False
        origins = self._trace.origins
        doses = [dose for dose in origins if dose.is_dose and dose.drug == term.drug]
        if any(origin.drug == term.drug and origin in self._over for dose in doses for origin in origins[dose]):
            return True
        in_thesis = any(origin in self._over and not self._is_in_comment(origin) for origin in origins[term])
        return in_thesis and self._is_from_comment()

    def _is_from_comment(self) -> bool:
        origins = self._trace.origins
        terms = [term for term in origins if term in self._own.over and term.kind not in ("drug", "advice")]
        return 2 * sum(any(map(self._is_in_comment, origins[term])) for term in terms) > len(terms)

    def _is_in_comment(self, place: Term) -> bool:
        return place in self._unit and place in self._unit[place].comment.over


def _is_advice(term: Term) -> bool:
    """An amount always is, and so is a drug that is merely named."""
    if term.unit or any(other.kind == "advice" or _TELLS_TO.fullmatch(other.word) for other in term.row):
        return True
    return term.kind == "drug" and not any(other.part in ("VERB", "ADJS") for other in term.row)


def _is_beside(phrase: Phrase, term: Term) -> bool:
    return (phrase.first.clause, phrase.first.depth) == (term.clause, term.depth)


def _is_shared_subject(origins: list[Term], amounts: list[Term]) -> bool:
    """In «Начало ЛТ — через месяц; после ХТ — через два» the subject is named once, in the first part."""
    pairs = ((origin, amount) for origin in origins for amount in amounts if origin.row is amount.row)
    return any(term.follows(";") for origin, amount in pairs for term in origin.row[origin.at + 1 : amount.at + 1])
