import json

import pytest

from klinrek.base.units import write_units
from klinrek.publication.entries import entries
from klinrek.review import edits
from klinrek.review.approve import approve_document, approve_units, judge_units
from klinrek.review.check import check
from klinrek.sources.succession import lasting_hash
from samples import klinrek, patient_unit, unit
from sources_kit import CATALOGUE, CURTAINS, SLEEP, approve_all, recommendations, states, thesis, write_guideline

SECOND = thesis(SLEEP.replace("10 мг", "20 мг")) + thesis(CURTAINS.replace("[2]", "[5, 7-9]"), "C5")


@pytest.fixture
def first(base, tmp_path):
    klinrek(base, "add", write_guideline(tmp_path))
    approve_all(base)
    return base


@pytest.fixture
def both(first, tmp_path):
    klinrek(first, "add", write_guideline(tmp_path, "9001_2", SECOND))
    return first


def volume(base, draft=False):
    (entry,) = entries(base, draft)
    return entry.load("doctor")


def test_the_old_edition_stays_public_until_the_new_is_promoted(both):
    assert (volume(both).name, volume(both).newer_edition) == ("kr9001_1", "9001_2")
    assert (volume(both, draft=True).name, volume(both, draft=True).newer_edition) == ("kr9001_2", None)
    assert "1 of its" in klinrek(both, "promote", "9001_2").stderr
    assert (volume(both).name, volume(both).previous_edition) == ("kr9001_2", "9001_1")
    assert both.names() == ["kr9001_1", "kr9001_2"]
    assert "never supersedes" in klinrek(both, "promote", "9001_1").stderr


def test_a_lower_edition_added_later_supersedes_nothing(base, tmp_path):
    for edition in ("9001_10", "9001_9"):
        klinrek(base, "add", write_guideline(tmp_path, edition))
    assert [volume(base, draft).name for draft in (False, True)] == ["kr9001_10"] * 2


def test_removing_the_published_edition_brings_back_the_old_with_a_notice(both):
    klinrek(both, "promote", "9001_2")
    assert "will now hold kr9001_1" in klinrek(both, "remove", "9001_2").stderr
    assert (volume(both).name, volume(both).newer_edition) == ("kr9001_1", "9001_2")


def test_approvals_carry_over_renumbered_citations_but_not_a_new_dose(both):
    assert states(both, "kr9001_2") == ["unreviewed", "approved"]
    assert [u.replaces for u in recommendations(both, "kr9001_2")] == [[u.id] for u in recommendations(both)]


def test_a_unit_lists_all_its_ancestors(both, tmp_path):
    klinrek(both, "add", write_guideline(tmp_path, "9001_3", SECOND))
    assert recommendations(both, "kr9001_3")[0].replaces == ["kr9001_2.3.rec01", "kr9001_1.3.rec01"]


def test_promote_carries_approvals_given_since_the_add(base, tmp_path):
    klinrek(base, "add", write_guideline(tmp_path), write_guideline(tmp_path, "9001_2", SECOND))
    approve_all(base)
    klinrek(base, "promote", "9001_2")
    assert states(base, "kr9001_2") == ["unreviewed", "approved"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (unit(uur="A", udd=1), unit(uur="B", udd=1)),
        (unit(path=["3. Лечение", "У взрослых"]), unit(path=["3. Лечение", "У детей"])),
        (unit(comment="По 1,5 мг."), unit(comment="По 15 мг.")),
        (patient_unit(audience=["doctor"]), patient_unit()),
        *[
            (unit(text=text.format(10)), unit(text=text.format(20)))
            for text in ("Нужно [5-{}] мг.", "В дозе [{}].", "Обычно 7 [5; {}].", "Около [0,5-{}].", "Курс [{}] дней.")
        ],
    ],
)
def test_what_never_passes_for_a_renumbered_citation(base, old, new):
    assert lasting_hash(base, old) != lasting_hash(base, new)


def test_public_changes_hold_reviewed_units_only(both):
    klinrek(both, "promote", "9001_2")
    assert (volume(both).changes, "20 мг" in repr(volume(both))) == ([], False)
    assert [change.aspects[0] for change in volume(both, draft=True).changes] == ["numbers"]
    approve_units(both, ["kr9001_2.3.rec01"], "tester")
    assert [change.new.id for change in volume(both).changes] == ["kr9001_2.3.rec01"]


