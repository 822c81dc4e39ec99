import pytest
import yaml

from klinrek.errors import KlinrekError
from klinrek.scaffold.init import init_base
from samples import klinrek
from sources_kit import write_guideline


def test_the_workflow_checks_builds_evaluates_and_uploads_each_audience_apart(base):
    jobs = yaml.safe_load((base.root / ".github/workflows/klinrek.yml").read_text("utf-8"))["jobs"]
    steps = jobs["build"]["steps"]
    commands = [step["run"].split()[1] for step in steps if step.get("run", "").startswith("klinrek")]
    assert commands == ["check", "build", "eval", "pack"]
    uploads = [step["with"]["path"] for step in steps if "upload" in step.get("uses", "")]
    assert (uploads, jobs["publish"]["needs"]) == (["public/site", "public/patient-site", "dist"], "build")


def test_a_base_works_without_the_empty_folders_that_git_drops(base, tmp_path):
    for folder in ("units", "sources"):
        (base.kb / folder).rmdir()
    assert klinrek(base, "check").exit_code == 0
    assert klinrek(base, "add", write_guideline(tmp_path)).exit_code == 0


def test_init_overwrites_nothing(tmp_path):
    (tmp_path / "noxfile.py").write_text("mine")
    with pytest.raises(KlinrekError, match="already exists"):
        init_base(tmp_path, demo=False)
    assert [path.name for path in tmp_path.iterdir()] == ["noxfile.py"]
