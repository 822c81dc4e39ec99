import pytest

from klinrek.publication.changes import changes_between
from samples import unit

FRAME = "Рекомендуется всем пациентам с лунной лихорадкой для улучшения ночного сна {}."
RUSSIAN_ONLY = unit("filler", type="prose", text="Лихорадка приходит в полнолуние. " * 200)
WITH_LATIN = unit("filler", type="prose", text="Лихорадка (febris lunaris) приходит в полнолуние. " * 200)


def aspects(old, new, old_rest=(), new_rest=()):
    editions = [[unit(text=FRAME.format(text)), *rest] for text, rest in ((old, old_rest), (new, new_rest))]
    return [aspect for change in changes_between(*editions) for aspect in change.aspects or [change.kind]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("тёплое питьё [1, 2]", "теплое питье [14-17]"),
        ("питьё – на ночь (таблица 3)", "питьё, на ночь (таблица 4)"),
        ("по 1,5 мг на ночь", "по 1.5мг наночь"),
        ("в течение 6 недель", "в течение б недель"),
        ("вечерние прогулки", "вечернис про гулки"),
        ("класс C", "класс С"),
    ],
)
def test_noise_is_not_a_change(old, new):
    assert aspects(old, new) == []


@pytest.mark.parametrize(
    ("old", "new", "first"),
    [
        ("по 1,5 мг", "по 15 мг", "numbers"),
        ("по 10-20 мг", "по 1020 мг", "numbers"),
        ("по 10 мг", "по 10 мкг", "numbers"),
        ("по 10МЕ", "по 20МЕ", "numbers"),
        ("при титре > 5", "при титре ≥ 5", "numbers"),
        ("при гиполунемии", "при гиперлунемии", "wording"),
        ("селеноблокаторы", "неселеноблокаторы", "wording"),
        ("при ЛЛ", "при ЛТ", "wording"),
        ("с едой", "без еды", "wording"),
    ],
)
def test_a_small_true_change_is_found(old, new, first):
    assert aspects(old, new)[0] == first


def test_latin_read_as_cyrillic_is_noise_only_in_an_edition_without_latin():
    old, garbled = "при классе B по Moon-Star ≥ 7 баллов", "при классе В по Мооп-81аг > 7 баллов"
    assert aspects(old, garbled, [WITH_LATIN], [RUSSIAN_ONLY]) == []
    assert aspects(old, garbled, [WITH_LATIN], [WITH_LATIN]) != []
    assert aspects(old, garbled.replace("7", "9"), [WITH_LATIN], [RUSSIAN_ONLY])[0] == "numbers"
    assert aspects("при Moon B", "при Мооп С", [WITH_LATIN], [RUSSIAN_ONLY]) == ["wording"]


def test_the_weightiest_changes_come_first():
    def edition(*rows):
        return [unit(f"u{n}", text=text, uur=uur, direction=way) for n, (text, uur, way) in enumerate(rows)]

    old = edition(
        ("Рекомендуется вести дневник ночных приступов.", "C", "for"),
        ("Рекомендуется кровопускание.", "C", "for"),
        ("Рекомендуется селенография предплечий.", "C", "for"),
        ("Рекомендуется спать у открытого окна.", "C", "for"),
    )
    new = edition(
        ("Рекомендуется вести подробный дневник ночных приступов.", "C", "for"),
        ("Рекомендуется носить тёмные очки.", "C", "for"),
        ("Рекомендуется селенография предплечий.", "A", "for"),
        ("Не рекомендуется спать у открытого окна.", "C", "against"),
    )
    found = [(*change.aspects, change.kind)[0] for change in changes_between(old, new)]
    assert found == ["direction", "grade", "added", "removed", "wording"]


def test_a_comment_that_was_cut_elsewhere_is_not_a_change():
    tail = "Остальное описано в разделе о профилактике лунной лихорадки."
    old = [unit(comment=f"Принимают лёжа. {tail}")]
    assert changes_between(old, [unit(comment="Принимают лёжа."), unit("b", type="prose", text=tail)]) == []
    assert changes_between(old, [unit(comment="Принимают лёжа.")])[0].edits == (("comment", tail[:-1], ""),)
