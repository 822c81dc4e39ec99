"""Terms that no word has. Each stands in a text where it gives a kind of answer that a question may seek."""

from collections.abc import Container, Iterator
from functools import cache

from klinrek.russian.terms import terms_of

DEFINES = "="
NUMBER = "=number"
TIME = "=time"
DRUG = "=drug"

_TIME_WORDS = "секунда минута мин час ч сутки сут день неделя нед месяц мес год раз"


@cache
def _time_terms() -> frozenset[str]:
    return frozenset(terms_of(_TIME_WORDS))


def marks_of(term: str, before: str, drugs: Container[str]) -> Iterator[str]:
    """`before` is the term of the word before; `drugs` are the terms of the document's drug names."""
    if term[0].isdigit():
        yield NUMBER
    elif before[:1].isdigit() and term in _time_terms():
        yield TIME
    elif term in drugs:
        yield DRUG
