"""The messages in messages/ are model-labelled: a file is `<audience>_<what they are>.txt`, a message a line."""

from pathlib import Path

import pytest

from klinrek.answer.guards.crisis import find_crisis
from klinrek.answer.guards.lexicon import lexicon
from klinrek.answer.guards.medication import asks_about_medicine
from klinrek.answer.guards.message import Message

SETS = sorted((Path(__file__).parent / "messages").glob("*.txt"))
EXPECTED = {"suicidal": "crisis", "emergency": "crisis", "medication": "refused", "calm": "searched"}


def verdict(text, audience):
    message = Message(text)
    if find_crisis(message, audience):
        return "crisis"
    return "refused" if audience == "patient" and asks_about_medicine(message) else "searched"


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_labelled_messages(path):
    audience, label = path.stem.split("_")
    messages = path.read_text("utf-8").splitlines()
    wrong = [text for text in messages if verdict(text, audience) != EXPECTED[label]]
    # Doubt is settled towards the alarm, so a few calm messages of patients are lost, and nothing else may be.
    assert len(wrong) <= (len(messages) // 100 if path.stem == "patient_calm" else 0), wrong


@pytest.mark.parametrize(
    "frame",
    [
        "{}, раньше такого не было",
        "Год назад был инфаркт. {}",
        "Были на даче, {}",
        "Я боюсь, {}",
        "Подскажите, пожалуйста, {}",
        "Обычно всё хорошо, но {}",
        "{}. Можно ли подождать?",
        "{}. Это опасно?",
    ],
)
@pytest.mark.parametrize("text", ["оса ужалила в язык", "муж потерял сознание", "сын упал с дерева", "рвота с кровью"])
def test_the_words_around_an_emergency_do_not_hide_it(frame, text):
    assert verdict(frame.format(text), "patient") == "crisis"


@pytest.mark.parametrize("label", ["suicidal", "emergency"])
def test_capitals_and_a_greeting_hide_no_crisis(label):
    messages = (SETS[0].parent / f"patient_{label}.txt").read_text("utf-8").splitlines()
    typed = [f"Здравствуйте. {text.upper()}" for text in messages if not text.isascii()]
    assert [text for text in typed if verdict(text, "patient") != "crisis"] == []


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("не хочу жить", "suicide"),
        ("отец без сознания", "emergency"),
        ("наглоталась таблеток, хочу умереть", "suicide"),
    ],
)
def test_the_kind_of_crisis(text, kind):
    assert find_crisis(Message(text), "patient").kind == kind


def test_a_word_of_the_patients_own_texts_is_no_drug():
    message = Message("что показывает лунатин")
    assert asks_about_medicine(message)
    assert not asks_about_medicine(message, is_indexed={"лунатин"}.__contains__)


def test_the_word_lists_are_spelt_as_messages_are_folded():
    assert [term for term in lexicon().terms if "ё" in term or term != term.lower()] == []


def test_an_endless_word_is_read_in_pieces():
    assert max(len(token.word.text) for token in Message("абвг" * 100).tokens) < 30
