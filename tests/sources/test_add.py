import json
import re
from pathlib import Path

import pytest

from klinrek.base.documents import read_document, read_manifest, write_document
from klinrek.base.units import read_units, write_units
from klinrek.model.units import Remark
from klinrek.read.ministry import read_ministry
from klinrek.sources.naming import edition_in_name
from needs import real
from samples import files_of, klinrek
from sources_kit import (
    CATALOGUE,
    CURTAINS,
    SLEEP,
    approve_all,
    configure,
    recommendations,
    states,
    thesis,
    write_guideline,
    write_printed,
)


@pytest.fixture
def catalogue(tmp_path):
    (tmp_path / "catalogue.csv").write_text(CATALOGUE, "utf-8")
    return tmp_path / "catalogue.csv"


@pytest.mark.parametrize(
    ("name", "edition"),
    [
        *[(name, "62_3") for name in ("КР62_3", "kr62_3", "кр_62-3", "62_3_Название", "62_3 (1)", "Название КР 62_3")],
        *[(name, "62") for name in ("КР62", "КР62_2024")],
        *[(name, "None") for name in ("1", "01 Астма", "2024_3", "5_3_2024", "3_й этап", "КР 2024", "скр62", "01_02")],
    ],
)
def test_the_id_in_a_file_name(name, edition):
    assert str(edition_in_name(Path(f"{name}.pdf"))) == edition


def test_the_json_goes_through_the_rules_of_a_pdf(base, tmp_path):
    treatment = "<h1>3.1 Лекарства</h1>" + thesis(SLEEP, comment="Не дольше недели.")
    scales = ("Приложение Г1 - ГN", "<h1>Приложение Г1. Шкала сна</h1><p>Считают ночи.</p>")
    references = ("Список литературы", "<ol><li>Первая книга.</li><li>Вторая книга.</li></ol>")
    klinrek(
        base, "add", write_guideline(tmp_path, treatment=treatment, name="x.json", doc_bible=references, doc_g=scales)
    )
    (unit,) = recommendations(base)
    assert (unit.text, unit.comment, unit.uur, unit.udd, unit.pages) == (SLEEP, "Не дольше недели.", "B", 2, [])
    assert unit.path == ["3. Лечение", "3.1 Лекарства"]
    assert (unit.doc.title, unit.doc.approved, unit.doc.icd10) == ("Лунная лихорадка", "2026", ["U99.1"])
    assert read_units(base, "kr9001_1")[-1].path == ["Приложение Г1. Шкала сна"]
    assert read_document(base, "kr9001_1").references == {1: "Первая книга.", 2: "Вторая книга."}
    assert "ещё раз" not in base.units_file("kr9001_1").read_text("utf-8")


@pytest.mark.parametrize("order", [[("json", "pdf")], [("json",), ("pdf",)], [("pdf",), ("json",)]])
def test_the_json_gives_the_text_and_its_pdf_the_pages(base, tmp_path, order):
    files = {"json": write_guideline(tmp_path), "pdf": write_printed(tmp_path / "КР9001_1.pdf")}
    for kinds in order:
        assert klinrek(base, "add", "--no-ocr", *map(files.get, kinds)).exit_code == 0
    assert [file.file for file in read_manifest(base)["kr9001_1"].files] == ["kr9001_1.json", "kr9001_1.pdf"]
    assert [(unit.pages, unit.remarks) for unit in recommendations(base)] == [([2], []), ([3], [])]


def test_a_unit_or_a_dose_that_the_pdf_lacks_gets_a_remark(base, tmp_path):
    pdf = write_printed(tmp_path / "kr9001_1.pdf", SLEEP.replace("10 мг", "110 мг"), "Рекомендуется гулять днём.")
    klinrek(base, "add", "--no-ocr", write_guideline(tmp_path), pdf)
    dose, absent = recommendations(base)
    assert (dose.pages, dose.remarks[0].code, "10 мг" in dose.remarks[0].detail) == ([2], "not_on_page", True)
    assert (absent.pages, absent.remarks[0].code) == ([], "not_on_page")


def test_the_json_does_not_displace_a_reviewed_pdf_unasked(base, tmp_path):
    klinrek(base, "add", "--no-ocr", write_printed(tmp_path / "kr9001_1.pdf"))
    approve_all(base)
    assert "--force" in klinrek(base, "add", write_guideline(tmp_path)).stderr
    assert read_manifest(base)["kr9001_1"].companion is None


