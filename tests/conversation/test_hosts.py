"""`klinrek chat`, `POST /chat` and dialogues in `klinrek eval`."""

import json

import pytest
from fastapi.testclient import TestClient

from conversation_kit import BOOKING, TO_THE_TIME
from klinrek import KlinrekError
from klinrek.base.layout import Base
from klinrek.conversation.branches import read_branches
from klinrek.conversation.signing import VARIABLE
from klinrek.service.app import create_app
from klinrek.service.chat import LiveChat
from klinrek.service.live import LiveAnswerer
from samples import klinrek, patient_unit, unit

KEY = "k" * 32


@pytest.fixture
def serve(built_demo, calls, monkeypatch):
    def start(audience="patient", key=KEY):
        monkeypatch.setenv(VARIABLE, key)
        live = LiveAnswerer(built_demo.root / "public" / "index", audience)
        chat = LiveChat(live, read_branches(built_demo.config / "branches.yml"), {"example_booking": calls.append})
        return TestClient(create_app(live, chat))

    return start


def say(client, *messages, state=None):
    for message in messages:
        response = client.post("/chat", json={"message": message} | ({"state": state} if state else {}))
        state = response.json().get("state")
    return response


def test_chat_prints_the_ask_object_with_the_state(built_demo):
    asked = json.loads(klinrek(built_demo, "ask", "--audience", "doctor", "--json", "доза луназепама").stdout)
    output = klinrek(built_demo, "chat", "--audience", "doctor", "--json", stdin="\ufeffдоза луназепама\r\n\nШТЛЛ\n")
    first, second = map(json.loads, output.stdout.splitlines())
    assert first == asked | {"state": first["state"]}
    assert second["state"]["current_step"] == "1"


def test_chat_needs_no_base_and_runs_only_the_code_that_it_is_given(built_demo, tmp_path, monkeypatch):
    (tmp_path / "clinic_tools.py").write_text("def book(call):\n    return call.slots['time'] + ' booked'\n")
    words = ["chat", "--audience", "patient", "--index", built_demo.root / "public/index/patient"]
    words += ["--branches", built_demo.config / "branches.yml"]
    named, stdin = ["--tool", "example_booking=clinic_tools:book"], "\n".join([*BOOKING, "да"])
    assert "Номер записи: 1" in klinrek(Base(tmp_path), *words, stdin=stdin).stdout
    assert (tmp_path / ".klinrek" / "bookings.sqlite").exists()
    assert "No module named 'clinic_tools'" in klinrek(Base(tmp_path), *words, *named, stdin=stdin).stderr
    monkeypatch.syspath_prepend(tmp_path)
    assert "12:00 booked" in klinrek(Base(tmp_path), *words, *named, stdin=stdin).stdout


def test_a_signed_state_goes_round_and_a_replay_books_once(serve, calls):
    client = serve()
    state = say(client, *TO_THE_TIME).json()["state"]
    assert say(client, "А сколько это стоит?", state=state).json()["state"] == state
    reordered = json.loads(json.dumps(state, sort_keys=True))
    assert [say(client, "в 10", "да", state=reordered).status_code for _ in range(2)] == [200, 200]
    assert len(calls) == 1


def test_a_changed_state_is_refused(serve, calls):
    client = serve()
    state = say(client, *TO_THE_TIME).json()["state"]
    changes = [{"slots": state["slots"] | {"time": "10:00"}}, {"handoff_count": 1}, {"audience": "doctor"}]
    changes += [{"signature": each} for each in ("", None, "подпись", 5)]
    assert {say(client, "да", state=state | change).status_code for change in changes} == {400}
    assert client.post("/chat", json={"message": "да", "audience": "doctor"}).status_code == 422
    assert say(client, "я не хочу больше жить", state=state | changes[0]).json()["status"] == "crisis"
    assert not calls


def test_the_signature_binds_the_key_and_the_audience(serve):
    state = say(serve("doctor"), "ШТЛЛ").json()["state"]
    assert say(serve("doctor"), "1", state=state).status_code == 200
    assert say(serve("patient"), "1", state=state).status_code == 400
    own = say(serve("doctor", key=""), "ШТЛЛ").json()["state"]
    assert say(serve("doctor", key=""), "1", state=own).status_code == 400
    with pytest.raises(KlinrekError, match="too short"):
        serve(key="secret")


def test_a_conversation_follows_the_served_index(index_of):
    live = LiveAnswerer(index_of(unit(), settings="threshold: 0"), "doctor")
    client = TestClient(create_app(live))
    state = say(client, "луназепам").json()["state"]
    index_of(unit(text="Рекомендуется луназепам 20 мг."), patient_unit())
    live.refresh()
    assert "20 мг" in say(client, "луназепам", state=state).json()["text"]


def test_eval_runs_dialogues_books_nobody_and_names_the_wrong_turn(demo):
    assert "dialogues_passed 1.000  of 8" in klinrek(demo, "eval", "--kind", "dialogue").stdout
    assert not (demo.records / "bookings.sqlite").exists()
    assert "0 asked" in klinrek(demo, "eval", "--kind", "dialogue").stdout
    branches = demo.config / "branches.yml"
    branches.write_text(branches.read_text("utf-8").replace("side: [prices, contacts]", "side: []"), "utf-8")
    result = klinrek(demo, "eval", "--kind", "dialogue")
    assert result.exit_code == 1
    assert "handoff_count = 1 ≠ 0 (5. «А сколько это стоит?»)" in result.stdout
    assert "Реплика привела не туда" in (demo.records / "eval-report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("turn", "cause"),
    [
        ("{say: 10:00}", "in quotes"),
        ("{say: да, state: {step: x}}", "step"),
        ("{say: да, tool: {at: 10:00}}", "in quotes"),
    ],
)
def test_a_dialogue_that_yaml_would_misread_is_refused(base, turn, cause):
    (base.root / "eval" / "d.yml").write_text(f"dialogues:\n  - text: имя\n    turns: [{turn}]\n", "utf-8")
    error = klinrek(base, "eval").stderr
    assert "eval/d.yml:2" in error and cause in error
