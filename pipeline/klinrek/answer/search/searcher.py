"""Search: a question to ranked units, and a verdict on whether they answer it."""

from dataclasses import dataclass

from klinrek.index.format import IndexedDocument, IndexedUnit
from klinrek.index.reader import Index
from klinrek.index.scope import Scope
from klinrek.russian.words import lemmas

DEFAULT_THRESHOLD = 0.5


@dataclass(frozen=True)
class Results:
    hits: list[IndexedUnit]
    """Best first."""
    quoted: list[IndexedUnit]
    """The hits that an answer should quote, best first."""
    confidence: float
    """From 0 to 1: how likely it is that `quoted` answers the question."""
    meant: IndexedDocument | None
    """The guideline that the question is about, when that is clear. It may have no reviewed unit yet."""


class Searcher:
    def __init__(self, index: Index) -> None:
        self._index = index

    def search(self, question: str, scope: Scope, top_k: int) -> Results:
        terms = lemmas(question)
        scores = self._index.scores(terms, scope)
        best = (-scores).argsort(kind="stable")[:top_k]
        hits = [self._index.at(int(position)) for position in best if scores[position] > 0]
        per_term = float(scores.max()) / len(terms) if hits else 0.0
        return Results(hits, hits[:3], per_term / (per_term + 2), hits[0].document if hits else None)

    def section_of(self, hit: IndexedUnit) -> list[IndexedUnit]:
        """The whole section around a hit, in reading order."""
        scope = Scope(paths=(hit.unit.doc.page or hit.document.name,))
        return [found for found in self._index.units(scope) if found.unit.path == hit.unit.path]
