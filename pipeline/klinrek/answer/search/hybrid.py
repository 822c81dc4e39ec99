"""Hybrid search: units that are close to the question in meaning join the candidates and gain in score."""

import logging

import numpy as np

from klinrek.answer.search.ranking import best_of
from klinrek.gateway import GatewayError
from klinrek.index.embeddings import Embeddings, embedder
from klinrek.index.format import Array
from klinrek.index.reader import Index

log = logging.getLogger("klinrek.search")

CLOSEST = 30
# What the closest candidate gains over the farthest, as a share of the best score by words.
WEIGHT = 0.2
_ROWS_AT_ONCE = 4096


class Hybrid:
    def __init__(self, index: Index) -> None:
        self._inverted = index.inverted
        self._embed = embedder(Embeddings.model_validate(index.manifest["embeddings"]))

    def widen(self, question: str, units: Array, allowed: Array | None) -> tuple[Array, Array | float]:
        """More candidates, and the bonus of each. When the provider fails, search goes by words alone."""
        if not len(units):
            return units, 0
        try:
            closeness = self._closeness(self._embed([question])[0])
        except GatewayError as error:
            log.warning("searching without embeddings: %s", error)
            return units, 0
        shifted = closeness - closeness.min() + 1e-6
        units = np.union1d(units, best_of(shifted if allowed is None else shifted * allowed, CLOSEST))
        own = closeness[units] - closeness[units].min()
        return units, WEIGHT * own / max(own.max(), 1e-6)

    def _closeness(self, question: Array) -> Array:
        vectors = self._inverted.column("units.vector").reshape(self._inverted.size, -1)
        if vectors.shape[1] != len(question):
            raise GatewayError("the model gives vectors of another length than those in the index")
        parts = range(0, len(vectors), _ROWS_AT_ONCE)
        return np.concatenate([vectors[at : at + _ROWS_AT_ONCE].astype(np.float32) @ question for at in parts])
