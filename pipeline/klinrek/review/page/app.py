"""The application behind the review page."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response

from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.review.feedback import ERROR_TYPES, Feedback
from klinrek.review.findings import Refusal
from klinrek.review.page import reading, writing
from klinrek.review.page.guard import SameSiteOnly
from klinrek.review.store import Stale

_STATIC = Path(__file__).parent / "static"
# Stated here, because the system's own table may call a script plain text.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


def create_app(
    base: Base,
    *,
    reviewer: str | None = None,
    feedback_url: str | None = None,
    routers: Iterable[APIRouter] = (),
    links: Mapping[str, str] | None = None,
) -> FastAPI:
    """`routers` are served under the same protection; `links` (title: address) appear in the page's header.

    That protection forbids inline scripts and styles. A `KlinrekError` in any route becomes `{"error": …}`.
    """
    app = FastAPI(openapi_url=None)
    app.add_middleware(SameSiteOnly)
    app.add_exception_handler(KlinrekError, _explain)
    app.add_exception_handler(OSError, _explain)
    app.add_exception_handler(RequestValidationError, _explain)
    files = {path.name: path for path in _STATIC.iterdir()}

    @app.get("/")
    @app.get("/static/{name}")
    def static(name: str = "index.html") -> Response:
        if name not in files:
            return Response(status_code=404)
        return Response(files[name].read_bytes(), media_type=_MEDIA_TYPES[files[name].suffix])

    @app.get("/api/settings")
    def settings() -> dict[str, object]:
        return {"reviewer": reviewer, "links": links or {}, "errorTypes": ERROR_TYPES}

    app.state.base, app.state.feedback, app.state.undo = base, Feedback(base, feedback_url), writing.UndoLog()
    for router in (reading.router, writing.router, *routers):
        app.include_router(router)
    return app


def _explain(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        return JSONResponse({"error": f"Неверный запрос: {fault['loc'][-1]}: {fault['msg']}"}, 422)
    message = error.russian if isinstance(error, Refusal) and error.russian else f"Не получилось: {error}"
    return JSONResponse({"error": message}, 409 if isinstance(error, Stale) else 400)
