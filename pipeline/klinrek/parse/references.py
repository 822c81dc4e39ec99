"""The reference list, which is kept apart from the units."""

import re

from klinrek.parse.section import line_of
from klinrek.read.blocks import Block

_LONGEST_SKIP = 3


def read_references(blocks: list[Block]) -> dict[int, str]:
    """Entries by their numbers. A number counts only at the start of a printed line, and in sequence."""
    entries: dict[int, str] = {}
    current = 0
    for line in (line for block in blocks for line in _lines(block)):
        found = re.match(r"\[?(\d{1,4})\s?(?:[.)\]]|(?=\s+[A-ZА-Я]))\s*(?!\d)", line)
        if found and 0 < int(found[1]) - current <= _LONGEST_SKIP:
            current = int(found[1])
            entries[current] = line[found.end() :]
        elif current:
            entries[current] += line
    return {number: " ".join(text.split()) for number, text in entries.items()}


def _lines(block: Block) -> list[str]:
    if block.table:
        return [" ".join(row) + " " for row in block.table.rows]
    starts = [0, *(run.start for run in block.runs[1:] if run.box)]
    lines = [block.text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    lines[0] = line_of(block).removesuffix(block.text) + lines[0]
    lines[-1] += " "
    return lines
