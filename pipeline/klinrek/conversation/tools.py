"""The host program's tools, each called once for a pass through its branch."""

import pkgutil
import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field

from klinrek.errors import KlinrekError

_REMEMBERED_CALLS = 10_000


@dataclass(frozen=True)
class ToolCall:
    key: str
    """The same whenever this call is repeated. A tool that stores it acts once, across processes and restarts."""
    slots: Mapping[str, str] = field(repr=False)


class AskAgain(Exception):
    """A tool raises it to have one slot asked for again, as when a time is taken."""

    def __init__(self, slot: str, text: str) -> None:
        super().__init__(slot)
        self.slot, self.text = slot, text


Tool = Callable[[ToolCall], str | None]
"""It returns what to tell the user."""


def once(tool: Tool) -> Tool:
    """A repeated call gets the first one's result, even while that is running. A failed one may be tried again."""
    results: dict[str, Future[str | None]] = {}
    lock = threading.Lock()

    def guarded(call: ToolCall) -> str | None:
        own: Future[str | None] = Future()
        with lock:
            result = results.setdefault(call.key, own)
            if len(results) > _REMEMBERED_CALLS:
                del results[next(iter(results))]
        if result is own:
            try:
                own.set_result(tool(call))
            except BaseException as error:
                with lock:
                    results.pop(call.key, None)
                own.set_exception(error)
        return result.result()

    return guarded


def import_tools(named: Iterable[str]) -> dict[str, Tool]:
    """Each is `NAME=MODULE:FUNCTION`, as the operator typed it."""
    tools = {}
    for each in named:
        name, _, target = each.partition("=")
        if not name or ":" not in target:
            raise KlinrekError(f"--tool {each}: expected NAME=MODULE:FUNCTION")
        try:
            tools[name.lower()] = tool = pkgutil.resolve_name(target)
        except (ImportError, AttributeError, ValueError) as error:
            raise KlinrekError(f"--tool {each}: {error}; install the module or put it on PYTHONPATH") from None
        if not callable(tool):
            raise KlinrekError(f"--tool {each}: this is not a function")
    return tools
