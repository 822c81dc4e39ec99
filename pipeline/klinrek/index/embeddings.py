"""The models of hybrid search, and config/search.yml, which turns it on."""

import threading
from collections.abc import Callable, Sequence
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from klinrek.errors import KlinrekError
from klinrek.index.format import Array
from klinrek.model.units import Record

SETTINGS_FILE = "search.yml"
# A vector of length 1 is stored as bytes, times this.
SCALE = 127

Embed = Callable[[Sequence[str]], Array]


class Embeddings(Record):
    provider: Literal["local", "gigachat"]
    model: Annotated[str, Field(min_length=1)]
    """A sentence-transformers model, by name or folder; or the name of a GigaChat model."""


class SearchSettings(Record):
    embeddings: Embeddings | None = None


def embedder(settings: Embeddings) -> Embed:
    """A function from texts to vectors of length 1. Threads may share it."""
    model = _local(settings.model) if settings.provider == "local" else _gigachat(settings.model)

    def embed(texts: Sequence[str]) -> Array:
        vectors = np.asarray(model(texts), np.float32)
        normal: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return normal

    return embed


def _local(name: str) -> Embed:
    try:
        from sentence_transformers import SentenceTransformer

        model = SentenceTransformer(name)
    except ImportError:
        raise KlinrekError("local embeddings need an extra: pip install 'klinrek[embeddings]'") from None
    except (OSError, ValueError) as error:
        raise KlinrekError(f"{name}: cannot load this embedding model: {str(error).splitlines()[0]}") from None
    lock = threading.Lock()

    def embed(texts: Sequence[str]) -> Array:
        # Its tokenizer is not thread-safe.
        with lock:
            return np.asarray(model.encode(list(texts), show_progress_bar=False))

    return embed


def _gigachat(name: str) -> Embed:
    from klinrek.gateway import Gateway, ModelSettings

    gateway = Gateway(ModelSettings(provider="gigachat", name=name))
    return lambda texts: np.array(gateway.embed(texts))
