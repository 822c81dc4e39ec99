import pytest

from klinrek.read.blocks import Block, Table
from tables_kit import table, units_under

REFERENCE = "Приложение А3. Справочные материалы"
QUALITY = "Критерии оценки качества медицинской помощи"


def doses(text):
    return [(unit.drugs[0], unit.dose) for unit in units_under(REFERENCE, table(text)) if unit.type == "dose_row"]


def test_a_dose_row_reads_on_its_own():
    rows = "Препарат | Доза, мг/сут | Ссылки\nПервая линия | < | <\n#Сертралин**¹ | 50–200 | [3]\nТразодон | 100 | [4]"
    first, second = units_under(REFERENCE, "Таблица 2\nДозы для взрослых", table(rows), "¹ Только утром.")
    assert (
        first.text
        == "Таблица 2 Дозы для взрослых\nПервая линия\nПрепарат: #Сертралин**¹\nДоза, мг/сут: 50–200\nСсылки: [3]"
    )
    assert (first.dose, first.off_label, first.zhnvlp) == ("50–200 мг/сут", ["сертралин"], ["сертралин"])
    assert (first.comment, second.comment) == ("¹ Только утром.", None)
    assert first.contains_dose and first.refs == [3]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Препарат | Начальная доза | Целевая доза\nАтенолол¶Соталол | 25 мг 80 мг | 100 мг¶160 мг",
            [
                ("атенолол", "Начальная доза: 25 мг; Целевая доза: 100 мг"),
                ("соталол", "Начальная доза: 80 мг; Целевая доза: 160 мг"),
            ],
        ),
        ("Препарат | Доза, мг/сут.\nАтенолол | 50", [("атенолол", "50 мг/сут")]),
        ("Препарат | Максимальная доза\nАтенолол | 100 мг", [("атенолол", "Максимальная доза: 100 мг")]),
        (
            "Препарат | Возраст | Доза\nАтенолол | Дети | 5 мг\n^ | Взрослые | 50 мг",
            [("атенолол", "Дети: 5 мг\nВзрослые: 50 мг")],
        ),
        ("Препарат | Доза\nАтенолол | 5 мг внутрь\n | 1 мг в вену", [("атенолол", "5 мг внутрь\n1 мг в вену")]),
        ("Препарат | Доза\nАтенолол | 50 мг\nСоталол | ^", [("атенолол", "50 мг"), ("соталол", "50 мг")]),
        (
            "Группа | Препараты\nПервая | Атенолол (50 мг/сут)¶Соталол 80 мг/сут",
            [("атенолол", "50 мг/сут"), ("соталол", "80 мг/сут")],
        ),
        ("Препарат | Доза\nАтенолол** + соталол** | 5 мг¶8 мг", [("атенолол", "Атенолол** 5 мг\n+ соталол** 8 мг")]),
        ("Препарат | Доза\nЛеводопа + бенсеразид** | 125 мг¶250 мг", [("леводопа", "125 мг\n250 мг")]),
        ("Препарат | Доза\nАтенолол без соталола | 25 мг¶50 мг", [("атенолол", "25 мг\n50 мг")]),
        ("Препарат | Доза\nКвазимурен¶Атенолол | 5 мг¶50 мг", [("квазимурен", "5 мг"), ("атенолол", "50 мг")]),
        (
            "Препарат | Доза, мг\nАтенолол | 50\nПрепарат | Доза, мкг\nДигоксин | 125",
            [("атенолол", "50 мг"), ("дигоксин", "125 мкг")],
        ),
        ("Препарат | Доза (мг, сут)\nАтенолол | 50", [("атенолол", "Доза (мг, сут): 50")]),
        (
            "Препарат | Доза | <\n | утром | на ночь\nАтенолол | 50 мг | 5 мг",
            [("атенолол", "Доза, утром: 50 мг; Доза, на ночь: 5 мг")],
        ),
        (
            "Возраст | Доза атенолола\n3 года | 5 мг\n9 лет | 9 мг",
            [("атенолол", "Возраст 3 года: Доза атенолола: 5 мг\nВозраст 9 лет: Доза атенолола: 9 мг")],
        ),
        ("АС | Атенолол 50 мг + соталол 80 мг", [("атенолол", "Атенолол 50 мг + соталол 80 мг")]),
        ("Препарат | Доза\nКвазимурен | 5 мг\nАтенолол | 50 мг", [("квазимурен", "5 мг"), ("атенолол", "50 мг")]),
    ],
)
def test_layouts_of_doses(text, expected):
    assert doses(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Препарат | Доза\nАтенолол¶Соталол | Взрослым 50 мг¶Детям 5 мг",
        "Препарат | Доза\nАтенолол¶Соталол¶Метопролол | 50 мг¶80 мг",
        "Препарат | Состав\nАтенолол | 50 мг в таблетке",
        "Препарат | Токсическая доза\nАтенолол | 5000 мг",
        "Препарат | Действие\nИнсулин лизпро** 100 ЕД/мл | 4 часа",
        "Препарат | Доза\nБета-блокаторы, кроме соталола | 50 мг",
        "Препарат | Доза\nАнтациды¶Омепразол | 15 мл¶20 мг",
        "Препарат | Доза\nАтенолол¶Соталол | 50 мг¶2 раза в сутки",
        "Препарат | Доза\nАтенолол | 50 мг¶80 мг\nСоталол | ^",
        "Препарат | Возраст | Доза\nАтенолол или соталол | Дети | 5 мг\n^ | Взрослые | 50 мг",
        "Препарат | Доза, мг\nДети (мг/кг) | <\nСоталол | 2",
        "Препарат | Доза\nМорфин | 9 мг налоксона",
        "Возраст | Доза\nДети | 5 мг\nВзрослые | 50 мг",
        "Продукт | Порция\nХлеб | 20 г\nСыр | 30 г",
    ],
)
def test_a_doubtful_dose_stays_a_table(text):
    (unit,) = units_under(REFERENCE, table(text))
    assert (unit.type, unit.rows) == ("table", table(text).table.rows)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Препарат | Доза | Замена | Доза\nАтенолол | 50 мг | Соталол | 80 мг",
            {"атенолол": "50 мг", "соталол": "80 мг"},
        ),
        ("Токсикант | Антидот | Доза\nМорфин | Налоксон | 9 мг", {"налоксон": "9 мг"}),
        ("Препарат | Доза\nАтенолол, таблетки 25 мг | 50 мг", {"атенолол": "50 мг"}),
        ("Возраст | Доза\nАтенолол | <\nДети | 5 мг\nВзрослые | 50 мг", {"атенолол": "Дети: 5 мг\nВзрослые: 50 мг"}),
        (
            "Показатель | Атенолол | Соталол\nДоза | 50 мг | 80 мг",
            {"атенолол": "Доза: 50 мг", "соталол": "Доза: 80 мг"},
        ),
        ("Препарат | СКФ <30 мл/мин\nАтенолол | 25 мг", {"атенолол": "СКФ <30 мл/мин: 25 мг"}),
        ("Препарат | Доза соталола\nАтенолол | 80 мг", {}),
    ],
)
def test_a_dose_goes_to_its_own_drug(text, expected):
    units = units_under(REFERENCE, table(text))
    assert {unit.drugs[0]: unit.dose for unit in units if unit.type == "dose_row"} == expected


