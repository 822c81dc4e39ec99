"""Finding where each thesis starts and where its comment ends, by working back from the grade lines."""

import re
from collections import Counter
from dataclasses import dataclass, field

from klinrek.model.units import Grade
from klinrek.parse.grades import read_grade
from klinrek.parse.section import Section
from klinrek.parse.wording import advises, comment_opening, is_caption, is_note, opens_in_lower_case, recommends
from klinrek.read.blocks import Block

_LABEL = re.compile(r"[(–-]?\s?(?:[Дд]ля|[Уу]|[Пп]ри|[Вв] отношении)\s.{2,110}")
_CONNECTIVE = re.compile(r"(?:и\s?/\s?или|или|либо|и)[\s:,]*", re.IGNORECASE)
_CITATION_ONLY = re.compile(r"[\[\]\d\s,;.–—-]+")


@dataclass
class Thesis:
    """Indexes of a section's blocks."""

    own: list[int]
    lead_in: list[int] = field(default_factory=list)
    """Of an earlier thesis, when this one is a sub-item with a grade of its own."""
    grades: list[Grade] = field(default_factory=list)
    grade_blocks: list[int] = field(default_factory=list)
    """The grade lines and their labels."""
    comment: list[int] = field(default_factory=list)

    @property
    def end(self) -> int:
        return max(self.own + self.grade_blocks + self.comment) + 1


def find_theses(section: Section) -> list[Thesis]:
    finder = _Finder(section)
    graded = finder.graded()
    theses = sorted(graded + finder.ungraded(graded), key=lambda thesis: thesis.own[0])
    for thesis, following in zip(theses, [*theses[1:], None], strict=False):
        thesis.comment += finder.comment(thesis.end, following.own[0] if following else len(section.blocks))
    return theses


