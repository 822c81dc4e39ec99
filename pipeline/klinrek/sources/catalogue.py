"""The Ministry's catalogue of guidelines in force."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path

from klinrek.files import read_text
from klinrek.model.documents import Edition


@dataclass(frozen=True)
class Listing:
    edition: Edition
    title: str
    icd10: list[str]
    age_group: str | None


def read_catalogue(path: Path) -> dict[int, Listing]:
    """By code, so that an older edition finds its title too."""
    listings = {}
    for row in csv.DictReader(io.StringIO(read_text(path)), delimiter=";"):
        if edition := Edition.parse(row["ID"]):
            codes = [code.strip() for code in row["МКБ-10"].split(",") if code.strip()]
            listings[edition.code] = Listing(edition, row["Наименование"].strip(), codes, row["Возрастная категория"])
    return listings
