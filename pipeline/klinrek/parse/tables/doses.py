"""Which rows of a table give a drug's dose. A row that leaves doubt about whose dose it is gives none."""

import re
from copy import copy
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from klinrek.parse.tables.sheet import Sheet, one_line
from klinrek.russian.amounts import find_doses
from klinrek.russian.citations import without_citations
from klinrek.russian.drugs import DrugNames, Mention
from klinrek.russian.words import is_known

_DRUG_HEADER = re.compile(r"препарат|лекарств|МНН|непатентов|антибиотик|антидот|\bЛ[СП]\b|веществ", re.IGNORECASE)
_DOSE_HEADER = re.compile(r"\bдоз(?:[аыуе]|ир)|режим|схем", re.IGNORECASE)
_OTHER_HEADER = re.compile(
    r"состав|содержани|количеств|коммент|примеч|нежелат|побочн|фармакокин|концентрац|выпуск|показани|особенност|кратност"
    r"|рекомендаци|взаимодейст|предосторож|токсич|ссылк|разведени|растворител",
    re.IGNORECASE,
)
_UNIT = r"(?:мг|мкг|мл|г|МЕ|ME|ЕД|Ед|ммоль)"
_HEADER_UNIT = re.compile(rf"(?<![\w/]){_UNIT}\b(?:\s?/\s?[а-я]+[²2]?| в (?:сутки|сут|день))*")
_NUMBERS = r"\d+(?:[.,]\d+)?(?:\s?[-–—]\s?\d+(?:[.,]\d+)?)?"
_BARE = re.compile(rf"{_NUMBERS}(?=\s*(?:\[[^\]]*\])?\W*$)")
_WITH_UNIT = re.compile(
    rf"\d\W{{0,2}}(?:{_UNIT}(?![а-я]{{3}})|млн|тыс|кап|табл|доз|вдох|ингал|амп|свеч|суппоз|(?:микро|милли)?грамм)"
)
# Only under «Доза» are these doses: a target of exposure, a strength to apply, grams with the unit left out.
_LOOSE_DOSE = re.compile(r"AUC\W{0,3}\d|\d\s?(?:ед\b|mg\b|% (?:мазь|крем|гель|р))|^\d,\d+[\d,–-]*\s(?:[хx×]|в/|\d\s?р)")
_STRENGTH = re.compile(r"\s?/\s?мл")
_PLAIN_HEADER = re.compile(
    rf"(?:\W|доз\w*|режим\w*|схем\w*|при[её]м\w*|способ\w*|примен\w*|путь|введени\w*|рекоменд\w*|лечения|препарат\w*"
    rf"|форма|выпуска|сут|и\b|{_UNIT}\b)*+",
    re.IGNORECASE,
)
_NO_TREATMENT = re.compile(r"токсич|летальн|смертельн", re.IGNORECASE)
_PLAIN_DOSE = re.compile(rf"{_NUMBERS}\s?{_UNIT}(?:/[а-я²]+)*")
_FOR_WHOM = re.compile(r":|дет[ия]|взросл|лет\b|начальн|максимальн|поддержив|затем|далее|или$", re.IGNORECASE)
_LONGEST_NAME = 220
# A regimen may open with its short name: «AC (доксорубицин …».
_REGIMEN_NAME = 14


@dataclass
class DoseRow:
    rows: list[int]
    drugs: list[Mention]
    dose: str
    cells: dict[int, str] = field(default_factory=dict)
    """By column, the drug's own share of a cell that it has in common with others."""


def dose_rows(sheet: Sheet, names: DrugNames, caption: str = "") -> list[DoseRow]:
    if (
        sheet.width < 2
        or not sheet.records
        or not (_WITH_UNIT.search(sheet.block.text) or "оз" in "".join(sheet.headers))
    ):
        return []
    sheet = _with_unit_of(caption, sheet)
    if columns := _columns(sheet, names):
        found = [
            row
            for drug, doses in columns.items()
            for rows in _by_drug(sheet, drug)
            for row in _beside(sheet, rows, drug, doses, names)
        ]
        return sorted(found, key=lambda row: row.rows[0])
    inline = [at for at in range(sheet.width) if _holds_regimens(sheet, at, names)]
    if len(inline) > 1 and not all(_DRUG_HEADER.search(sheet.headers[at]) for at in inline):
        return []
    found = [each for row in sheet.records for at in inline for each in _within(sheet, row, at, names)]
    return found or _under_bands(sheet, names) or _under_headers(sheet, names)


