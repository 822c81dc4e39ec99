"""Fictional guidelines in the Ministry's JSON and as PDFs, and a local server that behaves as the rubricator does."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from klinrek.base.reviews import Reviews
from klinrek.base.units import read_units, unit_state
from klinrek.review.approve import approve_units
from parse_kit import write_pdf

SLEEP = "Рекомендуется пациентам с лунной лихорадкой луназепам** 10 мг на ночь [1]."
CURTAINS = "Рекомендуется всем пациентам задёргивать шторы в полнолуние [2]."
CATALOGUE = (
    "ID;Наименование;МКБ-10;Возрастная категория;Разработчик\n"
    "9001_2;Лунная лихорадка у взрослых;U99.1, U99.2;Взрослые;Общество «Луна, Звёзды», Союз сторожей\n"
    '9002_1;"Постполнолунное тревожное расстройство; ночное";U90-U92;Дети;\n'
)


def grade_line(grade):
    return f"Уровень убедительности рекомендаций {grade[0]} (уровень достоверности доказательств – {grade[1]})"


def thesis(text, grade="B2", comment=None):
    html = f"<ul><li>{text}</li></ul><p><strong>{grade_line(grade)}</strong></p>"
    return html + (f"<p><strong>Комментарии:</strong> <em>{comment}</em></p>" if comment else "")


def guideline(edition="9001_1", treatment=None, **sections):
    cover = [{"id": "title", "content": "Лунная лихорадка"}, {"id": "year", "content": "2026"}]
    contents = {
        "doc_whole": ("Исходный документ", "<p>Весь текст ещё раз.</p>"),
        "doc_1": ("1. Краткая информация", ""),
        "doc_crat_info_1_1": ("1.1 Определение", "<p>Лунная лихорадка выдумана для примера.</p>"),
        "doc_diag_2": ("2. Диагностика", "<p>Диагноз ставят по серебристой сыпи.</p>"),
        "doc_3": ("3. Лечение", treatment or thesis(SLEEP) + thesis(CURTAINS, "C5")),
        **sections,
    }
    listed = [{"id": key, "title": title, "content": html} for key, (title, html) in contents.items()]
    data = {"id": edition, "mkb": "U99.1", "obj": {"sections": [{"id": "doc_title", "data": cover}, *listed]}}
    return json.dumps(data, ensure_ascii=False).encode()


def write_guideline(folder, edition="9001_1", treatment=None, name=None, **sections):
    path = folder / (name or f"kr{edition}.json")
    path.write_bytes(guideline(edition, treatment, **sections))
    return path


def write_printed(path, first=SLEEP, second=CURTAINS, cover=("Клинические рекомендации", "Лунная лихорадка")):
    """The same guideline as a PDF: the first thesis is on page 2, and the second on page 3."""
    opening = [
        ("1. Краткая информация", "b"),
        ("Лунная лихорадка выдумана для примера.",),
        ("2. Диагностика", "b"),
        ("Диагноз ставят по серебристой сыпи.",),
        ("3. Лечение", "b"),
    ]
    pages = [
        [(line,) for line in cover],
        [*opening, (f"• {first}",), (grade_line("B2"), "b")],
        [(f"• {second}",), (grade_line("C5"), "b")],
    ]
    return write_pdf(path, [[(60, 120 + 36 * at, *line) for at, line in enumerate(page)] for page in pages])


def recommendations(base, name="kr9001_1"):
    return [unit for unit in read_units(base, name) if unit.type == "recommendation"]


def approve_all(base, name="kr9001_1"):
    approve_units(base, [unit.id for unit in read_units(base, name)], "tester")


def states(base, name, units=None):
    verdicts = Reviews(base).of(name)
    return [unit_state(base, unit, verdicts) for unit in units or recommendations(base, name)]


def configure(base, **settings):
    base.config.mkdir(exist_ok=True)
    (base.config / "sources.yml").write_text(json.dumps(settings), "utf-8")


class Service:
    """`faults` holds, by operation, what to do instead of the next replies: functions of the request handler."""

    def __init__(self):
        self.files, self.rows, self.faults, self.calls = {}, [], {}, []
        self.page_size = 1000
        self.closing = threading.Event()

    def lists(self, edition, name):
        code, version = map(int, edition.split("_"))
        self.rows.append({"Code": code, "Version": version, "Name": name, "Mkbs": None, "Developers": None})
        return self.rows[-1]

    def answer(self, request):
        query = dict(parse_qsl(urlsplit(request.path).query))
        body = json.loads(request.rfile.read(int(request.headers.get("Content-Length", 0))) or "null")
        self.calls.append((request.command, query, body))
        if self.faults.get(query["op"]):
            self.faults[query["op"]].pop(0)(request)
        elif query["op"] == "GetJsonClinrecsFilterV2":
            rows = self.rows[(body["currentPage"] - 1) * self.page_size :][: self.page_size]
            reply(200, json.dumps({"Data": rows, "TotalRecords": len(self.rows), "Erorrs": None}).encode())(request)
        else:
            content = self.files.get((query["op"], query["id"]))
            reply(200 if content else 403, content or b"")(request)


def reply(status, content=b"", headers=None):
    def send(request):
        request.send_response(status)
        for name, value in ({"Content-Length": len(content)} | (headers or {})).items():
            request.send_header(name, str(value))
        request.end_headers()
        request.wfile.write(content)

    return send


@contextmanager
def rubricator_for(base):
    """Points the base at a loopback server."""
    service = Service()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            service.answer(self)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        service.settings = {"address": f"http://127.0.0.1:{server.server_port}/api.ashx", "pause_seconds": 0}
        configure(base, **service.settings)
        yield service
        service.closing.set()
        server.shutdown()
