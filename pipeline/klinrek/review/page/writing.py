"""What the review page saves. A request names the version that its tab saw, and is refused if there is a newer one."""

import uuid
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field

from klinrek.base.documents import read_document
from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.base.units import find_unit
from klinrek.model.approvals import Review, Verdict
from klinrek.review import conflicts, edits
from klinrek.review.approve import review_of
from klinrek.review.feedback import Report
from klinrek.review.findings import Refusal
from klinrek.review.page.reading import ServedBase, verdict_view
from klinrek.review.store import Edit, Stale, version_of

router = APIRouter(prefix="/api")
_UNDO_DEPTH = 1000


class UndoLog:
    def __init__(self) -> None:
        self._steps: deque[tuple[str, Callable[[], object]]] = deque(maxlen=_UNDO_DEPTH)

    def add(self, step: Callable[[], object]) -> str:
        self._steps.append((token := uuid.uuid4().hex, step))
        return token

    def run(self, token: str) -> None:
        if not (step := dict(self._steps.copy()).get(token)):
            raise Refusal("there is nothing to undo", "Это действие уже нельзя отменить.")
        step()


def _undo_log(request: Request) -> UndoLog:
    log: UndoLog = request.app.state.undo
    return log


Undo = Annotated[UndoLog, Depends(_undo_log)]


class Seen(BaseModel, extra="forbid"):
    version: Annotated[str, Field(min_length=1)]


class Judgement(Seen):
    state: Verdict
    reviewer: str
    note: str | None = None
    replacing: Review | None
    """The verdict that the tab showed."""


class Fields(Seen):
    fields: dict[str, Any]


class SourceCorrection(Seen):
    original: str
    wording: str
    note: str


class Split(Seen):
    at: int


class Merge(Seen):
    next_version: Annotated[str, Field(min_length=1)]


class Settlement(Seen):
    take_parsed: bool


@router.post("/units/{unit_id}/verdict")
def verdict(base: ServedBase, log: Undo, unit_id: str, given: Judgement) -> dict[str, Any]:
    with base.locked():
        name, unit = find_unit(base, unit_id)
        if version_of(unit) != given.version:
            raise Stale(unit_id)
        review = review_of(base, unit, given.state, given.reviewer, given.note)
        _swap_verdict(base, name, unit_id, given.replacing, review)
    undo = log.add(partial(_swap_verdict, base, name, unit_id, review, given.replacing))
    return {"undo": undo, **verdict_view(base, unit, review)}


def _swap_verdict(base: Base, name: str, unit_id: str, old: Review | None, new: Review | None) -> None:
    with base.locked():
        reviews = Reviews(base)
        if reviews.of(name).get(unit_id) != old:
            raise Stale(unit_id)
        reviews.record(name, {unit_id: new})
        reviews.save()


def _saved(base: Base, log: UndoLog, edit: Edit) -> dict[str, Any]:
    return {"undo": log.add(partial(edits.undo, base, edit)), "ids": [unit.id for unit in edit.after]}


@router.post("/units/{unit_id}/edit")
def edit(base: ServedBase, log: Undo, unit_id: str, given: Fields) -> dict[str, Any]:
    return _saved(base, log, edits.edit_unit(base, unit_id, given.fields, given.version))


@router.post("/units/{unit_id}/correct")
def correct(base: ServedBase, log: Undo, unit_id: str, given: SourceCorrection) -> dict[str, Any]:
    done = edits.correct_source(base, unit_id, given.original, given.wording, given.note, given.version)
    return _saved(base, log, done)


@router.post("/units/{unit_id}/split")
def split(base: ServedBase, log: Undo, unit_id: str, given: Split) -> dict[str, Any]:
    return _saved(base, log, edits.split_unit(base, unit_id, given.at, given.version))


@router.post("/units/{unit_id}/merge")
def merge(base: ServedBase, log: Undo, unit_id: str, given: Merge) -> dict[str, Any]:
    return _saved(base, log, edits.merge_with_next(base, unit_id, given.version, given.next_version))


@router.post("/units/{unit_id}/add")
def add(base: ServedBase, log: Undo, unit_id: str, given: Fields) -> dict[str, Any]:
    return _saved(base, log, edits.add_unit(base, unit_id, given.fields))


@router.post("/units/{unit_id}/remove")
def remove(base: ServedBase, log: Undo, unit_id: str, given: Seen) -> dict[str, Any]:
    return _saved(base, log, edits.remove_unit(base, unit_id, given.version))


@router.post("/units/{unit_id}/settle")
def settle(base: ServedBase, unit_id: str, given: Settlement) -> dict[str, Any]:
    with base.locked():
        if version_of(find_unit(base, unit_id)[1]) != given.version:
            raise Stale(unit_id)
        return {"ids": conflicts.settle(base, unit_id, given.take_parsed)}


@router.post("/undo/{token}")
def undo(log: Undo, token: str) -> dict[str, Any]:
    log.run(token)
    return {}


@router.post("/feedback", status_code=201)
def feedback(base: ServedBase, request: Request, report: Report) -> dict[str, Any]:
    name, unit = find_unit(base, report.unit_id) if report.unit_id else (base.name_of(report.guideline), None)
    report.guideline = name
    request.app.state.feedback.add(report, unit, read_document(base, name).parser)
    return {}
