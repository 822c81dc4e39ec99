import shutil
import subprocess
import sys
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from fastapi.testclient import TestClient

from answer_kit import publish
from klinrek import KlinrekError
from klinrek.service.app import create_app
from klinrek.service.live import LiveAnswerer
from samples import patient_unit, unit

SETTINGS = "threshold: 0"


def edition(base, milligrams):
    return publish(base, [unit(text=f"Рекомендуется луназепам {milligrams} мг."), patient_unit()], SETTINGS)


def dose(client):
    response = client.post("/ask", json={"question": "луназепам"})
    assert response.status_code == 200
    return int(response.json()["statements"][0]["text"].split()[2])


@pytest.fixture
def live(base):
    return LiveAnswerer(edition(base, 10), "doctor")


@pytest.fixture
def client(live):
    with TestClient(create_app(live, poll_seconds=3600)) as client:
        yield client


def test_the_api_describes_itself_and_its_health(client):
    assert {"/ask", "/health"} <= client.get("/openapi.json").json()["paths"].keys()
    assert client.get("/health").json().items() >= {"status": "ok", "audience": "doctor", "draft": False}.items()
    assert client.post("/ask", json={"question": "луназепам", "types": ["scale"]}).json()["status"] == "no_answer"


def test_the_page_of_the_api_loads_nothing_from_elsewhere(client):
    page = client.get("/docs").text
    assert all(part in page for part in ("POST /ask", "POST /chat", "whole_section", "no_answer | refused"))
    assert "//" not in page and "<script" not in page


def test_a_request_cannot_raise_its_audience(base):
    client = TestClient(create_app(LiveAnswerer(edition(base, 10), "patient")))
    assert client.post("/ask", json={"question": "луназепам", "audience": "doctor"}).status_code == 422
    assert client.post("/ask?audience=doctor", json={"question": "луназепам"}).json()["status"] == "refused"


def test_patients_are_not_served_from_the_doctors_index(base):
    with pytest.raises(KlinrekError, match="not 'patient'"):
        LiveAnswerer(edition(base, 10) / "doctor", "patient")


def test_limits(client):
    headers = {"Content-Type": "application/json"}
    assert client.post("/ask", json={"question": "я" * 100_000}).status_code == 413
    assert client.post("/ask", content=iter([b" " * 40_000] * 2), headers=headers).status_code == 413
    assert client.post("/ask", json={"question": "сон " * 600}).json()["status"] == "refused"
    assert client.post("/ask", content=b'{"question": "\\ud800"}', headers=headers).status_code in (200, 422)
    rejected = client.post("/ask", json={"question": ["Иванов"]})
    assert rejected.status_code == 422
    assert "Иванов" not in rejected.text


def test_swaps_drop_no_request_and_keep_no_old_index(base, live, client):
    def keep_asking():
        seen = [dose(client)]
        while not done.is_set():
            seen.append(dose(client))
        return [*seen, dose(client)]

    done, indexes = threading.Event(), []
    with ThreadPoolExecutor(3) as pool:
        askers = [pool.submit(keep_asking) for _ in range(3)]
        try:
            for milligrams in (20, 30, 40):
                indexes.append(weakref.ref(live.current.index("doctor")))
                edition(base, milligrams)
                live.refresh()
        finally:
            done.set()
    assert all(seen == sorted(seen) and seen[-1] == 40 for seen in (asker.result() for asker in askers))
    edition(base, 50)
    live.refresh()
    assert [index() for index in indexes] == [None] * 3


def truncate(folder):
    largest = max(folder.iterdir(), key=lambda path: path.stat().st_size)
    largest.write_bytes(largest.read_bytes()[:-9])


def put_the_patients_there(folder):
    shutil.rmtree(folder)
    shutil.copytree(folder.with_name("patient"), folder)


@pytest.mark.parametrize("spoil", [truncate, shutil.rmtree, put_the_patients_there])
def test_a_bad_index_leaves_the_old_one_until_a_good_one_comes(base, live, client, spoil):
    spoil(base.output(False) / "index" / "doctor")
    live.refresh()
    assert (dose(client), client.get("/health").json()["status"]) == (10, "stale")
    edition(base, 20)
    live.refresh()
    assert (dose(client), client.get("/health").json()["status"]) == (20, "ok")


def test_serve_listens_on_loopback_and_follows_the_build(base):
    edition(base, 10)
    command = [sys.executable, "-m", "klinrek", "-C", base.root, "serve", "--audience", "doctor", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[3]
            assert address.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                assert dose(client) == 10
                edition(base, 20)
                assert any(dose(client) == 20 or time.sleep(0.2) for _ in range(300))
        finally:
            process.terminate()
