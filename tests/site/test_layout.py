"""Where headings, gaps and cells go."""

import pytest

from klinrek.model.labels import page_ranges
from klinrek.model.units import Step
from klinrek.publication.volumes import Gap
from klinrek.site.flowchart import trees_of
from klinrek.site.outline import Heading, chapters
from klinrek.site.tables import table_of
from klinrek.site.wording import counted, short_heading
from samples import unit
from site_kit import volume_of


def test_a_unit_after_a_subheading_does_not_seem_to_stand_under_it():
    paths = [["3. Лечение", "3.1. Режим", "Беременные"], ["3. Лечение", "3.1. Режим"]]
    (chapter,) = chapters(volume_of([unit(f"u{place}", path=path) for place, path in enumerate(paths)]))
    headings = [block.text for block in chapter.blocks if isinstance(block, Heading)]
    assert headings == ["3. Лечение", "3.1. Режим", "Беременные", "3.1. Режим"]


def test_a_gap_between_chapters_goes_to_its_own():
    gaps = [Gap("a", "2.4", [5], 1), Gap("a", "3.1", [6], 2), Gap("b", "3.2", [7], 1), Gap("b", "4", [8], 1)]
    found = chapters(volume_of([unit("a", path=["2. Диагностика"]), unit("b")], gaps=gaps))
    pages = [[block.pages for block in chapter.blocks if isinstance(block, Gap)] for chapter in found]
    assert pages == [[[5]], [[6], [7, 8]]]


def test_a_wrong_span_hides_no_text():
    table = table_of(unit(type="table", rows=[["а", "5 мг"], ["б", ""]], spans=[(0, 0, 1, 2), (1, 0, 9, 9)]))
    assert table.body == [[("а", 1, 1), ("5 мг", 1, 1)], [("б", 1, 2)]]


def test_a_diagram_keeps_steps_that_nothing_leads_to():
    roots = trees_of([Step(id="a", text="А", branches=[{"to": "gone"}]), Step(id="b", text="Б")])
    assert [root.text for root in roots] == ["А", "Б"]
    assert roots[0].arrows[0].to is None


@pytest.mark.parametrize(
    ("heading", "short"),
    [
        ("1.2 Причины заболевания или состояния (группы заболеваний или состояний)", "1.2 Причины"),
        ("3. Лечение, включая сон, покой, прогулки и плотные шторы", "3. Лечение"),
        ("3.2 Лечение детей, в том числе грудных", "3.2 Лечение детей, в том числе грудных"),
    ],
)
def test_short_heading(heading, short):
    assert short_heading(heading) == short


def test_counts_and_ranges():
    assert [counted(n, "том", "тома", "томов") for n in (21, 3, 12)] == ["21 том", "3 тома", "12 томов"]
    assert page_ranges([9, 3, 4, 5]) == "3–5, 9"
