import json

import pytest

from klinrek.base.documents import read_manifest
from klinrek.errors import KlinrekError
from klinrek.model.documents import Edition
from klinrek.sources.rubricator import Rubricator
from klinrek.sources.settings import Settings
from samples import klinrek
from sources_kit import guideline, recommendations, reply, write_guideline, write_printed

PDF, JSON, LIST = "GetClinrecPdf", "GetClinrec2", "GetJsonClinrecsFilterV2"
EDITION = Edition(9001, 1)
ERROR_PAGE = reply(200, b"\n<!DOCTYPE html><title>Error</title>", {"Content-Type": "application/pdf"})


@pytest.fixture
def service(service, tmp_path):
    service.files[JSON, "9001_1"] = guideline()
    service.files[PDF, "9001_1"] = write_printed(tmp_path / "printed.pdf").read_bytes()
    service.lists("9001_1", "Лунная лихорадка")["Mkbs"] = [{"MkbCode": "U99.1"}]
    service.lists("9002_3", "Звёздная икота")
    return service


def client(service, **settings):
    return Rubricator(Settings(**service.settings | settings))


def test_a_code_adds_the_edition_in_force_and_records_where_it_came_from(base, service):
    assert klinrek(base, "add", "9001", "--no-ocr").exit_code == 0
    address = service.settings["address"]
    assert [file.url for file in read_manifest(base)["kr9001_1"].files] == [
        f"{address}?op={JSON}&id=9001_1&ssid=null",
        f"{address}?op={PDF}&id=9001_1",
    ]
    assert [unit.pages for unit in recommendations(base)] == [[2], [3]]
    service.calls.clear()
    assert (klinrek(base, "add", "9001_1").stdout, service.calls) == ("kr9001_1: unchanged\n", [])


def test_the_pdf_serves_until_the_json_can_be_had(base, service):
    service.faults[JSON] = [reply(200, json.dumps({"obj": {"sections": []}}).encode())]
    assert "no text" in klinrek(base, "add", "9001_1", "--no-ocr").stderr
    assert read_manifest(base)["kr9001_1"].text.file == "kr9001_1.pdf"
    klinrek(base, "add", "9001_1", "--no-ocr")
    assert [file.file for file in read_manifest(base)["kr9001_1"].files if file.url] == [
        "kr9001_1.json",
        "kr9001_1.pdf",
    ]


def test_an_unknown_id_stops_no_other(base, service):
    result = klinrek(base, "add", "7_1", "7", "9001_1", "--no-ocr")
    assert (result.exit_code, base.names()) == (1, ["kr9001_1"])
    assert ("7_1: the rubricator does not know" in result.stderr, "7: no guideline" in result.stderr) == (True, True)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (ERROR_PAGE, "HTML page"),
        (reply(429), "429"),
        (reply(503), "503"),
        (reply(200, b"%PDF-1.4 half"), "not a whole PDF"),
        (reply(200, b"%PDF", {"Content-Length": 999}), "connection"),
        (lambda request: None, "connection"),
    ],
)
def test_a_passing_fault_is_retried_and_a_lasting_one_named(service, fault, cause):
    service.faults[PDF] = [fault] * 3
    with pytest.raises(KlinrekError, match=f"{cause}.*tried 2"):
        client(service, attempts=2).download(EDITION, "pdf")
    assert client(service, attempts=2).download(EDITION, "pdf") == service.files[PDF, "9001_1"]


def test_a_silent_server_times_out(service):
    service.faults[PDF] = [lambda request: service.closing.wait()]
    with pytest.raises(KlinrekError, match="did not answer in time"):
        client(service, attempts=1, timeout_seconds=0.1).download(EDITION, "pdf")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (reply(403), "does not know"),
        (reply(451), "user_agent"),
        (reply(302, headers={"Location": "/moved"}), "points to /moved"),
        (reply(200, guideline("9002_1")), "sent 9002_1 instead"),
        (reply(200, b"null"), "not a guideline"),
        (reply(200, b" " * 200_000), "limit"),
    ],
)
def test_a_refusal_is_not_retried(service, fault, cause):
    service.faults[JSON] = [fault]
    with pytest.raises(KlinrekError, match=cause):
        client(service, max_file_mb=0.1).download(EDITION, "json")
    assert len(service.calls) == 1


def test_it_pauses_between_calls_and_obeys_retry_after(service, monkeypatch):
    slept = []
    monkeypatch.setattr("klinrek.sources.rubricator.sleep", slept.append)
    monkeypatch.setattr("klinrek.sources.rubricator.monotonic", lambda: 0)
    service.faults[PDF] = [reply(500), reply(500), reply(429, headers={"Retry-After": 30})]
    rubricator = client(service, pause_seconds=1)
    rubricator.download(EDITION, "pdf")
    rubricator.download(EDITION, "json")
    assert slept == [0, 2, 4, 30, 1]


def test_the_catalogue_is_read_page_by_page(base, service):
    service.page_size = 1
    assert klinrek(base, "find", "икота").stdout.split() == ["9002_3", "Звёздная", "икота"]
    assert [(method, body["currentPage"]) for method, _, body in service.calls] == [("POST", 1), ("POST", 2)]
    assert json.loads(klinrek(base, "find", "U99", "--json").stdout)["id"] == "9001_1"


@pytest.mark.parametrize(
    ("data", "cause"),
    [({"Data": [], "TotalRecords": 0, "Erorrs": ["сбой"]}, "сбой"), ({"Data": None, "TotalRecords": 7}, "0 of 7")],
)
def test_a_catalogue_with_errors_is_not_trusted(base, service, data, cause):
    service.faults[LIST] = [reply(200, json.dumps(data).encode())]
    result = klinrek(base, "outdated")
    assert (result.exit_code, cause in result.stderr) == (1, True)


def test_outdated_asks_the_rubricator(base, service, tmp_path):
    klinrek(base, "add", write_guideline(tmp_path), write_guideline(tmp_path, "9002_1"))
    assert json.loads(klinrek(base, "outdated", "--json").stdout)["latest"] == "9002_3"


def test_restore_takes_only_the_same_bytes(base, service):
    klinrek(base, "add", "9001_1", "--no-ocr")
    text, pdf = base.sources / "kr9001_1.json", base.sources / "kr9001_1.pdf"
    text.unlink()
    pdf.unlink()
    service.files[JSON, "9001_1"] += b" "
    result = klinrek(base, "sources", "restore")
    assert (result.exit_code, "different file" in result.stderr, text.exists()) == (1, True, False)
    assert pdf.read_bytes() == service.files[PDF, "9001_1"]
