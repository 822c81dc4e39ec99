"""The gateway. Whatever it sends is scrubbed of personal data first."""

import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from klinrek.gateway.providers import GigaChatProvider, OpenAIProvider, Provider, Schema
from klinrek.gateway.settings import GatewayError, ModelSettings
from klinrek.russian.personal_data import scrub

EMBEDDING_BATCH = 32
# GigaChat refuses more than about 512 tokens, and its SDK does not truncate.
EMBEDDING_CHARACTERS = 1500
_SHORTEST_CUT = 200


class Gateway:
    """Safe to share between threads. Every failed call raises `GatewayError`."""

    def __init__(self, settings: ModelSettings) -> None:
        self.settings = settings
        self._connected: Provider | None = None
        self._lock = threading.Lock()

    def chat(self, system: str, user: str, schema: Schema | None = None) -> str:
        """The model's whole reply. One that was blocked or cut short is a failure. GigaChat ignores `schema`."""
        with self._failures():
            completion = self._provider().chat(scrub(system), scrub(user), schema)
        if completion.finish_reason != "stop":
            raise GatewayError(f"{self.settings.name}: the reply ended with {completion.finish_reason!r}")
        return completion.text

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        """A vector for each text, in order. A long text is embedded by its beginning."""
        vectors: list[list[float]] = []
        for start in range(0, len(texts), EMBEDDING_BATCH):
            batch = [scrub(text[: 2 * EMBEDDING_CHARACTERS]) for text in texts[start : start + EMBEDDING_BATCH]]
            with self._failures():
                vectors += self._embed(batch, EMBEDDING_CHARACTERS)
        if len(vectors) != len(texts):
            raise GatewayError(f"{self.settings.name}: {len(vectors)} vectors came back for {len(texts)} texts")
        return vectors

    def _embed(self, batch: list[str], length: int) -> list[list[float]]:
        """Tables of numbers take more tokens than prose, so a batch that is still too large is cut again."""
        try:
            return self._provider().embed([text[:length] for text in batch])
        except Exception as error:
            if getattr(error, "status_code", None) != 413 or length <= _SHORTEST_CUT:
                raise
        return self._embed(batch, length * 2 // 3)

    def _provider(self) -> Provider:
        """Made at the first call, because importing an SDK takes longer than answering a question."""
        with self._lock:
            if self._connected is None:
                make = GigaChatProvider if self.settings.provider == "gigachat" else OpenAIProvider
                self._connected = make(self.settings)
                weakref.finalize(self, self._connected.close)
            return self._connected

    @contextmanager
    def _failures(self) -> Iterator[None]:
        """The SDKs raise errors of many libraries, and their messages may repeat the request."""
        try:
            yield
        except ImportError:
            extra = self.settings.provider
            raise GatewayError(f"the SDK for {extra!r} is not installed; add klinrek's extra [{extra}]") from None
        except Exception as error:
            status = getattr(error, "status_code", None)
            cause = f"HTTP {status}" if status else type(error).__name__
            raise GatewayError(f"{self.settings.name}: the call failed ({cause})") from None
