"""The two SDKs behind one small interface. Each is imported only when it is used."""

import os
from typing import Any, NamedTuple, Protocol

from klinrek.gateway.settings import ModelSettings

Schema = dict[str, Any]


class Completion(NamedTuple):
    text: str
    finish_reason: str | None


class Provider(Protocol):
    def chat(self, system: str, user: str, schema: Schema | None) -> Completion: ...

    def embed(self, texts: list[str]) -> list[list[float]]: ...

    def close(self) -> None: ...


class GigaChatProvider:
    """The SDK reads GIGACHAT_CREDENTIALS, GIGACHAT_SCOPE and GIGACHAT_CA_BUNDLE_FILE, and refreshes its token."""

    def __init__(self, settings: ModelSettings) -> None:
        from gigachat import GigaChat

        self._settings = settings
        self._client = GigaChat(
            base_url=settings.base_url,
            auth_url=settings.auth_url,
            model=settings.name,
            timeout=settings.timeout,
            verify_ssl_certs=True,
        )

    def chat(self, system: str, user: str, schema: Schema | None) -> Completion:
        messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        # GigaChat wants a temperature above zero; top_p=0 is its way to ask for the likeliest words.
        request = {"messages": messages, "max_tokens": self._settings.max_tokens, "temperature": 1, "top_p": 0}
        choice = self._client.chat(request).choices[0]
        return Completion(choice.message.content, choice.finish_reason)

    def embed(self, texts: list[str]) -> list[list[float]]:
        rows = self._client.embeddings(texts, model=self._settings.name).data
        return [row.embedding for row in sorted(rows, key=lambda row: row.index)]

    def close(self) -> None:
        self._client.close()


class OpenAIProvider:
    """The key is KLINREK_MODEL_KEY. OPENAI_API_KEY is left alone: it belongs to another server than this one."""

    def __init__(self, settings: ModelSettings) -> None:
        from openai import OpenAI

        self._settings = settings
        key = os.environ.get("KLINREK_MODEL_KEY") or "none"
        self._client = OpenAI(base_url=settings.base_url, api_key=key, timeout=settings.timeout, max_retries=0)

    def chat(self, system: str, user: str, schema: Schema | None) -> Completion:
        named = {"name": "reply", "strict": True, "schema": schema}
        choice = self._client.chat.completions.create(
            model=self._settings.name,
            messages=[{"role": "system", "content": system}, {"role": "user", "content": user}],
            max_tokens=self._settings.max_tokens,
            temperature=0,
            extra_body=schema and {"response_format": {"type": "json_schema", "json_schema": named}},
        ).choices[0]
        return Completion(choice.message.content or "", choice.finish_reason)

    def embed(self, texts: list[str]) -> list[list[float]]:
        rows = self._client.embeddings.create(model=self._settings.name, input=texts, encoding_format="float").data
        return [row.embedding for row in sorted(rows, key=lambda row: row.index)]

    def close(self) -> None:
        self._client.close()
