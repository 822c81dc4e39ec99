"""Search: a question to ranked units, and a verdict on whether they answer it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from klinrek.answer.search.confidence import confidence
from klinrek.answer.search.hybrid import Hybrid
from klinrek.answer.search.query import Query
from klinrek.answer.search.question import Concept, QuestionReader
from klinrek.answer.search.ranking import CANDIDATES, Ranking, candidates, document_scores, rank
from klinrek.index.format import Array, IndexedDocument, IndexedUnit
from klinrek.index.marks import DEFINES
from klinrek.index.reader import Index
from klinrek.index.scope import Scope

DEFAULT_THRESHOLD = 0.5
# A further hit is quoted when its score is this close to the best one's, in its guideline or in another.
QUOTED_SHARE = 0.7
QUOTED_SHARE_ELSEWHERE = 0.85
MOST_QUOTED = 4
QUOTED_WORDS = 700
# A guideline is plainly meant when it scores this many times the next.
_CLEAR_LEAD = 1.2
# While the guideline that is meant awaits review, another one's mention of the disease is no answer.
_UNREAD_ELSEWHERE = 0.4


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
    """It is safe to share between threads."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._inverted = index.inverted
        self._reader = QuestionReader(index.inverted)
        self._hybrid = Hybrid(index) if index.manifest["embeddings"] else None
        self._filters = lru_cache(maxsize=32)(lambda scope: (index.documents_within(scope), index.within(scope)))

    def search(self, question: str, scope: Scope, top_k: int) -> Results:
        concepts = self._reader.concepts(question)
        if not any(concept.terms for concept in concepts if concept.kind != "sought"):
            return Results([], [], 0.0, None)
        query = self._query(concepts)
        documents, units = self._filters(scope) if scope != Scope() else (True, None)
        by_document = document_scores(query) * documents
        if not len(by_document):
            return Results([], [], 0.0, None)
        chosen = candidates(query, self._inverted, by_document, units, max(top_k, CANDIDATES))
        bonus: Array | float = 0
        if self._hybrid:
            chosen, bonus = self._hybrid.widen(question, chosen, units)
        ranking = rank(query, self._inverted, by_document, chosen, bonus) if len(chosen) else None
        meant = self._named(query, by_document)
        if ranking is None or not len(ranking.units):
            return Results([], [], 0.0, meant)
        hits = [self._index.at(position) for position in ranking.units[: max(top_k, 1)].tolist()]
        quoted = _worth_quoting(hits, ranking, query)
        unknown = [concept for concept in concepts if not concept.terms]
        sure = confidence(query, unknown, ranking, quoted, self._index.audience == "patient")
        if meant and meant.held_back and meant is not hits[0].document and not hits[0].document.doc.page:
            sure *= _UNREAD_ELSEWHERE
        meant = meant or (hits[0].document if sure >= DEFAULT_THRESHOLD else None)
        return Results(hits[:top_k], [hits[place] for place in quoted], sure, meant)

    def section_of(self, hit: IndexedUnit) -> list[IndexedUnit]:
        """The whole section around a hit, in reading order."""
        return self._index.below(hit.document, hit.unit.path)

    def _query(self, concepts: list[Concept]) -> Query:
        """The bare name or code of a disease asks what it is."""
        query, definition = (
            Query([each for each in concepts if each.terms], self._inverted),
            self._reader.sought(DEFINES),
        )
        if definition.terms and query.titled.all(axis=0).any():
            return Query([*query.concepts, definition], self._inverted)
        return query

    def _named(self, query: Query, by_document: Array) -> IndexedDocument | None:
        if not by_document.any():
            return None
        best = int(by_document.argmax())
        clear = np.count_nonzero(by_document * _CLEAR_LEAD > by_document[best]) == 1
        return self._index.documents.at(best) if clear and query.names(best) else None


def _worth_quoting(hits: list[IndexedUnit], ranking: Ranking, query: Query) -> list[int]:
    """The places of the best hit, and of those nearly as good while they fit in a reader's patience."""
    quoted, words = [0], len(hits[0].unit.body.split())
    texts = {hits[0].unit.body}
    # Beside advice for the pregnant, say, advice for everybody would mislead; so would another drug's dose.
    binding = [concept.narrows or concept.drug for concept in query.concepts]
    said = ((ranking.present > 0) | query.implied(ranking.documents))[binding]
    same_subject = (said < said[:, :1]).sum(axis=0) == 0
    for place, hit in enumerate(hits[1:], 1):
        length = len(hit.unit.body.split())
        share = QUOTED_SHARE if hit.document is hits[0].document else QUOTED_SHARE_ELSEWHERE
        close = ranking.closeness[place] >= share and same_subject[place] and hit.unit.body not in texts
        if close and len(quoted) < MOST_QUOTED and words + length <= QUOTED_WORDS:
            quoted.append(place)
            texts.add(hit.unit.body)
            words += length
    return quoted
