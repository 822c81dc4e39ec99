from pathlib import Path

import pytest

from klinrek.parse.grades import read_grade
from parse_kit import treatment_units

# A case is a title, its blocks and the expected units, each followed by a line with a dot.
PARTS = (Path(__file__).parent / "cases/recommendations.txt").read_text("utf-8").split("\n.\n")
CASES = [pytest.param(*PARTS[at + 1 : at + 3], id=PARTS[at].strip()) for at in range(0, len(PARTS) - 1, 3)]


def described(unit):
    path = [f"[{heading}]" for heading in unit.path[1:]]
    grades = [f"{g.uur}{g.udd}" + (f" ({g.applies_to})" if g.applies_to else "") for g in unit.all_grades]
    text = " // ".join(filter(None, (unit.text, unit.comment))).replace("\n", " ¶ ")
    return " ".join([*path, *grades, f"{unit.direction or unit.type}: {text}"])


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_case(text, expected):
    assert [described(unit) for unit in treatment_units(text)] == expected.split("\n")


@pytest.mark.parametrize(
    ("line", "uur", "udd"),
    [
        ("Уровень убедительности рекомендаций С (уровень достоверности доказательств – 5).", "C", 5),
        ("Уровень убедительности рекомендации ‒ A (уровень достоверности доказательства 1)", "A", 1),
        ("Уровень достоверности доказательств - 2, уровень убедительности рекомендации - В", "B", 2),
        ("У ровень убедительности реком ендаций В (уровень достоверности доказа-тельств - 3)", "B", 3),
        ("Уровень убедительности рекомендаций В (уровень достоверности доказательств – 2b)", "B", 2),
        ("Уровень убедительности рекомендаций А (уровень достоверности доказательств – Ib)", "A", 1),
        ("Уровень убедительности доказательств С (уровень достоверности рекомендаций – 4)", "C", 4),
        ("Уровень убедительности рекомендаций С (уроень дотоверности доказательств – 4)", "C", 4),
        ("Убедительность рекомендаций В (достоверность доказательств 2)", "B", 2),
        ("УДД – 5, УУР – С.", "C", 5),
        ("(УУРB, УДД2)", "B", 2),
        ("УУР 5, УДД С", "C", 5),
        ("ЕОК IIаВ (УДД 4 УУР С)", "C", 4),
        ("ЕОК/РКО нет (УУР А; УДД 1)", "A", 1),
        ("Уровень убедительности рекомендаций “В” (уровень достоверности доказательств ─ 2)", "B", 2),
        ("Уровень убедительности рекомендаций В [12] (уровень достоверности доказательств – II-1)", "B", 2),
        ("Уровень убедительности клинических рекомендаций В (уровень достоверности доказательств – 3)", "B", 3),
        ("Уровень убедительности рекомендаций А (достоверность – 1)", "A", 1),
        ("Уровень убедительности рекомендаций С (уровень достоверности доказательств – 5, мнение экспертов)", "C", 5),
        ("[уур – С, удд – 4]", "C", 4),
        ("УДД/УУР – 2/В", "B", 2),
        ("ЕОК: IIa, B (УУР С, УДД 5)", "C", 5),
        ("AHA/ACC 2a B-NR (УУР С, УДД 5)", "C", 5),
        ("Класс рекомендаций I, уровень доказательности A (УУР В, УДД 2)", "B", 2),
        ("УУР В, УДД 2 (ЕОК IA)", "B", 2),
        ("EACTS IIb B (УУР С, УДД 3)", "C", 3),
        ("Уровень убедительности рекомендаций С", "C", None),
        ("Уровень убедительности рекомендаций С (уровень достоверности доказательств - 45).", "C", None),
        ("Уровень убедительности рекомендаций С (уровень достоверности доказательств - З)", "C", None),
        ("Уровень убедительности рекомендаций D (уровень достоверности доказательств – 4)", None, 4),
    ],
)
def test_grade_spellings(line, uur, udd):
    grade = read_grade(line)
    assert (grade.uur, grade.udd) == (uur, udd)


@pytest.mark.parametrize("line", ["Уровень витамина В 1", "Уровень достоверности доказательств отражает уверенность"])
def test_not_a_grade(line):
    assert read_grade(line) is None


def test_a_grade_may_name_its_drug():
    grade = read_grade("Уровень убедительности рекомендаций для #лунамида** В (уровень достоверности доказательств 2)")
    assert (grade.uur, grade.udd, grade.applies_to) == ("B", 2, "для #лунамида**")


def test_square_brackets_are_footnote_marks_in_a_guideline_that_cites_in_round_ones():
    theses = "• Рекомендуется сон (3).\nУУР С, УДД 5\n" * 10
    *_, both, marked = treatment_units(
        f"{theses}• Рекомендуется покой (4,5).[1]\nУУР С, УДД 5\n• Рекомендуется отдых.[2]\nУУР С, УДД 5"
    )
    assert (both.refs, marked.refs) == ([4, 5], [])


def test_references_in_round_brackets_close_a_thesis():
    (unit,) = treatment_units("• Рекомендуется сон (8 часов) (2,5–7).\nУУР С, УДД 5")
    assert unit.refs == [2, 5, 6, 7]