def test_a_fingerprint_follows_all_that_a_volume_shows(both, tmp_path):
    def fingerprints():
        return {entry.name: entry.fingerprint for entry in entries(both, draft=True)}

    seen = [fingerprints()["kr9001_2"]]
    klinrek(both, "add", write_guideline(tmp_path, "9002_1"))
    approve_all(both, "kr9002_1")
    assert fingerprints()["kr9001_2"] == seen[0]
    for step in (
        lambda: approve_units(both, ["kr9001_2.3.rec01"], "tester"),
        lambda: write_units(both, "kr9001_1", recommendations(both)[1:]),
        (both.sources / "kr9001_2.json").unlink,
    ):
        step()
        seen.append(fingerprints()["kr9001_2"])
    assert len(set(seen)) == len(seen)


def test_outdated_reads_an_export_and_announces_only_when_asked(first, tmp_path):
    (tmp_path / "a.csv").write_text(CATALOGUE, "utf-8")
    words = ["outdated", "--catalogue", tmp_path / "a.csv"]
    assert "klinrek add 9001_2" in klinrek(first, *words).stdout
    assert volume(first).newer_edition is None
    assert klinrek(first, *words, "--announce", "--exit-code").exit_code == 1
    assert volume(first).newer_edition == "9001_2"
    klinrek(first, "add", write_guideline(tmp_path, "9001_2"), write_guideline(tmp_path, "9003_1"))
    found = map(json.loads, klinrek(first, *words, "--json").stdout.splitlines())
    assert [each["status"] for each in found] == ["unpromoted", "unlisted"]


def test_diff_prints_the_changed_words(both):
    assert "text: «10» → «20»" in klinrek(both, "diff", "9001_1", "9001_2").stdout
    change = json.loads(klinrek(both, "diff", "9001_1", "9001_2", "--json").stdout)
    assert (change["kind"], change["new"]["id"]) == ("changed", "kr9001_2.3.rec01")


def cited(base, tmp_path):
    lines = [f"limit: 1  # {klinrek(base, 'cite', unit.id).stdout}" for unit in recommendations(base)]
    (tmp_path / "alerts.yml").write_text("".join(lines), "utf-8")
    return lambda: klinrek(base, "cite", "--check", tmp_path / "alerts.yml")


def test_a_reference_fails_when_its_unit_changes_or_goes(first, tmp_path):
    check = cited(first, tmp_path)
    assert (check().exit_code, check().stdout) == (0, "Checked 2 reference(s)\n")
    write_units(first, "kr9001_1", [recommendations(first)[0].model_copy(update={"uur": "A"})])
    result = check()
    assert result.exit_code == 1
    assert "alerts.yml:1: kr9001_1.3.rec01: changed" in result.stderr
    assert "alerts.yml:2: kr9001_1.3.rec02: gone" in result.stderr


def test_a_reference_follows_its_unit_into_the_published_edition(both, tmp_path):
    check = cited(both, tmp_path)
    assert (check().exit_code, check().stdout.count("once kr9001_2 is promoted")) == (0, 1)
    klinrek(both, "promote", "9001_2")
    klinrek(both, "remove", "9001_1")
    (error,) = check().stderr.splitlines()
    assert "changed: read kr9001_2.3.rec01" in error


def test_a_damaged_reference_fails(first, tmp_path):
    (tmp_path / "a.yml").write_text("image: klinrek:0.1.10\n# klinrek:kr9001_1.3.rec01 без отметки", "utf-8")
    (error,) = klinrek(first, "cite", "--check", tmp_path / "a.yml").stderr.splitlines()
    assert "a.yml:2" in error


@pytest.mark.parametrize("before_adding", [True, False])
@pytest.mark.parametrize(
    "deed",
    [
        lambda base, name: edits.correct_source(base, name, "10 мг", "1 мг", "Опечатка."),
        lambda base, name: judge_units(base, [name], "rejected", "редактор"),
        edits.remove_unit,
    ],
)
def test_what_an_editor_mended_is_not_approved_in_bulk_in_the_next_edition(base, tmp_path, deed, before_adding):
    klinrek(base, "add", write_guideline(tmp_path))
    steps = [
        lambda: deed(base, recommendations(base, "kr9001_1")[0].id),
        lambda: (klinrek(base, "add", write_guideline(tmp_path, "9001_2")), check(base)),
    ]
    for step in steps if before_adding else reversed(steps):
        step()
    again = recommendations(base, "kr9001_2")[0].id
    assert [finding.unit for finding in check(base) if finding.code == "earlier_edition"] == [again]
    assert again in approve_document(base, "kr9001_2", None, "редактор").skipped["findings"]
