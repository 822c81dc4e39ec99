"""The branches file as people write it, and the values that steps read."""

import datetime

import pytest

from klinrek import Conversation, KlinrekError
from klinrek.conversation import values
from klinrek.conversation.branches import read_branches

FORM = "branches:\n  call:\n    audience: patient\n    cues: перезвоните\n    done: Готово\n    steps:\n"
TIME = "      - {slot: at, kind: time, ask: Когда, options: [9:30, 10:00, 11, 12.30, '13-00']}\n"


def read(tmp_path, text):
    (tmp_path / "branches.yml").write_bytes(text.encode())
    return read_branches(tmp_path / "branches.yml")


def test_times_that_yaml_takes_for_numbers_in_a_file_from_windows(tmp_path):
    branch = read(tmp_path, "\ufeff" + (FORM + TIME).replace("\n", "\r\n")).branches["call"]
    assert list(branch.steps[0].options) == ["09:30", "10:00", "11:00", "12:30", "13:00"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("branches: {a: {title: Цены}}", "give `audience`"),
        ("branches: {a: {path: [x]}}", "branches.a.path"),
        ("branches: {a: {audience: patient, side: [b]}}", "`b`, which is no branch"),
        ("branches: {a: {audience: patient, closing: Примите луназепам 5 мг}}", "patients would read this"),
        ("texts: {greeting: Примите луназепам 5 мг}", "patients would read this"),
        ("texts: {paused: '{title.__class__}'}", "cannot be filled in"),
        ("branches: {a: {}, a: {}}", "`a` is given twice"),
        ("branches: !!python/object/apply:os.getcwd []", "not valid YAML"),
        (FORM + TIME + TIME, "the slot `at` is given twice"),
        (FORM + TIME + "    tool: os:getcwd\n", "branches.call.tool"),
        (FORM + TIME + "    takes: {x: other.x}\n", "no branch's slot"),
        (FORM + TIME.replace("Когда", "'{name}'"), "{name} cannot be filled in"),
        (FORM + "      - {slot: who, kind: name, ask: Кто}\n    subject: '{who}'\n", "{who} cannot be filled in"),
    ],
)
def test_a_fault_is_named(tmp_path, text, cause):
    with pytest.raises(KlinrekError, match=r"branches\.yml") as error:
        read(tmp_path, text)
    assert cause in str(error.value)


def test_a_tool_must_be_registered_before_anyone_is_asked_for_a_name(built_demo):
    with pytest.raises(KlinrekError, match="`example_booking`, which is not registered"):
        Conversation.load(
            built_demo.root / "public/index", audience="patient", branches=built_demo.config / "branches.yml"
        )


def test_a_doctors_branch_does_not_exist_for_patients(built_demo, tmp_path):
    read(tmp_path, "branches: {kit: {audience: doctor, title: Укладка, cues: укладка, opening: Луназепам в сейфе}}")
    for audience in ("doctor", "patient"):
        talker = Conversation.load(
            built_demo.root / "public/index", audience=audience, branches=tmp_path / "branches.yml"
        )
        said = talker.turn("укладка").text + talker.turn("здравствуйте").text
        assert ("Луназепам" in said) == ("Укладка" in said) == (audience == "doctor")


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("послезавтра", "2030-01-04"),
        ("в среду", "2030-01-09"),
        ("в пятницу", "2030-01-04"),
        ("1 января", "2031-01-01"),
        ("на 5-е мая", "2030-05-05"),
        ("05.03.30", "2030-03-05"),
        ("30 февраля", None),
        ("01.01.2020", None),
    ],
)
def test_days(text, day):
    assert values.dates(text, datetime.date(2030, 1, 2)).values == ({day} if day else set())


@pytest.mark.parametrize("text", ["8 (000) 123-45-67", "+7 000 1234567", "номер 0001234567", "70001234567"])
def test_phones(text):
    assert values.phones(text).values == {"+70001234567"}


@pytest.mark.parametrize(
    ("text", "name"),
    [("меня зовут ольга ким", "Ольга Ким"), ("Мария Заяц", "Мария Заяц"), ("не скажу", None), ("Иван?", None)],
)
def test_names(text, name):
    assert values.name_in(text) == name
