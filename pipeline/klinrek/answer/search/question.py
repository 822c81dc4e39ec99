"""A question as concepts: each of its words, with all the terms that a text may use for it."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Literal

from klinrek.answer.search.sought import sought_by
from klinrek.answer.search.typing_slips import corrected, in_right_layout
from klinrek.index.format import LONGEST_PHRASE
from klinrek.index.inverted import Inverted
from klinrek.russian.lexicon import is_drug_word
from klinrek.russian.terms import phrase_term, term_of, words_of
from klinrek.russian.word_kinds import Kind, is_generic, kind_of, narrows_patients

MOST_WORDS = 60
# What a match is worth, beside 1 for the word itself.
CORRECTED = 0.9
SAME_ROOT = 0.6
CODE_CATEGORY = 0.8
_SHORTEST_ROOT = 5
_LONGEST_SUFFIX = 4
# A root's last sound changes with its suffix: «снизить» and «снижение», «чесотка» and «чесоточный».
_SOUND_PAIRS = "з-ж д-ж д-жд с-ш т-щ ст-щ б-бл в-вл п-пл м-мл к-ч к-оч к-еч г-ж х-ш"
_ALTERNATIONS = [pair.split("-")[::way] for pair in _SOUND_PAIRS.split() for way in (1, -1)]


@dataclass(frozen=True)
class Concept:
    word: str
    kind: Kind | Literal["sought"]
    terms: dict[int, float]
    """Term numbers, with what a match of each is worth."""
    narrows: bool = False
    """It names patients for whom a general answer may be wrong."""
    drug: bool = False


class QuestionReader:
    def __init__(self, inverted: Inverted) -> None:
        self._inverted = inverted
        self._word = lru_cache(maxsize=20_000)(partial(_read_word, inverted))

    def sought(self, mark: str) -> Concept:
        number = self._inverted.terms.number_of(mark)
        return Concept(mark, "sought", {} if number is None else {number: 1.0})

    def concepts(self, question: str) -> list[Concept]:
        """In the question's order, each term once."""
        typed = in_right_layout(question, self._inverted)
        words = [word for word in words_of(typed) if term_of(word)]
        read = [self._word(word) for word in words[:MOST_WORDS]]
        concepts = {term: replace(found, terms=dict(found.terms)) for term, found in read}
        terms = [term for term, _ in read]
        for length in range(2, LONGEST_PHRASE + 1):
            for start in range(len(terms) - length + 1):
                phrase = terms[start : start + length]
                # A synonym of a phrase stands for each of its words.
                if synonyms := self._inverted.synonyms(phrase_term(phrase)):
                    for term in phrase:
                        _offer(concepts[term].terms, synonyms)
        return [*concepts.values(), *map(self.sought, sought_by(typed))]


def _read_word(inverted: Inverted, word: str) -> tuple[str, Concept]:
    term, worth = term_of(word), 1.0
    own = inverted.terms.number_of(term)
    if meant := corrected(word, own, inverted):
        (word, term), worth = meant, CORRECTED
    terms = _kin(inverted, term)
    _offer(terms, inverted.synonyms(term))
    terms = {number: worth * weight for number, weight in terms.items()} | ({} if own is None else {own: 1.0})
    return term, Concept(word, kind_of(word), terms, narrows_patients(word), is_drug_word(word))


def _kin(inverted: Inverted, term: str) -> dict[int, float]:
    """The term itself, and those that differ from it by a suffix."""
    vocabulary, spelt = inverted.terms, {}
    if term.isalpha() and len(term) >= _SHORTEST_ROOT:
        _, longer = vocabulary.between(f"{term}a", f"{term}\uffff")
        spelt = {other: SAME_ROOT for other in longer if len(other) - len(term) <= _LONGEST_SUFFIX}
        spelt |= {term[:end]: SAME_ROOT for end in range(max(_SHORTEST_ROOT, len(term) - 3), len(term))}
    if term.isalpha() and len(term) >= _SHORTEST_ROOT - 1:
        spelt |= {term.removesuffix(end) + other: SAME_ROOT for end, other in _ALTERNATIONS if term.endswith(end)}
    elif term[0].isalpha() and term[3:4] == ".":
        spelt = {term[:3]: CODE_CATEGORY}
    numbered = {vocabulary.number_of(other): weight for other, weight in (spelt | {term: 1.0}).items()}
    return {number: weight for number, weight in numbered.items() if number is not None}


def may_name_disease(concept: Concept) -> bool:
    return concept.kind in ("noun", "special") and not is_generic(concept.word)


def _offer(terms: dict[int, float], more: dict[int, float]) -> None:
    for term, weight in more.items():
        terms[term] = max(weight, terms.get(term, 0))
