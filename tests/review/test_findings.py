"""Findings about a source: each rule with text that it must doubt and text that it must not."""

import pytest

from klinrek.base.units import read_units
from klinrek.model.documents import Document
from klinrek.review import edits
from klinrek.review.approve import approve_units
from klinrek.review.check import check
from klinrek.review.coverage import uncovered_lines
from klinrek.review.rules import DOCUMENT_RULES, UNIT_RULES
from klinrek.review.rules.context import Context
from klinrek.russian.drugs import DrugNames
from review_kit import NAME, TEXTS, by_hand, ids, parse, sound
from samples import DOC, patient_unit, unit


def codes(*units, **document):
    """Of the last unit and the document."""
    units = [each.model_copy(update={"id": f"u{number}"}) for number, each in enumerate(units)]
    context = Context(Document(**document), units, DrugNames(), [], 2030)
    notes = [note for rule in UNIT_RULES for note in rule(units[-1], context)]
    notes += [note for rule in DOCUMENT_RULES for note in rule(context)]
    return {note.code for note in notes} - {"stale_field"}


def prose(text, **fields):
    return unit(type="prose", text=text, **fields)


def scale(*bounds):
    return unit(type="scale", text="Шкала", bands=[{"min": low, "max": high, "label": "а"} for low, high in bounds])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Луназепам** до 300600 мг/сут.", "implausible_dose"),
        ("Луназепам** по 2575 мг.", "implausible_dose"),
        ("Луназепам** 500 г внутрь.", "implausible_dose"),
        ("Луназепам** по 05 мг.", "implausible_dose"),
        ("Луназепам** 400-60 мг.", "implausible_dose"),
        ("Луназепам** по 250 мг два раза в день. Максимальная доза равна 1,5 мг в сутки.", "dose_above_maximum"),
        ("Луназепам** по 40 мг 3 раза в сутки, максимальная суточная доза 100 мг.", "dose_above_maximum"),
        ("Луназепам** 0,4-1,2 мг.\nОбычно луназепам** дают по 600 мг.", "dose_unlike_others"),
        ("Рекомендуется ценить глубину сна.", "typo"),
        ("Рекомендуется всем детям водить раствор медленно.", "typo"),
        ("Лечение долгое. Исход личения хорош, и срок лечения известен.", "typo"),
        ("Нужен осмотр перед перед сном.", "typo"),
        ("Луназепам** Зг однократно.", "ocr_damage"),
        ("Титр равен 1О5.", "ocr_damage"),
        ("Нужен о с м о т р врача.", "ocr_damage"),
        ("Возбудитель Ьипа5оша найден.", "ocr_damage"),
        ("При титре \uf0b3 7 нужен покой.", "ocr_damage"),
        ("Луназепам** 1500 мг или 1250 мг, либо 1 200 000 ЕД.", None),
        ("Луназепам** снижают по схеме 40-20 мг.", None),
        ("Луназепам** по 40 мг 2 раза в сутки, максимальная суточная доза 80 мг.", None),
        ("Луназепам** 200 мг/сут, максимальная разовая доза 100 мг.", None),
        ("Луназепам** 2 мг/кг, максимальная доза 100 мг. Селенамид** 500 мг.", None),
        ("Рекомендуется оценить сон и ответить на вопросы: □ да □ нет.", None),
        ("Селенография и лунотерапия в 2020 г. не применялись.", None),
    ],
)
def test_wording_and_doses(text, code):
    assert codes(prose(text)) == ({code} if code else set())


