"""Items printed as lines of text: a question, then its answers with their points."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from klinrek.model.units import Item, Option
from klinrek.parse.scales.points import NUMBER, POINTS_WORD, is_monotonic, may_be_signs, number, yes_or_no

_BOX = r"(?:[□❑☐]|\|[_ ]+\|)"
_LEADING = re.compile(
    rf"(?:[-–•]\s|{_BOX}\s?)?\(?(?P<points>{NUMBER})\s?(?:{POINTS_WORD}\s?[-–—=:]?|\.?\s?[-–—=](?!\d)|{_BOX}|(?<=\(\d)\)|(?<=\d\s)(?!степен|стади|класс)(?=[а-я]{{3}}))\s*(?P<text>.*)"
)
_TRAILING = re.compile(
    rf"(?P<text>.*?)(?:(?:\s[-–—]\s|[–—:=]\s?|\s)(?P<points>{NUMBER})\s?{POINTS_WORD}|(?:{_BOX}|=|\.{{3}}|…|\s[-–—]\s)\s?(?P<bare>{NUMBER})"
    rf"|\((?P<bracketed>{NUMBER})(?:\s?{POINTS_WORD})?\))[.;,]?",
    re.DOTALL,
)
_AFTER_OPTION = re.compile(
    r"(?:(?<=[□❑☐] \d)|(?<=[а-я]=\d)|(?<= = \d)|(?<= = \d,\d))\s+"
    r"|[;,]\s(?=\d\s?(?:балл\w*\s?)?[-–—=]\s?[а-яА-Я])|(?<=[–-] \d)[;,]\s(?=[Нн]ет|[Дд]а\b)"
)
_NUMBERED = re.compile(r"\(?(\d{1,2})(?:\.?[a-cа-вA-CА-В](?=[.)]))?(?:(?:\s?[.)]\s*|\s[-–—]\s|\s)(?=[А-ЯЁA-Z«])|[.)]$)")
_STATEMENT = re.compile(r"^(\d)\s(?=[А-ЯЁ])")
_DOTTED = re.compile(r"^(\d)\.\s(?=[А-ЯЁ])")
_WEIGHT = re.compile(rf"(?:(?:Кажд|Фактор)\D{{0,60}}|По )?([1-9])\s?{POINTS_WORD}[^\d–—-]{{0,30}}", re.IGNORECASE)
_LONGEST_TITLE = 400


def option_of(line: str, leading: bool) -> Option | None:
    found = (_LEADING if leading else _TRAILING).fullmatch(line)
    if not found:
        return None
    printed = next(filter(None, (value for name, value in found.groupdict().items() if name != "text")))
    return Option(text=found["text"].strip(" .…;-–—•") or printed, points=number(printed))


def option_lines(text: str) -> list[str]:
    """Short options run together on a line."""
    return [piece for line in text.split("\n") for piece in _AFTER_OPTION.split(line) if piece]


@dataclass
class _Question:
    above: list[str]
    options: list[Option] = field(default_factory=list)

    @property
    def title(self) -> str:
        """The numbered line among those above the options, or else the last of them."""
        return next(
            (line for line in reversed(self.above) if _NUMBERED.match(line)), self.above[-1] if self.above else ""
        )


def listed_items(lines: list[str]) -> list[Item]:
    """A scale prints its points always before the answer or always after it."""
    # Where a line opens with «0 Я…», «1 Я…» is an answer too, and not a numbered question.
    if sum(bool(_STATEMENT.match(line)) and line[0] == "0" for line in lines) > 1:
        lines = [_STATEMENT.sub(r"\1 – ", line) for line in lines]
    # Questions are never numbered from 0.
    dotted = [int(found[1]) for line in lines if (found := _DOTTED.match(line))]
    if len(dotted) > 2 and dotted == list(range(len(dotted))):
        lines = [_DOTTED.sub(r"\1 – ", line) for line in lines]
    questions = max((_questions(lines, leading) for leading in (True, False)), key=_option_count)
    if signs := _signs(lines, questions):
        return signs
    if not questions or any(len(question.options) < 2 for question in questions):
        return []
    titles = [question.title for question in questions]
    if len(questions) > 1 and not _are_in_order(titles):
        return []
    if len(questions) > 1 and not all(0 < len(title) < _LONGEST_TITLE for title in titles):
        return []
    return [Item(text=title, options=question.options) for title, question in zip(titles, questions, strict=True)]


def _are_in_order(titles: list[str]) -> bool:
    """All are numbered from 1 or none is. «1a» and «1b» share a number."""
    marks = [found for title in titles if (found := _NUMBERED.match(title))]
    numbers = [value for value, _ in groupby(int(mark[1]) for mark in marks)]
    return not marks or (
        len({mark[0] for mark in marks}) == len(titles) and numbers == list(range(1, len(numbers) + 1))
    )


def _signs(lines: list[str], questions: list[_Question]) -> list[Item]:
    """«Кашель – 1 балл» line after line, when they cannot be the answers to questions."""
    signs = [option for line in lines if (option := option_of(line, leading=False))]
    groups = [[option.points for option in question.options] for question in questions]
    if (
        len(signs) < 3
        or len(signs) != _option_count(questions)
        or any(len(group) > 1 and is_monotonic(group) for group in groups)
    ):
        return []
    if any(sign.text[0].islower() for sign in signs) and not all(sign.text[0].islower() for sign in signs):
        return []
    return [yes_or_no(sign.text, sign.points) for sign in signs if may_be_signs([each.points for each in signs])]


def weighted_signs(lines: list[str]) -> list[Item]:
    """Risk factors listed under «1 балл», «2 балла» and so on."""
    groups: list[tuple[int, list[str]]] = []
    for line in lines:
        if weight := _WEIGHT.fullmatch(line):
            groups.append((int(weight[1]), []))
        elif groups and groups[-1][1] and (line[0].islower() or line[0] == "("):
            groups[-1][1][-1] += f" {line}"
        elif groups:
            groups[-1][1].append(line.lstrip("-–•□❑☐ "))
    if len(groups) < 2 or not all(signs for _, signs in groups) or any(len(signs) < 2 for _, signs in groups[:2]):
        return []
    items = [yes_or_no(sign, points) for points, signs in groups for sign in signs]
    return [] if any("балл" in item.text for item in items) else items


def _option_count(questions: list[_Question]) -> int:
    return sum(len(question.options) for question in questions)


def _questions(lines: list[str], leading: bool) -> list[_Question]:
    questions: list[_Question] = []
    above: list[str] = []
    for line in lines:
        option = option_of(line, leading)
        if option and (not questions or _has_title(above, option, questions[-1])):
            questions.append(_Question(above, [option]))
        elif option:
            # With points after the answer, its first lines come before them.
            option.text = " ".join([*above, option.text])
            questions[-1].options.append(option)
        elif leading and questions and not above and (line[0].islower() or line[0] == "("):
            questions[-1].options[-1].text += f" {line}"
        else:
            above.append(line)
            continue
        above = []
    return questions


def _has_title(lines: list[str], option: Option, last: _Question) -> bool:
    """Lines between two options start a question, unless the second option's points go on from those before."""
    goes_on = len(last.options) > 1 and is_monotonic([each.points for each in (*last.options, option)])
    return any(map(_NUMBERED.match, lines)) or (bool(lines) and not goes_on and not lines[-1].endswith((";", ",")))


def numbered_questions(lines: list[str]) -> list[str]:
    """The longest run of lines numbered from 1, each with the lines that it wraps onto."""
    runs: list[list[str]] = [[]]
    wraps = False
    for line in lines:
        found = _NUMBERED.match(line)
        if found and int(found[1]) == 1:
            runs.append([line])
        elif found and int(found[1]) == len(runs[-1]) + 1:
            runs[-1].append(line)
        elif wraps and line[0].islower():
            runs[-1][-1] += f" {line}"
            continue
        wraps = bool(runs[-1]) and runs[-1][-1] == line
    return [re.sub(r"\s*[□❑☐\uf000-\uf8ff]", "", question) for question in max(runs, key=len)]
