"""Ranking. BM25 over the whole index picks candidates, and these are then read closely."""

from dataclasses import dataclass

import numpy as np

from klinrek.answer.search.matches import Matches
from klinrek.answer.search.query import Query
from klinrek.index.format import Array, rarity
from klinrek.index.inverted import Inverted

CANDIDATES = 80
# What each sign of an answer is worth, and its document's score. They were fitted together: see docs/accuracy.md.
SIGNS = {"bm25": 0.4, "said": 0.3, "nearby": 0.35, "adjacent": 0.25, "opening": 0.2, "beside": 0.3}
TOPIC = 2.2
# A word of a title, such as «острый», counts for this much, and for as much again when the whole title is named.
TITLE_WORD = 0.65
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
    about = query.familiar * np.where(query.titled, TITLE_WORD * (1 + query.named), 1)
    scores: Array = (TOPIC * query.weights @ about).astype(np.float32)
    return scores


def candidates(query: Query, inverted: Inverted, by_document: Array, allowed: Array | None, count: int) -> Array:
    weights = query.weights_within(np.array([by_document.argmax()]))[:, 0]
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
    signs = _signs(query, matches, documents, _follows(inverted, units, documents))
    scores = np.array(list(SIGNS.values())) @ np.stack([signs[name] for name in SIGNS])
    scores *= inverted.column("units.prior")[units]
    scores += bonus * scores.max()
    totals = scores + by_document[documents]
    order = np.argsort(-totals, kind="stable")
    closeness = 1 - (totals.max() - totals) / max(scores.max(), 1e-6)
    order = order[((matches.present.sum(axis=0) > 0) | query.titled[:, documents].any(axis=0))[order]]
    return Ranking(units[order], documents[order], closeness[order], matches.present[:, order])


def _signs(query: Query, matches: Matches, documents: Array, follows: Array) -> dict[str, Array]:
    weights, present = query.weights_within(documents), matches.present
    beside = np.zeros_like(present)
    beside[:, 1:] = present[:, :-1] * follows
    beside[:, :-1] = np.maximum(beside[:, :-1], present[:, 1:] * follows)
    return {
        "bm25": (weights * matches.bm25()).sum(axis=0),
        "said": query.weights @ np.maximum(present, query.implied(documents)),
        "nearby": matches.nearby(weights),
        "adjacent": matches.adjacent(weights),
        "opening": (weights * matches.opening()).sum(axis=0),
        "beside": (weights * np.maximum(beside - present, 0)).sum(axis=0),
    }


def _follows(inverted: Inverted, units: Array, documents: Array) -> Array:
    """For each unit but the first, whether it comes right after the one before, in the same section."""
    sections = inverted.column("units.section")[units]
    follows: Array = (np.diff(units) == 1) & (np.diff(documents) == 0) & (sections[1:] == sections[:-1])
    return follows
