"""Citations in round brackets, such as (12, 14-16), which only their place tells from other numbers."""

import re

from klinrek.read.blocks import Block
from klinrek.russian.citations import cited_numbers

_ROUND = r"(?<![\dA-Za-z])\((\d{1,3}(?:\s?[,;–-]\s?\d{1,3})*)\)"
_ENDS_CLAUSE = re.compile(rf"{_ROUND}(?=\s?(?:[.,;:\[]|$))", re.MULTILINE)
_ENDS_TEXT = re.compile(rf"{_ROUND}\W*$")
_FEWEST = 10


def cites_in_round_brackets(blocks: list[Block]) -> bool:
    """In such a document «[3]» is a footnote's mark. A bracket that opens a block is the footnote itself."""
    texts = [block.text for block in blocks if block.is_text]
    in_round = sum(bool(_ENDS_CLAUSE.search(text)) for text in texts)
    return in_round >= _FEWEST and in_round > sum(bool(cited_numbers(text[1:])) for text in texts)


def round_citations(text: str) -> list[int]:
    return cited_numbers(" ".join(f"[{numbers}]" for numbers in _ENDS_CLAUSE.findall(text)))


def closing_citation(thesis: str) -> list[int]:
    """The one round bracket that is a citation in any document: the one that closes a thesis with no other."""
    closing = _ENDS_TEXT.search(thesis)
    return cited_numbers(f"[{closing[1]}]") if closing and not cited_numbers(thesis) else []
