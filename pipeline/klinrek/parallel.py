"""Work on all cores, with a progress bar."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from klinrek.errors import KlinrekError

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_WORKERS = 60  # Windows cannot wait for more


def workers_for(count: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(count, cores or 1, _MOST_WORKERS)


def in_parallel(
    work: Callable[[Item], Result], items: Sequence[Item], label: str, most_at_once: int = _MOST_WORKERS
) -> Iterator[Result]:
    """The results in the order of `items`. `work` runs in other processes, so it and its values must pickle."""
    workers = workers_for(min(len(items), most_at_once))
    if workers < 2:
        yield from map(work, items)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    from tqdm import tqdm

    pool = ProcessPoolExecutor(workers, initializer=exit_with_parent)
    try:
        yield from tqdm(pool.map(work, items), label, len(items), leave=False, disable=None, delay=0.5)
    except BrokenExecutor:
        raise KlinrekError(f"{label}: a worker process died, most likely for want of memory; try again") from None
    finally:
        pool.shutdown(cancel_futures=True)


def exit_with_parent() -> None:
    """A worker of a killed command would otherwise go on writing, and keep the base locked."""
    import multiprocessing
    import threading

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl+C the parent stops its workers

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
