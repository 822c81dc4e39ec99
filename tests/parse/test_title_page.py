import pytest

from klinrek.model.documents import Edition
from klinrek.parse.title_page import TitleFacts, title_facts
from klinrek.read.blocks import Reading

COVER = """Утверждено 3 мая 2021 г.
Клинические рекомендации
Лунная лихорадка
у взрослых
Кодирование по Международной U99.1, Е 61,
статистической классификации U98.0-U98.4
Год утверждения (частота пересмотра):2026
Возрастная категория:Взрослые,дети
Пересмотр не позднее:2028
ID:9001
Разработчик клинической рекомендации
• Общественная организация «Общество
Лунной медицины»
• Союз сонных врачей
Одобрено советом"""


def facts(cover):
    return title_facts(Reading([], cover=cover))


def test_every_fact():
    developers = ["Общественная организация «Общество Лунной медицины»", "Союз сонных врачей"]
    codes = ["U99.1", "E61", "U98.0-U98.4"]
    expected = TitleFacts(
        Edition(9001), "Лунная лихорадка у взрослых", "2026", "2028", codes, "Взрослые, Дети", developers
    )
    assert facts(COVER) == expected


@pytest.mark.parametrize(
    ("printed", "misread", "fact"),
    [
        (":2026", ": 202_", "approved"),
        (":2026", ":", "approved"),
        ("U99.1", "099.1", "icd10"),
        ("у взрослых", "ae \\ Жх", "title"),
    ],
)
def test_a_doubtful_fact_stays_empty(printed, misread, fact):
    assert not getattr(facts(COVER.replace(printed, misread)), fact)


def test_a_page_that_is_no_title_page():
    assert facts("Оглавление\nСписок сокращений 4\nПриказ 2020 года") == TitleFacts()


@pytest.mark.parametrize(
    ("line", "year"),
    [
        ("ГОД УТВЕРЖДЕНИЯ: 2026", "2026"),
        ("Год утверж дения: 2 0 2 6", "2026"),
        ("Дата утверждения: 15.03.2026", "2026"),
        ("Год утверждения (частота пересмотра – 3 года): 2026", "2026"),
        ("Год утверждения: Пересмотр не позднее: 2028", None),
    ],
)
def test_spellings_of_the_year(line, year):
    assert facts(line).approved == year
