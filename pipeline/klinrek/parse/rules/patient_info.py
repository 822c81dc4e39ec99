"""Passages of Приложение В, cut so that a medicine withholds as little as is safe."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from klinrek.model.units import Remark
from klinrek.parse.grades import find_grades
from klinrek.parse.patient_doubts import FOR_DOCTORS, doubt_about
from klinrek.parse.patient_insets import patient_inset
from klinrek.parse.section import Draft, Part, Section, line_of
from klinrek.parse.wording import opens_in_lower_case
from klinrek.read.blocks import Block
from klinrek.read.markers import is_number
from klinrek.russian.drugs import medicine_in

FOLLOWS_MEDICINE = "goes on about a medicine that the passage before it names"
GRADED = "a graded recommendation is for doctors"
_SEEMS_FOR_DOCTORS = Remark(code="addressed_to_doctors", detail="it seems to tell a doctor what to say to a patient")
_ABOUT_TELLING = re.compile(r"(?:[Пп]ациент|[Бб]ольн)\w* долж\w+ быть (?:про|пред)?(?:информир|упрежд|обуч)")

# In words. A passage is quoted whole in an answer.
_ENOUGH = 35
_MOST = 130
_MOST_IN_LIST = 200
_SHORT_PARAGRAPH = 50
_LONGEST_TITLE = 9
_BELOW_ANY_HEADING = 99
_SENTENCE_START = re.compile(r"(?<=[а-яё\d)\]»*]{2}[.!?])(?<!\bим\.)(?<!\bсм\.)(?<!\bст\.)\s+(?=[А-ЯЁ][а-яё ])")
_REFERS_BACK = re.compile(
    r"(?:Он[аио]?|Его|Е[её]|Их|Эт[оиа]т?|Данн\w+|Так(?:ой|ая|ие)|Однако|Поэтому|При этом|Затем|Принима\w+)\b"
    r"|(?:Препарат|Лекарств[оа]|Средство)\b|[^.]{0,120}?\b(?:[Дд]оз(?:[аыуе]|ой|ировк\w+)|[Тт]аблет\w+"
    r"|(?:их|его|е[её]) (?:при[её]м|примен)\w*|эт\w+ (?:препарат|лекарств|средств)\w*)\b"
)

Piece = tuple[int, Block]
"""A block or a stretch of it, with the block's index."""


@dataclass
class _Passage:
    pieces: list[Piece]
    withheld: str | None = None
    names_medicine: bool = False

    @property
    def text(self) -> str:
        lines = [line_of(self.pieces[0][1])]
        for (before, _), (index, block) in pairwise(self.pieces):
            lines += [" " if index == before else "\n", line_of(block)]
        return "".join(lines)

    @property
    def is_open(self) -> bool:
        return not (self.withheld or self.names_medicine)


def patient_info(section: Section) -> None:
    if section.part is not Part.PATIENT:
        return
    _settle_headings(section.blocks)
    for index in section.free():
        if section.blocks[index].kind in ("table", "figure"):
            patient_inset(section, index)
    for run in _runs(section):
        for passage in _merged(_judged(section, run)):
            indexes = list(dict.fromkeys(index for index, _ in passage.pieces))
            boxes = [box for _, block in passage.pieces for box in block.boxes]
            position = passage.pieces[-1][0]
            section.emit(
                "patient_info",
                indexes,
                "patient_info",
                passage.text,
                position=position,
                boxes=boxes,
                withheld=passage.withheld,
                remarks=[_SEEMS_FOR_DOCTORS] if _ABOUT_TELLING.search(passage.text) else [],
            )
    for draft in section.drafts:
        if not draft.fields.get("withheld") and (reason := _doubt_beside_text(draft, section)):
            draft.fields["withheld"] = reason


