"""The answerer of a running server, replaced when a new index appears."""

import gc
import logging
import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from klinrek.answer.answerer import Answerer
from klinrek.index.archive import checksum_file
from klinrek.model.units import Audience

log = logging.getLogger(__name__)


class LiveAnswerer:
    """A request reads `current` once and keeps it to the end, so a swap disturbs none."""

    def __init__(self, path: Path, audience: Audience, *, draft: bool = False, settings: Path | None = None) -> None:
        self.audience = audience
        self.refused: str | None = None
        """Why the newest index is not the one in use."""
        self.on_swap: list[Callable[[], None]] = []
        """Called when `current` has changed, so that nothing holds on to the old index."""
        self._path = path / audience if (path / audience).is_dir() else path
        self._draft, self._settings = draft, settings
        self._seen = self._stamp()
        self.current = self._load()

    def refresh(self) -> None:
        """Take up the index if it has changed. Whatever is wrong with the new one, the old one stays."""
        if (stamp := self._stamp()) == self._seen:
            return
        self._seen = stamp
        try:
            self.current, self.refused = self._load(), None
        except Exception as error:
            self.refused = str(error)
            log.warning("keeping the old index: %s", error)
        else:
            for renew in self.on_swap:
                renew()
            log.info("serving the new index from %s", self._path)
        # The collector counts objects and not bytes, so it would let several old indexes pile up.
        gc.collect()

    @contextmanager
    def watching(self, seconds: float) -> Iterator[None]:
        def watch() -> None:
            while not stopped.wait(seconds):
                self.refresh()

        stopped = threading.Event()
        thread = threading.Thread(target=watch, name="index-watcher", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            thread.join()

    def _stamp(self) -> list[tuple[str, int, int, int]]:
        """Of every file, since a copy in progress may bring the manifest first, or an archive before its checksum."""
        try:
            archived = filter(Path.exists, (self._path, checksum_file(self._path)))
            files = sorted(self._path.iterdir()) if self._path.is_dir() else archived
            return [(file.name, (stat := file.stat()).st_ino, stat.st_size, stat.st_mtime_ns) for file in files]
        except OSError:
            return []

    def _load(self) -> Answerer:
        """Into memory and verified whole: a deploy job that overwrote a mapped file would corrupt the index in use."""
        answerer = Answerer.load(self._path, draft=self._draft, settings=self._settings, in_memory=True)
        # This proves that the index is this audience's, and spares the first request the loading of dictionaries.
        answerer.ask("лечение", audience=self.audience, threshold=math.inf)
        return answerer