def test_an_unchanged_source_is_not_read_again(base, tmp_path, monkeypatch):
    file = write_guideline(tmp_path, name="без номера.json")
    klinrek(base, "add", file)
    before = files_of(base.kb)
    monkeypatch.setattr("klinrek.sources.workers._Worker", None)
    assert klinrek(base, "add", file, base.sources).stdout == "kr9001_1: unchanged\n"
    assert files_of(base.kb) == before


def test_a_new_parser_parses_again_and_keeps_approvals(base, tmp_path):
    klinrek(base, "add", write_guideline(tmp_path))
    approve_all(base)
    write_document(base, "kr9001_1", read_document(base, "kr9001_1").model_copy(update={"parser": "0"}))
    assert "unchanged" not in klinrek(base, "add", base.sources).stdout
    assert read_document(base, "kr9001_1").parser != "0"
    assert states(base, "kr9001_1") == ["approved", "approved"]


def test_a_catalogue_and_a_title_take_effect_and_last(base, tmp_path, catalogue):
    pdf = write_printed(tmp_path / "kr9001_1.pdf")
    assert "ICD-10 codes" in klinrek(base, "add", "--no-ocr", pdf).stderr
    assert "newer edition, 9001_2" in klinrek(base, "add", pdf, "--catalogue", catalogue).stderr
    assert recommendations(base)[0].doc.title == "Лунная лихорадка у взрослых"
    klinrek(base, "add", pdf, "--title", "Своё название")
    klinrek(base, "add", pdf, "--force", "--no-ocr")
    doc = recommendations(base)[0].doc
    assert (doc.title, doc.icd10, doc.version, doc.approved) == ("Своё название", ["U99.1", "U99.2"], 1, None)


def test_a_fact_typed_into_the_units_outlives_a_new_parse(base, tmp_path):
    file = write_guideline(tmp_path)
    klinrek(base, "add", file)
    units = read_units(base, "kr9001_1")
    doc = units[0].doc.model_copy(update={"revise_by": "2030"})
    write_units(base, "kr9001_1", [unit.model_copy(update={"doc": doc}) for unit in units])
    klinrek(base, "add", file, "--force")
    assert recommendations(base)[0].doc == doc


@pytest.mark.parametrize(
    ("file", "options", "name", "warning"),
    [
        ("КР9001.pdf", [], "kr9001", "edition number"),
        ("3 Лихорадка.pdf", [], "doc-3-likhoradka", "Ministry id"),
        ("kr5_5.pdf", ["--id", "9001_4"], "kr9001_4", "year"),
    ],
)
def test_what_is_not_known_is_reported_and_not_guessed(base, tmp_path, catalogue, file, options, name, warning):
    result = klinrek(base, "add", "--no-ocr", write_printed(tmp_path / file), "--catalogue", catalogue, *options)
    assert (base.names(), warning in result.stderr) == ([name], True)


def test_two_files_that_claim_one_id_are_both_refused(base, tmp_path):
    files = [write_guideline(tmp_path), write_guideline(tmp_path, treatment=thesis(SLEEP), name="копия.json")]
    result = klinrek(base, "add", *files, write_guideline(tmp_path, "9002_1"))
    assert (result.exit_code, base.names()) == (1, ["kr9002_1"])
    assert all(file.name in result.stderr for file in files)


def test_a_changed_file_replaces_the_old_only_by_force(base, tmp_path):
    klinrek(base, "add", write_guideline(tmp_path))
    approve_all(base)
    changed = write_guideline(tmp_path)
    changed.write_bytes(changed.read_bytes().replace("10 мг".encode(), "20 мг".encode()))
    before = files_of(base.kb)
    assert (klinrek(base, "add", changed).exit_code, files_of(base.kb)) == (1, before)
    klinrek(base, "add", changed, "--force")
    assert (base.sources / "kr9001_1.json").read_bytes() == changed.read_bytes()
    assert states(base, "kr9001_1") == ["unreviewed", "approved"]


def test_adding_the_original_mends_a_damaged_copy(base, tmp_path):
    file = write_guideline(tmp_path)
    klinrek(base, "add", file)
    (base.sources / file.name).write_bytes(b"damaged")
    klinrek(base, "add", file)
    assert (base.sources / file.name).read_bytes() == file.read_bytes()


