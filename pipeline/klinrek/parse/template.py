"""The top-level headings of the legal template, in their order."""

import re
from typing import NamedTuple

from klinrek.parse.section import Part


class Slot(NamedTuple):
    part: Part
    rank: int
    number: str = ""


APPENDIX_RANK = 20
# Matched against a heading's letters in lower case, without its number.
_TITLES: list[tuple[str, Slot]] = [
    (r"(оглавление|содержание)$", Slot(Part.CONTENTS, 0)),
    (r"ключевыеслова$", Slot(Part.KEYWORDS, 1)),
    (
        r"((список|перечень)\w{0,25}(сокращений|аббревиатур)\w{0,30}|(условные|используемые|принятые)?сокращения)$",
        Slot(Part.ABBREVIATIONS, 2),
    ),
    (r"(основные)?термины(иопределения\w{0,20})?$", Slot(Part.TERMS, 2)),
    (r"краткаяинформация", Slot(Part.OVERVIEW, 4, "1")),
    (r"диагностика", Slot(Part.CARE, 5, "2")),
    (r"лечение", Slot(Part.CARE, 6, "3")),
    (r"(медицинская)?реабилитация", Slot(Part.CARE, 7, "4")),
    (r"профилактика|диспансерное", Slot(Part.CARE, 8, "5")),
    (r"организация(оказания)?медицинской", Slot(Part.CARE, 9, "6")),
    (r"дополнительнаяинформация", Slot(Part.CARE, 10, "7")),
    (r"критерии(оценки)?качества(\w{0,30}помощи\w{0,8})?$", Slot(Part.QUALITY, 11)),
    (r"(список\w{0,16}(литературы|источников)|литература|библиография)$", Slot(Part.REFERENCES, 12)),
]
_APPENDIX = re.compile(
    r"(?:[IVX]{1,5}\.\s*|\d{1,2}\.\s*)?П\s?(?i:р\s?и\s?л\s?о\s?ж\s?е\s?н\s?и\s?[ея])\s*(?:№\s*)?"
    r"(?:(?P<letter>[А-ЕABЖ])\s?(?P<number>\d{1,2}|[ЗI](?![А-Яа-я]))?|(?P<digits>\d{1,2}))(?![а-яa-z])"
)
_APPENDIX_TITLES = [
    (r"состав\w{0,10}рабочей", Part.TEAM),
    (r"методология", Part.METHOD),
    (r"информация\w{0,3}(пациент|родител|больн)", Part.PATIENT),
]
_APPENDIX_LETTERS = {"А": Part.REFERENCE_MATERIAL, "Б": Part.ALGORITHMS, "Г": Part.SCALES}
_CYRILLIC = str.maketrans("abcehkmoptxyё", "авсенкмортхуе")
_NUMBERED = re.compile(r"(?:\d{1,2}|[IVX]{1,5}|З)(?:\s?\.\s*|\s+)(?=[^\W\d])")


def letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", text.lower()).translate(_CYRILLIC)


def template_slot(heading: str) -> Slot | None:
    """The place in the template that a heading's wording claims."""
    if appendix := _APPENDIX.match(heading):
        return _appendix_slot(appendix, letters(heading[appendix.end() :]))
    if re.match(r"\d+\s?\.\s?\d", heading):
        return None
    number = _NUMBERED.match(heading)
    title = letters(heading[number.end() if number else 0 :][:90])
    return next((slot for pattern, slot in _TITLES if re.match(pattern, title)), None)


def _appendix_slot(appendix: re.Match[str], title: str) -> Slot:
    letter = (appendix["letter"] or "").translate(str.maketrans("AB", "АВ"))
    number = letter + (appendix["number"] or appendix["digits"] or "")
    part = next((part for pattern, part in _APPENDIX_TITLES if re.match(pattern, title)), None)
    if part is None and number == "В" and not re.match("алгоритм|шкал", title):
        part = Part.PATIENT
    if part is None and not title:
        part = {"А1": Part.TEAM, "А2": Part.METHOD}.get(number)
    if part is None and title.startswith("алгоритм"):
        part = Part.ALGORITHMS
    return Slot(part or _APPENDIX_LETTERS.get(letter, Part.OTHER), APPENDIX_RANK, number)