class _Finder:
    def __init__(self, section: Section) -> None:
        self._section, self._blocks = section, section.blocks
        self._grades = {
            index: grade
            for index in section.free()
            if self._blocks[index].is_text and (grade := read_grade(self._blocks[index].text))
        }
        before_grades = [self._blocks[index - 1] for index in self._grades if index]
        bullets = Counter(block.marker for block in before_grades if recommends(block.text))
        self._bullet = bullets.most_common(1)[0][0] if bullets else "•"

    def graded(self) -> list[Thesis]:
        theses: list[Thesis] = []
        for index, grade in self._grades.items():
            previous = theses[-1] if theses else None
            region = [i for i in range(previous.end if previous else 0, index) if self._is_running_text(i)]
            if previous and self._is_stacked(previous, region, index):
                self._stack(previous, region, index)
            elif thesis := self._thesis_in(region, previous):
                thesis.grades.append(grade)
                thesis.grade_blocks.append(index)
                self._take_tail(thesis, index)
                theses.append(thesis)
        for thesis in theses:
            self._label_grades(thesis)
        return theses

    def _is_running_text(self, index: int) -> bool:
        block = self._blocks[index]
        if not self._section.is_free(index) or block.footnote or index in self._grades:
            return False
        return block.kind == "heading" or (block.is_text and not self._belongs_to_inset(index))

    def _belongs_to_inset(self, index: int) -> bool:
        block = self._blocks[index]
        if is_caption(block):
            return any(
                not near.is_text and near.kind != "heading" for near in self._blocks[max(index - 1, 0) : index + 3]
            )
        return (
            index > 0
            and is_note(block)
            and (self._blocks[index - 1].kind in ("table", "figure") or self._belongs_to_inset(index - 1))
        )

    def _is_label(self, index: int) -> bool:
        text = self._blocks[index].text
        return bool(_LABEL.fullmatch(text)) and not advises(text) and "[" not in text

    def _is_stacked(self, previous: Thesis, region: list[int], index: int) -> bool:
        if not region:
            return True
        if len(region) > 2 or region[0] != previous.end or not all(map(self._is_label, region)):
            return False
        first = previous.grade_blocks[0]
        return (
            self._trails_grade(region[0])
            or (len(previous.own) > 1 and self._is_label(first - 1))
            or self._is_label(first)
        )

    def _trails_grade(self, index: int) -> bool:
        """Whether a block goes on in the line of the grade before it."""
        block, before = self._blocks[index], self._blocks[index - 1]
        same_line = not block.boxes or not before.boxes or block.boxes[0] == before.boxes[-1]
        return index - 1 in self._grades and block.kind == "paragraph" and same_line and not block.text[0].isupper()

    def _stack(self, thesis: Thesis, labels: list[int], index: int) -> None:
        first = thesis.grade_blocks[0]
        if labels and len(thesis.own) > 1 and thesis.own[-1] == first - 1 and self._is_label(first - 1):
            thesis.grade_blocks.insert(0, thesis.own.pop())
        thesis.grades.append(self._grades[index])
        thesis.grade_blocks += [*labels, index]
        self._take_tail(thesis, index)

    def _take_tail(self, thesis: Thesis, index: int) -> None:
        """What follows a grade on its line is its label, or the thesis's references."""
        after = index + 1
        if after < len(self._blocks) and self._blocks[after].is_text and after not in self._grades:
            if _CITATION_ONLY.fullmatch(self._blocks[after].text):
                thesis.own.append(after)
            elif self._is_label(after) and self._trails_grade(after):
                thesis.grade_blocks.append(after)

    def _label_grades(self, thesis: Thesis) -> None:
        side = 1 if thesis.grade_blocks[0] in self._grades else -1
        lines = [index for index in thesis.grade_blocks if index in self._grades]
        for at, index in enumerate(lines):
            if index + side in thesis.grade_blocks and index + side not in self._grades:
                label = self._blocks[index + side].text.strip(" :;,.–-")
                thesis.grades[at] = thesis.grades[at].model_copy(update={"applies_to": label})

    def _thesis_in(self, region: list[int], previous: Thesis | None) -> Thesis | None:
        """`region` is the text between the last grade and this one."""
        headings = [at for at, index in enumerate(region) if self._blocks[index].kind == "heading"]
        if headings and headings[-1] < len(region) - 1:
            region, previous = (
                region[headings[-1] + 1 :],
                previous and replace_lead(previous, self._blocks[region[headings[-1]]]),
            )
        if not region:
            return None
        start = self._start_in(region, previous)
        own = region[start:]
        opening = next((at for at, index in enumerate(own) if at and comment_opening(self._blocks[index])), len(own))
        thesis = Thesis(own[:opening], comment=own[opening:])
        if previous and self._is_sub_item(thesis.own, previous):
            thesis.lead_in = previous.lead_in or self._lead_in_of(previous)
        return thesis

    def _start_in(self, region: list[int], previous: Thesis | None) -> int:
        blocks = [self._blocks[index] for index in region]
        openings = [at for at, block in enumerate(blocks) if comment_opening(block)]
        # After «Комментарии» comes the comment's own text, which may well say «рекомендуется».
        floor = openings[-1] + 1 if openings else 0
        if openings and openings[-1] > 0 and not any(self._opens_thesis(block) for block in blocks[floor:]):
            before = self._start_in(region[: openings[-1]], previous)
            if self._opens_thesis(blocks[before]) or (before == 0 and not comment_opening(blocks[0])):
                return before
        if floor == len(blocks):
            return floor - 1
        start = len(blocks) - 1
        while start > floor and self._continues(blocks, start, floor):
            start -= 1
        return start

    def _opens_thesis(self, block: Block) -> bool:
        if opens_in_lower_case(block.text) and block.marker != self._bullet:
            return False
        return recommends(block.text) and (block.italic < 0.7 or (bool(block.marker) and block.marker == self._bullet))

    def _continues(self, blocks: list[Block], at: int, floor: int) -> bool:
        """Whether a block is a later part of a thesis that starts above it."""
        block, above = blocks[at], blocks[at - 1]
        if _CONNECTIVE.fullmatch(above.text):
            return True
        if above.italic > 0.7 > block.italic and not (
            above.marker and above.marker == self._bullet and recommends(above.text)
        ):
            return False
        opener = next((b for b in reversed(blocks[floor:at]) if self._opens_thesis(b)), None)
        bulleted = bool(block.marker) and block.marker == self._bullet
        if self._opens_thesis(block):
            if bulleted:
                return opener is above and above.text.endswith(":") and opens_in_lower_case(block.text)
            return bool(opener and opener.marker and opener.marker == self._bullet)
        if opener:
            sibling = bulleted and opener.marker == block.marker and abs(opener.indent - block.indent) < 6
            return not (
                sibling and not opens_in_lower_case(block.text) and ":" not in opener.text[-25:] and advises(block.text)
            )
        if floor and at - 1 < floor + 0:
            return False
        fragment = (
            opens_in_lower_case(block.text) or _CITATION_ONLY.fullmatch(block.text) or (block.marker and not bulleted)
        )
        if floor and not any(b.marker and b.marker == self._bullet for b in blocks[floor:at]):
            return bool(fragment) and above.italic < 0.7 and above.text.endswith((":", ";", ","))
        return (
            bool(fragment)
            or (not bulleted and bool(above.marker) and above.marker == self._bullet)
            or (above.text.endswith(":")
            and not advises(block.text))
        )

    def _is_sub_item(self, own: list[int], previous: Thesis) -> bool:
        first = self._blocks[own[0]]
        if any(recommends(self._blocks[index].text) for index in own[:2]) and not opens_in_lower_case(first.text):
            return False
        lead_in = previous.lead_in or self._lead_in_of(previous)
        if not lead_in:
            return False
        earlier = self._blocks[next(index for index in previous.own if index not in lead_in)]
        alike = earlier.marker == first.marker and abs(earlier.indent - first.indent) < 12
        return (
            opens_in_lower_case(first.text)
            or (alike and not (first.marker == self._blocks[lead_in[0]].marker and advises(first.text)))
            or not advises(first.text)
        )

    def _lead_in_of(self, thesis: Thesis) -> list[int]:
        own = [index for index in thesis.own if index < thesis.grade_blocks[0]]
        colons = [
            at for at, index in enumerate(own[:-1]) if re.search(r":\s*(?:\[[^\]]*\])?\W*$", self._blocks[index].text)
        ]
        return own[: colons[0] + 1] if colons else own[:1] if len(own) > 1 else []

    def ungraded(self, graded: list[Thesis]) -> list[Thesis]:
        """Items that look like this section's theses and say «рекомендуется», with no grade."""
        taken = {index for thesis in graded for index in range(thesis.own[0], thesis.end)}
        theses: list[Thesis] = []
        in_comment = False
        for index, block in enumerate(self._blocks):
            if index in taken or block.kind == "heading":
                in_comment = False
            elif comment_opening(block):
                in_comment = True
            elif not self._is_running_text(index):
                continue
            elif self._is_ungraded(index, in_comment):
                theses.append(Thesis([index]))
                in_comment = False
            elif theses and theses[-1].end == index and self._is_listed_under(theses[-1], block):
                theses[-1].own.append(index)
        return theses

    def _is_ungraded(self, index: int, in_comment: bool) -> bool:
        block = self._blocks[index]
        if not recommends(block.text) or block.italic > 0.7 or opens_in_lower_case(block.text):
            return False
        if index and self._blocks[index - 1].text.endswith(":") and self._blocks[index - 1].kind != "heading":
            return False
        if block.marker:
            return block.marker == self._bullet
        return not in_comment and bool(re.match(r"(?:Не р|Р)екоменд", block.text)) and block.bold > 0.02

    def _is_listed_under(self, thesis: Thesis, block: Block) -> bool:
        opened = self._blocks[thesis.own[0]].text.rstrip().endswith(":")
        return opened and (block.kind == "item" or opens_in_lower_case(block.text))

    def comment(self, start: int, stop: int) -> list[int]:
        """The comment among the blocks between one thesis and the next. Tables and figures in it are stepped over."""
        indexes = [index for index in range(start, stop) if self._is_running_text(index)]
        if not indexes:
            return []
        first = self._blocks[indexes[0]]
        if not comment_opening(first) and not (first.italic > 0.7 and first.kind != "heading" and indexes[0] == start):
            return []
        comment = []
        for index in indexes:
            if self._blocks[index].kind == "heading":
                break
            comment.append(index)
        return comment


def replace_lead(previous: Thesis, heading: Block) -> Thesis | None:
    """A subheading ends a list of sub-items."""
    return None
