"""Terms that no word has. Each stands in a text where it gives a kind of answer that a question may seek."""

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


def is_time(term: str) -> bool:
    """Whether a number before this term makes a time or a frequency."""
    return term in _time_terms()
