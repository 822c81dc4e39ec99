"""The part of an artifact that search computes with. Terms, units and documents are numbers here."""

from collections.abc import Mapping

import numpy as np

from klinrek.index.format import Array, key_of, rarity, spelling_key
from klinrek.index.store import Column
from klinrek.index.tables import Rows, SortedStrings, rows_with_key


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
        self._units, self._weights = Rows(columns, "postings.unit"), Rows(columns, "postings.weight")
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
        numbers = np.array([number for term in terms if (number := self.terms.number_of(term)) is not None], int)
        return self.weighted_sum(numbers, rarity(self.found_in(numbers), self.size))

    def weighted_sum(self, terms: Array, factors: Array) -> Array:
        """For every unit, the sum of its BM25 weights for these terms, each times its factor."""
        scores = np.zeros(self.size, np.float32)
        weights = self._weights.joined(terms)
        weights *= factors.astype(np.float32).repeat(self.found_in(terms))
        np.add.at(scores, self._units.joined(terms), weights)
        return scores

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
