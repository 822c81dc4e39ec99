"""A thesis, and the running text of a section in which theses are sought."""

from collections import Counter
from dataclasses import dataclass, field

from klinrek.model.units import Grade
from klinrek.parse.grades import read_grade
from klinrek.parse.section import Section
from klinrek.parse.tables.captions import caption_above
from klinrek.parse.wording import is_caption, is_note, opens_in_lower_case, recommends
from klinrek.read.blocks import Block

ITALIC = 0.7


@dataclass
class LeadIn:
    """The opening of a thesis that its sub-items share."""

    blocks: list[int]
    cut: int | None = None
    """Where it ends in the last block, when the first sub-item runs on in the same paragraph."""


@dataclass
class Thesis:
    """Lists hold indexes of the section's blocks."""

    own: list[int]
    lead_in: LeadIn | None = None
    """Of an earlier thesis, when this one is a sub-item with a grade of its own."""
    grades: list[Grade] = field(default_factory=list)
    grade_blocks: list[int] = field(default_factory=list)
    """The grade lines and their labels."""
    labels: dict[int, int] = field(default_factory=dict)
    """A grade line's label."""
    comment: list[int] = field(default_factory=list)

    @property
    def end(self) -> int:
        return max(self.own + self.grade_blocks + self.comment) + 1


class Flow:
    def __init__(self, section: Section) -> None:
        self.section, self.blocks = section, section.blocks
        texts = [(index, self.blocks[index]) for index in section.free() if self.blocks[index].is_text]
        self.grades = {index: grade for index, block in texts if (grade := read_grade(block.text))}
        bullets = Counter(block.marker for _, block in texts if block.italic < ITALIC and recommends(block.text))
        bullets.update(
            self.blocks[index - 1].marker for index in self.grades if recommends(self.blocks[index - 1].text)
        )
        del bullets[""]
        self._bullet = bullets.most_common(1)[0][0] if bullets else "•"
        self._asides = self._find_asides()

    def running(self, start: int, stop: int) -> list[int]:
        """Free text and subheadings, without grade lines, footnotes, or tables and figures with their captions."""
        return [
            index
            for index in range(start, stop)
            if self.section.is_free(index) and index not in self.grades and index not in self._asides
        ]

    def has_thesis_bullet(self, block: Block) -> bool:
        return block.marker == self._bullet

    def opens_thesis(self, block: Block) -> bool:
        """Comments say «рекомендуется» too, but in italics."""
        if not recommends(block.text):
            return False
        return self.has_thesis_bullet(block) or (block.italic < ITALIC and not opens_in_lower_case(block.text))

    def _find_asides(self) -> set[int]:
        asides: set[int] = set()
        for index, block in enumerate(self.blocks):
            under_inset = index - 1 in asides and not self.blocks[index - 1].footnote
            if _is_inset(block) or block.footnote or self._captions_inset(index) or _annotates(block, under_inset):
                asides.add(index)
        return asides

    def _captions_inset(self, index: int) -> bool:
        block = self.blocks[index]
        if is_caption(block):
            return any(map(_is_inset, self.blocks[max(index - 1, 0) : index + 4]))
        # A title in bold needs no number, but a thesis that leads in its table may be bold too.
        above_table = any(below.table for below in self.blocks[index + 1 : index + 2])
        titled = above_table and block.bold > 0.85 and not recommends(block.text)
        return titled and bool(caption_above(self.section, index + 1))


def _is_inset(block: Block) -> bool:
    return block.kind in ("table", "figure")


def _annotates(block: Block, under_inset: bool) -> bool:
    """A note under a table, or small print that explains a mark."""
    small = block.is_text and block.size < 0.92 and not recommends(block.text)
    return is_note(block) or small if under_inset else small and block.text[0] in "#*"
