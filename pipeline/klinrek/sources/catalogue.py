"""The Ministry's catalogue of guidelines in force, and its CSV or xlsx export."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from klinrek.base.given import Listed
from klinrek.errors import KlinrekError
from klinrek.files import read_text
from klinrek.model.documents import Edition
from klinrek.russian.twins import TO_LATIN

MAX_BYTES = 50 * 1024 * 1024
_HEADER_WITHIN = 30
_CODES_SHOWN = 6
_COLUMNS = {
    "id": r"id|ид|идентификатор|idкр|codeversion",
    "title": r"(наименование|название)\w*|name",
    "icd10": r"(коды?(по)?)?мкб\w*",
    "age": r"возраст\w*",
    "developers": r"разработчик\w*",
}
_LATIN = TO_LATIN | str.maketrans("–—", "--")
_CODE = r"[A-Z]\d\d(?:\.\d{1,2})?"

Row = list[str]


@dataclass(frozen=True)
class Listing:
    edition: Edition
    facts: Listed

    def __str__(self) -> str:
        codes = self.facts.icd10
        about = (self.facts.age_group, ", ".join(codes[:_CODES_SHOWN]) + ("…" if codes[_CODES_SHOWN:] else ""))
        return f"{self.edition!s:<8}{self.facts.title}" + (f" ({'; '.join(filter(None, about))})" if any(about) else "")


Catalogue = dict[int, Listing]


def by_code(listings: Iterable[Listing]) -> Catalogue:
    """The latest edition of each. Matching by code lets an older edition find its title too."""
    return {each.edition.code: each for each in sorted(listings, key=lambda each: each.edition.version or 0)}


def icd10_codes(text: str) -> list[str]:
    """Codes and ranges such as `J20-J22`, in Latin letters whichever were typed."""
    found = re.findall(rf"{_CODE}(?:\s*-\s*{_CODE})?", text.upper().translate(_LATIN))
    return list(dict.fromkeys("".join(code.split()) for code in found))


def read_catalogue(path: Path) -> Catalogue:
    if not path.is_file():
        raise KlinrekError(f"{path}: no such file")
    if path.stat().st_size > MAX_BYTES:
        raise KlinrekError(f"{path}: larger than {MAX_BYTES >> 20} MB, the limit for a catalogue")
    if path.suffix.lower() in (".xls", ".ods", ".xlsb"):
        raise KlinrekError(f"{path}: save the catalogue as .xlsx or .csv")
    is_workbook = path.suffix.lower() == ".xlsx" or zipfile.is_zipfile(path)
    for rows in _sheets(path) if is_workbook else _csv_readings(path):
        if found := by_code(_listings(rows, path)):
            return found
    raise KlinrekError(f"{path}: no guidelines under the columns «ID» and «Наименование»; is it the catalogue?")


def _csv_readings(path: Path) -> Iterator[Iterator[Row]]:
    """One for each separator; only the right one shows the header."""
    text = read_text(path)
    return (csv.reader(io.StringIO(text), delimiter=sign, skipinitialspace=True, strict=True) for sign in ";,\t|")


def _sheets(path: Path) -> list[list[Row]]:
    import openpyxl

    try:
        with path.open("rb") as file:
            if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MAX_BYTES:
                raise KlinrekError(f"{path}: unpacks to over {MAX_BYTES >> 20} MB, the limit for a catalogue")
            sheets = openpyxl.load_workbook(file, data_only=True).worksheets
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError):
        raise KlinrekError(f"{path}: not an xlsx workbook, or damaged") from None
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    return [[["" if cell is None else str(cell) for cell in row] for row in sheet.values] for sheet in visible]


def _listings(rows: Iterable[Row], path: Path) -> Iterator[Listing]:
    columns: dict[str, int] = {}
    number = width = 0
    try:
        for number, raw in enumerate(rows, 1):
            row = list(map(_tidy, raw))
            if header := _header(row):
                columns, width = header, len(row)
            elif columns and _has_shifted(row, columns, width):
                raise KlinrekError(f"{path}: row {number} has more cells than the header; is a quotation mark lost?")
            elif columns and (listing := _listing(row, columns, f"{path}: row {number}")):
                yield listing
            elif not columns and number > _HEADER_WITHIN:
                return
    except csv.Error as error:
        if columns:
            raise KlinrekError(f"{path}: row {number + 1} is not valid CSV: {error}") from None


def _tidy(cell: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f]", " ", unicodedata.normalize("NFC", cell)).split())


def _header(row: Row) -> dict[str, int]:
    words = [re.sub(r"[\W_]+", "", cell.lower()) if len(cell) < 60 else "" for cell in row]
    places = reversed(list(enumerate(words)))
    columns = {name: at for at, word in places for name, pattern in _COLUMNS.items() if re.fullmatch(pattern, word)}
    return columns if {"id", "title"} <= columns.keys() else {}


def _has_shifted(row: Row, columns: dict[str, int], width: int) -> bool:
    """A separator at the end of a row is harmless; one inside a title moves the cells after it."""
    codes = row[columns["icd10"]] if len(row) > width and "icd10" in columns else ""
    return any(row[width:]) or bool(codes and not icd10_codes(codes))


def _listing(row: Row, columns: dict[str, int], where: str) -> Listing | None:
    cells = dict.fromkeys(_COLUMNS, "") | {name: row[at] for name, at in columns.items() if at < len(row)}
    if not (edition := Edition.parse(cells["id"])):
        if cells["title"] and icd10_codes(cells["icd10"]):
            raise KlinrekError(f"{where}: «{cells['id']}» is not an id such as 753_1")
        return None  # an empty row, a note or a total
    # A comma also occurs inside a name, but not before a capital letter outside quotation marks.
    developers = re.split(r",\s*(?=[А-ЯЁA-Z])(?![^«]*»)", cells["developers"].strip(", "))
    facts = Listed(
        title=cells["title"] or None,
        icd10=icd10_codes(cells["icd10"]),
        age_group=cells["age"] or None,
        developers=[name.strip() for name in developers if name],
    )
    return Listing(edition, facts)
