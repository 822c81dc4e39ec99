"""How a drug's name and its off-label mark are worded."""

import pytest

from klinrek.model.off_label import off_label_text
from klinrek.russian.printed_names import name_as_title, printed_name
from samples import unit
from site_kit import Given, build, html, volume_of, words


@pytest.mark.parametrize(
    "printed",
    [
        *("лунамицин В", "лунамицин В липосомальный", "витамин Е", "витамин B12", "лунный токсин типа А"),
        *("L-лунин", "фактор луны VIII", "Г-КСФ", "вакцина против гепатитов А и В"),
        *("луна в комбинации с серой", "лунаферон альфа-2b", "ко-луназол", "омега-3", "йод"),
    ],
)
def test_a_name_regains_its_capitals(printed):
    assert printed_name(printed.lower()) == printed


def test_a_title_keeps_them():
    assert name_as_title("лунамицин в") == "Лунамицин В"


@pytest.mark.parametrize(
    ("text", "is_whole"),
    [
        ("Рекомендуется #луназепам** внутрь.", True),
        ("Рекомендуется луназепам.", True),
        ("Рекомендуется луназепам в/м или 3 мг луназепама интраназально#.", False),
        ("Рекомендуется луназепам в/м или #луназепам интраназально.", False),
        ("Рекомендуется луназепам в дозе #40 мг.", False),
    ],
)
def test_the_mark_claims_no_more_than_the_hash_does(text, is_whole):
    wanted = "луназепам" if is_whole else "луназепам (в части, отмеченной знаком #)"
    assert off_label_text(unit(text=text, off_label=["луназепам"])) == wanted


def test_the_site_words_them_so(base):
    thesis = unit(text="Лунамицин В внутрь или #в нос.", drugs=["лунамицин в"], off_label=["лунамицин в"])
    site = build(base, chosen=[Given(base, volume_of([thesis]))])[0] / "site"
    (address,) = html(site / "drugs/index.html").xpath("//a[.='лунамицин В']/@href")
    assert "off-label в части, отмеченной знаком #" in words(html(site / "drugs" / address))
    assert "off-label: лунамицин В (в части, отмеченной знаком #)" in words(html(site / "kr9001_1/section-3.html"))
