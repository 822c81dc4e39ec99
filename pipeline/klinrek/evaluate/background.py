"""One run at a time in a thread, for the evaluation page."""

import logging
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.evaluate.checks import Listed
from klinrek.evaluate.run import evaluate
from klinrek.evaluate.selection import Selection


@dataclass(frozen=True)
class Progress:
    state: Literal["idle", "running", "finished", "failed"] = "idle"
    done: int = 0
    total: int = 0
    run_id: int | None = None
    error: str | None = None


class BackgroundRuns:
    def __init__(self, base: Base) -> None:
        self._base = base
        self._starting = threading.Lock()
        self.progress = Progress()

    def start(self, selection: Selection, draft: bool, fresh: bool) -> bool:
        """False when a run is already going."""
        with self._starting:
            if self.progress.state == "running":
                return False
            self.progress = Progress("running")
        threading.Thread(target=self._run, args=(selection, draft, fresh), daemon=True).start()
        return True

    def _run(self, selection: Selection, draft: bool, fresh: bool) -> None:
        try:
            run = evaluate(self._base, selection, draft=draft, fresh=fresh, progress=self._counted)
            self.progress = replace(self.progress, state="finished", run_id=run.id)
        except Exception as error:  # Whatever it was, the page must not wait for ever.
            if not isinstance(error, KlinrekError):
                logging.getLogger(__name__).exception("the evaluation run failed")
            self.progress = Progress("failed", error=str(error))

    def _counted(self, chosen: list[Listed]) -> Iterator[Listed]:
        for done, listed in enumerate(chosen):
            self.progress = Progress("running", done, len(chosen))
            yield listed
