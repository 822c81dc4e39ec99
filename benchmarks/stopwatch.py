"""Timing commands and calls, and the table of results."""

import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

Item = TypeVar("Item")

KLINREK = (sys.executable, "-m", "klinrek")
# An installed package has its bytecode, as the alternatives' libraries do; a checkout must be allowed to write it.
_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    """The peak of the largest process."""
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


# A child starts with its parent's peak memory, so a small process stands between.
_LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
status = subprocess.call(sys.argv[1:])
print(f"\\n{time.perf_counter() - started} {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss}", end="")
sys.exit(status)
"""


def run(*words: object, stdin: str = "", times: int = 1) -> Run:
    """The median run of a command, which must succeed."""
    runs = []
    for _ in range(times):
        command = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, words)]
        done = subprocess.run(command, input=stdin, env=_ENVIRONMENT, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise SystemExit(f"{' '.join(map(str, words))}: {done.stderr[-2000:]}{done.stdout[-2000:]}")
        output, _, usage = done.stdout.rpartition("\n")
        seconds, peak = map(float, usage.split())
        runs.append(Run(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10), output))
    return sorted(runs, key=lambda each: each.seconds)[len(runs) // 2]


def klinrek(base: Path, *words: object, stdin: str = "", times: int = 1) -> Run:
    return run(*KLINREK, "-C", base, *words, stdin=stdin, times=times)


@contextmanager
def serving(base: Path, *words: str) -> Iterator[str]:
    """The loopback address of a server command."""
    command = [*KLINREK, "-C", str(base), *words, "--port", "0"]
    environment = os.environ | {"KLINREK_STATE_KEY": os.urandom(32).hex()}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment) as server:
        try:
            yield re.findall(r"http://[\d.:]+", server.stdout.readline().decode())[0]
        finally:
            server.terminate()


def milliseconds(call: Callable[[Item], object], items: Iterable[Item]) -> list[float]:
    spent = []
    for item in items:
        started = time.perf_counter()
        call(item)
        spent.append((time.perf_counter() - started) * 1000)
    return spent


def spread(spent: list[float]) -> str:
    return f"{statistics.median(spent):.3g} ms (p95 {sorted(spent)[int(len(spent) * 0.95)]:.3g})"


def folder_size(folder: Path) -> str:
    return f"{sum(path.stat().st_size for path in folder.rglob('*') if path.is_file()) / 1e6:.1f} MB"


class Results:
    """Rows by what was measured, and a column for each base."""

    def __init__(self) -> None:
        self._rows: dict[str, dict[str, str]] = {}
        self._columns: list[str] = []

    def start(self, column: str) -> None:
        self._columns.append(column)

    def add(self, row: str, value: object) -> None:
        self._rows.setdefault(row, {})[self._columns[-1]] = str(value)
        print(f"{self._columns[-1]}: {row}: {value}", file=sys.stderr, flush=True)

    def __str__(self) -> str:
        rows = [["", *self._columns], ["---"] * (len(self._columns) + 1)]
        rows += [[name, *(values.get(column, "") for column in self._columns)] for name, values in self._rows.items()]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)
