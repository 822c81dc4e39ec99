"""Whose dose a row gives: the drugs that a cell names as its own, and each one's share of the cell beside it."""

import re
from itertools import pairwise

from klinrek.parse.tables.sheet import one_line
from klinrek.russian.citations import without_citations
from klinrek.russian.drugs import DrugNames, Mention
from klinrek.russian.words import is_known

# «Кроме соталола», «на фоне вальпроата»: the drug is a circumstance of another's dose.
_CIRCUMSTANCE = re.compile(
    r"(?<![\w/])(?:кроме|исключ\w+|без|вместо|после|перед|при|на фоне|со?|против|получающ\w+|принимающ\w+)\s[^:;)\n]*$",
    re.IGNORECASE,
)
_LONE_WORD = re.compile(r"(?:^|\+)[-–± ]*([А-ЯЁа-яё][а-яё]{5,})(?= *(?:$|[(\[+]))", re.MULTILINE)
_OPENING_AMOUNT = re.compile(r"\D{0,10}\d[\d,.–-]* ?мк?г\S* #?")
_COMBINED = re.compile(r"[+±→]|\b(?:с|плюс)\b|^\W*/\W*$")
_PLAIN_DOSE = re.compile(
    r"\d+(?:[.,]\d+)?(?:\s?[-–—]\s?\d+(?:[.,]\d+)?)?\s?(?:мг|мкг|мл|г|МЕ|ME|ЕД|Ед|ммоль)(?:/[а-я²]+)*"
)
_CASE = re.compile(
    r":|дет(?:[иея]|ск)|взросл|подрост|пожил|беремен|лет\b|начальн|стартов|нагрузочн|максимальн|поддержив"
    r"|^\W*(?:или|затем|далее)\b|или$|СКФ|клиренс|(?:[<>≤≥]|более|менее|до)\s?\d+\s?кг",
    re.IGNORECASE,
)
_ONLY_A_SCHEDULE = re.compile(r"\W*(?:кажды|в течение|через|курс|\d[\d–-]*\s?(?:раз|р/|дн|нед|сут|мес|при[её]м))")


def own_drugs(text: str, names: DrugNames) -> list[Mention]:
    """The row's own drug first. In a column of drugs, a word that no dictionary has is one too."""
    if not (mentions := names.find(text)):
        return [drug for drug in _unlisted(text) if not any(map(str.isalpha, text[: drug.start]))]
    if _is_circumstance(text, mentions[0]):
        return [mention for mention in mentions if not _is_circumstance(text, mention)]
    # OCR moves a raised mark away from its word.
    if len(mentions) == 1 and "**" in text.split():
        mentions = [mentions[0]._replace(zhnvlp=True)]
    others = (drug for drug in _unlisted(text) if text[drug.start].isupper() and not _in_brackets(text, drug))
    return sorted([*mentions, *(drug for drug in others if not any(m.start <= drug.start < m.end for m in mentions))])


def _unlisted(text: str) -> list[Mention]:
    """Unknown words that stand alone on a line, or as a part of a combination. A class or a method is none."""
    words = ((found, found[1].lower()) for found in _LONE_WORD.finditer(text))
    return [
        Mention(*found.span(1), word, False, False)
        for found, word in words
        if not is_known(word) and not word.endswith(("ы", "и", "ые", "ая", "ия", "ие", "ый", "ой", "но"))
    ]


def may_list_more(cell: str, mentions: list[Mention], dose: str) -> bool:
    """Lines that name no drug may have the doses beside them: «Антациды» above «Омепразол», and two doses."""
    entries = [line for line in cell.split("\n") if line.lstrip("-–# ")[:1].isupper()]
    return len(entries) > len(mentions) and bool(doses_for_each(dose, len(entries)))


def is_dose_of_another(dose: str, mentions: list[Mention], names: DrugNames) -> bool:
    """«1 мг протамина» beside «Гепарин»."""
    amount = _OPENING_AMOUNT.match(dose)
    following = [other for other in names.find(dose) if other.start == amount.end()] if amount else []
    return bool(following) and following[0].name not in {mention.name for mention in mentions}


def _is_circumstance(text: str, mention: Mention) -> bool:
    """A drug in the nominative is none: «при боли ибупрофен»."""
    nominative = text[mention.start : mention.end].lower() == mention.name
    return not nominative and bool(_CIRCUMSTANCE.search(text, 0, mention.start))


def listed_drugs(cell: str, mentions: list[Mention]) -> list[tuple[str, list[Mention]]]:
    """A cell cut before each drug of a list. A combination, or another name in brackets, stays whole."""
    starts = [0]
    for before, mention in pairwise(mentions):
        between = cell[before.end : mention.start]
        bound = _in_brackets(cell, mention) or _COMBINED.search(between) or _is_circumstance(cell, mention)
        if not bound and between.strip(" *") != "-":
            starts.append(mention.start - len(re.split(r"[^-–#\s]|\n", between)[-1]))
    return [
        (cell[start:end].strip(), [mention for mention in mentions if start <= mention.start < end])
        for start, end in pairwise([*starts, len(cell)])
    ]


def _in_brackets(cell: str, mention: Mention) -> bool:
    head = cell[: mention.start]
    return head.count("(") + head.count("[") > head.count(")") + head.count("]")


def stacked_drugs(cell: str, mentions: list[Mention]) -> list[str]:
    """The drugs of a regimen. Each has a mark or a line of its own, which the parts of a fixed combination have not."""
    parts = [one_line(part) for part in cell.split("+")]
    marked = all("*" in part for part in parts)
    stacked = cell.count("\n+") == len(parts) - 1 and not any(part[:1].islower() for part in parts)
    apart = len(parts) == len(mentions) > 1 and not any(_in_brackets(cell, mention) for mention in mentions)
    return parts if apart and (marked or stacked) else []


def names_a_case(text: str) -> bool:
    """Whether it says for whom or at which stage a dose is, so that doses beside it differ by case and not by drug."""
    return bool(_CASE.search(text))


def lines_for_each(cell: str, count: int) -> list[str]:
    lines = cell.split("\n")
    return lines if len(lines) == count and not any(line[:1].isupper() for line in lines) else []


def doses_for_each(cell: str, count: int) -> list[str]:
    """A cell as one dose for each drug of a list, or nothing."""
    plain = _PLAIN_DOSE.findall(cell)
    lines = [line for line in re.split(r"\n(?:\+\s)?|\s\+\s", cell) if line]
    parts = plain if not _PLAIN_DOSE.sub("", cell).strip() else lines
    sure = all(re.search(r"\d", without_citations(part)) and not _ONLY_A_SCHEDULE.match(part) for part in parts)
    return parts if sure and len(parts) == count and not any(map(names_a_case, parts)) else []
