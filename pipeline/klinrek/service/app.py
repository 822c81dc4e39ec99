"""The FastAPI application, and running it."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse

from klinrek import __version__
from klinrek.errors import KlinrekError
from klinrek.files import read_text
from klinrek.service.chat import LiveChat, chat_routes
from klinrek.service.limits import SizeLimit
from klinrek.service.live import LiveAnswerer
from klinrek.service.routes import question_routes
from klinrek.serving import serve_app

POLL_SECONDS = 2.0


def create_app(live: LiveAnswerer, chat: LiveChat | None = None, poll_seconds: float = POLL_SECONDS) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with live.watching(poll_seconds):
            yield

    # FastAPI's own pages would load their scripts from a public CDN.
    title = f"klinrek: {live.audience}"
    app = FastAPI(title=title, version=__version__, lifespan=lifespan, docs_url=None, redoc_url=None)
    app.add_middleware(SizeLimit)
    app.include_router(question_routes(live))
    app.include_router(chat_routes(chat or LiveChat(live)))

    @app.get("/docs", include_in_schema=False)
    def docs() -> HTMLResponse:
        from jinja2 import Template

        template = Template(read_text(Path(__file__).with_name("docs.html")), autoescape=True, trim_blocks=True)
        return HTMLResponse(template.render(app.openapi()))

    @app.exception_handler(KlinrekError)
    async def refuse(_: Request, error: KlinrekError) -> JSONResponse:
        return JSONResponse({"detail": str(error)}, 400)

    @app.exception_handler(RequestValidationError)
    async def reject(_: Request, error: RequestValidationError) -> JSONResponse:
        """Without the input, which may be personal and would end up in the caller's log."""
        faults = [{name: fault[name] for name in ("loc", "msg", "type")} for fault in error.errors()]
        return JSONResponse({"detail": faults}, 422)

    return app


def serve(live: LiveAnswerer, chat: LiveChat, host: str, port: int, on_ready: Callable[[str], object]) -> None:
    """Run until interrupted. `on_ready` gets the address, which matters when `port` is 0."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("klinrek").setLevel(logging.INFO)
    serve_app(create_app(live, chat), host, port, on_ready)
