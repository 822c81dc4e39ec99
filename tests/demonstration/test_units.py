"""The committed demonstration base is what `python -m demo` makes."""

from typing import get_args

import pytest
from demo import GUIDELINES, editing
from demo.make import parse_samples
from demo.typeset import typeset

from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.base.units import hash_of, read_units
from klinrek.errors import KlinrekError
from klinrek.model.units import UnitType
from klinrek.read.pdf.reader import read_pdf
from needs import ROOT, missing

BASE = Base(ROOT)


@pytest.fixture(scope="module")
def units():
    return all_units(BASE)


def all_units(base):
    return [unit for name in base.names() for unit in read_units(base, name)]


def comparable(unit):
    """An image is named by its bytes, which differ between versions of the PDF renderer."""
    return unit.model_dump(exclude_defaults=True) | {"image": bool(unit.image)}


def test_the_units_are_a_fresh_parse_with_the_recorded_edits(tmp_path, units):
    fresh = parse_samples(tmp_path, sorted(BASE.sources.glob("*.pdf")))
    parsed = all_units(fresh)
    editing.edit(fresh)
    edited = all_units(fresh)
    assert list(map(comparable, edited)) == list(map(comparable, units)), "run `python -m demo`"
    assert [new.type for old, new in zip(parsed, edited, strict=True) if old != new] == ["recommendation", "algorithm"]


@pytest.mark.parametrize("name", ["kr9001_1", "kr9002_1"])
def test_the_pdfs_are_typeset_from_their_text_reproducibly(tmp_path, name):
    try:
        pdf = typeset(GUIDELINES / f"{name}.txt")
    except KlinrekError:
        missing("the Liberation fonts")
    assert pdf == typeset(GUIDELINES / f"{name}.txt")
    (tmp_path / "new.pdf").write_bytes(pdf)
    new, committed = (read_pdf(path, ocr=False) for path in (tmp_path / "new.pdf", BASE.sources / f"{name}.pdf"))
    assert [block.text for block in new.blocks] == [block.text for block in committed.blocks], "run `python -m demo`"


def test_every_unit_type_is_present(units):
    assert {unit.type for unit in units} == set(get_args(UnitType))


def test_every_unit_is_approved_by_demo():
    for name in BASE.names():
        reviews = Reviews(BASE).of(name)
        for unit in read_units(BASE, name):
            review = reviews[unit.id]
            assert (review.state, review.reviewer, review.hash) == ("approved", "demo", hash_of(BASE, unit))


def test_the_hard_parts_of_recommendations_are_read(units):
    second_line = [unit for unit in units if unit.path[-1] == "Терапия второй линии"][:2]
    assert [(unit.drugs, unit.off_label, unit.zhnvlp, unit.uur, unit.udd) for unit in second_line] == [
        (["кратерамин"], [], ["кратерамин"], "B", 2),
        (["орбитамол"], ["орбитамол"], [], "C", 4),
    ]
    assert [[(grade.uur, grade.udd) for grade in unit.grades] for unit in units if unit.grades] == [
        [("A", 1), ("B", 3)]
    ]
    assert sum(unit.direction == "against" for unit in units) == 4


def test_the_dose_table_is_read_across_its_pages(units):
    rows = [unit for unit in units if unit.type == "dose_row"]
    assert [row.drugs[0] for row in rows] == [
        "луназепам",
        "кратерамин",
        "орбитамол",
        "зорянил",
        "кометазол",
        "затмениум",
    ]
    assert rows[0].pages != rows[-1].pages
    assert "2,5" in rows[-1].dose
    assert "мг" in rows[-1].dose


def test_the_scale_has_its_points_and_key(units):
    (scale,) = (unit for unit in units if unit.type == "scale")
    assert [[option.points for option in item.options] for item in scale.items] == [[0, 1, 2]] * 3 + [[0, 2]]
    assert [(band.min, band.max) for band in scale.bands] == [(0, 2), (3, 5), (6, 8)]


def test_only_the_passage_on_a_drug_is_withheld(units):
    (withheld,) = (unit for unit in units if unit.withheld)
    assert "луназепам" in withheld.text
    assert withheld.audience == ["doctor"]
