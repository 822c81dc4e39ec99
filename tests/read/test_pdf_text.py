import pypdfium2
import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from klinrek.errors import KlinrekError
from klinrek.read.pdf.reader import read_pdf
from parse_kit import write_pdf

FULL = "Лунная лихорадка проходит сама, если человек спокойно спит и не смотрит в окно по"


def blocks(tmp_path, *pages):
    return read_pdf(write_pdf(tmp_path / "a.pdf", pages), ocr=False).blocks


def body(text):
    return [(70, 100, FULL), (70, 116, text)]


def test_a_sentence_runs_on_past_the_page_number_and_the_running_header(tmp_path):
    pages = [body(f"ночам {word}.") for word in ("зимой", "весной", "летом", "осенью")]
    pages[1] += [(100, 760, FULL[:-6] + " клинико-")]
    pages[2][0] = (70, 100, "лабораторный " + FULL[13:])
    for number, page in enumerate(pages, 1):
        page += [(70, 40, f"Учебный образец, лист {number}"), (290, 810, str(number + 5))]
    found = blocks(tmp_path, *pages)
    assert [block.pages for block in found] == [[1], [2], [2, 3], [4]]
    assert "клинико-лабораторный" in found[2].text
    assert not any("образец" in block.text or block.text[-1].isdigit() for block in found)


def test_a_retypeset_copy_reads_as_the_original(tmp_path):
    pages = [[(70, 100, f"{word} спать хочется больше обычного.")] for word in ("Зимой", "Весной", "Летом", "Осенью")]
    stamps = [
        [
            (70, 790, "Читайте все документы в нашем приложении"),
            (70, 804, "бесплатно"),
            (450, 820, f"Страница {n} из 4"),
        ]
        for n in range(1, 5)
    ]
    stamped = [page + stamp for page, stamp in zip(pages, stamps, strict=True)]
    assert [b.text for b in blocks(tmp_path, *stamped)] == [b.text for b in blocks(tmp_path, *pages)]


def test_a_superscript_stays_apart_from_its_number(tmp_path):
    write_pdf(tmp_path / "fonts.pdf", [[]])
    text = "Клеток в крови больше 4×10"
    end = 70 + stringWidth(text, "regular", 12)
    (block,) = blocks(tmp_path, [(70, 100, text), (end, 95, "9", 8), (end + 4, 100, "/л у всех.")])
    assert block.text == "Клеток в крови больше 4×10⁹/л у всех."


def test_a_range_cut_at_its_dash_keeps_the_dash(tmp_path):
    (block,) = blocks(tmp_path, [(70, 100, FULL + " 10-"), (70, 116, "20 минут.")])
    assert block.text.endswith("10-20 минут.")


def test_drawn_bullets_and_styles(tmp_path):
    page = [
        (74, 100, "drawn bullet"),
        (86, 100, "Рекомендуется сон."),
        (70, 120, "Жирно.", "b"),
        (70, 140, "Косо.", "i"),
    ]
    assert [(b.marker, b.bold, b.italic) for b in blocks(tmp_path, page)] == [("•", 0, 0), ("", 1, 0), ("", 0, 1)]


def test_a_turned_page_reads_upright(tmp_path):
    upright = pypdfium2.PdfDocument(write_pdf(tmp_path / "a.pdf", [body("ночам.")]))
    turned = pypdfium2.PdfDocument.new()
    page, content = turned.new_page(842, 595), upright.page_as_xobject(0, turned).as_pageobject()
    content.transform(pypdfium2.PdfMatrix().rotate(90, ccw=True).translate(842, 0))
    page.insert_obj(content)
    page.gen_content()
    page.set_rotation(90)
    turned.save(tmp_path / "b.pdf")
    (block,) = read_pdf(tmp_path / "b.pdf", ocr=False).blocks
    assert block.text == f"{FULL} ночам."
    assert block.boxes[0].x0 == pytest.approx(70, abs=2)


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (b"<html>", "not a PDF"), (b"%PDF-1.7\n1 0 obj", "damaged or cut short")]
)
def test_an_unreadable_file_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.pdf").write_bytes(content)
    with pytest.raises(KlinrekError, match=rf"bad\.pdf: .*{cause}"):
        read_pdf(tmp_path / "bad.pdf")


def test_an_encrypted_file_is_refused(tmp_path):
    canvas = Canvas(str(tmp_path / "locked.pdf"), encrypt="secret")
    canvas.showPage()
    canvas.save()
    with pytest.raises(KlinrekError, match="encrypted"):
        read_pdf(tmp_path / "locked.pdf")


def test_too_many_pages_are_refused(tmp_path):
    with pytest.raises(KlinrekError, match="the limit is 2000"):
        blocks(tmp_path, *[[]] * 2001)


def test_adverts_that_take_turns_are_dropped(tmp_path):
    adverts = ["Подпишитесь на рассылку", "Скачайте приложение", "Читайте нас везде"]
    pages = [[(70, 100, f"Ночь {'о' * n}чень длинная."), (70, 800, adverts[n % 3])] for n in range(12)]
    assert [block.text[:4] for block in blocks(tmp_path, *pages)] == ["Ночь"] * 12


def test_a_legend_in_small_print_is_not_glued_to_the_sentence_above(tmp_path):
    lines = [(60, 100, "Лунную лихорадку лечат сном, и он должен быть долгим."), (60, 114, "**Входит в перечень", 9)]
    blocks = read_pdf(write_pdf(tmp_path / "legend.pdf", [lines]), ocr=False).blocks
    assert [block.text for block in blocks] == [text for _, _, text, *_ in lines]


def test_a_plain_heading_that_fills_its_line_does_not_run_into_the_text(tmp_path):
    heading = "3.1 Особенности лечения лунной лихорадки у тех, кто работает по ночам"
    page = [(70, 84, FULL), (70, 100, "ночам."), (100, 116, heading), (100, 132, "Продолжительная " + FULL[7:-16])]
    assert heading in [block.text for block in blocks(tmp_path, [*page, (70, 148, FULL.lower()), (70, 164, "ночам.")])]
