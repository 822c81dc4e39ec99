"""Keeping other sites out. The page has no login, so it must obey only its own tabs on this machine."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST_BYTES = 2_000_000
_LOOPBACK = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class SameSiteOnly:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else _refusal(scope.get("method", ""), Headers(scope=scope))
        app = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else self._app
        await app(scope, receive, send_with_headers)


def _refusal(method: str, headers: Headers) -> tuple[int, str] | None:
    host = headers.get("host", "")
    # Another name that resolves to this machine would make its owner's pages "same-origin".
    if host.partition(":")[0] not in _LOOPBACK:
        return 403, "Страница открывается только по адресу 127.0.0.1 или localhost."
    follows_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
    own_site = headers.get("sec-fetch-site", "none") in ("same-origin", "none")
    if headers.get("origin", f"http://{host}") != f"http://{host}" or not (own_site or follows_link):
        return 403, "Запрос с другого сайта отклонён."
    if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
        return 413, f"Запрос должен указывать свой размер, не больше {MAX_REQUEST_BYTES // 10**6} МБ."
    return None
