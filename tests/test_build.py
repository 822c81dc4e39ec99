"""A build that would change nothing is skipped, and only such a build."""

import pytest

from klinrek.build.run import build
from klinrek.errors import KlinrekError
from klinrek.model.approvals import content_hash
from klinrek.publication.entries import entries
from samples import patient_unit, store, unit


def rebuilds(base):
    before = base.output(False).stat().st_ino
    build(base, draft=False)
    return base.output(False).stat().st_ino != before


def test_each_input_and_a_damaged_output_cause_a_build(base, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    store(base, [unit()])
    build(base, draft=False)
    assert not rebuilds(base)
    for path in (base.config / "synonyms.txt", base.root / "site_src" / "index.md"):
        path.write_text(path.read_text("utf-8") + "\nлуна, месяц\n", "utf-8")
        assert rebuilds(base)
    store(base, [unit(text="Рекомендуется сон.")])
    assert rebuilds(base)
    (base.output(False) / "site" / "index.html").unlink()
    assert rebuilds(base)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1000000")
    assert rebuilds(base)
    assert not rebuilds(base)


def test_a_slip_in_the_answer_settings_stops_the_build(base):
    (base.config / "answers.yml").write_text("threshhold: 0.4", "utf-8")
    with pytest.raises(KlinrekError, match="threshhold"):
        build(base, draft=False)
    assert not base.output(False).exists()


def test_only_a_headings_number_is_outside_the_approval():
    def hashed(heading):
        return content_hash(unit(path=[heading]))

    assert hashed("3.1 Терапия") == hashed("3.2. Терапия") == hashed("4 Терапия")
    assert hashed("2 линия терапии") != hashed("3 линия терапии")


def test_a_passage_moved_out_of_a_doctors_section_needs_approval_even_in_a_draft(base):
    store(base, [patient_unit("kr9001_1.moved", path=["3. Лечение"]), patient_unit()], approve=False)
    (entry,) = entries(base, draft=True)
    assert [each.id for each in entry.load("patient").units] == ["kr9001_1.v.pat01"]
