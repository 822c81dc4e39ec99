"""The one way out to a language model: GigaChat, or an OpenAI-compatible server."""

from klinrek.gateway.client import Gateway
from klinrek.gateway.settings import GatewayError, ModelSettings

__all__ = ["Gateway", "GatewayError", "ModelSettings"]
