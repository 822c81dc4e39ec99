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
# A synonym of this worth stands in for a word in the guideline, and one of this worth says it in a quotation.
_STANDS_IN = 0.5
_SAYS_IT = 0.7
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
    lacking = np.clip(1 - query.in_document(document) / _STANDS_IN, 0, 1)
    unsaid = (said == 0) & ~query.implied(document)
    lacking = np.maximum(lacking, unsaid * [_unsaid_lack(concept) for concept in query.concepts])
    softening = _ENOUGH_WORDS / max(_ENOUGH_WORDS, int(((present[:, 0] > 0.5) & (titled == 0)).sum()))
    for concept, lack in [*zip(query.concepts, lacking.tolist(), strict=True), *((each, 1) for each in unknown)]:
        support *= 1 - _doubt(concept, patient) * lack * softening
    return float(support)


def _unsaid_lack(concept: Concept) -> float:
    """How much a word is lacking when the guideline has it but the quotations do not."""
    return 1 if concept.narrows else 0.5 if concept.kind == "special" else 0


def _doubt(concept: Concept, patient: bool) -> float:
    kind = "special" if concept.narrows and not patient else concept.kind
    doubt = _DOUBT.get(kind, (0, 0))[len(concept.word) >= _LONG_WORD]
    return doubt * _PATIENT_LENIENCY if patient and concept.kind != "special" else doubt


def _share(query: Query, unknown: list[Concept], said: Array) -> float:
    weights = np.minimum(query.rarity, _RAREST) * [_SUBSTANCE[concept.kind] for concept in query.concepts]
    lacking = query.rarest(_RAREST) * sum(_SUBSTANCE[concept.kind] for concept in unknown)
    return float(weights @ np.minimum(said / _SAYS_IT, 1) / (weights.sum() + lacking))
