"""Blocks to sections: the template's parts and the numbered headings within them."""

import re
from dataclasses import replace

from klinrek.parse.grades import read_grade
from klinrek.parse.section import Part, Section, line_of
from klinrek.parse.template import APPENDIX_RANK, Slot, template_slot
from klinrek.parse.wording import opens_in_lower_case, recommends
from klinrek.read.blocks import Block
from klinrek.read.markers import is_number
from klinrek.russian.drugs import DrugNames

_NUMBERED = re.compile(r"((?:\d{1,2}|З)(?:\s?\.\s?\d{1,2}){0,5})(\s?\.?)\s*(?=[«\"#]?[^\W\d])")
_LEADERS = re.compile(r"(?:\.\s?){4,}|…{2,}|_{4,}")
_LONGEST_HEADING = 420
_CONTENTS_PAGES = 9
_FEWEST_PARTS = 4

Number = tuple[int, ...]


def outline(blocks: list[Block], drugs: DrugNames) -> tuple[list[Section], bool]:
    """The sections in order, and whether the document follows the template."""
    start = _body_start(blocks)
    walk = _Walk(blocks, drugs, templated=True)
    walk.run(start)
    if len({section.path[0] for section in walk.sections if section.part in (Part.OVERVIEW, Part.CARE)}) >= 2:
        return walk.sections, True
    walk = _Walk(blocks, drugs, templated=False)
    walk.run(0)
    return walk.sections, False


def _title(block: Block) -> str:
    return line_of(block) if is_number(block.marker) else block.text


def _slot(block: Block) -> Slot | None:
    may_be = block.kind in ("heading", "paragraph", "item") and len(block.text) < _LONGEST_HEADING
    return template_slot(_title(block)) if may_be and not opens_in_lower_case(block.text) else None


def _body_start(blocks: list[Block]) -> int:
    """Past the contents, which list the whole template before the headings begin again from the top."""
    listed: set[int] = set()
    for index, block in enumerate(blocks):
        slot = _slot(block)
        if block.pages[:1] > [_CONTENTS_PAGES] and len(listed) < _FEWEST_PARTS:
            break
        if slot and 0 < slot.rank <= 4 and max(listed, default=0) >= 8 and not _LEADERS.search(block.text):
            return index
        if slot:
            listed.add(slot.rank)
        if (
            len(block.text) > 2 * _LONGEST_HEADING
            and block.is_text
            and listed - {0}
            and not _LEADERS.search(block.text)
            and max(listed) < 5
        ):
            break
    return 0


def _stands_out(block: Block) -> bool:
    return block.kind == "heading" or block.bold > 0.7 or block.size > 1.12 or block.underlined or block.text.isupper()


