"""Work on all cores, with a progress bar."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_parallel(work: Callable[[Item], Result], items: Sequence[Item], label: str) -> Iterator[Result]:
    """The results in the order of `items`. `work` runs in other processes, so it and its values must pickle."""
    workers = min(len(items), os.cpu_count() or 1)
    if workers < 2:
        yield from map(work, items)
        return
    from concurrent.futures import ProcessPoolExecutor

    from tqdm import tqdm

    pool = ProcessPoolExecutor(workers, initializer=_exit_with_parent)
    try:
        yield from tqdm(pool.map(work, items), label, len(items), leave=False, disable=None, delay=0.5)
    finally:
        pool.shutdown(cancel_futures=True)


def _exit_with_parent() -> None:
    """A worker of a killed command would otherwise go on writing, and keep the base locked."""
    import multiprocessing
    import threading

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
