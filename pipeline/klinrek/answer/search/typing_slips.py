"""Typos, and the wrong keyboard layout."""

import re
from collections.abc import Iterator

import numpy as np

from klinrek.index.inverted import Inverted
from klinrek.russian.keyboard import in_other_layout
from klinrek.russian.lexicon import built_in, is_drug_word, plain
from klinrek.russian.terms import term_of, words_of
from klinrek.russian.words import fold, is_known

_SHORTEST = 5
_LONG = 8
# A word that so few units have is a misprint when a like one is this many times as common.
_MISPRINTS = 3
_COMMONER = 15
# A first letter is rarely mistyped, but these are misheard.
_HEARD_AS = {"а": "о", "о": "а", "е": "иэ", "и": "еэ", "э": "еи"}
_SAME_SOUND = str.maketrans("оеэяый", "аиииии", "ьъ")


def corrected(word: str, own: int | None, inverted: Inverted) -> tuple[str, str] | None:
    """The word of the index that a mistyped one stands for, and its term. `own` is the typed word's term, if any."""
    typed = fold(word)
    if len(typed) < _SHORTEST or not typed.isalpha() or is_known(typed):
        return None
    as_typed = 0 if own is None else _count(own, inverted)
    # Guidelines have misprints too. A term that no unit has comes from the synonyms, and is spelt right.
    if own is not None and not (0 < as_typed <= _MISPRINTS and len(typed) >= _LONG and not is_drug_word(typed)):
        return None
    # One drug must never be corrected into another.
    if plain(typed) in built_in().by_first_word:
        return None
    likely = [
        (distance, -count, spelling, term)
        for spelling, distance, term in _near(typed, inverted)
        if (count := _count(term, inverted)) >= _COMMONER * as_typed
    ]
    return (min(likely)[2], inverted.terms[min(likely)[3]]) if likely else None


def _count(term: int, inverted: Inverted) -> int:
    return int(inverted.found_in(np.array([term]))[0])


def _near(typed: str, inverted: Inverted) -> Iterator[tuple[str, float, int]]:
    """The words of the index that a slip may have turned into this one, each with its distance and term."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = 3 if len(typed) >= _LONG else 2
    for letter in typed[0] + _HEARD_AS.get(typed[0], ""):
        words, terms = inverted.spellings(letter, len(typed) - 2, len(typed) + 2)
        for spelling, distance, at in process.extract(typed, words, scorer=OSA.distance, score_cutoff=slips, limit=20):
            # Two free slips would turn one term into another, so all but one must be in the ending or unheard.
            one_slip = distance == 1 or (len(typed) >= _LONG and OSA.distance(_stem(typed), _stem(spelling)) <= 1)
            if one_slip or _as_heard(typed) == _as_heard(spelling):
                yield spelling, distance, int(terms[at])


def _stem(word: str) -> str:
    return re.sub(r"(?:[ое]м|[аеиоуыюяйь]{1,2})$", "", word)


def _as_heard(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", _stem(word).translate(_SAME_SOUND))


def in_right_layout(question: str, inverted: Inverted) -> str:
    def is_read(chunk: str) -> bool:
        words = words_of(chunk)
        return all(is_known(fold(word)) or inverted.terms.number_of(term_of(word)) is not None for word in words)

    def is_switched(chunk: str) -> bool:
        other = in_other_layout(chunk)
        return len(chunk) > 2 and not is_read(chunk) and len(words_of(other)) == 1 and is_read(other)

    chunks = question.split()
    switched = [is_switched(chunk) for chunk in chunks]
    # Short words pass for Latin ones, so in a question that is all Latin they follow the long ones.
    whole = question.isascii() and any(switched)
    return " ".join(
        in_other_layout(chunk) if wrong or (whole and not any(map(str.isdigit, chunk))) else chunk
        for chunk, wrong in zip(chunks, switched, strict=True)
    )
