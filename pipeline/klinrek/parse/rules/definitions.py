"""«Термины и определения», a term to a unit."""

import re

from klinrek.parse.section import Part, Section
from klinrek.parse.wording import opens_in_lower_case
from klinrek.read.blocks import Block

_DASH = re.compile(r"\s[-–—−‒―─]+\s?|[-–—−‒―─]\s|[–—](?=[а-я])")
_OTHERWISE = re.compile(r":\s|\s(?:представля[ею]т собой|определя[ею]тся как|это|явля[ею]тся)\s")
_LONGEST_TERM = 160


def definitions(section: Section) -> None:
    if section.part is not Part.TERMS:
        return
    entries: list[tuple[str, list[int]]] = []
    for index in section.free():
        block = section.blocks[index]
        if block.table and all(len(row) == 2 and all(row) for row in block.table.rows):
            for row in block.table.rows:
                section.emit("definition_table", [index], "definition", " – ".join(row), term=row[0])
        elif block.text and block.kind not in ("table", "figure"):
            listed = entries and block.marker and block.marker != section.blocks[entries[-1][1][0]].marker
            if not listed and (term := _term(block)):
                entries.append((term, [index]))
            elif entries and entries[-1][1][-1] == index - 1:
                entries[-1][1].append(index)
    for term, indexes in entries:
        first, *rest = indexes
        text = "\n".join(filter(None, [section.blocks[first].text, section.text_of(rest)]))
        section.emit("definition", indexes, "definition", text, term=term)


def _term(block: Block) -> str | None:
    if opens_in_lower_case(block.text):
        return None
    opening = block.text[:_LONGEST_TERM]
    for found in (*_DASH.finditer(opening), *_OTHERWISE.finditer(opening)):
        term = opening[: found.start()].strip()
        whole = term.count("(") == term.count(")") and not re.search(r"[а-я]{4}\. [А-Я]", term)
        if whole and term and len(re.sub(r"\(.*?\)", "", term).split()) <= (12 if found.re is _DASH else 5):
            return term
    return block.text.rstrip(".:") if block.bold > 0.9 and len(block.text) < _LONGEST_TERM else None
