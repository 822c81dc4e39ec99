"""Laying a volume's units, headings and gaps out on pages."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby

from klinrek.model.units import Unit
from klinrek.publication.links import section_page, unit_page
from klinrek.publication.volumes import Gap, Shown, Volume


@dataclass(frozen=True)
class Heading:
    text: str
    level: int
    """1 for a chapter."""
    anchor: str
    resumed: bool
    """Shown again after a subheading of its own, or the next unit would seem to stand under that subheading."""


@dataclass(frozen=True)
class DoseTable:
    """Neighbouring dose rows that came from one table."""

    rows: list[Shown]


Block = Heading | Shown | Gap | DoseTable


@dataclass(frozen=True)
class Chapter:
    page: str
    title: str
    blocks: list[Block] = field(default_factory=list)
    units: list[Unit] = field(default_factory=list)

    @property
    def headings(self) -> list[Heading]:
        return [block for block in self.blocks if isinstance(block, Heading) and not block.resumed]


def chapters(volume: Volume) -> list[Chapter]:
    found = []
    for page, items in _by_page(volume).items():
        units = [item.unit for item in items if isinstance(item, Shown)]
        title = units[0].path[0] if units[0].path else "Текст документа"
        found.append(Chapter(page, title, with_headings(items), units))
    return found


def _by_page(volume: Volume) -> dict[str, list[Shown | Gap]]:
    """A gap between two chapters goes to the one that its section belongs to."""
    after: dict[str | None, list[Gap]] = defaultdict(list)
    for gap in volume.gaps:
        after[gap.after].append(gap)
    pages: dict[str, list[Shown | Gap]] = defaultdict(list)
    last_page, waiting = None, after[None]
    for shown in volume.shown:
        page = unit_page(shown.unit, volume.audience)
        for gap in waiting:
            opens_chapter = gap.section and section_page(gap.section.split(".")[0]) == page
            pages[page if opens_chapter or not last_page else last_page].append(gap)
        pages[page].append(shown)
        last_page, waiting = page, after[shown.unit.id]
    if last_page:
        pages[last_page] += waiting
    return pages


def with_headings(items: Iterable[Shown | Gap]) -> list[Block]:
    blocks: list[Block] = []
    path: list[str] = []
    for item in items:
        if isinstance(item, Shown):
            blocks += _headings_between(path, item.unit)
            path = item.unit.path
        _append(blocks, item)
    return blocks


def _headings_between(before: list[str], unit: Unit) -> list[Heading]:
    if unit.path == before:
        return []
    shared = next((depth for depth, text in enumerate(unit.path) if before[depth : depth + 1] != [text]), None)
    first = max(len(unit.path) - 1, 0) if shared is None else shared
    return [
        Heading(text, level, f"{unit.id}--h{level}", resumed=shared is None)
        for level, text in enumerate(unit.path[first:], first + 1)
    ]


def _append(blocks: list[Block], item: Shown | Gap) -> None:
    last = blocks[-1] if blocks else None
    if isinstance(item, Gap) and isinstance(last, Gap) and last.withheld == item.withheld:
        blocks[-1] = _joined([last, item])
    elif isinstance(item, Gap) or item.unit.type != "dose_row" or item.unit.rows:
        blocks.append(item)
    elif isinstance(last, DoseTable) and last.rows[0].unit.title == item.unit.title:
        last.rows.append(item)
    else:
        blocks.append(DoseTable([item]))


def gaps_by_chapter(gaps: list[Gap]) -> list[Gap]:
    runs = groupby(gaps, lambda gap: (gap.section or "").split(".")[0])
    return [replace(_joined(list(run)), section=chapter or None) for chapter, run in runs]


def _joined(gaps: list[Gap]) -> Gap:
    return replace(
        gaps[0],
        section=gaps[0].section if len({gap.section for gap in gaps}) == 1 else None,
        pages=sorted({page for gap in gaps for page in gap.pages}),
        count=sum(gap.count for gap in gaps),
    )
