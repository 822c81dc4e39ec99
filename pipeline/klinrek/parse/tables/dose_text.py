"""A dose as it is printed, with what its header and its sub-row add to the meaning."""

import re
from itertools import groupby

from klinrek.parse.tables.sheet import Sheet, one_line
from klinrek.russian.citations import without_citations

UNIT = r"(?:мг|мкг|мл|г|МЕ|ME|ЕД|Ед|ммоль)"
HEADER_UNIT = re.compile(rf"(?<![\w/]){UNIT}\b(?:\s?/\s?[а-я]+[²2]?| в (?:сутки|сут|день))*")
_NUMBERS = r"\d+(?:[.,]\d+)?(?:\s?[-–—]\s?\d+(?:[.,]\d+)?)?"
_BARE = re.compile(rf"{_NUMBERS}(?=\s*(?:\[[^\]]*\])?\W*$)")
WITH_UNIT = re.compile(
    rf"\d\W{{0,2}}(?:{UNIT}(?![а-я]{{3}})|млн|тыс|кап|таб|пакет|саше|анти-?[ХX][аa]|доз|вдох|ингал|амп|свеч|суппоз|(?:микро|милли)?грамм)"
)
_PLAIN_HEADER = re.compile(
    rf"(?:\W|доз\w*|режим\w*|схем\w*|при[её]м\w*|способ\w*|примен\w*|путь|введени\w*|рекоменд\w*|лечения|препарат\w*"
    rf"|форма|выпуска|сут|и\b|{UNIT}\b)*+",
    re.IGNORECASE,
)


def dose_text(sheet: Sheet, row: int, rows: list[int], doses: list[int], own: dict[int, str]) -> str:
    """With several columns each is named, and so is what sets a sub-row apart."""
    apart = [at for at in range(min(doses)) if len({sheet.cell(other, at) for other in rows} - {""}) > 1]
    parts = []
    for origin, group in groupby(doses, key=lambda at: sheet.origin(row, at)):
        headers = dict.fromkeys(sheet.headers[at] for at in group)
        text = own.get(origin[1], sheet.cell(row, origin[1]))
        if any(char.isalnum() for char in text):
            parts.append(
                _with_header(text, " / ".join(headers), named=len(set(map(sheet.headers.__getitem__, doses))) > 1)
            )
    condition = ", ".join(filter(None, (one_line(sheet.cell(row, at)) for at in apart)))
    return (f"{condition}: " if condition and parts else "") + "; ".join(
        [*(part.rstrip("; ") for part in parts[:-1]), *parts[-1:]]
    )


def _with_header(text: str, header: str, named: bool) -> str:
    """A header such as «Максимальная доза» changes the meaning, and one with a unit completes it."""
    named = named or not _PLAIN_HEADER.fullmatch(header)
    unit, bare = HEADER_UNIT.search(header), _BARE.match(text)
    if unit and bare and not named and ("сут" in unit[0] or "сут" not in header):
        return f"{bare[0]} {unit[0]}{text[bare.end() :]}"
    lines = without_citations(text).split("\n")
    unitless = any(re.search(r"\d", line) and not WITH_UNIT.search(line) for line in lines)
    return f"{header}: {text}" if header and (named or (unit and unitless)) else text
