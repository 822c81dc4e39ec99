"""Routing through a model, against a local server."""

import json

import pytest

from answer_kit import model_server
from conversation_kit import BOOKING, TO_THE_TIME, conversation_in, talk


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with model_server() as running:
        running.reply = "DO booking"
        yield running


@pytest.fixture
def clinic(built_demo, server, calls, tmp_path):
    (tmp_path / "answers.yml").write_text(json.dumps({"model": server.settings("openai").model_dump()}))
    return conversation_in(built_demo, "patient", calls.append, settings=tmp_path / "answers.yml")


def test_the_model_finds_a_topic_that_has_no_cue(clinic):
    assert clinic.turn("Мне бы как-нибудь к вам заскочить").state["current_step"] == "doctor"


def test_it_stays_only_when_the_model_and_the_branch_agree(clinic, server):
    state = talk(clinic, *TO_THE_TIME).state
    server.reply = "STAY"
    assert clinic.turn("в 10, если успею с работы", state).state["current_step"] == "confirmed"
    assert clinic.turn("Стоп, что такое лунная лихорадка?", state).move == "handoff"
    server.reply = "ASK insurance"
    assert clinic.turn("в 10, если работодатель оплатит", state).state["current_intent"] == "insurance"


@pytest.mark.parametrize(("reply", "status"), [("DO kr9001_1.g1.scale01", 200), ("Не знаю", 200), ("", 500)])
def test_the_rules_decide_when_the_model_fails(clinic, server, reply, status):
    server.reply, server.status = reply, status
    turn = clinic.turn("Хочу записаться")
    assert turn.state["current_intent"] == "booking"
    assert turn.reply.fallback.startswith("routing: ")


def test_no_personal_slot_reaches_the_model(clinic, server):
    state = talk(clinic, *BOOKING[:2], "ну пишите что ли жужуна", "жужуна гвритишвили", *BOOKING[3:]).state
    assert state["slots"]["name"] == "Жужуна Гвритишвили"
    server.reply = "ASK prices"
    clinic.turn("а для жужуны сколько стоит приём? ответьте на 8 000 123-45-67", state)
    sent = json.dumps(server.requests, ensure_ascii=False).lower()
    assert "сколько стоит" in sent
    assert not any(part in sent for part in ("жужун", "гвритишвили", "123-45", "1234567"))


def test_a_crisis_never_waits_for_the_model(clinic, server):
    assert clinic.turn("я не хочу больше жить").reply.status == "crisis"
    assert not server.requests
