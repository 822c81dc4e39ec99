"""Cutting blocks anew so that each grade line, and each comment's opening, starts a block of its own."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from klinrek.parse.grades import BARE, find_grades, is_official, read_grade
from klinrek.parse.theses.thesis import ITALIC
from klinrek.parse.wording import COMMENT, comment_opening
from klinrek.read.blocks import Block
from klinrek.read.markers import split_marker

_COMMENT_INSIDE = re.compile(rf"(?<=[\s.\])]){COMMENT.pattern}\s?[:.]")
_CLOSING_BARE = re.compile(rf"{BARE.pattern}(?=\s*(?:\[[\d\s,;–-]+\])?[\s.;]*(?:$|{COMMENT.pattern}))")
_LABEL_BEFORE_GRADE = re.compile(r"(?:(?<=[.\];] )|(?<=\]\. ))(?:[Дд]ля|У) [^.\[\]]{3,80}$")
# The template's wording shows where a heading ends when its text runs on in the same paragraph.
_TOPIC = r"[А-Я][а-я]+(?: [а-я]+)? (?:анамнез|обследование|исследования|диагностика|лечение|терапия)"
_BEFORE_SENTENCE = r"(?:[.:](?= [А-Я][а-я ])|(?= [А-Я][а-я ].{30,}[.:\]]$))"
_RUN_IN_HEADING = re.compile(
    r"1\s?\.\s?\d\.?\s*[А-Я][^.]{10,90}?заболеваний или состояний[)!]\.?(?= [А-ЯA-Z])"
    rf"|(?:[2-5](?:\.\d\d?)+\.?\s*{_TOPIC}|Приложение\s?[ВB]\.? Информация для пациент(?:а|ов)){_BEFORE_SENTENCE}"
    r"|(?:Список (?:сокращений|литературы)|Термины и определения)[.:]?(?= (?:\[?1\b|[А-ЯA-Z]))"
)
_GRADE_LENGTH = 120
_FEWEST_BARE = 3
_USUAL = 0.6


def recut(blocks: list[Block]) -> list[Block]:
    blocks = _rejoin_grades(blocks)
    grades = _grades(blocks)
    return [piece for block in blocks for piece in (_pieces(block, grades[block]) if block.is_text else [block])]


def _rejoin_grades(blocks: list[Block]) -> list[Block]:
    """A grade line that wrapped, perhaps onto the next page, may have been read as two or three paragraphs."""
    joined: list[Block] = []
    for block in blocks:
        if block.kind == "heading" and find_grades(block.text):
            block = replace(block, kind="paragraph")
        joined.append(block)
        for count in (2, 3):
            if len(joined) >= count and (whole := _across(joined[-count:])):
                joined[-count:] = [whole]
                break
    return joined


def _across(blocks: list[Block]) -> Block | None:
    first, *rest = blocks
    if not all(block.is_text for block in blocks) or any(len(block.text) > _GRADE_LENGTH for block in rest[:-1]):
        return None
    rest = [
        replace(block, text=f"{block.marker} {block.text}".strip()) if block.marker[:1].isdigit() else block
        for block in rest
    ]
    tail = first.text[-_GRADE_LENGTH:]
    before_last = " ".join([tail, *(block.text for block in rest[:-1])])
    text = f"{before_last} {rest[-1].text[:_GRADE_LENGTH]}"
    if not any(found.start() < len(tail) and found.end() > len(before_last) + 1 for found in find_grades(text)):
        return None
    for block in rest:
        first = first.joined(block)
    return first


def _grades(blocks: list[Block]) -> dict[Block, list[re.Match[str]]]:
    """«(5С)», and a grade in another society's words, count only in a document that grades that way throughout."""
    spelt = {block: find_grades(block.text) for block in blocks if block.is_text}
    bare = {block: list(_CLOSING_BARE.finditer(block.text)) for block in spelt}
    official = {block: [grade for grade in grades if is_official(grade[0])] for block, grades in spelt.items()}
    spelt_count, bare_count, official_count = (sum(map(bool, each.values())) for each in (spelt, bare, official))
    if bare_count >= _FEWEST_BARE and bare_count > spelt_count / 2:
        return {block: grades or bare[block] for block, grades in spelt.items()}
    if official_count > _USUAL * spelt_count:
        return {block: official[block] if _may_quote(block) else grades for block, grades in spelt.items()}
    return spelt


def _may_quote(block: Block) -> bool:
    return block.italic > ITALIC or bool(comment_opening(block))


def _pieces(block: Block, grades: list[re.Match[str]]) -> Iterator[Block]:
    cuts = {edge for found in grades for edge in found.span()}
    if grades and (label := _LABEL_BEFORE_GRADE.search(block.text, 0, grades[0].start())):
        cuts.add(label.start())
    if block.text.endswith(":") and len(block.runs) > 1 and block.text.startswith("Для ", block.runs[-1].start):
        cuts.add(block.runs[-1].start)
    if heading := _RUN_IN_HEADING.match(block.text):
        cuts.add(heading.end())
    if "К" in block.text:
        cuts |= {found.start() for found in _COMMENT_INSIDE.finditer(block.text)}
    if not cuts:
        yield block
        return
    edges = sorted(cuts | {0, len(block.text)})
    for start, end in pairwise(edges):
        piece = block.part(start, end)
        if start and not read_grade(piece.text):
            marker, after = split_marker(piece.text)
            piece = replace(piece.part(after), kind="item", marker=marker) if marker else piece
        if any(char.isalnum() for char in piece.text):
            yield piece
