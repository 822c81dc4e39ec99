"""The concepts of a question as arrays, weighed against one index."""

import math

import numpy as np

from klinrek.answer.search.question import Concept, may_name_disease
from klinrek.index.format import IN_TITLE, Array, rarity
from klinrek.index.inverted import Inverted

EMPHASIS = {
    "special": 1.3,
    "noun": 1,
    "adjective": 0.85,
    "number": 1,
    "verb": 0.8,
    "frame": 0.3,
    "sought": 1.3,
}
# A guideline that is this much about a word need not repeat it in each unit.
_ALL_ABOUT = 0.3
# Within a document, no word counts as rarer than one that this share of its units has.
_RAREST = 0.01
# A title names a concept by any term but a broader one.
_CLOSE_ENOUGH = 0.5


class Query:
    """Each concept must have a term. A pair is a concept with one of its terms; a concept's pairs lie together."""

    def __init__(self, concepts: list[Concept], inverted: Inverted) -> None:
        self.concepts = concepts
        sizes = np.array([len(concept.terms) for concept in concepts])
        self._starts = sizes.cumsum() - sizes
        owners = np.arange(len(concepts)).repeat(sizes)
        paired = [term for concept in concepts for term in concept.terms]
        self.terms = np.array(sorted(set(paired)))
        self._pairs = self.terms.searchsorted(paired)
        self._worth = np.array([worth for concept in concepts for worth in concept.terms.values()], np.float32)
        self.found_in = inverted.found_in(self.terms)
        found_in = self.found_in[self._pairs]
        # A word is as common as its commonest close synonym, and a looser one counts for no more than it tells.
        self.rarity = rarity(np.maximum.reduceat(found_in * self._worth**4, self._starts), inverted.size)
        self._emphasis = np.array([EMPHASIS[concept.kind] for concept in concepts], np.float32)
        self.weights = (self.rarity * self._emphasis).astype(np.float32)
        telling = np.minimum(1, rarity(found_in, inverted.size) / self.rarity[owners])
        self._credit = (self._worth * telling).astype(np.float32)
        self.credits = np.zeros((len(concepts), len(self.terms)), np.float32)
        """Concepts × terms: how much of a concept's weight a term earns."""
        self.credits[owners, self._pairs] = self._credit
        self._topics = inverted.topics(self.terms)
        self.titles = self._closest(self._topics == IN_TITLE)
        """Concepts × documents: the worth of a concept's closest term in a title."""
        self.titled = self.titles > _CLOSE_ENOUGH
        self.named = np.minimum(self.titled.sum(axis=0) / np.maximum(inverted.column("documents.title_length"), 1), 1)
        """The share of each title that the question has."""
        self._about = self.by_concept(self._topics)
        self.familiar = self.by_concept(np.sqrt(self._topics))
        """Concepts × documents: how much a document is about a concept. A few mentions are far more than none."""
        self._size = inverted.size

    def weights_within(self, documents: Array) -> Array:
        """Concepts × `documents`: how well a concept tells one unit of a document from another."""
        shares = self._topics[:, documents][self._pairs] * self._worth[:, None] ** 4
        weights: Array = self._emphasis[:, None] * np.log1p(1 / (np.maximum.reduceat(shares, self._starts) + _RAREST))
        return weights

    def by_concept(self, by_term: Array) -> Array:
        """From a row for each term to a row for each concept: the best of its terms."""
        best: Array = np.maximum.reduceat(by_term[self._pairs] * self._credit[:, None], self._starts)
        return best

    def in_document(self, document: int) -> Array:
        """For each concept, the worth of its closest term that the document has."""
        return self._closest(self._topics[:, [document]] > 0)[:, 0]

    def implied(self, documents: Array | int) -> Array:
        """For each concept, whether it goes without saying in a document."""
        return self._about[:, documents] >= _ALL_ABOUT

    def names(self, document: int) -> bool:
        """Whether the question has a noun of the document's title, or its code."""
        titled = zip(self.concepts, self.titled[:, document].tolist(), strict=True)
        return any(named and may_name_disease(concept) for concept, named in titled)

    def rarest(self, limit: float) -> float:
        """The rarity of a word that one unit has, up to a limit."""
        return min(limit, math.log1p(self._size / 1.5))

    def _closest(self, terms: Array) -> Array:
        closest: Array = np.maximum.reduceat(terms[self._pairs] * self._worth[:, None], self._starts)
        return closest
