"""Tables that are laid over columns and read only where they are asked: how each is read, and how it is written."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate

import numpy as np

from klinrek.index.format import STRINGS_PER_PAGE, Array
from klinrek.index.store import Column


def starts_of(lengths: Iterable[int]) -> Array:
    """Where each of a run of rows starts, and where the last one ends."""
    return np.fromiter(accumulate(lengths, initial=0), np.int64)


class Rows:
    """Rows of different lengths in one column, `name`, which `name.starts` cuts."""

    def __init__(self, columns: Mapping[str, Column], name: str) -> None:
        self._values = columns[name]
        self._starts = columns[f"{name.partition('.')[0]}.starts"]

    def __getitem__(self, row: int) -> Array:
        return self._values.part(*self._starts.part(row, row + 2).tolist())

    def lengths(self, rows: Array) -> Array:
        starts = self._starts.whole()
        lengths: Array = starts[rows + 1] - starts[rows]
        return lengths

    def joined(self, rows: Array) -> Array:
        starts = self._starts.whole()
        parts = map(self._values.part, starts[rows].tolist(), starts[rows + 1].tolist())
        return np.concatenate([self._values.part(0, 0), *parts])


class SortedStrings:
    """Sorted strings, in pages; only the first of each page is read beforehand."""

    def __init__(self, columns: Mapping[str, Column], name: str) -> None:
        self._stored = Rows(columns, name)
        self._heads_column = columns[f"{name}.pages"]
        self._pages: dict[int, list[str]] = {}

    @staticmethod
    def columns(name: str, strings: Sequence[str]) -> dict[str, Array | bytes]:
        firsts = range(0, len(strings), STRINGS_PER_PAGE)
        pages = ["".join(f"{text}\n" for text in strings[at : at + STRINGS_PER_PAGE]).encode() for at in firsts]
        heads = "\n".join(strings[at] for at in firsts).encode()
        return {name: b"".join(pages), f"{name}.starts": starts_of(map(len, pages)), f"{name}.pages": heads}

    def __getitem__(self, number: int) -> str:
        return self._page(number // STRINGS_PER_PAGE)[number % STRINGS_PER_PAGE]

    def number_of(self, text: str) -> int | None:
        number, found = self.between(text, text + "\0")
        return number if found else None

    def between(self, low: str, high: str) -> tuple[int, list[str]]:
        """The number of the first string from `low` on, and all such strings below `high`."""
        pages = range(max(bisect_right(self._heads, low) - 1, 0), bisect_left(self._heads, high))
        strings = self._page(pages[0]) if len(pages) == 1 else [text for page in pages for text in self._page(page)]
        start = bisect_left(strings, low)
        return pages.start * STRINGS_PER_PAGE + start, strings[start : bisect_left(strings, high)]

    @cached_property
    def _heads(self) -> list[str]:
        return self._heads_column.whole().tobytes().decode().splitlines()

    def _page(self, page: int) -> list[str]:
        if page not in self._pages:
            self._pages[page] = self._stored[page].tobytes().decode().splitlines()
        return self._pages[page]


def rows_with_key(keys: Column, key: int) -> tuple[int, int]:
    """The start and the end of a key's run in a sorted column."""
    sorted_keys, wanted = keys.whole(), np.uint64(key)
    return int(sorted_keys.searchsorted(wanted)), int(sorted_keys.searchsorted(wanted, "right"))
