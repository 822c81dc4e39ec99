"""Ranking. BM25 over the whole index picks candidates, and these are then read closely."""

from dataclasses import dataclass

import numpy as np

from klinrek.answer.search.matches import Matches
from klinrek.answer.search.query import Query
from klinrek.index.format import Array, rarity
from klinrek.index.inverted import Inverted

CANDIDATES = 60
# The parts of a score, beside 1 for BM25.
TOPIC = 2.0
WHOLE_TITLE = 0.3
NEARBY = 0.6
ADJACENT = 0.3
# Within a guideline, the words that it is all about hardly tell one unit from another: they keep this much weight.
_TOPIC_KEPT = 0.2
# A term that this many units have, and this share of them, is left to the close reading.
_COMMON_COUNT = 2000
_COMMON_SHARE = 0.1


@dataclass(frozen=True)
class Ranking:
    """Candidates, best first."""

    units: Array
    documents: Array
    closeness: Array
    """1 less the distance from the best, as a share of the most that a unit scores apart from its document."""
    present: Array
    """Concepts × candidates: how well a unit or its headings say each."""


def document_scores(query: Query) -> Array:
    """How much each document is what the question is about. Of two titles, the one that is named in full wins."""
    scores: Array = TOPIC * (query.weights @ query.topics) * (1 + WHOLE_TITLE * query.named)
    return scores.astype(np.float32)


def candidates(query: Query, inverted: Inverted, by_document: Array, allowed: Array | None, count: int) -> Array:
    weights = query.weights * np.maximum(1 - query.topics[:, by_document.argmax()], _TOPIC_KEPT)
    # Synonyms add up here, unlike in the close reading, so the looser ones are damped.
    factors = weights @ query.credits**3 / rarity(query.found_in, inverted.size)
    telling = query.found_in <= max(_COMMON_COUNT, _COMMON_SHARE * inverted.size, query.found_in.min())
    scores = inverted.summed(dict(zip(query.terms[telling].tolist(), factors[telling].tolist(), strict=True)))
    scores += by_document.repeat(np.diff(inverted.first_units))
    return best_of(scores if allowed is None else scores * allowed, count)


def best_of(scores: Array, count: int) -> Array:
    """The places of the highest positive scores, in the order of places."""
    top = scores.max(initial=0)
    # Sifting is much cheaper than selecting, and the first sieve usually leaves enough.
    for share in (0.6, 0.3, 0):
        if len(chosen := np.flatnonzero(scores > share * top)) >= count:
            return np.sort(chosen[scores[chosen].argpartition(-count)[-count:]])
    return chosen


def rank(query: Query, inverted: Inverted, by_document: Array, units: Array, bonus: Array | float = 0) -> Ranking:
    """`bonus` is added to the score of each of `units`, as a share of the best one."""
    matches, documents = Matches(query, inverted, units), inverted.documents_of(units)
    weights = query.weights[:, None] * np.maximum(1 - query.topics[:, documents], _TOPIC_KEPT)
    scores = (weights * matches.bm25()).sum(axis=0)
    scores += NEARBY * matches.nearby(weights) + ADJACENT * matches.adjacent(weights)
    scores *= inverted.column("units.prior")[units]
    scores += bonus * scores.max()
    totals = scores + by_document[documents]
    order = np.argsort(-totals, kind="stable")
    closeness = 1 - (totals.max() - totals) / max(scores.max(), 1e-6)
    order = order[((scores > 0) | query.titled[:, documents].any(axis=0))[order]]
    return Ranking(units[order], documents[order], closeness[order], matches.present()[:, order])
