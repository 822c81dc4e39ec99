import pypdfium2
import pytest

from klinrek.errors import KlinrekError
from klinrek.parse.title_page import title_facts
from klinrek.read.pdf import tesseract
from klinrek.read.pdf.reader import read_pdf
from needs import program, real
from parse_kit import write_pdf

COVER = ["Клинические рекомендации", "Лунная лихорадка", "Возрастная группа: взрослые", "Год утверждения: 2026"]
BODY = ["Не рекомендуется смотреть на луну дольше 15 минут в течение ночи."]


def typed(path, *pages):
    return write_pdf(path, [[(70, 200 + 24 * n, line) for n, line in enumerate(page)] for page in pages])


def with_scans(tmp_path, pages, scanned):
    """A PDF in which the pages at the indexes `scanned` are pictures."""
    source, result = pypdfium2.PdfDocument(typed(tmp_path / "typed.pdf", *pages)), pypdfium2.PdfDocument.new()
    for index in range(len(pages)):
        if index in scanned:
            source[index].render(scale=3).to_pil().save(tmp_path / f"{index}.pdf", resolution=216)
            result.import_pages(pypdfium2.PdfDocument(tmp_path / f"{index}.pdf"))
        else:
            result.import_pages(source, [index])
    result.save(tmp_path / "скан.pdf")
    return tmp_path / "скан.pdf"


@pytest.mark.parametrize("place", [0, 3])
def test_a_scanned_title_page_first_or_last(tmp_path, place):
    program("tesseract")
    pages = [BODY] * 3
    pages.insert(place, COVER)
    reading = read_pdf(with_scans(tmp_path, pages, [place]))
    facts = title_facts(reading)
    assert (facts.title, facts.approved, facts.age_group) == ("Лунная лихорадка", "2026", "Взрослые")
    assert not any(block.ocr or block.kind == "figure" for block in reading.blocks)


def test_without_ocr_a_scanned_title_page_is_reported(tmp_path):
    reading = read_pdf(with_scans(tmp_path, [COVER, BODY, BODY], [0]), ocr=False)
    assert [remark.code for remark in reading.remarks] == ["cover_unread"]
    assert title_facts(reading).approved is None


def test_a_scanned_document_is_read_and_marked(tmp_path):
    program("tesseract")
    reading = read_pdf(with_scans(tmp_path, [COVER, BODY], [0, 1]))
    assert (reading.blocks[-1].text, reading.blocks[-1].ocr) == (BODY[0], True)
    assert title_facts(reading).approved == "2026"


def test_a_scanned_document_is_refused_with_the_cause(tmp_path, monkeypatch):
    path = with_scans(tmp_path, [COVER, BODY], [0, 1])
    with pytest.raises(KlinrekError, match=r"скан\.pdf: its pages are scans.*--no-ocr"):
        read_pdf(path, ocr=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(KlinrekError, match="Tesseract is not installed"):
        read_pdf(path)


def test_tesseract_has_a_time_limit(tmp_path, monkeypatch):
    program("tesseract")
    assert tesseract.why_unavailable() is None
    monkeypatch.setattr(tesseract, "MAX_PAGE_SECONDS", 0)
    with pytest.raises(KlinrekError, match="which is the limit"):
        read_pdf(with_scans(tmp_path, [COVER, BODY], [0, 1]))


@pytest.mark.parametrize(
    "garble", [lambda text: text.encode("cp1251").decode("latin-1"), lambda text: "?>;=>AB ?@8G8=0 " * 4]
)
def test_noise_is_never_parsed(tmp_path, garble):
    noise = [garble(BODY[0])] * 8
    with pytest.raises(KlinrekError, match="text layer is garbled"):
        read_pdf(typed(tmp_path / "a.pdf", noise, noise), ocr=False)
    reading = read_pdf(typed(tmp_path / "b.pdf", *[BODY] * 5, noise), ocr=False)
    assert not any(6 in block.pages for block in reading.blocks)
    assert "page 6" in reading.remarks[-1].detail


def test_a_real_garbled_page_keeps_its_styles(tmp_path):
    program("tesseract")
    page = pypdfium2.PdfDocument.new()
    page.import_pages(pypdfium2.PdfDocument(real("odd/kr627_3.pdf")), [33])
    page.save(tmp_path / "page.pdf")
    blocks = read_pdf(tmp_path / "page.pdf").blocks
    assert all(block.ocr for block in blocks)
    assert any(block.text.startswith("Уровень") and block.bold > 0.9 for block in blocks)
    assert any(block.kind == "item" for block in blocks)
