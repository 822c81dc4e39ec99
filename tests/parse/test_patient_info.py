import pytest

from klinrek.model.patients import patient_fault
from klinrek.parse.document import parse_document
from klinrek.parse.pages import parse_page
from klinrek.read.blocks import Block, Reading, Table
from klinrek.russian.drugs import DrugNames
from parse_kit import OPENING, blocks_of
from samples import DOC, patient_unit

SLEEP = "Ложитесь спать в одно и то же время, а перед сном хорошо проветривайте комнату и гасите свет."


def passages(text, *more):
    blocks = [
        *blocks_of(f"{OPENING}!b Список литературы\n1. Книга.\n!b Приложение В. Информация для пациента\n{text}"),
        *more,
    ]
    units = parse_document(Reading(blocks), "kr9001_1", DOC, DrugNames()).units
    return [unit for unit in units if unit.type == "patient_info"]


def opened(text):
    return [unit.text for unit in passages(text) if "patient" in unit.audience]


def test_only_the_passage_is_withheld_and_says_why():
    first, second, third = passages("Больше спите.\nПри жаре поможет ибупрофен.\nПейте воду.")
    assert first.audience == third.audience == ["doctor", "patient"]
    assert (second.audience, second.withheld) == (["doctor"], "names a drug: ибупрофен")


def test_a_list_goes_with_its_lead_in():
    assert opened("Ибупрофен принимают так:\n• после еды;\n• не на ночь.\nПейте воду.") == ["Пейте воду."]
    assert opened("При жаре помогут:\n• покой;\n• ибупрофен.\nПейте воду.") == ["Пейте воду."]
    assert opened("Ибупрофен принимают так:\nПосле еды.\nНе на ночь.\n!b Сон\nПейте воду.") == ["Пейте воду."]


def test_points_without_a_lead_in_stand_alone():
    assert opened("1. Больше спите.\n2. Примите ибупрофен.\n  - Не натощак.\n3. Пейте воду.") == [
        "1. Больше спите.",
        "3. Пейте воду.",
    ]


def test_a_subheading_that_names_a_drug_withholds_all_under_it():
    assert opened(f"!b Как принимать варфарин\n{SLEEP}\n!b Сон\nБольше спите.") == ["Больше спите."]
    assert opened(f"Больше спите.\nКак принимать варфарин\n{SLEEP}\n{SLEEP}") == ["Больше спите."]


def test_a_long_paragraph_loses_only_its_sentences_about_the_medicine():
    text = f"{SLEEP} {SLEEP} Врач назначит варфарин. Его пьют вечером. {SLEEP}"
    assert opened(text) == [f"{SLEEP} {SLEEP}", SLEEP]


def test_a_long_list_comes_in_parts_under_its_lead_in():
    parts = opened("Правила сна:\n" + f"• {SLEEP}\n" * 15)
    assert len(parts) > 1
    assert all(part.startswith("Правила сна:\n– ") for part in parts)
    assert sum(part.count(SLEEP) for part in parts) == 15


def test_a_closing_warning_in_bold_is_a_passage():
    assert "Не лечитесь сами" in opened(f"{SLEEP}\n!b Не лечитесь сами")[-1]


def test_a_table_is_checked_and_a_picture_cannot_be():
    tables = [Table([["Что", "Когда"], [cell, "утром"]], header_rows=1) for cell in ("каша", "аспирин")]
    blocks = [Block("table", table.text, table=table) for table in tables]
    food, drug, picture = passages("Таблица 1. Режим дня", *blocks, Block("figure", "", image=b"\x89PNG"))
    assert (food.withheld, food.title, food.rows[1]) == (None, "Таблица 1. Режим дня", ["каша", "утром"])
    assert drug.withheld == "names a drug: аспирин"
    assert picture.image and picture.audience == ["doctor"] and "picture" in picture.withheld


def test_a_drug_is_seen_wherever_an_edit_puts_it():
    assert patient_fault(patient_unit(), DrugNames()) is None
    for edit in ({"comment": "Или аспирин."}, {"rows": [["5", "мг"]]}, {"path": ["Аспирин"]}, {"drugs": ["лунавит"]}):
        assert patient_fault(patient_unit(**edit), DrugNames())


def test_a_table_loses_only_its_row_about_a_medicine():
    header = ["Жалоба", "Совет"]
    table = Table([header, ["Жажда", "вода"], ["Жар", "аспирин"], ["Усталость", "сон"]], header_rows=1)
    parts = passages("Больше спите.", Block("table", table.text, table=table))[1:]
    assert [(part.rows[1][0], bool(part.withheld)) for part in parts] == [
        ("Жажда", False),
        ("Жар", True),
        ("Усталость", False),
    ]
    table.rows[3][0] = ""
    (whole,) = passages("Больше спите.", Block("table", table.text, table=table))[1:]
    assert whole.withheld


