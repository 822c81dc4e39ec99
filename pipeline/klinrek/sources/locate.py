"""Finding units that were made from the Ministry's JSON on the pages of the same edition's PDF.

Both are reduced to bare letters and digits, which forgives hyphenation, spacing and punctuation. A unit is then cut
into short probes, and lies where most of them are found close together.
"""

import re
from bisect import bisect_right
from collections import defaultdict

from klinrek.model.units import Box, Remark, Unit
from klinrek.publication.likeness import bare
from klinrek.read.blocks import Block, Reading, enclosing
from klinrek.russian.amounts import find_doses

_PROBE = 10
_ENOUGH_FOUND = 0.6
_NEARLY_AS_GOOD = 0.9
_COMMONEST_PROBE = 200
_SLACK = 400
"""Room for what stands between a unit's parts but is not in it, such as the grade line."""


def with_pages(units: list[Unit], printed: Reading) -> list[Unit]:
    text, cursor = _PrintedText(printed.blocks), 0
    places = []
    for unit in units:
        places.append(found := text.find(unit, cursor))
        cursor = found[0] if found else cursor
    placed, before = [], 0
    for index, (unit, found) in enumerate(zip(units, places, strict=True)):
        if unit.image:
            after = next((later[-1] for later in places[index + 1 :] if later), len(text.letters))
            boxes = text.take_figure(before, after) or text.boxes_at(found)
        else:
            boxes = text.boxes_at(found)
        before = found[0] if found else before
        update = {"pages": sorted({box.page for box in boxes}), "boxes": enclosing(boxes)}
        remarks = [Remark(code="not_on_page", detail=why)] if (why := _fault(unit, boxes, text.near(found))) else []
        placed.append(unit.model_copy(update=update | {"remarks": unit.remarks + remarks}))
    return placed


def _fault(unit: Unit, boxes: list[Box], printed: str) -> str | None:
    """The JSON and the PDF of one edition can differ, and a dose is where it matters."""
    if not boxes:
        return "the PDF of this edition does not have it"
    doses = [unit.body[dose.start : dose.end] for dose in find_doses(unit.body)] if printed else []
    absent = next((dose for dose in doses if not _holds(printed, bare(dose), bare(unit.body))), None)
    return f"the PDF does not have «{absent}» here" if absent else None


def _holds(printed: str, dose: str, body: str) -> bool:
    """«10 мг» is not in «110 мг», unless the unit too has a number right before it."""
    own_digits = set(re.findall(rf"(\d?){re.escape(dose)}", body))
    return any(digit in own_digits or not digit for digit in re.findall(rf"(\d?){re.escape(dose)}", printed))


class _PrintedText:
    def __init__(self, blocks: list[Block]) -> None:
        self._starts: list[int] = []
        self._boxes: list[list[Box]] = []
        self._figures: list[tuple[int, list[Box]]] = []
        parts, length = [], 0
        for block in blocks:
            if block.kind == "figure":
                self._figures.append((length, block.boxes))
            for line, boxes in _lines(block):
                self._starts.append(length)
                self._boxes.append(boxes)
                parts.append(bare(line))
                length += len(parts[-1])
        self.letters = "".join(parts)
        self._probes: dict[str, list[int]] = defaultdict(list)
        for at in range(length - _PROBE + 1):
            self._probes[self.letters[at : at + _PROBE]].append(at)

    def find(self, unit: Unit, cursor: int) -> list[int]:
        """Positions within the printed unit, in order; none when it is not there."""
        wanted = bare(f"{unit.term} {unit.body}" if unit.type == "abbreviation" else unit.body)
        if not wanted:
            return []
        if (exact := self.letters.find(wanted, cursor, cursor + len(wanted) + 20 * _SLACK)) >= 0:
            return list(range(exact, exact + len(wanted)))
        lines = [bare(line) for line in unit.body.split("\n")]
        whole = self._stretch(wanted, cursor)
        # A sub-item repeats a lead-in that may be pages above it, and a table may stand inside a comment.
        apart = [self._stretch(line, cursor) for line in lines] if len(lines) > 1 else []
        found_apart = sum(len(line) for line, found in zip(lines, apart, strict=False) if found)
        if not whole:
            return sorted(at for found in apart for at in found) if found_apart >= _ENOUGH_FOUND * len(wanted) else []
        return sorted({*whole, *(at for found in apart for at in found if self._is_close(at, whole))})

    def _is_close(self, at: int, stretch: list[int]) -> bool:
        return stretch[0] - 20 * _SLACK < at < stretch[-1] + 10 * _SLACK

    def _stretch(self, wanted: str, cursor: int) -> list[int]:
        offsets = sorted({*range(0, len(wanted) - _PROBE, _PROBE // 2), len(wanted) - _PROBE})
        if len(wanted) < _PROBE:
            return []
        hits = sorted(
            (at - offset, offset)
            for offset in offsets
            if len(found := self._probes.get(wanted[offset : offset + _PROBE], ())) <= _COMMONEST_PROBE
            for at in found
        )
        groups = _groups(hits)
        best = max(map(len, groups), default=0)
        if best < _ENOUGH_FOUND * len(offsets):
            return []
        good = [sorted(group.values()) for group in groups if len(group) >= _NEARLY_AS_GOOD * best]
        # Of equal passages, the one that comes next; going back is the less likely.
        chosen = min(good, key=lambda group: group[0] - cursor if group[0] >= cursor else 3 * (cursor - group[0]))
        return [edge for at in chosen for edge in (at, at + _PROBE - 1)]

    def boxes_at(self, positions: list[int]) -> list[Box]:
        lines = sorted({bisect_right(self._starts, at) - 1 for at in positions})
        return [box for line in lines for box in self._boxes[line]]

    def near(self, positions: list[int]) -> str:
        return self.letters[max(positions[0] - _SLACK // 4, 0) : positions[-1] + _SLACK // 4] if positions else ""

    def take_figure(self, start: int, end: int) -> list[Box]:
        """The first picture between two places that no unit has yet."""
        for index, (at, boxes) in enumerate(self._figures):
            if start <= at <= end:
                del self._figures[index]
                return boxes
        return []


def _groups(hits: list[tuple[int, int]]) -> list[dict[int, int]]:
    """Hits that agree on where the text starts, as positions by the probe's offset."""
    groups: list[dict[int, int]] = []
    last = -2 * _SLACK
    for start, offset in hits:
        if not groups or start - last > _SLACK // 2:
            groups.append({})
        groups[-1].setdefault(offset, start + offset)
        last = start
    return groups


def _lines(block: Block) -> list[tuple[str, list[Box]]]:
    if block.table and len(block.table.row_boxes) == len(block.table.rows):
        return [(" ".join(row), boxes) for row, boxes in zip(block.table.rows, block.table.row_boxes, strict=True)]
    if not block.is_text and block.kind != "heading":
        return [(block.text, block.boxes)]
    ends = [*(run.start for run in block.runs[1:]), len(block.text)]
    return [
        ((block.marker if run.start == 0 else "") + block.text[run.start : end], [run.box] if run.box else [])
        for run, end in zip(block.runs, ends, strict=False)
    ]
