"""The confidence rule. It compares shares and never raw scores, so it holds for a base of any size."""

import numpy as np

from klinrek.answer.search.query import Query
from klinrek.answer.search.question import Concept
from klinrek.answer.search.ranking import Ranking
from klinrek.index.format import Array

# How much it speaks against an answer that the guideline never uses a word of the question, nor any synonym.
# A short word is more often everyday speech than a subject.
_DOUBT = {"special": (0.7, 0.7), "noun": (0.3, 0.55), "adjective": (0.15, 0.4)}
_LONG_WORD = 8
_OTHER_DRUG = 0.7
# A synonym of this worth stands in for a word in the guideline, and one of this worth says it in a quotation.
_STANDS_IN = 0.5
_SAYS_IT = 0.7
_SUBSTANCE = {"special": 1, "noun": 1, "adjective": 0.7, "number": 0.2, "verb": 0.4, "frame": 0.1, "sought": 0}
# Patients speak loosely, and their texts are short.
_PATIENT_LENIENCY = 0.5
# Beyond this many words found together in one unit, a missing one matters ever less.
_ENOUGH_WORDS = 6
# On a large base every rare word would outweigh the rest of the question.
_RAREST = 5.0
# The shares of the question that the quotations must say for no confidence, and for full.
_NAMED = (0.1, 0.5)
_UNNAMED = (0.35, 0.85)
_TOPIC = (0.0, 0.3)


def confidence(query: Query, unknown: list[Concept], ranking: Ranking, quoted: list[int], patient: bool) -> float:
    """`unknown` are the concepts that the whole index lacks; `quoted` are places in the ranking."""
    document = int(ranking.documents[0])
    named, present = query.names(document), ranking.present[:, quoted]
    # Where no guideline is named, one unit must say it all: a passing mention here and there is no answer.
    said = np.maximum(present.max(axis=1) if named else present[:, 0], query.titles[:, document])
    result = _support(query, unknown, said, query.titled[:, document], named)
    lacking = np.clip(1 - query.in_document(document) / _STANDS_IN, 0, 1)
    unsaid = (said == 0) & ~query.implied(document)
    lacking = np.maximum(lacking, unsaid * [_unsaid_lack(concept) for concept in query.concepts])
    found_together = int(np.count_nonzero((present[:, 0] > _STANDS_IN) & ~query.titled[:, document]))
    softening = _ENOUGH_WORDS / max(_ENOUGH_WORDS, found_together)
    missing = zip(query.concepts, lacking.tolist(), unsaid.tolist(), strict=True)
    for concept, lack, left_out in [*missing, *((each, 1, True) for each in unknown)]:
        # However well the rest is said, it is said of another drug.
        result *= 1 - (_OTHER_DRUG if concept.drug and left_out else _doubt(concept, patient) * lack * softening)
    return float(result)


def _support(query: Query, unknown: list[Concept], said: Array, titled: Array, named: bool) -> float:
    substance = np.array([_SUBSTANCE[concept.kind] for concept in query.concepts])
    weights = np.minimum(query.rarity, _RAREST) * substance
    unknown_substance = sum(_SUBSTANCE[concept.kind] for concept in unknown)
    unknown_weight = query.rarest(_RAREST) * unknown_substance
    earned = weights * np.minimum(said / _SAYS_IT, 1)
    support = np.interp(earned.sum() / (weights.sum() + unknown_weight), _NAMED if named else _UNNAMED, (0, 1))
    if substance[~titled].sum() + unknown_substance < _SUBSTANCE["noun"]:
        return float(support)
    # Naming the disease is not enough when the question has a topic besides.
    topic = earned[~titled].sum() / (weights[~titled].sum() + unknown_weight)
    return float(min(support, np.interp(topic, _TOPIC, (0, 1))))


def _unsaid_lack(concept: Concept) -> float:
    """How much a word is lacking when the guideline has it but the quotations do not."""
    return 1 if concept.narrows else 0.5 if concept.kind == "special" else 0


def _doubt(concept: Concept, patient: bool) -> float:
    kind = "special" if concept.narrows and not patient else concept.kind
    doubt = _DOUBT.get(kind, (0, 0))[len(concept.word) >= _LONG_WORD]
    return doubt * _PATIENT_LENIENCY if patient and concept.kind != "special" else doubt
