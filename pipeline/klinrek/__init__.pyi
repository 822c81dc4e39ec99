# What __init__.py loads on first use.
from klinrek.answer.answerer import Answerer
from klinrek.answer.reply import Reply
from klinrek.conversation.conversation import Conversation
from klinrek.conversation.tools import AskAgain, ToolCall
from klinrek.errors import KlinrekError
from klinrek.index.scope import Scope

__version__: str
__all__ = ["Answerer", "AskAgain", "Conversation", "KlinrekError", "Reply", "Scope", "ToolCall"]
