"""The files of an index artifact, shared by its writer and its reader."""

import hashlib
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from klinrek.model.approvals import State
from klinrek.model.units import Doc, Unit, UnitType

FORMAT = 1
MANIFEST = "manifest.json"
# Files of the base's config/ that travel inside the artifact, so that it answers with no base beside it.
ATTACHED = ("answers.yml",)
CHECKSUMS = "checksums.bin"
BLOCK_BYTES = 1 << 15
STRINGS_PER_PAGE = 256
LONGEST_PHRASE = 5
UNIT_TYPES: tuple[UnitType, ...] = get_args(UnitType)

Array = NDArray[Any]

# Each column is a file of little-endian numbers, `<name>.bin`; docs/search.md says what they hold.
COLUMNS = {
    **dict.fromkeys(("units", "documents", "sections", "terms", "terms.pages", "words", "words.pages"), "u1"),
    **dict.fromkeys(("units.starts", "documents.starts", "sections.starts", "terms.starts", "words.starts"), "<i8"),
    **dict.fromkeys(("tokens.starts", "postings.starts", "topics.starts"), "<i8"),
    "catalogue": "u1",
    "documents.first": "<i8",
    "documents.title_length": "<f4",
    "units.type": "u1",
    "units.section": "<u4",
    "units.length": "<f4",
    "units.prior": "<f4",
    "units.vector": "i1",
    "tokens": "<u4",
    "postings.unit": "<u4",
    "postings.score": "<f4",
    "topics.document": "<u4",
    "topics.weight": "<f4",
    "words.term": "<u4",
    "ids.key": "<u8",
    "ids.unit": "<u4",
    "synonyms.key": "<u8",
    "synonyms.term": "<u4",
    "synonyms.weight": "<f4",
}

# A token is a term's number with these flags.
IN_HEADING = 1 << 31
SAME_PLACE = 1 << 30
"""It stands for the word before it: a phrase that ends there, or an abbreviation."""
TERM_BITS = SAME_PLACE - 1

K1 = 1.2
B = 0.5
# How much a document is about a term: wholly when its title has it, else by the share of its units that do.
IN_TITLE = 1.0
IN_EVERY_UNIT = 0.8


def bm25_weight(count: Array, relative_length: Array) -> Array:
    weight: Array = count * (K1 + 1) / (count + K1 * (1 - B + B * relative_length))
    return weight


def rarity(found_in: Array, total: int) -> Array:
    """Lucene's IDF, which stays positive on the smallest base."""
    idf: Array = np.log1p((total - found_in + 0.5) / (found_in + 0.5))
    return idf


def key_of(text: str) -> int:
    """Unit ids and synonyms are looked up by hash, so that the artifact need not hold their text."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), "little")


def spelling_key(first_letter: str, length: int, word: str = "") -> str:
    """Sorts words so that those which a typo may stand for lie together."""
    return f"{first_letter}{length:02}{word}"


@dataclass(frozen=True)
class HeldBack:
    """Units of a section that await review. Their text is not in the artifact."""

    section: str | None
    pages: list[int]
    count: int


@dataclass(frozen=True)
class IndexedDocument:
    name: str
    doc: Doc
    held_back: list[HeldBack]
    newer_edition: str | None = None


@dataclass(frozen=True)
class IndexedUnit:
    unit: Unit
    document: IndexedDocument
    state: State
    address: str
    """Of the unit on the audience's site, relative to its root."""
