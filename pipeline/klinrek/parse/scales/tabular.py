"""Items printed as a table. Each layout is read whole or not at all."""

import re
from itertools import groupby

from klinrek.model.units import Item, Option, Points
from klinrek.parse.scales.listed import option_lines, option_of
from klinrek.parse.scales.points import NUMBER, is_monotonic, number, points_of
from klinrek.parse.tables.sheet import Sheet, one_line

_POINTS_HEADER = re.compile(r"бал+(?:ы|ов|ах)?\b|оценка|очки", re.IGNORECASE)
_TOTAL_ROW = re.compile(
    r"\W*(?:итог|всего|сумма|суммарн|общ(?:ий|ая|ее) (?:бал|сумм|сч[её]т|колич|оценк)"
    r"|максимальн\w+ (?:бал|колич|сумм))",
    re.IGNORECASE,
)
_DESCRIBES = re.compile(r"описан|характерист|интерпрет|критери|определени|признак|степень$", re.IGNORECASE)
_ORDINAL = re.compile(r"\W*(?:\d{1,2}|[A-ZА-Я]\w?)\W*")
_SEVERAL = re.compile(rf"{NUMBER}(?:(?:\s|\s?[,/]\s|\sили\s){NUMBER})+")
_MOST_POINTS = 100


def table_items(sheet: Sheet, legend: dict[Points, str]) -> list[Item]:
    """`legend` gives the meaning of points that the table prints bare."""
    rows = [row for row in sheet.records if not _TOTAL_ROW.match(" ".join(sheet.rows[row]))]
    if not rows or sheet.width < 2:
        return []
    return (
        _points_in_header(sheet, rows)
        or _column_for_each_answer(sheet, rows, legend)
        or _column_of_points(sheet, rows, legend)
        or _options_in_cells(sheet, rows)
    )


def yes_or_no(text: str, points: Points) -> Item:
    return Item(text=text, options=[Option(text="Да", points=points), Option(text="Нет", points=0)])


def label(sheet: Sheet, row: int, columns: range | list[int]) -> str:
    """The words of some cells of a row, without its number."""
    cells = dict.fromkeys(one_line(sheet.cell(row, at)) for at in columns)
    return ": ".join([cell for cell in cells if cell and not _ORDINAL.fullmatch(cell)] or filter(None, cells))


def _points_in_header(sheet: Sheet, rows: list[int]) -> list[Item]:
    """A column for each number of points, and in it what earns them."""
    for top in range(min(sheet.header_rows + 1, len(sheet.rows) - 1, 3)):
        by_column = {at: points for at, cell in enumerate(sheet.rows[top]) if (points := points_of(cell)) is not None}
        scored = (
            "бал" in " ".join(cell for row in sheet.rows[: top + 1] for cell in row).lower() or 0 in by_column.values()
        )
        if len(by_column) < 2 or min(by_column) == 0 or not scored or not is_monotonic(list(by_column.values())):
            continue
        if top == sheet.header_rows and sheet.rows[top][0] and not _POINTS_HEADER.search(sheet.rows[top][0]):
            continue
        items = []
        for row in (row for row in rows if row > top):
            cells = [(one_line(sheet.rows[row][at]), at) for at in by_column]
            described = [(text, at) for text, at in cells if any(char.isalnum() for char in text)]
            if not described or all(points_of(text) == by_column[at] for text, at in cells):
                described = [(sheet.headers[at] or str(points), at) for at, points in by_column.items()]
            options = [Option(text=text, points=by_column[at]) for text, at in described]
            items.append(Item(text=label(sheet, row, range(min(by_column))), options=options))
        return items if all(len(item.options) > 1 for item in items) else []
    return []


def _numeric_columns(sheet: Sheet, rows: list[int]) -> list[int]:
    """Columns of points, other than the one that numbers the rows."""
    found = []
    for at in range(sheet.width):
        cells = [sheet.rows[row][at] for row in rows if any(char.isalnum() for char in sheet.rows[row][at])]
        points = [points_of(cell) for cell in cells]
        numbering = at == 0 and not _POINTS_HEADER.search(sheet.headers[0]) and points[:1] == [1]
        if (
            cells
            and not numbering
            and all(p is not None or _SEVERAL.fullmatch(one_line(c)) for p, c in zip(points, cells, strict=True))
        ):
            found.append(at)
    return found


