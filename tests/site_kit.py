"""A fictional guideline with every kind of unit, and ways to build, read and serve its sites."""

import functools
import shutil
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import lxml.html
from PIL import Image

from klinrek.base.documents import write_document, write_manifest
from klinrek.model.documents import Document, Source, SourceFile
from klinrek.model.units import Doc
from klinrek.publication.entries import entries
from klinrek.publication.volumes import Shown, Volume
from klinrek.review.approve import approve_units
from klinrek.site.build import build_sites
from samples import DOC, patient_unit, store, unit

HOSTILE = '**а** # б <img src=x onerror="alert(1)"> {{ 7*7 }} {% raw %} --8<-- "mkdocs.yml" @@klinrek-menu@@ &amp;'
FIRST_LINE = ["3. Лечение", "3.1. Консервативное лечение", "Первая линия"]
DOSES = ["Приложение А3. Дозы"]
DOSE_HEADER = ["Препарат", "Доза, мг/сут", "Примечание"]
OTHER_DOC = Doc(kr_id=9002, version=2, title="Звёздный кашель", approved="2019", revise_by="2021", icd10=["U98"])
PDF = SourceFile(file="kr9001_1.pdf", sha256="ab" * 32, size=8)


def options(*points):
    return [{"text": text, "points": each} for text, each in zip(("нет", "иногда", "часто"), points, strict=False)]


def lunar_units():
    def made(tag, **fields):
        return unit(f"kr9001_1.{tag}", **fields)

    short, quality = ["Список сокращений"], ["Критерии оценки качества медицинской помощи"]
    return [
        made("abbr01", type="abbreviation", path=short, term="ЛЛ", text="лунная лихорадка"),
        made("abbr02", type="abbreviation", path=short, term="НСТ", text="ночной световой тест"),
        made("abbr03", type="abbreviation", path=short, term="ТС", text="тайное сокращение"),
        made("1.txt01", type="prose", path=["1. Краткая информация"], text="Тяжёлая форма имеет код U 99.3."),
        made("1.txt02", type="prose", path=["1. Краткая информация"], text=HOSTILE),
        made("2.rec01", path=["2. Диагностика"], text="Рекомендуется НСТ и ТС (Приложение Г1).", uur="C", udd=5),
        made("2.rec02", path=["2. Диагностика"], text="Рекомендуется повтор ночного светового теста.", uur="C", udd=4),
        made(
            "3.1.rec01",
            path=FIRST_LINE,
            text="Рекомендуется пациентам с ЛЛ луназепам** 10 мг на ночь [1, 2].",
            comment="Курс длится до новолуния.",
            uur="A",
            udd=1,
            direction="for",
            drugs=["луназепам"],
            zhnvlp=["луназепам"],
            contains_dose=True,
            pages=[4, 5],
            replaces=["kr9001_0.3.rec07"],
            corrections=[{"original": "10 г", "note": "Опечатка в единице."}],
        ),
        made("3.1.rec02", path=FIRST_LINE, text="Рекомендуется ждать затмения.", uur="A", udd=2, pages=[6]),
        made(
            "3.1.rec03",
            path=FIRST_LINE[:2],
            text="Не рекомендуется #кратерприл при отёке желудка.",
            uur="B",
            udd=3,
            direction="against",
            drugs=["кратерприл"],
            off_label=["кратерприл"],
        ),
        made(
            "3.2.rec01",
            path=["3. Лечение", "3.2. Режим"],
            text="Рекомендуются плотные шторы.",
            comment="Задёргивать их в сумерках.",
            direction="for",
            grades=[{"uur": "A", "udd": 2, "applies_to": "для взрослых"}, {"uur": "C", "applies_to": "для детей"}],
        ),
        made("qc01", type="quality_criterion", path=quality, text="Выполнен осмотр; при луне", uur="A", udd=1),
        made("qc02", type="quality_criterion", path=quality, text="=1+1"),
        *(
            made(
                f"a3.dose0{number}",
                type="dose_row",
                path=DOSES,
                title="Таблица 1",
                text="\n".join(["Таблица 1", *map(": ".join, zip(DOSE_HEADER, row, strict=True))]),
                drugs=[row[0].lower()],
                dose=f"{row[1]} мг/сут",
            )
            for number, row in enumerate((["Луназепам", "10–20", "на ночь"], ["Селенамид", "5", "утром"]), 1)
        ),
        made(
            "a3.tab01",
            type="table",
            path=DOSES,
            text="Таблица 2. Фазы\nФаза | Сон\nПолнолуние | плохой\nкороткий\nПримечание: по дневнику.",
            rows=[["Фаза", "Сон"], ["Полнолуние", "плохой"], ["", "короткий"]],
            header_rows=1,
            spans=[(1, 0, 2, 1)],
        ),
        made(
            "b.alg01",
            type="algorithm",
            path=["Приложение Б. Алгоритмы действий врача"],
            text="Выбор лечения",
            image="kr9001_1/flow.png",
            steps=[
                {"id": "a", "text": "Осмотр", "branches": [{"to": "b"}]},
                {"id": "b", "text": "Титр?", "branches": [{"label": "да", "to": "c"}, {"label": "нет", "to": "d"}]},
                {"id": "c", "text": "Стационар"},
                {"id": "d", "text": "Наблюдение", "branches": [{"label": "через месяц", "to": "a"}]},
            ],
        ),
        patient_unit(),
        patient_unit("kr9001_1.v.pat02", text="Пейте луназепам 10 мг.", audience=["doctor"], withheld="a dose"),
        made(
            "g1.scale01",
            type="scale",
            path=["Приложение Г1. Шкала сияния"],
            title="Шкала сияния",
            text="Бессонница. Вой. Зонт.",
            items=[
                {"text": "Бессонница", "options": options(0, 1, 2)},
                {"text": "Вой", "options": options(0, 0.1, 3)},
                {"text": "Носит зонт", "options": [{"text": "да", "points": -1}]},
            ],
            bands=[
                {"max": 0, "label": "норма"},
                {"min": 2, "max": 4, "label": "лёгкая"},
                {"min": 4, "label": "тяжкая"},
            ],
        ),
    ]


