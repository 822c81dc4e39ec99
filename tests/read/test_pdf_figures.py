import io
import random

from PIL import Image, ImageDraw

from tables_kit import HEIGHT, WIDTH, Pdf

PROSE = "Лунная лихорадка проходит сама, если человек спокойно спит и не смотрит в окно по"


def flowchart(pdf, drawn=True, hidden=False):
    pdf.text(70, 70, PROSE + "¶ночам.", hidden=hidden)
    for x, y, label in ((220, 120, "Сон нарушен?"), (90, 220, "Назначить¶лечение"), (350, 220, "Только¶наблюдать")):
        pdf.text(x + 20, y + 20, label, hidden=hidden)
        if drawn:
            pdf.box(x, y, x + 150, y + 45)
    if drawn:
        pdf.line(260, 165, 165, 220)
        pdf.line(330, 165, 425, 220)
    pdf.text(70, 295, "Рисунок 1. Выбор лечения", hidden=hidden)


def moon():
    picture = Image.new("RGB", (300, 200), "white")
    ImageDraw.Draw(picture).ellipse((60, 10, 240, 190), fill="orange")
    return picture


def test_a_drawn_flowchart_is_cut_out_with_its_labels(tmp_path):
    pdf = Pdf(tmp_path)
    flowchart(pdf)
    before, figure, caption = pdf.blocks()
    assert before.text.endswith("ночам.") and caption.text == "Рисунок 1. Выбор лечения"
    assert figure.text.split("\n") == ["Сон нарушен?", "Назначить лечение", "Только наблюдать"]
    assert Image.open(io.BytesIO(figure.image)).format == "PNG"
    assert len(figure.image) < 15_000


def test_the_same_page_gives_the_same_bytes(tmp_path):
    copies = [Pdf(tmp_path, name) for name in ("a.pdf", "b.pdf")]
    for pdf in copies:
        flowchart(pdf)
    assert len({pdf.blocks()[1].image for pdf in copies}) == 1


def test_a_flowchart_on_a_scan_is_cut_out_and_the_text_around_it_stays(tmp_path):
    paper, scan = Pdf(tmp_path, "paper.pdf"), Pdf(tmp_path, "scan.pdf")
    flowchart(paper)
    scan.image(paper.picture(), 0, 0, WIDTH, HEIGHT)
    flowchart(scan, drawn=False, hidden=True)
    blocks = scan.blocks()
    assert [block.kind for block in blocks] == ["paragraph", "figure", "paragraph"]
    assert "Только наблюдать" in blocks[1].text


def test_a_photograph_is_a_jpeg(tmp_path):
    pdf = Pdf(tmp_path)
    pdf.text(70, 70, PROSE)
    grain = Image.frombytes("RGB", (400, 400), random.Random(1).randbytes(480_000))
    pdf.image(grain, 100, 100, 500, 500)
    assert Image.open(io.BytesIO(pdf.blocks()[1].image)).format == "JPEG"


def test_a_stamp_on_running_text_takes_none_of_it(tmp_path):
    pdf = Pdf(tmp_path)
    pdf.image(moon(), 200, 90, 320, 150)
    pdf.text(70, 100, "¶".join([PROSE, *[PROSE.lower()] * 4]))
    assert [block.kind for block in pdf.blocks()] == ["paragraph"]


def test_a_logo_on_every_page_is_no_figure(tmp_path):
    pdf = Pdf(tmp_path)
    for season in ("Зимой", "Весной", "Летом", "Осенью", "Всегда"):
        pdf.image(moon(), 420, 20, 540, 100)
        pdf.text(70, 300, f"{season} спать хочется больше обычного.")
        if season == "Летом":
            pdf.image(moon(), 100, 400, 400, 600)
        pdf.page()
    assert [block.pages for block in pdf.blocks() if block.image] == [[3]]
