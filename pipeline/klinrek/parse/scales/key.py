"""A scale's key: the bands of its total, as printed."""

import re
from itertools import pairwise

from klinrek.model.units import Band, Points
from klinrek.parse.scales.points import POINTS_WORD, number
from klinrek.parse.tables.sheet import Sheet, one_line

_N = r"\d{1,3}(?:[.,]\d{1,2})?"
_P = rf"(?:\s?{POINTS_WORD})?"
_ABOVE, _BELOW = "[>˃]|более|больше|свыше|выше", "[<˂]|менее|меньше|ниже"
_LEAST = rf"≥|>=|⩾|не\s(?:менее|меньше)|(?:{_ABOVE})\sили\sрав\w+"
_MOST = rf"≤|<=|⩽|не\s(?:более|больше)|до|(?:{_BELOW})\sили\sрав\w+"
_RANGE = re.compile(
    rf"(?<![\w.,/+-])(?:(?:от\s)?(?P<low>{_N})(?:{_P}\sдо|\s?(?:[-–—−]|до|или))\s?(?P<high>{_N})"
    rf"|(?P<edge>{_N})(?:(?P<plus>\+)|{_P}\s(?:и|или)\s(?:(?P<up>{_ABOVE})|{_BELOW})(?!\s?\d+\s?бал))"
    rf"|(?:(?P<least>{_LEAST})|(?P<most>{_MOST})|(?P<above>{_ABOVE})|(?P<below>{_BELOW}))\s?(?:чем\s)?(?P<bound>{_N})"
    rf"(?:{_P}(?:,?\s(?:и|но)\s|\s?[-–—]\s?|\s(?=до))(?:{_MOST}|(?P<under>{_BELOW}))\s?(?P<top>{_N}))?"
    rf"|(?P<exact>{_N}))(?![\d%]|[.,]\d)(?P<word>{_P})",
    re.IGNORECASE,
)
_INSTRUCTION = re.compile(
    r"начисля|присваива|оценива[ею]тся"
    r"|(?:макси|мини)мальн\w+ (?:возможн|бал|сумм|колич|числ|значен|оценк|общ|результ|[-–—] ?\d)"
    r"|варьир|за кажд|кажд[ыо]|диапазон|выставля",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"\n(?![-–—])|(?:(?<=[а-я)»]{3}\.)|(?<=[≥≤<>] \d\.)|(?<=[≥≤<>]\d\.))\s+(?=[А-ЯЁ\d])")
_LEADS_TO = re.compile(r"\s*[-–—:=]\s*(?!\d)|\s*[-–—:=]\s+")
_TOTAL = re.compile(r"сумм|балл|итог|результат", re.IGNORECASE)
_VALUE = re.compile(r"(?:значение|оценка|индекс)(?: индекса| шкалы)?$|(?:число|количество) факторов", re.IGNORECASE)
_MEANING = re.compile(r"интерпрет|риск|степень|тяжест|группа", re.IGNORECASE)
_MEASURE = re.compile(r"\s?(?:лет|год|мес|нед|дн|сут|час|мин(?!им)|раз\b|раза|пункт|вопрос|[мск]?[мгл]\b|ммоль|%|°)")
_LINKS = re.compile(r"^(?:\)\W*)?(?:и\s)?|(?:,?\s(?:и|а|при|от|сумм\w|баллов))*[\s(]*$")
_STRAY_BAND = re.compile(r"[,;]\s\d+\s?[-–—]\s[а-я]")
_LABEL_BELOW = re.compile(r"^((?:от |более |менее )?[\d<>≤≥][\d\s–—-]*балл\w*):?\n(?=[а-яА-Я])", re.MULTILINE)
_CLAUSE = re.compile(r";\s|\n")
_EDGES = " \n-–—:;,.="


def _band(found: re.Match[str], label: str, step: Points) -> Band:
    if found["low"]:
        low, high = sorted((number(found["low"]), number(found["high"])))
        return Band(min=low, max=high, label=label)
    value = number(found["edge"] or found["bound"] or found["exact"])
    if found["exact"]:
        return Band(min=value, max=value, label=label)
    if found["up"] or found["plus"] or found["least"] or found["above"]:
        top = number(found["top"]) - (step if found["under"] else 0) if found["top"] else None
        return Band(min=value + (step if found["above"] else 0), max=top, label=label)
    return Band(max=value - (step if found["below"] else 0), label=label)


def table_bands(sheet: Sheet, step: Points) -> list[Band]:
    """From a column of totals beside their meanings, or a row of them above. `step` is the least change of a total."""
    rows = [[one_line(sheet.cell(row, at)) for at in range(sheet.width)] for row in sheet.records]
    if bands := _column_bands(sheet.headers, rows, step):
        return bands
    if "бал" in "".join(sheet.headers) and (bands := _column_bands([""] * sheet.width, [sheet.headers, *rows], step)):
        return bands
    both = [sheet.headers, *rows] if any(sheet.headers) else rows
    if len(both) < 2 or (len(both) > 2 and not re.search("сумм|количество баллов", both[0][0].lower())):
        return []
    headers, *across = map(list, zip(*both, strict=True))
    return _column_bands([""] * len(both), [headers, *across], step) or _column_bands(headers, across, step)


