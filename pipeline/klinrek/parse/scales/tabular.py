"""Items printed as a table. Each layout is read whole or not at all."""

import re
from copy import copy
from dataclasses import replace
from itertools import pairwise

from klinrek.model.units import Item, Option, Points
from klinrek.parse.scales.listed import listed_items, option_lines, option_of
from klinrek.parse.scales.points import is_monotonic, points_of, within
from klinrek.parse.scales.points_column import POINTS_HEADER, column_items, label, numeric_columns
from klinrek.parse.tables.sheet import Sheet, one_line
from klinrek.read.blocks import Table

TOTAL_ROW = re.compile(
    r"\W*(?:итог|всего|максимум|сумма|суммарн|общ(?:ий|ая|ее) (?:бал|сумм|сч[её]т|колич|оценк)"
    r"|максимальн\w+ (?:бал|колич|сумм))",
    re.IGNORECASE,
)
_POINTS_ALONE = re.compile(r"(?:оценка\W+(?:в )?|количество |число )?балл(?:ы|ов|ах)?\W?", re.IGNORECASE)
_WEIGHTS = re.compile(r"вес|значение|значимость", re.IGNORECASE)
_SIGNS = re.compile(r"фактор|признак|критери|симптом", re.IGNORECASE)
_LEVELS = re.compile(r"степень|градаци|значение|уровень", re.IGNORECASE)


def table_items(sheet: Sheet, legend: dict[Points, str]) -> list[Item]:
    """`legend` gives the meaning of points that the table prints bare."""
    if len(parts := _under_repeated_headers(sheet)) > 1:
        found = [table_items(part, legend) for part in parts]
        return [item for items in found for item in items] if all(found) else []
    if items := _blank_form(sheet, legend) or _answers_below(sheet):
        return items
    rows = [row for row in sheet.records if _is_scored(sheet.rows[row])]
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


def items_under_another_name(sheet: Sheet) -> list[Item]:
    """Points that are headed «Вес» beside signs, or «Степень» when they count levels from 0."""
    weights = _WEIGHTS.fullmatch(sheet.headers[-1]) and _SIGNS.search(sheet.headers[0])
    levels = _LEVELS.match(sheet.headers[0]) and sheet.column(0) == [str(n) for n in range(len(sheet.records))]
    if not (weights or levels) or sheet.width > 3:
        return []
    sheet = copy(sheet)
    sheet.headers = [*sheet.headers[:-1], "Баллы"] if weights else ["Баллы", *sheet.headers[1:]]
    items = column_items(sheet, [row for row in sheet.records if _is_scored(sheet.rows[row])], {})
    return items if weights or len(items) == 1 else []


def _is_scored(cells: list[str]) -> bool:
    """A total is not, nor is the answer «UN», untestable."""
    return "UN" not in cells and not any(map(TOTAL_ROW.match, (" ".join(cells), *cells[1:2], cells[-1])))


def _under_repeated_headers(sheet: Sheet) -> list[Sheet]:
    """«Речь | Баллы» starts a table of its own, below the last or beside it."""
    heads = [
        (row, at)
        for row, cells in enumerate(sheet.rows)
        for at, cell in enumerate(cells)
        if _POINTS_ALONE.fullmatch(cell)
    ]
    rows, columns = sorted({row for row, _ in heads}), sorted({at for _, at in heads})
    if rows[:1] == [0] and columns == [1] and sheet.width == 2:
        grids = [sheet.rows[start:end] for start, end in pairwise([*rows, len(sheet.rows)])]
    elif rows == [0] and columns == list(range(1, sheet.width, 2)) and not sheet.table.spans:
        grids = [[cells[at - 1 : at + 1] for cells in sheet.rows] for at in columns]
    else:
        return []
    return [Sheet(replace(sheet.block, table=Table(grid, header_rows=1))) for grid in grids]


def _option_in(cell: str) -> Option | None:
    """An answer with its points before or after it, perhaps on a line of their own."""
    first, *_, last = lines = cell.split("\n") if "\n" in cell else [cell, cell]
    for points, rest in ((points_of(last), lines[:-1]), (points_of(first), lines[1:])):
        if points is not None:
            return Option(text=" ".join(rest), points=points)
    return option_of(one_line(cell), leading=True) or option_of(one_line(cell), leading=False)


