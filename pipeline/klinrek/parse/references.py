"""The reference list, which is kept apart from the units."""

import re
from itertools import pairwise

from klinrek.parse.section import line_of
from klinrek.read.blocks import Block

_OPENING = re.compile(r"\[?(\d{1,4})\s?(?:[.)\]]|(?=\s+[A-ZА-Я]))\s*(?!\d)")
_SURE_SKIP = 3
_LONGEST_SKIP = 40


def read_references(blocks: list[Block]) -> dict[int, str]:
    """Entries by their numbers. A number counts only at the start of a printed line, and in sequence."""
    lines = [(line, _OPENING.match(line)) for block in blocks for line in _lines(block)]
    numbers = [(at, int(found[1])) for at, (_, found) in enumerate(lines) if found]
    # OCR can spoil several numbers in a row; the sequence is taken up again where two follow each other.
    followed = {at for (at, number), (_, following) in pairwise(numbers) if following == number + 1}
    entries: dict[int, str] = {}
    current = 0
    for at, (line, found) in enumerate(lines):
        if found and 0 < int(found[1]) - current <= (_LONGEST_SKIP if at in followed else _SURE_SKIP):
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
