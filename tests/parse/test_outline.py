import pytest

from parse_kit import OPENING, parsed

DOCUMENT = f"""Клинические рекомендации
!b Оглавление
Список сокращений ........ 3
1. Краткая информация ........ 4
Список литературы ........ 9
!b Список сокращений
ЛЛ – лунная лихорадка
LFS (англ. Lunar Fever Scale) – шкала лунной лихорадки
!b Термины и определения
Полнолуние (фаза 3 – полная) – время, когда Луна видна целиком.
Бывает раз в месяц.
{OPENING}!b З.1Консервативное лечение
Смотрите на небо.
!b Список литературы
1. Первый источник. 2020.
2. Второй источник.
!b Приложение А1. Состав рабочей группы
Составители.
!b Приложение АЗ. Справочные материалы
Справка.
!b Приложение В.
!b Информация для пациента
Спите ночью.
Шкалы оценки, вопросники и другие оценочные инструменты
Только для врача.
"""


def units_of(kind):
    return [unit for unit in parsed(DOCUMENT).units if unit.type == kind]


def test_contents_team_and_references_make_no_units():
    document = parsed(DOCUMENT)
    text = " ".join(unit.text for unit in document.units)
    assert not any(dropped in text for dropped in ("....", "Составители", "источник"))
    assert document.references == {1: "Первый источник. 2020.", 2: "Второй источник."}
    assert not document.remarks


def test_look_alike_letters_in_heading_numbers_are_mended():
    paths = {unit.text: unit.path for unit in units_of("prose")}
    assert paths["Смотрите на небо."] == ["3. Лечение", "3.1 Консервативное лечение"]
    assert paths["Справка."] == ["Приложение А3. Справочные материалы"]


def test_an_appendix_without_its_letter_ends_the_patients_one():
    assert [unit.text for unit in parsed(DOCUMENT).units if "patient" in unit.audience] == ["Спите ночью."]


def test_appendix_v_with_another_title_is_not_for_patients():
    units = parsed(DOCUMENT.replace("Информация для пациента", "Алгоритмы ведения пациента")).units
    assert not [unit for unit in units if "patient" in unit.audience]


def test_abbreviations_and_definitions():
    assert [(unit.term, unit.text) for unit in units_of("abbreviation")] == [
        ("ЛЛ", "лунная лихорадка"),
        ("LFS", "шкала лунной лихорадки (англ. Lunar Fever Scale)"),
    ]
    (definition,) = units_of("definition")
    assert definition.term == "Полнолуние (фаза 3 – полная)"
    assert definition.text.endswith("целиком.\nБывает раз в месяц.")


def test_a_document_off_the_template_is_sections_and_prose_with_a_warning():
    document = parsed("Вступление.\n!b 1. Область применения\nВезде.\n!b 1.1 Частности\nКое-где.")
    assert [(unit.path, unit.text) for unit in document.units] == [
        ([], "Вступление."),
        (["1. Область применения"], "Везде."),
        (["1. Область применения", "1.1 Частности"], "Кое-где."),
    ]
    assert [remark.code for remark in document.remarks] == ["off_template"]


def test_subsections_find_their_part_when_the_sections_heading_is_missing():
    text = DOCUMENT.replace("!b 1. Краткая информация", "!b 1.1 Определение заболевания")
    (unit,) = [unit for unit in parsed(text).units if "выдумана" in unit.text]
    assert (unit.type, unit.path) == ("prose", ["1.1 Определение заболевания"])


def test_a_reference_list_is_known_without_its_heading():
    works = "\n".join(f"{number}. Лунный вестник. 2020; {number}." for number in range(1, 13))
    document = parsed(f"{OPENING}Спите.\n!b Критерии оценки качества медицинской помощи\nИх нет.\n{works}")
    assert len(document.references) == 12
    assert not any("вестник" in unit.text for unit in document.units)


def test_recommendations_are_not_dropped_with_the_part_they_fell_into():
    graded = "• Рекомендуется сон.\nУУР С, УДД 5\n• Рекомендуется отдых.\nУУР В, УДД 2"
    assert [unit.uur for unit in parsed(DOCUMENT.replace("Составители.", graded)).units if unit.uur] == ["C", "B"]


@pytest.mark.parametrize(
    "heading",
    [
        "Приложение «В». Информация для пациента\nСпите ночью.",
        "Приложение. Информация для пациента\nСпите ночью.",
        "Приложение В. Информация для пациента. Спите ночью.",
    ],
)
def test_other_headings_of_the_patients_appendix(heading):
    text = DOCUMENT.replace("Приложение В.\n!b Информация для пациента\nСпите ночью.", heading)
    assert [unit.text for unit in parsed(text).units if "patient" in unit.audience] == ["Спите ночью."]


@pytest.mark.parametrize("number", ["П", "r1", "Гl"])
def test_an_appendix_with_a_misread_number_ends_the_patients_one(number):
    text = DOCUMENT.replace(
        "Шкалы оценки, вопросники и другие оценочные инструменты", f"Приложение {number}. Шкала сна"
    )
    assert [unit.text for unit in parsed(text).units if "patient" in unit.audience] == ["Спите ночью."]


@pytest.mark.parametrize("heading", ["!b Раздел 4. Реабилитация", "4. Реабилитация"])
def test_a_section_is_known_with_a_word_before_its_number_or_in_plain_type(heading):
    *_, unit = parsed(f"{OPENING}3.1 Покой\nЛежите.\n{heading}\nГуляйте.").units
    assert (unit.path, unit.text) == (["4. Реабилитация"], "Гуляйте.")


def test_a_list_item_is_not_the_next_section():
    *_, unit = parsed(f"{OPENING}3.1 Покой\nЭтапы:\n3. Выписка\n4. Реабилитация\nГуляйте.").units
    assert unit.path == ["3. Лечение", "3.1 Покой"]
