"""What stops a build."""

import json
import os

import pytest
from PIL import Image

from klinrek.base import hashes
from klinrek.base.units import read_units, write_units
from klinrek.review import edits, errors
from klinrek.review.check import check, find_errors
from review_kit import NAME, TEXTS, by_hand, ids, parse, sound
from samples import klinrek, patient_unit, unit


def found(base):
    return [(error.code, error.line, error.field) for error in find_errors(base)]


def test_the_demonstration_base_has_no_errors(demo):
    assert klinrek(demo, "check").exit_code == 0


def test_a_bad_hand_edit_is_named_by_file_line_unit_and_field(base):
    parse(base)
    unit_id = ids(base)[1]
    by_hand(base, lambda lines: lines[1].update(uur="D"))
    result = klinrek(base, "check")
    assert result.exit_code == 1
    assert f"kb/units/{NAME}.jsonl:2: error: {unit_id}: uur: " in result.stdout
    error = json.loads(klinrek(base, "check", "--json").stdout.splitlines()[-1])
    assert (error["level"], error["line"], error["unit"], error["field"]) == ("error", 2, unit_id, "uur")


def test_check_keeps_the_published_schema_current(base):
    (base.kb / "unit.schema.json").write_text("{}")
    check(base)
    assert "uur" in json.loads((base.kb / "unit.schema.json").read_text("utf-8"))["properties"]


@pytest.mark.parametrize(
    ("given", "change", "error"),
    [
        (patient_unit(), {"text": "Пейте по 10 мг на ночь."}, ("patient_medicine", 1, "audience")),
        (sound(TEXTS[0]), {"audience": ["patient"]}, ("patient_medicine", 1, "audience")),
        (sound(TEXTS[0]), {"image": f"{NAME}/lost.png"}, ("image_missing", 1, "image")),
        (sound(TEXTS[0]), {"steps": [{"id": "1", "text": "А", "branches": [{"to": "2"}]}]}, ("dead_end", 1, "steps")),
        (unit(type="table", text="10 | 10", rows=[["10", "10"]]), {"text": "10 | 20"}, ("fields_disagree", 1, "rows")),
        (unit(type="table", text="А | 10", rows=[["А", "10"]]), {"rows": [["А", "1"]]}, ("fields_disagree", 1, "rows")),
        (unit(type="dose_row", drugs=["а"], dose="10 мг"), {"text": "10 г"}, ("fields_disagree", 1, "dose")),
        (unit(type="dose_row", drugs=["луназепам"], dose="10 мг"), {"dose": "100 мг"}, ("fields_disagree", 1, "dose")),
    ],
)
def test_errors_after_a_hand_edit(base, given, change, error):
    parse(base, [given])
    assert found(base) == []
    by_hand(base, lambda lines: lines[0].update(change))
    assert found(base) == [error]


def test_duplicate_ids_in_one_file_and_across_files(base):
    first, *_ = parse(base).units
    by_hand(base, lambda lines: lines.append(lines[0]))
    assert found(base) == [("duplicate_id", 5, "id")]
    write_units(base, "kr9002_1", [first])
    assert [error.file for error in find_errors(base)] == [f"kb/units/{NAME}.jsonl", "kb/units/kr9002_1.jsonl"]


def test_a_retired_id_cannot_be_given_to_other_content(base):
    removed, retired, *_ = (each.id for each in parse(base).units)
    edits.remove_unit(base, removed)
    parse(base, [TEXTS[0], *TEXTS[2:]], "2")
    by_hand(base, lambda lines: lines.extend([lines[0] | {"id": removed}, lines[0] | {"id": retired}]))
    assert found(base) == [("retired_id", 3, "id"), ("retired_id", 4, "id")]


@pytest.mark.parametrize("folder", [NAME, "shared"])
def test_an_image_that_goes_missing_is_noticed(base, folder):
    (base.images / folder).mkdir(parents=True)
    (base.images / folder / "a.png").write_bytes(b"picture")
    parse(base, [unit(type="figure", image=f"{folder}/a.png")])
    assert found(base) == []
    (base.images / folder / "a.png").unlink()
    assert found(base) == [("image_missing", 1, "image")]


def test_a_new_drug_register_is_applied_to_cached_documents(base):
    parse(base, [patient_unit(text="Заваривайте сонник вечером.")])
    assert found(base) == []
    (base.config / "drugs.csv").write_text("сонник\n", "utf-8")
    assert found(base) == [("patient_medicine", 1, "audience")]


def test_nothing_is_read_twice_yet_a_changed_source_is_never_missed(demo, monkeypatch):
    monkeypatch.setattr(hashes, "_SETTLED_NS", 0)
    assert found(demo) == []
    with monkeypatch.context() as patched:
        patched.setattr(hashes, "sha256_of", None)
        patched.setattr(errors, "scan_units", None)
        assert found(demo) == []
    source = demo.sources / f"{NAME}.pdf"
    stat = source.stat()
    source.write_bytes(source.read_bytes()[:-1] + b"!")
    os.utime(source, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert found(demo) == [("source_changed", None, None)]


def test_a_missing_source_and_a_damaged_cache_stop_nothing(demo):
    check(demo, [NAME])
    for path in (demo.cache / "review").rglob("*.json"):
        path.write_text("{")
    (demo.sources / f"{NAME}.pdf").unlink()
    assert ("warning", "source_missing") in [(each.level, each.code) for each in check(demo, [NAME])]
    assert found(demo) == []


def test_explain_names_the_rules_and_draws_the_box(demo, tmp_path):
    chosen = next(each for each in read_units(demo, NAME) if each.type == "recommendation")
    assert chosen.origin.rules[0] in klinrek(demo, "explain", chosen.id, "--out", tmp_path).stdout
    box = chosen.boxes[0]
    with Image.open(tmp_path / f"{chosen.id}-p{box.page}.png") as picture:
        scale = picture.height / 842
        red, _, blue = picture.getpixel((int((box.x0 - 2) * scale) + 1, int((box.top + 3) * scale)))
        assert red - blue > 100
        assert picture.getpixel((5, 5)) == (255, 255, 255)


def test_lines_lost_from_a_file_are_reported_but_removed_units_are_not(base):
    parse(base)
    edits.remove_unit(base, ids(base)[0])
    assert "units_deleted" not in {finding.code for finding in check(base)}
    by_hand(base, lambda lines: lines.pop())
    assert [finding.reason[:9] for finding in check(base) if finding.code == "units_deleted"] == ["1 unit(s)"]


def test_a_thesis_negated_by_hand_has_a_stale_direction(base):
    parse(base)
    by_hand(base, lambda lines: lines[0].update(text=lines[0]["text"].replace("Рекомендуется", "Не рекомендуется")))
    assert [finding.field for finding in check(base) if finding.code == "stale_field"] == ["direction"]
