import json
import re
import subprocess
import sys

import pytest

from klinrek.model.schema import schema_faults
from needs import ROOT
from reference import PAGE, reference
from samples import klinrek

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_command_reference_is_current():
    assert PAGE.read_text("utf-8") == reference(), "run `python tests/reference.py`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_example_unit_is_valid():
    example = re.search(r"(?s)```json\n(.*?)```", (ROOT / "docs/formats.md").read_text("utf-8"))[1]
    assert schema_faults(json.loads(example)) == []


def test_help_imports_nothing_heavy():
    script = "import sys, klinrek.cli; print(sorted({'numpy', 'pydantic', 'pymorphy3', 'yaml'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("name", "slip", "cause"),
    [
        ("branches.yml", "branches:\n  prices: {audience: patient, side: [nowhere]}", "nowhere"),
        ("answers.yml", "threshhold: 0.4", "threshhold"),
        ("search.yml", "embeddings: [", "search.yml:1: error: not valid YAML"),
    ],
)
def test_check_reports_a_slip_in_the_settings(base, name, slip, cause):
    assert klinrek(base, "check").exit_code == 0
    (base.config / name).write_text(slip, "utf-8")
    for result in (klinrek(base, "check"), klinrek(base, "check")):
        assert result.exit_code == 1
        assert result.output.startswith(f"config/{name}:") and cause in result.output
