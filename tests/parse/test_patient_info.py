from klinrek.model.patients import patient_fault
from klinrek.parse.document import parse_document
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


def test_text_for_doctors_is_withheld_when_graded_and_otherwise_reported():
    assert opened("Рекомендуется покой (УУР С, УДД 5).") == []
    (passage,) = passages("Следует информировать пациента о пользе сна.")
    assert [remark.code for remark in passage.remarks] == ["addressed_to_doctors"]