def _with_unit_of(caption: str, sheet: Sheet) -> Sheet:
    """«Дозы (мг/сут)» above the table gives the unit of its columns of bare doses."""
    units = _HEADER_UNIT.findall(caption)
    if len(units) != 1 or re.search(rf"\d\s?{_UNIT}", caption) or _WITH_UNIT.search(sheet.block.text):
        return sheet
    sheet = copy(sheet)
    sheet.headers = [
        f"{header}, {units[0]}" if "доз" in header.lower() and not _HEADER_UNIT.search(header) else header
        for header in sheet.headers
    ]
    return sheet


def _columns(sheet: Sheet, names: DrugNames) -> dict[int, list[int]]:
    """Each column of drugs with its columns of doses. «Препарат | Доза» may stand twice, side by side."""
    ranked = _drug_columns(sheet, names)
    doses = [at for at in range(sheet.width) if ranked and at != ranked[0] and _holds_doses(sheet, at, names)]
    drugs = [at for at in ranked if at not in doses]
    columns: dict[int, list[int]] = {}
    owner = ranked[0] if ranked else 0
    for before, at in pairwise([-1, *doses]):
        anew = before < 0 or sheet.headers[at] in sheet.headers[:at]
        between = (drug for drug in drugs if before < drug < at)
        owner = next((drug for drug in between if anew or _DRUG_HEADER.search(sheet.headers[drug])), owner)
        columns.setdefault(owner, []).append(at)
    return columns


def _under_bands(sheet: Sheet, names: DrugNames) -> list[DoseRow]:
    """A drug named across the table, with its doses in the rows below."""
    doses = [
        at for at, header in enumerate(sheet.headers) if "доз" in header.lower() and _holds_doses(sheet, at, names)
    ]
    found = []
    for band, group in groupby(sheet.records if doses else (), key=sheet.band_above):
        rows, name = list(group), "" if band is None else sheet.band(band)
        mentions = names.find(name)
        alone = len(mentions) == 1 and mentions[0].start < 2
        if alone and not any(names.find(" ".join(sheet.rows[row])) for row in rows):
            found.append(DoseRow(rows, mentions, "\n".join(_dose(sheet, row, rows, doses, {}) for row in rows)))
    return [row for row in found if _WITH_UNIT.search(row.dose)]


def _under_headers(sheet: Sheet, names: DrugNames) -> list[DoseRow]:
    """A column for each drug, with what each of its doses is for in the first."""
    rows, columns = sheet.records, range(1, sheet.width)
    labels = [one_line(sheet.rows[row][0]) for row in rows]
    if sheet.table.spans or len(rows) < len(sheet.body) or any(map(_NO_TREATMENT.search, labels)):
        return []
    found = []
    for at in columns:
        mentions = names.find(sheet.headers[at])
        cells = [(label, sheet.rows[row][at]) for label, row in zip(labels, rows, strict=True)]
        if len(mentions) != 1 or mentions[0].start > 1 or any(names.find(cell) for _, cell in cells):
            return []
        if not _most([bool(find_doses(cell)) and not _OTHER_HEADER.search(label) for label, cell in cells], 0.6):
            return []
        dose = "\n".join(f"{label}: {cell}" for label, cell in cells if cell)
        found.append(DoseRow(rows, mentions, dose, {other: "" for other in columns if other != at}))
    return found


def _most(flags: list[bool], share: float = 0.5) -> bool:
    return any(flags) and sum(flags) >= share * len(flags)


def _drug_columns(sheet: Sheet, names: DrugNames) -> list[int]:
    """Columns that name drugs, the likeliest first. Beside a column of doses, an amount in one is a strength."""
    scores = []
    dosed = any("доз" in header.lower() and _holds_doses(sheet, at, names) for at, header in enumerate(sheet.headers))
    for at, header in enumerate(sheet.headers):
        cells = sheet.column(at)
        named = [len(cell) < _LONGEST_NAME and bool(names.find(cell)) for cell in cells]
        headed = bool(_DRUG_HEADER.search(header)) and not _DOSE_HEADER.search(header)
        if (
            _most(named, 0.2 if headed else 0.5)
            and not _OTHER_HEADER.search(re.sub(r"(?<=.{4})форм\w+ выпуска", "", header) if headed else header)
            and ((headed and dosed) or not _holds_regimens(sheet, at, names))
        ):
            scores.append((not (headed and _most(named)), -sum(named), at))
    return [at for *_, at in sorted(scores)]


