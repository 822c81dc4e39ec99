"""Writing the index artifacts."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path

from klinrek.base.cache import code_version, keep, read_checked, recall
from klinrek.base.layout import Base
from klinrek.files import digest, read_settings, sha256_of, write_file
from klinrek.index.analysis import Analyser
from klinrek.index.embeddings import SETTINGS_FILE, SearchSettings
from klinrek.index.format import ATTACHED
from klinrek.index.merge import Output, merge
from klinrek.index.shards import Shard, write_shard
from klinrek.index.store import seal
from klinrek.index.synonyms import Synonyms, read_synonyms, synonym_files
from klinrek.index.vectors import write_vectors
from klinrek.model.units import AUDIENCES, Audience
from klinrek.parallel import in_parallel
from klinrek.publication.entries import Entry
from klinrek.russian.terms import ANALYSER, dictionary_version


def write_indexes(base: Base, entries: list[Entry], draft: bool, folder: Path) -> None:
    """Write `folder`/doctor and `folder`/patient."""
    embeddings = read_settings(base.config / SETTINGS_FILE, SearchSettings).embeddings
    synonyms = _synonyms(base)
    shards = _shards(base, entries, draft, synonyms)
    for audience in AUDIENCES:
        own = [shard for shard in shards if shard.audience == audience and _has_content(shard)]
        output = Output(folder / audience)
        merge(own, synonyms, synonyms.words if audience == "doctor" else {}, output)
        if embeddings:
            write_vectors(own, embeddings, _cache(base) / "vectors", output)
        for name in ATTACHED:
            if (base.config / name).exists():
                write_file(folder / audience / name, (base.config / name).read_bytes())
        facts = _facts(audience, draft, entries, own)
        seal(folder / audience, facts | {"embeddings": embeddings and embeddings.model_dump()})


def _facts(audience: Audience, draft: bool, entries: list[Entry], shards: list[Shard]) -> dict[str, object]:
    sources = {entry.name: entry.source.text.sha256 for entry in entries if entry.source}
    return {
        "audience": audience,
        "draft": draft,
        "analyser": ANALYSER,
        "dictionary": dictionary_version(),
        "sources": {shard.name: sources.get(shard.name) for shard in shards},
    }


def _has_content(shard: Shard) -> bool:
    types, document = shard.read("units.type", "document")
    return bool(len(types) or json.loads(document.tobytes())["held_back"])


def _synonyms(base: Base) -> Synonyms:
    key = digest(code_version(), dictionary_version(), [sha256_of(path) for path in synonym_files(base)])
    path = _cache(base) / "synonyms.json"
    if (kept := recall(path).get(key)) is None:
        kept = asdict(read_synonyms(base))
        keep(path, {key: kept})
    return Synonyms(**kept)


def _shards(base: Base, entries: list[Entry], draft: bool, synonyms: Synonyms) -> list[Shard]:
    phrases = sorted({term for links in synonyms.links.values() for term in links if " " in term})
    common = digest(dictionary_version(), phrases)
    folder = _cache(base) / base.output(draft).name
    jobs = []
    for entry in entries:
        key = digest(common, entry.fingerprint)[:32]
        jobs.append(
            (entry, [Shard(entry.name, audience, folder / f"{key}.{audience}.shard") for audience in AUDIENCES])
        )
    shards = [shard for _, own in jobs for shard in own]
    for stale in set(folder.glob("*")) - {shard.path for shard in shards}:
        stale.unlink()
    missing = [(entry, own) for entry, own in jobs if not all(read_checked(shard.path) for shard in own)]
    list(in_parallel(partial(_analyse, phrases), missing, "Indexing"))
    return shards


def _analyse(phrases: list[str], job: tuple[Entry, list[Shard]]) -> None:
    entry, shards = job
    path, key = _cache(entry.base) / "words" / f"{entry.name}.json", digest(code_version(), dictionary_version())
    known = recall(path).get(key, {})
    met: dict[str, str] = {}
    for shard in shards:
        volume = entry.load(shard.audience)
        analyser = Analyser(volume, phrases, known)
        write_shard(shard.path, volume, analyser)
        met |= analyser.words
    if not met.keys() <= known.keys():
        keep(path, {key: known | met})


def _cache(base: Base) -> Path:
    return base.cache / "index"
