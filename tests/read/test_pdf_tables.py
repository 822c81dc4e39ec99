import pytest

from klinrek.model.units import Span
from klinrek.read.pdf.reader import open_pdf
from klinrek.read.pdf.shapes import reveal_lone_glyphs
from needs import real
from tables_kit import HEIGHT, WIDTH, Pdf, table

EDGES = (70, 220, 370, 520)
DOSES = "Препарат | Доза | Примечание\nЛуназепам | 10 мг | На ночь\nСеленол | 20 мг | Утром"
PROSE = "Лунная лихорадка проходит сама, если человек спокойно спит и не смотрит в окно по"


@pytest.fixture
def pdf(tmp_path):
    return Pdf(tmp_path)


def tables(blocks):
    return [block.table for block in blocks if block.table]


def across_pages(pdf, first, second, edges=EDGES):
    pdf.table(660, EDGES, first)
    pdf.page()
    pdf.table(60, edges, second)
    return tables(pdf.blocks())


def test_a_ruled_table_stands_between_its_paragraphs(pdf):
    pdf.text(70, 90, "Таблица 1. Дозы")
    pdf.table(100, EDGES, DOSES)
    pdf.text(70, 200, "После таблицы идёт текст.")
    caption, found, after = pdf.blocks()
    assert (caption.text, after.text) == ("Таблица 1. Дозы", "После таблицы идёт текст.")
    assert found.table.rows == table(DOSES).table.rows
    assert found.table.row_boxes[1] == [(1, 70, 122, 520, 144)]


def test_merged_cells(pdf):
    pdf.table(100, EDGES, "Первая линия | < | <\nЛуназепам | Детям | 5 мг\n^ | Взрослым | 10 мг")
    (found,) = tables(pdf.blocks())
    assert found.rows == [["Первая линия", "", ""], ["Луназепам", "Детям", "5 мг"], ["", "Взрослым", "10 мг"]]
    assert found.spans == [Span(0, 0, 1, 3), Span(1, 0, 2, 1)]


def test_a_cell_joins_wrapped_lines_and_keeps_its_paragraphs(pdf):
    pdf.table(100, EDGES, "Препарат | Доза | Кому\nЛуназепам | 5 мг¶10 мг | Людям, которые долго не¶могут уснуть")
    assert tables(pdf.blocks())[0].rows[1] == ["Луназепам", "5 мг\n10 мг", "Людям, которые долго не могут уснуть"]


def test_a_table_inside_a_form_object(pdf):
    pdf.canvas.beginForm("inner")
    pdf.table(100, EDGES, DOSES)
    pdf.canvas.endForm()
    pdf.canvas.translate(10, -200)
    pdf.canvas.doForm("inner")
    assert tables(pdf.blocks())[0].rows == table(DOSES).table.rows


def test_a_double_border_adds_no_columns(pdf):
    pdf.table(100, EDGES, DOSES)
    pdf.box(66, 96, 524, 170)
    assert tables(pdf.blocks())[0].rows == table(DOSES).table.rows


def test_a_repeated_header_is_dropped_though_the_columns_shift(pdf):
    (found,) = across_pages(pdf, DOSES, "Препарат | Доза | Примечание\nКратерин | 5 мг | Днём", (80, 200, 390, 530))
    assert [row[0] for row in found.rows] == ["Препарат", "Луназепам", "Селенол", "Кратерин"]
    assert [[box.page for box in boxes] for boxes in found.row_boxes] == [[1], [1], [1], [2]]


def test_a_row_cut_by_the_page_is_one_row(pdf):
    (found,) = across_pages(pdf, DOSES + " или", " | | после еды\nКратерин | 5 мг | Днём")
    assert found.rows[2:] == [["Селенол", "20 мг", "Утром или после еды"], ["Кратерин", "5 мг", "Днём"]]
    assert [box.page for box in found.row_boxes[2]] == [1, 2]


def test_a_merged_cell_goes_on_over_the_page(pdf):
    (found,) = across_pages(
        pdf, "Признак | Ответ | Баллы\nСон | Крепкий | 0\n^ | Чуткий | 1", " | Пропал | 2\nСвет | Мешает | 1"
    )
    assert found.rows[3] == ["", "Пропал", "2"]
    assert found.spans == [Span(1, 0, 3, 1)]


def test_a_subheading_at_the_foot_of_a_page_does_not_take_the_next_row(pdf):
    (found,) = across_pages(pdf, "№ | Критерий | Оценка\n | Этап лечения |", "1 | Выполнен осмотр | Да")
    assert found.rows[1:] == [["", "Этап лечения", ""], ["1", "Выполнен осмотр", "Да"]]


def test_another_table_at_the_top_of_a_page_is_not_joined(pdf):
    assert len(across_pages(pdf, DOSES, "Срок | Осмотр\nМесяц | Первый", (70, 300, 520))) == 2


