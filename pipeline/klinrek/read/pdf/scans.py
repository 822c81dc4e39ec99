"""What a scanned page draws: rules and pictures that exist only in its image."""

from dataclasses import dataclass
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray

from klinrek.read.pdf.page import Page, Rect, Shape

Mask = NDArray[np.bool_]
Grey = NDArray[np.int16]

_SCALE = 1.4
_LONGEST_PAGE = 1100
_INK = 190
_FAINT = 18
# In points: longer than any stroke of a letter.
_SHORTEST_LEVEL = 24
_SHORTEST_UPRIGHT = 13
_WORN = 1.5
_THICKEST = 4.5
_EDGE = 22
_TILE = 7


def is_page_image(shape: Shape, page: Page) -> bool:
    return shape.kind == "image" and shape.rect.area > 0.85 * page.width * page.height


def is_scan(page: Page) -> bool:
    """A picture of the whole page, under a text layer."""
    return bool(page.lines) and any(is_page_image(shape, page) for shape in page.shapes)


@dataclass
class Scan:
    rules: list[Rect]
    """As they would lie if the page were not skewed."""
    slope: float
    marks: list[Rect]
    """Strips of the page with ink that is no word."""


def read_scan(drawn: Any, page: Page) -> Scan:
    # Some scanners make a point of each pixel; such a page is measured as if it were of a usual size.
    zoom = max(1.0, max(page.width, page.height) / _LONGEST_PAGE)
    grey: Grey = drawn.render(scale=_SCALE / zoom, grayscale=True).to_numpy().squeeze().astype(np.int16)
    edge = round(_EDGE * _SCALE / 2)
    grey[:edge] = grey[-edge:] = grey[:, :edge] = grey[:, -edge:] = 255
    words = [_scaled(Rect.around([word]), 1 / zoom) for line in page.lines for word in line.words]
    rules, slope = _rules(grey, words)
    ink = grey < _INK
    for word in words:
        ink[_window(word.grown(2.5))] = False
    return Scan([_scaled(rule, zoom) for rule in rules], slope, [_scaled(mark, zoom) for mark in _marks(ink)])


def _rules(grey: Grey, words: list[Rect]) -> tuple[list[Rect], float]:
    letters = np.zeros(grey.shape, np.bool_)
    for x0, top, x1, bottom in words:
        letters[_window(Rect(x0 + 1, top + 0.14 * (bottom - top), x1 - 1, bottom - 0.19 * (bottom - top)))] = True
    level = _strokes(_along_rows(grey), letters, _SHORTEST_LEVEL)
    upright = _strokes(_along_rows(grey.T), letters.T, _SHORTEST_UPRIGHT)
    slope = median([s.slope for s in level if s.end - s.start > 150] or [0.0])
    rules = [Rect(s.start + slope * s.at, y := s.at - slope * s.middle, s.end + slope * s.at, y) for s in level]
    rules += [Rect(x := s.at + slope * s.middle, s.start - slope * s.at, x, s.end - slope * s.at) for s in upright]
    return rules, slope


def _along_rows(grey: Grey) -> Mask:
    """Ink, with the faint parts of a rule: those only darker than the paper on both its sides."""
    ink = grey < _INK
    ink[2:-2] |= grey[2:-2] + _FAINT < np.minimum(grey[:-4], grey[4:])
    return ink


def _scaled(rect: Rect, by: float) -> Rect:
    return Rect(*(side * by for side in rect))


def _window(rect: Rect) -> tuple[slice, slice]:
    x0, top, x1, bottom = (max(round(side * _SCALE), 0) for side in rect)
    return slice(top, bottom), slice(x0, x1)


@dataclass
class _Stroke:
    """A rule along one axis, in points; `at` is its place on the other."""

    start: float
    end: float
    at: float
    slope: float

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2


def _strokes(ink: Mask, letters: Mask, shortest: float) -> list[_Stroke]:
    """Long runs of ink along the rows of `ink`. A skewed rule is a staircase of runs, which are chained."""
    thick = np.pad(ink[:-1] | ink[1:], ((0, 0), (1, 1)))
    rows, edges = np.nonzero(thick[:, 1:] != thick[:, :-1])
    runs = np.column_stack((rows[::2], edges[::2], edges[1::2]))
    chains: list[list[tuple[int, int, int]]] = []
    active: list[list[tuple[int, int, int]]] = []
    for row, start, end in runs[runs[:, 2] - runs[:, 1] >= shortest * _SCALE].tolist():
        if letters[row, start:end].mean() > 0.5:
            continue
        active = [chain for chain in active if chain[-1][0] >= row - 1]
        chain = next((c for c in active if any(r >= row - 1 and s <= end and start <= e for r, s, e in c[-6:])), None)
        if chain is None:
            chains.append(chain := [])
            active.append(chain)
        chain.append((row, start, end))
    return [stroke for chain in chains for stroke in _fitted(np.array(chain) / _SCALE)]


def _fitted(runs: NDArray[np.float64]) -> list[_Stroke]:
    """The rule that a chain of runs makes; for a shaded band, its two edges."""
    at, starts, ends = runs.T
    lengths, middles = ends - starts, (starts + ends) / 2
    start, end = float(starts.min()), float(ends.max())
    if lengths.sum() / _SCALE / (end - start) > _THICKEST:
        return [_Stroke(start, end, float(side), 0.0) for side in (at.min(), at.max())]
    mean = float(np.average(at, weights=lengths))
    moment = float(np.sum(lengths * (at - mean) * (middles - (start + end) / 2)))
    spread = float(np.sum(lengths * ((middles - (start + end) / 2) ** 2 + lengths**2 / 12)))
    return [_Stroke(start - _WORN, end + _WORN, mean + 1 / _SCALE, moment / spread)]


def _marks(ink: Mask) -> list[Rect]:
    tile = round(_TILE * _SCALE)
    rows, columns = ink.shape[0] // tile, ink.shape[1] // tile
    inked = ink[: rows * tile, : columns * tile].reshape(rows, tile, columns, tile).sum(axis=(1, 3)) >= tile
    margin = round(_EDGE / _TILE)
    inked[:margin] = inked[-margin:] = inked[:, :margin] = inked[:, -margin:] = False
    inked[:, inked.mean(axis=0) > 0.85] = False  # The shadow of a binding.
    step = tile / _SCALE
    found = ((row, np.flatnonzero(tiles).tolist()) for row, tiles in enumerate(inked))
    return [Rect(at[0] * step, row * step, (at[-1] + 1) * step, (row + 1) * step) for row, at in found if at]
