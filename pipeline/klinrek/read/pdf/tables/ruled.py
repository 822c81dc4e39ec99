"""Rules to grids. pdfplumber finds the cells; it is given the rules, and never opens the file."""

from collections.abc import Iterator
from typing import Any

from pdfplumber.table import edges_to_intersections, intersections_to_cells, merge_edges

from klinrek.read.pdf.page import Rect, Word
from klinrek.read.pdf.tables.cells import Grid
from klinrek.read.pdf.tables.filling import grid_of

Edge = dict[str, Any]

_SNAP = 3.0
_REACH = 4.0
_SHORTEST = 7.0
_THINNEST_CELL = 7.0
_LEAST_COVER = 0.85
# Far more than a page of table has; a chart or a map may, and the search for cells is quadratic.
_MOST_RULES = 600
_MOST_CROSSINGS = 6000


def ruled_grids(page: int, rules: list[Rect], words: list[Word], slope: float = 0.0) -> list[Grid]:
    """Each set of touching rules that is tiled by cells. `slope` is the skew of a scan, whose rules come level."""
    grids: list[Grid] = []
    for edges in sorted(_networks(_edges(rules)), key=lambda edges: -_extent(edges).area):
        extent = _extent(edges)
        outer = next((grid for grid in grids if grid.rect.holds(*extent.centre)), None)
        if outer and outer.width > 1:
            continue
        if grid := _grid(page, edges, words, slope):
            grids = [*(other for other in grids if other is not outer), grid]
    return sorted(grids, key=lambda grid: grid.rect.top)


def _level(x0: float, x1: float, y: float) -> Edge:
    return {"orientation": "h", "x0": x0, "x1": x1, "top": y, "bottom": y, "width": x1 - x0, "height": 0}


def _upright(x: float, top: float, bottom: float) -> Edge:
    return {"orientation": "v", "x0": x, "x1": x, "top": top, "bottom": bottom, "width": 0, "height": bottom - top}


def _rect(edge: Edge) -> Rect:
    return Rect(edge["x0"], edge["top"], edge["x1"], edge["bottom"])


def _extent(edges: list[Edge]) -> Rect:
    return Rect.around(map(_rect, edges))


def _edges(rules: list[Rect]) -> list[Edge]:
    level = [_level(rule.x0, rule.x1, rule.centre[1]) for rule in rules if rule.width > max(rule.height, 1.6)]
    upright = [_upright(rule.centre[0], rule.top, rule.bottom) for rule in rules if rule.height > max(rule.width, 1.6)]
    if len(upright) < 1 or not level:
        return []
    merged = merge_edges(level + upright, _SNAP, _SNAP, _REACH, _REACH)
    return [edge for edge in merged if max(edge["width"], edge["height"]) >= _SHORTEST]


def _networks(edges: list[Edge]) -> Iterator[list[Edge]]:
    left = [(_rect(edge).grown(_REACH / 2), edge) for edge in edges]
    if len(left) > _MOST_RULES:
        return
    while left:
        network = [left.pop()]
        for rect, _ in network:
            network += [other for other in left if rect.meets(other[0])]
            left = [other for other in left if not rect.meets(other[0])]
        if len({edge["orientation"] for _, edge in network}) == 2:
            yield [edge for _, edge in network]


def _missing_sides(edges: list[Edge]) -> list[Edge]:
    """A page break leaves a table open at an end, and some tables have no rules at their sides."""
    box = _extent(edges)
    level = [_rect(edge) for edge in edges if edge["orientation"] == "h"]
    upright = [_rect(edge) for edge in edges if edge["orientation"] == "v"]
    sides = []
    for y in (box.top, box.bottom):
        reaching = [rule.x0 for rule in upright if rule.grown(_REACH).holds(rule.x0, y)]
        if len(reaching) >= min(2, len(upright)):
            sides.append(_level(*((min(reaching), max(reaching)) if len(upright) > 2 else (box.x0, box.x1)), y))
    for x in (box.x0, box.x1):
        reaching = [rule.top for rule in level if rule.grown(_REACH).holds(x, rule.top)]
        if len(reaching) >= max(2, 0.6 * len(level)):
            sides.append(_upright(x, min(reaching), max(reaching)))
    return sides


def _grid(page: int, edges: list[Edge], words: list[Word], slope: float) -> Grid | None:
    box = _extent(edges)
    level = [_rect(edge) for edge in edges if edge["orientation"] == "h"]
    if len(level) * (len(edges) - len(level)) > _MOST_CROSSINGS or box.width < 60:
        return None
    closed = merge_edges(edges + _missing_sides(edges), _SNAP, _SNAP, _REACH, _REACH)
    rects = [Rect(*cell) for cell in intersections_to_cells(edges_to_intersections(closed, _REACH, _REACH))]
    cover = sum(rect.area for rect in rects) / (box.area or 1)
    rects = [rect for rect in rects if min(rect.width, rect.height) >= _THINNEST_CELL]
    if not rects or not _LEAST_COVER < cover < 1 / _LEAST_COVER:
        return None
    grid = grid_of(page, rects, words, slope)
    for cell in grid.cells:
        cell.open_below = not any(rule.grown(_REACH).holds(cell.rect.centre[0], cell.rect.bottom) for rule in level)
    return grid
