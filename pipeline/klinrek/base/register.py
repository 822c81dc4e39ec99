"""config/drugs.csv: a base's own drug register."""

from klinrek.base.layout import Base
from klinrek.files import read_text
from klinrek.russian.drugs import DrugNames

FILE = "drugs.csv"


def drug_names(base: Base) -> DrugNames:
    """The built-in drug names together with the base's own."""
    path = base.config / FILE
    return DrugNames(read_text(path).splitlines() if path.exists() else ())
