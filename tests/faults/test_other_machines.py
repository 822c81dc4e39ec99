"""The whole job as on another system: an ASCII locale, workers that are spawned, and files as Notepad saves them."""

import codecs
import json
from functools import partial

from faults_kit import command, differences, files_in

SPAWN = "import multiprocessing; multiprocessing.set_start_method('spawn')"
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
EDITED = (".jsonl", ".json", ".yml", ".txt", ".csv", ".md")


def as_notepad_saves(path):
    path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", b"\r\n"))


def succeed(base, *words):
    result = command(base, *words, prelude=SPAWN, **ASCII)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_demonstration_base_gives_the_same_sites_and_answers(demo, built_demo):
    run = partial(succeed, demo)
    for path in demo.root.rglob("*"):
        if path.suffix in EDITED and (path.parent != demo.sources or path.name == "manifest.json"):
            as_notepad_saves(path)
    run("add", demo.root / "pages")
    run("build")
    for site in ("site", "patient-site"):
        assert differences(*(files_in(each.output(False) / site) for each in (demo, built_demo))) == []
    asked = json.loads(run("ask", "--audience", "doctor", "--json", "Доза луназепама при лунной лихорадке"))
    assert asked["status"] == "answered"

    (page := demo.root / "pages" / "как пройти.md").write_text("# Как пройти\n\nВход со двора.\n", "utf-8")
    name = run("add", page, "--title", "Схема проезда").partition(":")[0]
    run("review", "approve", "--doc", name, "--reviewer", "редактор")
    assert name == "page-kak-proyti"
    assert '"Схема проезда"' in demo.units_file(name).read_text("utf-8")
    assert '"редактор"' in (demo.kb / "review-status.json").read_text("utf-8")
