import pytest

from klinrek.russian.terms import terms_of
from klinrek.russian.word_kinds import kind_of


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("лечить беременную", "лечение при беременности [12, 14]"),
        ("ребёнок", "детей"),
        ("луназепам", "луназепамом**"),
        ("витамин В12", "витамина B12"),
        ("гепатит С", "гепатитом c"),
        ("второго типа", "II тип"),
        ("СД1", "СД первого типа"),
        ("гепатит с желтухой", "гепатит, желтуха"),
        ("2-го", "два"),
        ("в/в 0,5мг", "внутривенно 0.5 мг"),
        ("β-блокаторы", "бета-блокатор"),
        ("мигpень", "мигрени"),
        ("ассоциированный", "ассоциируется"),
        ("ко-инфекция", "коинфекции"),
        ("лунатизма12", "лунатизм 12"),
        ("что-нибудь лёгкое", "лёгкое"),
    ],
)
def test_one_term(one, other):
    assert terms_of(one) == terms_of(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("гепатит В", "гепатит С"),
        ("калия", "кала"),
        ("F31.3", "F31.4"),
        ("ИМ", "им"),
        ("гастрит", "гастрин"),
        ("киста", "кисть"),
    ],
)
def test_different_terms(one, other):
    assert terms_of(one) != terms_of(other)


def test_kinds():
    words = ("луназепам", "беременность", "лунный", "назначить", "25", "можно")
    assert [kind_of(word) for word in words] == ["special", "noun", "adjective", "verb", "number", "frame"]
