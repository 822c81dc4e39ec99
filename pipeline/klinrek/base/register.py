"""config/drugs.csv: a base's own drug register, typed as a list or exported from a spreadsheet."""

import csv
import io
import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.files import read_text
from klinrek.russian.drugs import DrugNames

FILE = "drugs.csv"
MAX_BYTES = 50_000_000
_NAME_COLUMN = re.compile(
    r"(?:drugs?|inn|names?|(?:drug|trade|brand)[ _]names?|мнн|тн|препараты?|названи[ея]|наименовани[ея]|лекарств[оа]"
    r"|(?:торгов|международн|действующ|лекарственн(?=\w+ (?:препарат|средств))|названи|наименовани|мнн)\w* .*)",
    re.IGNORECASE | re.DOTALL,
)
_OTHER_COLUMN = re.compile(
    r"производител|держател|владел|организаци|юридическ|форм[аы]|стран[аы]|групп[аы]\b", re.IGNORECASE
)
_HEADER_ROWS = 10


def drug_names(base: Base) -> DrugNames:
    """The built-in drug names together with the base's own."""
    path = base.config / FILE
    if not path.exists():
        return DrugNames()
    if path.stat().st_size > MAX_BYTES:
        raise KlinrekError(f"{path}: larger than the limit of {MAX_BYTES // 1_000_000} MB")
    return _register(path, unicodedata.normalize("NFC", read_text(path)))


@lru_cache(maxsize=1)
def _register(path: Path, text: str) -> DrugNames:
    parts = (part for cell in _name_cells(path, text) for part in re.split(r"[+;,\n]", re.sub(r"\(.*?\)", "", cell)))
    names = (re.sub(r"<[^<>]*>|[®™*#\[\]«»\"\x00]", "", part).strip() for part in parts)
    return DrugNames({name for name in names if re.search(r"[^\W\d_]{3}", name)})


def _name_cells(path: Path, text: str) -> list[str]:
    text = re.sub(r"\Asep=.\s*\n", "", text)
    separator = max("\t;,|", key=lambda each: sum(each in line for line in text.splitlines()[:200]))
    try:
        rows = [row for row in csv.reader(io.StringIO(text), delimiter=separator) if any(map(str.strip, row))]
    except csv.Error as error:
        raise KlinrekError(f"{path}: not valid CSV: {error}") from None
    # The fullest row goes first, for a title above the header may read like a column's name.
    for number, row in sorted(enumerate(rows[:_HEADER_ROWS]), key=lambda each: -sum(map(bool, each[1]))):
        if columns := [index for index, cell in enumerate(row) if _is_name_header(cell.strip())]:
            return [row[index] for row in rows[number + 1 :] for index in columns if index < len(row)]
    if any(sum(bool(cell.strip()) for cell in row) > 1 for row in rows):
        raise KlinrekError(f"{path}: several columns, and none is headed «МНН», «Торговое наименование» or «name»")
    return [cell for row in rows for cell in row]


def _is_name_header(cell: str) -> bool:
    return bool(_NAME_COLUMN.fullmatch(cell)) and not _OTHER_COLUMN.search(cell)
