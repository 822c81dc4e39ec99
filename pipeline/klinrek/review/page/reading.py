"""What the review page shows."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.responses import FileResponse, JSONResponse, Response

from klinrek.base.documents import read_document
from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.base.units import find_unit, read_units, scan_units, unit_data, unit_state
from klinrek.model.approvals import Review
from klinrek.model.units import Unit
from klinrek.review import memo
from klinrek.review.conflicts import open_conflicts
from klinrek.review.coverage import uncovered_lines
from klinrek.review.doubts import doubts, page_texts
from klinrek.review.errors import document_errors
from klinrek.review.findings import Refusal
from klinrek.review.pdf import SourcePdf, pdf_path
from klinrek.review.progress import by_unit, review_status, risk_of
from klinrek.review.store import version_of

router = APIRouter(prefix="/api")


def _base(request: Request) -> Base:
    base: Base = request.app.state.base
    return base


ServedBase = Annotated[Base, Depends(_base)]


def _name(base: ServedBase, name: str) -> str:
    return base.name_of(name)


Name = Annotated[str, Depends(_name)]


@router.get("/documents")
def documents(base: ServedBase) -> list[dict[str, Any]]:
    status = review_status(base, memo.in_this_process)
    return [{"name": name, "title": _title(base, name), "states": states} for name, states in status.items()]


def _title(base: Base, name: str) -> str | None:
    with base.units_file(name).open(encoding="utf-8-sig", errors="replace") as file:
        try:
            return Unit.model_validate_json(file.readline()).doc.title
        except ValueError:
            return None


@router.get("/documents/{name}")
def document(base: ServedBase, guideline: Name) -> Response:
    units, reviews = read_units(base, guideline), Reviews(base).of(guideline)
    errors = document_errors(base, guideline, list(scan_units(base, guideline)))
    found = by_unit([*errors, *doubts(base, [guideline], memo.in_this_process)[guideline]])
    conflicts, pdf = open_conflicts(base, guideline), pdf_path(base, guideline)
    rows = [
        {
            "unit": unit_data(unit),
            "version": version_of(unit),
            "risk": risk_of(unit, bool(found[unit.id])),
            "findings": list(map(asdict, found[unit.id])),
            "conflict": conflicts[unit.id].model_dump(mode="json") if unit.id in conflicts else None,
            **verdict_view(base, unit, reviews.get(unit.id)),
        }
        for unit in units
    ]
    record = read_document(base, guideline)
    return JSONResponse(
        {
            "name": guideline,
            "title": (units[0] if units else record).doc.title,
            "pdf": {"pages": record.page_count, "stamp": str(pdf.stat().st_mtime_ns)} if pdf else None,
            "findings": list(map(asdict, found[None])),
            "references": record.references,
            "rows": rows,
        }
    )


def verdict_view(base: Base, unit: Unit, review: Review | None) -> dict[str, Any]:
    state = unit_state(base, unit, {unit.id: review} if review else {})
    return {"state": state, "review": review.model_dump(mode="json") if review else None}


def _pdf(base: Base, name: str) -> Path:
    if not (path := pdf_path(base, name)):
        raise Refusal(f"{name}: it has no PDF", "У этого документа нет PDF.")
    return path


@router.get("/documents/{name}/uncovered")
def uncovered(base: ServedBase, guideline: Name) -> dict[int, list[str]]:
    pdf = _pdf(base, guideline)
    texts = page_texts(base, pdf, memo.file_hashes(base).of(pdf))
    return uncovered_lines(texts, read_units(base, guideline), read_document(base, guideline))


@router.get("/documents/{name}/pages/{number}/picture")
def picture(base: ServedBase, guideline: Name, number: int) -> Response:
    """The page asks with the PDF's stamp in the address, so the browser may keep the answer."""
    content = SourcePdf(_pdf(base, guideline)).picture(number)
    return Response(content, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})


@router.get("/documents/{name}/pages/{number}")
def layer(base: ServedBase, guideline: Name, number: int) -> Response:
    return JSONResponse(SourcePdf(_pdf(base, guideline)).layer(number)._asdict())


@router.get("/units/{unit_id}/image")
def image(base: ServedBase, unit_id: str) -> Response:
    _, unit = find_unit(base, unit_id)
    path = base.images / (unit.image or "")
    return FileResponse(path) if path.is_file() else Response(status_code=404)
