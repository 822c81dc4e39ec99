import random
import re

import pytest

from klinrek.russian.spelling import Spelling

DOCUMENT = ["Лунофирон дают всем пациентам.", "Всем пациентам нужен лунно-солнечный режим и лунофирон."]


def mended(*lines):
    return Spelling([*DOCUMENT, *lines]).paragraph(lines)


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("р е к о м е н д у е т с я п о к о й", "рекомендуется покой"),
        ("Г руппа наблюдени я", "Группа наблюдения"),
        ("дают луноф ирон", "дают лунофирон"),
        ("нужен всемпациентам", "нужен всем пациентам"),
        ("осмотр врачом- сомнологом и врачом- урологом", "осмотр врачом-сомнологом и врачом-урологом"),
        ("чаще вечером, реже- утром", "чаще вечером, реже - утром"),
        ("Cтадия c жаром и сoli", "Стадия с жаром и coli"),
        ("лунны\u0438\u0306 свет ещѐ", "лунный свет ещё"),
        ("возраст \uf0b3 18, доза 5\uf0b11 \uf06dг, \uf062-блокатор", "возраст ≥ 18, доза 5±1 μг, β-блокатор"),
        ("\uf0a3 5 дней", "≤ 5 дней"),
        ("Да \uf0a3 Нет \uf0a3", "Да □ Нет □"),
    ],
)
def test_lines_are_mended(printed, expected):
    assert mended(printed) == expected


@pytest.mark.parametrize(
    "text",
    [
        "\uf0b7 пункт списка",
        "пред- и послеоперационный",
        "класс IIа, гепатит C и ВГD",
        "по 5 г в день и т. д.",
        "но в то же время",
        "ценить состояние, малолунный",
        "10 20 мг и Зг",
    ],
)
def test_the_authors_text_is_kept(text):
    assert mended(text) == text


@pytest.mark.parametrize(
    ("left", "right", "expected"),
    [
        ("диаг-", "ностика", "диагностика"),
        ("луно-", "фирон", "лунофирон"),
        ("лунно-", "солнечный", "лунно-солнечный"),
        ("клинико-", "лабораторный", "клинико-лабораторный"),
        ("ВИЧ-", "инфекция", "ВИЧ-инфекция"),
        ("пред-", "и после", "пред- и после"),
        ("10-", "20 мг", "10-20 мг"),
        ("10", "20 мг", "10 20 мг"),
        ("5 мг/", "сут", "5 мг/сут"),
        ("достоверност", "и", "достоверности"),
        ("какой-", "либо", "какой-либо"),
        ("сон -", "лекарство", "сон - лекарство"),
    ],
)
def test_lines_are_joined(left, right, expected):
    assert mended(left, right) == expected


def test_numbers_survive_any_mending():
    rng = random.Random(1)
    pieces = ["1", "20", "0,5", " ", " ", "-", "- ", "г", "мг", "о", "ле", "чение", "c", "%", "З"]
    for _ in range(500):
        lines = ["".join(rng.choices(pieces, k=8)).strip() or "и" for _ in range(3)]
        assert re.findall(r"\d+", mended(*lines)) == re.findall(r"\d+", " ".join(lines))


def test_a_word_stuck_to_an_abbreviation_is_parted():
    spelling = Spelling(["ЛЛ, ЛЛ, ЛЛ и ЛЛ.", "при ЛЛрекомендуется сон"])
    assert spelling.mend("при ЛЛрекомендуется сон") == "при ЛЛ рекомендуется сон"
