import json
import math
import shutil

import numpy as np
import pytest
from rank_bm25 import BM25Okapi

from klinrek.errors import KlinrekError
from klinrek.index import store as storing
from klinrek.index import writer
from klinrek.index.format import K1, B, HeldBack
from klinrek.index.reader import Index
from klinrek.index.scope import Scope
from klinrek.russian.terms import terms_of
from samples import store, unit
from search_kit import contents, fever, filled_base, index_of, itch, write


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return write(filled_base(tmp_path_factory.mktemp("index") / "база"))


@pytest.fixture
def copy(built, tmp_path):
    return shutil.copytree(built / "doctor", tmp_path / "копия")


def flip(path, at):
    data = bytearray(path.read_bytes())
    data[at] ^= 1
    path.write_bytes(data)


def test_units_come_back_as_they_went_in(built):
    index = Index(built / "doctor")
    assert [found.unit for found in index.units(Scope())] == fever() + itch()
    assert list(index.documents) == ["kr9001_1", "kr9002_3"]
    assert (index.audience, index.draft) == ("doctor", False)


def test_a_unit_is_found_by_its_id_or_one_that_it_replaces(built):
    index = Index(built / "doctor")
    assert index.find("kr9002_3.rash").document.name == "kr9002_3"
    assert index.find("kr9001_0.old").unit.id == "kr9001_1.flicker"
    assert index.find("kr9001_1.none") is None


def test_scores_equal_rank_bm25s(base):
    class Lucene(BM25Okapi):
        def _calc_idf(self, nd):
            self.idf = {term: math.log(1 + (self.corpus_size - n + 0.5) / (n + 0.5)) for term, n in nd.items()}

    (base.config / "synonyms.txt").unlink()
    random = np.random.default_rng(7)
    words = [f"w{number}x" for number in range(700)] + ["кратеры", "кратером", "луна"]
    texts = [" ".join(random.choice(words, random.integers(1, 60))) for _ in range(200)]
    for name, part in (("kr9001_1", texts[:150]), ("kr9002_1", texts[150:])):
        store(base, [unit(f"{name}.{at}", text=text, path=[]) for at, text in enumerate(part)], name, approve=False)
    index, reference = index_of(base, draft=True), Lucene([terms_of(text) for text in texts], k1=K1, b=B)
    for question in ("кратер", "луны w3x w3x w699x", "нет такого", *texts[:20]):
        terms = terms_of(question)
        np.testing.assert_allclose(index.inverted.bm25(terms), reference.get_scores(terms), rtol=1e-5)


def test_a_rebuild_reads_one_document_and_equals_a_clean_build(tmp_path, monkeypatch):
    base = filled_base(tmp_path / "first")
    write(base)
    edited = [*itch(), unit("kr9002_3.new", doc=itch()[0].doc, text="Рекомендуется покой в обсерватории.")]
    store(base, edited, "kr9002_3")
    analysed, analyse = [], writer._analyse
    monkeypatch.setattr(writer, "_analyse", lambda phrases, job: (analysed.append(job[0].name), analyse(phrases, job)))
    rebuilt = contents(write(base))
    assert analysed == ["kr9002_3"]
    monkeypatch.undo()
    other = filled_base(tmp_path / "second")
    store(other, edited, "kr9002_3")
    assert contents(write(other)) == rebuilt


def test_the_patient_artifact_holds_nothing_else(built):
    everything = b"".join(contents(built / "patient").values())
    assert "шторы".encode() in everything
    for word in ("луназ", "лунакс", "лунолит", "селенор", "мерцающ", "титр", "дрых", "Кометн", "kr9001_1.held", "9002"):
        assert word.encode() not in everything, word


def test_units_held_back_are_counted_without_their_text(base):
    (base.config / "synonyms.txt").unlink()
    store(base, fever()[3:4])
    store(base, fever()[3:7], approve=False)
    index = index_of(base)
    assert index.documents["kr9001_1"].held_back == [HeldBack("3.1", [3], 3)]
    assert "носить".encode() not in b"".join(contents(base.output(False)).values())


def test_an_empty_base_gives_an_empty_index(base):
    index = index_of(base)
    assert (list(index.units(Scope())), len(index.documents), index.find("x")) == ([], 0, None)


def test_a_change_to_any_file_is_refused(copy):
    for path in [path for path in copy.iterdir() if path.stat().st_size]:
        whole = path.read_bytes()
        for spoil in (lambda: flip(path, len(whole) // 2), lambda: path.write_bytes(whole[:-2]), path.unlink):  # noqa: B023
            spoil()
            with pytest.raises(KlinrekError, match=r"altered|truncated|missing|no index"):
                Index(copy)
            path.write_bytes(whole)
    Index(copy)


@pytest.mark.parametrize(("change", "cause"), [({"format": 99}, "too new"), ({"audience": "patient"}, "altered")])
def test_an_edited_manifest_is_refused(copy, change, cause):
    manifest = json.loads((copy / "manifest.json").read_bytes())
    (copy / "manifest.json").write_text(json.dumps(manifest | change))
    with pytest.raises(KlinrekError, match=cause):
        Index(copy)


def test_an_index_of_another_analyser_is_refused(copy, monkeypatch):
    monkeypatch.setattr("klinrek.index.reader.ANALYSER", 99)
    with pytest.raises(KlinrekError, match="build the index again"):
        Index(copy)


def test_a_large_artifact_is_verified_as_it_is_read(copy, monkeypatch):
    monkeypatch.setattr(storing, "VERIFIED_AT_ONCE", 0)
    flip(copy / "units.bin", 100)
    index = Index(copy)
    for use in (lambda: index.at(0), index.verify, lambda: Index(copy, in_memory=True)):
        with pytest.raises(KlinrekError, match=r"units\.bin.*altered"):
            use()


@pytest.mark.parametrize("in_memory", [False, True])
def test_an_open_index_outlives_its_folder(base, monkeypatch, in_memory):
    monkeypatch.setattr(storing, "VERIFIED_AT_ONCE", 0)
    store(base, [unit(text="Рекомендуется покой. " * 5000)])
    index = Index(write(base) / "doctor", in_memory=in_memory)
    store(base, [unit(text="Рекомендуется бег.")])
    write(base)
    assert index.at(0).unit.text.count("покой") == 5000


@pytest.mark.parametrize(
    ("scope", "expected"),
    [
        (Scope(guidelines=("9002",), sections=("2",)), ["kr9002_3.titre"]),
        (Scope(guidelines=("КР9001_1",), sections=("3.2.",)), ["kr9001_1.cut", "kr9001_1.stitch"]),
        (Scope(sections=("лечение при берем",)), ["kr9001_1.pregnant"]),
        (Scope(paths=("kr9002_3",), types=("prose", "abbreviation")), ["kr9002_3.abbr", "kr9002_3.brought"]),
        (Scope(guidelines=("9002_1", "900")), []),
        (Scope(paths=("kr900",)), []),
    ],
)
def test_scope(built, scope, expected):
    assert [found.unit.id for found in Index(built / "doctor").units(scope)] == expected