HELD_BACK = {"kr9001_1.abbr03", "kr9001_1.3.1.rec02"}


def fill(base):
    """Two guidelines and a clinic's page, approved but for HELD_BACK."""
    (base.images / "kr9001_1").mkdir(parents=True)
    Image.new("RGB", (300, 120), "silver").save(base.images / "kr9001_1" / "flow.png")
    units = lunar_units()
    store(base, units, approve=False)
    approve_units(base, [each.id for each in units if each.id not in HELD_BACK], "tester")
    references = {1: "Селенов С. О луне. 2001.", 2: "Кратеров К. <Сон>. 2002."}
    write_document(base, "kr9001_1", Document(doc=DOC, age_group="Взрослые", references=references))
    cough = unit("kr9002_2.rec01", doc=OTHER_DOC, text="Рекомендуется луназепам.", uur="C", drugs=["луназепам"])
    store(base, [cough], "kr9002_2")
    write_document(base, "kr9002_2", Document(doc=OTHER_DOC, age_group="Дети"))
    prices = patient_unit("page-prices.pat01", doc=Doc(title="Цены", page="prices"), path=["Цены"], pages=[])
    store(base, [prices.model_copy(update={"text": "Приём стоит 900 рублей."})], "page-prices")
    (base.sources / PDF.file).write_bytes(b"%PDF-1.4")
    write_manifest(base, {"kr9001_1": Source(text=PDF)})
    return base


def build(base, draft=False, chosen=None):
    """The folder that holds both sites, and Pagefind's seconds."""
    folder = base.output(draft)
    shutil.rmtree(folder, ignore_errors=True)
    return folder, build_sites(base, entries(base, draft) if chosen is None else chosen, draft, folder)


@dataclass(frozen=True)
class Given:
    """An entry for a volume made by hand."""

    base: object
    volume: Volume

    @property
    def name(self):
        return self.volume.name

    @property
    def fingerprint(self):
        return repr(self.volume)

    def load(self, audience):
        return self.volume if audience == "doctor" else Volume(self.name, audience, False, DOC, None, [], [])


def volume_of(units, name="kr9001_1", **fields):
    shown = [Shown(each, "unreviewed", None) for each in units]
    return Volume(name, "doctor", False, units[0].doc, None, shown, fields.pop("gaps", []), **fields)


def html(path):
    return lxml.html.fromstring(path.read_text("utf-8"))


def words(node):
    return " ".join(node.text_content().split())


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
