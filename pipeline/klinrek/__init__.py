"""Russian clinical guidelines as a proofread knowledge base."""

from importlib import import_module

__version__ = "0.1.0"
__all__ = ["Answerer", "AskAgain", "Conversation", "KlinrekError", "Reply", "Scope", "ToolCall"]

# Loaded on first use, so that `klinrek --help` imports nothing heavy.
_HOMES = {
    "Answerer": "klinrek.answer.answerer",
    "AskAgain": "klinrek.conversation.tools",
    "Conversation": "klinrek.conversation.conversation",
    "KlinrekError": "klinrek.errors",
    "Reply": "klinrek.answer.reply",
    "Scope": "klinrek.index.scope",
    "ToolCall": "klinrek.conversation.tools",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'klinrek' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
