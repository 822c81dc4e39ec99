"""The printed number of a heading."""

import re

_NUMBER = re.compile(
    r"(\d{1,2}(?:\.\d{1,2})+|\d{1,2}(?=\.|\s+[А-ЯA-Z]))\.?\s+"  # but not the 2 of «2 линия терапии»
    # «Приложение Г1-ГN» stands above all of them, and counts as Г.
    r"|(?i:приложение)\s+(?:(Г)\s?1\s?[-–—]\s?Г\s?[\w№]{1,2}|([А-ЯA-Z]?\s?\d{0,2}(?:[.–—-]\d{1,2})*))(?:\.\s*|\s+|$)"
)


def heading_number(heading: str) -> str | None:
    """`3.2` of «3.2. Лечение», `А3` of «Приложение А3. Дозы»."""
    found = _NUMBER.match(heading)
    return (found[found.lastindex or 0].replace(" ", "") or None) if found else None


def without_number(heading: str) -> str:
    found = _NUMBER.match(heading)
    return heading[found.end() :] if found else heading


def section_number(path: list[str]) -> str | None:
    """The number of the deepest numbered heading."""
    return next(filter(None, map(heading_number, reversed(path))), None)
