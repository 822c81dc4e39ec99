import re

import pytest

from klinrek.errors import KlinrekError
from klinrek.evaluate.cases import Case
from klinrek.evaluate.results import Hit, Prediction
from klinrek.evaluate.selection import Selection
from klinrek.evaluate.sets import read_sets
from klinrek.files import write_file


def read(base, name, text):
    write_file(base.root / "eval" / name, text)
    return read_sets(base, (), "doctor")


def test_a_file_saved_on_windows_and_typed_loosely_reads_the_same(base):
    text = (
        "\ufeffaudience: Patient\r\nquestions:\r\n\r\n- text: ' Доза '\r\n  kind: Direct\r\n  expected: a.1\r\n  note:"
    )
    ((label, check),) = read(base, "Вопросы.YAML", text)
    assert (label.text, label.kind, label.audience, label.source) == (
        "Доза",
        "direct",
        "patient",
        "eval/Вопросы.YAML:4",
    )
    assert check.expected == ["a.1"]


def test_cases_keep_their_owners_fields_and_nulls(base):
    line = '{"id": 7, "text": "Цена", "intent": null, "count": null, "expected_keywords": [3500], "keywords_any": null}'
    first, repeated = read(base, "a.jsonl", f"{line}\n\n{line}\n")
    assert (first.check.expected_keywords, first.label.count, repeated.label.source) == (["3500"], 1, "eval/a.jsonl:3")
    assert first.label.key != repeated.label.key


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("q.yml", "- text: Доза\n", "q.yml:1: give `expected`"),
        ("q.yml", "- {text: Доза, kind: trap, expected: a}", "q.yml:1: a trap has no answer"),
        ("q.yml", "- text: А\n  kind: trap\n  text: Б\n", "q.yml:3: `text` is given twice"),
        ("q.yml", "- {text: А, kind: trap}\n- Доза\n", "q.yml:2: expected an entry with named fields"),
        ("q.yml", "question:\n- {text: А, kind: trap}", "q.yml: expected `questions:`"),
        ("q.yml", "- kind: trap\n  text: Доза #орбитамола", "q.yml:2: YAML takes # for a comment"),
        ("q.yml", "questions: {text: А}", "must be a list"),
        ("q.yml", "- {text: " + "а" * 3000 + ", kind: trap}", "q.yml:1: text: "),
        ("c.jsonl", '{"text": "А"}\n{"text": ', "c.jsonl:2: not valid JSON"),
        ("c.jsonl", '{"text": "А", "expected_keyword": ["б"]}', "did you mean `expected_keywords`"),
        ("c.jsonl", '{"text": "А", "expected_keywords": ["б"], "keywords_min": 2}', "more than there are"),
        ("c.jsonl", "\n", "c.jsonl: the file is empty"),
        ("c.jsonl", '{"text": "А", "coverage": "full"}', "c.jsonl:1: coverage: "),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_file_is_refused_with_its_line(base, name, text, message):
    with pytest.raises(KlinrekError, match=re.escape(message)):
        read(base, name, text)


@pytest.mark.parametrize(
    ("fields", "causes"),
    [
        ({}, []),
        ({"coverage": "not_covered"}, []),
        ({"expected_doc_section": "Приём терапевта"}, []),
        ({"expected_doc_section": "приём терапевта"}, ["section"]),
        ({"expected_doc_section": "Приём"}, ["section"]),
        ({"expected_keywords": ["ПРИЕМ", "2000 рублей"]}, []),
        ({"expected_keywords": ["приём", "скидка"]}, ["keywords"]),
        ({"expected_keywords": ["приём", "скидка"], "keywords_any": True}, []),
        ({"expected_keywords": ["акция", "скидка"], "keywords_any": True}, ["keywords"]),
        ({"expected_keywords": ["приём", "2000", "скидка"], "keywords_min": 2}, []),
        ({"expected_keywords": ["приём", "акция", "скидка"], "keywords_min": 2}, ["keywords"]),
        ({"expected_keywords": ["приём"], "expected_must_not": ["скидка", "РУБЛЕЙ"]}, ["forbidden"]),
    ],
)
def test_a_case_needs_its_section_and_its_keywords(fields, causes):
    hits = [Hit(id=name, document="Цены", section=name, excerpt="") for name in ("Оплата", "Приём терапевта")]
    text = "Приём стоит 2000\xa0рублей"
    prediction = Prediction(status="answered", text=text, confidence=1, citations=[], hits=hits, citation_faults=[])
    assert [failure.cause for failure in Case(text="Цена", **fields).failures(prediction)] == causes


def test_selection(base):
    read(base, "a.yml", "- {text: А, expected: a}\n- {text: Б, kind: trap}")
    listed = read(base, "b.jsonl", '{"text": "В", "intent": "prices"}\n{"text": "Г", "coverage": "partial"}')
    previous = dict(zip((label.key for label, _ in listed), ("passed", "failed", "error"), strict=False))

    def chosen(**filters):
        return "".join(label.text for label, _ in Selection(**filters).choose(listed, previous))

    assert chosen(kinds=("trap", "case")) == "БВГ"
    assert chosen(intents=("Prices",)) == "В"
    assert chosen(coverages=("partial",)) == "Г"
    assert chosen(ranges=("1,3-",)) == "АВГ"
    assert chosen(ranges=("2-3",), kinds=("case",)) == "В"
    assert (chosen(last=("failed",)), chosen(last=("new",))) == ("БВ", "Г")
    assert chosen(last=("failed",), kinds=("direct",)) == ""
    with pytest.raises(KlinrekError, match="matches this selection"):
        chosen(intents=("pricez",))
    with pytest.raises(KlinrekError, match="not a range"):
        chosen(ranges=("first",))
