"""What a file's name and place say about the document in it."""

import os
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path

from klinrek.files import digest
from klinrek.model.documents import Edition
from klinrek.model.ids import slug

PAGE_PREFIX = "page-"
_LONGEST_NAME = 100

_CODE = r"(?!(?:19|20)\d\d)([1-9]\d{0,3})"  # a year is not a code
_VERSION = r"([1-9]\d?)"
_PREFIXED = re.compile(rf"(?<![^\W_])[кk][рrp][\s_№-]*{_CODE}(?:[_-]{_VERSION})?(?!\d)", re.IGNORECASE)
_LEADING = re.compile(rf"{_CODE}_{_VERSION}(?![^\W_])")
_DATE_OR_OUTLINE = re.compile(r"(?:[12]?\d|3[01])_\d\d?_\d")


def edition_in_name(path: Path) -> Edition | None:
    """`КР62_3.pdf`, `62_3_Название.pdf` and `КР62.pdf` give an id; `01 Астма.pdf` and `5_3_2024.pdf` do not."""
    stem = _as_text(path.stem)
    found = _PREFIXED.search(stem) or (None if _DATE_OR_OUTLINE.match(stem) else _LEADING.match(stem))
    return Edition(int(found[1]), int(found[2]) if found[2] else None) if found else None


def name_without_id(path: Path) -> str:
    return f"doc-{_file_name(_as_text(path.stem))}"


def page_name(page: str) -> str:
    return PAGE_PREFIX + _file_name(page)


def pages_root(file: Path, given: Path, own: Path, known: Collection[str]) -> Path:
    """The folder that a page's document path starts from. All paths are absolute.

    It is the base's `own` folder of pages when the file is there. Elsewhere it is the folder `given` to `add`, or a
    higher one that makes it a page already `known` by name, so that adding one file again does not make a second page.
    """
    if file.is_relative_to(own):
        return own
    higher = reversed(given.parents)
    return next((root for root in higher if page_name(page_path(file, root)) in known), given)


def page_path(file: Path, root: Path) -> str:
    return _as_text(file.relative_to(root).with_suffix("").as_posix())


def _as_text(name: str) -> str:
    """The same in any locale, and on macOS, which stores «й» as two characters."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))


def _file_name(text: str) -> str:
    name = slug(text.replace(".", "-"))
    return name if 0 < len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME] + digest(text)[:8]
