"""Where a thesis starts, in the text between the last grade line and its own."""

import re

from klinrek.parse.theses.thesis import ITALIC, Flow
from klinrek.parse.wording import advises, comment_opening, ends_with_colon, is_statement, opens_in_lower_case
from klinrek.read.blocks import Block
from klinrek.russian.citations import may_cite

CONNECTIVE = re.compile(r"(?:и\s?/\s?или|или|либо|и)[\s:,]*", re.IGNORECASE)
CITATION_ONLY = re.compile(r"[\[\]\d\s,;.)–—-]+")
_LABEL = re.compile(r"[(–-]?\s?(?:[Дд]ля|[Уу]|[Пп]ри|[Вв] отношении)\s[^\[]{2,110}")
_LONGEST_ENTRY = 120


def is_label(block: Block) -> bool:
    """«Для детей:», which says what one of several grades applies to."""
    return block.is_text and bool(_LABEL.fullmatch(block.text)) and not advises(block.text)


def thesis_start(flow: Flow, blocks: list[Block]) -> int:
    openings = [at for at, block in enumerate(blocks) if comment_opening(block)]
    floor = openings[-1] + 1 if openings else 0
    if floor > 1 and not any(flow.opens_thesis(block) and block.italic < ITALIC for block in blocks[floor:]):
        # No thesis follows this comment, so it may stand between its thesis and the grade.
        start = thesis_start(flow, blocks[: floor - 1])
        if not comment_opening(blocks[start]) and (flow.opens_thesis(blocks[start]) or start == 0):
            return start
    start = len(blocks) - 1
    if start > floor and is_label(blocks[start]) and not flow.has_thesis_bullet(blocks[start]):
        start -= 1
    while start > floor and _continues(flow, blocks[floor:start], blocks[start], after_comment=bool(floor)):
        start -= 1
    return start


def _continues(flow: Flow, earlier: list[Block], block: Block, after_comment: bool) -> bool:
    """Whether `block` is a later part of a thesis that starts in `earlier`."""
    above = earlier[-1]
    if CONNECTIVE.fullmatch(above.text) or CITATION_ONLY.fullmatch(block.text):
        return True
    opener = next((each for each in reversed(earlier) if flow.opens_thesis(each)), None)
    if above.italic > ITALIC > block.italic and not (
        opener and flow.has_thesis_bullet(opener) and opener.italic < ITALIC
    ):
        return flow.has_thesis_bullet(above) and not flow.opens_thesis(block) and not block.marker
    if flow.opens_thesis(block):
        return _goes_on_from(flow, opener, above, block)
    if opener:
        return (above.kind == "item" and above.text.endswith(",")) or not _is_sibling(flow, opener, block)
    bulleted = flow.has_thesis_bullet(block)
    fragment = opens_in_lower_case(block.text) or (bool(block.marker) and not bulleted)
    if after_comment and not any(map(flow.has_thesis_bullet, earlier)):
        return fragment and above.italic < ITALIC and not above.text.endswith((".", "]"))
    return (
        fragment
        or (not bulleted and flow.has_thesis_bullet(above))
        or (ends_with_colon(above) and not advises(block.text))
    )


def _goes_on_from(flow: Flow, opener: Block | None, above: Block, block: Block) -> bool:
    """A block that says «рекомендуется» starts the thesis, unless it is the second half of one."""
    if opens_in_lower_case(block.text):
        cut_short = above.text[-1].isalpha() and above.italic < ITALIC and above.bold < 0.5
        return (
            ends_with_colon(above)
            or cut_short
            or (bool(opener) and above.marker == block.marker and opens_in_lower_case(above.text))
        )
    if flow.has_thesis_bullet(block):
        return False
    if opener:
        return flow.has_thesis_bullet(opener) and opener.italic < ITALIC and not opens_in_lower_case(opener.text)
    return (
        flow.has_thesis_bullet(above)
        and not block.marker
        and above.italic < ITALIC
        and block.indent >= above.indent - 2
        and not above.text.endswith((".", ";"))
    )


def _is_sibling(flow: Flow, opener: Block, block: Block) -> bool:
    """A thesis of its own that lacks the word «рекомендуется», and not a list item of the thesis above."""
    if not flow.has_thesis_bullet(block) or opens_in_lower_case(block.text) or ends_with_colon(opener):
        return False
    if not (
        is_statement(block.text) or ends_with_colon(block) or may_cite(block.text) or len(block.text) > _LONGEST_ENTRY
    ):
        return False
    return not flow.has_thesis_bullet(opener) or abs(opener.indent - block.indent) < 6
