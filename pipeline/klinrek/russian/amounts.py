"""Numbers with their units, and which of them are doses."""

import re
from typing import NamedTuple

_AMOUNT = re.compile(r"(\d+(?:[.,]\d+)?(?:\s?[-–—]\s?\d+(?:[.,]\d+)?)?)\s?(мг|мкг|мл|г|МЕ|ЕД)\b((?:/[а-я²]+)*)")


class Amount(NamedTuple):
    start: int
    end: int
    numbers: tuple[float, ...]
    """One number, or the two ends of a range."""
    unit: str
    """Such as `мг` or `мг/кг/сут`."""


def find_amounts(text: str) -> list[Amount]:
    return [
        Amount(
            *found.span(), tuple(float(n.replace(",", ".")) for n in re.split("[-–—]", found[1])), found[2] + found[3]
        )
        for found in _AMOUNT.finditer(text)
    ]


def find_doses(text: str) -> list[Amount]:
    """The amounts that are, or may be, amounts of a medicine."""
    return [amount for amount in find_amounts(text) if not amount.unit.endswith(("/л", "/дл", "/мин"))]
