"""The part of an artifact that search computes with. Terms, units and documents are numbers here."""

from collections.abc import Mapping
from functools import lru_cache, partial

import numpy as np

from klinrek.index.format import Array, key_of, spelling_key
from klinrek.index.store import Column
from klinrek.index.tables import Rows, SortedStrings, rows_with_key

_TERMS_KEPT = 10_000
_DENSE_SHARE = 0.1


class Inverted:
    def __init__(self, columns: Mapping[str, Column]) -> None:
        self._columns = columns
        self.terms = SortedStrings(columns, "terms")
        self.tokens = Rows(columns, "tokens")
        self.first_units = columns["documents.first"].whole()
        """Of each document, and then the number of all units."""
        self.size = int(self.first_units[-1])
        self.term_count = len(columns["postings.starts"]) - 1
        self._words = SortedStrings(columns, "words")
        self._units = Rows(columns, "postings.unit")
        # No cache refers to `self`, so an index that a server has replaced is freed at once.
        self._number = lru_cache(_TERMS_KEPT)(self.terms.number_of)
        postings = partial(_postings, self._units, Rows(columns, "postings.score"), self.size)
        self._postings = lru_cache(_TERMS_KEPT)(postings)
        self._documents, self._topics = Rows(columns, "topics.document"), Rows(columns, "topics.weight")

    def column(self, name: str) -> Array:
        return self._columns[name].whole()

    def documents_of(self, units: Array) -> Array:
        return self.first_units.searchsorted(units, "right") - 1

    def found_in(self, terms: Array) -> Array:
        """How many units have each term."""
        return self._units.lengths(terms)

    def bm25(self, terms: list[str]) -> Array:
        """The plain BM25 score of every unit."""
        return self.summed({number: terms.count(term) for term in terms if (number := self._number(term)) is not None})

    def summed(self, factors: dict[int, float]) -> Array:
        """For every unit, the sum of its BM25 scores for these terms, each times its factor."""
        total = np.zeros(self.size, np.float32)
        for term, factor in factors.items():
            units, scores = self._postings(term)
            scaled = scores if factor == 1 else scores * factor
            if units is None:
                total += scaled
            else:
                np.add.at(total, units, scaled)
        return total

    def topics(self, terms: Array) -> Array:
        """Terms × documents: 1 for a term of the title, 0 for one that the document lacks, else how common it is."""
        topics = np.zeros((len(terms), len(self.first_units) - 1), np.float32)
        rows = np.arange(len(terms)).repeat(self._documents.lengths(terms))
        topics[rows, self._documents.joined(terms)] = self._topics.joined(terms)
        return topics

    def synonyms(self, term: str) -> dict[int, float]:
        start, end = rows_with_key(self._columns["synonyms.key"], key_of(term))
        if start == end:
            return {}
        terms, weights = (self._columns[f"synonyms.{name}"].part(start, end).tolist() for name in ("term", "weight"))
        return dict(zip(terms, weights, strict=True))

    def spellings(self, first_letter: str, shortest: int, longest: int) -> tuple[list[str], Array]:
        """Words as the units write them, and their terms."""
        low, high = spelling_key(first_letter, shortest), spelling_key(first_letter, longest + 1)
        start, keys = self._words.between(low, high)
        return [key[len(low) :] for key in keys], self._columns["words.term"].part(start, start + len(keys))


def _postings(all_units: Rows, all_scores: Rows, size: int, term: int) -> tuple[Array | None, Array]:
    """A term's units and its scores in them. For a common term, a score for every unit, which adds up faster."""
    units, scores = all_units[term], all_scores[term]
    if len(units) <= _DENSE_SHARE * size:
        return units, scores
    dense = np.zeros(size, np.float32)
    dense[units] = scores
    return None, dense
