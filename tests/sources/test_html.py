import base64
import io

import pytest
from PIL import Image

from klinrek.model.units import Span
from klinrek.read.html import HtmlReader


def blocks(html):
    return HtmlReader().read(html)


def picture(form):
    content = io.BytesIO()
    Image.new("RGB", (40, 30), "navy").save(content, form)
    return f'<img alt="image.png" src="data:image/{form};base64,{base64.b64encode(content.getvalue()).decode()}">'


@pytest.mark.parametrize(
    ("html", "texts"),
    [
        ("<p><em>лу</em><em>на</em>&nbsp; \n и <b> сон </b></p><p>&nbsp;</p>", ["луна и сон"]),
        (
            "<p>50 мг/м<sup>2</sup>, 10<sup>9</sup>/л, 10<sup>-3</sup>, SpO<sub>2</sub></p>",
            ["50 мг/м², 10⁹/л, 10⁻³, SpO2"],
        ),
        ('<p>10<span style="vertical-align: super">6</span> при 38<sup>о</sup>С</p>', ["10⁶ при 38°С"]),
        ('<p>по 5<a href="#_ftn1"><sup>[1]</sup></a> дней<sup>[7]</sup></p>', ["по 5¹ дней[7]"]),
        ("первая<br>вторая<div>третья</div>четвёртая", ["первая", "вторая", "третья", "четвёртая"]),
        ("<h2>Одна<br>строка</h2><script>x()</script><!-- тайна --><p>лу&shy;на</p>", ["Одна строка", "луна"]),
        ("<table><tr><td><p>В рамке.</p><p>Ещё.</p></td></tr></table>", ["В рамке.", "Ещё."]),
        ("<p>-20 °C</p>", ["-20 °C"]),
        ("", []),
    ],
)
def test_text_reads_as_a_browser_shows_it(html, texts):
    assert [block.text for block in blocks(html)] == texts


def test_styles_become_runs():
    (block,) = blocks("<p><strong>Комментарии:</strong> <em>на ночь</em></p>")
    assert [(run.start, run.bold, run.italic) for run in block.runs] == [(0, 1, 0), (13, 0, 1)]


def test_lists_keep_their_markers_and_depth():
    html = '<ul><li><p>а</p><p>б</p><ol start="3"><li>в</li></ol></li></ul><ol type="A"><li>г</li></ol><p>− д</p>'
    assert [(block.marker, block.text, block.level) for block in blocks(html)] == [
        *(("•", "а", 1), ("", "б", 0), ("3.", "в", 2), ("A.", "г", 1), ("−", "д", 0))
    ]


def test_merged_cells_give_a_full_grid():
    (block,) = blocks(
        '<table><tr><th rowspan="2">Препарат</th><th colspan="2">Доза</th></tr><tr><th>утро</th><th>вечер</th></tr>'
        "<tr><td><p>луназепам</p><p>внутрь</p></td><td>–</td><td>10</td><td></td></tr></table>"
    )
    assert block.table.rows == [["Препарат", "Доза", ""], ["", "утро", "вечер"], ["луназепам\nвнутрь", "–", "10"]]
    assert (block.table.spans, block.table.header_rows) == ([Span(0, 0, 2, 1), Span(0, 1, 1, 2)], 2)


def test_inline_pictures_become_figures_and_others_are_reported():
    reader = HtmlReader()
    found = reader.read(f'<p>до{picture("gif")}после<img src="file:///x.png"><img src="data:;base64,AAAA"></p>')
    assert [(block.kind, block.text) for block in found] == [
        ("paragraph", "до"),
        ("figure", ""),
        ("paragraph", "после"),
    ]
    assert found[1].image.startswith(b"\x89PNG")
    assert [remark.code for remark in reader.remarks] == ["picture_missing"] * 2


def test_text_after_a_huge_picture_is_kept():
    assert blocks(f'<img src="data:;base64,{"A" * 11_000_000}"><p>после</p>')[-1].text == "после"


def test_a_struck_out_number_does_not_stand_beside_the_new_one():
    reader = HtmlReader()
    assert reader.read("<p>по <s>20</s> 10 мг</p>")[0].text == "по 10 мг"
    assert "20" in reader.remarks[0].detail
