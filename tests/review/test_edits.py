"""Editing units from Python and in $EDITOR."""

import shlex
import sys

import pytest

from klinrek.base.units import read_units
from klinrek.errors import KlinrekError
from klinrek.review import edits
from klinrek.review.approve import approve_units
from klinrek.review.check import find_errors
from klinrek.review.store import Stale, version_of
from klinrek.review.yaml_edit import edit_in_editor
from review_kit import NAME, TEXTS, ids, parse, sound, states, texts
from samples import files_of, klinrek, patient_unit, unit

DRUG = sound(
    "Рекомендуется #луназепам** 50 мг на ночь", drugs=["луназепам"], off_label=["луназепам"], contains_dose=True
)
TABLE = unit(type="table", text="Таблица 1\nВозраст | Титр\nДети | 10", rows=[["Возраст", "Титр"], ["Дети", "10"]])
STEPS = [
    {"id": "1", "text": "Титр высок?", "branches": [{"label": "да", "to": "2"}, {"label": "нет", "to": "3"}]},
    {"id": "2", "text": "Лечение"},
    {"id": "3", "text": "Наблюдение"},
]


def only(base, given):
    return parse(base, [given]).units[0].id


def test_facts_follow_the_text(base):
    edited = edits.edit_unit(base, only(base, DRUG), {"text": "Не рекомендуется селенамид** [2, 3]"}).unit
    assert (edited.drugs, edited.off_label, edited.zhnvlp) == (["селенамид"], [], ["селенамид"])
    assert (edited.refs, edited.contains_dose, edited.direction) == ([2, 3], False, "against")
    assert read_units(base, NAME) == [edited]


def test_facts_set_by_hand_outlive_later_edits(base):
    unit_id = only(base, DRUG)
    edits.edit_unit(base, unit_id, {"drugs": ["луназепам", "сонная трава"]})
    assert edits.edit_unit(base, unit_id, {"comment": "См. [4]."}).unit.drugs == ["луназепам", "сонная трава"]


def test_an_edit_voids_the_approval_and_undo_restores_it(base):
    unit_id = only(base, DRUG)
    approve_units(base, [unit_id], "editor")
    edit = edits.edit_unit(base, unit_id, {"udd": 3})
    assert states(base) == {unit_id: "changed"}
    edits.undo(base, edit)
    assert states(base) == {unit_id: "approved"}


def test_a_correction_keeps_the_original_wording(base):
    unit_id = only(base, DRUG)
    with pytest.raises(KlinrekError, match="not in the text"):
        edits.correct_source(base, unit_id, "0 мг", "5 мг", "Опечатка.")
    corrected = edits.correct_source(base, unit_id, "50 мг", "5 мг", "Опечатка.").unit
    assert " 5 мг" in corrected.text
    assert [(each.original, each.note) for each in corrected.corrections] == [("50 мг", "Опечатка.")]


def test_a_correction_never_takes_a_part_of_a_decimal(base):
    unit_id = only(base, sound("Рекомендуется луназепам** 2,5 мг, затем 5 мг"))
    with pytest.raises(KlinrekError, match="not in the text"):
        edits.correct_source(base, unit_id, "2", "20", "Опечатка.")
    assert "2,5 мг, затем 50 мг" in edits.correct_source(base, unit_id, "5 мг", "50 мг", "Опечатка.").unit.text


def test_a_tables_text_follows_its_rows_and_cannot_leave_them(base):
    unit_id = only(base, TABLE)
    edited = edits.edit_unit(base, unit_id, {"rows": [["Возраст", "Титр"], ["Дети", "20"]]}).unit
    assert edited.text == "Таблица 1\nВозраст | Титр\nДети | 20"
    with pytest.raises(KlinrekError, match="rows: has «20»"):
        edits.edit_unit(base, unit_id, {"text": TABLE.text})


def test_text_typed_under_a_merged_cell_is_not_hidden(base):
    merged = unit(type="table", text="А\nБ", rows=[["А", ""], ["Б", ""]], spans=[[0, 0, 1, 2], [1, 0, 1, 2]])
    assert edits.edit_unit(base, only(base, merged), {"rows": [["А", ""], ["Б", "5"]]}).unit.spans == [(0, 0, 1, 2)]


def test_a_split_leaves_the_grade_with_the_first_part(base):
    first, second = edits.split_unit(base, only(base, sound(TEXTS[1], comment="Пояснение.")), "Очки").after
    assert (first.text, first.uur, first.refs, first.comment) == (TEXTS[1].split(" Очки")[0], "B", [], None)
    assert (second.uur, second.refs, second.comment, second.origin) == (None, [1], "Пояснение.", None)
    assert ids(base) == [first.id, second.id]


