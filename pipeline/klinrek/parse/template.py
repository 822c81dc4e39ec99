"""The top-level headings of the legal template, in their order."""

import re
from typing import NamedTuple

from klinrek.parse.section import Part
from klinrek.russian.twins import LOWERED_TO_CYRILLIC
from klinrek.russian.words import fold


class Slot(NamedTuple):
    part: Part
    rank: int
    number: str = ""


APPENDIX_RANK = 20
REFERENCES = Slot(Part.REFERENCES, 12)
# Matched against a heading's letters in lower case, without its number.
_TITLES: list[tuple[str, Slot]] = [
    (r"(оглавление|содержание)$", Slot(Part.CONTENTS, 0)),
    (r"ключевыеслова$", Slot(Part.KEYWORDS, 1)),
    (
        r"((список|перечень)\w{0,25}(сокращений|аббревиатур)\w{0,30}"
        r"|(условные|используемые|принятые)?(обозначенияи)?сокращения(и\w{0,10}обозначения)?)$",
        Slot(Part.ABBREVIATIONS, 2),
    ),
    (r"(основные)?термины(иопределения\w{0,20})?$", Slot(Part.TERMS, 2)),
    (r"краткаяинформация", Slot(Part.OVERVIEW, 4, "1")),
    (r"диагностика|.*применениюметодовдиагностики$", Slot(Part.CARE, 5, "2")),
    (r"лечение|.*применениюметодовлечения$", Slot(Part.CARE, 6, "3")),
    (r"(медицинская)?реабилитация", Slot(Part.CARE, 7, "4")),
    (r"профилактика|диспансерное", Slot(Part.CARE, 8, "5")),
    (r"организация(оказания)?медицинской", Slot(Part.CARE, 9, "6")),
    (r"дополнительнаяинформация", Slot(Part.CARE, 10, "7")),
    (r"критерии(оценки)?качества(\w{0,50}помощи|$)", Slot(Part.QUALITY, 11)),
    (
        r"(список\w{0,16}(литературы|источников)|(использ\w{5,8})?литература|библиографи(я|ческийсписок))$",
        REFERENCES,
    ),
]
_APPENDIX = re.compile(
    r"(?:[IVX]{1,5}\.\s*|\d{1,2}\.\s*)?П\s?(?i:р\s?и\s?л\s?о\s?ж\s?е\s?н\s?и\s?[ея])\s*(?:№\s*)?"
    r"[«\"“]?(?:(?P<letter>[А-ЕABЖ])\s?(?P<number>\d{1,2}|[ЗI](?![А-Яа-я]))?"
    # OCR reads «Г1» as «П» and «А1» as «Al». Whatever it is, an appendix starts there.
    r"|(?P<other>\d{1,2}|(?<=\s)[А-ЯA-Za-zг][\dA-Za-zА-Я]{0,2}(?=\.|$| [А-Я])))(?![а-яa-z])[»\"”]?"
)
_APPENDIX_TITLES = [
    (r"состав\w{0,10}рабоч", Part.TEAM),
    (r"методологияразработки", Part.METHOD),
    (r"справочныематериалывключая", Part.REFERENCE_MATERIAL),
    (r"алгоритмы?(действи|ведения)", Part.ALGORITHMS),
    (r"информаци\w{1,4}(пациент|родител|больн)", Part.PATIENT),
    (r"\w{0,3}шкалыоценки(в?опросники|$)", Part.SCALES),
]
_SLOTS = [(re.compile(pattern), slot) for pattern, slot in _TITLES]
_SLOTS += [(re.compile(f"(приложение)?{pattern}"), Slot(part, APPENDIX_RANK)) for pattern, part in _APPENDIX_TITLES]
_SUBSECTIONS = re.compile(
    r"определени[ея]|этиология|эпидемиология|(особенности)?кодировани|классификация|клиническаякартина"
    r"|жалобы|физикальн|лабораторн|инструментальн|иныедиагност|инаядиагност|консервативное|хирургическое|иноелечение"
)
_APPENDIX_LETTERS = {"А": Part.REFERENCE_MATERIAL, "Б": Part.ALGORITHMS, "Г": Part.SCALES}
_NUMBERED = re.compile(r"(?i:раздел |глава )?(?:\d{1,2}|[IVX]{1,5}|З)(?:\s?\.\s*|\s+)(?=[^\W\d])")


def letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", fold(text)).translate(LOWERED_TO_CYRILLIC)


def template_slot(heading: str) -> Slot | None:
    """The place in the template that a heading's wording claims."""
    if appendix := _APPENDIX.match(heading):
        return _appendix_slot(appendix, letters(heading[appendix.end() :]))
    if re.match(r"\d+\s?\.\s?\d", heading):
        return None
    number = _NUMBERED.match(heading)
    title = letters(heading[number.end() if number else 0 :][:300])
    return next((slot for pattern, slot in _SLOTS if pattern.match(title)), None)


def numbered_slot(number: int) -> Slot:
    """The section with this number, for when its own heading is not there to say."""
    return next(slot for _, slot in _TITLES if slot.number == str(min(max(number, 1), 7)))


def is_standard_subsection(title: str) -> bool:
    """Whether a heading, without its number, is one that the template prescribes within a section."""
    return bool(_SUBSECTIONS.match(letters(title[:40])))


def tidy_appendix(heading: str) -> str:
    """«ПриложениеАЗ» as «Приложение А3»: look-alike letters in an appendix's number are the extraction's."""
    found = _APPENDIX.match(heading)
    if not found:
        return heading
    return f"Приложение {_appendix_number(found)}{heading[found.end() :]}"


def _appendix_number(appendix: re.Match[str]) -> str:
    printed = (appendix["letter"] or "") + (appendix["number"] or appendix["other"] or "")
    return printed.translate(str.maketrans("ABЗI", "АВ31"))


def _appendix_slot(appendix: re.Match[str], title: str) -> Slot:
    """The title decides before the letter, since authors shift the letters and OCR confuses Б with В."""
    number = _appendix_number(appendix)
    titled = next((part for pattern, part in _APPENDIX_TITLES if re.match(pattern, title)), None)
    if number == "В" and not titled and (not title or re.search("пациент|памятк|^информаци", title[:40])):
        titled = Part.PATIENT
    if number == "А1" and not title:
        titled = Part.TEAM
    lettered = Part.METHOD if number == "А2" else _APPENDIX_LETTERS.get(number[0], Part.OTHER)
    return Slot(titled or lettered, APPENDIX_RANK, number)
