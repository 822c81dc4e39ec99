"""Items printed as a table. Each layout is read whole or not at all."""

import re

from klinrek.model.units import Item, Option, Points
from klinrek.parse.scales.listed import listed_items, option_lines, option_of
from klinrek.parse.scales.points import is_monotonic, points_of
from klinrek.parse.scales.points_column import POINTS_HEADER, column_items, label, numeric_columns
from klinrek.parse.tables.sheet import Sheet, one_line

TOTAL_ROW = re.compile(
    r"\W*(?:итог|всего|сумма|суммарн|общ(?:ий|ая|ее) (?:бал|сумм|сч[её]т|колич|оценк)"
    r"|максимальн\w+ (?:бал|колич|сумм))",
    re.IGNORECASE,
)


def table_items(sheet: Sheet, legend: dict[Points, str]) -> list[Item]:
    """`legend` gives the meaning of points that the table prints bare."""
    rows = [row for row in sheet.records if not TOTAL_ROW.match(" ".join(sheet.rows[row]))]
    if not rows:
        return _lines_in_cells(sheet)
    return (
        _points_in_header(sheet, rows)
        or _column_for_each_answer(sheet, rows, legend)
        or column_items(sheet, rows, legend)
        or _options_in_cells(sheet, rows)
        or _range_for_each_row(sheet, rows)
        or _lines_in_cells(sheet)
    )


def _points_in_header(sheet: Sheet, rows: list[int]) -> list[Item]:
    """A column for each number of points, and in it what earns them."""
    for top in range(min(sheet.header_rows + 1, len(sheet.rows) - 1, 3)):
        by_column = {at: points for at, cell in enumerate(sheet.rows[top]) if (points := points_of(cell)) is not None}
        scored = (
            "бал" in " ".join(cell for row in sheet.rows[: top + 1] for cell in row).lower() or 0 in by_column.values()
        )
        if len(by_column) < 2 or min(by_column) == 0 or not scored or not is_monotonic(list(by_column.values())):
            continue
        if top == sheet.header_rows and sheet.rows[top][0] and not POINTS_HEADER.search(sheet.rows[top][0]):
            continue
        items = []
        for row in (row for row in rows if row > top):
            cells = [(one_line(sheet.cell(row, at)), at) for at in by_column]
            described = [(text, at) for text, at in cells if any(char.isalnum() for char in text)]
            if not described or all(points_of(text) == by_column[at] for text, at in cells):
                described = [(sheet.headers[at] or str(points), at) for at, points in by_column.items()]
            elif len({sheet.origin(row, at) for _, at in described}) < len(described):
                return []
            options = [Option(text=text, points=by_column[at]) for text, at in described]
            items.append(Item(text=label(sheet, row, range(min(by_column))), options=options))
        return items if all(len(item.options) > 1 for item in items) else []
    return []


def _column_for_each_answer(sheet: Sheet, rows: list[int], legend: dict[Points, str]) -> list[Item]:
    """«Да», «Нет» and «Неизвестно» above, and the points for each in every row."""
    columns = numeric_columns(sheet, rows)
    if len(columns) < 2 or columns[0] == 0 or columns != list(range(columns[0], columns[-1] + 1)):
        return []
    if any(re.search(r"мужч|женщ|%|лет\b", sheet.headers[at], re.IGNORECASE) for at in columns):
        return []
    items = []
    for row in rows:
        scored = [(at, points) for at in columns if (points := points_of(sheet.rows[row][at])) is not None]
        if len(scored) < 2 or any(abs(points) > 10 or points % 0.5 for _, points in scored):
            return []
        named = len({sheet.headers[at] for at in columns}) == len(columns)
        options = [Option(text=sheet.headers[at] if named else legend.get(p, str(p)), points=p) for at, p in scored]
        items.append(Item(text=label(sheet, row, range(columns[0])), options=options))
    return items


def _options_in(text: str) -> list[Option]:
    lines = option_lines(text)
    for leading in (False, True):
        options = [option_of(line, leading) for line in lines]
        if options and all(options):
            return [option for option in options if option]
    return []


def _options_in_cells(sheet: Sheet, rows: list[int]) -> list[Item]:
    """Answers with their points written out, an item to a column or to a row."""
    first = max(sheet.header_rows, 1)
    columns = ["\n".join(filter(None, (row[at] for row in sheet.rows[first:]))) for at in range(sheet.width)]
    by_column = [(one_line(sheet.rows[first - 1][at]), _options_in(column)) for at, column in enumerate(columns)]
    by_row = [_row_options(sheet, row) for row in rows]
    for found in (by_column, by_row):
        if all(text and len(options) > 1 and is_monotonic([o.points for o in options]) for text, options in found):
            return [Item(text=text, options=options) for text, options in found]
    return []


def _row_options(sheet: Sheet, row: int) -> tuple[str, list[Option]]:
    for at in range(1, sheet.width):
        if options := _options_in("\n".join(filter(None, sheet.rows[row][at:]))):
            return label(sheet, row, range(at)), options
    return "", []


def _range_for_each_row(sheet: Sheet, rows: list[int]) -> list[Item]:
    """«0–5» beside each task, to be scored within it."""
    ranges = [re.fullmatch(r"0\s?[-–—]\s?([1-9]|10)(?:\s?балл\w*)?", sheet.rows[row][-1]) for row in rows]
    return [
        Item(
            text=label(sheet, row, range(sheet.width - 1)),
            options=[Option(text=str(points), points=points) for points in range(int(found[1]) + 1)],
        )
        for row, found in zip(rows, ranges, strict=True)
        if found and all(ranges)
    ]


def _lines_in_cells(sheet: Sheet) -> list[Item]:
    """The table only frames a list, perhaps beside an empty column for the score."""
    rows = sheet.body
    if sum(any(char.isalpha() for row in rows for char in sheet.rows[row][at]) for at in range(sheet.width)) != 1:
        return []
    if any(points_of(cell) is not None for row in rows for cell in sheet.rows[row][1:]):
        return []
    return listed_items(option_lines("\n".join(" ".join(filter(None, sheet.rows[row])) for row in rows)))