def test_splitting_off_the_medicine_opens_the_rest_to_patients(base):
    text = "Спите в темноте. Принимайте луназепам** по 10 мг."
    withheld = patient_unit(text=text, audience=["doctor"], withheld="names a drug: луназепам", drugs=["луназепам"])
    parts = edits.split_unit(base, only(base, withheld), "Принимайте").after
    assert [part.audience for part in parts] == [["doctor", "patient"], ["doctor"]]


@pytest.mark.parametrize("reason", ["withheld by an editor", "a graded recommendation is for doctors", None])
@pytest.mark.parametrize("rest", ["Взвесьте риск.", "Взвесьте риск луназепама**."])
def test_a_split_opens_nothing_that_is_withheld_for_another_reason(base, reason, rest):
    withheld = patient_unit(text=f"Оцените прогноз. {rest}", audience=["doctor"], withheld=reason)
    parts = edits.split_unit(base, only(base, withheld), "Взвесьте").after
    assert [part.audience for part in parts] == [["doctor"], ["doctor"]]


def dose_row(drug, dose):
    return unit(type="dose_row", text=f"Препарат: {drug}**\nДоза: {dose}", drugs=[drug], dose=dose)


def test_a_merge_never_gives_one_drug_the_dose_of_another(base):
    parse(base, [dose_row("луназепам", "10 мг"), dose_row("селенолол", "500 мг")])
    with pytest.raises(KlinrekError, match="different drugs"):
        edits.merge_with_next(base, ids(base)[0])


def test_a_dose_row_that_was_cut_in_two_keeps_its_whole_dose(base):
    parse(base, [dose_row("луназепам", "10 мг"), dose_row("луназепам", "детям 5 мг")])
    assert edits.merge_with_next(base, ids(base)[0]).unit.dose == "10 мг\nдетям 5 мг"


def test_units_with_different_grades_are_not_merged(base):
    parse(base, [sound(TEXTS[0]), sound(TEXTS[1], uur="A")])
    with pytest.raises(KlinrekError, match="different grades"):
        edits.merge_with_next(base, ids(base)[0])


def test_a_thesis_cut_before_its_grade_is_merged_whole(base):
    parse(base, [unit(type="prose", text="Не рекомендуется смотреть", pages=[2]), sound("на луну")])
    merged = edits.merge_with_next(base, ids(base)[0]).unit
    assert (merged.text, merged.type, merged.uur) == ("Не рекомендуется смотреть на луну [1]", "recommendation", "B")
    assert (merged.pages, merged.direction, merged.refs) == ([2, 3], "against", [1])


def test_every_edit_can_be_undone(base):
    before = parse(base).units
    first, second, third, _ = ids(base)
    done = [
        edits.add_unit(base, second, {"text": "Пропущенный абзац."}),
        edits.merge_with_next(base, third),
        edits.split_unit(base, second, "Очки"),
        edits.remove_unit(base, first),
    ]
    assert texts(base)[2] == "Пропущенный абзац."
    for edit in reversed(done):
        edits.undo(base, edit)
    assert (read_units(base, NAME), find_errors(base)) == (before, [])
    assert edits.add_unit(base, second, {"text": "Пропущенный абзац."}).unit.id != done[0].unit.id


def test_retyping_decides_the_audience(base):
    parse(base, [TEXTS[2], DRUG])
    calm, medicine = (edits.edit_unit(base, each, {"type": "patient_info"}).unit for each in ids(base))
    assert (calm.audience, calm.uur, medicine.audience) == (["doctor", "patient"], None, ["doctor"])
    assert edits.edit_unit(base, calm.id, {"type": "prose"}).unit.audience == ["doctor"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": "Пейте по 10 мг на ночь."}, "audience"),
        ({"comment": "Поможет луназепам**."}, "audience"),
        ({"type": "prose", "audience": ["patient"]}, "audience"),
        ({"txet": "Спите."}, "txet"),
        ({"text": " "}, "empty"),
        ({"id": "other"}, "cannot be edited"),
        ({"type": "definition"}, "term"),
        ({"type": ["prose"]}, "type"),
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(base, fields, cause):
    unit_id = only(base, patient_unit())
    before = files_of(base.kb)
    with pytest.raises(KlinrekError, match=cause):
        edits.edit_unit(base, unit_id, fields)
    assert files_of(base.kb) == before


def test_steps_replace_the_loose_words_of_a_flowchart(base):
    unit_id = only(base, unit(type="algorithm", text="Схема 1\nда нет Лечение\nТитр измеряют утром."))
    edits.transcribe(base, unit_id, STEPS)
    text = edits.transcribe(base, unit_id, [*STEPS[:2], {"id": "3", "text": "Покой"}]).unit.text
    assert text.split("\n") == [
        "Схема 1",
        "Титр высок? (да → Лечение; нет → Покой)",
        "Лечение",
        "Покой",
        "Титр измеряют утром.",
    ]


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        (STEPS[:2], "«3», which is no step"),
        ([*STEPS, {"id": "4", "text": "Выписка"}], "no branch leads to step «4»"),
        ([*STEPS[:2], {"id": "3", "text": "Ждать", "branches": [{"to": "3"}]}], "no outcome .* «3»"),
        ([*STEPS[:2], {"id": "3", "text": "Стало лучше?"}], "question with no branches"),
        ([*STEPS, STEPS[2]], "two steps"),
    ],
)
def test_dead_ends_are_refused(base, steps, cause):
    with pytest.raises(KlinrekError, match=cause):
        edits.transcribe(base, only(base, unit(type="algorithm", text="Схема 1")), steps)