def blank_questions(sheet: Sheet) -> list[str]:
    """The questions of a form whose other cells are left to fill in. Its first row is the header."""
    rows = [row for row in range(max(sheet.header_rows, 1), len(sheet.rows)) if _is_scored(sheet.rows[row])]
    worded = {at for row in rows for at, cell in enumerate(sheet.rows[row]) if any(map(str.isalpha, cell))}
    if len(worded) != 1 or (at := worded.pop()) == sheet.width - 1:
        return []
    if any(char.isalnum() for row in rows for cell in sheet.rows[row][at + 1 :] for char in cell):
        return []
    texts = [one_line(sheet.rows[row][at]) for row in rows if not sheet.is_merged(row) and sheet.rows[row][at]]
    return [] if any(text.endswith(":") for text in texts) else texts


def _blank_form(sheet: Sheet, legend: dict[Points, str]) -> list[Item]:
    """The answers and their points head the empty columns, or are told beside a table with one such column."""
    if len(questions := blank_questions(sheet)) < 2:
        return []
    heads = (
        [option for cell in cells[1:] if (option := _option_in(cell))] for cells in sheet.rows[: sheet.header_rows or 1]
    )
    options = max(heads, key=len)
    if not options and 0 in legend and POINTS_HEADER.search(sheet.rows[0][-1]) and not _lines_in_cells(sheet):
        options = [Option(text=text, points=points) for points, text in legend.items()]
    scored = (
        len(options) > 1
        and is_monotonic(points := [option.points for option in options])
        and (0 in points or "бал" in sheet.block.text.lower())
    )
    return [Item(text=question, options=options) for question in questions if scored]


def _answers_below(sheet: Sheet) -> list[Item]:
    """A question across the table, its answers side by side below, and their points in them or in the next row."""
    bands = [row for row in range(len(sheet.rows)) if sheet.band(row) and _is_scored(sheet.rows[row])]
    items = []
    for band, end in pairwise([*bands, len(sheet.rows)]):
        below = [cells for cells in sheet.rows[band + 1 : end] if _is_scored(cells)]
        cells = ["\n".join(filter(None, column)) for column in zip(*below, strict=True) if any(column)]
        options = [option for cell in cells if (option := _option_in(cell))]
        if (
            len(below) > 2
            or len(options) != len(cells)
            or len(cells) < 3
            or not is_monotonic([o.points for o in options])
        ):
            return []
        items.append(Item(text=sheet.band(band), options=options))
    return items if len(items) > 1 and bands[0] < 2 else []


def _points_in_header(sheet: Sheet, rows: list[int]) -> list[Item]:
    """A column for each number of points, and in it what earns them."""
    for top in range(min(sheet.header_rows + 1, len(sheet.rows) - 1, 3)):
        by_column = {at: points for at, cell in enumerate(sheet.rows[top]) if (points := points_of(cell)) is not None}
        above = " ".join(cell for row in sheet.rows[: top + 1] for cell in row).lower()
        scored = "бал" in above or (0 in by_column.values() and not re.search("стади|токсичн", above))
        # Points may rise to both sides of a normal value.
        values = list(by_column.values())
        ordered = is_monotonic(values) or (values.count(0) == 1 and top == 0)
        if len(by_column) < 2 or min(by_column) == 0 or not scored or not ordered:
            continue
        if top == sheet.header_rows and sheet.rows[top][0] and not POINTS_HEADER.search(sheet.rows[top][0]):
            continue
        items: list[Item] = []
        for row in (row for row in rows if row > top):
            cells = [(one_line(sheet.cell(row, at)), at) for at in by_column]
            described = [(text, at) for text, at in cells if any(char.isalnum() for char in text)]
            if not described or all(points_of(text) == by_column[at] for text, at in cells):
                described = [(sheet.headers[at] or str(points), at) for at, points in by_column.items()]
            elif len({sheet.origin(row, at) for _, at in described}) < len(described):
                return []
            options = [Option(text=text, points=by_column[at]) for text, at in described]
            text = label(sheet, row, range(min(by_column)))
            if items and (text.lower().startswith("или ") or items[-1].text.endswith(" или") or text == items[-1].text):
                items[-1] = _either(items[-1], Item(text=text, options=options))
            else:
                items.append(Item(text=text, options=options))
        return items if all(len(item.options) > 1 for item in items) else []
    return []


