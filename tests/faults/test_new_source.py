"""What a source no longer says must not stay published as its words."""

from faults_kit import succeed
from klinrek.publication.entries import entries
from klinrek.review import edits
from klinrek.sources import ingest
from sources_kit import CURTAINS, SLEEP, approve_all, recommendations, states, thesis, write_guideline

NEW = thesis(SLEEP.replace("10 мг", "20 мг")) + thesis(CURTAINS, "C5")


def published(base):
    return [unit.text for unit in entries(base, draft=False)[0].load("doctor").units if unit.type == "recommendation"]


def test_an_approval_does_not_outlive_a_source_that_changes_with_the_parser(base, tmp_path):
    succeed(base, "add", write_guideline(tmp_path))
    approve_all(base)
    path = base.units_file("kr9001_1")
    path.write_bytes(path.read_bytes().replace(f'"parser": "{ingest.PARSER_VERSION}"'.encode(), b'"parser": "old"'))
    assert recommendations(base)[0].origin.parser == "old"
    succeed(base, "add", "--force", write_guideline(tmp_path, treatment=NEW))
    assert published(base) == [CURTAINS]
    assert "20 мг" in recommendations(base)[0].text


def test_an_edit_is_kept_but_waits_for_review_when_its_source_changes(base, tmp_path):
    succeed(base, "add", write_guideline(tmp_path))
    edits.edit_unit(base, recommendations(base)[0].id, {"comment": "Правка."})
    approve_all(base)
    succeed(base, "add", "--force", write_guideline(tmp_path, treatment=NEW))
    assert published(base) == [CURTAINS]
    assert (recommendations(base)[0].comment, states(base, "kr9001_1")[0]) == ("Правка.", "needs_work")