def _column_bands(headers: list[str], rows: list[list[str]], step: Points) -> list[Band]:
    explained = any(map(_MEANING.search, headers))
    totals = [
        at
        for at, header in enumerate(headers)
        if _TOTAL.search(header)
        or (explained and _VALUE.match(header))
        or (not any(headers) and len(headers) < 4)
        or all("бал" in row[at] for row in rows)
    ]
    for at in totals if len(rows) > 1 and len(headers) > 1 else ():
        ranges = [_RANGE.fullmatch(row[at].rstrip(".")) for row in rows]
        if all(ranges) and len({row[at] for row in rows}) == len(rows):
            labels = [_label(row, at, headers) for row in rows]
            return [_band(found, label, step) for found, label in zip(ranges, labels, strict=True) if found and label]
    return []


def _label(row: list[str], totals: int, headers: list[str]) -> str:
    """«1,3 %» or «А» says nothing without its column's header."""
    cells = [(headers[at], cell) for at, cell in enumerate(row) if at != totals and cell]
    return "; ".join(f"{head}: {cell}" if head and not re.search("[а-яё]{4}", cell) else cell for head, cell in cells)


def text_bands(text: str, step: Points) -> list[Band]:
    text = _LABEL_BELOW.sub(r"\1 – ", text)
    sentences = [one_line(sentence) for sentence in _SENTENCE.split(text) if "например" not in sentence.lower()]
    groups = [(_sentence_bands(sentence, step), _INSTRUCTION.search(sentence)) for sentence in sentences]
    # A sentence that runs through single points tells what each answer earns.
    ranged = any(_stands_alone(found) for found, _ in groups)
    kept = [
        found
        for found, instruction in groups
        if _stands_alone(found) or not (instruction or (ranged and len(found) > 1))
    ]
    bands = [band for found in kept for band in found]
    clauses = [clause for sentence in sentences for clause in _CLAUSE.split(sentence)]
    told = [band for clause in clauses for band in _threshold(clause, step)]
    if len(told) > max(len(bands), 1) and _follow_on(told, step):
        return told
    if len(bands) > 1:
        return bands
    counted = (band for clause in clauses if "бал" in clause for band in _threshold(clause, step))
    cutoffs = [band for band in counted if band.min is None or band.max is None]
    return cutoffs[:1] if len({(band.min, band.max) for band in cutoffs}) == 1 else []


def _follow_on(bands: list[Band], step: Points) -> bool:
    """Whether each starts where the one before ends, as totals that are told in passing would not."""
    ordered = sorted(bands, key=lambda band: -1 if band.min is None else band.min)
    return all(a.max is not None and b.min in (a.max, a.max + step) for a, b in pairwise(ordered))


def _stands_alone(bands: list[Band]) -> bool:
    """Ranges in a sentence about scoring are bands only when several start apart; single points never are."""
    return len({band.min for band in bands}) == len(bands) > 1 and any(band.min != band.max for band in bands[1:])


def _totals_in(sentence: str) -> list[re.Match[str]]:
    """Numbers called points, a number that opens a line before its meaning, and bare ranges beside them."""
    found = list(_RANGE.finditer(sentence))
    opening = [
        each
        for each in found
        if each.start() == 0 or (found[0].start() == 0 and sentence.endswith((", ", "; "), 0, each.start()))
    ]
    sure = [each for each in found if "бал" in each[0] or (each in opening and _LEADS_TO.match(sentence, each.end()))]
    bare = [each for each in found if not each["exact"] and not _MEASURE.match(sentence, each.end())]
    led = [each for each in bare if _LEADS_TO.match(sentence, each.end()) or not sentence[each.end() :].strip(_EDGES)]
    return [
        each
        for each in found
        if each in sure or (each in bare and (each in led or len(led) > 1) and _TOTAL.search(sentence))
    ]


def _sentence_bands(sentence: str, step: Points) -> list[Band]:
    """«0–5 баллов – лёгкая, 6–9 баллов – тяжёлая», or «лёгкая (0–5 баллов), тяжёлая: 6–9 баллов»."""
    if not (ranges := _totals_in(sentence)):
        return []
    edges = [0, *(edge for found in ranges for edge in found.span()), len(sentence)]
    between = [sentence[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    set_off = not between[0] or _LEADS_TO.match(between[1]) or re.search(r"[-–—:(=]\s?$", between[0])
    if not set_off and (len(ranges) == 1 or ranges[0]["exact"]):
        return []
    named_first = between[0] and (between[0].endswith("(") or re.match(r"\s?(?:[;,.)]|и\s|$)", between[1]))
    labels = [
        _LINKS.sub("", text.strip(_EDGES)).strip(_EDGES) for text in (between[:-1] if named_first else between[1:])
    ]
    # A band that was not recognised would be missing from the key, or would shift its labels.
    if not all(labels) or any(map(_STRAY_BAND.search, between[1:])):
        return []
    return [_band(found, label, step) for found, label in zip(ranges, labels, strict=True)]


def _threshold(sentence: str, step: Points) -> list[Band]:
    """One total or range of totals in a sentence, which is then its label."""
    found = [each for each in _RANGE.finditer(sentence) if not _MEASURE.match(sentence, each.end())]
    ranges = [each for each in found if not each["exact"]] or [
        each for each in found if each["word"] or sentence.endswith(f": {each[0]}")
    ]
    if len(ranges) != 1 or _INSTRUCTION.search(sentence):
        return []
    only = ranges[0]
    # In «вес более 90 – 1 балл» the range is not one of points.
    if not only["word"] and any(each["word"] for each in found):
        return []
    rest = (sentence[: only.start()] + sentence[only.end() :]).strip(_EDGES)
    listed = only.start() == 0 or sentence.endswith(f": {only[0]}")
    counted = rest and ("бал" in sentence or listed)
    return [_band(only, rest if listed else sentence.strip(_EDGES), step)] if counted else []
