"""Which rows of a table give a drug's dose. A row that leaves doubt about whose dose it is gives none."""

import re
from copy import copy
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from klinrek.parse.tables.dose_text import HEADER_UNIT, UNIT, WITH_UNIT, dose_text
from klinrek.parse.tables.drug_cells import (
    doses_for_each,
    is_dose_of_another,
    lines_for_each,
    listed_drugs,
    may_list_more,
    names_a_case,
    own_drugs,
    stacked_drugs,
)
from klinrek.parse.tables.sheet import Sheet, one_line
from klinrek.russian.amounts import find_doses
from klinrek.russian.citations import without_citations
from klinrek.russian.drugs import DrugNames, Mention

_DRUG_HEADER = re.compile(r"препарат|лекарств|МНН|непатентов|антибиотик|антидот|\bЛ[СП]\b|веществ", re.IGNORECASE)
_DOSE_HEADER = re.compile(r"\bдоз(?:[аыуе]|ир)|режим|схем", re.IGNORECASE)
_OTHER_HEADER = re.compile(
    r"состав|содержани|количеств|коммент|примеч|нежелат|побочн|фармакокин|концентрац|выпуск|показани|особенност|кратност"
    r"|рекомендаци|взаимодейст|предосторож|токсич|ссылк|разведени|растворител|\bяды?\b|токсикант",
    re.IGNORECASE,
)
# Only under «Доза» are these doses: a target of exposure, a strength to apply, grams with the unit left out.
_LOOSE_DOSE = re.compile(r"AUC\W{0,3}\d|\d\s?(?:ед\b|mg\b|% (?:мазь|крем|гель|р))|^\d,\d+[\d,–-]*\s(?:[хx×]|в/|\d\s?р)")
_STRENGTH = re.compile(r"\s?/\s?мл")
_NO_TREATMENT = re.compile(r"токсич|летальн|смертельн", re.IGNORECASE)
_HARMFUL_DOSES = re.compile(r"(?:токсическ|летальн|смертельн)\w+ доз", re.IGNORECASE)
_OF_SOMETHING = re.compile(r"\bдоз\w* (?!препарата|лекарств)[а-я]{3,}(?:а|ов|ы|и)\b", re.IGNORECASE)
_TOGETHER = re.compile(r"[+±→]|\b(?:плюс|затем|далее|в сочетании|в комбинации|вместе)\b", re.IGNORECASE)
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
    headers = " ".join(sheet.headers)
    if sheet.width < 2 or not sheet.records or _HARMFUL_DOSES.search(caption):
        return []
    if not (WITH_UNIT.search(sheet.block.text) or "оз" in headers or HEADER_UNIT.search(headers)):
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
    return found or _under_bands(sheet, names) or _under_headers(sheet, names) or _of_one_drug(sheet, names, caption)


