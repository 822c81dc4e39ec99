"""The facts on a guideline's title page. One that is missing or in doubt stays empty."""

import re
from dataclasses import dataclass, field

from klinrek.model.documents import Edition
from klinrek.read.blocks import Reading
from klinrek.read.markers import split_marker
from klinrek.russian.spelling import Spelling
from klinrek.russian.twins import TO_LATIN
from klinrek.russian.words import is_known

_HEADING = re.compile(r"^.{0,8}нические\s+рекомендации.{0,12}$", re.IGNORECASE | re.MULTILINE)
_LABEL = re.compile(
    r"Кодирован|Коды? по|МКБ|Возрастная|Год\s+(?:утвержд|окончан)|Пересмотр не|\b[I1l]D\b|URL|Разработч"
    r"|Профессиональн[ыа]"
    r"|Утвержд[еа]|УТВЕРЖД|Одобрен|Согласован|по Международной"
)
_CODES_LABEL = re.compile(r"Кодирован|по Международной|МКБ[\s–-]*(?:10)?|со\s+здоровьем")
_AFTER_CODES = re.compile(r"Возраст|Год\s|утвержд|Пересмотр|Разработч|\bID\b|взрослые|дети\b", re.IGNORECASE)
_CODE = re.compile(r"(?<![^\W\d])([A-ZАВСЕНКМОРТХ]) ?(\d\d(?:[.,]\d{1,2}(?!\d|[.,]\d))?)(?![\d?])")
_LATIN = TO_LATIN | str.maketrans(",", ".")
_DAY = r"(?:\d\d\.\d\d\.|«?\d\d?»? [а-я]{3,8} )"
# An empty field must not take the year of the next one. OCR spaces the digits.
_YEAR = rf"(?:(?!позднее|окончан)[^\d?\n]){{0,30}}\n?[\s_]*{_DAY}?(2 ?0 ?[1-9] ?\d)(?![\d?])"
_APPROVED = re.compile(
    rf"(?:од\s*|дата |^\W*){' ?'.join('утвержд')} ?[её]ния(?:\s*\(частота\s+пересмотра[^()]{{0,30}}\))?{_YEAR}",
    re.MULTILINE | re.IGNORECASE,
)
_REVISE_BY = re.compile(rf"(?:не\s+позднее|окончания\s+действия){_YEAR}")
_ID = re.compile(r"\bID\s?:?[ ]?(?:КР)?[ ]?(\d{1,5}(?:_\d{1,3})?)[ ]*$", re.MULTILINE)
_DEVELOPERS = re.compile(r"(?:Разработчик\w*(?:\s+клиническ\w+\s+рекомендаци\w*)?|Профессиональн\w+ [^:\n]*)\s?:?")
_AFTER_DEVELOPERS = re.compile(r"Одобрен|Утвержд|УТВЕРЖД|Согласован")
_ORGANISATION = re.compile(
    r"ассоциаци|обществ|союз|организаци|федераци[яи] (?!\W)|альянс|институт|центр|академия", re.IGNORECASE
)
_NOT_A_DEVELOPER = re.compile(
    r"президент|председател|директор|при участии|профессиональные|д\.м\.н|совет", re.IGNORECASE
)
_PLAIN_TEXT = re.compile(r"[\w\s«»\"“”(),.:;/№+–—-]+")
_SHORT_WORDS = frozenset(
    ["в", "и", "к", "о", "с", "у", "на", "по", "из", "со", "во", "от", "до", "за", "не", "её", "ее", "их", "in"]
)
_LONGEST_TITLE_LINES = 8


@dataclass
class TitleFacts:
    edition: Edition | None = None
    title: str | None = None
    approved: str | None = None
    revise_by: str | None = None
    icd10: list[str] = field(default_factory=list)
    age_group: str | None = None
    developers: list[str] = field(default_factory=list)