def test_a_borderless_table(pdf):
    pdf.text(70, 70, PROSE + "¶ночам.")
    pdf.table(100, EDGES, DOSES + "¶после еды\nКратерин | 5 мг | Днём", ruled=False)
    pdf.text(70, 230, PROSE + "¶утрам.")
    blocks = pdf.blocks()
    assert [block.kind for block in blocks] == ["paragraph", "table", "paragraph"]
    assert [[" ".join(cell.split()) for cell in row] for row in blocks[1].table.rows[2:]] == [
        ["Селенол", "20 мг", "Утром после еды"],
        ["Кратерин", "5 мг", "Днём"],
    ]


def test_a_table_with_level_rules_only(pdf):
    pdf.text(70, 90, "Таблица 1. Осмотры")
    pdf.table(100, (70, 300, 520), "Срок | Осмотр\nМесяц | Первый\nГод | Второй", ruled=False)
    for y in (100, 122, 144, 166):
        pdf.line(70, y, 520, y)
    assert tables(pdf.blocks())[0].rows == [["Срок", "Осмотр"], ["Месяц", "Первый"], ["Год", "Второй"]]


@pytest.mark.parametrize(
    "text",
    [
        "ЛЛ | – | лунная лихорадка\nСС | – | спокойный сон\nНС | – | ночной свет",
        "1. | Лечь спать |\n2. | Закрыть окно |\n3. | Погасить свет |",
        "Диагностика | | 7\nЛечение | | 12\nПрофилактика | | 20",
    ],
)
def test_aligned_lists_are_not_tables(pdf, text):
    pdf.table(100, (70, 130, 170, 520), text, ruled=False)
    assert not tables(pdf.blocks())


def test_a_frame_or_shading_round_running_text_is_not_a_table(pdf):
    pdf.canvas.setFillGray(0.9)
    pdf.box(60, 80, 540, 160, fill=1)
    pdf.canvas.setFillGray(0)
    pdf.text(70, 100, f"{PROSE}¶{PROSE.lower()}¶ночам.")
    assert [block.kind for block in pdf.blocks()] == ["paragraph"]


@pytest.mark.parametrize("degrees", [0, 0.7])
def test_rules_that_exist_only_in_a_scan(tmp_path, degrees):
    def skewed(pdf, **options):
        pdf.canvas.rotate(degrees)
        pdf.table(100, EDGES, DOSES + "\n^ | 30 мг | Вечером", **options)

    paper, scan = Pdf(tmp_path, "paper.pdf"), Pdf(tmp_path, "scan.pdf")
    skewed(paper)
    scan.image(paper.picture(), 0, 0, WIDTH, HEIGHT)
    skewed(scan, ruled=False, hidden=True)
    (found,) = scan.blocks()
    assert found.table.rows == [*table(DOSES).table.rows, ["", "30 мг", "Вечером"]]
    assert found.table.spans == [Span(2, 0, 2, 1)]


def test_a_lone_glyph_of_a_font_with_no_outlines_is_read():
    with open_pdf(real("current/kr213_3.pdf")) as pdf:
        page = pdf[24]
        reveal_lone_glyphs(page)
        assert page.get_textpage().get_text_range().split().count("С") == 3


def test_a_table_set_sideways_is_cut_out_as_a_picture(pdf):
    pdf.canvas.translate(WIDTH + 250, 100)
    pdf.canvas.rotate(90)
    pdf.table(100, EDGES, DOSES)
    (figure,) = pdf.blocks()
    assert figure.image and "Луназепам" in figure.text


def test_a_page_of_fine_squares_is_not_searched_for_cells(pdf):
    pdf.text(70, 40, "Миллиметровая бумага для дневника сна.")
    for step in range(112):
        pdf.line(70 + step * 4, 100, 70 + step * 4, 550)
        pdf.line(70, 100 + step * 4, 520, 100 + step * 4)
    assert [block.kind for block in pdf.blocks()] == ["paragraph", "figure"]


def test_lines_that_overflow_a_row_stay_in_their_cell(tmp_path):
    pdf = Pdf(tmp_path)
    rows = [("Препарат", "Доза"), ("Луназепам¶(раствор для¶введения в¶мышцу)", "5 мг"), ("Сомнарил", "7 мг")]
    for number, cells in enumerate(rows):
        for left, text in zip((70, 270), cells, strict=True):
            pdf.box(left, 100 + 34 * number, left + 200, 134 + 34 * number)
            pdf.text(left + 4, 114 + 34 * number, text)
    (found,) = pdf.blocks()
    assert [" ".join(row[0].split()) for row in found.table.rows[1:]] == [
        "Луназепам (раствор для введения в мышцу)",
        "Сомнарил",
    ]


def test_drawn_bullets_in_a_cell_start_its_items(tmp_path):
    pdf = Pdf(tmp_path)
    pdf.table(100, [60, 200, 500], "Время | Средства\nНочь | ¶\nДень | прогулка")
    for y, text in ((137, "покой"), (151, "темнота")):
        pdf.canvas.circle(210, 842 - y + 4, 2, fill=1, stroke=0)
        pdf.text(220, y, text)
    (block,) = (block for block in pdf.blocks() if block.table)
    assert block.table.rows[1] == ["Ночь", "– покой\n– темнота"]