def test_a_stale_edit_or_undo_is_refused(base):
    seen = parse(base).units[0]
    first = edits.edit_unit(base, seen.id, {"udd": 3})
    with pytest.raises(Stale):
        edits.edit_unit(base, seen.id, {"udd": 1}, version_of(seen))
    edits.edit_unit(base, seen.id, {"udd": 2, "uur": "A"})
    with pytest.raises(Stale):
        edits.undo(base, first)


def test_edit_opens_the_users_editor(base, tmp_path, monkeypatch):
    script = tmp_path / "editor.py"
    script.write_text(
        "import sys, pathlib; p = pathlib.Path(sys.argv[1]); p.write_bytes(p.read_bytes().replace(b'50', b'5'))"
    )
    monkeypatch.setenv("VISUAL", shlex.join([sys.executable, str(script)]))
    unit_id = only(base, DRUG)
    assert klinrek(base, "edit", unit_id).stdout == f"Saved {unit_id}\n"
    assert texts(base) == ["Рекомендуется #луназепам** 5 мг на ночь"]


def test_saving_the_yaml_as_it_is_changes_nothing(demo):
    for each in {each.type: each for each in read_units(demo, NAME)}.values():
        assert edit_in_editor(demo, each.id, lambda text: text.replace("\n", "\r\n")) is None


def test_the_editor_reopens_with_the_cause_and_loses_no_typing(base):
    unit_id, opened = only(base, DRUG), []

    def editor(text):
        opened.append(text)
        return text.replace("udd: 9", "udd: 3") if opened[1:] else text.replace("udd: 2", "udd: 9").replace("50", "5")

    edited = edit_in_editor(base, unit_id, editor).unit
    assert opened[1].startswith(f"# ERROR: {unit_id}: udd:")
    assert (edited.udd, "50" in edited.text) == (3, False)
    with pytest.raises(KlinrekError, match="your text is kept"):
        edit_in_editor(base, unit_id, lambda text: text.replace("udd: 3", "udd: [долгая правка"))
    assert "долгая правка" in (base.records / "unsaved" / f"{unit_id}.yml").read_text("utf-8")


def test_a_field_deleted_in_the_editor_is_emptied(base):
    assert edit_in_editor(base, only(base, DRUG), lambda text: text.replace("uur: B\n", "")).unit.uur is None


def test_an_off_label_mark_is_not_lost_as_a_yaml_comment(base):
    def editor(text):
        if "put the value in quotes" in text:
            return text.replace("или #селенамид** утром", '"или #селенамид** утром"')
        return text.replace("comment: null", "comment: или #селенамид** утром")

    assert edit_in_editor(base, only(base, DRUG), editor).unit.comment == "или #селенамид** утром"


def scale(text):
    options = [{"text": "спокойный", "points": 4}, {"text": "прерывистый", "points": 1}]
    bands = [{"min": 0, "max": 2, "label": "норма"}]
    return unit(type="scale", text=f"{text}\n0-2 – норма", items=[{"text": "Сон", "options": options}], bands=bands)


def test_a_correction_reaches_the_points_and_the_key_of_a_scale(base):
    name = only(base, scale("Сон\n4 – спокойный\n1 – прерывистый"))
    edits.correct_source(base, name, "4 – спокойный", "0 – спокойный", "Опечатка.")
    edits.correct_source(base, name, "прерывистый", "тревожный", "Опечатка.")
    edited = edits.correct_source(base, name, "0-2", "0-1", "Опечатка.").unit
    assert [(option.text, option.points) for option in edited.items[0].options] == [("спокойный", 0), ("тревожный", 1)]
    assert (edited.bands[0].min, edited.bands[0].max) == (0, 1)


def test_a_correction_that_fits_no_single_option_is_refused(base):
    name = only(base, scale("Баллы | 4 | 1\nСон | спокойный | прерывистый"))
    with pytest.raises(KlinrekError, match="may change the scale's points"):
        edits.correct_source(base, name, "4", "0", "Опечатка.")
