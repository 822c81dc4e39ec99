"""Each piece of a dose row stands under its own header, or the row has no columns."""

import pytest

from klinrek.site.doses import dose_grid
from samples import unit
from site_kit import Given, build, html, volume_of, words

WHOLE = "Препарат: А\nПуть: в/в\nДоза, мг: 5\nКратность: 2 раза"
SUB_ROWS = "Препарат: Б\nПуть: в/м\nДоза, мг: Дети: 1; Кратность: 1 раз\nДоза, мг: Взрослые: 4; Кратность: 3 раза"
COLUMNS = ["Препарат", "Путь", "Доза, мг", "Кратность"]


def dose_row(text, dose="5", tag="dose01", **fields):
    return unit(f"kr9001_1.{tag}", type="dose_row", text=text, drugs=["луназепам"], dose=dose, **fields)


def beside_whole_rows(text, dose="5"):
    columns, rows = dose_grid([dose_row(WHOLE), dose_row(WHOLE), dose_row(text, dose)])
    assert columns == COLUMNS
    return rows[-1]


def texts(row):
    return [[cell.text for cell in cells] for cells in row.cells]


def test_sub_rows_do_not_cost_a_table_its_dose_column():
    columns, rows = dose_grid([dose_row(SUB_ROWS, "1"), dose_row(SUB_ROWS, "1"), dose_row(WHOLE)])
    assert columns == COLUMNS
    assert texts(rows[0]) == [["Б", "в/м", "Дети: 1", "1 раз"], ["Взрослые: 4", "3 раза"]]
    assert texts(rows[2]) == [["А", "в/в", "5", "2 раза"]]


def test_one_row_has_columns_only_for_its_sub_rows():
    assert dose_grid([dose_row(WHOLE)])[0] == []
    (row,) = dose_grid([dose_row("Вес: до 40; Доза: 1\nВес: от 40; Доза: 5")])[1]
    assert texts(row) == [["до 40", "1"], ["от 40", "5"]]


def test_a_label_inside_the_dose_stays_in_its_cell():
    row = beside_whole_rows("Снотворные\nПрепарат: В\nДоза, мг: 5\nДетям: 2\nна ночь", "5\nДетям: 2\nна ночь")
    assert (row.subheading, texts(row), row.rest) == ("Снотворные", [["В", "", "5\nДетям: 2\nна ночь", ""]], "")


@pytest.mark.parametrize(
    "text",
    [
        WHOLE.replace("Доза, мг", "Доза, г"),
        WHOLE.replace("Доза, мг:", "Доза, мг"),
        WHOLE.replace("Доза, мг: ", ""),
        WHOLE.replace("\nДоза", " Доза"),
        WHOLE.replace("Препарат: ", ""),
        WHOLE + "\nПредел: 9",
        WHOLE.replace("\nКратность", "\nвнутрь\nКратность"),
        f"{WHOLE}\n{WHOLE}",
        SUB_ROWS.replace("Доза, мг", "Доза, г", 1).replace("4", "5"),
        SUB_ROWS.replace("Кратность: ", "").replace("4", "5"),
        "Препарат: Б\nДети; Доза, мг: 1\nВзрослые; Доза, мг: 5",
    ],
)
def test_a_row_in_doubt_is_its_text_without_columns(text):
    assert beside_whole_rows(text, "5") == ("", [], text)


def test_a_dose_whose_column_has_no_header_is_not_put_under_another():
    columns, rows = dose_grid([dose_row("Препарат: А\nПуть: в/в\n5 мг", "5 мг")] * 2)
    assert (columns, rows[0].cells) == ([], [])


def test_a_dose_that_its_text_lacks_is_shown_unless_the_text_was_corrected():
    assert dose_grid([dose_row("Луназепам на ночь", "7 мг")]) == ([], [("", [], "Луназепам на ночь\nДоза: 7 мг")])
    corrected = dose_row("Доза, г: 7", "7 мг", corrections=[{"original": "мг", "note": "Опечатка."}])
    assert dose_grid([corrected])[1][0].rest == "Доза, г: 7"


def test_on_the_page_shared_cells_span_the_sub_rows(base):
    volume = volume_of([dose_row(SUB_ROWS, "1"), dose_row(WHOLE, tag="dose02")])
    page = html(build(base, chosen=[Given(base, volume)])[0] / "site/kr9001_1/section-3.html")
    first, second = page.get_element_by_id("kr9001_1.dose01").find_class("k-cells")
    assert [cell.get("rowspan") for cell in first] == ["2", "2", None, None]
    assert [(cell.get("data-label"), words(cell)) for cell in second] == [
        ("Доза, мг", "Взрослые: 4"),
        ("Кратность", "3 раза"),
    ]