def _column_for_each_answer(sheet: Sheet, rows: list[int], legend: dict[Points, str]) -> list[Item]:
    """«Да», «Нет» and «Неизвестно» above, and the points for each in every row."""
    columns = _numeric_columns(sheet, rows)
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


def _column_of_points(sheet: Sheet, rows: list[int], legend: dict[Points, str]) -> list[Item]:
    columns = _numeric_columns(sheet, rows)
    if len(columns) != 1 or (sheet.headers[at := columns[0]] and not _POINTS_HEADER.search(sheet.headers[at])):
        return []
    texts = [
        column
        for column in range(sheet.width)
        if column != at and any(not _ORDINAL.fullmatch(c) for c in sheet.column(column))
    ]
    texts = [column for column in texts if column < at] or texts
    # A row with no points is a subheading, which cannot be told from an item whose points were lost unless it is short.
    headings = {row: label(sheet, row, texts) for row in sheet.body if row not in rows or not sheet.cell(row, at)}
    scored = [row for row in rows if row not in headings]
    if not texts or not scored or any(len(text) > 70 and not sheet.is_merged(row) for row, text in headings.items()):
        return []
    points = {row: points_of(sheet.cell(row, at)) for row in scored}
    if None in points.values():
        return _whole([_several(sheet, row, texts, at, legend) for row in scored])
    values = {row: value for row, value in points.items() if value is not None and abs(value) <= _MOST_POINTS}
    if len(values) < len(scored):
        return []
    if at < texts[0] and len(texts) > 1 and not any(_DESCRIBES.search(sheet.headers[column]) for column in texts):
        return _item_for_each_column(sheet, values, texts)
    if len(texts) > 1 and (items := _by_first_column(sheet, values, texts)):
        return items
    groups = [
        (above, list(group))
        for above, group in groupby(scored, key=lambda row: max((h for h in headings if h < row), default=-1))
    ]
    if all(
        len(group) > (1 if above >= 0 else 3) and is_monotonic([values[row] for row in group])
        for above, group in groups
    ):
        return [
            Item(
                text=headings.get(above) or sheet.headers[texts[0]],
                options=[
                    Option(text=label(sheet, row, texts) or str(values[row]), points=values[row]) for row in group
                ],
            )
            for above, group in groups
        ]
    # A row worth nothing is an answer to some question, and not a sign to tick.
    return [] if 0 in values.values() else [yes_or_no(label(sheet, row, texts), value) for row, value in values.items()]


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


def _by_first_column(sheet: Sheet, values: dict[int, Points], texts: list[int]) -> list[Item]:
    """An item's name stands beside the first of its options, or is merged down beside them all."""
    groups: list[list[int]] = []
    for row in values:
        name = sheet.rows[row][texts[0]]
        if not groups or (name and name != sheet.cell(groups[-1][0], texts[0])):
            groups.append([])
        groups[-1].append(row)
    if all(len(group) == 1 for group in groups):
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
    points = [number(printed) for printed in re.findall(NUMBER, cell)]
    lines = sheet.cell(row, texts[-1]).split("\n")
    if "или" in cell:
        return Item(
            text=text, options=[Option(text=f"Да: {p}" if p else "Нет", points=p) for p in dict.fromkeys([*points, 0])]
        )
    if not is_monotonic(points):
        return None
    title = label(sheet, row, texts[:-1]) if len(texts) > 1 and len(lines) == len(points) else lines.pop(0)
    if len(lines) == len(points):
        return Item(
            text=title,
            options=[Option(text=line.strip(" -–;"), points=p) for line, p in zip(lines, points, strict=True)],
        )
    return (
        Item(text=text, options=[Option(text=legend.get(p, str(p)), points=p) for p in points])
        if "\n" not in cell
        else None
    )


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
    by_row = [(label(sheet, row, [0]), _options_in("\n".join(filter(None, sheet.rows[row][1:])))) for row in rows]
    for found in (by_column, by_row):
        if all(text and len(options) > 1 and is_monotonic([o.points for o in options]) for text, options in found):
            return [Item(text=text, options=options) for text, options in found]
    return []
