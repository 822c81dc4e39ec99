import pytest

from tables_kit import table, units_under

HEADING = "Приложение Г1. Шкала сонливости"
PASSPORT = "Название на русском языке: шкала сонливости\n!b Содержание (шаблон):"
SIGNS = table("Признак | Баллы\nЗевота | 1\nДремота | 2\nХрап | 1\nСон стоя | 20")


def scale(*parts):
    (unit,) = (unit for unit in units_under(HEADING, PASSPORT, *parts) if unit.type == "scale")
    return unit


def points(unit):
    return [[option.points for option in item.options] for item in unit.items]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (["Признак | Баллы\nЗевота | 1,5\nБодрость | –2\nИтого | 3"], [[1.5, 0], [-2, 0]]),
        (["Признак | Ответ | Баллы\nСон | есть | 0\n^ | нет | 2\nСвет | мил | 0\n | нет | 1"], [[0, 2], [0, 1]]),
        (["Ответ | Баллы\nСон | <\nесть | 0\nнет | 2\nСвет | <\nмил | 0\nнет | 1"], [[0, 2], [0, 1]]),
        (["Признак | 1 балл | 2 балла\nСон | есть | нет\nПульс | <60 | ≥60"], [[1, 2], [1, 2]]),
        (["Признак | Баллы | < | <\n^ | 0 | 1 | 2\nСон | есть | плох | нет\nПульс | 60 | | 90"], [[0, 1, 2], [0, 2]]),
        (["№ | Вопрос | Да | Нет\n1 | Спите? | +2 | -1\n2 | Храпите? | 1 | 0"], [[2, -1], [1, 0]]),
        (["Вопрос | Никогда | Иногда | Часто\nСпите? | 0 | 1 | 2\nХрапите? | 0 | 1 | 2"], [[0, 1, 2], [0, 1, 2]]),
        (["Баллы | Сон | Свет\n0 | есть | мил\n1 | нет | колет"], [[0, 1], [0, 1]]),
        (["Балл | Описание\n0 | Бодр\n1 | Зевает\n2 | Дремлет\n3 | Спит"], [[0, 1, 2, 3]]),
        (["Когда читаю | 0 1 2\nКогда еду | 0 1 2"], [[0, 1, 2], [0, 1, 2]]),
        (["Задание | Оценка\nНазвать день | 0–1\nСосчитать овец | 0–2"], [[0, 1], [0, 1, 2]]),
        (["Сон | Свет\nЕсть – 1 балл¶Нет – 2 балла | Мил – 1 балл¶Колет – 3 балла"], [[1, 2], [1, 3]]),
        (["1 | Сон | 0 – есть¶1 – нет\n2 | Свет | 0 – мил¶2 – колет"], [[0, 1], [0, 2]]),
        (["Вопрос | Оценка\n1. Сон¶0 – есть¶1 – нет |\n2. Свет¶0 – мил¶2 – колет |"], [[0, 1], [0, 2]]),
        (
            ["Признак | Баллы\nЗевота | 1\nХрап | 2", "Признак | Баллы\nЛень | 1\nСон | 1"],
            [[1, 0], [2, 0], [1, 0], [1, 0]],
        ),
    ],
)
def test_items_in_a_table(content, expected):
    assert points(scale(*map(table, content))) == expected


@pytest.mark.parametrize(
    "content",
    [
        "1. Сон\n0 - крепкий\n2 - чуткий\n2. Свет\n0 - мил\n1 - колет",
        "Сон\n• Крепкий – 0 баллов\n• Чуткий – 2 балла\nСвет\n• Мил – 0 баллов\n• Колет – 1 балл",
        "1. Сон\nКрепкий (0)\nЧуткий (2)\n2. Свет\nМил (0)\nКолет (1)",
        "1. Сон\n0 крепкий\n2 чуткий\n2. Свет\n0 мил\n1 колет",
    ],
)
def test_items_in_lines(content):
    unit = scale(content)
    assert points(unit) == [[0, 2], [0, 1]]
    assert unit.items[1].text.endswith("Свет") and unit.items[1].options[1].text.lower() == "колет"


def test_yes_and_no_score_only_when_the_key_says_how():
    questions = table("Спите днём? | Да / Нет\nЗеваете? | Да / Нет")
    assert points(scale(questions, "Ключ: за каждый положительный ответ начисляется 1 балл.")) == [[1, 0], [1, 0]]
    assert not scale(questions).items