def test_regimens_listed_in_one_column_keep_their_subheading():
    units = units_under(REFERENCE, table("Ночные\n– атенолол 50 мг;¶– соталол 80 мг + дигоксин 125 мкг"))
    assert [(unit.type, unit.text) for unit in units] == [
        ("dose_row", "Ночные\nатенолол 50 мг;"),
        ("dose_row", "Ночные\nсоталол 80 мг + дигоксин 125 мкг"),
    ]


def test_regimens_that_complete_a_dose_above_them_stay_a_table():
    (unit,) = units_under(REFERENCE, table("Дигоксин 125 мкг с одним из:¶– атенолол 50 мг;¶– соталол 80 мг"))
    assert unit.type == "table"


@pytest.mark.parametrize("caption", [" Таблица 2. Резервные средства", "\n!b Резервные средства для долгого сна"])
def test_a_comment_does_not_take_the_caption_below_it(caption):
    before = f"• Рекомендуется лечение [1].\nУУР С, УДД 5\nКомментарии: дозы даны ниже.{caption}"
    thesis, row = units_under("", before, table("Препарат | Доза\nАтенолол | 50 мг"))
    assert thesis.comment == "дозы даны ниже."
    assert "Резервные средства" in row.title


def test_a_bare_dose_takes_the_unit_of_the_caption():
    (unit,) = units_under(REFERENCE, "Таблица 1. Дозы (мг/сут)", table("Препарат | Доза\nАтенолол | 50"))
    assert unit.dose == "50 мг/сут"


def test_numbered_subheadings_and_cut_rows_are_no_criteria():
    rows = "№ | Критерий | Итог\n1 | Осмотр | <\n1.1 | Выполнены опрос и | Да/Нет\n| ЭЭГ |\n№ | Критерий | Итог"
    (unit,) = units_under("Критерии оценки качества медицинской помощи", table(rows))
    assert (unit.text, unit.path[-1]) == ("Выполнены опрос и ЭЭГ", "1 Осмотр")


def test_a_numbered_note_goes_to_its_row_and_not_into_the_comment_before():
    before = "• Рекомендуется лечение [1].\nУУР С, УДД 5\nКомментарии: дозы даны ниже."
    rows = table("Препарат | Доза\nАтенолол¹ | 50 мг\nСоталол² | 80 мг")
    thesis, first, second = units_under("", before, rows, "Примечания:\n1только утром;\n2только вечером")
    assert [unit.comment for unit in (thesis, first, second)] == [
        "дозы даны ниже.",
        "Примечания: ¹только утром;",
        "²только вечером",
    ]


