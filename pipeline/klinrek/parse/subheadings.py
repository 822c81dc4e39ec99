"""Unnumbered subheadings, which often carry the population or the line of therapy."""

import re
from dataclasses import replace
from typing import NamedTuple

from klinrek.parse.grades import read_grade
from klinrek.parse.numbering import printed_heading
from klinrek.parse.section import Part, Section
from klinrek.parse.wording import advises, comment_opening, is_caption, is_note, opens_in_lower_case, recommends
from klinrek.read.blocks import Block
from klinrek.read.markers import is_number

_VERB = re.compile(r"[а-я]{2}(?:[еиюя]тся|[аяу][ею]т|ят)\b")
_TERSE = re.compile(r"[А-Я][а-я-]+(?: [А-Яа-я-]+){0,4}")
_DEEPEST = 3
_LONGEST = 220
_LONGEST_PLAIN = 110
_WITHOUT_SUBHEADINGS = (Part.ABBREVIATIONS, Part.TERMS, Part.REFERENCES, Part.TEAM, Part.KEYWORDS)


class _Style(NamedTuple):
    level: int
    bold: bool
    italic: bool
    underlined: bool

    @classmethod
    def of(cls, block: Block) -> "_Style":
        return cls(block.level, block.bold > 0.7, block.italic > 0.7, block.underlined)

    @property
    def weight(self) -> tuple[int, bool, bool]:
        return -self.level, self.bold, not self.italic


def mark_subheadings(section: Section) -> None:
    """Make them `heading` blocks, with a `level` that nests them."""
    if section.part in _WITHOUT_SUBHEADINGS:
        return
    blocks = section.blocks
    found: set[int] = set()
    for index in reversed(range(len(blocks))):
        if _is_subheading(blocks, section.part, index, before_subheading=index + 1 in found):
            found.add(index)
    styles: list[_Style] = []
    for index in sorted(found):
        block = blocks[index]
        style = _Style.of(block)
        if index - 1 in found:
            styles = [*styles[: _DEEPEST - 1], style]
        elif style in styles:
            del styles[len(styles) - styles[::-1].index(style) :]
        else:
            styles = [styles[0], style] if styles and style.weight < styles[0].weight else [style]
        # In brackets, a list's number cannot be taken for a section's.
        text = re.sub(r"^(\d{1,2})[.)]\s+(?=\D)", r"(\1) ", printed_heading(block))
        blocks[index] = replace(block, kind="heading", text=text, marker="", level=len(styles))


def _is_subheading(blocks: list[Block], part: Part, index: int, before_subheading: bool) -> bool:
    block = blocks[index]
    if comment_opening(block) or is_caption(block):
        return False
    if block.kind == "heading":
        return True
    text, following = block.text, blocks[index + 1] if index + 1 < len(blocks) else None
    if not block.is_text or block.footnote or following is None or not 2 < len(text) < _LONGEST or read_grade(text):
        return False
    if (
        (block.marker and not is_number(block.marker))
        or opens_in_lower_case(text)
        or not text.lstrip('«"#')[:1].isalpha()
    ):
        return False
    if text.endswith((",", ";", "]", "].")) or recommends(text) or is_note(block) or read_grade(following.text):
        return False
    is_sentence = text.endswith((".", "!")) and (advises(text) or _VERB.search(text))
    if is_sentence or (following.kind in ("table", "figure") and part in (Part.OVERVIEW, Part.CARE)):
        return False
    if index and (is_caption(blocks[index - 1]) and len(blocks[index - 1].text) < 14):
        return False
    before_thesis = before_subheading or (
        recommends(following.text) and not opens_in_lower_case(following.text) and following.italic < 0.7
    )
    if block.bold > 0.85 or block.underlined:
        lead_in = text.endswith(":") and (following.kind == "item" or opens_in_lower_case(following.text))
        return before_thesis or not (lead_in or (text.endswith(".") and len(text) > _LONGEST_PLAIN))
    after_break = (
        index == 0
        or read_grade(blocks[index - 1].text)
        or blocks[index - 1].text.endswith((".", "]", ")"))
        or blocks[index - 1].bold > 0.85
    )
    unpunctuated = text[-1].isalnum() or text[-1] in ")*»"
    opens_topic = before_thesis or (part is Part.CARE and _is_terse_title(block, following))
    return bool(opens_topic and after_break and unpunctuated and not block.marker and len(text) < _LONGEST_PLAIN)


def _is_terse_title(block: Block, following: Block) -> bool:
    """A few words with no verb above a whole paragraph. In italics they would be a part of a comment."""
    terse = bool(_TERSE.fullmatch(block.text)) and not _VERB.search(block.text) and not advises(block.text)
    whole = following.kind == "paragraph" and len(following.text) > _LONGEST_PLAIN and following.text[0].isupper()
    return terse and whole and max(block.italic, following.italic) < 0.3 and not comment_opening(following)
