"""The evaluation page of the review server."""

import base64
import hashlib
import re
from typing import Annotated

from fastapi import APIRouter, HTTPException
from fastapi import Path as InPath
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.evaluate import history
from klinrek.evaluate.background import BackgroundRuns, Progress
from klinrek.evaluate.rendering import render
from klinrek.evaluate.report import report_html
from klinrek.evaluate.selection import Selection
from klinrek.evaluate.sets import read_sets
from klinrek.evaluate.settings import read_thresholds


class _Order(BaseModel):
    keys: Annotated[frozenset[str], Field(min_length=1)]
    draft: bool = False
    fresh: bool = False


def evaluation_router(base: Base) -> APIRouter:
    """It has no guard of its own: the review server keeps other hosts and sites out."""
    router = APIRouter(prefix="/eval")
    runs = BackgroundRuns(base)

    @router.get("/")
    def page(draft: bool = False) -> HTMLResponse:
        return _response(_page_html(base, draft))

    @router.post("/runs", status_code=202)
    def start(order: _Order) -> Progress:
        if not runs.start(Selection(keys=order.keys), order.draft, order.fresh):
            raise HTTPException(409, "Прогон уже идёт. Дождитесь его окончания.")
        return runs.progress

    @router.get("/progress")
    def progress() -> Progress:
        return runs.progress

    @router.get("/runs/{run_id}")
    def report(run_id: Annotated[int, InPath(ge=1, lt=2**63)]) -> HTMLResponse:
        if not (run := history.load_run(base, run_id)):
            raise HTTPException(404, "Отчёта об этом прогоне нет.")
        return _response(report_html(base, run))

    return router


def _response(html: str) -> HTMLResponse:
    """The server's policy forbids inline code, which a self-contained report needs, so each piece is named by hash."""
    pieces = [code for _, code in re.findall(r"<(style|script)>(.*?)</\1>", html, re.DOTALL)]
    hashes = " ".join(
        f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'" for code in pieces
    )
    policy = f"default-src 'self' {hashes}; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    return HTMLResponse(html, headers={"Content-Security-Policy": policy})


def _page_html(base: Base, draft: bool) -> str:
    try:
        labels = [label for label, _ in read_sets(base, (), read_thresholds(base).audience)]
        last, past = history.last_outcomes(base, draft), history.recent_runs(base)
    except KlinrekError as error:
        return render("page.html", error=str(error))
    return render("page.html", error=None, labels=labels, last=last, runs=past, draft=draft)