def test_each_bad_file_gets_one_line_and_stops_no_other(base, tmp_path):
    folder = tmp_path / "вход"
    folder.mkdir()
    whole = write_guideline(folder, name="КР9001_1.JSON").read_bytes()
    bad = {
        "empty.pdf": (b"", "empty"),
        "page.pdf": (b"<html>", "not a PDF"),
        "cut.json": (whole[:200], "not valid JSON"),
        "other.json": (json.dumps({"a": 1}).encode(), "not a guideline"),
        "kr7_1.json": (whole, "holds the guideline 9001_1"),
        "big.pdf": (b"%PDF" * 30_000, "limit"),
    }
    for name, (content, _) in (bad | {"._kr1_1.pdf": (b"x", ""), "notes.txt": (b"x", "")}).items():
        (folder / name).write_bytes(content)
    configure(base, max_file_mb=0.1)
    result = klinrek(base, "add", folder, tmp_path / "absent.pdf")
    errors = [line for line in result.stderr.splitlines() if line.startswith("Error")]
    assert (result.exit_code, base.names(), len(errors)) == (1, ["kr9001_1"], len(bad) + 1)
    assert all(any(name in line and cause in line for line in errors) for name, (_, cause) in bad.items())


def test_an_id_is_for_one_document(base, tmp_path):
    files = [write_guideline(tmp_path), write_guideline(tmp_path, "9002_1")]
    assert "one document" in klinrek(base, "add", *files, "--id", "9001_1").stderr
    assert "such as 753_1" in klinrek(base, "add", files[0], "--id", "новый").stderr
    assert base.names() == []


def test_a_removed_guideline_comes_back_with_its_edits_and_approvals(base, tmp_path):
    file = write_guideline(tmp_path)
    klinrek(base, "add", file)
    units = read_units(base, "kr9001_1")
    units[0] = units[0].model_copy(update={"text": "Лунная лихорадка выдумана для учёбы."})
    write_units(base, "kr9001_1", units)
    approve_all(base)
    assert klinrek(base, "remove", "9001").exit_code == 0
    assert (base.names(), read_manifest(base), klinrek(base, "check").output.count("kr9001_1")) == ([], {}, 0)
    klinrek(base, "add", file)
    assert read_units(base, "kr9001_1") == units
    assert set(states(base, "kr9001_1", units)) == {"approved"}
    assert not any((base.kb / "withdrawn").iterdir())


@pytest.mark.parametrize(
    ("file", "name"), [("скан.pdf", "kr9001_3"), ("КР9001.pdf", "kr9001_3"), ("КР7_1.pdf", "kr7_1")]
)
def test_the_title_page_gives_what_the_file_name_does_not(base, tmp_path, file, name):
    pdf = write_printed(tmp_path / file, cover=("Клинические рекомендации", "Лунная лихорадка", "ID: 9001_3"))
    result = klinrek(base, "add", "--no-ocr", pdf)
    assert (base.names(), "title page says 9001_3" in result.stderr) == ([name], name == "kr7_1")
    assert klinrek(base, "add", "--no-ocr", pdf).stdout == f"{name}: unchanged\n"


def test_a_file_that_lacked_ocr_is_read_again_once_it_is_there(base, tmp_path, monkeypatch):
    file = write_guideline(tmp_path)
    klinrek(base, "add", file)
    lacking = read_document(base, "kr9001_1").model_copy(update={"remarks": [Remark(code="cover_unread")]})
    write_document(base, "kr9001_1", lacking)
    monkeypatch.setattr("klinrek.sources.jobs.why_unavailable", lambda: None)
    assert "unchanged" in klinrek(base, "add", file, "--no-ocr").stdout
    assert "unchanged" not in klinrek(base, "add", file).stdout


def test_units_are_found_in_the_pdf_that_chromium_prints_from_their_html(base, tmp_path, browser):
    theses = [thesis(SLEEP, comment="Не дольше недели."), thesis(CURTAINS, "C5"), thesis("Рекомендуется гулять.", "A1")]
    page = browser.new_page()
    page.set_content("".join(f'<div style="break-after: page">{each}</div>' for each in theses))
    page.pdf(path=tmp_path / "kr9001_1.pdf")
    klinrek(base, "add", "--no-ocr", write_guideline(tmp_path, treatment="".join(theses)), tmp_path / "kr9001_1.pdf")
    assert [(unit.pages, unit.remarks) for unit in recommendations(base)] == [([1], []), ([2], []), ([3], [])]


@pytest.mark.parametrize("name", ["kr724_1", "kr773_2"])
def test_every_grade_line_of_a_real_json_reaches_a_recommendation(base, name):
    file = real(f"rubricator/{name}.json")
    klinrek(base, "add", file)
    blocks = read_ministry(file).reading().blocks
    printed = sum(
        block.is_text and bool(re.search(r"убедительности.{10,60}достоверности.{10,30}\d", block.text))
        for block in blocks
    )
    assert sum(len(unit.all_grades) for unit in recommendations(base, name)) >= 0.99 * printed > 50
