"""The units' vectors for hybrid search. Each text is embedded once, for that is slow or paid for."""

import io
import json
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import numpy as np
from tqdm import tqdm

from klinrek.base.cache import read_checked, write_checked
from klinrek.files import digest
from klinrek.index.embeddings import SCALE, Embed, Embeddings, embedder
from klinrek.index.format import Array, key_of
from klinrek.index.merge import Output
from klinrek.index.shards import Shard


def write_vectors(shards: list[Shard], settings: Embeddings, folder: Path, output: Output) -> None:
    load_model = cache(partial(embedder, settings))
    kept = folder / digest(settings.model_dump())[:16]
    for shard in tqdm(shards, "Embedding", leave=False, disable=None, delay=0.5):
        records = shard.read("units")[0].tobytes().splitlines()
        units = [json.loads(record)["unit"] for record in records]
        if texts := [f"{unit['text']}\n{unit.get('comment', '')}" for unit in units]:
            output.add({"units.vector": _vectors(texts, kept / f"{shard.name}.npz", load_model)})


def _vectors(texts: list[str], path: Path, load_model: Callable[[], Embed]) -> Array:
    known: dict[int, Array] = {}
    if kept := read_checked(path):
        with np.load(io.BytesIO(kept)) as stored:
            known = dict(zip(stored["keys"].tolist(), stored["vectors"], strict=True))
    if new := [text for text in dict.fromkeys(texts) if key_of(text) not in known]:
        known.update(zip(map(key_of, new), np.round(load_model()(new) * SCALE).astype(np.int8), strict=True))
        buffer = io.BytesIO()
        np.savez(buffer, keys=np.array(list(known), np.uint64), vectors=np.array(list(known.values())))
        write_checked(path, buffer.getvalue())
    return np.array([known[key_of(text)] for text in texts])