class _Walk:
    def __init__(self, blocks: list[Block], drugs: DrugNames, templated: bool) -> None:
        self._blocks, self._drugs, self._templated = blocks, drugs, templated
        self._slot = Slot(Part.FRONT if templated else Part.OTHER, -1)
        self._open: list[tuple[Number, str]] = []
        self._appendices: set[str] = set()
        self.sections = [Section(self._slot.part, [], drugs)]

    def run(self, start: int) -> None:
        for index in range(start, len(self._blocks)):
            block = self._blocks[index]
            if self._completes_heading(block):
                continue
            slot = _slot(block) if self._templated else None
            if slot and self._opens_part(index, slot):
                self._enter(slot, block)
            elif (number := self._heading_number(index)) is not None:
                self._descend(number, block)
            else:
                self.sections[-1].blocks.append(block)

    def _enter(self, slot: Slot, block: Block) -> None:
        self._slot = slot
        self._appendices.add(slot.number)
        printed = _NUMBERED.match(_title(block))
        top = (
            (_number_of(printed) if printed else (int(slot.number),))
            if slot.number.isdigit() and slot.rank < APPENDIX_RANK
            else ()
        )
        self._open = [(top, _tidy(_title(block)))]
        self._start_section(block)

    def _descend(self, number: Number, block: Block) -> None:
        above = [
            (n, title) for n, title in self._open if len(n) < len(number) and (len(n) < 2 or n == number[: len(n)])
        ]
        self._open = [*above, (number, _tidy(_title(block)))]
        if len(number) == 1 and self._slot.part is Part.OVERVIEW:
            self._slot = Slot(Part.CARE, 4)
        self._start_section(block)

    def _start_section(self, block: Block) -> None:
        self.sections.append(Section(self._slot.part, [title for _, title in self._open], self._drugs, block))

    def _completes_heading(self, block: Block) -> bool:
        """A long heading may have been read as two paragraphs, and «Приложение В» may stand above its title."""
        section = self.sections[-1]
        heading = section.heading
        if (
            not heading
            or section.blocks
            or block.kind not in ("paragraph", "heading")
            or (_slot(block)
            and not opens_in_lower_case(block.text))
        ):
            return False
        bare = self._slot.rank == APPENDIX_RANK and len(section.path[-1]) < 17 and _stands_out(block)
        alike = abs(block.size - heading.size) < 0.1 and abs(block.bold - heading.bold) < 0.4
        wrapped = (
            alike
            and (opens_in_lower_case(block.text) or block.text[0] == "(")
            and not heading.text.endswith((".", ":"))
        )
        if not (bare or wrapped) or len(block.text) > 300 or (block.text.endswith(".") and not _stands_out(block)):
            return False
        section.heading = heading.joined(replace(block, kind="paragraph"))
        section.path[-1] = f"{section.path[-1]} {block.text}"
        self._open[-1] = (self._open[-1][0], section.path[-1])
        if bare and len(section.path) == 1:
            self._slot = template_slot(section.path[0]) or self._slot
            section.part = self._slot.part
        return True

    def _opens_part(self, index: int, slot: Slot) -> bool:
        block, current = self._blocks[index], self._slot
        if _LEADERS.search(block.text) or (block.marker and not is_number(block.marker)):
            return False
        if slot.rank == APPENDIX_RANK:
            return self._opens_appendix(block, slot)
        if slot.rank < current.rank or slot.part is current.part is not Part.CARE:
            # Some guidelines put these two after an appendix.
            late = slot.part in (Part.QUALITY, Part.REFERENCES) and all(s.part is not slot.part for s in self.sections)
            return late and _stands_out(block)
        if not slot.number:
            return True
        printed = _NUMBERED.match(_title(block))
        full_title = len(block.text) > 60 and "показани" in block.text
        if slot.rank == current.rank or recommends(block.text):
            return False
        if printed and self._open and self._open[0][0]:
            step = _number_of(printed)[0] - self._open[0][0][0]
            return (0 < step <= 3 and (_stands_out(block) or full_title)) or (full_title and _stands_out(block))
        prominent = block.size > 1.12 or block.level == 1 or full_title or slot.part is Part.OVERVIEW or slot.rank >= 9
        return (
            (_stands_out(block) or bool(printed))
            and (prominent or bool(printed))
            and slot.rank <= max(current.rank, 3) + 2
        )

    def _opens_appendix(self, block: Block, slot: Slot) -> bool:
        """A cross-reference can wrap so that «Приложение Г1» starts a line, and an appendix can list the others."""
        if self._slot.rank < 5:
            return False
        if self._slot.rank < 11:
            return _stands_out(block) and slot.part in (Part.TEAM, Part.METHOD)
        if re.search(r"^[^(]*\)", block.text[:22]):
            return False
        known = slot.part in (Part.TEAM, Part.METHOD, Part.PATIENT) or self._slot.part in (
            Part.TEAM,
            Part.PATIENT,
            Part.REFERENCES,
        )
        return (
            _stands_out(block)
            or block.centred
            or known
            or (slot.number not in self._appendices and not block.text.endswith((";", ",")))
        )

    def _heading_number(self, index: int) -> Number | None:
        block = self._blocks[index]
        if self._slot.part not in (Part.OVERVIEW, Part.CARE) and self._templated:
            return None
        if block.kind in ("table", "figure") or block.footnote or len(block.text) > _LONGEST_HEADING:
            return None
        title = _title(block)
        found = _NUMBERED.match(title)
        if (
            not found
            or _LEADERS.search(title)
            or (opens_in_lower_case(title[found.end() :]) and not _stands_out(block))
        ):
            return None
        following = self._blocks[index + 1 : index + 2]
        if recommends(title) and (not _stands_out(block) or any(read_grade(after.text) for after in following)):
            return None
        number = _number_of(found)
        return number if self._fits(number, block) else None

    def _fits(self, number: Number, block: Block) -> bool:
        current = self._open[-1][0] if self._open else ()
        if len(number) == 1:
            follows = number[0] == (current[0] if current else 0) + 1
            if not self._templated:
                return follows and _stands_out(block)
            top = next(s.heading for s in reversed(self.sections) if s.heading and len(s.path) == 1)
            return follows and _stands_out(block) and block.size > max(top.size - 0.05, 1.12)
        if not current or number[0] != current[0]:
            nearby = not current or abs(number[0] - current[0]) <= 1
            return _stands_out(block) and (nearby or number[1:] > current[1:]) and not block.text.endswith(";")
        if _stands_out(block):
            return True
        sentence = block.text.endswith((";", ",")) or (len(block.text) > 150 and block.text.endswith((".", "]")))
        return _succeeds(current, number) and not sentence


def _succeeds(current: Number, number: Number) -> bool:
    """The first below the current heading, or about the next at one of its levels."""
    for depth, value in enumerate(number):
        before = current[depth] if depth < len(current) else 0
        if value != before:
            return 0 < value - before <= 2 and all(rest <= 1 for rest in number[depth + 1 :])
    return False


def _number_of(found: re.Match[str]) -> Number:
    return tuple(int(part) for part in found[1].replace("З", "3").split("."))


def _tidy(title: str) -> str:
    """«3. 1Лечение» as «3.1 Лечение»."""
    found = _NUMBERED.match(title)
    if not found or (found[1] == "З" and "." not in found[2]):
        return title
    return f"{found[1].replace(' ', '')}{found[2].strip()} {title[found.end() :]}"
