"""Numbers as scales print them."""

import re

from klinrek.model.units import Item, Option, Points

NUMBER = r"[-+–−]?\d{1,3}(?:[.,]\d{1,2})?"
POINTS_WORD = r"(?:балл?(?:ов|ам|а|у|ы)?\b|б\.|очк[оа]в?\b)"
_CELL = re.compile(rf"({NUMBER})\s?{POINTS_WORD}?[*¹²³⁴]*\.?", re.IGNORECASE)


def number(printed: str) -> Points:
    value = float(re.sub("[–−]", "-", printed).replace(",", ".").replace(" ", ""))
    return int(value) if value.is_integer() else value


def points_of(cell: str) -> Points | None:
    """The points, when a cell holds nothing else."""
    found = _CELL.fullmatch(re.sub(r"^([-+–−]) ", r"\1", cell.strip()))
    return number(found[1]) if found else None


def yes_or_no(text: str, points: Points) -> Item:
    return Item(text=text, options=[Option(text="Да", points=points), Option(text="Нет", points=0)])


def within(text: str, low: int, high: int) -> Item:
    """A task that is scored anywhere in a range."""
    return Item(text=text, options=[Option(text=str(points), points=points) for points in range(low, high + 1)])


def may_be_signs(points: list[Points]) -> bool:
    """A line worth nothing is an answer to some question, and so are lines that count off more than once."""
    runs = sum(points[at : at + 3] in ([1, 2, 3], [3, 2, 1]) for at in range(len(points)))
    return all(points) and (runs < 2 or runs * 8 < len(points))


def is_monotonic(points: list[Points]) -> bool:
    """Whether they only rise or only fall, as the options of one item do."""
    return len(set(points)) == len(points) and points in (sorted(points), sorted(points, reverse=True))
