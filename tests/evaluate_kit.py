"""A tiny base with questions, for tests of evaluation."""

import json

import yaml

from klinrek.files import write_file
from samples import DOC, store, unit

SLEEP, CURTAINS, PRICE = "kr9001_1.3.1.rec01", "kr9001_1.5.rec01", "page-prices-tests.txt01"
UNITS = [
    unit(SLEEP, text="Рекомендуется луназепам** 10 мг на ночь при бессоннице."),
    unit(CURTAINS, text="Рекомендуются плотные шторы в спальне.", path=["5. Профилактика"]),
    unit("kr9001_1.2.rec01", text="Рекомендуется селенография кожи предплечий.", path=["2. Диагностика"]),
    unit("kr9001_1.4.rec01", text="Рекомендуются утренние прогулки.", path=["4. Реабилитация"]),
]
FOUND = {"text": "Луназепам на ночь при бессоннице", "expected": [SLEEP]}
MISSED = {"text": "Утренние прогулки", "kind": "paraphrased", "expected": [CURTAINS]}
TRAP = {"text": "Перелом лучевой кости", "kind": "trap"}


def fill(base):
    for synonyms in base.config.glob("synonyms*"):
        synonyms.unlink()  # Reading the seeded ones would take most of each test's time.
    store(base, UNITS)
    page = DOC.model_copy(update={"kr_id": None, "version": None, "title": "Цены", "page": "prices/tests"})
    price = unit(PRICE, doc=page, type="prose", text="Селенография кожи стоит 3500 рублей.", path=["Исследования"])
    store(base, [price], "page-prices-tests")
    write_file(base.config / "answers.yml", "threshold: 0.01\n")
    thresholds(base, top_k=1)
    return base


def questions(base, *entries):
    write_file(base.root / "eval/questions.yml", yaml.safe_dump(list(entries), allow_unicode=True))


def cases(base, *entries):
    write_file(base.root / "eval/cases.jsonl", "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in entries))


def thresholds(base, **settings):
    write_file(base.root / "eval/thresholds.yml", yaml.safe_dump(settings))


def causes(run):
    return [[failure.cause for failure in result.failures] for result in run.results]
