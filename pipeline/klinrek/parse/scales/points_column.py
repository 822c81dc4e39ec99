"""Items in a table that has one column of points."""

import re
from itertools import groupby

from klinrek.model.units import Item, Option, Points
from klinrek.parse.scales.points import NUMBER, is_monotonic, may_be_signs, number, points_of, within, yes_or_no
from klinrek.parse.tables.sheet import Sheet, one_line

POINTS_HEADER = re.compile(r"бал+(?:ы|ов|ах)?\b|оценка|очки", re.IGNORECASE)
_DESCRIBES = re.compile(r"описан|характерист|интерпрет|критери|определени|признак|степень$", re.IGNORECASE)
_ORDINAL = re.compile(r"\W*(?:\d{1,2}|[A-ZА-Я]\w?)\W*")
_SEVERAL = re.compile(rf"{NUMBER}(?:(?:\s|\s?,\s|\s?/\s?|\sили\s){NUMBER})+|[01]\s?[-–—]\s?\d")
_SIGNS_HEADER = re.compile(r"фактор|предиктор", re.IGNORECASE)
_ANY_HEADER = re.compile(r"признак|симптом|критери|показател|параметр|характерист|данные|^$", re.IGNORECASE)
_NO_POINTS_DUE = re.compile(r"^Шаг \d|:$")
_SORTS_SIGNS = re.compile(r"\b(?:факторы|признаки|критерии|данные)\b", re.IGNORECASE)
_MOST_POINTS = 100
_LONGEST_HEADING = 70
_FEWEST_LEVELS = 4


def label(sheet: Sheet, row: int, columns: range | list[int]) -> str:
    """The words of some cells of a row, without its number."""
    cells = dict.fromkeys(one_line(sheet.cell(row, at)) for at in columns)
    return ": ".join([cell for cell in cells if cell and not _ORDINAL.fullmatch(cell)] or filter(None, cells))


def numeric_columns(sheet: Sheet, rows: list[int]) -> list[int]:
    """Columns of points, other than the one that numbers the rows."""
    found = []
    for at in range(sheet.width):
        cells = [sheet.rows[row][at] for row in rows if any(char.isalnum() for char in sheet.rows[row][at])]
        points = [points_of(cell) for cell in cells]
        numbering = at == 0 and not POINTS_HEADER.search(sheet.headers[0]) and points[:1] == [1]
        if (
            cells
            and not numbering
            and all(p is not None or _SEVERAL.fullmatch(one_line(c)) for p, c in zip(points, cells, strict=True))
        ):
            found.append(at)
    return found


def column_items(sheet: Sheet, rows: list[int], legend: dict[Points, str]) -> list[Item]:
    columns = numeric_columns(sheet, rows)
    if len(columns) > 1 and not POINTS_HEADER.search(sheet.headers[0]):
        columns = [at for at in columns if at]
    if len(columns) != 1:
        return []
    header = sheet.headers[at := columns[0]]
    if header and not POINTS_HEADER.search(header) and "бал" not in sheet.cell(rows[0], at):
        return []
    texts = [c for c in range(sheet.width) if c != at and not all(map(_ORDINAL.fullmatch, sheet.column(c)))]
    scored = [row for row in rows if sheet.cell(row, at) and sheet.origin(row, at)[1] not in texts]
    if not scored:
        return []
    # A merged cell of several points is one item, however many rows lie beside it.
    repeats = {row for row in scored if sheet.origin(row, at)[0] < row and points_of(sheet.cell(row, at)) is None}
    rows, scored = ([row for row in each if row not in repeats] for each in (rows, scored))
    before = [column for column in texts if column < at]
    # «Признак | Балл | Описание»: the name stands once, and the answers follow their points.
    named_once = len(before) == 1 and len(sheet.column(before[0])) <= len(scored) / 2
    texts = texts if named_once or not before else before
    headings = {
        row: label(sheet, row, texts)
        for row in sheet.body
        if row < max(scored) and row not in (*scored, *repeats) and (sheet.band(row) or not sheet.rows[row][at])
    }
    if not texts or rows[-1] != scored[-1]:
        return []
    values = {row: points for row in scored if (points := points_of(sheet.cell(row, at))) is not None}
    if not _are_headings(sheet, headings):
        # The header may name the first item, as the rows with no points name the others.
        items = _by_heading(sheet, values, texts, headings) if len(values) == len(scored) else []
        return items if len(items) > 1 and len({min(o.points for o in item.options) for item in items}) == 1 else []
    if len(values) < len(scored):
        groups = _groups(sheet, scored, texts[0]) if len(texts) > 1 else [[row] for row in scored]
        return _whole([_mixed(sheet, group, texts, at, legend) for group in groups])
    if max(map(abs, values.values())) > _MOST_POINTS:
        return []
    if re.search("макс", header, re.IGNORECASE):
        return [within(label(sheet, row, texts), 0, int(most)) for row, most in values.items()]
    if at < texts[0] and len(texts) > 1 and not any(_DESCRIBES.search(sheet.headers[column]) for column in texts):
        return _item_for_each_column(sheet, values, texts)
    return (
        _by_first_column(sheet, values, texts)
        or _by_heading(sheet, values, texts, headings)
        or _signs(sheet, values, texts)
    )


