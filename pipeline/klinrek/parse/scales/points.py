"""Numbers as scales print them."""

import re

from klinrek.model.units import Points

NUMBER = r"[-+–−]?\d{1,3}(?:[.,]\d{1,2})?"
POINTS_WORD = r"(?:балл?(?:ов|ам|а|у|ы)?\b|б\.|очк[оа]в?\b)"
_CELL = re.compile(rf"({NUMBER})\s?{POINTS_WORD}?\*?", re.IGNORECASE)


def number(printed: str) -> Points:
    value = float(re.sub("[–−]", "-", printed).replace(",", ".").replace(" ", ""))
    return int(value) if value.is_integer() else value


def points_of(cell: str) -> Points | None:
    """The points, when a cell holds nothing else."""
    found = _CELL.fullmatch(re.sub(r"^([-+–−]) ", r"\1", cell.strip()))
    return number(found[1]) if found else None


def is_monotonic(points: list[Points]) -> bool:
    """Whether they only rise or only fall, as the options of one item do."""
    return len(set(points)) == len(points) and points in (sorted(points), sorted(points, reverse=True))
