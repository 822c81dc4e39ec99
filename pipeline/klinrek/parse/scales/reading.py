"""A scale's blocks to its items and key, with checks that the two belong together."""

import re
from dataclasses import dataclass, field
from itertools import dropwhile, pairwise

from klinrek.model.units import Band, Item, Option, Points
from klinrek.parse.scales.key import table_bands, text_bands
from klinrek.parse.scales.listed import listed_items, numbered_questions, option_lines, option_of, weighted_signs
from klinrek.parse.scales.points import is_monotonic, points_of, yes_or_no
from klinrek.parse.scales.points_column import label
from klinrek.parse.scales.segments import CONTENT, EXPLANATION, KEY, NAME, PASSPORT, printed_lines
from klinrek.parse.scales.tabular import TOTAL_ROW, blank_questions, items_under_another_name, table_items
from klinrek.parse.tables.sheet import YES_NO, Sheet
from klinrek.read.blocks import Block

_POINT_FOR_YES = re.compile(
    r"(?:положительн\w+ ответ|ответ\w* .?да\b)\w*[^.\d]{0,40}(?:1|один) балл"
    r"|(?:1|один) балл[^.\d]{0,30}(?:положительн|.да\b)"
    r"|количество (?:ответов .?да\b|положительных ответов)|\bда\W{0,2}[=–—-]\s?1\b",
    re.IGNORECASE,
)
_POINT_FOR_EACH = re.compile(
    r"кажд\w+ (?:из )?(?:признак|критери|фактор)[^.\d]{0,40}(?:1|один|одному) балл|по (?:1|одному) баллу за кажд",
    re.IGNORECASE,
)
_EACH_QUESTION = re.compile(r"кажд\w+ (?:из )?(?:ситуаци|вопрос|пункт|симптом|утвержд)", re.IGNORECASE)
_RISK_FACTORS = re.compile(r"Caprini|Каприни|фактор\w* риска", re.IGNORECASE)
_REVERSED = re.compile(r"отрицательн\w+ ответ\w*[^.\d]{0,40}1 балл|\bнет\W{0,2}[=–—-]\s?1\b|обратн", re.IGNORECASE)
_STATED_COUNT = re.compile(r"(?:состоит из|содержит|включает) (\d{1,2}) (?:пункт|вопрос|утвержд)")
_STATED_MOST = re.compile(
    r"максимальн\w+ (?:возможн\w+ )?(?:суммарн\w+ |общ\w+ )?(?:балл|сумма|количество|число)[^.\d]{0,40}(\d{1,3})\b",
    re.IGNORECASE,
)
_NOT_A_SUM = re.compile(
    r"умнож|(?:раздели\w*|делится) на (?:\d+\b(?! [а-я]{4})|числ|колич)|среднее (?:арифм|значен)"
    r"|(?:балл|индекс(?! масс)|результат|оценк|риск)[^.\n]{0,50}по формуле"
    # Subscales have a total each.
    r"|(?:кажд|отдельно)[^.]{0,25}(?:под|суб)шкал|(?:под|суб)шкал[^.]{0,40}отдельно|шкал\w+ тревоги и депрессии",
    re.IGNORECASE,
)
_KEY_HEADER = re.compile(r"сумм|интерпрет|итог|общ\w+ балл", re.IGNORECASE)
_KEY_BAND = re.compile(r"ключ|интерпрет|вероятност|риск|сумм|результат|шкала", re.IGNORECASE)
_KEY_LABEL = re.compile(r"^(?:Ключ|Интерпретаци|Пояснени|Примечани)[^:\d]{0,50}:\s*")
_TOTALS_FOLLOW = re.compile(r"(?:Общая сумма|Сумма|Оценка суммы) баллов:")
_FORM_HEAD = re.compile(r"(?:Тип|Ф\W{0,2}И\W{0,2}О|Фамилия|Дата|шкала оценки)\b\D{0,200}", re.IGNORECASE)
_FIRST_ITEM = re.compile(r"1\.\s+[А-Я]")


@dataclass
class _Parts:
    content: list[str] = field(default_factory=list)
    key: list[str] = field(default_factory=list)
    explanation: list[str] = field(default_factory=list)
    tables: list[Sheet] = field(default_factory=list)
    key_tables: list[Sheet] = field(default_factory=list)


def read_scale(blocks: list[Block]) -> tuple[list[Item], list[Band]]:
    parts = _parts(blocks)
    text = "\n".join(block.text for block in blocks)
    items = _with_none(_with_variants_joined(_items(parts, text)))
    step = 1 if all(option.points % 1 == 0 for item in items for option in item.options) else 0.5
    bands = _bands(parts, step)
    # A closing question on the quality of life stands outside the total, when the key ends without it.
    if items and "жизн" in items[-1].text and _key_ends_at(bands, items[:-1]):
        items.pop()
    if items and _agree(items, bands, text):
        return items, bands
    # With no items to tell by, a few single numbers may as well be the points of one answer.
    return [], bands if any(band.min != band.max for band in bands) else []


