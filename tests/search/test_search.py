import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from klinrek.answer.search.searcher import DEFAULT_THRESHOLD, Searcher
from klinrek.index.reader import Index
from klinrek.index.scope import Scope
from klinrek.model.units import Doc
from samples import store, unit
from search_kit import fever, filled_base, index_of, itch, write

ANSWERED = {
    "как часто определять титр антител при лунной лихорадке": "kr9001_1.titre",
    "титр антител при кометной чесотке": "kr9002_3.titre",
    "титр антител при ЛЛ": "kr9001_1.titre",
    "титр антител U98.4": "kr9002_3.titre",
    "титр антител при u99": "kr9001_1.titre",
    "что носить при мерцающем синдроме": "kr9001_1.flicker",
    "чем смазывать МС": "kr9002_3.rash",
    "компресс при хвостовом зуде": "kr9002_3.bath",
    "сколько длится курс лунакса": "kr9001_1.drug",
    "доза лунолитиков": "kr9001_1.drug",
    "давление высокое при лунной лихорадке": "kr9001_1.pressure",
    "чем лечить беременную с лунной лихорадкой": "kr9001_1.pregnant",
    "доза луназипама при лунной лихародке": "kr9001_1.drug",
    "ljpf keyfptgfvf ghb keyyjq kb[jhflrt": "kr9001_1.drug",
    "что такое лунная лихорадка": "kr9001_1.def",
    "U99.1": "kr9001_1.def",
}
DECLINED = [
    "доза кометазола при лунной лихорадке",
    "марсофлоксацин при кометной чесотке",
    "группа инвалидности при лунной лихорадке",
    "чем лечить солнечную подагру",
    "компресс при кометной чесотке у детей",
    "можно ли в баню при лунной лихорадке",
    "как заменить колесо",
    "",
    "?!",
]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return write(filled_base(tmp_path_factory.mktemp("search") / "база"))


@pytest.fixture(scope="module")
def searcher(small):
    return Searcher(Index(small / "doctor"))


@pytest.fixture(scope="module", params=[0, 40])
def any_size(request, tmp_path_factory):
    """The same two guidelines, alone or among others."""
    base = filled_base(tmp_path_factory.mktemp("sizes") / "база")
    for code in range(request.param):
        doc = Doc(kr_id=code + 1, version=1, title=f"Астероидоз A{code}")
        texts = [f"Рекомендуется пациентам лечение и курс процедур q{code}x{at} каждые {at} дней." for at in range(25)]
        units = [unit(f"kr{code + 1}_1.{at}", doc=doc, text=text) for at, text in enumerate(texts)]
        store(base, units, f"kr{code + 1}_1", approve=False)
    return Searcher(index_of(base, draft=True))


def ids(found):
    return [each.unit.id for each in found]


@pytest.mark.parametrize("question", ANSWERED)
def test_answered(any_size, question):
    results = any_size.search(question, Scope(), 5)
    assert ids(results.quoted)[0] == ANSWERED[question]
    assert results.confidence >= DEFAULT_THRESHOLD
    assert results.meant is results.quoted[0].document


@pytest.mark.parametrize("question", DECLINED)
def test_declined(any_size, question):
    assert any_size.search(question, Scope(), 5).confidence < DEFAULT_THRESHOLD


def test_an_abbreviation_belongs_to_its_document(searcher):
    assert "kr9001_1.flicker" not in ids(searcher.search("метеорная сыпь", Scope(), 10).hits)


def test_a_declined_question_still_has_hits_and_its_guideline(searcher):
    results = searcher.search("марсофлоксацин при лунной лихорадке", Scope(), 5)
    assert (len(results.hits), results.meant.name) == (5, "kr9001_1")


def test_the_scope_comes_before_scoring(searcher):
    question = "титр антител при лунной лихорадке"
    assert ids(searcher.search(question, Scope(guidelines=("9002",)), 1).hits) == ["kr9002_3.titre"]
    assert searcher.search(question, Scope(types=("scale",)), 5).hits == []


def test_the_section_of_a_hit(searcher):
    hit = searcher.search("удаление кратера", Scope(), 1).hits[0]
    assert ids(searcher.section_of(hit)) == ["kr9001_1.cut", "kr9001_1.stitch"]


def test_patients_search_their_own_text_with_lay_words(small):
    patients = Searcher(Index(small / "patient"))
    assert ids(patients.search("когда дрыхнуть", Scope(), 5).hits) == ["kr9001_1.sleep"]
    assert patients.search("луназепам", Scope(), 5).hits == []


def test_types_of_a_disease_are_told_apart(base):
    texts = {1: "Рекомендуется бег и покой по 2 часа.", 2: "Рекомендуется покой."}
    for code, text in texts.items():
        doc = Doc(kr_id=code, version=1, title=f"Астероидоз {code} типа")
        store(base, [unit(f"kr{code}_1.a", doc=doc, text=text)], f"kr{code}_1")
    searcher = Searcher(index_of(base))
    assert ids(searcher.search("покой при астероидозе второго типа", Scope(), 5).quoted) == ["kr2_1.a"]
    assert searcher.search("бег при астероидозе 3 типа", Scope(), 5).confidence < DEFAULT_THRESHOLD


