"""Scales and algorithms in a conversation."""

from itertools import product

import pytest

from conversation_kit import talk
from klinrek import Conversation
from klinrek.conversation.options import chosen
from samples import unit

SCALE, ALGORITHM = "kr9001_1.g1.scale01", "kr9001_1.b.alg01"
BANDS = [{"max": 0.3, "label": "легко"}, {"min": 2, "max": 3, "label": "средне"}, {"min": 3, "label": "тяжело"}]
FIRST_PERSON = "Я хочу покончить с собой"


def scale(unit_id=SCALE, points=(0.1, 0.9, 1.8, 2.8), **fields):
    options = [{"text": f"степень {letter}", "points": each} for letter, each in zip("абвг", points, strict=True)]
    mood = [{"text": "Таких мыслей нет", "points": 0}, {"text": FIRST_PERSON, "points": 0.2}]
    items = [{"text": "Свечение", "options": options}, {"text": "Мысли", "options": mood}]
    defaults = {"type": "scale", "title": "Шкала свечения", "text": "Шкала свечения", "items": items, "bands": BANDS}
    return unit(unit_id, **defaults | fields)


def doctor(index, **options):
    return Conversation.load(index, audience="doctor", **options)


def test_every_result_of_the_demonstration_scale_is_its_units(consult):
    data = consult.answerer.index("doctor").find(SCALE).unit
    for path in product(*(range(len(item.options)) for item in data.items)):
        turn = talk(consult, "ШТЛЛ", *(str(place + 1) for place in path))
        total = sum(item.options[place].points for item, place in zip(data.items, path, strict=True))
        assert f"Сумма баллов: {total}." in turn.text
        for band in data.bands:
            assert (f"«{band.label}»" in turn.text) == (band.min <= total <= band.max)
        assert turn.reply.citations == [SCALE] and "Источник: «" in turn.text


def test_gaps_and_overlaps_of_a_key_are_said(index_of):
    talker = doctor(index_of(scale()))
    results = [talk(talker, "шкала свечения", first, "2").text for first in "1234"]
    assert "Сумма баллов: 0,3.\nПо ключу: «легко» (не более 0,3)" in results[0]
    assert "В ключе нет строки для этой суммы" in results[1] and "По ключу" not in results[1]
    assert "По ключу: «средне» (от 2 до 3)" in results[2]
    assert "подходит несколько:\n«средне» (от 2 до 3)\n«тяжело» (от 3)" in results[3]


def test_choosing_an_option_is_no_crisis_but_the_same_words_elsewhere_are(index_of):
    talker = doctor(index_of(scale(bands=[])))
    assert "Ключ этой шкалы не размечен" in talk(talker, "шкала свечения", "1", FIRST_PERSON).text
    assert talk(talker, "шкала свечения", FIRST_PERSON).reply.status == "crisis"
    assert talk(talker, "шкала свечения", "1", f"{FIRST_PERSON}, и это не про шкалу").reply.status == "crisis"


def test_an_unreviewed_scale_is_walked_only_in_a_draft_and_says_so(index_of):
    assert doctor(index_of(unit(), held_back=[scale()])).turn("шкала свечения").state["current_step"] is None
    draft = doctor(index_of(unit(), held_back=[scale()], draft=True), draft=True)
    assert talk(draft, "шкала свечения", "1").text.startswith("Черновик")


def test_answers_to_an_older_edition_of_a_scale_are_not_scored(index_of):
    state = talk(doctor(index_of(scale())), "шкала свечения", "1").state
    assert "Сумма баллов" in doctor(index_of(scale(), unit())).turn("1", state).text
    turn = doctor(index_of(scale(points=(3, 2, 1, 0)))).turn("1", state)
    assert "материалы обновились" in turn.text and "Сумма" not in turn.text


def test_scales_of_one_name_are_listed_and_not_guessed(index_of):
    talker = doctor(index_of(scale(), scale("kr9001_1.g2.scale01", points=(3, 2, 1, 0))))
    listed = talker.turn("шкала свечения")
    assert listed.state["current_intent"] is None and "[kr9001_1.g2.scale01]" in listed.text
    assert talker.turn("kr9001_1.g2.scale01").state["current_intent"] == "kr9001_1.g2.scale01"


def test_a_step_back_and_a_scale_inside_an_algorithm(consult):
    turn = talk(consult, "алгоритм ведения", "да", "пройти ШТЛЛ", "3", "назад", "1", "1", "1", "1")
    assert "Сумма баллов: 0." in turn.text and turn.text.endswith("6 баллов и более по ШТЛЛ?\n1) Да\n2) Нет")
    assert (turn.state["current_intent"], turn.state["current_step"]) == (ALGORITHM, "severity")


def test_an_algorithm_may_loop(index_of):
    steps = [
        {"id": "wait", "text": "Наблюдать сутки", "branches": [{"to": "ask"}]},
        {"id": "ask", "text": "Прошло?", "branches": [{"label": "Нет", "to": "wait"}, {"label": "Да", "to": "end"}]},
        {"id": "end", "text": "Выписать"},
    ]
    talker = doctor(index_of(unit(ALGORITHM, type="algorithm", title="Алгоритм", text="Алгоритм", steps=steps)))
    assert "Шаг: Наблюдать сутки" in talk(talker, "алгоритм", "нет", "нет").text
    assert "Итог: Выписать" in talk(talker, "алгоритм", "нет", "нет", "да").text


def test_with_no_branches_a_question_gets_the_answerers_reply(built_demo):
    talker = doctor(built_demo.root / "public" / "index")
    for question in ("Начальная доза луназепама", "Есть ли вакцина от лунной лихорадки?", "лунная лихорадка"):
        assert talker.turn(question).reply == talker.answerer.ask(question, audience="doctor")


HEAT, SLEEP = ["ниже 38 °C", "от 38 до 39 °C", "выше 39 °C"], ["не нарушен", "прерывистый", "отсутствует"]


@pytest.mark.parametrize(
    ("message", "options", "place"),
    [
        ("от 38 до 39", HEAT, 1),
        ("Выше 39°C.", HEAT, 2),
        ("38,5", HEAT, None),
        ("38 °C", HEAT, None),
        ("выше 38", HEAT, None),
        ("4", HEAT, None),
        ("0", HEAT, None),
        ("2", SLEEP, 1),
        ("2 балла", SLEEP, 2),
        ("7 баллов", SLEEP, None),
        ("сон прерывистый", SLEEP, 1),
        ("нарушен", SLEEP, None),
        ("не прерывистый", SLEEP, None),
        ("нет", SLEEP, None),
        ("да", ["нет", "есть"], 1),
        ("не было", ["Да", "Нет"], 1),
        ("да нет", ["Да", "Нет"], None),
        ("не знаю", ["Да", "Нет"], None),
        ("лёгкая", ["Очень легкая", "Легкая"], 1),
        ("1", ["Отсутствие", "1", "Выражено"], None),
        ("2", ["0 – нет", "1 – слабо", "2 – сильно"], None),
        ("2", ["1 – слабо", "2 – сильно"], 1),
        ("1", ["нет", "1–2 приступа", "3 и более"], None),
        ("3", ["реже", "от 2 до 4 раз", "чаще"], None),
        ("2", ["нет", "1–2 приступа", "3 и более"], 1),
        ("вариант 1", ["Отсутствие", "1", "Выражено"], 0),
    ],
)
def test_an_option_is_chosen_only_beyond_doubt(message, options, place):
    assert chosen(message, "Сон", options, range(len(options))) == place
