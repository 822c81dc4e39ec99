"""A section of a document, from which rules claim blocks to make units."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby
from typing import Any

from klinrek.model.units import Box, UnitType
from klinrek.read.blocks import Block, enclosing
from klinrek.read.markers import is_number
from klinrek.russian.drugs import DrugNames


class Part(Enum):
    """The parts of the legal template."""

    FRONT = auto()
    CONTENTS = auto()
    KEYWORDS = auto()
    ABBREVIATIONS = auto()
    TERMS = auto()
    OVERVIEW = auto()
    """Section 1."""
    CARE = auto()
    """Sections 2 to 7, which hold the recommendations."""
    QUALITY = auto()
    REFERENCES = auto()
    TEAM = auto()
    METHOD = auto()
    REFERENCE_MATERIAL = auto()
    ALGORITHMS = auto()
    PATIENT = auto()
    SCALES = auto()
    OTHER = auto()
    """Any other appendix, and all of a document that is off the template."""


@dataclass
class Draft:
    """A unit as a rule made it."""

    position: int
    rule: str
    path: list[str]
    boxes: list[Box]
    fields: dict[str, Any]
    image: bytes | None = None
    ocr: bool = False


@dataclass
class Section:
    """The blocks under one numbered heading or appendix title. Unnumbered subheadings are among them."""

    part: Part
    path: list[str]
    drugs: DrugNames
    heading: Block | None = None
    blocks: list[Block] = field(default_factory=list)
    on_clinic_page: bool = False
    drafts: list[Draft] = field(default_factory=list)
    _claimed: set[int] = field(default_factory=set)

    def is_free(self, index: int) -> bool:
        return 0 <= index < len(self.blocks) and index not in self._claimed

    def free(self) -> list[int]:
        return [index for index in range(len(self.blocks)) if index not in self._claimed]

    def claim(self, indexes: Iterable[int]) -> None:
        self._claimed.update(indexes)

    def path_at(self, index: int) -> list[str]:
        """The section's path with the subheadings in force before a block. Their `level` nests them."""
        open_headings: list[Block] = []
        for block in self.blocks[:index]:
            if block.kind == "heading":
                open_headings = [*(above for above in open_headings if above.level < block.level), block]
        return self.path + [heading.text for heading in open_headings]

    def text_of(self, indexes: Iterable[int]) -> str:
        """The blocks a line each, items with their number or a dash."""
        return "\n".join(line_of(self.blocks[index]) for index in indexes)

    def emit(
        self,
        rule: str,
        indexes: Iterable[int],
        kind: UnitType,
        text: str,
        *,
        position: int | None = None,
        boxes: list[Box] | None = None,
        image: bytes | None = None,
        **fields: Any,
    ) -> Draft:
        """Claim blocks for a unit. Several units may claim one block, as a table's rows do, each with its `boxes`.

        The unit is ordered, and takes its subheadings, by `position`: its first block unless given. Drugs, doses
        and references are read from the text later, unless `fields` has them.
        """
        indexes = sorted(indexes)
        blocks = [self.blocks[index] for index in indexes]
        position = indexes[0] if position is None else position
        self.claim(indexes)
        boxes = self._boxes_of(indexes) if boxes is None else enclosing(boxes)
        ocr = any(block.ocr for block in blocks)
        draft = Draft(position, rule, self.path_at(position), boxes, {"type": kind, "text": text, **fields}, image, ocr)
        self.drafts.append(draft)
        return draft

    def _boxes_of(self, indexes: list[int]) -> list[Box]:
        """A box for each unbroken stretch, so that a sub-item's do not take in the sub-items above it."""
        stretches = groupby(enumerate(indexes), key=lambda pair: pair[1] - pair[0])
        return [
            box
            for _, stretch in stretches
            for box in enclosing([box for _, index in stretch for box in self.blocks[index].boxes])
        ]


def line_of(block: Block) -> str:
    if block.kind != "item":
        return block.text
    return f"{block.marker if is_number(block.marker) else '–'} {block.text}"
