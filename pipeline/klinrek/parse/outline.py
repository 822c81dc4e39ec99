"""Blocks to sections: the template's parts and the numbered headings within them."""

import re

from klinrek.parse.grades import read_grade
from klinrek.parse.numbering import (
    LEADERS,
    LONGEST_HEADING,
    Number,
    Numbered,
    is_in_list,
    is_subsection,
    numbered,
    printed_heading,
    stands_out,
)
from klinrek.parse.section import Part, Section
from klinrek.parse.template import (
    APPENDIX_RANK,
    REFERENCES,
    Slot,
    is_standard_subsection,
    numbered_slot,
    template_slot,
    tidy_appendix,
)
from klinrek.parse.wording import opens_in_lower_case, recommends
from klinrek.read.blocks import Block
from klinrek.read.markers import is_number
from klinrek.russian.drugs import DrugNames

_NUMBERED_PARTS = (Part.OVERVIEW, Part.CARE)
_OPENING_PARTS = (Part.KEYWORDS, Part.ABBREVIATIONS, Part.TERMS, Part.OVERVIEW)
_UNGRADED_PARTS = (Part.FRONT, Part.CONTENTS, Part.ABBREVIATIONS, Part.TERMS, Part.REFERENCES, Part.TEAM, Part.PATIENT)
_CONTENTS_PAGES = 9
_CITED_WORK = re.compile(r"(?:19|20)\d\d\s?[;.,]|\bdoi\b")
_UNTEMPLATED_TOP = re.compile(r"(?:[IVX]{2,5}|[VX])\.\s?[А-Я].{0,200}$|Приложение\s?№?\s?\w{1,2}\b.{0,200}$")


def outline(blocks: list[Block], drugs: DrugNames) -> tuple[list[Section], bool]:
    """The sections in order, and whether the document follows the template."""
    sections = _Walk(blocks, drugs, Part.FRONT).run(_body_start(blocks))
    if len({section.path[0] for section in sections if section.part in _NUMBERED_PARTS}) >= 2:
        return _with_graded_text_kept(sections), True
    return _Walk(blocks, drugs, Part.OTHER).run(0), False


def _with_graded_text_kept(sections: list[Section]) -> list[Section]:
    """If a heading was missed, recommendations must not be dropped or hidden with the part that they fell into."""
    for section in sections:
        if section.part in _UNGRADED_PARTS and sum(bool(read_grade(block.text)) for block in section.blocks) >= 2:
            section.part = Part.CARE
    return sections


def _slot(block: Block) -> Slot | None:
    may_be = block.kind not in ("table", "figure") and len(block.text) < LONGEST_HEADING
    return template_slot(printed_heading(block)) if may_be and not opens_in_lower_case(block.text) else None


def _body_start(blocks: list[Block]) -> int:
    """Past the contents, which list the template to its end before the headings begin again from the top."""
    listed_to_the_end = False
    for index, block in enumerate(blocks):
        if not listed_to_the_end and (block.pages[:1] > [_CONTENTS_PAGES] or (not block.pages and index > 80)):
            break
        slot = _slot(block)
        if slot and slot.part in _OPENING_PARTS and listed_to_the_end and not LEADERS.search(block.text):
            if _has_text_under(blocks, index):
                return index
            listed_to_the_end = False
        listed_to_the_end |= bool(re.search(r"(?i)список литературы|приложение\s?А\s?[12]", block.text))
    return 0


def _has_text_under(blocks: list[Block], index: int) -> bool:
    """In the body, unlike the contents, headings are soon followed by something else."""
    following = blocks[index + 1 : index + 7]
    return any(not (_slot(block) or numbered(block) or LEADERS.search(block.text)) for block in following)