def _holds_doses(sheet: Sheet, at: int, names: DrugNames) -> bool:
    header, cells = sheet.headers[at], sheet.column(at)
    if _NO_TREATMENT.search(header) or _holds_regimens(sheet, at, names):
        return False
    # «Доза дабигатрана» beside a column of other drugs is not their dose.
    if (named := names.find(header)) and "пересч" not in header and " по " not in header:
        own = {mention.name for row in sheet.records for mention in names.find(" ".join(sheet.rows[row][:at]))}
        if named[0].name not in own:
            return False
    if _DOSE_HEADER.search(header):
        return any(_has_dose(cell, header) for cell in cells)
    dosed = [bool(find_doses(cell)) or (bool(_HEADER_UNIT.search(header)) and "/л" not in header) for cell in cells]
    return _most(dosed) and not _OTHER_HEADER.search(header)


def _has_dose(cell: str, header: str) -> bool:
    cell = without_citations(cell)
    loose = "доз" in header.lower() and _LOOSE_DOSE.search(cell)
    return bool(loose or _WITH_UNIT.search(cell) or (_HEADER_UNIT.search(header) and re.search(r"\d", cell)))


def _holds_regimens(sheet: Sheet, at: int, names: DrugNames) -> bool:
    header = sheet.headers[at]
    if _OTHER_HEADER.search(header):
        return False
    return _most(
        [bool(_regimen(cell, names)) for cell in sheet.column(at)], 0.3 if _DRUG_HEADER.search(header) else 0.5
    )


def _regimen(cell: str, names: DrugNames) -> list[Mention]:
    """The drugs of a text that opens with one and goes on to its dose, and not only to its strength."""
    amount = next((found for found in _WITH_UNIT.finditer(cell) if not _STRENGTH.match(cell, found.end())), None)
    mentions = names.find(cell) if amount and find_doses(cell) else []
    return mentions if amount and mentions and mentions[0].start < min(amount.start(), _REGIMEN_NAME) else []


def _by_drug(sheet: Sheet, column: int) -> list[list[int]]:
    """A drug's sub-rows lie beside its merged cell, or have nothing where its name would be."""
    groups: list[list[int]] = []
    for row in sheet.records:
        merged = sheet.origin(row, column)[0] < row
        if groups and groups[-1][-1] == row - 1 and (merged or not any(sheet.rows[row][: column + 1])):
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


def _own_drugs(text: str, names: DrugNames) -> list[Mention]:
    """In a column of drugs, a word that no dictionary has is one too."""
    if mentions := names.find(text):
        # OCR moves a raised mark away from its word.
        return [mentions[0]._replace(zhnvlp=True)] if len(mentions) == 1 and "**" in text.split() else mentions
    word = re.fullmatch(r"[-–±\s]*([А-ЯЁа-яё][а-яё]{5,})\s*(?:\(.*|\[.*)?", one_line(text))
    unknown = word and not is_known(word[1].lower()) and not word[1].endswith(("ы", "и", "ые", "ая"))
    return [Mention(*word.span(1), word[1].lower(), False, False)] if word and unknown else []


def _beside(sheet: Sheet, rows: list[int], drug: int, doses: list[int], names: DrugNames) -> list[DoseRow]:
    """The rows of one drug cell, whose doses stand in other columns."""
    cell = sheet.cell(rows[0], drug)
    mentions = _own_drugs(cell, names)
    doses = [at for at in doses if sheet.origin(rows[0], at) != sheet.origin(rows[0], drug)]
    if not mentions or not any(_has_dose(sheet.cell(row, at), sheet.headers[at]) for row in rows for at in doses):
        return []
    listed = _listed_drugs(cell, mentions)
    if len(listed) == 1:
        return [DoseRow(rows, mentions, "\n".join(dict.fromkeys(_dose(sheet, row, rows, doses, {}) for row in rows)))]
    if len(rows) == len(listed):
        shares = [(row, {at: sheet.rows[row][at] for at in doses}) for row in rows]
    else:
        columns = [_one_each(sheet.cell(rows[0], at), len(listed)) for at in doses]
        shares = [
            (rows[0], dict(zip(doses, own, strict=True))) for own in zip(*columns, strict=False) if len(rows) == 1
        ]
    if not shares or any(
        _FOR_WHOM.search(text) or not text for _, own in shares for text in own.values() if len(rows) > 1
    ):
        return []
    return [
        DoseRow([row], own_drugs, _dose(sheet, row, [row], doses, own), {drug: text, **own})
        for (text, own_drugs), (row, own) in zip(listed, shares, strict=True)
    ]