def _either(first: Item, second: Item) -> Item:
    """Two measures of one item, of which only one is scored."""
    if first.text == second.text:
        return Item(text=first.text, options=first.options + second.options)
    options = [Option(text=f"{item.text}: {o.text}", points=o.points) for item in (first, second) for o in item.options]
    return Item(text=f"{first.text} {second.text}", options=options)


def _column_for_each_answer(sheet: Sheet, rows: list[int], legend: dict[Points, str]) -> list[Item]:
    """«Да», «Нет» and «Неизвестно» above, and the points for each in every row."""
    # A row of words with no question names the answers anew for the rows below it.
    heads = [
        row for row in rows if not any(sheet.rows[row][:1]) and all(points_of(cell) is None for cell in sheet.rows[row])
    ]
    rows = [row for row in rows if row not in heads]
    columns = numeric_columns(sheet, rows)
    if len(columns) < 2 or columns[0] == 0 or columns != list(range(columns[0], columns[-1] + 1)):
        return []
    if any(
        re.search(r"мужч|женщ|%|лет\b|верси|упрощ|оригинал|модифиц", sheet.headers[at], re.IGNORECASE) for at in columns
    ):
        return []
    items = []
    for row in rows:
        scored = [(at, points) for at in columns if (points := points_of(sheet.rows[row][at])) is not None]
        if len(scored) < 2 or any(abs(points) > 15 or points % 0.5 for _, points in scored):
            return []
        headers = next((sheet.rows[head] for head in reversed(heads) if head < row), sheet.headers)
        named = len({headers[at] for at in columns}) == len(columns)
        options = [Option(text=one_line(headers[at]) if named else legend.get(p, str(p)), points=p) for at, p in scored]
        items.append(Item(text=label(sheet, row, range(columns[0])), options=options))
    return items


def _options_in(text: str) -> list[Option]:
    printed = [line for line in option_lines(text) if any(map(str.isalnum, line))]
    for leading in (False, True):
        lines = re.sub(r"\n(?=[а-я(](?!\d))", " ", "\n".join(printed)).splitlines() if leading else printed
        options = [option_of(line, leading) for line in lines]
        if options and all(options):
            return [option for option in options if option]
    return []


def _options_in_cells(sheet: Sheet, rows: list[int]) -> list[Item]:
    """Answers with their points written out, an item to a column or to a row."""
    first = max(sheet.header_rows, 1)
    columns = ["\n".join(filter(None, (row[at] for row in sheet.rows[first:]))) for at in range(sheet.width)]
    by_column = [(one_line(sheet.rows[first - 1][at]), _options_in(column)) for at, column in enumerate(columns)]
    # A first item with short answers looks like a header.
    taken_for_header = [row for row in range(sheet.header_rows) if len(_row_options(sheet, row)[1]) > 1]
    by_row = [_row_options(sheet, row) for row in (*taken_for_header, *rows)]
    for found in (by_column, by_row):
        if all(text and len(options) > 1 and is_monotonic([o.points for o in options]) for text, options in found):
            return [Item(text=text, options=options) for text, options in found]
    return []


def _row_options(sheet: Sheet, row: int) -> tuple[str, list[Option]]:
    for at in range(1, sheet.width):
        if options := _options_in("\n".join(filter(None, sheet.rows[row][at:]))):
            return label(sheet, row, range(at)), options
    cells = [re.sub(r"^(\d)\.\s(?=[А-Я])", r"\1 – ", cell) for cell in sheet.rows[row][1:]]
    options = [option for cell in cells if (option := _option_in(cell)) and points_of(cell) is None]
    return label(sheet, row, [0]), options if len(options) == sum(map(bool, sheet.rows[row][1:])) else []


def _range_for_each_row(sheet: Sheet, rows: list[int]) -> list[Item]:
    """«0–5» beside each task, to be scored within it."""
    ranges = [re.fullmatch(r"0\s?[-–—]\s?([1-9]|10)(?:\s?балл\w*)?", sheet.rows[row][-1]) for row in rows]
    return [
        within(label(sheet, row, range(sheet.width - 1)), 0, int(found[1]))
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