class _Walk:
    def __init__(self, blocks: list[Block], drugs: DrugNames, opening: Part) -> None:
        self._blocks, self._drugs = blocks, drugs
        self._templated = opening is Part.FRONT
        self._slot = Slot(opening, -1)
        self._open: list[tuple[Number, str]] = []
        self._sections = [Section(opening, [], drugs)]

    def run(self, start: int) -> list[Section]:
        for index, block in enumerate(self._blocks[start:], start):
            slot = _slot(block) if self._templated else None
            found = numbered(block)
            if self._completes_heading(block, slot):
                self._extend_heading(block)
            elif slot and self._opens_part(index, slot, found):
                self._enter(block, slot, found)
            elif not self._templated and _UNTEMPLATED_TOP.match(block.text) and stands_out(block):
                self._open = [((), block.text)]
                self._start_section(block)
            elif self._opens_untitled_references(index):
                self._slot, self._open = REFERENCES, []
                self._start_section(None)
                self._sections[-1].blocks.append(block)
            elif found and self._opens_section(index, found):
                self._descend(block, found)
            else:
                self._sections[-1].blocks.append(block)
        return self._sections

    @property
    def _current(self) -> Number:
        return self._open[-1][0] if self._open else ()

    def _enter(self, block: Block, slot: Slot, found: Numbered | None) -> None:
        self._slot = slot
        if slot.rank == APPENDIX_RANK:
            self._open = [((), tidy_appendix(printed_heading(block)))]
        elif found:
            self._open = [(found.number, found.heading)]
        else:
            self._open = [((int(slot.number),) if slot.number else (), block.text)]
        self._start_section(block)

    def _descend(self, block: Block, found: Numbered) -> None:
        """Subsections numbered below their section's number are the author's slip; those above it have left it."""
        number = found.number
        above = [(n, title) for n, title in self._open if 0 < len(n) < len(number) and n == number[: len(n)]]
        top = self._open[:1]
        left = top and (top[0][0] == (number[0] - 1,) or (self._templated and len(top[0][0]) != 1))
        if not above and len(number) > 1 and not left:
            above = top
        if not above and self._templated:
            self._slot = numbered_slot(number[0])
        self._open = [*above, (number, found.heading)]
        self._start_section(block)

    def _start_section(self, block: Block | None) -> None:
        self._sections.append(Section(self._slot.part, [title for _, title in self._open], self._drugs, block))

    def _completes_heading(self, block: Block, slot: Slot | None) -> bool:
        """A long heading may have been read as two paragraphs, and «Приложение В» may stand above its title."""
        section = self._sections[-1]
        heading = section.heading
        if not heading or section.blocks or block.kind not in ("paragraph", "heading") or len(block.text) > 300:
            return False
        if self._slot.rank == APPENDIX_RANK and len(section.path[-1]) < 17:
            return stands_out(block) if not slot else not slot.number and slot.rank == APPENDIX_RANK
        alike = abs(block.size - heading.size) < 0.1 and abs(block.bold - heading.bold) < 0.4
        goes_on = (opens_in_lower_case(block.text) or block.text[0] == "(") and not heading.text.endswith((".", ":"))
        return alike and goes_on and (stands_out(block) or not block.text.endswith("."))

    def _extend_heading(self, block: Block) -> None:
        section = self._sections[-1]
        section.heading = section.heading and section.heading.joined(block)
        section.path[-1] += f" {block.text}"
        self._open[-1] = (self._current, section.path[-1])
        if self._slot.rank == APPENDIX_RANK:
            self._slot = template_slot(section.path[0]) or self._slot
            section.part = self._slot.part

    def _opens_part(self, index: int, slot: Slot, found: Numbered | None) -> bool:
        block, current = self._blocks[index], self._slot
        if LEADERS.search(block.text) or (block.marker and not is_number(block.marker)):
            return False
        if slot.rank == APPENDIX_RANK:
            return self._opens_appendix(block, slot)
        if slot.part in (Part.QUALITY, Part.REFERENCES):
            # Some guidelines put these two after an appendix.
            first = all(section.part is not slot.part for section in self._sections)
            in_order = Part.CARE in (current.part, *(section.part for section in self._sections))
            plain_title = len(block.text) < 60 and slot.rank > current.rank
            return first and in_order and (stands_out(block) or plain_title)
        if not slot.number:
            return slot.rank >= current.rank and slot.part is not current.part
        return slot.rank > current.rank and not recommends(block.text) and self._opens_numbered_part(index, slot, found)

    def _opens_numbered_part(self, index: int, slot: Slot, found: Numbered | None) -> bool:
        """«Лечение» is also a list item and a subheading; the template's long titles are nothing else."""
        block = self._blocks[index]
        unmistakable = slot.number in "167" or (len(block.text) > 60 and "показани" in block.text)
        if unmistakable and (stands_out(block) or found):
            return slot.rank <= max(self._slot.rank, 4) + 4
        if found and self._current:
            in_its_place = found.number == (int(slot.number),) and self._is_plain_heading(index, found)
            return (stands_out(block) or in_its_place) and 0 < found.number[0] - self._current[0] <= 2
        prominent = block.size > 1.12 or block.level == 1 or (unmistakable and not block.text.endswith("."))
        return prominent and slot.rank <= max(self._slot.rank, 3) + 1

    def _is_plain_heading(self, index: int, found: Numbered) -> bool:
        """In a document whose sections are not set apart by their type."""
        above = next(section.heading for section in reversed(self._sections) if section.heading)
        unpunctuated = self._blocks[index].text[-1].isalpha()
        return unpunctuated and not stands_out(above) and not is_in_list(self._blocks, index, found)

    def _opens_appendix(self, block: Block, slot: Slot) -> bool:
        """A cross-reference can wrap so that «Приложение Г1» starts a line, and an appendix can list the others."""
        current = self._slot
        if current.part is Part.CARE:
            return stands_out(block) and slot.part in (Part.TEAM, Part.METHOD)
        if current.part is not Part.QUALITY and current.part is not Part.REFERENCES and current.rank < APPENDIX_RANK:
            return False
        if not slot.number:
            unseen = all(section.part is not slot.part for section in self._sections)
            return unseen and (stands_out(block) or slot.part is Part.SCALES) and current.part is not Part.SCALES
        if re.match(r"[^(]*\)", block.text[:22]):
            return False
        # Text must not be dropped with the working group, nor reach patients with their appendix.
        closes = current.part in (Part.TEAM, Part.PATIENT, Part.REFERENCES)
        return closes or stands_out(block) or block.centred or not block.text.endswith((";", ","))

    def _opens_untitled_references(self, index: int) -> bool:
        """The list is known by its look when its heading was not read."""
        late = self._slot.part is Part.QUALITY or (self._slot.part is Part.CARE and self._slot.number >= "5")
        if not late or not re.match(r"\[?1[.)\]]", printed_heading(self._blocks[index])):
            return False
        return sum(bool(_CITED_WORK.search(block.text)) for block in self._blocks[index : index + 12]) >= 9

    def _opens_section(self, index: int, found: Numbered) -> bool:
        block, current = self._blocks[index], self._current
        if self._templated and self._slot.part not in _NUMBERED_PARTS:
            # The heading of section 1 may be a picture, or misread.
            standard = found.number[0] == 1 and len(found.number) == 2 and is_standard_subsection(found.title)
            return standard and self._slot.part in _OPENING_PARTS
        if len(found.number) > 1:
            return is_subsection(self._blocks, index, found, current)
        if found.number[0] != (current[0] if current else 0) + 1 or not stands_out(block) or recommends(block.text):
            return False
        tops = [section.heading.size for section in self._sections if section.heading and len(section.path) == 1]
        return not self._templated or block.level == 1 or block.size > max([1.12, *(size - 0.05 for size in tops[-1:])])