def title_facts(reading: Reading) -> TitleFacts:
    cover = reading.cover
    edition, approved, revise_by = _first(_ID, cover), _year(_APPROVED, cover), _year(_REVISE_BY, cover)
    return TitleFacts(
        edition=Edition.parse(edition) if edition else None,
        title=_title(cover),
        approved=approved,
        revise_by=revise_by if (revise_by or "") >= (approved or "") else None,
        icd10=_codes(cover),
        age_group=_age_group(cover),
        developers=_developers(cover),
    )


def _first(pattern: re.Pattern[str], text: str) -> str | None:
    return found[1] if (found := pattern.search(text)) else None


def _year(pattern: re.Pattern[str], text: str) -> str | None:
    return (_first(pattern, text) or "").replace(" ", "") or None


def _title(cover: str) -> str | None:
    heading = _HEADING.search(cover)
    label = heading and _LABEL.search(cover, heading.end())
    if not heading or not label:
        return None
    between = cover[heading.end() : cover.rfind("\n", 0, label.start())].splitlines()
    lines = [line.strip(" :;|_—„‘'`°") for line in between if re.search(r"[А-яЁё]{2}|[A-Z\d]", line)]
    title = Spelling(lines).paragraph(lines)
    return title if 0 < len(lines) <= _LONGEST_TITLE_LINES and _reads_well(title) else None


def _reads_well(text: str) -> bool:
    """Not what OCR makes of a stamp or a signature."""
    words = re.findall(r"[а-яё]+", text.lower())
    stray = set(re.findall(r"(?<![\w-])[a-zа-яё]{1,2}(?![\w.-])", text)) - _SHORT_WORDS
    opens_well = text.lstrip('«"“')[:1].isupper() and bool(_PLAIN_TEXT.fullmatch(text))
    return opens_well and not stray and bool(words) and (len(words) <= 2 or 2 * sum(map(is_known, words)) >= len(words))


def _codes(cover: str) -> list[str]:
    """All of them or none: a digit left over is a code that OCR misread («540» for J40)."""
    if not (label := _CODES_LABEL.search(cover)):
        return []
    end = _AFTER_CODES.search(cover, label.end())
    text = re.sub(r"МКБ[\s–-]*10", "", cover[label.end() : end.start() if end else label.end() + 300])
    if re.search(r"[\d?]|\b[A-ZА-Я]{2,3}\.\w", _CODE.sub("", text)):
        return []
    codes: list[str] = []
    last = 0
    for found in _CODE.finditer(text):
        code = (found[1] + found[2]).translate(_LATIN)
        if codes and text[last : found.start()].strip() in ("-", "–", "—"):
            codes[-1] += f"-{code}"
        else:
            codes.append(code)
        last = found.end()
    return list(dict.fromkeys(codes))


def _age_group(cover: str) -> str | None:
    stated = _first(re.compile(r"Возрастная\s+(?:группа|категория)\W*(.*)"), cover) or ""
    return ", ".join(group for group in ("Взрослые", "Дети") if group.lower() in stated.lower()) or None


def _developers(cover: str) -> list[str]:
    if not (label := _DEVELOPERS.search(cover)):
        return []
    names: list[str] = []
    continues = False
    for line in _AFTER_DEVELOPERS.split(cover[label.end() :])[0].splitlines():
        line = re.sub(r"^(?:[^\w«\"]+|[eеoо®] )", "", line.strip())
        line = line[split_marker(line)[1] :]
        if not line or _NOT_A_DEVELOPER.search(line):
            continues = False
        elif continues and _runs_on(names[-1], line):
            names[-1] += f" {line}"
        else:
            names.append(line)
            continues = True
    return [name.rstrip(" .,;") for name in names if _ORGANISATION.search(name) and _reads_well(name)]


def _runs_on(name: str, line: str) -> bool:
    unclosed = name.count("«") > name.count("»") or (name.count('"') % 2 == 1 and not name.endswith('"'))
    quoted_name = line[0] in '«"' and not name.endswith(("»", '"'))
    return unclosed or quoted_name or line[0].islower() or bool(re.match(r"\(\w+\)$|России\W*$|[А-Я]\.", line))
