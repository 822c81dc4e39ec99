"""Tables and figures: the parts of a page that are not running text."""

from typing import Any

from klinrek.read.blocks import Block
from klinrek.read.pdf.page import Page
from klinrek.russian.spelling import Spelling


def cut_insets(pdf: Any, pages: list[Page], spelling: Spelling) -> None:
    """Move each table and figure out of `Page.lines` into `Page.insets`."""


def stitch_tables(blocks: list[Block], spelling: Spelling) -> list[Block]:
    """Join the parts of a table that page breaks cut."""
    return blocks
