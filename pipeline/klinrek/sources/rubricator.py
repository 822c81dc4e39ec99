"""The Ministry's rubricator: a slow service that may answer any call with an HTML page and status 200."""

import json
from collections.abc import Callable
from itertools import count
from time import monotonic, sleep
from typing import Any, Literal, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from klinrek.base.given import Listed
from klinrek.errors import KlinrekError
from klinrek.model.documents import Edition
from klinrek.read.ministry import ministry_document
from klinrek.sources.catalogue import Catalogue, Listing, by_code, icd10_codes
from klinrek.sources.settings import MEGABYTE, Settings

Checked = TypeVar("Checked")
Format = Literal["json", "pdf"]

_CONNECT_SECONDS = 30
_LONGEST_WAIT_SECONDS = 120
_IN_FORCE = {"fieldName": "status", "filterType": 1, "filterValueType": 2, "value1": 0, "value2": "", "values": []}
_CATALOGUE_QUERY = {
    "filters": [_IN_FORCE],
    "sortOption": {"fieldName": "publishdate", "sortType": 2},
    "pageSize": 1000,
    "useANDoperator": True,
    "columns": [],
}
_REFUSALS = {
    403: "the rubricator does not know this id, or refuses access (403)",
    404: "the rubricator has no such address (404); see `address` in config/sources.yml",
    451: "the rubricator refuses this client or its country (451); try another `user_agent` in config/sources.yml",
}


class _Row(BaseModel):
    Code: int
    Version: int
    Name: str | None = None
    AgeCategoryStr: str | None = None
    Mkbs: list[dict[str, Any]] | None = None
    Developers: list[dict[str, Any]] | None = None


class _Page(BaseModel):
    Data: list[_Row] | None
    TotalRecords: int


class _Passing(Exception):
    """A fault that another attempt may not meet."""

    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class Rubricator:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._rest_until = 0.0

    def catalogue(self) -> Catalogue:
        rows: dict[Edition, _Row] = {}
        for number in count(1):
            body = _CATALOGUE_QUERY | {"currentPage": number}
            page = self._call("the catalogue", {"op": "GetJsonClinrecsFilterV2"}, _catalogue_page, body)
            before = len(rows)
            rows |= {Edition(row.Code, row.Version): row for row in page.Data or ()}
            if len(rows) == before or len(rows) >= page.TotalRecords:
                break
        if not rows or len(rows) < page.TotalRecords:
            raise KlinrekError(f"the catalogue: the rubricator sent {len(rows)} of {page.TotalRecords} guidelines")
        return by_code(Listing(edition, _facts(row)) for edition, row in rows.items())

    def download(self, edition: Edition, form: Format) -> bytes:
        def checked(content: bytes) -> bytes:
            _check_pdf(content) if form == "pdf" else _check_json(content, edition)
            return content

        return self._call(f"{edition} ({form.upper()})", _query(edition, form), checked)

    def url(self, edition: Edition, form: Format) -> str:
        """For the manifest, so without any password that the address holds."""
        return str(httpx.URL(self._settings.address, params=_query(edition, form)).copy_with(userinfo=b""))

    def _call(
        self, what: str, query: dict[str, str], check: Callable[[bytes], Checked], body: object = None
    ) -> Checked:
        pause, attempts = self._settings.pause_seconds, self._settings.attempts
        for attempt in range(1, attempts + 1):
            sleep(max(self._rest_until - monotonic(), 0))
            wait = pause
            try:
                return check(self._receive(query, body))
            except _Passing as fault:
                cause, wait = str(fault), max(fault.wait, pause * 2**attempt if attempt < attempts else pause)
            except (ValueError, httpx.InvalidURL) as error:
                raise KlinrekError(f"{what}: {error}") from None
            finally:
                self._rest_until = monotonic() + min(wait, _LONGEST_WAIT_SECONDS)
        raise KlinrekError(f"{what}: {cause}; tried {attempts} time(s)")

    def _receive(self, query: dict[str, str], body: object) -> bytes:
        settings = self._settings
        seconds = settings.timeout_seconds
        deadline, content = monotonic() + seconds, bytearray()
        try:
            with httpx.stream(
                "POST" if body else "GET",
                settings.address,
                params=query,
                json=body,
                headers={"User-Agent": settings.user_agent},
                timeout=httpx.Timeout(seconds, connect=min(seconds, _CONNECT_SECONDS)),
            ) as reply:
                _check_status(reply)
                for chunk in reply.iter_bytes():
                    content += chunk
                    if len(content) > settings.max_file_mb * MEGABYTE:
                        raise ValueError(f"the reply is larger than {settings.max_file_mb:g} MB, the limit")
                    if monotonic() > deadline:
                        raise httpx.ReadTimeout("the reply only trickles")
        except httpx.TimeoutException:
            raise _Passing(f"the rubricator did not answer in time (the limit is {seconds:g} s)") from None
        except httpx.HTTPError as error:
            raise _Passing(f"the connection to {httpx.URL(settings.address).host} failed: {error}") from None
        if content[:200].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
            raise _Passing("the rubricator sent an HTML page instead")
        return bytes(content)


def _query(edition: Edition, form: Format) -> dict[str, str]:
    if form == "pdf":
        return {"op": "GetClinrecPdf", "id": str(edition)}
    return {"op": "GetClinrec2", "id": str(edition), "ssid": "null"}


def _check_status(reply: httpx.Response) -> None:
    status = reply.status_code
    if status in (408, 429) or status >= 500:
        asked = reply.headers.get("Retry-After", "")
        raise _Passing(f"the rubricator is busy or down ({status})", int(asked) if asked.isdecimal() else 0)
    if reply.has_redirect_location:
        raise ValueError(f"the rubricator points to {reply.headers['Location']}; see `address` in config/sources.yml")
    if status != httpx.codes.OK:
        raise ValueError(_REFUSALS.get(status, f"the rubricator answered with status {status}"))


def _check_pdf(content: bytes) -> None:
    if b"%PDF" not in content[:1024] or b"%%EOF" not in content.rstrip(b"\0 \r\n")[-4096:]:
        raise _Passing("the reply is not a whole PDF")


def _check_json(content: bytes, edition: Edition) -> None:
    _decoded(content)
    if (stated := ministry_document(content).edition) not in (edition, None):
        raise ValueError(f"the rubricator sent {stated} instead")


def _decoded(content: bytes) -> Any:
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        raise _Passing("the reply is not whole JSON") from None


def _catalogue_page(content: bytes) -> _Page:
    data = _decoded(content)
    if isinstance(data, dict) and (errors := data.get("Erorrs")):  # sic
        raise ValueError(f"the rubricator reports an error: {' '.join(str(errors).split())[:200]}")
    try:
        return _Page.model_validate(data)
    except ValidationError:
        raise ValueError("the reply does not have the shape of the catalogue") from None


def _facts(row: _Row) -> Listed:
    return Listed(
        title=" ".join((row.Name or "").split()) or None,
        icd10=icd10_codes(" ".join(str(each.get("MkbCode")) for each in row.Mkbs or ())),
        age_group=row.AgeCategoryStr or None,
        developers=[" ".join(str(name).split()) for each in row.Developers or () if (name := each.get("NkoName"))],
    )
