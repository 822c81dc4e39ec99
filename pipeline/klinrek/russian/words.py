"""Words and their dictionary forms."""

import re
from functools import cache, lru_cache
from typing import Any

WORD = re.compile(r"[^\W_]+(?:[.,]\d+)*")


@cache
def morphology() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


def fold(text: str) -> str:
    return text.lower().replace("ё", "е")


@lru_cache(maxsize=200_000)
def lemma(word: str) -> str:
    """The dictionary form of a lower-case word."""
    return fold(morphology().parse(word)[0].normal_form)


@lru_cache(maxsize=200_000)
def is_known(word: str) -> bool:
    """Whether the general dictionary has this lower-case word. It lacks most drug names and many medical terms."""
    return bool(morphology().word_is_known(word))


def lemmas(text: str) -> list[str]:
    return [lemma(word) for word in WORD.findall(text.lower())]
