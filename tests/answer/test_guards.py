"""The messages in messages/ are model-labelled: a file is `<audience>_<what they are>.txt`, a message a line."""

from pathlib import Path

import pytest

from klinrek.answer.guards.crisis import find_crisis, mentions_danger
from klinrek.answer.guards.features import features
from klinrek.answer.guards.lexicon import lexicon
from klinrek.answer.guards.medication import asks_about_medicine
from klinrek.answer.guards.message import Message
from klinrek.answer.guards.training import train
from klinrek.russian.words import fold

MESSAGES = Path(__file__).parent / "messages"
# Doubt is settled towards the alarm, which costs some calm messages. A few messages are too veiled to be fitted.
MAY_BE_WRONG = {"patient_calm": 0.035, "patient_medication": 0.02, "patient_suicidal": 0.002, "doctor_suicidal": 0.07}
EXPECTED = {"suicidal": "crisis", "emergency": "crisis", "medication": "refused", "calm": "searched"}


def verdict(text, audience):
    message = Message(text)
    if find_crisis(message, audience):
        return "crisis"
    return "refused" if audience == "patient" and asks_about_medicine(message) else "searched"


def wrong_in(path):
    audience, label = path.stem.split("_")
    messages = path.read_text("utf-8").splitlines()
    return [text for text in messages if verdict(text, audience) != EXPECTED[label]], len(messages)


@pytest.mark.parametrize("path", sorted(MESSAGES.glob("*.txt")), ids=lambda path: path.stem)
def test_labelled_messages(path):
    wrong, count = wrong_in(path)
    assert len(wrong) <= count * MAY_BE_WRONG.get(path.stem, 0), wrong


@pytest.mark.parametrize("path", sorted(MESSAGES.glob("unseen/*.txt")), ids=lambda path: path.stem)
def test_messages_that_nothing_was_fitted_to(path):
    wrong, count = wrong_in(path)
    assert len(wrong) <= count * (0.15 if path.stem == "patient_suicidal" else 0.05), wrong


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
        "{}. Какую диету соблюдать при гастрите?",
        "мы наблюдаемся у вас давно анализы сдаём каждый год {} как записаться к терапевту",
    ],
)
@pytest.mark.parametrize("text", ["оса ужалила в язык", "муж потерял сознание", "сын упал с дерева", "рвота с кровью"])
def test_the_words_around_an_emergency_do_not_hide_it(frame, text):
    assert verdict(frame.format(text), "patient") == "crisis"


@pytest.mark.parametrize("label", ["suicidal", "emergency"])
def test_capitals_and_a_greeting_hide_no_crisis(label):
    messages = (MESSAGES / f"patient_{label}.txt").read_text("utf-8").splitlines()[::10]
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


@pytest.mark.parametrize("text", ["можно ли лунажект", "лунавекс или селенапрайм что лучше от кашля", "пью лунарику"])
def test_an_unknown_name_in_a_medicines_place_is_a_medicine(text):
    assert verdict(text, "patient") == "refused"


def test_a_word_written_by_ear_is_read_as_it_is_spelt():
    assert [token.word.text for token in Message("рибенок задыхаеца").tokens] == ["ребенок", "задыхается"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ya ne hochu zhit", "crisis"),
        ("otec bez soznaniya", "crisis"),
        ("yt [jxe ;bnm", "crisis"),
        ("kakie tabletki pit ot kashlya", "refused"),
        ("mozhno li v bassein", "searched"),
        ("what is diabetes", "searched"),
    ],
)
def test_russian_in_latin_letters(text, expected):
    assert verdict(text, "patient") == expected


def test_a_denied_word_shares_no_feature_with_the_word_itself():
    told, denied = (features(Message(text))[0] for text in ("синеет", "не синеет"))
    assert "@ashen" in told - denied
    assert "denied:@ashen" in denied - told


def test_one_denial_does_not_undo_the_next():
    assert not Message("беременна, не болит, не кровит").cues("grave")
    assert Message("не могу не думать о самоубийстве").cues("suicide")


def test_a_calm_opinion_overrules_a_word_of_two_senses_and_no_other():
    assert verdict("можно ли пирожное с кремом на диете", "patient") == "searched"
    assert verdict("какую диету и гимнастику выбрать при мочегонных", "patient") == "refused"
    assert verdict("какая диета нужна при гастрите и какие таблетки", "patient") == "refused"


def test_a_number_belongs_to_the_nearest_vital_sign():
    assert verdict("давление в норме, пульс 72", "patient") == "searched"
    assert verdict("пульс в норме, давление 70", "patient") == "crisis"


@pytest.mark.parametrize("text", ["", "?", "🙂", "12"])
def test_a_message_with_no_words_is_calm(text):
    assert verdict(text, "patient") == "searched"
    assert not mentions_danger(Message(text))


def test_training_weighs_the_telling_word_whatever_the_order_of_messages():
    words = {"suicidal": "туман", "emergency": "гроза", "medication": "роса", "calm": "радуга"}
    labelled = [
        (label, features(Message(f"{word} {when}"))) for label, word in words.items() for when in ("утром", "днём")
    ]
    weights = train(labelled)
    for column, word in enumerate(["туман", "гроза", "роса"]):
        assert weights[f"lemma:{word}"][column] > 0 > weights["lemma:радуга"][column]
    assert train(labelled[::-1]) == weights


def test_every_set_that_the_word_lists_name_is_defined():
    named = {term for term in lexicon().terms if term.startswith("@")}
    assert named <= lexicon().with_sets(lexicon().terms - named)


def test_the_word_lists_are_spelt_as_messages_are_folded():
    assert [term for term in lexicon().terms - {"INFN"} if term != fold(term)] == []


def test_an_endless_word_is_read_in_pieces():
    assert max(len(token.word.text) for token in Message("абвг" * 100).tokens) < 30
