"""Items printed as lines of text: a question, then its answers with their points."""

import re
from dataclasses import dataclass, field

from klinrek.model.units import Item, Option
from klinrek.parse.scales.points import NUMBER, POINTS_WORD, is_monotonic, number

_BOX = r"(?:[□❑☐]|\|[_ ]+\|)"
_LEADING = re.compile(
    rf"(?:[-–•]\s|{_BOX}\s?)?\(?(?P<points>{NUMBER})\s?(?:{POINTS_WORD}\s?[-–—=:]?|\.?\s?[-–—=](?!\d)|{_BOX}|(?<=\d\s)(?!степен|стади|класс)(?=[а-я]{{3}}))\s*(?P<text>.*)"
)
_TRAILING = re.compile(
    rf"(?P<text>.*?)(?:(?:\s[-–—]\s|[–—:=]\s?|\s)(?P<points>{NUMBER})\s?{POINTS_WORD}|(?:{_BOX}|=|\.{{3}}|…|\s[-–—]\s)\s?(?P<bare>{NUMBER})"
    rf"|\((?P<bracketed>{NUMBER})(?:\s?{POINTS_WORD})?\))[.;,]?",
    re.DOTALL,
)
_AFTER_OPTION = re.compile(r"(?:(?<=[□❑☐] \d)|(?<=[а-я]=\d)|(?<= = \d)|(?<= = \d,\d))\s+")
_NUMBERED = re.compile(r"(\d{1,2})(?:\s?[.)]\s*|\s[-–—]\s|\s)(?=[А-ЯЁA-Z«])")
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
    questions = max((_questions(lines, leading) for leading in (True, False)), key=_option_count)
    if not questions or any(len(question.options) < 2 for question in questions):
        return []
    titles = [question.title for question in questions]
    numbers = [int(found[1]) for title in titles if (found := _NUMBERED.match(title))]
    if len(questions) > 1 and numbers and numbers != list(range(1, len(questions) + 1)):
        return []
    if len(questions) > 1 and not all(0 < len(title) < _LONGEST_TITLE for title in titles):
        return []
    return [Item(text=title, options=question.options) for title, question in zip(titles, questions, strict=True)]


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
