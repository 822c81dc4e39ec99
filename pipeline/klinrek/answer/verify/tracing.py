"""Where in its sources each term of a statement was most likely taken from.

That is the place with the most neighbours in common. So a dose that the unit gives for another drug, or a «не» that
stands elsewhere in it, does not help.
"""

from collections import defaultdict
from typing import NamedTuple

from klinrek.answer.verify.terms import Term

MUCH_CLOSER = 1.3
# Neighbours that a term has on the other side, as a change of word order leaves them, count for this much.
_OTHER_SIDE = 0.5
# A sentence that has all of a statement's words counts for as much as this many closest neighbours.
_SENTENCE_WEIGHT = 6


class Fault(NamedTuple):
    check: str
    """`citation`, `audience`, `number`, `drug`, `name`, `decisive`, `direction`, `condition`, `link` or `new words`."""
    detail: str

    def __str__(self) -> str:
        return f"{self.check}: {self.detail}"


class Trace:
    def __init__(self, said: list[Term], source: list[Term]) -> None:
        self.said, self.source = said, source
        places = defaultdict(list)
        for term in source:
            places[term.key].append(term)
        self.places: dict[str, list[Term]] = dict(places)
        """The source's terms by key."""
        self.other_cases: set[Term] = set()
        """The source's doses that are for other patients than the statement's."""
        self.origins: dict[Term, list[Term]] = {}
        """For each term that the source has, its places that fit best."""
        for first in said:
            if not first.at:
                self._trace(first.row)

    def support(self) -> tuple[int, float]:
        """How many of the statement's terms the source has, and how alike their surroundings are."""
        traced = [(term, origins[0]) for term, origins in self.origins.items() if term.kind != "advice"]
        return len(traced), sum(fit(term, origin) for term, origin in traced)

    def _trace(self, row: list[Term]) -> None:
        keys = {term.key for term in row if not term.plain}
        shared = {id(first.row): keys & {term.key for term in first.row} for first in self.source if not first.at}
        head_start = {name: _SENTENCE_WEIGHT * len(common) / max(len(keys), 1) for name, common in shared.items()}
        used: set[int] = set()
        # All advice has one key, so it is looked for only in the sentences that the other terms came from.
        for term in sorted(row, key=lambda term: term.kind == "advice"):
            places = [each for each in self.places.get(term.key, ()) if term.kind != "advice" or id(each.row) in used]
            fits = [fit(term, place) + head_start[id(place.row)] + _is_same_limit(term, place) for place in places]
            if places:
                self.origins[term] = [place for place, each in zip(places, fits, strict=True) if each == max(fits)]
                used |= {id(place.row) for place in self.origins[term] if term.tells}


def _is_same_limit(term: Term, place: Term) -> bool:
    return bool(term.bound) and term.bound == place.bound


def fit(term: Term, other: Term) -> float:
    return sum(
        min(weight, other.near.get((key, after), 0) or _OTHER_SIDE * other.near.get((key, not after), 0))
        for (key, after), weight in term.near.items()
    )
