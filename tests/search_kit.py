"""Small fictional bases for the tests of the index and of search."""

import shutil

from klinrek.index.reader import Index
from klinrek.index.writer import write_indexes
from klinrek.model.units import Doc
from klinrek.publication.entries import entries
from klinrek.scaffold.init import init_base
from samples import DOC, patient_unit, store, unit

ITCH = Doc(kr_id=9002, version=3, title="Кометная чесотка", icd10=["U98.0", "U98.4"])
DIAGNOSIS = ["2. Диагностика", "2.3. Лабораторные исследования"]
SURGERY = ["3. Лечение", "3.2. Хирургическое лечение"]
SYNONYMS = """
# a comment
луназепам, лунакс
лунолитики > луназепам, селенорил
высокое давление, артериальная гипертензия
дрыхнуть -> спать
"""


def fever():
    def part(name, text, **fields):
        return unit(f"kr9001_1.{name}", text=text, **fields)

    short = {"path": ["Список сокращений"], "type": "abbreviation"}
    return [
        part("abbr1", "лунная лихорадка", term="ЛЛ", **short),
        part("abbr2", "мерцающий синдром", term="МС", **short),
        part(
            "def", "Лунная лихорадка – сезонная болезнь с ночным жаром.", type="prose", path=["1. Краткая информация"]
        ),
        part("titre", "Рекомендуется пациентам с ЛЛ определять титр антител каждые 6 месяцев.", path=DIAGNOSIS),
        part(
            "drug", "Рекомендуется луназепам** 10 мг на ночь [1].", comment="Курс длится 14 дней.", contains_dose=True
        ),
        part("flicker", "Рекомендуется при МС носить тёмные очки.", replaces=["kr9001_0.old"]),
        part("pressure", "Рекомендуется при артериальной гипертензии ограничить соль."),
        part("pregnant", "Рекомендуется селенорил** внутрь.", path=["3. Лечение", "Лечение при беременности"]),
        part("cut", "Рекомендуется удаление кратера при нагноении.", path=SURGERY),
        part("stitch", "Рекомендуется снимать швы через неделю.", path=[*SURGERY, "После операции"]),
        patient_unit("kr9001_1.sleep", text="Ложитесь спать в одно и то же время, задёрнув плотные шторы."),
        patient_unit("kr9001_1.held", text="Принимайте луназепам**.", audience=["doctor"], withheld="names a drug"),
    ]


def itch():
    def part(name, text, **fields):
        return unit(f"kr9002_3.{name}", text=text, doc=ITCH, **fields)

    return [
        part("abbr", "метеорная сыпь", term="МС", type="abbreviation", path=["Список сокращений"]),
        part("titre", "Рекомендуется определять титр антител каждые 6 месяцев.", path=DIAGNOSIS),
        part("rash", "Рекомендуется смазывать метеорную сыпь кометазолом** дважды в день."),
        part("brought", "Хвостовой зуд (ХЗ) усиливается к вечеру и мешает заснуть.", type="prose"),
        part("bath", "Рекомендуется при ХЗ прохладный компресс."),
    ]


def filled_base(root):
    base = init_base(root, demo=False)
    (base.config / "synonyms.txt").write_text(SYNONYMS, "utf-8")
    store(base, fever(), f"kr{DOC.kr_id}_1")
    store(base, itch(), "kr9002_3")
    return base


def write(base, draft=False):
    """The folder that holds both indexes."""
    folder = base.output(draft) / "index"
    shutil.rmtree(folder, ignore_errors=True)
    write_indexes(base, entries(base, draft), draft, folder)
    return folder


def index_of(base, audience="doctor", draft=False):
    return Index(write(base, draft) / audience)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
