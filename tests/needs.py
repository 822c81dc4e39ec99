"""What some tests need from the machine. Without it they skip, except in CI, where they fail."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CORPUS = ROOT.parent / "shared" / "corpus"


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(f"{names[0]} on PATH")


def real(relative):
    """A real guideline, or a folder of them; they are not part of the repository."""
    path = CORPUS / relative
    return path if path.exists() else missing(f"real guidelines in ../shared/corpus ({relative})")