def _doubt_beside_text(draft: Draft, section: Section) -> str | None:
    """In the headings above a passage, or in a table. A known medicine is the better reason, and is given later."""
    texts = [*draft.path, *([draft.fields["text"]] if "rows" in draft.fields else [])]
    reason = next(filter(None, (doubt_about(text, section) for text in texts)), None)
    return reason if reason and not any(medicine_in(text, section.drugs) for text in texts) else None


def _settle_headings(blocks: list[Block]) -> None:
    """Leaflets set their titles in plain type, and their warnings in bold with nothing under them."""
    for index in reversed(range(len(blocks))):
        block, following = blocks[index], blocks[index + 1] if index + 1 < len(blocks) else None
        if block.kind == "heading":
            # «1) При жаре:» would go on to head the points after it.
            if point := re.match(r"\((\d+)\) (?=.*:$)", block.text):
                blocks[index] = replace(block.part(point.end()), kind="item", marker=f"{point[1]})")
            elif following is None or (following.kind == "heading" and following.level <= block.level):
                blocks[index] = replace(block, kind="paragraph", level=0)
        elif (
            following and following.is_text and _is_plain_title(block, blocks[index - 1] if index else None, following)
        ):
            blocks[index] = replace(block, kind="heading", level=_BELOW_ANY_HEADING)


def _is_plain_title(block: Block, before: Block | None, following: Block) -> bool:
    return (
        block.kind == "paragraph"
        and bool(re.fullmatch(r"[А-ЯЁ][^\d.:;!]+[\w?)*]", block.text))
        and _words(block.text) <= _LONGEST_TITLE
        and (before is None or before.kind == "item" or before.text.endswith((".", "!")))
        and (following.kind == "item" or (_words(following.text) > _LONGEST_TITLE and following.text[0].isupper()))
    )


def _runs(section: Section) -> Iterator[list[Piece]]:
    """Unbroken stretches of running text."""
    run: list[Piece] = []
    for index in section.free():
        if (block := section.blocks[index]).is_text and block.text:
            if run and run[-1][0] != index - 1:
                yield run
                run = []
            run.append((index, block))
    if run:
        yield run


def _judged(section: Section, run: list[Piece]) -> list[_Passage]:
    passages: list[_Passage] = []
    for group in _groups(run):
        for pieces in _sentences(section, group[0]) if len(group) == 1 else _list_parts(section, group):
            passage = _Passage(pieces)
            passage.names_medicine = bool(medicine_in(passage.text, section.drugs))
            if passage.is_open and find_grades(passage.text):
                passage.withheld = GRADED
            if passage.is_open:
                passage.withheld = doubt_about(passage.text, section)
            if passage.is_open and passages and not passages[-1].is_open and _REFERS_BACK.match(passage.text):
                passage.withheld = FOLLOWS_MEDICINE
            passages.append(passage)
    return passages


def _groups(run: list[Piece]) -> list[list[Piece]]:
    """Blocks that make no sense apart: a list with its lead-in, or a sentence that runs on."""
    groups: list[list[Piece]] = []
    for piece in run:
        if groups and _belongs([block for _, block in groups[-1]], piece[1]):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return groups


def _belongs(group: list[Block], block: Block) -> bool:
    first, last = group[0], group[-1]
    if _leads_in(last) or find_grades(block.text) or (last.text.endswith((",", ";")) and first.kind != "item"):
        return True
    if _leads_in(first) and _is_next_entry(group[1], block):
        return True
    if block.kind != "item":
        return opens_in_lower_case(block.text)
    if first.kind == "item":
        return _style(block) != _style(first)
    # Whole sentences after a full stop are advice that stands alone, point by point.
    stands_alone = not opens_in_lower_case(block.text) and _words(block.text) > _LONGEST_TITLE
    return not (stands_alone and first.text.endswith((".", "!")))


def _is_next_entry(first_entry: Block, block: Block) -> bool:
    """In a list that has no bullets, or has the bullets of its own lead-in."""
    labelled = all(re.match(r"[^.:]{3,40}: ", each.text) for each in (first_entry, block))
    short = _words(block.text) <= _ENOUGH and not _leads_in(block)
    return _style(block) == _style(first_entry) and (labelled or short or opens_in_lower_case(block.text))