def _are_headings(sheet: Sheet, rows: dict[int, str]) -> bool:
    """A row with no points may have lost them, unless it is merged across or such short rows part the whole table."""
    plain = [text for row, text in rows.items() if not (sheet.is_merged(row) or _NO_POINTS_DUE.search(text))]
    short = all(len(text) <= _LONGEST_HEADING or text.endswith(("?", ":")) for text in plain)
    return not plain or (sheet.header_rows in rows and short)


def _by_heading(sheet: Sheet, values: dict[int, Points], texts: list[int], headings: dict[int, str]) -> list[Item]:
    """Points that only rise or fall under each heading are the options of an item; with no heading, of the only one."""
    items: list[Item] = []
    for above, rows in groupby(values, key=lambda row: max((at for at in headings if at < row), default=-1)):
        options = [Option(text=label(sheet, row, texts) or str(values[row]), points=values[row]) for row in rows]
        points, header = [option.points for option in options], sheet.headers[texts[0]]
        # Under «Другие факторы», or above the first of several headings, each row is present or not.
        if all(points) and (
            _SORTS_SIGNS.search(headings[above]) if above >= 0 else headings and not is_monotonic(points)
        ):
            items += (yes_or_no(option.text, option.points) for option in options)
        elif _are_answers(points) if above >= 0 else _are_levels(points, header):
            items.append(Item(text=headings.get(above) or header, options=options))
        else:
            return []
    return items


def _are_answers(points: list[Points]) -> bool:
    """Two answers may earn the same, when there is one that earns nothing."""
    return len(points) > 1 and (
        is_monotonic(points)
        or (
            points.count(0) == 1
            and 0 in (points[0], points[-1])
            and points in (sorted(points), sorted(points, reverse=True))
        )
    )


def _are_levels(points: list[Points], header: str) -> bool:
    """A few rows are one item's answers when one earns nothing or the header names the item."""
    if len(points) < 2 or not is_monotonic(points):
        return False
    named = len(points) > 2 and not _ANY_HEADER.search(header)
    return 0 in points or (not _SIGNS_HEADER.search(header) and (named or len(points) >= _FEWEST_LEVELS))


def _signs(sheet: Sheet, values: dict[int, Points], texts: list[int]) -> list[Item]:
    """Each row is present or not."""
    signs = [yes_or_no(label(sheet, row, texts), points) for row, points in values.items()]
    return signs if may_be_signs(list(values.values())) else []


def _item_for_each_column(sheet: Sheet, values: dict[int, Points], texts: list[int]) -> list[Item]:
    items = []
    for at in texts:
        cells = [(one_line(sheet.rows[row][at]), points) for row, points in values.items()]
        options = [Option(text=text, points=points) for text, points in cells if any(map(str.isalnum, text))]
        if not sheet.headers[at] or len(options) < 2:
            return []
        items.append(Item(text=sheet.headers[at], options=options))
    return items


