"""Where the terms of a question stand in some units, and what follows from how they stand."""

import numpy as np

from klinrek.answer.search.query import Query
from klinrek.index.format import IN_HEADING, SAME_PLACE, TERM_BITS, Array, bm25_weight
from klinrek.index.inverted import Inverted

# Words are near each other when they fall within two successive stretches of this many.
STRETCH = 10
# A unit says what it is about in its first words, counting those of its headings.
OPENING = 30
# A word of a heading is near all the words below it, but counts for this much.
HEADING_NEARBY = 0.5


class Matches:
    """Its matrices are concepts × units."""

    def __init__(self, query: Query, inverted: Inverted, units: Array) -> None:
        self._query = query
        self._lengths = inverted.column("units.length")[units]
        tokens, self._sizes = inverted.tokens.joined(units), inverted.tokens.lengths(units)
        wanted = np.zeros(inverted.term_count, bool)
        wanted[query.terms] = True
        found = np.flatnonzero(wanted.take(tokens & TERM_BITS))
        ends, places = self._sizes.cumsum(), np.concatenate([[0], (tokens & SAME_PLACE == 0).cumsum()])
        self._units = ends.searchsorted(found, "right")
        self._places = places[found + 1] - places[ends - self._sizes][self._units]
        self._terms = query.terms.searchsorted(tokens[found] & TERM_BITS)
        self._in_heading = tokens[found] >= IN_HEADING
        self._credits = query.credits[:, self._terms]
        self._counts = self._count(None)
        self.present = query.by_concept(self._counts > 0)
        """How well a unit or its headings say each concept."""

    def bm25(self) -> Array:
        return self._query.by_concept(bm25_weight(self._counts, self._lengths))

    def opening(self) -> Array:
        return self._query.by_concept(self._count(~self._in_heading & (self._places < OPENING)) > 0)

    def nearby(self, weights: Array) -> Array:
        """For each unit, the most weight that stands close together in it."""
        stretches = self._sizes // STRETCH + 2
        firsts, owners = stretches.cumsum() - stretches, np.arange(len(stretches)).repeat(stretches)
        cells = firsts[self._units] + self._places // STRETCH
        grid = _highest(self._credits * ~self._in_heading, cells, len(owners) + 1)
        windows = np.maximum(grid[:, :-1], grid[:, 1:])
        # A unit's last stretch is empty, and must not borrow the first of the next unit.
        windows[:, firsts[1:] - 1] = 0
        headed = HEADING_NEARBY * self._query.by_concept(self._count(self._in_heading) > 0)
        totals = (np.maximum(windows, headed.repeat(stretches, axis=1)) * weights.repeat(stretches, axis=1)).sum(axis=0)
        best: Array = np.maximum.reduceat(totals, firsts)
        return best

    def adjacent(self, weights: Array) -> Array:
        """For each unit, the weight of the question's neighbouring words that are neighbours in it too."""
        distances = np.diff(self._places)
        close = (np.diff(self._units) == 0) & (distances > 0) & (distances <= 2)
        left, right = self._credits[:, :-1], self._credits[:, 1:]
        pairs = np.maximum(left[:-1] * right[1:], left[1:] * right[:-1]) * close
        found = _highest(pairs, self._units[1:], len(self._sizes))
        total: Array = (found * (weights[:-1] + weights[1:]) / 2).sum(axis=0)
        return total

    def _count(self, weights: Array | None) -> Array:
        """Terms × units."""
        terms, units = len(self._query.terms), len(self._sizes)
        return np.bincount(self._terms * units + self._units, weights, terms * units).reshape(terms, units)


def _highest(values: Array, cells: Array, width: int) -> Array:
    """Gathers the columns of `values` into `width` columns, keeping the highest value of each."""
    gathered = np.zeros(len(values) * width, np.float32)
    rows, columns = values.nonzero()
    np.maximum.at(gathered, rows * width + cells[columns], values[rows, columns])
    return gathered.reshape(len(values), width)
