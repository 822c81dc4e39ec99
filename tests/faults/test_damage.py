"""A damaged cache, a touched output, a worker that dies, and commands that meet."""

import os
import random
import shutil
from contextlib import ExitStack
from functools import partial

import pytest

from faults_kit import differences, files_in, running, succeed
from klinrek import files, parallel
from klinrek.base.units import read_units, write_units
from klinrek.errors import KlinrekError
from klinrek.publication.entries import entries
from klinrek.review import edits
from klinrek.review.progress import unit_states
from samples import klinrek, store, unit
from sources_kit import write_guideline


def cut_short(data, chance):
    return data[: chance.randrange(len(data) + 1)]


def with_a_byte_changed(data, chance):
    at = chance.randrange(len(data) + 1)
    return data[:at] + b"7" + data[at + 1 :]


@pytest.mark.parametrize("damage", [cut_short, with_a_byte_changed])
def test_a_damaged_cache_only_costs_time(built, damage):
    good, chance = files_in(built.output(False)), random.Random(1)
    for name, data in sorted(files_in(built.cache).items()):
        (built.cache / name).write_bytes(damage(data, chance))
    succeed(built, "build")
    assert differences(files_in(built.output(False)), good) == []


def test_a_build_neither_keeps_edits_of_its_output_nor_writes_into_the_last_one(built, tmp_path):
    succeed(built, "build")
    output = built.output(False)
    good = files_in(output)
    for page in (output / "site" / "kr9001_1").glob("*.html"):
        page.write_bytes(page.read_bytes().replace(b"1", b"2"))
    succeed(built, "build")
    assert differences(files_in(output), good) == []
    deployed = shutil.copytree(output, tmp_path / "deployed", copy_function=os.link)
    edits.edit_unit(built, "kr9001_1.3.1.rec01", {"comment": "Правка."})
    succeed(built, "build")
    assert files_in(deployed) == good != files_in(output)


def test_units_that_are_saved_during_a_build_stop_it(base):
    store(base, [unit()])
    (entry,) = entries(base, draft=True)
    write_units(base, "kr9001_1", [unit(text="Другое.")])
    with pytest.raises(KlinrekError, match="saved during the build"):
        entry.load("doctor")


def test_an_output_that_is_a_link_is_refused(base, tmp_path):
    base.output(False).symlink_to(tmp_path)
    assert "cannot be a link" in klinrek(base, "build").stderr


def test_where_folders_cannot_be_swapped_the_old_one_comes_back(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_exchange", lambda *_: False)
    target = tmp_path / "public"
    files.write_file(target / "page", "old")
    with pytest.raises(OSError):
        files.replace_folder(tmp_path / "missing", target)
    assert files_in(tmp_path) == {"public/page": b"old"}
    target.rename(tmp_path / ".public.old")
    files.recover_folder(target)
    assert files_in(tmp_path) == {"public/page": b"old"}
    files.write_file(tmp_path / "next" / "page", "new")
    files.replace_folder(tmp_path / "next", target)
    assert files_in(tmp_path) == {"public/page": b"new"}


def test_a_worker_that_dies_is_one_line(monkeypatch):
    monkeypatch.setattr(parallel, "workers_for", lambda _: 2)
    with pytest.raises(KlinrekError, match=r"^Pages: a worker process died"):
        list(parallel.in_parallel(os._exit, [1, 1], "Pages"))


def run(words, base):
    succeed(base, *words)


def test_commands_that_meet_all_take_effect(built, tmp_path):
    ids = [each.id for each in read_units(built, "kr9001_1")[:4]]
    commands = [["build"], *(["add", write_guideline(tmp_path, edition)] for edition in ("9003_1", "9004_1"))]
    commands += [["review", "mark", "rejected", each, "--reviewer", "editor"] for each in ids]
    with ExitStack() as stack:
        for process in [stack.enter_context(running(partial(run, words), built)) for words in commands]:
            process.join()
            assert process.exitcode == 0
    states = unit_states(built, built.names())
    assert [states["kr9001_1"][each] for each in ids] == ["rejected"] * 4
    assert states["kr9003_1"] and states["kr9004_1"]
    assert succeed(built, "add", *built.sources.glob("kr900[34]*")).count("unchanged") == 2
