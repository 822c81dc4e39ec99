"""Work on all cores, where one item that crashes or hangs its process costs only that item."""

import multiprocessing
import os
import signal
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import Any, TypeVar

from tqdm import tqdm

from klinrek.errors import KlinrekError
from klinrek.parallel import _exit_with_parent

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Failed:
    message: str


def isolated(
    work: Callable[[Item], Result], items: Sequence[Item], label: str, seconds: float
) -> Generator[tuple[Item, Result | Failed], None, None]:
    """Each item with its result, as they finish. A failure's message names the item by `str`."""
    waiting = deque(items)
    workers = [_Worker(work) for _ in range(min(len(items), os.cpu_count() or 1))]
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
    def __init__(self, work: Callable[[Any], Any]) -> None:
        self._work = work
        self._process: multiprocessing.Process | None = None
        self.busy = False

    def begin(self, item: Any) -> None:
        if self._process is None:
            self.pipe, theirs = multiprocessing.Pipe()
            self._process = multiprocessing.Process(target=_serve, args=(self._work, theirs))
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
            self.stop()
            return Failed(f"{self.item}: reading it crashed; the file is damaged, or memory ran out")

    def give_up(self, seconds: float) -> Failed:
        self.stop()
        return Failed(f"{self.item}: not read in {seconds:g} s, the limit (`parse_seconds` in config/sources.yml)")

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self.pipe.close()
        self._process, self.busy = None, False


def _serve(work: Callable[[Any], Any], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops its workers
    _exit_with_parent()
    while True:
        try:
            pipe.send(_attempt(work, pipe.recv()))
        except (EOFError, OSError):
            return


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
