"""Running commands in processes of their own, and comparing what they leave."""

import gzip
import multiprocessing
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from klinrek.base.layout import Base
from needs import ROOT
from samples import files_of, klinrek


def count(variable, default):
    return int(os.environ.get(variable, default))


def files_in(folder):
    """Without the leavings of a killed write, which git ignores and the next `add` deletes."""
    return {name: data for name, data in files_of(folder).items() if not name.endswith(".partial")}


def differences(found, expected):
    return sorted(name for name in found.keys() | expected.keys() if found.get(name) != expected.get(name))


def readable(folder):
    """Every file's text, with the search's compressed pieces unpacked."""
    return {
        name: (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data).decode(errors="replace").lower()
        for name, data in files_in(folder).items()
    }


def copy_of(base, folder):
    shutil.rmtree(folder, ignore_errors=True)
    return Base(shutil.copytree(base.root, folder))


def succeed(base, *words):
    result = klinrek(base, *words)
    assert result.exit_code == 0, result.output
    return result.stdout


@contextmanager
def running(action, base):
    """Python has started already, so that a random moment falls within the work and not within the imports."""
    process = multiprocessing.Process(target=action, args=(base,))
    process.start()
    try:
        yield process
    finally:
        process.kill()
        process.join()


def command(base, *words, prelude="", **environment):
    """A command as a shell runs it."""
    program = f"{prelude}\nfrom klinrek.cli import main\nmain()"
    return subprocess.run(
        [sys.executable, "-c", program, "-C", str(base.root), *map(str, words)],
        env=os.environ | {"PYTHONPATH": str(ROOT / "pipeline")} | environment,
        capture_output=True,
        encoding="utf-8",
    )
