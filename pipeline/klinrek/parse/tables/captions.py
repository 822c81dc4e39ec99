"""The caption that belongs with a table or a figure."""

import re
from dataclasses import replace
from functools import reduce
from itertools import takewhile

from klinrek.parse.grades import read_grade
from klinrek.parse.section import Section
from klinrek.parse.wording import comment_opening, is_caption, is_note, opens_in_lower_case, recommends
from klinrek.read.blocks import Block

_OF_FIGURE = re.compile(r"Рис(?:\.|унок)|Схема\s?\d", re.IGNORECASE)
_GLUED = re.compile(r"(?<=[а-я\])]\.)(?<!\b[Сс]м\.) ?Таблица \d+\. [А-Я][^.]{10,250}\.?$")
_LONGEST_CAPTION = 400
_BARE_CAPTION = 14


def join_captions(section: Section) -> None:
    """«Таблица 3» and its title may have been read as up to three blocks, of which a comment could take the last."""
    blocks: list[Block] = []
    for block in section.blocks:
        if block.kind in ("table", "figure"):
            if blocks and blocks[-1].is_text and (glued := _GLUED.search(blocks[-1].text)):
                blocks[-1:] = [blocks[-1].part(0, glued.start()), blocks[-1].part(glued.start())]
            tail = list(takewhile(_may_be_caption, reversed(blocks[-3:])))
            count = next((at for at, above in enumerate(tail, 1) if is_caption(above)), 0)
            if count > 1:
                blocks[-count:] = [replace(reduce(Block.joined, blocks[-count:]), kind="paragraph", level=0)]
        elif (
            blocks[-2:-1]
            and blocks[-2].image
            and _OF_FIGURE.match(blocks[-1].text)
            and _ends_caption(blocks[-1], block)
        ):
            block = blocks.pop().joined(block)
        blocks.append(block)
    section.blocks = blocks


def _may_be_caption(block: Block) -> bool:
    plain = block.kind in ("paragraph", "heading") and len(block.text) < _LONGEST_CAPTION
    return plain and not (read_grade(block.text) or comment_opening(block) or recommends(block.text))


def _ends_caption(caption: Block, block: Block) -> bool:
    return _may_be_caption(block) and (len(caption.text) < _BARE_CAPTION or opens_in_lower_case(block.text))


def caption_above(section: Section, index: int) -> list[int]:
    """A numbered caption, or else a line that is set or worded as a title."""
    block = section.blocks[index - 1] if section.is_free(index - 1) else None
    if block is None:
        return []
    styled = block.bold > 0.7 or block.centred or block.text.endswith(":") or "табл" in block.text.lower()
    titled = block.kind == "paragraph" and styled and _may_be_caption(block) and 3 < len(block.text.split()) < 30
    return [index - 1] if is_caption(block) or (titled and not is_note(block) and block.text[0].isupper()) else []


def figure_caption(section: Section, index: int) -> list[int]:
    """Figures are taken in order, so a caption above that is still free is not that of the figure before."""
    above = caption_above(section, index)
    below = section.is_free(index + 1) and _OF_FIGURE.match(section.blocks[index + 1].text)
    return [index + 1] if below and not any(is_caption(section.blocks[at]) for at in above) else above


def caption_text(section: Section, indexes: list[int]) -> str:
    return " ".join(section.blocks[index].text for index in indexes)
