"""The confidence rule. It compares shares and never raw scores, so it holds for a base of any size."""

import numpy as np

from klinrek.answer.search.query import Query
from klinrek.answer.search.question import Concept
from klinrek.answer.search.ranking import Ranking
from klinrek.index.format import Array

# How much it speaks against an answer that the guideline never uses a word of the question, nor any synonym.
# A short word is more often everyday speech than a subject.
_DOUBT = {"special": (0.7, 0.7), "noun": (0.3, 0.55), "adjective": (0.15, 0.3)}
_LONG_WORD = 8
_SUBSTANCE = {"special": 1, "noun": 1, "adjective": 0.7, "number": 0.5, "verb": 0.4, "frame": 0.1, "definition": 0}
# Patients speak loosely, and their texts are short.
_PATIENT_LENIENCY = 0.5
# Beyond this many words found together in one unit, a missing one matters ever less.
_ENOUGH_WORDS = 6
# On a large base every rare word would outweigh the rest of the question.
_RAREST = 5.0
# The shares of the question that the quotations must say for no confidence, and for full.
_NAMED = (0.1, 0.5)
_UNNAMED = (0.35, 0.85)


def confidence(query: Query, unknown: list[Concept], ranking: Ranking, quoted: list[int], patient: bool) -> float:
    """`unknown` are the concepts that the whole index lacks; `quoted` are places in the ranking."""
    document = int(ranking.documents[0])
    titled, present = query.titles[:, document], ranking.present[:, quoted]
    # Where no guideline is named, one unit must say it all: a passing mention here and there is no answer.
    said, (low, high) = (present.max(axis=1), _NAMED) if query.names(document) else (present[:, 0], _UNNAMED)
    said = np.maximum(said, titled)
    support = np.clip((_share(query, unknown, said) - low) / (high - low), 0, 1)
    missing = [*np.clip(1 - query.in_document(document) / 0.5, 0, 1).tolist(), *[1.0] * len(unknown)]
    softening = _ENOUGH_WORDS / max(_ENOUGH_WORDS, int(((present[:, 0] > 0.5) & (titled < 0.5)).sum()))
    for concept, absence in zip([*query.concepts, *unknown], missing, strict=True):
        doubt = _DOUBT.get(concept.kind, (0, 0))[len(concept.word) >= _LONG_WORD]
        leniency = _PATIENT_LENIENCY if patient and concept.kind != "special" else 1
        support *= 1 - doubt * absence * softening * leniency
    return float(support)


def _share(query: Query, unknown: list[Concept], said: Array) -> float:
    weights = np.minimum(query.rarity, _RAREST) * [_SUBSTANCE[concept.kind] for concept in query.concepts]
    lacking = query.rarest(_RAREST) * sum(_SUBSTANCE[concept.kind] for concept in unknown)
    return float(weights @ np.minimum(said / 0.7, 1) / (weights.sum() + lacking))