def _key_ends_at(bands: list[Band], items: list[Item]) -> bool:
    last = max(bands, key=lambda band: band.min or 0, default=None)
    return last is not None and last.max == sum(max(option.points for option in item.options) for item in items)


def irregular(items: list[Item]) -> list[Item]:
    """Items that give the same points to their first and last answers, which is a misprint more often than not."""
    long = [item for item in items if len(item.options) > 3 and all(option.points for option in item.options)]
    return [item for item in long if item.options[0].points == item.options[-1].points]


def _parts(blocks: list[Block]) -> _Parts:
    """The key may stand before the items, so a numbered line or a table after it goes back to the content."""
    parts = _Parts()
    current = parts.content
    for block in blocks:
        sheets, lines = _sheets_and_lines(block)
        for sheet in sheets:
            if _is_key(sheet, parts, current is parts.key):
                parts.key_tables.append(sheet)
            elif _only_explains(sheet, parts):
                parts.key += (" – ".join(filter(None, sheet.rows[row])) for row in sheet.body)
            elif parts.tables or not _FORM_HEAD.fullmatch(sheet.block.text):
                parts.tables.append(sheet)
        if block.table and not sheets and current is parts.explanation:
            current = parts.content
        for line in lines:
            if CONTENT.match(line) or (_FIRST_ITEM.match(line) and current is not parts.key):
                current = parts.content
            elif KEY.match(line) or EXPLANATION.match(line):
                current = parts.key if KEY.match(line) else parts.explanation
            elif PASSPORT.match(line):
                current = []
            current.append(line)
    return parts


def _sheets_and_lines(block: Block) -> tuple[list[Sheet], list[str]]:
    """A table of one column is only a frame, and the last rows of a table may hold the key or the passport."""
    if not block.table:
        return [], printed_lines(block)
    sheet = Sheet(block)
    bands = [row for row in sheet.body if sheet.band(row) or _KEY_HEADER.match(sheet.rows[row][-1].lower())]
    for band, end in pairwise([*bands, len(sheet.rows)]):
        key = sheet.part(range(band + 1, end))
        if (
            band > 2
            and _KEY_BAND.search(" ".join(sheet.rows[band]))
            and any(each.min != each.max for each in table_bands(key, 1))
        ):
            return [sheet.part(range(band)), key], []
    rows = [" – ".join(filter(None, row)) for row in sheet.rows]
    labelled = (at for at, row in enumerate(rows) if (at and KEY.match(row)) or NAME.match(row) or CONTENT.match(row))
    told = len(rows) - 1 in bands and any(band.min != band.max for band in text_bands(rows[-1], 1))
    end = next(labelled, len(rows) - told) if sheet.width > 1 else 0
    return [sheet.part(range(end))] if end else [], option_lines("\n".join(rows[end:]))


def _is_key(sheet: Sheet, parts: _Parts, under_key: bool) -> bool:
    """Points beside their meanings are the key of the items before them, or else the scale's only item."""
    if not (bands := table_bands(sheet, 1)):
        return False
    if not table_items(sheet, {}):
        return bool(
            under_key or parts.tables or any(band.min != band.max for band in bands) or listed_items(parts.content)
        )
    announced = under_key or _KEY_HEADER.search(" ".join(sheet.headers))
    return bool(announced and (parts.tables or listed_items(parts.content)))


def _only_explains(sheet: Sheet, parts: _Parts) -> bool:
    """A table with no points, after both the items and the key, tells what to do with the result."""
    after = parts.key and (parts.tables or len(listed_items(parts.content)) > 1)
    return bool(after) and not table_items(sheet, {}) and not any(points_of(row[-1]) is not None for row in sheet.rows)


def _items(parts: _Parts, text: str) -> list[Item]:
    options = [option for line in parts.content + parts.explanation if (option := option_of(line, leading=True))]
    legend = {option.points: option.text for option in options} if is_monotonic([o.points for o in options]) else {}
    counts_yes = _POINT_FOR_YES.search(text) and not _REVERSED.search(text)
    weighted = _RISK_FACTORS.search(text)
    if parts.tables:
        found = [
            table_items(sheet, legend)
            or (items_under_another_name(sheet) if len(parts.tables) == 1 else [])
            or (_questions(sheet) if counts_yes else [])
            or (weighted_signs(_down_the_columns(sheet)) if weighted else [])
            for sheet in parts.tables
        ]
        return [item for items in found for item in items] if all(found) else []
    lines = [piece for line in parts.content for piece in option_lines(line)]
    questions = numbered_questions([line for line in lines if not option_of(line, leading=True)])
    items = (weighted_signs(lines) if weighted else []) or listed_items(lines)
    if len(items) == 1 and len(questions) > 2 and 0 in legend and _EACH_QUESTION.search(text):
        # One set of answers serves all the questions.
        return [Item(text=question, options=items[0].options) for question in questions]
    counted = len(questions) > 2 and (counts_yes or _POINT_FOR_EACH.search(text))
    return items or [yes_or_no(question, 1) for question in questions if counted]


