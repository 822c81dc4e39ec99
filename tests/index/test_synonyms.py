import pytest

from klinrek.errors import KlinrekError
from klinrek.index.synonyms import BROADER, EQUAL, NARROWER, SUGGESTED, read_synonyms
from klinrek.russian.terms import term_of


def links(base, text):
    (base.config / "synonyms.txt").write_bytes(text.encode())
    return read_synonyms(base).links


def test_the_three_kinds_of_line(base):
    found = links(base, "луназепам, лунакс\nлунолитики > луназепам, селенорил\nдрыхнуть -> спать")

    def worth(source, target):
        return found.get(term_of(source), {}).get(term_of(target))

    assert worth("лунакс", "луназепам") == worth("луназепам", "лунакс") == EQUAL
    assert (worth("лунолитики", "селенорил"), worth("лунакс", "лунолитики")) == (NARROWER, BROADER)
    assert (worth("дрыхнуть", "спать"), worth("спать", "дрыхнуть")) == (SUGGESTED, None)
    assert worth("луназепам", "селенорил") is None


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeffЛуназепам ,ЛУНАКС,\r\n\r\nтёмные очки->линзы # note\r\n",
        "луназепам; лунакс\nтемные\xa0очки → линзы",
        "Синонимы\nлуназепам\tлунакс\nочки тёмные => линзы",
    ],
)
def test_a_file_as_people_type_it(base, typed):
    clean = links(base, "луназепам, лунакс\nтёмные очки -> линзы\n")
    found = links(base, typed)
    assert {source: found[source] for source in clean} == clean


@pytest.mark.parametrize(
    ("line", "cause"),
    [("луна > месяц > диск", "only one"), ("луна ->", "both sides"), ("луна месяц диск серп шар круг", "comma")],
)
def test_a_bad_line_is_named(base, line, cause):
    with pytest.raises(KlinrekError, match=rf"config/synonyms.txt:2: .*{cause}"):
        links(base, f"# first\n{line}")


def test_the_seed_and_further_files_are_read(base):
    (base.config / "synonyms-own.txt").write_text("луназепам, лунакс", "utf-8")
    found = read_synonyms(base).links
    assert term_of("луназепам") in found[term_of("лунакс")]
    assert term_of("ибупрофен") in found[term_of("Нурофен")]
