"""How a unit came to be."""

from dataclasses import dataclass
from pathlib import Path

from klinrek.base import marks
from klinrek.base.documents import read_document
from klinrek.base.layout import Base
from klinrek.base.units import find_unit, hash_of
from klinrek.files import write_file
from klinrek.model.units import Unit
from klinrek.review.pdf import SourcePdf, pdf_path


@dataclass(frozen=True)
class Explanation:
    unit: Unit
    edited: bool
    pictures: list[Path]

    def __str__(self) -> str:
        unit, origin = self.unit, self.unit.origin
        made = f"parser {origin.parser}{', with OCR' if origin.ocr else ''}" if origin else "a person"
        rows = [
            ("unit", f"{unit.id} ({unit.type})"),
            ("under", " › ".join(unit.path)),
            ("made by", made + (", then edited by a person" if origin and self.edited else "")),
            ("rules", ", ".join(origin.rules) if origin else ""),
            *(("remark", f"{remark.code}: {remark.detail}") for remark in unit.remarks),
            ("withheld", unit.withheld),
            ("pages", ", ".join(map(str, unit.pages))),
            *(("box", f"page {b.page}: x {b.x0:g}–{b.x1:g}, y {b.top:g}–{b.bottom:g}") for b in unit.boxes),
            *(("picture", path) for path in [*map(str, self.pictures)] or ["none: it has no page in a stored PDF"]),
        ]
        return "\n".join(f"{label:<9}{value}" for label, value in rows if value)


def explain(base: Base, unit_id: str, folder: Path | None = None) -> Explanation:
    """Draws each of the unit's pages, with its boxes, as a PNG in `folder`."""
    name, unit = find_unit(base, unit_id)
    pictures = []
    if path := pdf_path(base, name):
        for page in unit.pages:
            pictures.append((folder or base.cache / "explain") / f"{unit.id}-p{page}.png")
            write_file(pictures[-1], SourcePdf(path).picture(page, unit.boxes, "PNG"))
    mark = read_document(base, name).minted.get(unit.id, marks.BY_PERSON)
    return Explanation(unit, marks.is_edited(unit, hash_of(base, unit), mark), pictures)
