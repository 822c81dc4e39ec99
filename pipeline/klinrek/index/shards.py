"""A document's part of an index. It is kept between builds, so that an edit costs one document."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from rank_bm25 import BM25L

from klinrek.base.cache import write_checked
from klinrek.index.analysis import Analyser, Token, prior_of
from klinrek.index.format import IN_EVERY_UNIT, IN_TITLE, UNIT_TYPES, Array, HeldBack, key_of, spelling_key
from klinrek.index.tables import starts_of
from klinrek.model.units import Audience
from klinrek.publication.links import unit_address
from klinrek.publication.volumes import Shown, Volume
from klinrek.russian.words import fold

_SHORTEST_CORRECTED = 4
# These serve the review page, and would only weigh the artifact down.
_LEFT_OUT = {"doc", "boxes", "origin", "remarks"}


@dataclass(frozen=True)
class Shard:
    """Its terms are numbered in their sorted order, and its units from 0."""

    name: str
    audience: Audience
    path: Path

    def read(self, *names: str) -> list[Array]:
        with self.path.open("rb") as file:
            layout, body = json.loads(file.readline()), file.tell()
            arrays = []
            for dtype, start, size in (layout[name] for name in names):
                file.seek(body + start)
                arrays.append(np.frombuffer(file.read(size), dtype))
        return arrays

    def strings(self, name: str) -> list[str]:
        return self.read(name)[0].tobytes().decode().splitlines()


def write_shard(path: Path, volume: Volume, analyser: Analyser) -> None:
    units = [analyser.unit(unit) for unit in volume.units]
    title = analyser.title()
    titled = {token.term for token in title} | analyser.codes()
    terms = sorted(titled.union(analyser.ages(), (token.term for tokens in units for token in tokens)))
    numbers = {term: number for number, term in enumerate(terms)}
    arrays = _records(volume) | _tokens(units, numbers) | _spellings(analyser.words, numbers)
    arrays |= _postings(units, numbers)
    # The 5 keeps a document of a few units from being about every word that it has.
    arrays["topics.weight"] = IN_EVERY_UNIT * arrays["found_in"] / (len(units) + 5)
    arrays["topics.weight"][[numbers[term] for term in analyser.ages()]] = IN_EVERY_UNIT
    arrays["topics.weight"][[numbers[term] for term in titled]] = IN_TITLE
    arrays["title_length"] = np.array([len({token.term for token in title if not token.flags})])
    write_checked(path, _laid_out(arrays | {"terms": _text("\n".join(terms))}))


def _laid_out(arrays: dict[str, Array]) -> bytes:
    """A line of JSON that says where each array lies, and then the arrays. A merge reads this far faster than .npz."""
    starts = starts_of(array.nbytes for array in arrays.values()).tolist()
    layout = {name: (array.dtype.str, starts[at], array.nbytes) for at, (name, array) in enumerate(arrays.items())}
    return b"".join([_json(layout).encode(), *(array.tobytes() for array in arrays.values())])


def _records(volume: Volume) -> dict[str, Array]:
    units = volume.units
    records = [_record(volume, shown) for shown in volume.shown]
    sections = {path: number for number, path in enumerate(dict.fromkeys(tuple(unit.path) for unit in units))}
    ids = [(key_of(name), at) for at, unit in enumerate(units) for name in (unit.id, *unit.replaces)]
    document = {
        "name": volume.name,
        "doc": volume.doc.model_dump(),
        "held_back": [asdict(HeldBack(gap.section, gap.pages, gap.count)) for gap in volume.gaps if not gap.withheld],
        "newer_edition": volume.newer_edition,
    }
    return {
        "document": _text(_json(document)),
        "sections": _text(_json(list(sections))),
        "units": np.frombuffer(b"".join(records), np.uint8),
        "units.lengths": np.array([len(record) for record in records], np.int64),
        "units.type": np.array([UNIT_TYPES.index(unit.type) for unit in units]),
        "units.section": np.array([sections[tuple(unit.path)] for unit in units]),
        "units.prior": np.array([prior_of(unit, volume.audience == "patient") for unit in units]),
        "ids": np.array(ids, np.uint64),
    }


def _record(volume: Volume, shown: Shown) -> bytes:
    unit = shown.unit.model_dump(mode="json", exclude_defaults=True, exclude=_LEFT_OUT)
    address = unit_address(volume.name, shown.unit, volume.audience)
    return _json({"state": shown.state, "address": address, "unit": unit}).encode()


def _tokens(units: list[list[Token]], numbers: dict[str, int]) -> dict[str, Array]:
    return {
        "tokens": np.array([numbers[term] | flags for tokens in units for term, flags in tokens], np.uint32),
        "tokens.lengths": np.array([len(tokens) for tokens in units], np.int64),
        "units.length": np.array([sum(not token.flags for token in tokens) for tokens in units], np.int64),
    }


def _postings(units: list[list[Token]], numbers: dict[str, int]) -> dict[str, Array]:
    """By term, then by unit. The weights wait for the merge, for they depend on the average unit of the whole base."""
    corpus = [[numbers[token.term] for token in tokens] for tokens in units]
    counted: list[dict[int, int]] = BM25L(corpus).doc_freqs if corpus else []
    rows = [(term, unit, count) for unit, counts in enumerate(counted) for term, count in counts.items()]
    terms, owners, counts = np.array(rows, np.int32).reshape(-1, 3).T
    order = terms.argsort(kind="stable")
    return {
        "found_in": np.bincount(terms, minlength=len(numbers)),
        "postings.unit": owners[order],
        "postings.count": counts[order],
    }


def _spellings(words: dict[str, str], numbers: dict[str, int]) -> dict[str, Array]:
    found = spellings({word: term for word, term in words.items() if term in numbers})
    return {"words": _text("\n".join(found)), "words.term": np.array([numbers[term] for term in found.values()], int)}


def spellings(words: dict[str, str]) -> dict[str, str]:
    """The words that a mistyped one may be corrected to, as sort keys, with their terms."""
    folded = {fold(word): term for word, term in words.items() if len(word) >= _SHORTEST_CORRECTED and word.isalpha()}
    return {spelling_key(word[0], len(word), word): term for word, term in folded.items()}


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n"


def _text(text: str) -> Array:
    return np.frombuffer(text.encode(), np.uint8)
