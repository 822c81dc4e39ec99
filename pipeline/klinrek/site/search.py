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
_SPARE_BYTES = 1 << 18
_UNUSED = ("pagefind-*ui.*", "pagefind-highlight.js", "pagefind-worker.js", "wasm.unknown.pagefind")

Document = TypeVar("Document")


def shares_of(documents: list[Document]) -> list[list[Document]]:
    count = math.ceil(len(documents) / DOCUMENTS_PER_INDEX)
    return [documents[first::count] for first in range(count)]


def index_folder(number: int) -> str:
    return f"pagefind-{number + 1}" if number else "pagefind"


def run_pagefind(documents: list[Path], shelf: Shelf) -> None:
    """Index the records that are kept in the folders `documents`."""
    with tempfile.TemporaryDirectory(dir=shelf.folder) as scratch:
        records, output = Path(scratch, "records"), Path(scratch, "output")
        for folder in documents:
            for number, record in enumerate(read_json(folder / RECORDS_FILE)):
                write(records / folder.name / f"{number}.html", record)
        # Its paths are relative, so one that outlives a killed build cannot write into the next build's shelf.
        command = [sys.executable, "-m", "pagefind", "--silent", "--site", "records", "--output-path", "output"]
        done = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8", errors="replace")
        # On a full disk Pagefind panics; this write then fails too, and names the cause plainly.
        Path(scratch, "room").write_bytes(bytes(_SPARE_BYTES))
        if done.returncode:
            cause = " ".join((done.stderr or done.stdout).split())[-300:] or f"exit status {done.returncode}"
            raise KlinrekError(f"{shelf.folder}: Pagefind failed: {cause}")
        for file in list(output.iterdir()):
            if not any(map(file.match, _UNUSED)):
                file.rename(shelf.pages / file.name)
