import csv
import io

import openpyxl
import pytest

from klinrek.errors import KlinrekError
from klinrek.sources.catalogue import read_catalogue
from klinrek.sources.find import find_listings
from sources_kit import CATALOGUE

ROWS = list(csv.reader(io.StringIO(CATALOGUE), delimiter=";"))


def read(tmp_path, content, name="каталог.csv"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_catalogue(tmp_path / name)


def as_csv(rows, delimiter=";"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def test_a_listing(tmp_path):
    listing = read(tmp_path, CATALOGUE)[9001]
    assert (str(listing.edition), listing.facts.icd10) == ("9001_2", ["U99.1", "U99.2"])
    assert listing.facts.developers == ["Общество «Луна, Звёзды»", "Союз сторожей"]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + as_csv(ROWS, ","),
        as_csv(ROWS, "\t"),
        "sep=;\nРубрикатор на 1 марта\n\n" + CATALOGUE + ";;;;\n\nИтого: 2\n",
        as_csv([row[::-1] for row in ROWS]),
        CATALOGUE.replace("ID;Наименование;МКБ-10", " id ;НАИМЕНОВАНИЕ ;Код МКБ 10").replace("U99.1", "u99.1"),
        CATALOGUE + "9001_1;Старое название;U99.1;;\n",
    ],
)
def test_the_catalogue_as_people_save_it(tmp_path, text):
    assert read(tmp_path, text) == read(tmp_path, CATALOGUE)


def test_a_workbook_with_a_cover_sheet_and_a_title_row(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["О выгрузке"])
    sheet = book.create_sheet()
    for row in [["Рубрикатор"], [], *ROWS]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read_catalogue(tmp_path / "a.xlsx") == read(tmp_path, CATALOGUE)


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (CATALOGUE.encode("cp1251"), "a.csv", "UTF-8"),
        ("a;b\n1;2\n", "a.csv", "«ID»"),
        (CATALOGUE.replace("9002_1", "9002.1"), "a.csv", "row 3"),
        (CATALOGUE.replace('"', ""), "a.csv", "row 3 has more cells"),
        (CATALOGUE.replace('ночное"', "ночное"), "a.csv", "not valid CSV"),
        ("PK", "a.xlsx", "damaged"),
    ],
)
def test_a_bad_catalogue_names_the_cause(tmp_path, content, name, cause):
    with pytest.raises(KlinrekError, match=cause):
        read(tmp_path, content, name)


@pytest.mark.parametrize(
    ("query", "codes"),
    [
        *[(query, [9001]) for query in ("лунной лихорадке", "ЛИХОРАД", "u99", "U99,2", "9001", "ЛЛ у взрослых")],
        *[(query, [9002]) for query in ("ПТР", "ППТР", "U91.4")],
        *[(query, []) for query in ("солнечная лихорадка", "U98", "", "1")],
    ],
)
def test_find(tmp_path, query, codes):
    assert [each.edition.code for each in find_listings(read(tmp_path, CATALOGUE), query)] == codes
