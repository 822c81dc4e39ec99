import errno
import multiprocessing
import os
import shutil
import time
from itertools import count

import pytest

from klinrek.base.layout import Base
from klinrek.review.check import find_errors
from klinrek.sources.settings import Settings
from klinrek.sources.workers import Failed, isolated
from samples import files_of, klinrek
from sources_kit import CURTAINS, SLEEP, approve_all, thesis, write_guideline

needs_fork = pytest.mark.skipif(multiprocessing.get_all_start_methods()[0] != "fork", reason="patches a forked process")


def temperamental(item):
    if item == "crash":
        os._exit(3)
    if item == "hang":
        time.sleep(600)
    return 1 / 0 if item == "bug" else item.upper()


@needs_fork
def test_a_crash_or_a_hang_costs_only_its_own_item():
    results = dict(isolated(temperamental, ["crash", "a", "hang", "bug", "b", "c"], "", Settings(parse_seconds=2)))
    assert [results[item] for item in "abc"] == ["A", "B", "C"]
    assert all(isinstance(results[item], Failed) for item in ("crash", "hang", "bug"))
    assert ("crashed" in results["crash"].message, "limit" in results["hang"].message) == (True, True)
    assert not multiprocessing.active_children()


def kill():
    os._exit(9)


def fill_disk():
    raise OSError(errno.ENOSPC, "No space left on device")


def run_until(step, call, fault, base, words):
    """In a process of its own: the command, with a fault at one of its renames or writes."""
    real, calls, command = getattr(os, call), count(), os.getpid()

    def faulty(*args, **options):
        if os.getpid() == command and next(calls) >= step:
            (base.root / "struck").touch()
            fault()
        return real(*args, **options)

    setattr(os, call, faulty)
    klinrek(base, *words)


@needs_fork
@pytest.mark.parametrize(("call", "fault"), [("replace", kill), ("fsync", fill_disk)])
def test_a_fault_at_any_step_leaves_the_base_whole_and_the_next_run_finishes(base, tmp_path, call, fault):
    klinrek(base, "add", write_guideline(tmp_path), write_guideline(tmp_path, "9002_1"))
    approve_all(base)
    replaced = write_guideline(tmp_path, "9002_1", thesis(SLEEP.replace("10", "20")) + thesis(CURTAINS))
    words = ["add", "--force", replaced, write_guideline(tmp_path, "9001_2")]
    expected = Base(shutil.copytree(base.root, tmp_path / "expected"))
    klinrek(expected, *words)
    for step in count():
        struck = Base(shutil.copytree(base.root, tmp_path / str(step)))
        process = multiprocessing.Process(target=run_until, args=(step, call, fault, struck, words))
        process.start()
        process.join()
        if not (struck.root / "struck").exists():
            break
        assert find_errors(struck) == [], step
        assert klinrek(struck, *words).exit_code == 0, step
        assert files_of(struck.kb) == files_of(expected.kb), step
    assert step > 3
