"""What the built sites hold."""

import csv
import gzip
import io
from urllib.parse import unquote, urlsplit

import pytest

import samples
from klinrek.publication.entries import entries
from klinrek.publication.links import unit_address
from klinrek.scaffold.init import init_base
from site_kit import HOSTILE, build, contents, fill, html, words


@pytest.fixture(scope="module")
def lunar(tmp_path_factory):
    base = fill(init_base(tmp_path_factory.mktemp("site") / "база знаний", demo=False))
    (base.root / "site_src" / "duty.md").write_text("# Дежурства врачей", "utf-8")
    return base


@pytest.fixture(scope="module")
def public(lunar):
    return build(lunar)[0]


def all_text(folder):
    files = contents(folder).values()
    return b"".join(gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data for data in files).decode(
        errors="ignore"
    )


def drawn(public, page, tag):
    return html(public / "site" / "kr9001_1" / page).get_element_by_id(f"kr9001_1.{tag}")


@pytest.mark.parametrize(("audience", "site"), [("doctor", "site"), ("patient", "patient-site")])
def test_every_unit_is_at_its_address_with_its_badges(lunar, public, audience, site):
    units = [(entry.name, unit) for entry in entries(lunar, False) for unit in entry.load(audience).units]
    assert units
    for name, unit in units:
        address = urlsplit(unit_address(name, unit, audience))
        page = public / site / address.path
        node = html(page / "index.html" if page.is_dir() else page).get_element_by_id(address.fragment)
        badges = " ".join(map(words, node.find_class("k-badge")))
        assert "Сверено" in badges or "Проверено" in badges
        assert "Врачам" in badges or "Для пациентов" in badges
        assert all(f"УУР {grade.uur}" in badges for grade in unit.all_grades)


@pytest.mark.parametrize("site", ["site", "patient-site"])
def test_no_link_is_broken_or_leaves_its_site(public, site):
    root = (public / site).resolve()
    for page in root.rglob("*.html"):
        for _, _, link, _ in html(page).iterlinks():
            address = urlsplit(link)
            if address.netloc:
                assert (site, address.netloc) == ("site", "cr.minzdrav.gov.ru")
                continue
            target = (page.parent / unquote(address.path)).resolve() if address.path else page
            target = target / "index.html" if target.is_dir() else target
            assert target.is_file() and target.is_relative_to(root), (page, link)
            if address.fragment and target.suffix == ".html":
                assert html(target).get_element_by_id(address.fragment, None) is not None, (page, link)


def test_unreviewed_text_is_in_no_page_tooltip_or_search_fragment(public):
    text = all_text(public)
    assert "новолуния" in text
    assert "затмения" not in text and "тайное" not in text


def test_a_gap_says_so_and_opens_the_pdf_at_its_page(public):
    (gap,) = html(public / "site/kr9001_1/section-3.html").find_class("k-gap")
    assert "1 фрагмент" in words(gap)
    assert gap.find("a").get("href") == "source.pdf#page=6"
    for page in ("index.html", "recommendations.html", "checklist.html", "../index.html", "../drugs/index.html"):
        assert html(public / "site/kr9001_1" / page).find_class("k-gap"), page


def test_a_draft_says_so_on_every_page(lunar, public):
    draft, _ = build(lunar, draft=True)
    assert all("Черновик" in words(html(page)) for page in draft.rglob("*.html"))
    assert "Не сверено" in words(drawn(draft, "section-3.html", "3.1.rec02"))
    assert "Черновик" in (draft / "site/kr9001_1/checklist.csv").read_text("utf-8")
    assert "Пейте" not in all_text(draft / "patient-site")
    assert "Черновик" not in all_text(public)


def test_the_patients_site_holds_nothing_of_the_doctors(public):
    site = public / "patient-site"
    text = all_text(site).lower()
    for foreign in ("луназепам", "рекомендуется пациентам", "дежурства", "селенов", "кашель", "source.pdf", "%pdf"):
        assert foreign not in text
    assert all("103" in words(html(page).find_class("k-emergency")[0]) for page in site.rglob("*.html"))
    assert "пропущена часть текста" in words(html(site / "kr9001_1/index.html"))
    assert "Дежурства врачей" in words(html(public / "site/kr9001_1/index.html"))


