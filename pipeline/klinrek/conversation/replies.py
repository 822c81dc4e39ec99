"""Putting a reply together from an answer and the conversation's own lines."""

from collections.abc import Sequence
from dataclasses import replace

from klinrek.answer.reply import Reply, Statement, Status


def script(text: str, status: Status = "answered") -> Reply:
    return Reply(status, text, statements=[Statement(text)] if text else [])


def framed(reply: Reply, before: Sequence[str | None] = (), after: Sequence[str | None] = ()) -> Reply:
    """The added lines are notices: they are not the guideline's words, and cite nothing."""
    first, last = list(filter(None, before)), list(filter(None, after))
    text = "\n\n".join(filter(None, [*first, reply.text, *last]))
    return replace(reply, text=text, notices=[*first, *reply.notices, *last])


def reworded(reply: Reply, text: str) -> Reply:
    """A fixed script in other words, with the same notices."""
    return replace(reply, text=reply.text.replace(reply.body, text, 1), statements=[Statement(text)])


def numbered(options: Sequence[str]) -> str:
    return "\n".join(f"{number}) {option}" for number, option in enumerate(options, 1))