@pytest.mark.parametrize(
    ("given", "code"),
    [
        (sound(TEXTS[0]), None),
        (sound(TEXTS[0], uur="C", udd=5), None),
        (sound(TEXTS[0], uur="A", udd=4), "weak_evidence"),
        (sound(TEXTS[0], uur=None, udd=None, grades=[{"uur": "B", "udd": 5}]), "weak_evidence"),
        (sound(TEXTS[0], uur=None, udd=None), "missing_grade"),
        (sound(TEXTS[0], udd=None), "missing_grade"),
        (sound(TEXTS[0], refs=[]), "missing_reference"),
        (sound(TEXTS[0], refs=[3]), "reference_beyond_list"),
        (sound("Рекомендуется #луназепам", drugs=["луназепам"], off_label=["луназепам"]), "off_label_without_dose"),
        (sound(TEXTS[0], remarks=[{"code": "swapped_grade_columns"}]), "swapped_grade_columns"),
        (sound(TEXTS[0], doc=DOC.model_copy(update={"revise_by": "2029"})), "overdue_revision"),
        (sound(TEXTS[0], doc=DOC.model_copy(update={"revise_by": "2030"})), None),
        (patient_unit(text="Следует объяснить пациенту, как спать."), "addresses_doctors"),
        (patient_unit(text="Больного обязательно предупреждают о полнолунии."), "addresses_doctors"),
        (patient_unit(text="Пациенту следует сообщить врачу о бессоннице."), None),
        (scale((0, 4), (5, 9), (10, None)), None),
        (scale((9, 5), (4, 0)), None),
        (scale((0, 5), (5, 9)), "scale_overlap"),
        (scale((None, 4), (7, 9)), "scale_gap"),
    ],
)
def test_structure(given, code):
    assert codes(given, references={1: "Первая", 2: "Вторая"}) == ({code} if code else set())


def test_a_section_number_used_twice():
    first, second = (prose("Текст.", path=["3. Лечение", heading]) for heading in ("3.1. Сон", "3.1. Покой"))
    assert codes(first, first) == codes(first, second, second) == set()
    assert codes(first, second) == {"repeated_section"}


def test_a_real_word_where_the_guideline_always_has_another():
    usual = [prose(f"Осмотр проводится при визите {number}.") for number in range(3)]
    assert codes(*usual, prose("Осмотр приводится при боли.")) == {"typo"}


@pytest.mark.parametrize("dose", ["0,4-1,2 мг", "Доза, мг/сут: 0,4-1,2"])
def test_a_dose_row_is_compared_with_the_text(dose):
    row = unit(type="dose_row", text=f"Луназепам {dose}", drugs=["луназепам"], dose=dose)
    assert codes(prose("Дают луназепам** 600 мг/сут."), row) == {"dose_unlike_others"}


def test_a_remark_on_the_document():
    assert codes(prose("Текст."), remarks=[{"code": "off_template"}]) == {"off_template"}


def test_fields_that_a_hand_edit_left_behind(base):
    parse(base)
    by_hand(base, lambda lines: lines[0].update(text="Рекомендуется луназепам** 5 мг [2]"))
    stale = {each.field for each in check(base) if each.code == "stale_field"}
    assert stale == {"refs", "drugs", "zhnvlp", "contains_dose"}


def test_a_number_that_is_not_on_the_page(demo):
    chosen = next(each for each in read_units(demo, NAME) if each.type == "recommendation")
    edits.edit_unit(demo, chosen.id, {"comment": "Не дольше 777 дней."})
    (finding,) = [each for each in check(demo, [NAME]) if each.code == "number_not_on_page"]
    assert (finding.unit, finding.page, finding.quote) == (chosen.id, chosen.pages[0], "777")


def test_a_finding_is_closed_by_a_verdict_and_reopened_by_an_edit(base):
    parse(base, [sound(TEXTS[0], udd=5)])
    approve_units(base, ids(base), "editor")
    assert (check(base), len(check(base, closed_too=True))) == ([], 1)
    edits.edit_unit(base, ids(base)[0], {"udd": 4})
    assert [each.code for each in check(base)] == ["weak_evidence"]


def test_uncovered_lines_leave_out_headings_furniture_and_references():
    lost = "Эта строка не попала никуда."
    bodies = [f"3. Лечение\nСон нужен всем без\nисключения.\n{lost}", "1. Книга о снах и луне", ""]
    pages = [f"Лунная лихорадка\n{body}\n{number}" for number, body in enumerate(bodies, 1)]
    units = [prose("Сон нужен всем без исключения.", pages=[1])]
    assert uncovered_lines(pages, units, Document(references={1: "Книга о снах и луне"})) == {1: [lost]}
