"""The review page's endpoints, and feedback in both databases."""

import glob
import json
import os
import shutil
import socket
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy
from fastapi import APIRouter
from fastapi.testclient import TestClient

from klinrek.review import edits
from klinrek.review.page.app import create_app
from needs import program
from review_kit import NAME, TEXTS, parse, states
from samples import files_of, klinrek

ADDRESS = "http://127.0.0.1:8770"


@pytest.fixture(autouse=True)
def no_outside_database(monkeypatch):
    monkeypatch.delenv("KLINREK_FEEDBACK_URL", raising=False)


def client_of(base, **options):
    return TestClient(create_app(base, **options), base_url=ADDRESS)


def judge(client, row, state="approved", **options):
    body = {"version": row["version"], "replacing": row["review"], "state": state, "reviewer": "editor"}
    return client.post(f"/api/units/{row['unit']['id']}/verdict", json=body, **options)


def rows(client):
    return client.get(f"/api/documents/{NAME}").json()["rows"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "other.invalid:8770", "Origin": "http://other.invalid:8770"},
    ],
)
def test_other_sites_are_refused_on_every_router(base, headers):
    parse(base)
    extra = APIRouter()
    extra.post("/extra")(lambda: "done")
    client = client_of(base, routers=[extra], links={"Оценка": "/extra"})
    assert judge(client, rows(client)[0], headers=headers).status_code == 403
    assert client.get("/api/documents", headers=headers).status_code == 403
    assert client.post("/extra", headers=headers).status_code == 403
    assert set(states(base).values()) == {"unreviewed"}
    own = client.post("/extra", headers={"Origin": ADDRESS, "Sec-Fetch-Site": "same-origin"})
    assert (own.json(), "frame-ancestors 'none'" in own.headers["content-security-policy"]) == ("done", True)
    assert client.get("/api/settings").json()["links"] == {"Оценка": "/extra"}


def test_bad_requests_get_their_cause(base):
    parse(base)
    client = client_of(base)
    assert client.post("/api/feedback", content=b" " * 3_000_000).status_code == 413
    assert "no such document" in client.get("/api/documents/kr1").json()["error"]
    assert "нет PDF" in client.get(f"/api/documents/{NAME}/pages/1").json()["error"]
    report = {"scope": "unit", "guideline": NAME, "unit_id": "x", "error_type": "invented"}
    assert "error_type" in client.post("/api/feedback", json=report).json()["error"]


def test_a_stale_tab_can_neither_overwrite_nor_approve_what_it_did_not_see(base):
    parse(base)
    client = client_of(base)
    edited, judged, *_ = rows(client)
    unit_id = edited["unit"]["id"]
    edits.edit_unit(base, unit_id, {"udd": 3})
    judge(client, judged, "rejected")
    before = files_of(base.kb)
    stale = client.post(f"/api/units/{unit_id}/edit", json={"version": edited["version"], "fields": {"udd": 1}})
    assert [each.status_code for each in (stale, judge(client, edited), judge(client, judged))] == [409] * 3
    assert files_of(base.kb) == before


def test_verdicts_and_pages_at_once_from_many_threads(demo):
    (demo.kb / "review-status.json").unlink()
    with client_of(demo) as client, ThreadPoolExecutor(6) as pool:
        chosen = rows(client)[:8]
        pages = [f"/api/documents/{NAME}/pages/{number}{kind}" for number in (1, 2, 3) for kind in ("", "/picture")]
        replies = [*(pool.submit(client.get, page) for page in pages), *(pool.submit(judge, client, r) for r in chosen)]
        assert {reply.result().status_code for reply in replies} == {200}
    assert list(states(demo).values()).count("approved") == 8


@pytest.fixture
def postgres():
    """A server of the test's own. PostgreSQL refuses to run as root."""
    initdb = program("initdb", *glob.glob("/usr/lib/postgresql/*/bin/initdb"))  # noqa: PTH207
    pg_ctl = shutil.which("pg_ctl", path=os.path.dirname(initdb))  # noqa: PTH120
    user = "postgres" if getattr(os, "geteuid", lambda: 1)() == 0 else None
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(*command):
            subprocess.run([*command, "-D", f"{folder}/data"], user=user, cwd=folder, check=True, capture_output=True)

        run(initdb, "-A", "trust", "-U", "klinrek", "-E", "UTF8", "--no-locale", "--no-sync")
        run(pg_ctl, "start", "-w", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield f"postgresql://klinrek@127.0.0.1:{port}/postgres"
        finally:
            run(pg_ctl, "stop", "-m", "immediate")


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_feedback(base, request, database):
    url = request.getfixturevalue("postgres") if database == "postgres" else None
    first, second, *_ = (each.id for each in parse(base, parser="7").units)
    before = files_of(base.kb)
    comment = "Уточнить: editor@example.invalid, +7 900 000-00-00'; --"
    wrong = {"scope": "unit", "error_type": "wrong_grade", "field": "uur", "right_value": "A", "comment": comment}
    missed = {"scope": "missed", "right_value": "Рекомендуется покой.", "page": 4}
    client = client_of(base, feedback_url=url)
    for report in (wrong | {"unit_id": first}, wrong | {"unit_id": second}, missed, {"scope": "document"}):
        assert client.post("/api/feedback", json={"guideline": NAME, **report}).status_code == 201
    assert files_of(base.kb) == before

    edits.remove_unit(base, first)
    plain = url.replace("postgresql", "postgresql+psycopg") if url else f"sqlite:///{base.records}/feedback.sqlite"
    engine = sqlalchemy.create_engine(plain, poolclass=sqlalchemy.NullPool)
    with engine.connect() as connection:
        query = "select scope, verdict, field, guideline, unit_id, parsed ->> 'text', right_value ->> 'value', comment"
        stored = connection.execute(sqlalchemy.text(f"{query} from feedback order by id")).all()
    assert stored[0][:7] == ("unit", "error", "uur", NAME, first, f"{TEXTS[0]} [1]", "A")
    assert "example" not in stored[0].comment and "900" not in stored[0].comment and stored[0].comment.endswith("--")
    assert [(row.scope, row.verdict) for row in stored[2:]] == [("missed", "error"), ("document", "correct")]

    report = klinrek(base, "feedback", "report", "--json", *(["--feedback-url", url] if url else [])).stdout
    counts = [tuple(json.loads(line).values()) for line in report.splitlines()]
    assert counts == [("7", "wrong_grade", 2), ("7", None, 1), ("7", "missed", 1)]


def test_a_database_that_is_down_is_named_without_its_password(base):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"postgresql://editor:secret@127.0.0.1:{silent.getsockname()[1]}/feedback"
        result = klinrek(base, "feedback", "report", "--feedback-url", url)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "127.0.0.1" in result.stderr and "secret" not in result.stderr
