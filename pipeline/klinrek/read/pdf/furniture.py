"""Running headers, footers, page numbers and adverts."""

import re
from collections import Counter, defaultdict

from klinrek.read.pdf.page import Line, Page

_PAGE_NUMBER = re.compile(r"[-–—]?\s*(\d{1,3}|\d \d(?: \d)?)\s*[-–—]?")
_PAGE_OF = re.compile(r"(?:страница|стр\.?|page)\s*\d+(?:\s*(?:из|of|/)\s*\d+)?", re.IGNORECASE)
_EDGE_LINES = 4
_MARGIN = 0.14
_SAME_PLACE = 14
# How often, on average, each of several adverts must be shown.
_SHOWINGS = 4


def drop_furniture(pages: list[Page]) -> None:
    doomed = {id(line) for line in (*_running_lines(pages), *_page_numbers(pages))}
    for page in pages:
        page.lines = [line for line in page.lines if id(line) not in doomed]


def _at_edges(page: Page) -> list[Line]:
    """The first and the last line, and those near them that lie in the margins."""
    last = len(page.lines) - 1
    return [
        line
        for index, line in enumerate(page.lines)
        if index in (0, last)
        or (index < _EDGE_LINES and line.baseline < page.height * _MARGIN)
        or (index > last - _EDGE_LINES and line.baseline > page.height * (1 - _MARGIN))
    ]


def _running_lines(pages: list[Page]) -> list[Line]:
    """Lines at the same edge of many pages that differ only in their numbers, or take turns there as adverts do."""
    alike: dict[object, list[Line]] = defaultdict(list)
    level: dict[object, list[Line]] = defaultdict(list)
    running = []
    for page in pages:
        for line in _at_edges(page):
            if _PAGE_OF.fullmatch(line.text):
                running.append(line)
            elif not _PAGE_NUMBER.fullmatch(line.text):
                alike[_wording(line), line.baseline < page.height / 2].append(line)
                level[round(line.baseline)].append(line)
    for lines in alike.values():
        if len({line.page for line in lines}) >= max(3, 0.45 * len(pages)):
            running += lines
    for lines in level.values():
        if len(lines) >= max(0.7 * len(pages), _SHOWINGS * len(set(map(_wording, lines)))):
            running += lines
    return running


def _wording(line: Line) -> str:
    return re.sub(r"[\d\s]+", "", line.text)


def _page_numbers(pages: list[Page]) -> list[Line]:
    """A lone number at an edge that keeps step with other pages, or stands where their numbers do."""
    found = [
        (page, line, int(number[1].replace(" ", "")) - page.number)
        for page in pages
        for line in _at_edges(page)
        if (number := _PAGE_NUMBER.fullmatch(line.text))
    ]
    offsets = Counter(offset for _, _, offset in found)
    in_step = [(page, line) for page, line, offset in found if offsets[offset] >= min(3, len(pages))]
    places = Counter(_place(page, line) for page, line in in_step)
    usual = [place for place, count in places.items() if count >= 3]
    # OCR misreads some numbers («ЗО», «1l»), but they are still short and in the usual place.
    misread = [
        line
        for page in pages
        for line in page.lines[:1] + page.lines[-1:]
        if len(line.text) <= 4 and any(_near(_place(page, line), place) for place in usual)
    ]
    return [line for _, line in in_step] + misread


def _place(page: Page, line: Line) -> tuple[int, int]:
    from_edge = line.baseline if line.baseline < page.height / 2 else line.baseline - page.height
    return round((line.x0 + line.x1) / 2 / page.width * 100), round(from_edge / 4) * 4


def _near(place: tuple[int, int], other: tuple[int, int]) -> bool:
    return abs(place[0] - other[0]) <= 4 and abs(place[1] - other[1]) <= _SAME_PLACE