def test_rows_without_a_dose_stay_in_order_as_a_table():
    units = units_under(REFERENCE, table("Препарат | Доза\nАтенолол | 50 мг\nПрочие | По инструкции\nСоталол | 80 мг"))
    assert [unit.type for unit in units] == ["dose_row", "table", "dose_row"]
    assert units[1].rows == [["Препарат", "Доза"], ["Прочие", "По инструкции"]]


def test_a_long_table_is_cut_into_pieces_that_repeat_caption_header_and_subheading():
    rows = [f"Признак {n} | {'очень ' * 20}заметен" for n in range(30)]
    text = "\n".join(["Признак | Описание", "Ночные | <", *rows])
    pieces = units_under(REFERENCE, "Таблица 1. Признаки", table(text), "Примечание: выдумано.")
    assert len(pieces) > 2
    assert [row[0] for piece in pieces for row in piece.rows[2:]] == [f"Признак {n}" for n in range(30)]
    for piece in pieces:
        assert piece.text == f"Таблица 1. Признаки\n{Table(piece.rows).text}\nПримечание: выдумано."
        assert (piece.header_rows, piece.rows[1][0]) == (1, "Ночные")
        assert len(piece.text.split()) < 300


def test_graded_recommendations_in_cells_are_recommendations():
    cells = "Рекомендуется спать ночью [1]. | УУР – С, УДД – 5"
    (unit,) = units_under("", table(cells))
    assert (unit.type, unit.text, unit.uur, unit.udd) == ("recommendation", "Рекомендуется спать ночью [1].", "C", 5)


@pytest.mark.parametrize(
    ("columns", "cells", "swapped"),
    [
        ("УУР | УДД", "В | 2", False),
        ("Уровень убедительности | Уровень достоверности", "2 | В", True),
        ("УУР | УДД | Срок, сут", "B | IIa | 3", False),
        ("УУР и УДД", "В (2)", False),
        ("УУР | УДД", "В [7] | 2", False),
        ("Класс ЕОК | Уровни", "С | УУР – В; УДД – 2", False),
    ],
)
def test_grades_of_criteria_are_read_by_their_values(columns, cells, swapped):
    (unit,) = units_under(QUALITY, table(f"№ | Критерии качества | {columns}\n1. | Выполнен осмотр | {cells}"))
    assert (unit.type, unit.text, unit.uur, unit.udd) == ("quality_criterion", "Выполнен осмотр", "B", 2)
    assert [remark.code for remark in unit.remarks] == ["swapped_grade_columns"] * swapped


def test_subheadings_and_cut_rows_of_criteria():
    rows = """№ | Критерии качества | Оценка
    Этап лечения | < | <
    1 | Выполнен осмотр | Да/Нет
      | при поступлении |
    2 | Пациент спит | Да/Нет"""
    units = units_under(QUALITY, "Таблица 3. В стационаре", table(rows))
    assert [unit.text for unit in units] == ["Выполнен осмотр при поступлении", "Пациент спит"]
    assert units[1].path == [QUALITY, "Таблица 3. В стационаре", "Этап лечения"]


def test_no_grade_of_a_criterion_is_lost_or_borrowed():
    rows = """№ | Критерии качества | УДД | УУР
    1 | Выполнены анализы: | |
      | – крови | 4 | С
      | – мочи | 3 | В
    2 | Выполнен осмотр | 5 | С
    ^ | ^ | 2 | В"""
    assert [(unit.text, unit.uur, unit.udd, unit.comment) for unit in units_under(QUALITY, table(rows))] == [
        ("Выполнены анализы: – крови", "C", 4, None),
        ("Выполнены анализы: – мочи", "B", 3, None),
        ("Выполнен осмотр", None, None, "УДД: 5, 2\nУУР: С, В"),
    ]


def test_the_level_of_a_european_class_is_no_grade():
    (unit,) = units_under(QUALITY, table("№ | Критерии качества | Класс | Уровень\n1 | Выполнен осмотр | I | B"))
    assert (unit.uur, unit.comment) == (None, "Класс: I\nУровень: B")


def test_criteria_as_a_list():
    units = units_under(QUALITY, "1. Выполнен осмотр – да/нет\n2. Пациенту назначен сон\nУУР А, УДД 1")
    assert [(unit.type, unit.text, unit.uur) for unit in units] == [
        ("quality_criterion", "Выполнен осмотр", None),
        ("quality_criterion", "Пациенту назначен сон", "A"),
    ]


def test_figures_take_their_own_captions():
    first, second = (Block("figure", text, image=b"\x89PNG" + text.encode()) for text in ("Сон нарушен?", ""))
    units = units_under(REFERENCE, first, "Рисунок 1.\nАлгоритм лечения", second, "Рисунок 2. Фазы луны")
    assert [(unit.type, unit.text) for unit in units] == [
        ("algorithm", "Рисунок 1. Алгоритм лечения\nСон нарушен?"),
        ("figure", "Рисунок 2. Фазы луны"),
    ]
    assert all(unit.image for unit in units)
