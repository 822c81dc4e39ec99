"""Joining shards into the columns of an artifact. It holds one shard in memory at a time."""

import json
from collections import defaultdict
from pathlib import Path

import numpy as np

from klinrek.index.format import COLUMNS, TERM_BITS, Array, bm25_weight, key_of, rarity
from klinrek.index.shards import Shard, spellings
from klinrek.index.synonyms import Synonyms
from klinrek.index.tables import SortedStrings


class Output:
    """The columns of an artifact as they are written. Its folder is put in place later, all at once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lengths: dict[str, list[Array]] = defaultdict(list)
        folder.mkdir(parents=True)
        for name in COLUMNS:
            (folder / f"{name}.bin").touch()

    def add(self, columns: dict[str, Array | bytes]) -> None:
        for name, values in columns.items():
            with (self._folder / f"{name}.bin").open("ab") as file:
                file.write(values if isinstance(values, bytes) else np.ascontiguousarray(values, COLUMNS[name]).data)

    def add_rows(self, name: str, values: Array, lengths: Array | None = None) -> None:
        """Without `lengths`, the values are one row."""
        self.add({name: values})
        self._lengths[name].append(np.array([len(values)]) if lengths is None else lengths)

    def end_rows(self, *names: str) -> None:
        for name in names:
            self.add({f"{name}.starts": np.cumsum(np.concatenate([[0], *self._lengths[name]]))})


class _Postings:
    """Lists by term, filled document by document, so that nothing has to be sorted."""

    def __init__(self, lengths: Array) -> None:
        self.starts = np.concatenate([[0], np.cumsum(lengths)])
        self.owners = np.empty(self.starts[-1], np.uint32)
        self.weights = np.empty(self.starts[-1], np.float32)
        self._next = self.starts[:-1].copy()

    def add(self, terms: Array, counts: Array, owners: Array | int, weights: Array) -> None:
        """`counts` says how many of the postings belong to each of `terms`."""
        places = np.repeat(self._next[terms] - (np.cumsum(counts) - counts), counts) + np.arange(len(weights))
        self.owners[places], self.weights[places] = owners, weights
        self._next[terms] += counts


def merge(shards: list[Shard], synonyms: Synonyms, extra_words: dict[str, str], output: Output) -> None:
    """`extra_words` join the vocabulary though no unit has them, so that they are not taken for typos."""
    numbers = _vocabulary(shards, extra_words)
    renumbered = [np.array([numbers[term] for term in shard.strings("terms")], np.uint32) for shard in shards]
    output.add(SortedStrings.columns("terms", list(numbers)))
    _write_records(shards, output)
    _write_postings(shards, renumbered, len(numbers), output)
    _write_spellings(shards, renumbered, {word: numbers[term] for word, term in spellings(extra_words).items()}, output)
    _write_synonyms(synonyms, numbers, output)


def _vocabulary(shards: list[Shard], extra_words: dict[str, str]) -> dict[str, int]:
    terms = set(extra_words.values())
    for shard in shards:
        terms.update(shard.strings("terms"))
    return {term: number for number, term in enumerate(sorted(terms))}


def _write_records(shards: list[Shard], output: Output) -> None:
    catalogue, ids, firsts = [], [np.empty((0, 2), np.uint64)], [0]
    plain = ("units.type", "units.section", "units.prior")
    for shard in shards:
        document, sections, title_length, own_ids = shard.read("document", "sections", "title_length", "ids")
        units, lengths = shard.read("units", "units.lengths")
        output.add_rows("documents", document)
        output.add_rows("sections", sections)
        output.add_rows("units", units, lengths)
        output.add({"documents.title_length": title_length, **dict(zip(plain, shard.read(*plain), strict=True))})
        doc = json.loads(document.tobytes())["doc"]
        catalogue.append([shard.name, doc["kr_id"], doc["page"]])
        ids.append(own_ids.reshape(-1, 2) + np.array([0, firsts[-1]], np.uint64))
        firsts.append(firsts[-1] + len(lengths))
    output.end_rows("documents", "sections", "units")
    keys, units = np.concatenate(ids).T
    order = keys.argsort(kind="stable")
    output.add({"ids.key": keys[order], "ids.unit": units[order], "documents.first": np.array(firsts)})
    output.add({"catalogue": json.dumps(catalogue, ensure_ascii=False).encode()})


def _write_postings(shards: list[Shard], renumbered: list[Array], size: int, output: Output) -> None:
    in_units, in_documents, words, units = np.zeros(size, np.int64), np.zeros(size, np.int64), 0, 0
    for shard, terms in zip(shards, renumbered, strict=True):
        found_in, lengths = shard.read("found_in", "units.length")
        in_units[terms] += found_in
        in_documents[terms] += 1
        words, units = words + lengths.sum(), units + len(lengths)
    postings, topics, average, first = _Postings(in_units), _Postings(in_documents), max(words, 1) / max(units, 1), 0
    for number, (shard, terms) in enumerate(zip(shards, renumbered, strict=True)):
        found_in, lengths, owners, counts = shard.read("found_in", "units.length", "postings.unit", "postings.count")
        about, tokens, token_counts = shard.read("topics.weight", "tokens", "tokens.lengths")
        scores = rarity(in_units[terms], units).repeat(found_in) * bm25_weight(counts, lengths[owners] / average)
        postings.add(terms, found_in, owners + first, scores)
        topics.add(terms, np.ones(len(terms), np.int64), number, about)
        output.add_rows("tokens", terms[tokens & TERM_BITS] | (tokens & ~np.uint32(TERM_BITS)), token_counts)
        output.add({"units.length": lengths / average})
        first += len(lengths)
    output.end_rows("tokens")
    output.add({"postings.starts": postings.starts, "postings.unit": postings.owners})
    output.add({"postings.score": postings.weights, "topics.weight": topics.weights})
    output.add({"topics.starts": topics.starts, "topics.document": topics.owners})


def _write_spellings(shards: list[Shard], renumbered: list[Array], extra: dict[str, int], output: Output) -> None:
    words = dict(extra)
    for shard, terms in zip(shards, renumbered, strict=True):
        words.update(zip(shard.strings("words"), terms[shard.read("words.term")[0]].tolist(), strict=True))
    keys = sorted(words)
    output.add({**SortedStrings.columns("words", keys), "words.term": np.array([words[key] for key in keys])})


def _write_synonyms(synonyms: Synonyms, numbers: dict[str, int], output: Output) -> None:
    """Only links that lead to a term of this artifact are kept."""
    keys, terms, weights = [], [], []
    for key, source in sorted((key_of(source), source) for source in synonyms.links):
        for target, weight in sorted(synonyms.links[source].items()):
            if target in numbers:
                keys.append(key)
                terms.append(numbers[target])
                weights.append(weight)
    output.add({"synonyms.key": np.array(keys, np.uint64), "synonyms.term": np.array(terms)})
    output.add({"synonyms.weight": np.array(weights)})
