"""Running Pagefind.

It has no incremental mode and holds a whole index in memory. So the documents are dealt into several indexes, of which
an edit redoes one; assets/search.js searches them together.
"""

import math
import os
import subprocess
import tempfile
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pagefind_bin import get_executable

from klinrek.errors import KlinrekError
from klinrek.files import read_json
from klinrek.site.documents import Shelved
from klinrek.site.records import RECORDS_FILE
from klinrek.site.shelf import Shelf, write

RECORDS_PER_INDEX = 400
# A search downloads a piece of every index for each of its words, so indexes are few and their pieces small.
MOST_INDEXES = 8
_SMALL_PIECES = {"PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE": "2500"}
# For memory's sake.
MOST_AT_ONCE = 4
_SPARE_BYTES = 1 << 18
_UNUSED = ("pagefind-*ui.*", "pagefind-highlight.js", "pagefind-worker.js", "wasm.unknown.pagefind")


@dataclass(frozen=True)
class SearchJob:
    documents: list[Path]
    """The folders that hold their records."""
    shelf: Shelf


def shares_of(documents: list[Shelved]) -> dict[str, list[Shelved]]:
    """By the folder of their index. A document's name alone picks it, so a new document moves no other."""
    count = min(math.ceil(sum(each.record_count for each in documents) / RECORDS_PER_INDEX), MOST_INDEXES)
    shares = defaultdict(list)
    for document in documents:
        if document.record_count:
            shares[index_folder(zlib.crc32(document.card.name.encode()) % count)].append(document)
    return dict(sorted(shares.items()))


def index_folder(number: int) -> str:
    return f"pagefind-{number + 1}" if number else "pagefind"


def build_search(job: SearchJob) -> dict[str, Any]:
    job.shelf.clear()
    with tempfile.TemporaryDirectory(dir=job.shelf.folder) as scratch:
        for folder in job.documents:
            for number, record in enumerate(read_json(folder / RECORDS_FILE)):
                write(Path(scratch, "records", folder.name, f"{number}.html"), record)
        _run_pagefind(Path(scratch))
        for file in list(Path(scratch, "output").iterdir()):
            if not any(map(file.match, _UNUSED)):
                file.rename(job.shelf.pages / file.name)
    return job.shelf.seal({})


def _run_pagefind(scratch: Path) -> None:
    # Its paths are relative, so one that outlives a killed build cannot write into the next build's shelf.
    command = [str(get_executable()), "--silent", "--site", "records", "--output-path", "output"]
    environment = os.environ | _SMALL_PIECES
    done = subprocess.run(
        command, cwd=scratch, env=environment, capture_output=True, encoding="utf-8", errors="replace"
    )
    # On a full disk Pagefind panics; this write then fails too, and names the cause plainly.
    (scratch / "room").write_bytes(bytes(_SPARE_BYTES))
    if done.returncode:
        cause = " ".join((done.stderr or done.stdout).split())[-300:] or f"exit status {done.returncode}"
        raise KlinrekError(f"{scratch.parent}: Pagefind failed: {cause}")