def _style(block: Block) -> tuple[str, int]:
    """The same for «1.» and «2.», and for «а)» and «б)»."""
    return re.sub(r"\d+", "1", re.sub(r"[^\W\d]", "а", block.marker)), block.level


def _leads_in(block: Block) -> bool:
    return block.is_text and block.text.endswith(":")


def _list_parts(section: Section, group: list[Piece]) -> list[list[Piece]]:
    """A list too long for an answer comes in parts, each under the lead-in, and cut only between its own points."""
    lead_in, *rest = group
    if not _leads_in(lead_in[1]) or sum(_words(block.text) for _, block in group) <= _MOST_IN_LIST:
        return [group]
    parts, words = [[lead_in]], 0
    for piece in rest:
        is_point = piece[1].kind == "item" and _style(piece[1]) == _style(rest[0][1])
        # Once a point leads in a list of its own, the rest may depend on it.
        may_cut = is_point and parts[-1][1:] and not any(_leads_in(block) for _, block in parts[-1][1:])
        if may_cut and _opens_part(section, parts[-1], piece[1], is_full=words >= _MOST - _ENOUGH):
            parts.append([lead_in])
            words = 0
        parts[-1].append(piece)
        words += _words(piece[1].text)
    return parts


def _opens_part(section: Section, part: list[Piece], point: Block, is_full: bool) -> bool:
    """Points about a medicine are kept apart from the others, unless they are steps that go in order."""
    after_medicine = _may_name_medicine(_Passage(part).text, section)
    if after_medicine and _REFERS_BACK.match(point.text[0].upper() + point.text[1:]):
        return False
    is_medicine = _may_name_medicine(f"{part[0][1].text}\n{point.text}", section)
    return is_full or (is_medicine != after_medicine and not is_number(point.marker))


def _sentences(section: Section, piece: Piece) -> list[list[Piece]]:
    """A paragraph is cut only when it is too long, or long enough to say more than its medicine."""
    index, block = piece
    words = _words(block.text)
    if words <= _SHORT_PARAGRAPH or (words <= _MOST and not _may_name_medicine(block.text, section)):
        return [[piece]]
    starts = [0, *(found.end() for found in _SENTENCE_START.finditer(block.text)), len(block.text)]
    return [[(index, block.part(start, end))] for start, end in pairwise(starts)]


def _may_name_medicine(text: str, section: Section) -> bool:
    return bool(medicine_in(text, section.drugs)) or doubt_about(text, section) not in (None, FOR_DOCTORS)


def _merged(passages: list[_Passage]) -> list[_Passage]:
    """Short neighbours together, but never an open passage with a withheld one."""
    merged: list[_Passage] = []
    for passage in passages:
        last = merged[-1] if merged else None
        if last and last.is_open == passage.is_open and _fit_together(last, passage):
            last.pieces += passage.pieces
            if passage.names_medicine:
                last.withheld, last.names_medicine = None, True
        else:
            merged.append(passage)
    return merged


def _fit_together(first: _Passage, second: _Passage) -> bool:
    if second.pieces[0][0] < first.pieces[-1][0]:  # It repeats a lead-in.
        return False
    before, after = _words(first.text), _words(second.text)
    one_paragraph = first.pieces[-1][0] == second.pieces[0][0]
    if before + after > _MOST:
        return False
    if one_paragraph or second.withheld or (first.is_open and after <= _LONGEST_TITLE):
        return True
    # Two withheld passages stay apart, so that an editor can open one of them.
    return (
        first.is_open and before < _ENOUGH and (second.pieces[0][0] == second.pieces[-1][0] or before < _LONGEST_TITLE)
    )


def _words(text: str) -> int:
    return text.count(" ") + text.count("\n") + 1
