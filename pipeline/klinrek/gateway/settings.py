"""Which model to call, and how a call fails."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from klinrek.errors import KlinrekError
from klinrek.model.units import Record

# No `@` and no query, so that a key cannot ride in an address.
Address = Annotated[str, Field(pattern=r"^https?://[^\s@?#]+$")]


class GatewayError(KlinrekError):
    """A call failed, timed out, or was blocked or cut short. The message holds no text that was sent."""


class ModelSettings(Record):
    """These travel inside the index, so they have no place for a key: keys come from the environment."""

    provider: Literal["gigachat", "openai"]
    name: Annotated[str, Field(min_length=1)]
    """The provider's name for the model."""
    base_url: Address | None = None
    """Required for `openai`. For `gigachat`, the default is GIGACHAT_BASE_URL or the SDK's own."""
    auth_url: Address | None = None
    """GigaChat's OAuth address."""
    timeout: Annotated[float, Field(gt=0, le=600)] = 30
    """Seconds."""
    max_tokens: Annotated[int, Field(gt=0)] = 700
    json_schema: bool = True
    """For `openai`: the server can hold a reply to a JSON schema, as llama.cpp, vLLM and Ollama can."""

    @property
    def takes_schema(self) -> bool:
        return self.provider == "openai" and self.json_schema

    @model_validator(mode="after")
    def _names_its_server(self) -> Self:
        if self.provider == "openai" and not self.base_url:
            raise ValueError("the provider `openai` needs `base_url`, the address of your server")
        return self