def _with_unit_of(caption: str, sheet: Sheet) -> Sheet:
    """«Дозы (мг/сут)» above the table gives the unit of its columns of bare doses."""
    units = HEADER_UNIT.findall(caption)
    if len(units) != 1 or re.search(rf"\d\s?{UNIT}", caption) or WITH_UNIT.search(sheet.block.text):
        return sheet
    sheet = copy(sheet)
    sheet.headers = [
        f"{header}, {units[0]}" if "доз" in header.lower() and not HEADER_UNIT.search(header) else header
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
            found.append(DoseRow(rows, mentions, "\n".join(dose_text(sheet, row, rows, doses, {}) for row in rows)))
    return [row for row in found if WITH_UNIT.search(row.dose)]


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


def _of_one_drug(sheet: Sheet, names: DrugNames, caption: str) -> list[DoseRow]:
    """Doses by age, weight or clearance, of the one drug that the header or the caption names."""
    dosed = re.search(r"\bдоз", caption, re.IGNORECASE)
    mentions = names.find(" ".join(sheet.headers[1:])) or (names.find(caption) if dosed else [])
    named = {mention.name for mention in (*mentions, *names.find(f"{caption}\n{sheet.block.text}"))}
    if not mentions or len(named) != 1 or len(sheet.records) < len(sheet.body):
        return []
    columns = range(1, sheet.width)
    doses = [at for at in columns if _is_dose_column(sheet, at) and not _NO_TREATMENT.search(sheet.headers[at])]
    if not doses or not any(_DOSE_HEADER.search(header) or names.find(header) for header in sheet.headers[1:]):
        return []
    # «Доза для детей» is a dose of the drug, and «Доза индуктора» may be one of another.
    if any(_OF_SOMETHING.search(sheet.headers[at]) and not names.find(sheet.headers[at]) for at in doses):
        return []
    doses_by_row = (dose_text(sheet, row, sheet.records, doses, {}) for row in sheet.records)
    lines = (f"{sheet.headers[0]} {dose}".strip() for dose in doses_by_row if dose)
    return [DoseRow(sheet.records, mentions[:1], "\n".join(lines))]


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
    header = sheet.headers[at]
    if _NO_TREATMENT.search(header) or _holds_regimens(sheet, at, names):
        return False
    # «Доза дабигатрана» beside a column of other drugs is not their dose.
    if (named := names.find(header)) and "пересч" not in header and " по " not in header:
        own = {mention.name for row in sheet.records for mention in names.find(" ".join(sheet.rows[row][:at]))}
        if named[0].name not in own:
            return False
    return _is_dose_column(sheet, at)


def _is_dose_column(sheet: Sheet, at: int) -> bool:
    header, cells = sheet.headers[at], sheet.column(at)
    if _DOSE_HEADER.search(header):
        return any(_has_dose(cell, header) for cell in cells)
    dosed = [bool(find_doses(cell)) or (bool(HEADER_UNIT.search(header)) and "/л" not in header) for cell in cells]
    return _most(dosed) and not _OTHER_HEADER.search(header)


def _has_dose(cell: str, header: str) -> bool:
    cell = without_citations(cell)
    loose = "доз" in header.lower() and _LOOSE_DOSE.search(cell)
    return bool(loose or WITH_UNIT.search(cell) or (HEADER_UNIT.search(header) and re.search(r"\d", cell)))


def _holds_regimens(sheet: Sheet, at: int, names: DrugNames) -> bool:
    header = sheet.headers[at]
    if _OTHER_HEADER.search(header):
        return False
    return _most(
        [bool(_regimen(cell, names)) for cell in sheet.column(at)], 0.3 if _DRUG_HEADER.search(header) else 0.5
    )


def _regimen(cell: str, names: DrugNames) -> list[Mention]:
    """The drugs of a text that opens with one and goes on to its dose, and not only to its strength."""
    amount = next((found for found in WITH_UNIT.finditer(cell) if not _STRENGTH.match(cell, found.end())), None)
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


def _beside(sheet: Sheet, rows: list[int], drug: int, doses: list[int], names: DrugNames) -> list[DoseRow]:
    """The rows of one drug cell, whose doses stand in other columns."""
    cell = sheet.cell(rows[0], drug)
    mentions = own_drugs(cell, names)
    doses = [at for at in doses if sheet.origin(rows[0], at) != sheet.origin(rows[0], drug)]
    if not mentions or not any(_has_dose(sheet.cell(row, at), sheet.headers[at]) for row in rows for at in doses):
        return []
    if any(_leaves_doubt(sheet, rows[0], drug, at, mentions, names) for at in doses):
        return []
    listed = listed_drugs(cell, mentions)
    if len(listed) == 1:
        own = _paired(sheet, rows, cell, mentions, doses)
        dose = "\n".join(dict.fromkeys(dose_text(sheet, row, rows, doses, own) for row in rows))
        return [DoseRow(rows, mentions, dose, own)]
    shares = _shares(sheet, rows, drug, doses, len(listed))
    return [
        DoseRow([row], drugs, dose_text(sheet, row, [row], doses, own), {drug: text, **own})
        for (text, drugs), (row, own) in zip(listed, shares, strict=False)
    ]


def _leaves_doubt(sheet: Sheet, row: int, drug: int, at: int, mentions: list[Mention], names: DrugNames) -> bool:
    """About whose dose a cell is, or about its unit."""
    dose, band = sheet.cell(row, at), sheet.band_above(row)
    own_unit = HEADER_UNIT.search(sheet.band(band)) if band is not None and not WITH_UNIT.search(dose) else None
    beside = {sheet.origin(other, drug) for other in sheet.records if sheet.origin(other, at) == sheet.origin(row, at)}
    return (
        bool(own_unit and own_unit[0] not in HEADER_UNIT.findall(sheet.headers[at]))
        or (len(beside) > 1 and bool(doses_for_each(dose, len(beside))))
        or may_list_more(sheet.cell(row, drug), mentions, dose)
        or is_dose_of_another(dose, mentions, names)
    )


def _shares(sheet: Sheet, rows: list[int], drug: int, doses: list[int], count: int) -> list[tuple[int, dict[int, str]]]:
    """For each drug of a list, its sub-row or its line of every cell. Nothing when they may be parted otherwise."""
    others = [at for at in range(sheet.width) if at != drug]
    if len(rows) == 1:
        lines = {at: own for at in others if (own := lines_for_each(sheet.cell(rows[0], at), count)) and at > drug}
        columns = lines | {at: doses_for_each(sheet.cell(rows[0], at), count) for at in doses}
        return [(rows[0], dict(zip(columns, own, strict=True))) for own in zip(*columns.values(), strict=False)]
    telling = [at for at in others if at <= max(doses) and len({sheet.cell(row, at) for row in rows}) > 1]
    if len(rows) != count or any(names_a_case(sheet.cell(row, at)) for row in rows for at in telling):
        return []
    shares = [(row, {at: sheet.rows[row][at] for at in doses}) for row in rows]
    return shares if all(text for _, own in shares for text in own.values()) else []


def _paired(sheet: Sheet, rows: list[int], cell: str, mentions: list[Mention], doses: list[int]) -> dict[int, str]:
    """Drugs that are given together, set one above another beside their doses: each dose after its drug's name."""
    stacked = stacked_drugs(cell, mentions) if len(rows) == 1 else []
    columns = {at: doses_for_each(sheet.cell(rows[0], at), len(stacked)) for at in doses if stacked}
    return {
        at: "\n+ ".join(f"{name} {dose}" for name, dose in zip(stacked, own, strict=True))
        for at, own in columns.items()
        if own
    }


def _within(sheet: Sheet, row: int, at: int, names: DrugNames) -> list[DoseRow]:
    """A cell that holds drugs with their doses. A regimen of several stays whole, its names in the dose."""
    cell = sheet.rows[row][at]
    if not (mentions := _regimen(cell, names)):
        return []
    pieces = [text for text, _ in listed_drugs(cell, mentions)]
    apart = all(_regimen(text, names) and text.lstrip("-–# ")[0].isupper() for text in pieces)
    # Drugs in one cell may be given together, so each keeps the whole cell unless the column is one of drugs.
    listed = _DRUG_HEADER.search(sheet.headers[at]) and not re.search("режим|схем", sheet.headers[at].lower())
    found = []
    for text in pieces if apart and not _TOGETHER.search(cell) else [cell]:
        own = names.find(text)
        rest = text[own[0].end :].lstrip("* :–—-\n").removesuffix("или").strip()
        rest = rest[1:-1] if re.fullmatch(r"\([^()]*\)", rest) else rest
        found.append(DoseRow([row], own, rest if len(own) == 1 else text, {at: text} if listed else {}))
    return found