def _listed_drugs(cell: str, mentions: list[Mention]) -> list[tuple[str, list[Mention]]]:
    """A cell cut before each drug of a list. A combination, or another name in brackets, stays whole."""
    starts = [0]
    for before, mention in pairwise(mentions):
        between, head = cell[before.end : mention.start], cell[: mention.start]
        in_brackets = head.count("(") + head.count("[") > head.count(")") + head.count("]")
        if not in_brackets and not re.search(r"[+±→]|\bс\b|^\W*/\W*$", between) and between.strip(" *") != "-":
            starts.append(mention.start - len(re.split(r"[^-–#\s]|\n", between)[-1]))
    return [
        (cell[start:end].strip(), [mention for mention in mentions if start <= mention.start < end])
        for start, end in pairwise([*starts, len(cell)])
    ]


def _one_each(cell: str, count: int) -> list[str]:
    """A cell as one dose for each drug of a list, or nothing."""
    plain = _PLAIN_DOSE.findall(cell)
    parts = plain if not _PLAIN_DOSE.sub("", cell).strip() else cell.split("\n")
    sure = all(re.search(r"\d", part) and not _FOR_WHOM.search(part) for part in parts)
    return parts if sure and len(parts) == count else []


def _dose(sheet: Sheet, row: int, rows: list[int], doses: list[int], own: dict[int, str]) -> str:
    """With several columns each is named, and so is what sets a sub-row apart."""
    apart = [at for at in range(min(doses)) if len({sheet.cell(other, at) for other in rows} - {""}) > 1]
    parts = []
    for origin, group in groupby(doses, key=lambda at: sheet.origin(row, at)):
        headers = dict.fromkeys(sheet.headers[at] for at in group)
        text = own.get(origin[1], sheet.cell(row, origin[1]))
        if any(char.isalnum() for char in text):
            parts.append(
                _with_header(text, " / ".join(headers), named=len(set(map(sheet.headers.__getitem__, doses))) > 1)
            )
    condition = ", ".join(filter(None, (one_line(sheet.cell(row, at)) for at in apart)))
    return (f"{condition}: " if condition and parts else "") + "; ".join(parts)


def _with_header(text: str, header: str, named: bool) -> str:
    """A header such as «Максимальная доза» changes the meaning, and one with a unit completes it."""
    named = named or not _PLAIN_HEADER.fullmatch(header)
    unit, bare = _HEADER_UNIT.search(header), _BARE.match(text)
    if unit and bare and not named:
        return f"{bare[0]} {unit[0]}{text[bare.end() :]}"
    lines = without_citations(text).split("\n")
    unitless = any(re.search(r"\d", line) and not _WITH_UNIT.search(line) for line in lines)
    return f"{header}: {text}" if header and (named or (unit and unitless)) else text


def _within(sheet: Sheet, row: int, at: int, names: DrugNames) -> list[DoseRow]:
    """A cell that holds drugs with their doses. A regimen of several stays whole, its names in the dose."""
    cell = sheet.rows[row][at]
    if not (mentions := _regimen(cell, names)):
        return []
    pieces = [text for text, _ in _listed_drugs(cell, mentions)]
    apart = all(_regimen(text, names) and text.lstrip("-–# ")[0].isupper() for text in pieces)
    # Drugs in one cell may be given together, so each keeps the whole cell unless the column is one of drugs.
    listed = _DRUG_HEADER.search(sheet.headers[at]) and not re.search("режим|схем", sheet.headers[at].lower())
    found = []
    for text in pieces if apart and "+" not in cell else [cell]:
        own = names.find(text)
        rest = text[own[0].end :].lstrip("* :–—-\n")
        rest = rest[1:-1] if re.fullmatch(r"\([^()]*\)", rest) else rest
        found.append(DoseRow([row], own, rest if len(own) == 1 else text, {at: text} if listed else {}))
    return found