def test_a_table_whose_header_is_not_bold_is_parted_too():
    table = Table([["Область", "Рекомендации"], ["Сон", "Спите ночью"], ["Жар", "Примите аспирин"]])
    parts = passages("Больше спите.", Block("table", table.text, table=table))[1:]
    assert [bool(part.withheld) for part in parts] == [False, True]


@pytest.mark.parametrize(
    "text",
    [
        "Рекомендуется покой (УУР С, УДД 5).",
        "Следует информировать пациента о пользе сна.",
        "Больного необходимо предупредить о сонливости.",
        "Пациенту и его семье нужно подробно рассказать о болезни.",
        "Назначьте пациенту покой.",
        "Раствор вводят в/в.",
    ],
)
def test_text_for_doctors_is_withheld(text):
    assert opened(f"Больше спите.\n{text}") == ["Больше спите."]


def test_the_boxes_of_a_doctors_flowchart_are_withheld():
    table = Table([["ЛЛ более 3 недель"], ["ЭЭГ и ПСГ"], ["см. схему по ОЛЛ"], ["Коррекция терапии"]])
    _, boxes = passages("Больше спите.", Block("table", table.text, table=table))
    assert boxes.withheld == "it is addressed to doctors"


def test_what_a_patient_must_be_told_stays_open_and_is_reported():
    (passage,) = passages("Пациент должен быть информирован о пользе сна.")
    assert (passage.withheld, [remark.code for remark in passage.remarks]) == (None, ["addressed_to_doctors"])


@pytest.mark.parametrize(
    "text",
    [
        "Примите Лунарекс.",
        "При боли можно выпить таблетку «Заря».",
        "Используйте антигистаминные средства (Лунарис, Зорекса).",
        "Помогают спазмолитики, например лунаспам.",
        "Обработайте рану раствором лунисепта.",
        "Лунавит принимают утром.",
        "Используйте гель Lunatix.",
        "!b Сон\nМожно использовать:\n• Лунарис;\n• Зорексу.",
        f"!b Как принимать Лунавит\n{SLEEP}",
    ],
)
def test_an_unlisted_trade_name_is_withheld(text):
    assert opened(f"Больше спите.\n{text}") == ["Больше спите."]


@pytest.mark.parametrize(
    "text",
    [
        "Пациенту следует рассказать врачу о боли.",
        "Больным следует предупредить стоматолога о приеме препаратов.",
        "Родителям необходимо обучить ребенка чистить зубы.",
        "Врач объяснит пациенту, как принимать лекарство.",
        "При болезни Гиршпрунга назначают клизмы.",
        "Приём Вашего врача длится час.",
        "Анализ назначают, чтобы узнать уровень креатинина.",
        "Инфекция Helicobacter pylori лечится антибиотиками.",
        "Используйте небулайзер или спейсер.",
    ],
)
def test_harmless_advice_stays_open(text):
    assert opened(text) == [text]


def test_a_clinics_page_may_name_its_doctors():
    page = Reading(blocks_of("Приём ведёт врач Лунабекова."))
    (unit,) = parse_page(page, "page", DOC, "patient", DrugNames()).units
    assert "patient" in unit.audience


def test_a_numbered_case_does_not_head_the_cases_after_it():
    found = passages("!b 1) При жаре:\n• Рекомендовано лежать.\n!b 2) При зевоте:\n• Спать.")
    assert "\n".join(unit.text for unit in found) == "1) При жаре:\n– Рекомендовано лежать.\n2) При зевоте:\n– Спать."
    assert all(len(unit.path) == 1 for unit in found)


def test_a_medicine_in_a_long_list_withholds_only_its_point_and_what_refers_to_it():
    advice = f"- {SLEEP.lower()}\n" * 7
    text = f"Вам следует:\n{advice}- при жаре выпить ибупрофен,\n- принимать его после еды,\n{advice}"
    shown = "\n".join(opened(text))
    assert shown.count("проветривайте") == 14
    assert "ибупрофен" not in shown
    assert "после еды" not in shown


def test_a_long_list_is_withheld_whole_when_its_lead_in_names_a_medicine():
    assert not opened("Пока пьёте ибупрофен:\n" + f"- {SLEEP.lower()}\n" * 14)


def test_a_capital_letter_does_not_make_a_name_of_a_common_noun():
    assert opened("Используйте пару лунушей (Лунуши, многоразовые).")
    assert not opened("Используйте пару капель (Лунуши, многоразовые).")
