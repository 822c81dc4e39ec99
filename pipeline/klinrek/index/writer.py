"""Writing the index artifacts."""

import json
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path

import numpy as np
from rank_bm25 import BM25Okapi

from klinrek.base.layout import Base
from klinrek.files import sha256_of, write_file, write_json
from klinrek.index.format import ATTACHED, FORMAT, MANIFEST, HeldBack
from klinrek.model.units import AUDIENCES
from klinrek.publication.entries import Entry
from klinrek.publication.links import unit_address
from klinrek.publication.volumes import Volume
from klinrek.russian.words import lemmas


def write_indexes(base: Base, entries: list[Entry], draft: bool, folder: Path) -> None:
    """Write `folder`/doctor and `folder`/patient."""
    for audience in AUDIENCES:
        target = folder / audience
        _write([volume for entry in entries if (volume := entry.load(audience)).shown or volume.gaps], target)
        for name in ATTACHED:
            if (base.config / name).exists():
                write_file(target / name, (base.config / name).read_bytes())
        checksums = {path.name: sha256_of(path) for path in sorted(target.iterdir())}
        write_json(target / MANIFEST, {"format": FORMAT, "audience": audience, "draft": draft, "files": checksums})


def _write(volumes: list[Volume], target: Path) -> None:
    documents, rows, texts = {}, [], []
    for volume in volumes:
        held = [asdict(HeldBack(gap.section, gap.pages, gap.count)) for gap in volume.gaps if not gap.withheld]
        documents[volume.name] = {"doc": volume.doc.model_dump(), "held_back": held}
        for shown in volume.shown:
            unit = shown.unit
            address = unit_address(volume.name, unit, volume.audience)
            rows.append([volume.name, shown.state, address, unit.model_dump(mode="json", exclude_defaults=True)])
            texts.append(lemmas(" ".join([volume.doc.title or "", *unit.path[-1:], unit.term or "", unit.body])))
    postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
    if texts:
        bm25 = BM25Okapi(texts)
        for position, counts in enumerate(bm25.doc_freqs):
            damping = bm25.k1 * (1 - bm25.b + bm25.b * bm25.doc_len[position] / bm25.avgdl)
            for term, count in counts.items():
                postings[term].append((position, count * (bm25.k1 + 1) / (count + damping)))
    write_file(target / "units.json", json.dumps({"documents": documents, "units": rows}, ensure_ascii=False))
    write_json(target / "terms.json", {term: len(found) for term, found in postings.items()})
    flat = [posting for found in postings.values() for posting in found]
    np.save(target / "postings.npy", np.array(flat, dtype=[("unit", "<u4"), ("weight", "<f4")]))
