"""The time limit on a page. A call into PDFium cannot be interrupted, so whoever runs the reader watches this clock."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

MAX_PAGE_SECONDS = 10


class PageClock:
    """Counts processor time, so that a busy machine refuses nothing."""

    _started: float | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        self._started = time.process_time()
        try:
            yield
        finally:
            self._started = None

    def is_overdue(self) -> bool:
        started = self._started
        return started is not None and time.process_time() - started > MAX_PAGE_SECONDS


PAGE_CLOCK = PageClock()
