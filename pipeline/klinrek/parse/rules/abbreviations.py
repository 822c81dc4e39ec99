"""The list of abbreviations, an entry to a unit."""

import re
from collections.abc import Iterator

from klinrek.parse.section import Part, Section
from klinrek.read.blocks import Block

_DASHED = re.compile(
    r"(?P<term>[^\s(](?:[^(]|(?<=\S)\(\w{1,4}\)){0,44}?)\s?(?P<aside>\((?:[^()]|\([^()]*\)){1,120}\))?"
    r"(?:\s+[-–—−‒―─]+\s*|[-–—−‒―─]\s+|[–—])(?![A-ZА-Я]+ [-–—] )(?P<meaning>\S.*)"
)
_UNDASHED = re.compile(r"(?P<aside>)(?P<term>[*#]+|\S*[A-ZА-ЯЁ]\S*[A-ZА-ЯЁ\d]\S*|\S+\.)(?:\s+|-)(?P<meaning>[^\W\d].*)")


def abbreviations(section: Section) -> None:
    if section.part is not Part.ABBREVIATIONS:
        return
    for index, block in enumerate(section.blocks):
        if block.table:
            rows = [[cell for cell in row if cell.strip(" -–—")] for row in block.table.rows]
            if all(len(row) in (0, 2) for row in rows):
                for term, meaning in filter(None, rows):
                    section.emit("abbreviation_table", [index], "abbreviation", meaning.lstrip("-–— "), term=term)
        elif block.is_text:
            entries = [
                (part, _DASHED.fullmatch(part.text) or _UNDASHED.fullmatch(part.text)) for part in _entries(block)
            ]
            for part, entry in entries if any(entry for _, entry in entries) else ():
                if entry:
                    meaning = " ".join(filter(None, (entry["meaning"].rstrip(";,"), entry["aside"])))
                    section.emit("abbreviation", [index], "abbreviation", meaning, term=entry["term"], boxes=part.boxes)
                else:
                    section.emit("prose", [index], "prose", part.text, boxes=part.boxes)


def _entries(block: Block) -> Iterator[Block]:
    """Entries that fill their lines run together into one paragraph; each still starts a printed line."""
    starts = [0] + [run.start for run in block.runs[1:] if _opens_entry(block.text, run.start)]
    for start, end in zip(starts, [*starts[1:], len(block.text)], strict=True):
        yield block.part(start, end)


def _opens_entry(text: str, start: int) -> bool:
    entry = _DASHED.match(text, start)
    if not entry or text[start - 1] != " " or re.search(r"\([^)]{0,60}$", text[:start]):
        return False
    term = entry["term"]
    return len(term.split()) <= 3 and ")" not in term and any(char.isupper() or char in "*#/" for char in term)
