"""Work on all cores, where one item that crashes or hangs its process costs only that item."""

import multiprocessing
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import Any, TypeVar

from tqdm import tqdm

from klinrek.errors import KlinrekError
from klinrek.parallel import exit_with_parent, workers_for
from klinrek.read.pdf.clock import MAX_PAGE_SECONDS, PAGE_CLOCK
from klinrek.sources.settings import MEGABYTE, Settings

_OVER_MEMORY, _OVER_PAGE_TIME = 97, 98

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Failed:
    message: str


def isolated(
    work: Callable[[Item], Result], items: Sequence[Item], label: str, settings: Settings
) -> Generator[tuple[Item, Result | Failed], None, None]:
    """Each item with its result, as they finish. A failure's message names the item by `str`."""
    waiting, seconds = deque(items), settings.parse_seconds
    workers = [_Worker(work, settings) for _ in range(workers_for(len(items)))]
    try:
        with tqdm(desc=label, total=len(items), leave=False, disable=None, delay=0.5) as progress:
            for worker in workers:
                worker.begin(waiting.popleft())
            while busy := [worker for worker in workers if worker.busy]:
                patience = min(worker.since for worker in busy) + seconds - time.monotonic()
                ready = wait([worker.pipe for worker in busy], max(patience, 0))
                done = [(w.item, w.result()) for w in busy if w.pipe in ready]
                done += [(w.item, w.give_up(seconds)) for w in busy if w.busy and time.monotonic() > w.since + seconds]
                for worker in workers:
                    if waiting and not worker.busy:
                        worker.begin(waiting.popleft())
                progress.clear()
                yield from done
                progress.update(len(done))
    finally:
        for worker in workers:
            worker.stop()


class _Worker:
    def __init__(self, work: Callable[[Any], Any], settings: Settings) -> None:
        self._work, self._settings = work, settings
        self._process: multiprocessing.Process | None = None
        self.busy = False

    def begin(self, item: Any) -> None:
        if self._process is None:
            self.pipe, theirs = multiprocessing.Pipe()
            self._process = multiprocessing.Process(target=_serve, args=(self._work, theirs, self._settings))
            self._process.start()
            theirs.close()
        self.item, self.since, self.busy = item, time.monotonic(), True
        with suppress(OSError):  # a process that has died shows in `result`
            self.pipe.send(item)

    def result(self) -> Any:
        self.busy = False
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            status = self.stop()
            if status == _OVER_PAGE_TIME:
                return Failed(f"{self.item}: a page took over {MAX_PAGE_SECONDS} s to read, which is the limit")
            if status == _OVER_MEMORY:
                limit = f"{self._settings.max_memory_mb:g} MB of memory, the limit"
                return Failed(f"{self.item}: not read in {limit} (`max_memory_mb` in config/sources.yml)")
            return Failed(f"{self.item}: reading it crashed; the file is damaged, or memory ran out")

    def give_up(self, seconds: float) -> Failed:
        self.stop()
        return Failed(f"{self.item}: not read in {seconds:g} s, the limit (`parse_seconds` in config/sources.yml)")

    def stop(self) -> int | None:
        """The exit status of its process."""
        process, self._process, self.busy = self._process, None, False
        if not process:
            return None
        process.kill()
        process.join()
        self.pipe.close()
        return process.exitcode


def _serve(work: Callable[[Any], Any], pipe: Any, settings: Settings) -> None:
    exit_with_parent()
    threading.Thread(target=_exit_past, args=(settings.max_memory_mb * MEGABYTE,), daemon=True).start()
    while True:
        try:
            pipe.send(_attempt(work, pipe.recv()))
        except (EOFError, OSError):
            return


def _exit_past(memory: float) -> None:
    """A few kilobytes of PDF can unpack into all the memory and time there is, inside one call of PDFium."""
    while not PAGE_CLOCK.is_overdue():
        if _peak_memory() > memory:
            os._exit(_OVER_MEMORY)
        time.sleep(0.1)
    os._exit(_OVER_PAGE_TIME)


def _peak_memory() -> int:
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def _attempt(work: Callable[[Any], Any], item: Any) -> Any:
    try:
        return work(item)
    except KlinrekError as error:
        return Failed(str(error))
    except OSError as error:
        return Failed(f"{error.filename or item}: {error.strerror or error}")
    except MemoryError:
        return Failed(f"{item}: memory ran out while reading it")
    except Exception as error:
        return Failed(f"{item}: klinrek failed on it: {type(error).__name__}: {' '.join(str(error).split())[:200]}")
