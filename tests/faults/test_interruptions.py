"""Kills and full disks. KLINREK_KILLS and KLINREK_FULL_DISKS set how many there are in all."""

import os
import random
import shutil
import subprocess
import time

import pytest

from faults_kit import copy_of, count, differences, files_in, running, succeed
from klinrek.base.units import read_units
from klinrek.errors import KlinrekError
from klinrek.review import edits
from klinrek.review.approve import approve_units
from klinrek.review.check import find_errors
from samples import klinrek
from sources_kit import write_guideline

NAME = "kr9001_1"
NOTE = "Примечание редактора."


def run(base, *words):
    result = klinrek(base, *words)
    if result.exit_code:
        raise KlinrekError(result.stderr)


def prepare_add(base):
    (base.root / "new").mkdir()
    shutil.copy(base.sources / "kr9002_1.pdf", base.root / "new" / "kr9002_2.pdf")
    write_guideline(base.root / "new", "9003_1")
    with (base.root / "pages" / "contacts.md").open("a", encoding="utf-8") as page:
        page.write("\nВход со двора.\n")


def add(base):
    run(base, "add", base.root / "new", base.root / "pages")


def prepare_build(base):
    passage = next(unit for unit in read_units(base, NAME) if "patient" in unit.audience)
    edits.edit_unit(base, passage.id, {"text": "Гуляйте каждый день."})
    approve_units(base, [passage.id], "editor")


def build(base):
    run(base, "build")


def prepare_review(base):
    pass


def review(base):
    """As an editor would after a crash: whatever the base does not show as done is done again."""
    units = {unit.id: unit for unit in read_units(base, NAME)}
    first, second = (f"{NAME}.3.1.rec0{number}" for number in (1, 2))
    if all(unit.text != NOTE for unit in units.values()):
        edits.add_unit(base, first, {"type": "prose", "text": NOTE})
    if units[first].comment != NOTE:
        edits.edit_unit(base, first, {"comment": NOTE})
    if second in units:
        edits.remove_unit(base, second)
    run(base, "review", "approve", first, "--reviewer", "editor")


ACTIONS = [(prepare_add, add), (prepare_build, build), (prepare_review, review)]


class Trial:
    """A base before an action, and what the action makes of it when nothing goes wrong."""

    def __init__(self, built, folder, prepare, action):
        self.action, self.start = action, copy_of(built, folder / "start")
        succeed(self.start, "build")
        prepare(self.start)
        clean = copy_of(self.start, folder / "clean")
        began = time.monotonic()
        with running(action, clean) as process:
            process.join()
        self.seconds = time.monotonic() - began
        assert process.exitcode == 0
        self.kb, self.outputs = files_in(clean.kb), [files_in(each.output(False)) for each in (self.start, clean)]
        assert self.kb != files_in(self.start.kb) or self.outputs[0] != self.outputs[1]

    def assert_recovers(self, base):
        with base.locked():
            assert files_in(base.output(False)) in self.outputs
            # A changed page waits for the very `add` that was cut short.
            assert [error for error in find_errors(base) if error.code != "page_changed"] == []
        self.action(base)
        assert differences(files_in(base.kb), self.kb) == []
        assert differences(files_in(base.output(False)), self.outputs[1]) == []


@pytest.fixture(scope="module", params=ACTIONS, ids=lambda pair: pair[1].__name__)
def trial(request, built_demo, tmp_path_factory):
    return Trial(built_demo, tmp_path_factory.mktemp("trial"), *request.param)


def shares(total):
    """Random shares of a whole, one from each equal stretch of it."""
    chance, each = random.Random(count("KLINREK_SEED", 1)), -(-total // len(ACTIONS))
    return [(stretch + chance.random()) / each for stretch in range(each)]


def test_a_kill_leaves_the_base_whole_and_the_next_run_gives_the_same_bytes(trial, tmp_path):
    for share in shares(count("KLINREK_KILLS", 6)):
        for wait in (trial.seconds * share * 0.8**attempt for attempt in range(50)):
            base = copy_of(trial.start, tmp_path / "struck")
            with running(trial.action, base) as process:
                process.join(wait)
            if process.exitcode != 0:
                break
        assert process.exitcode < 0 or os.name == "nt"
        trial.assert_recovers(base)


@pytest.fixture
def small_disk(tmp_path):
    """Never part of an ordinary run, for it mounts a file system."""
    if not count("KLINREK_FULL_DISKS", 0):
        pytest.skip("set KLINREK_FULL_DISKS, as root on Linux")
    (folder := tmp_path / "disk").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", folder], check=True)
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.mark.parametrize("pair", ACTIONS, ids=["add", "build", "review"])
def test_a_full_disk_gets_plain_lines_and_loses_nothing(small_disk, built_demo, pair):
    shutil.rmtree((fresh := copy_of(built_demo, small_disk / "fresh")).cache)  # Pagefind's bytes depend on the disk
    succeed(fresh, "build")
    trial = Trial(fresh, small_disk, *pair)
    room = {add: 500_000, build: 2_000_000, review: 100_000}[trial.action]
    failures = 0
    for share in [0, *shares(count("KLINREK_FULL_DISKS", 0))]:
        base, ballast = copy_of(trial.start, small_disk / "base"), small_disk / "ballast"
        ballast.write_bytes(bytes(shutil.disk_usage(small_disk).free - int(room * share)))
        try:
            trial.action(base)
        except KlinrekError as error:
            failures += 1
            lines = str(error).strip().splitlines()
            assert len(lines) == 1 or trial.action is add  # which has a line for each source
            assert all("No space left" in line for line in lines if "warning" not in line), lines
        ballast.unlink()
        trial.assert_recovers(base)
    assert failures
