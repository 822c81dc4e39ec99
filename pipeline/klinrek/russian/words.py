"""Words and their dictionary forms."""

import re
from functools import cache, lru_cache
from typing import Any

WORD = re.compile(r"[^\W_]+(?:[.,]\d+)*")


@cache
def morphology() -> Any:
    import pymorphy3
    import pymorphy3_dicts_ru

    # Without a path it would read every installed package to find the dictionary.
    return pymorphy3.MorphAnalyzer(pymorphy3_dicts_ru.get_path())


def fold(text: str) -> str:
    return text.lower().replace("ё", "е")


def lemma(word: str) -> str:
    """The dictionary form of a lower-case word."""
    return _likeliest(word)[0]


def part_of_speech(word: str) -> str:
    """Of a lower-case word, as pymorphy3 names it."""
    return _likeliest(word)[1]


@lru_cache(maxsize=200_000)
def _likeliest(word: str) -> tuple[str, str]:
    parse = morphology().parse(word)[0]
    return fold(parse.normal_form), str(parse.tag.POS)


@lru_cache(maxsize=200_000)
def is_known(word: str) -> bool:
    """Whether the general dictionary has this lower-case word. It lacks most drug names and many medical terms."""
    return bool(morphology().word_is_known(word))


def lemmas(text: str) -> list[str]:
    return [lemma(word) for word in WORD.findall(text.lower())]
