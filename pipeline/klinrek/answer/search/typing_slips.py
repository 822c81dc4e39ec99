"""Typos, and the wrong keyboard layout."""

import re

from klinrek.index.inverted import Inverted
from klinrek.russian.keyboard import in_other_layout
from klinrek.russian.lexicon import built_in, plain
from klinrek.russian.terms import term_of, words_of
from klinrek.russian.words import fold, is_known

_SHORTEST = 5
_LONG = 8
# A first letter is rarely mistyped, but these are misheard.
_HEARD_AS = {"а": "о", "о": "а", "е": "иэ", "и": "еэ", "э": "еи"}
_SAME_SOUND = str.maketrans("оеэяый", "аиииии", "ьъ")


def corrected(word: str, inverted: Inverted) -> tuple[str, str] | None:
    """The word of the index that a mistyped one stands for, and its term. A real word is left alone."""
    typed = fold(word)
    if len(typed) < _SHORTEST or not typed.isalpha() or is_known(typed):
        return None
    # One drug must never be corrected into another.
    if plain(typed) in built_in().by_first_word:
        return None
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = 3 if len(typed) >= _LONG else 2
    found = []
    for letter in typed[0] + _HEARD_AS.get(typed[0], ""):
        words, terms = inverted.spellings(letter, len(typed) - 2, len(typed) + 2)
        for spelling, distance, at in process.extract(typed, words, scorer=OSA.distance, score_cutoff=slips, limit=20):
            # Two free slips would turn one term into another, so all but one must be in the ending or unheard.
            one_slip = distance == 1 or (len(typed) >= _LONG and OSA.distance(_stem(typed), _stem(spelling)) <= 1)
            if one_slip or _as_heard(typed) == _as_heard(spelling):
                found.append((distance, -int(inverted.found_in(terms[at : at + 1])[0]), spelling, int(terms[at])))
    return (min(found)[2], inverted.terms[min(found)[3]]) if found else None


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
