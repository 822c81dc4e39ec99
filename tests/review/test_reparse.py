"""Parsing again keeps what people did."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from klinrek.base.documents import read_document
from klinrek.base.layout import Base
from klinrek.base.units import read_units
from klinrek.review import edits
from klinrek.review.approve import approve_units
from klinrek.review.check import check, find_errors
from klinrek.review.conflicts import open_conflicts, settle
from review_kit import NAME, TEXTS, by_hand, ids, parse, sound, states, texts
from samples import files_of, klinrek

MINE = "Рекомендуется вести дневник сна не менее 21 дня подряд и приносить его на осмотр."
IMPROVED = [text.replace("Рекомендуется", "Рекомендуется также").replace("очков", "тёмных очков") for text in TEXTS]


@pytest.fixture
def parsed(base):
    parse(base)
    return ids(base)


def conflicts(base):
    return [finding.unit for finding in check(base) if finding.code == "conflict"]


def test_the_same_parse_changes_no_file(base, parsed):
    edits.edit_unit(base, parsed[2], {"text": f"{MINE} [1]"})
    edits.split_unit(base, parsed[1], "Очки подбирает")
    before = files_of(base.kb)
    assert parse(base).conflicts == []
    assert files_of(base.kb) == before


def test_renumbering_keeps_ids_edits_and_approvals(base, parsed):
    edits.edit_unit(base, parsed[2], {"text": f"{MINE} [1]"})
    approve_units(base, parsed, "editor")
    path = ["4. Лечение", "4.2. Консервативное лечение"]
    merged = parse(base, [sound(text, path=path, pages=[5]) for text in ["Рекомендуется покой.", *TEXTS]], "2")
    assert merged.conflicts == []
    assert ids(base)[1:] == parsed
    assert texts(base)[3] == MINE
    assert [states(base)[each] for each in parsed] == ["approved"] * 4
    assert {tuple(unit.path) for unit in merged.units} == {tuple(path)}


def test_other_content_gets_another_id_and_names_its_predecessor(base, parsed):
    merged = parse(base, IMPROVED, "2")
    assert not set(ids(base)) & set(parsed)
    assert [unit.replaces for unit in merged.units] == [[each] for each in parsed]
    assert [unit.replaces for unit in parse(base, IMPROVED, "2").units] == [[each] for each in parsed]


def test_content_that_returns_gets_its_id_and_approval_back(base, parsed):
    approve_units(base, parsed, "editor")
    assert "4 approved unit(s) changed" in parse(base, IMPROVED).conflicts[0]
    assert set(states(base).values()) == {"unreviewed"}
    parse(base)
    assert states(base) == dict.fromkeys(parsed, "approved")
    assert find_errors(base) == []


def test_a_conflict_keeps_the_edit_in_its_place_and_is_listed_until_settled(base, parsed):
    edits.edit_unit(base, parsed[2], {"text": f"{MINE} [1]"})
    assert len(parse(base, IMPROVED, "2").conflicts) == 1
    assert texts(base) == [*IMPROVED[:2], MINE, IMPROVED[3]]
    approve_units(base, [parsed[2]], "editor")
    assert conflicts(base) == [parsed[2]]
    assert f"+text: {IMPROVED[2]}" in klinrek(base, "review", "settle", parsed[2]).stdout

    klinrek(base, "review", "settle", parsed[2], "--keep", "mine")
    assert parse(base, IMPROVED, "2").conflicts == conflicts(base) == []
    assert parse(base, [text.replace("сна", "снов") for text in IMPROVED], "3").conflicts


def test_taking_the_parsers_version_keeps_the_edit_aside(base, parsed):
    edits.edit_unit(base, parsed[2], {"text": f"{MINE} [1]"})
    parse(base, IMPROVED, "2")
    (taken,) = settle(base, parsed[2], take_parsed=True)
    assert parse(base, IMPROVED, "2").conflicts == []
    assert texts(base) == IMPROVED
    assert (ids(base)[2], read_units(base, NAME)[2].replaces) == (taken, [parsed[2]])
    assert MINE in (base.kb / "removed" / NAME / f"{parsed[2]}.json").read_text("utf-8")
    parse(base, TEXTS, "3")
    assert (texts(base), find_errors(base)) == (TEXTS, [])


def test_an_approved_unit_is_not_overwritten_by_a_new_parser(base, parsed):
    approve_units(base, [parsed[0]], "editor")
    parse(base, IMPROVED, "2")
    assert texts(base) == [TEXTS[0], *IMPROVED[1:]]
    assert states(base)[parsed[0]] == "approved"
    assert conflicts(base) == [parsed[0]]


def test_a_parser_that_catches_up_with_the_editor_is_no_conflict(base, parsed):
    edits.edit_unit(base, parsed[2], {"text": f"{MINE} [1]"})
    assert parse(base, [*TEXTS[:2], MINE, TEXTS[3]], "2").conflicts == []
    assert ids(base) == parsed


@pytest.mark.parametrize("again", [TEXTS, IMPROVED])
def test_removed_split_and_merged_units_do_not_come_back(base, parsed, again):
    edits.remove_unit(base, parsed[0])
    edits.split_unit(base, parsed[1], "Очки подбирает")
    edits.merge_with_next(base, parsed[2])
    shaped = read_units(base, NAME)
    parse(base, again, "2")
    assert read_units(base, NAME) == shaped
    assert shaped[-1].replaces == [parsed[3]]


def test_the_parsers_side_of_a_merge_holds_both_parts(base, parsed):
    edits.merge_with_next(base, parsed[2])
    parse(base, [*TEXTS[:3], IMPROVED[3]], "2")
    settle(base, parsed[2], take_parsed=True)
    parse(base, [*TEXTS[:3], IMPROVED[3]], "2")
    assert texts(base) == [*TEXTS[:3], IMPROVED[3]]


def test_hand_edits_that_no_approval_hashes_survive(base, parsed):
    def change(lines):
        lines[0] |= {"refs": [1, 7], "replaces": ["kr9001.old"]}
        lines[2], lines[3] = lines[3], lines[2]
        del lines[1]

    by_hand(base, change)
    edited = read_units(base, NAME)
    for _ in range(2):
        assert parse(base).units == edited


def test_of_two_equal_units_the_deleted_one_stays_deleted(base):
    twice = [sound(TEXTS[0], pages=[3]), sound(TEXTS[1]), sound(TEXTS[0], pages=[9])]
    parse(base, twice)
    by_hand(base, lambda lines: lines.pop(0))
    assert [unit.pages for unit in parse(base, twice).units] == [[3], [9]]
    assert texts(base) == [TEXTS[1], TEXTS[0]]


def test_a_deleted_units_file_is_made_again_with_its_approvals(base, parsed):
    approve_units(base, parsed, "editor")
    base.units_file(NAME).unlink()
    parse(base)
    assert states(base) == dict.fromkeys(parsed, "approved")


def test_siblings_of_an_edited_sub_item_are_not_drawn_into_its_conflict(base):
    lead = "Рекомендуется взрослым пациентам с тяжёлым течением назначить одно из следующего:\n– "
    items = ["сон в полной темноте", "прогулки до восхода солнца", "тёплое молоко перед отдыхом"]
    parse(base, [lead + item for item in items])
    edited = edits.edit_unit(base, ids(base)[1], {"uur": "A"}).unit
    parse(base, [f"{lead}{item};" for item in items], "2")
    assert list(open_conflicts(base, NAME)) == [edited.id]
    assert len(ids(base)) == 3


STEPS = st.tuples(st.sampled_from(["edit", "approve", "parse"]), st.integers(0, 15))


@settings(max_examples=20, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.lists(STEPS, min_size=3, max_size=8))
def test_no_sequence_of_parses_loses_an_edit_or_an_approval(tmp_path_factory, steps):
    base = Base(tmp_path_factory.mktemp("sequence"))
    parse(base)
    for version, (step, number) in enumerate(steps, 2):
        chosen = ids(base)[number % 4]
        if step == "edit":
            edits.edit_unit(base, chosen, {"comment": f"Правка {version}."})
        elif step == "approve":
            approve_units(base, [chosen], "editor")
        else:
            before = states(base)
            valued = [unit for unit in read_units(base, NAME) if unit.comment or before[unit.id] == "approved"]
            parse(base, [(TEXTS, IMPROVED)[number >> place & 1][place] for place in range(4)], str(version))
            after = {unit.id: (unit.body, states(base)[unit.id]) for unit in read_units(base, NAME)}
            assert all(after[unit.id] == (unit.body, before[unit.id]) for unit in valued)
            assert len(after) == 4
            assert after.keys() <= read_document(base, NAME).minted.keys()