def test_a_stray_word_of_a_long_title_does_not_choose_the_guideline(base):
    title = "Расстройства поведения и сна при отмене кометных веществ, солнечного ветра и пыли (кроме кофе)"
    store(base, [unit("kr1_1.a", doc=Doc(title=title), text="Рекомендуется покой.")], "kr1_1")
    store(base, [unit(text="Рекомендуется отмена кофе и покой."), *fever()[:4]])
    assert ids(Searcher(index_of(base)).search("покой при отмене кофе", Scope(), 1).hits) == [unit().id]


def test_a_guideline_with_nothing_reviewed_is_still_meant(base):
    store(base, [*fever(), unit("kr9001_1.aside", text="Титр антител растёт и при кометной чесотке.")])
    store(base, itch(), "kr9002_3", approve=False)
    results = Searcher(index_of(base)).search("титр антител при кометной чесотке", Scope(), 5)
    assert results.meant.name == "kr9002_3"
    assert results.confidence < DEFAULT_THRESHOLD


@pytest.mark.parametrize(("written", "asked"), [("преднизолон", "преднизон"), ("гиперкальциемия", "гиперкалиемия")])
def test_one_term_is_not_corrected_into_another(base, written, asked):
    (base.config / "synonyms.txt").unlink()
    store(base, [unit(text=f"Рекомендуется помнить: {written}.")])
    assert Searcher(index_of(base)).search(asked, Scope(), 5).confidence < DEFAULT_THRESHOLD


def best_of(base, question, texts):
    """The place in `texts` of the best hit, and the confidence."""
    store(base, [unit(f"kr9001_1.{at}", text=text) for at, text in enumerate(texts)])
    results = Searcher(index_of(base)).search(question, Scope(), 5)
    return int(results.hits[0].unit.id.rpartition(".")[2]), results.confidence


def test_a_question_about_time_prefers_a_unit_that_gives_one(base):
    texts = ["Рекомендуется носить повязку.", "Рекомендуется после перевязки носить повязку 5 суток."]
    assert best_of(base, "как долго носить повязку", texts)[0] == 1


def test_a_root_is_found_with_its_last_sound_changed(base):
    (base.config / "synonyms.txt").unlink()
    assert best_of(base, "как снизить нагрузку", ["Нагрузка вредна.", "Полезно снижение нагрузки."])[0] == 1


def test_a_typo_is_corrected_though_the_guideline_has_it_once(base):
    texts = ["Селенопотия редка.", "При селенопатии нужен компресс.", *["Селенопатия проходит."] * 20]
    best, confidence = best_of(base, "компресс при селенопотии", texts)
    assert (best, confidence) == (1, 1)


def test_a_long_question_about_another_drug_is_declined(base):
    words = "взрослым при ночном жаре, ознобе, потливости, жажде, слабости, одышке, кашле, зуде, сыпи и бессоннице"
    assert best_of(base, f"верапамил {words}", [f"Рекомендуется луназепам {words}."])[1] < DEFAULT_THRESHOLD


def test_a_drug_that_the_quotation_does_not_name_is_declined(base):
    texts = ["При ночном жаре с ознобом и жаждой рекомендуется луназепам 10 мг.", *["Покой."] * 9, "Верапамил горек."]
    store(base, [unit(f"kr9001_1.{at}", text=text) for at, text in enumerate(texts)])
    results = Searcher(index_of(base)).search("верапамил при ночном жаре с ознобом и жаждой", Scope(), 5)
    assert ids(results.quoted) == ["kr9001_1.0"]
    assert results.confidence < DEFAULT_THRESHOLD


def test_a_dose_for_everybody_is_not_given_for_a_baby(base):
    assert best_of(base, "луназепам грудничку", ["Рекомендуется луназепам 10 мг."])[1] < DEFAULT_THRESHOLD


def test_an_index_that_is_dropped_is_freed_without_the_collector(small):
    gc.disable()
    try:
        index = Index(small / "doctor", in_memory=True)
        Searcher(index).search("доза луназипама", Scope(types=("recommendation",)), 5)
        column = weakref.ref(index._columns["postings.unit"])
        del index
        assert column() is None
    finally:
        gc.enable()


def test_threads_get_the_same_results(small, searcher):
    fresh, questions = Searcher(Index(small / "doctor")), [*ANSWERED] * 4
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda question: fresh.search(question, Scope(), 5), questions))
    assert found == [searcher.search(question, Scope(), 5) for question in questions]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.sampled_from(" ".join([*ANSWERED, *DECLINED]).split()) | st.text(max_size=12), max_size=8))
def test_any_text_can_be_asked(searcher, words):
    results = searcher.search(" ".join(words), Scope(), 5)
    assert 0 <= results.confidence <= 1
    assert set(ids(results.quoted)) <= set(ids(results.hits))
