"""Telling a numbered heading from a numbered list, a classification or a wrapped cross-reference."""

import re
from itertools import pairwise
from typing import NamedTuple

from klinrek.parse.grades import read_grade
from klinrek.parse.section import line_of
from klinrek.parse.template import is_standard_subsection
from klinrek.parse.wording import opens_in_lower_case, recommends
from klinrek.read.blocks import Block
from klinrek.read.markers import is_number

LONGEST_HEADING = 420
_LONGEST_PLAIN = 130
LEADERS = re.compile(r"(?:\.\s?){4,}|…{2,}|_{4,}")
# OCR reads 1 and 3 as letters.
_NUMBERED = re.compile(
    r"(?:(?:Раздел|РАЗДЕЛ|Глава|ГЛАВА) (?=\d\. ))?"
    r"((?:\d{1,2}|[ЗI](?=\s?\.))(?:\s?[.,]\s?(?:\d{1,2}|З(?=[.\s]))){0,5})(\s?\.?)\s*(?=[«\"#]?[^\W\d])"
)

Number = tuple[int, ...]


class Numbered(NamedTuple):
    number: Number
    heading: str
    """With the number spelt cleanly: «3. 1Лечение» is «3.1 Лечение»."""
    title: str


def printed_heading(block: Block) -> str:
    return line_of(block) if is_number(block.marker) else block.text


def numbered(block: Block) -> Numbered | None:
    if block.kind in ("table", "figure") or block.footnote or len(block.text) > LONGEST_HEADING:
        return None
    text = printed_heading(block)
    found = _NUMBERED.match(text)
    if not found or LEADERS.search(text):
        return None
    digits, title = found[1].translate(str.maketrans("ЗI,", "31.", " ")), text[found.end() :]
    return Numbered(tuple(map(int, digits.split("."))), f"{digits}{found[2].strip()} {title}", title)


def stands_out(block: Block) -> bool:
    return block.kind == "heading" or block.bold > 0.7 or block.size > 1.12 or block.underlined or block.text.isupper()


def is_subsection(blocks: list[Block], index: int, found: Numbered, current: Number) -> bool:
    """Whether a block numbered like 3.2 opens a subsection after the one numbered `current`."""
    block, number = blocks[index], found.number
    if opens_in_lower_case(found.title) and not (stands_out(block) and _succeeds(current, number)):
        return False
    graded = any(read_grade(after.text) for after in blocks[index + 1 : index + 2])
    if recommends(found.title) and (graded or not stands_out(block)):
        return False
    nearby = not current or abs(number[0] - current[0]) <= 1
    if len(number) == 2 and nearby and is_standard_subsection(found.title) and not block.text.endswith((";", ",")):
        return True
    if _is_listed(blocks, index, number) or (current[:1] == (1,) and not _succeeds(current, number)):
        return False
    if stands_out(block):
        return (nearby or number[1:] > current[1:]) and not block.text.endswith(";")
    sentence = block.text.endswith((";", ",")) or (len(block.text) > 150 and block.text.endswith((".", "]")))
    # One heading that was missed must not take all the later ones with it.
    further_on = number[:1] == current[:1] and number > current and len(block.text) < _LONGEST_PLAIN
    return not sentence and (_succeeds(current, number) or (further_on and not block.text.endswith((".", ":"))))


def is_in_list(blocks: list[Block], index: int, found: Numbered) -> bool:
    """Whether «3. Лечение» has a «2.» or a «4.» beside it."""
    beside = filter(None, map(numbered, blocks[max(index - 1, 0) : index + 2]))
    return any(len(other.number) == 1 and abs(other.number[0] - found.number[0]) == 1 for other in beside)


def _is_listed(blocks: list[Block], index: int, number: Number) -> bool:
    """Headings have text under them. A line followed at once by another number that is not its child is a list's."""
    following = [numbered(block) for block in blocks[index + 1 : index + 4]]
    run = [number]
    for found in following:
        if not found or len(found.number) < 2 or is_standard_subsection(found.title):
            break
        run.append(found.number)
    sideways = sum(later[: len(earlier)] != earlier for earlier, later in pairwise(run))
    return sideways >= 2 or (sideways == 1 and not stands_out(blocks[index]) and run[1][: len(number)] != number)


def _succeeds(current: Number, number: Number) -> bool:
    """The first below the current heading, or about the next at one of its levels."""
    for depth, value in enumerate(number):
        before = current[depth] if depth < len(current) else 0
        if value != before:
            return 0 < value - before <= 2 and all(rest <= 1 for rest in number[depth + 1 :])
    return False
