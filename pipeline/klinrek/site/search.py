"""Running Pagefind."""

import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import TypeVar

from klinrek.errors import KlinrekError
from klinrek.files import read_json
from klinrek.site.records import RECORDS_FILE
from klinrek.site.shelf import Shelf, write

# Pagefind holds a whole index in memory, and a search downloads a piece of every index: this is the balance.
DOCUMENTS_PER_INDEX = 400

Document = TypeVar("Document")


def shares_of(documents: list[Document]) -> list[list[Document]]:
    count = math.ceil(len(documents) / DOCUMENTS_PER_INDEX)
    return [documents[first::count] for first in range(count)]


def index_folder(number: int) -> str:
    return f"pagefind-{number + 1}" if number else "pagefind"


def run_pagefind(documents: list[Path], shelf: Shelf) -> None:
    """Index the records that are kept in the folders `documents`."""
    with tempfile.TemporaryDirectory(dir=shelf.folder) as records:
        for folder in documents:
            for number, record in enumerate(read_json(folder / RECORDS_FILE)):
                write(Path(records, folder.name, f"{number}.html"), record)
        command = [sys.executable, "-m", "pagefind", "--silent", "--site", ".", "--output-path", str(shelf.pages)]
        # It runs beside the records, where it finds no pagefind.yml of the owner's.
        done = subprocess.run(command, cwd=records, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        cause = " ".join((done.stderr or done.stdout).split())[-300:] or f"exit status {done.returncode}"
        raise KlinrekError(f"{shelf.folder}: Pagefind failed: {cause}")
    for pattern in ("pagefind-*ui.*", "pagefind-highlight.js", "pagefind-worker.js", "wasm.unknown.pagefind"):
        for unused in shelf.pages.glob(pattern):
            unused.unlink()