def _down_the_columns(sheet: Sheet) -> list[str]:
    """The lines of a table in the order of reading: by columns, unless its subheadings run across them."""
    across = any(sheet.is_merged(row) for row in range(1, len(sheet.rows)))
    cells = (cell for line in (sheet.rows if across else zip(*sheet.rows, strict=True)) for cell in line)
    return [line for cell in cells for line in cell.split("\n") if any(map(str.isalpha, line))]


def _with_none(items: list[Item]) -> list[Item]:
    """Among signs to tick, a sign with grades may be absent too."""
    ticked = any(item == yes_or_no(item.text, item.options[0].points) for item in items)
    absent = Option(text="Ничего из перечисленного", points=0)
    return [
        Item(text=item.text, options=[*item.options, absent])
        if ticked and all(o.points and o.text != "Нет" for o in item.options)
        else item
        for item in items
    ]


def _questions(sheet: Sheet) -> list[Item]:
    """Rows that are all answered yes or no."""
    if YES_NO.fullmatch(" ".join(sheet.rows[0][-2:])) and (blank := blank_questions(sheet)):
        return [yes_or_no(question, 1) for question in blank]
    at = max(range(sheet.width), key=lambda column: sum(map(len, sheet.column(column))))
    rows = [row for row in range(len(sheet.rows)) if sheet.rows[row][at] and not sheet.is_merged(row)]
    answers = [" ".join(cells[at + 1 :]) for cells in sheet.rows]
    rows = [row for row in rows if row >= sheet.header_rows or sheet.rows[row][0][:1].isdigit()]
    if not any(map(YES_NO.fullmatch, answers)):
        return []
    if any(any(map(str.isalnum, answers[row])) and not YES_NO.fullmatch(answers[row]) for row in rows):
        return []
    return [yes_or_no(label(sheet, row, [at]), 1) for row in rows if not TOTAL_ROW.match(sheet.rows[row][at])]


def _bands(parts: _Parts, step: Points) -> list[Band]:
    if parts.key_tables:
        keys = [table_bands(sheet, step) for sheet in parts.key_tables]
        return keys[0] if len({tuple((band.min, band.max) for band in key) for key in keys}) == 1 else []
    below_table = (
        parts.content
        if parts.tables and not any(option_of(line, True) and "бал" not in line for line in parts.content)
        else []
    )
    announced = list(dropwhile(lambda line: not _TOTALS_FOLLOW.match(line), parts.content))
    for lines in (parts.key, parts.explanation, below_table, announced):
        if bands := text_bands(
            "\n".join(_KEY_LABEL.sub("", re.sub(r"^– (?=[\d<>≤≥]|\w+ \d)", "", line)) for line in lines), step
        ):
            return bands
    return []


def _with_variants_joined(items: list[Item]) -> list[Item]:
    """«Речь» and «Речь (у детей)» are one item: only one of them is scored."""
    joined: dict[str, list[Item]] = {}
    names = {item.text for item in items}
    for index, item in enumerate(items):
        name = item.text.split(" (")[0]
        varied = name in names and any(other.startswith(f"{name} (") for other in names)
        joined.setdefault(name if varied else f"{index}", []).append(item)
    return [
        group[0]
        if len(group) == 1
        else Item(
            text=name,
            options=[
                Option(text=o.text + item.text[len(name) :], points=o.points) for item in group for o in item.options
            ],
        )
        for name, group in joined.items()
    ]


def _agree(items: list[Item], bands: list[Band], text: str) -> bool:
    """What the scale says of itself must hold for the items as they were read."""
    highest = [max(option.points for option in item.options) for item in items]
    counts = [int(count) for count in _STATED_COUNT.findall(text)]
    mosts = [int(most) for most in _STATED_MOST.findall(text) if int(most) > max(highest, default=0)]
    return (
        all(item.text or len(items) == 1 for item in items)
        and all(len({option.points for option in item.options}) > 1 for item in items)
        and len(irregular(items)) <= len(items) // 8
        and (not counts or len(items) in counts)
        and (not mosts or sum(highest) in mosts)
        and all((band.min or 0) <= sum(highest) for band in bands)
        and not _NOT_A_SUM.search(text)
    )
