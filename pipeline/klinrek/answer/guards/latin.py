"""Russian that was typed in Latin letters: in the wrong keyboard layout, or by sound."""

import re

from klinrek.russian.keyboard import in_other_layout
from klinrek.russian.words import fold, is_known

_PAIRS = {"shch": "щ", "sch": "щ", "zh": "ж", "kh": "х", "ch": "ч", "sh": "ш", "tsya": "тся", "ts": "ц"}
_VOWELS = {"ya": "я", "ja": "я", "yu": "ю", "ju": "ю", "yo": "е", "jo": "е"}
_SOUNDS = _PAIRS | _VOWELS | dict(zip("abcdefghijklmnopqrstuvwxyz'", "абцдефгхийклмнопкрстуввхызь", strict=True))
_SOUND = re.compile("|".join(_SOUNDS))
# What else a letter may stand for. The soft sign is mostly left out.
_ALSO = {"ы": "й", "и": "й", "е": "э", "ш": "щ", "ц": "тс", "т": "ть", "л": "ль", "н": "нь", "с": "сь", "ч": "чь"}


def in_russian(text: str) -> str:
    """The reading of a lower-case text in which most words are Russian, or the text itself."""
    for reading in (fold(in_other_layout(text)), re.sub("[a-z']{1,28}", lambda word: _by_sound(word[0]), text)):
        words = re.findall("[а-я]{3,}", reading)
        if 2 * sum(map(is_known, words)) > len(words):
            return reading
    return text


def _by_sound(latin: str) -> str:
    word = _SOUND.sub(lambda sound: _SOUNDS[sound[0]], latin)
    others = [word[:at] + _ALSO[letter] + word[at + 1 :] for at, letter in enumerate(word) if letter in _ALSO]
    # «Zhit» and «pit» are far more often infinitives than the rare nouns that they spell.
    infinitive = [f"{word}ь"] if word.endswith("т") and len(word) > 2 else []
    return next(filter(is_known, (*infinitive, word, *others)), word)