def test_source_text_stays_text(public):
    (text,) = drawn(public, "section-1.html", "1.txt02").find_class("k-text")
    assert words(text) == HOSTILE
    assert not text.xpath(".//img | .//strong")


def test_the_checklist_csv_holds_no_formula(public):
    sheet = (public / "site/kr9001_1/checklist.csv").read_text("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(sheet), delimiter=";"))
    assert [row["Критерий"] for row in rows[:2]] == ["Выполнен осмотр; при луне", "'=1+1"]
    assert rows[0]["Уровни"] == "УУР A, УДД 1"


def test_a_recommendation_shows_direction_marks_corrections_and_stacked_grades(public):
    against = drawn(public, "section-3.html", "3.1.rec03")
    assert words(against.find_class("k-verdict")[0]) == "Не рекомендуется"
    assert "off-label: кратерприл" in words(against)
    assert "В источнике: «10 г». Опечатка в единице." in words(drawn(public, "section-3.html", "3.1.rec01"))
    assert drawn(public, "section-3.html", "3.1.rec01").xpath("details[@open]")
    grades = drawn(public, "section-3.html", "3.2.rec01").find_class("k-grade")
    assert list(map(words, grades)) == ["для взрослых: УУР A УДД 2", "для детей: УУР C"]


def test_an_appendix_is_a_link(public):
    (link,) = drawn(public, "section-2.html", "2.rec01").xpath(".//p/a")
    assert (link.text, urlsplit(link.get("href")).path) == ("Приложение Г1", "section-g1.html")


def test_tables_stay_tables(public):
    table = drawn(public, "section-a3.html", "a3.tab01")
    assert table.xpath(".//td[@rowspan=2]/text()") == ["Полнолуние"]
    assert table.xpath(".//p/text()") == ["Таблица 2. Фазы", "Примечание: по дневнику."]
    doses = drawn(public, "section-a3.html", "a3.dose01").getparent()
    assert doses.xpath("thead//th/text()") == ["Препарат", "Доза, мг/сут", "Примечание"]
    assert len(doses.xpath("tbody")) == 2


def test_an_algorithm_has_its_picture_and_a_diagram(public):
    algorithm = drawn(public, "section-b.html", "b.alg01")
    assert algorithm.find(".//img").get("width") == "300"
    assert list(map(words, algorithm.xpath(".//small"))) == ["Шаг 1", "Шаг 2", "Шаг 3", "Шаг 4"]
    assert algorithm.xpath(".//small/../text()") == ["Осмотр", "Титр?", "Стационар", "Наблюдение"]
    assert list(map(words, algorithm.find_class("k-jump"))) == ["к шагу 1: Осмотр"]


def test_the_drug_index_leads_to_each_recommendation_and_dose_row(public):
    (page,) = html(public / "site/drugs/index.html").xpath("//a[.='луназепам']/@href")
    links = html(public / "site/drugs" / page).xpath("//li/a[contains(@href, '#')]/@href")
    assert [link.split("#")[1] for link in links] == ["kr9002_2.rec01", "kr9001_1.a3.dose01", "kr9001_1.3.1.rec01"]


def test_the_overview_gives_the_facts_of_the_source(public):
    facts = words(html(public / "site/kr9001_1/index.html").find_class("k-facts")[0])
    for fact in ("9001_1", "2026", "2099", "U99.1", "ab" * 32, "локальная копия", "18 из 20"):
        assert fact in facts


def test_a_guideline_links_to_the_ministry_unless_it_is_a_teaching_sample(public, base):
    sample = html(public / "site/kr9001_1/index.html")
    assert not sample.xpath("//a[contains(@href, 'minzdrav')]") and "Учебный образец" in words(sample)
    samples.store(base, [samples.unit("kr12_3.rec01", doc={"kr_id": 12, "version": 3})], name="kr12_3")
    page = html(build(base)[0] / "site/kr12_3/index.html")
    assert page.xpath("//a[contains(@href, 'minzdrav')]/@href") == ["https://cr.minzdrav.gov.ru/view-cr/12_3"]


@pytest.mark.parametrize("site", ["site", "patient-site"])
def test_a_clinics_page_is_never_the_ministrys(public, site):
    (page,) = html(public / site / "page-prices/index.html").find_class("k-document")
    assert "Материал клиники" in words(page) and "Минздрав" not in words(page)
    assert page.get("data-source") == "Материал клиники «Цены»"
