"""The endpoint for conversations. The client keeps the state, so the server signs it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import ConfigDict, Field

from klinrek.answer.reply import Reply
from klinrek.conversation.branches import Branches
from klinrek.conversation.conversation import Conversation
from klinrek.conversation.signing import Signer
from klinrek.conversation.tools import Tool, once
from klinrek.errors import KlinrekError
from klinrek.model.units import Record
from klinrek.service.live import LiveAnswerer


class Message(Record):
    """There is no field for the audience: the server's own is fixed when it starts."""

    model_config = ConfigDict(defer_build=False)

    message: Annotated[str, Field(min_length=1)]
    state: dict[str, Any] | None = None
    """From the last reply, unchanged. The first turn has none."""


@dataclass(frozen=True)
class ChatReply(Reply):
    state: dict[str, Any] = field(default_factory=dict)
    """To be sent with the next message. It holds what the user has typed into the steps."""


class LiveChat:
    """A conversation over whichever index is being served."""

    def __init__(
        self, live: LiveAnswerer, branches: Branches | None = None, tools: Mapping[str, Tool] | None = None
    ) -> None:
        self._live, self._branches, self._signer = live, branches, Signer(live.audience)
        # What has been called must be remembered across a change of index.
        self._tools = {name: once(tool) for name, tool in (tools or {}).items()}
        self._renew()
        live.on_swap.append(self._renew)

    def turn(self, message: str, signed: Mapping[str, object] | None) -> ChatReply:
        """A cry for help gets its script even with a state that is refused."""
        conversation, state = self._conversation, self._signer.verified(signed) if signed else {}
        if state is None and not conversation.answerer.crisis(message, audience=conversation.audience):
            raise KlinrekError("the state was changed, or signed with another key; start again with no state")
        turn = conversation.turn(message, state)
        return ChatReply(**vars(turn.reply), state=self._signer.sign(turn.state))

    def _renew(self) -> None:
        live = self._live
        self._conversation = Conversation(
            live.current, audience=live.audience, branches=self._branches, tools=self._tools
        )


def chat_routes(chat: LiveChat) -> APIRouter:
    router = APIRouter()

    @router.post("/chat")
    def turn(said: Message) -> ChatReply:
        """One turn of a conversation. A state that this server did not sign gets 400."""
        return chat.turn(said.message, said.state)

    return router