def test_variants_of_an_item_are_not_added_up():
    unit = scale(table("Речь | Речь (у детей)\nЯсная – 2 балла¶Нет – 1 балл | Лепет – 2 балла¶Нет – 1 балл"))
    assert [option.text for option in unit.items[0].options] == ["Ясная", "Нет", "Лепет (у детей)", "Нет (у детей)"]
    assert len(unit.items) == 1


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("0–3 балла – норма;\n3–6 баллов – дремота;\nболее 9 баллов – сон.", [(0, 3), (3, 6), (10, None)]),
        ("2 балла и менее – норма, 3-4 балла – дремота, ≥5 баллов – сон.", [(None, 2), (3, 4), (5, None)]),
        ("• 9—8 баллов — норма\n• 7 баллов — дремота\n• <7 баллов — сон", [(8, 9), (7, 7), (None, 6)]),
        ("Каждый признак оценивается от 0 до 2 баллов. Норма (0-2 балла), дремота (3-5 баллов).", [(0, 2), (3, 5)]),
        ("Норма – 0-2 балла\nДремота – 3-5 баллов", [(0, 2), (3, 5)]),
        ("Сумма баллов 0–2 соответствует норме, 3–5 – дремоте, 6 и более – сну.", [(0, 2), (3, 5), (6, None)]),
        ("При сумме 0–2 балла риск низкий, при сумме 3–5 баллов риск высокий.", [(0, 2), (3, 5)]),
        ("0–2 – норма, 3 – дремота; 4 и более – сон.", [(0, 2), (3, 3), (4, None)]),
        ("Если сумма составляет 4 и более баллов, человек спит.", [(4, None)]),
        (table("Баллы | Оценка\n0-2 | норма\n> 2 | дремота"), [(0, 2), (3, None)]),
        (table("Состояние | Норма | Дремота\nСумма баллов | 0-2 | 3-5"), [(0, 2), (3, 5)]),
    ],
)
def test_the_key_is_kept_as_printed(key, expected):
    unit = scale(SIGNS, "Ключ (интерпретация):", key)
    assert [(band.min, band.max) for band in unit.bands] == expected
    assert len(unit.items) == 4 and all(band.label for band in unit.bands)


def test_a_label_may_come_before_its_band():
    unit = scale(SIGNS, "Ключ: сон соответствует 6-9 баллам; дремота - 3-5 баллам.")
    assert [(band.min, band.label) for band in unit.bands] == [(6, "сон соответствует"), (3, "дремота")]


def test_the_key_may_be_the_last_rows_of_the_table():
    unit = scale(table("Признак | Баллы\nЗевота | 1\nХрап | 2\nВероятность сна | <\nНизкая | 0–1\nВысокая | ≥2"))
    assert points(unit) == [[1, 0], [2, 0]]
    assert [(band.min, band.max, band.label) for band in unit.bands] == [(0, 1, "Низкая"), (2, None, "Высокая")]


@pytest.mark.parametrize(
    "parts",
    [
        [table("Признак | Баллы\nЗевота | 1\nХрап | З")],
        [table("Признак | Баллы\nЗевота | 1\nХрап |\nЛень | 1")],
        [table("Неделя | Мало | Много\n33 | 1.18 | 1.28\n34 | 1.22 | 1.32")],
        ["1. Сон\n0 - крепкий\n1 - чуткий\n3. Свет\n0 - мил\n1 - колет"],
        [SIGNS, "Шкала состоит из 5 пунктов."],
        [SIGNS, "Максимальный балл равен 30."],
        [SIGNS, "Сумму баллов умножают на 4."],
        [SIGNS, "Ключ: 0–30 баллов – норма, 31–60 баллов – сон."],
    ],
)
def test_a_scale_that_leaves_doubt_keeps_its_text_and_gets_no_items(parts):
    units = units_under(HEADING, PASSPORT, *parts)
    assert (units[0].type, units[0].items, units[0].remarks[0].code) == ("scale", [], "scale_unreadable")
    assert [unit.rows for unit in units[1:]] == [part.table.rows for part in parts if not isinstance(part, str)]


def test_scales_under_one_heading_are_told_apart():
    heading = "Приложение Г1-ГN. Шкалы оценки, вопросники и другие оценочные инструменты"
    units = units_under(heading, "!b Г1. Шкала сна", PASSPORT, SIGNS, "!b Г2. Шкала света", PASSPORT, SIGNS)
    assert [(unit.title, unit.path[1:]) for unit in units] == [
        ("Шкала сна", ["Г1. Шкала сна"]),
        ("Шкала света", ["Г2. Шкала света"]),
    ]


def test_a_captioned_scale_outside_the_appendix():
    (unit,) = units_under("", "Таблица 4. Шкала сна", SIGNS, "0–2 балла – норма, 3 балла и более – сон.")
    assert (unit.type, unit.title, len(unit.items), len(unit.bands)) == ("scale", "Шкала сна", 4, 2)
