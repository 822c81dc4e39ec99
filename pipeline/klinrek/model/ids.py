"""Minting unit ids. An id is readable for people's sake; no code may take it apart."""

import re
from collections import Counter
from collections.abc import Iterable

from klinrek.model.headings import section_number
from klinrek.model.units import Unit, UnitType

_TAGS: dict[UnitType, str] = {
    "recommendation": "rec",
    "definition": "def",
    "criteria": "crit",
    "abbreviation": "abbr",
    "dose_row": "dose",
    "scale": "scale",
    "algorithm": "alg",
    "patient_info": "pat",
    "quality_criterion": "qc",
    "prose": "txt",
    "table": "tab",
    "figure": "fig",
}
_LATIN = "a b v g d e zh z i y k l m n o p r s t u f kh ts ch sh shch - y - e yu ya e".split()  # noqa: SIM905
_TO_LATIN = {ord(a): b.strip("-") for a, b in zip("абвгдежзийклмнопрстуфхцчшщъыьэюяё", _LATIN, strict=True)}


def slug(text: str) -> str:
    """Lower-case Latin letters, digits, dots and dashes, for ids, file names and addresses."""
    return re.sub(r"[^a-z0-9.]+", "-", text.lower().translate(_TO_LATIN)).strip("-.")


class Mint:
    """Gives out the ids of one document. `taken` must hold the retired ones too."""

    def __init__(self, name: str, taken: Iterable[str]) -> None:
        self._name = name
        self._taken = set(taken)
        self._counters: Counter[str] = Counter()

    def id_for(self, unit: Unit) -> str:
        stem = ".".join(filter(None, (self._name, slug(section_number(unit.path) or ""), _TAGS[unit.type])))
        while True:
            self._counters[stem] += 1
            if (minted := f"{stem}{self._counters[stem]:02}") not in self._taken:
                self._taken.add(minted)
                return minted
