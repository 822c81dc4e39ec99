"""A scale's key: the bands of its total, as printed."""

import re
from collections.abc import Iterator

from klinrek.model.units import Band, Points
from klinrek.parse.scales.points import POINTS_WORD, number
from klinrek.parse.tables.sheet import Sheet, one_line

_N = r"\d{1,3}(?:[.,]\d{1,2})?"
_P = rf"(?:\s?{POINTS_WORD})?"
_RANGE = re.compile(
    rf"(?<![\w.,/+-])(?:(?:от\s)?(?P<low>{_N})\s?(?:[-–—−]|до|или)\s?(?P<high>{_N})"
    rf"|(?P<edge>{_N}){_P}\s(?:и|или)\s(?:(?P<up>более|больше|выше)|менее|меньше|ниже)"
    rf"|(?:(?P<least>≥|>=|⩾|не\sменее|не\sменьше)|(?P<most>≤|<=|⩽|не\sболее|не\sбольше|до)"
    rf"|(?P<above>[>˃]|более|больше|свыше|выше)|(?P<below>[<˂]|менее|меньше|ниже))\s?(?:чем\s)?(?P<bound>{_N})"
    rf"|(?P<exact>{_N}))(?![\d%]|[.,]\d)(?P<word>{_P})",
    re.IGNORECASE,
)
_INSTRUCTION = re.compile(
    r"начисля|присваива|оценива[ею]тся|максимальн|минимальн|варьир|за кажд|кажд[ыо]|диапазон|выставля|например",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"\n(?![-–—])|(?<=[а-я)»]{3}\.)\s+(?=[А-ЯЁ\d])")
_LEADS_TO = re.compile(r"\s*[-–—:=]\s*(?!\d)|\s*[-–—:=]\s+")
_TOTAL = re.compile(r"сумм|балл|итог|результат", re.IGNORECASE)
_EDGES = " \n-–—:;,.="


def _band(found: re.Match[str], label: str, step: Points) -> Band:
    if found["low"]:
        low, high = sorted((number(found["low"]), number(found["high"])))
        return Band(min=low, max=high, label=label)
    value = number(found["edge"] or found["bound"] or found["exact"])
    if found["exact"]:
        return Band(min=value, max=value, label=label)
    if found["up"] or found["least"] or found["above"]:
        return Band(min=value + (step if found["above"] else 0), label=label)
    return Band(max=value - (step if found["below"] else 0), label=label)


def table_bands(sheet: Sheet, step: Points) -> list[Band]:
    """From a column of totals beside their meanings, or a row of them above. `step` is the least change of a total."""
    rows = [[one_line(sheet.cell(row, at)) for at in range(sheet.width)] for row in sheet.records]
    columns = sorted(range(sheet.width), key=lambda at: not _TOTAL.search(sheet.headers[at]))
    for at in columns if len(rows) > 1 and sheet.width > 1 else ():
        ranges = [_RANGE.fullmatch(row[at].rstrip(".")) for row in rows]
        if all(ranges) and (_TOTAL.search(sheet.headers[at]) or not any(sheet.headers)):
            labels = [_label(row, at, sheet.headers) for row in rows]
            return [_band(found, label, step) for found, label in zip(ranges, labels, strict=True) if found and label]
    return []


def _label(row: list[str], totals: int, headers: list[str]) -> str:
    """«1,3 %» or «А» says nothing without its column's header."""
    cells = [(headers[at], cell) for at, cell in enumerate(row) if at != totals and cell]
    return "; ".join(f"{head}: {cell}" if head and not re.search("[а-я]{4}", cell) else cell for head, cell in cells)


def text_bands(text: str, step: Points) -> list[Band]:
    sentences = [one_line(sentence) for sentence in _SENTENCE.split(text)]
    groups = [(list(_sentence_bands(sentence, step)), _INSTRUCTION.search(sentence)) for sentence in sentences]
    # A sentence that runs through single points tells what each answer earns.
    ranged = any(_stands_alone(found) for found, _ in groups)
    kept = [
        found
        for found, instruction in groups
        if _stands_alone(found) or not (instruction or (ranged and len(found) > 1))
    ]
    bands = [band for found in kept for band in found]
    if len(bands) > 1:
        return bands
    thresholds = [band for sentence in sentences for band in _threshold(sentence, step)]
    return thresholds if len(thresholds) == 1 else []


def _stands_alone(bands: list[Band]) -> bool:
    """Ranges in a sentence about scoring are bands only when there are several; single points never are."""
    return len(bands) > 1 and any(band.min != band.max for band in bands[1:])


def _sentence_bands(sentence: str, step: Points) -> Iterator[Band]:
    """«0–5 баллов – лёгкая, 6–9 баллов – тяжёлая», or «лёгкая (0–5 баллов), тяжёлая: 6–9 баллов»."""
    counted = bool(_TOTAL.search(sentence))
    ranges = [
        found
        for found in _RANGE.finditer(sentence)
        if "бал" in found[0]
        or (_LEADS_TO.match(sentence, found.end()) and (found.start() == 0 or (counted and not found["exact"])))
    ]
    if not ranges:
        return
    starts, ends = [found.start() for found in ranges], [found.end() for found in ranges]
    if starts[0] == 0 or _LEADS_TO.match(sentence, ends[0]):
        labels = [sentence[start:end] for start, end in zip(ends, [*starts[1:], None], strict=True)]
    elif re.search(r"[-–—:(=]\s?$", sentence[: starts[0]]):
        labels = [sentence[start:end] for start, end in zip([0, *ends], starts, strict=False)]
    else:
        return
    for found, label in zip(ranges, labels, strict=True):
        if label := re.sub(r"^(?:\)\W*)?(?:и\s)?|(?:,?\s(?:и|а|при|от))?[\s(]*$", "", label.strip(_EDGES)).strip(
            _EDGES
        ):
            yield _band(found, label, step)


def _threshold(sentence: str, step: Points) -> list[Band]:
    """One cut-off in a sentence, which is then its label."""
    ranges = [found for found in _RANGE.finditer(sentence) if not (found["exact"] or found["low"])]
    counted = len(ranges) == 1 and re.search(r"бал", sentence) and not _INSTRUCTION.search(sentence)
    return [_band(ranges[0], sentence.strip(_EDGES), step)] if counted else []
