"""Incremental builds, editions, and the owner's settings."""

import subprocess
import sys
from dataclasses import replace
from shutil import rmtree

import pytest

from klinrek.base.units import read_units
from klinrek.errors import KlinrekError
from klinrek.model.changes import Change, Edit
from klinrek.model.documents import Source
from klinrek.model.units import Doc
from klinrek.site import search
from samples import DOC, store, unit
from site_kit import PDF, Given, build, contents, fill, html, volume_of, words


def stamps(folder):
    return {path.relative_to(folder).as_posix(): path.stat().st_mtime_ns for path in folder.rglob("*.*")}


def configure(base, old, new):
    config = base.root / "mkdocs.yml"
    config.write_text(config.read_text("utf-8").replace(old, new, 1), "utf-8")


def test_a_rebuild_redoes_only_what_changed_and_equals_a_clean_build(base, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    monkeypatch.setattr(search, "RECORDS_PER_INDEX", 1)
    folder, _ = build(fill(base))
    first = stamps(folder)
    assert "02.01.1970" in words(html(folder / "site/index.html"))
    assert build(base)[1] == 0

    (edited,) = read_units(base, "kr9002_2")
    store(base, [edited.model_copy(update={"text": "Рекомендуется луназепам вечером."})], "kr9002_2")
    assert build(base)[1] > 0
    redone = {"/".join(name.split("/")[:2]) for name, time in stamps(folder).items() if first.get(name) != time}
    assert redone == {"site/kr9002_2", "site/pagefind-2", "site/index.html", "patient-site/index.html"}
    assert len(list(folder.glob("site/pagefind*"))) == 3

    (folder / "site/kr9001_1/index.html").write_text("spoilt in place", "utf-8")
    base.units_file("page-prices").unlink()
    rebuilt = contents(build(base)[0])
    assert not list(base.cache.rglob("page-prices"))
    rmtree(base.cache)
    assert contents(build(base)[0]) == rebuilt


def test_editions_and_documents_with_few_facts(base):
    old = unit("kr9001_1.rec01", text="Рекомендуется 10 мг <утром> [1].", uur="A", udd=1)
    new = unit("kr9001_2.rec01", doc=DOC.model_copy(update={"version": 2}), uur="B", udd=1, replaces=[old.id])
    new = new.model_copy(update={"text": "Рекомендуется 20 мг <утрсм> [7]."})
    changes = [
        Change("changed", old, new, ("grade", "numbers"), (Edit("text", "10", "20"),)),
        Change("removed", unit(text="Отменённое."), None),
    ]
    fetched = Source(text=PDF.model_copy(update={"url": "https://rubricator.example/file"}))
    edition = volume_of([new], "kr9001_2", previous_edition="9001_1", changes=changes, source=fetched)
    bare = volume_of([unit("x", doc=Doc(), path=[], pages=[])], "protocol")
    site = build(base, chosen=[Given(base, replace(edition, newer_edition="9001_3")), Given(base, bare)])[0] / "site"

    page = html(site / "kr9001_2/changes.html")
    assert [words(each) for each in page.xpath("//del | //ins")] == ["УУР A, УДД 1", "10", "УУР B, УДД 1", "20"]
    assert all(text in words(page) for text in ("Изменено: уровни, числа", "<утром>", "Исключено", "Отменённое."))
    assert all("вышла новая редакция 9001_3" in words(html(each)) for each in (site / "kr9001_2").glob("*.html"))
    assert html(site / "kr9001_1/section-3.html").get_element_by_id("k-successor").get("href") == "../kr9001_2/"
    overview = words(html(site / "kr9001_2/index.html"))
    assert "загружен с rubricator.example" in overview and "Самого файла на сайте нет" in overview
    assert "Документ protocol" in words(html(site / "index.html"))
    assert "None" not in words(html(site / "protocol/index.html")) + words(html(site / "protocol/section-text.html"))


def test_the_owner_decides_name_logo_and_overrides(base):
    pages = base.root / "site_src"
    (pages / "logo.svg").write_text("<svg/>", "utf-8")
    (pages / "overrides").mkdir()
    banner = '{% extends "base.html" %}{% block announce %}Консилиум в среду{% endblock %}'
    (pages / "overrides" / "main.html").write_text(banner, "utf-8")
    configure(
        base, "site_name: Клинические рекомендации", "site_name: Клиника Луна\nsite_url: https://luna.example/kb/"
    )
    configure(base, "  font: false", "  logo: logo.svg\n  custom_dir: site_src/overrides")
    store(base, [unit()])
    folder, _ = build(base, draft=True)

    page = html(folder / "site/kr9001_1/section-3.html")
    assert all(text in words(page) for text in ("Клиника Луна", "Консилиум в среду", "Черновик"))
    assert page.xpath("//link[@rel='canonical']/@href") == ["https://luna.example/kb/kr9001_1/section-3.html"]
    assert page.xpath("//header//img/@src") == ["../logo.svg"]
    assert "fonts.g" not in (folder / "site/index.html").read_text("utf-8")
    assert "Такой страницы нет" in words(html(folder / "site/404.html"))
    assert (folder / "patient-site/logo.svg").is_file()
    assert "Консилиум" not in words(html(folder / "patient-site/index.html"))


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("mkdocs.yml", "site_name: [", "mkdocs.yml: .*line 1"),
        ("mkdocs.yml", "site_name: A\ntheme: {name: material}\nsite_nmae: B", "mkdocs.yml: site_nmae"),
        ("mkdocs.yml", "site_name: A", "name: material"),
        ("site_src/more.md", "[нет](gone.md)", "more.md.*gone.md"),
        ("site_src/drugs.md", "# Аптека", "needs the address drugs/"),
    ],
)
def test_a_fault_in_the_owners_files_is_one_line(base, file, text, cause):
    (base.root / file).write_text(text, "utf-8")
    with pytest.raises(KlinrekError, match=cause) as caught:
        build(base)
    assert "\n" not in str(caught.value)


def test_mkdocs_alone_builds_a_new_base_strictly(base):
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict", "--quiet"], cwd=base.root, check=True)
    assert (base.cache / "mkdocs" / "index.html").is_file()
