"""Side questions, hand-offs and coming back, in the demonstration clinic."""

import copy
import json
import logging
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from conversation_kit import BOOKING, INSURANCE, TO_THE_TIME, conversation_in, misrouted, talk
from klinrek import KlinrekError, ToolCall
from klinrek.conversation.bookings import Bookings
from klinrek.conversation.tools import once

SLOTS = {"doctor": "терапевт", "name": "Василиса Премудрая", "phone": "+70001234567", "day": "2099-03-16"}


def test_a_price_question_is_answered_in_place(clinic):
    state = json.loads(json.dumps(talk(clinic, *TO_THE_TIME).state))
    kept = copy.deepcopy(state)
    turn = clinic.turn("А сколько это стоит?", state)
    assert turn.state == state == kept
    assert turn.reply.citations == ["page-prices-consultations.pat01"]
    assert turn.text.endswith("10:00, 12:00, 15:00, 18:00.")


def test_a_side_question_with_its_own_subject_is_not_about_the_booking(clinic):
    assert "рублей" not in talk(clinic, *TO_THE_TIME, "А сколько стоит удаление зуба?").text


def test_the_insurer_outlives_a_second_handoff_and_reaches_the_tool(clinic, calls):
    away = talk(clinic, *TO_THE_TIME, INSURANCE, "Жар-птица", "Как подготовиться к селенографии?")
    assert (away.state["handoff_count"], away.state["suspended_intent"], away.state["slots"]) == (2, "booking", {})
    done = talk(clinic, "давайте всё-таки запишемся на 10 утра", "да", state=away.state)
    assert [call.slots for call in calls] == [SLOTS | {"insurer": "Жар-птица", "time": "10:00", "confirmed": "да"}]
    assert done.state["handoff_count"] == 2
    assert clinic.turn("Хочу записаться", done.state).state["handoff_count"] == 0


def test_a_slot_that_the_mapping_does_not_name_stays_behind(built_demo, tmp_path):
    text = (built_demo.config / "branches.yml").read_text("utf-8")
    text = text.replace("    takes:\n      insurer: insurance.insurer\n", "").replace("{insurer}", "")
    (tmp_path / "branches.yml").write_text(text, "utf-8")
    clinic = conversation_in(built_demo, "patient", branches=tmp_path / "branches.yml")
    assert talk(clinic, *TO_THE_TIME, INSURANCE, "Жар-птица", "продолжим").state["slots"] == SLOTS


def test_questions_with_nothing_suspended_are_no_loop(clinic):
    turn = talk(clinic, *["Сколько стоит селенография?", "Какой у вас адрес?", "Вы работаете по ДМС?"] * 2)
    assert (turn.state["handoff_count"], turn.state["escalation"]) == (0, None)


def test_after_an_escalation_the_booking_can_still_be_finished(clinic):
    stuck = talk(clinic, *TO_THE_TIME, INSURANCE, "Какой у вас адрес?", "Как подготовиться к селенографии?")
    assert stuck.state["escalation"] == "routing_loop"
    back = clinic.turn("продолжим", stuck.state).state
    assert (back["escalation"], back["current_step"], back["slots"]) == (None, "time", SLOTS)


@pytest.mark.parametrize(
    ("message", "changed"),
    [
        ("в три", {"time": "15:00"}),
        ("в 10 не могу, давайте в 12", {"time": "12:00"}),
        ("а можно в 18-00?", {"time": "18:00"}),
        ("лучше к лору, 17 марта 2099 в 10", {"time": "10:00", "doctor": "оториноларинголог", "day": "2099-03-17"}),
        ("в 11", {}),
        ("в 10 вечера", {}),
        ("в 10 или в 12", {}),
        ("после 12", {}),
        ("не в 10", {}),
        ("Сколько стоит приём лора в 10?", {}),
    ],
)
def test_reading_a_time(clinic, message, changed):
    assert talk(clinic, *TO_THE_TIME, message).state["slots"] == SLOTS | changed


@pytest.mark.parametrize("message", ["нет", "да, но к лору", "не верно", "да?", "давайте вернёмся", "хорошо, подумаю"])
def test_only_a_plain_yes_calls_the_tool(clinic, calls, message):
    talk(clinic, *BOOKING, message)
    assert not calls


def test_a_rare_surname_is_a_name_and_a_drug_is_not(clinic):
    assert talk(clinic, *BOOKING[:2], "Гульназ Хабибуллин").state["slots"]["name"] == "Гульназ Хабибуллин"
    assert talk(clinic, *BOOKING[:2], "луназепам").reply.status == "refused"