def _whole(items: list[Item | None]) -> list[Item]:
    return [item for item in items if item] if all(items) else []


def _groups(sheet: Sheet, rows: list[int], names: int) -> list[list[int]]:
    """The rows of each name in a column."""
    groups: list[list[int]] = []
    for row in rows:
        name = sheet.rows[row][names]
        if not groups or (name and name != sheet.cell(groups[-1][0], names)):
            groups.append([])
        groups[-1].append(row)
    return groups


def _mixed(sheet: Sheet, rows: list[int], texts: list[int], at: int, legend: dict[Points, str]) -> Item | None:
    """In a table where some cells have several points, other items may have a row for each answer."""
    if len(rows) == 1:
        item = _several(sheet, rows[0], texts, at, legend)
        return item and _named_from_above(sheet, rows[0], texts[0], item)
    values = {row: points for row in rows if (points := points_of(sheet.cell(row, at))) is not None}
    items = _by_first_column(sheet, values, texts) if len(values) == len(rows) else []
    return items[0] if items and _are_answers(list(values.values())) else None


def _named_from_above(sheet: Sheet, row: int, names: int, item: Item) -> Item:
    """Signs listed beside one merged cell of answers are all part of the question, as is a name above them."""
    beside = [other for other in sheet.body if sheet.origin(other, names + 1) == sheet.origin(row, names + 1)]
    if len(beside) == 1 and (sheet.is_merged(row - 1) or not sheet.band(row - 1)):
        return item
    lines = [row - 1, *beside] if sheet.band(row - 1) else beside
    return Item(text=" ".join(one_line(sheet.rows[line][names]) for line in lines), options=item.options)


def _by_first_column(sheet: Sheet, values: dict[int, Points], texts: list[int]) -> list[Item]:
    """An item's name stands beside the first of its options, or is merged down beside them all."""
    groups = _groups(sheet, list(values), texts[0])
    if len(texts) == 1 or all(len(group) == 1 for group in groups):
        return []
    # Rows that all earn the same are signs, and the first column only sorts them.
    alike = any(len(group) > 1 and len({values[row] for row in group}) == 1 for group in groups)
    if not sheet.cell(groups[0][0], texts[0]) or (alike and all(values.values())):
        return []
    return [
        yes_or_no(label(sheet, group[0], texts), values[group[0]])
        if len(group) == 1
        else Item(
            text=label(sheet, group[0], texts[:1]),
            options=[Option(text=label(sheet, row, texts[1:]), points=values[row]) for row in group],
        )
        for group in groups
    ]


def _several(sheet: Sheet, row: int, texts: list[int], at: int, legend: dict[Points, str]) -> Item | None:
    """A cell with several points: «1 или 2», «0 1 2 3», or one for each line of the cell beside it."""
    cell, text = sheet.cell(row, at), label(sheet, row, texts)
    if (single := points_of(cell)) is not None:
        return yes_or_no(text, single) if single else None
    if span := re.fullmatch(r"([01])\s?[-–—]\s?(\d)", cell):
        return within(text, int(span[1]), int(span[2]))
    points = [number(printed) for printed in re.findall(NUMBER, cell)]
    lines = sheet.cell(row, texts[-1]).split("\n")
    if not _SEVERAL.fullmatch(one_line(cell)):
        return None
    if "или" in cell:
        return Item(
            text=text, options=[Option(text=f"Да: {p}" if p else "Нет", points=p) for p in dict.fromkeys([*points, 0])]
        )
    title = label(sheet, row, texts[:-1]) if len(texts) > 1 and len(lines) == len(points) else lines.pop(0)
    if len(lines) == len(points):
        return Item(
            text=title,
            options=[Option(text=line.strip(" -–;"), points=p) for line, p in zip(lines, points, strict=True)],
        )
    return (
        Item(text=text, options=[Option(text=legend.get(p, str(p)), points=p) for p in points])
        if "\n" not in cell and is_monotonic(points)
        else None
    )