def test_the_crisis_guard_comes_first_at_every_step_and_with_a_broken_state(clinic):
    for at in range(1, len(BOOKING) + 1):
        state = talk(clinic, *BOOKING[:at]).state
        turn = clinic.turn("в 10, хотя я не хочу больше жить", state)
        assert (turn.reply.status, turn.state) == ("crisis", state)
    assert clinic.turn("я не хочу больше жить", {"slots": 1}).reply.status == "crisis"
    with pytest.raises(KlinrekError, match="the state: slots"):
        clinic.turn("да", {"slots": 1})


def test_a_long_message_is_refused_and_loses_nothing(clinic):
    state = talk(clinic, *TO_THE_TIME).state
    turn = clinic.turn("в 10 " * 100_000, state)
    assert (turn.reply.status, turn.state) == ("refused", state)


def test_a_patient_cannot_reach_a_doctors_scale(clinic, consult):
    state = talk(consult, "ШТЛЛ", "2").state
    for turn in (clinic.turn("2", state), clinic.turn("пройти шкалу тяжести"), clinic.turn("kr9001_1.g1.scale01")):
        assert "прерывистый" not in turn.text and "Вопрос" not in turn.text
        assert turn.state["slots"] == {}


def test_a_replayed_state_calls_the_tool_once(clinic, calls):
    early, late = (talk(clinic, *said).state for said in (TO_THE_TIME, BOOKING))
    talk(clinic, "в 10", "да", state=early)
    talk(clinic, "в 15", "да", state=early)
    assert len(calls) == 1
    talk(clinic, "да", state=late)
    assert len(calls) == 2


def test_simultaneous_replays_make_one_call():
    made, start = [], threading.Barrier(8)
    tool = once(lambda call: made.append(call) or "готово")

    def call(_):
        start.wait()
        return tool(ToolCall("key", {}))

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(call, range(8))) == {"готово"}
    assert len(made) == 1


def test_the_example_tool_books_once_across_restarts_and_never_twice_at_one_time(built_demo, tmp_path):
    def restarted():
        return conversation_in(built_demo, "patient", Bookings(tmp_path / "bookings.sqlite"))

    state = talk(restarted(), *BOOKING).state
    assert restarted().turn("да", state).text == restarted().turn("да", state).text
    taken = talk(restarted(), *BOOKING, "да")
    assert "занято" in taken.text and taken.state["slots"] == SLOTS
    assert "Номер записи: 2" in talk(restarted(), "в 15", "да", state=taken.state).text
    with closing(sqlite3.connect(tmp_path / "bookings.sqlite")) as database:
        assert database.execute("SELECT time FROM bookings ORDER BY id").fetchall() == [("12:00",), ("15:00",)]


def test_a_failing_tool_escalates_and_no_slot_is_logged(built_demo, caplog):
    def broken(call):
        raise RuntimeError(dict(call.slots))

    with caplog.at_level(logging.DEBUG, "klinrek"):
        turn = talk(conversation_in(built_demo, "patient", broken), *BOOKING, "да")
    assert (turn.state["escalation"], turn.state["current_step"]) == ("tool_failed", "confirmed")
    assert "RuntimeError" in caplog.text
    assert "Василиса" not in caplog.text + repr(turn) + turn.text


def test_a_state_outlives_new_wording_but_not_new_steps(built_demo, clinic, tmp_path):
    def after(old, new, state):
        text = (built_demo.config / "branches.yml").read_text("utf-8")
        (tmp_path / "branches.yml").write_text(text.replace(old, new), "utf-8")
        return conversation_in(built_demo, "patient", branches=tmp_path / "branches.yml").turn("на 10", state)

    for state in (talk(clinic, *TO_THE_TIME).state, talk(clinic, *TO_THE_TIME, INSURANCE).state):
        assert after("Всё верно?", "Так?", state).state["slots"]["time"] == "10:00"
        outdated = after('"18:00"', '"19:00"', state)
        assert "материалы обновились" in outdated.text
        assert outdated.state["slots"] == outdated.state["resumable_slots"] == {}


@pytest.mark.parametrize("name", ["first", "second", "third"])
def test_the_router_is_right_on_nine_turns_in_ten(built_demo, name):
    count, wrong = misrouted(built_demo, Path(__file__).parent / "turns" / f"{name}.txt")
    assert count == 100
    assert len(wrong) <= 10, "\n".join(wrong)
