"""Verdicts, the queue, and the file that holds them."""

import json
import random
import subprocess
import sys
import time

import pytest

from klinrek.base.reviews import Reviews
from klinrek.errors import KlinrekError
from klinrek.review import edits
from klinrek.review.approve import approve_units, judge_units
from klinrek.review.check import find_errors
from needs import program
from review_kit import NAME, TEXTS, ids, parse, sound, states, texts
from samples import klinrek, patient_unit, store, unit


@pytest.fixture
def mixed(base):
    """Plain, with a number, with a finding, for patients, and in another section."""
    elsewhere = sound(TEXTS[1], path=["3. Лечение", "3.10. Иное лечение"])
    parse(base, [TEXTS[0], TEXTS[2], sound(TEXTS[3], udd=5), patient_unit(), elsewhere])
    return ids(base)


def test_the_queue_goes_by_risk(base, mixed):
    approve_units(base, [mixed[4]], "editor")
    queue = map(json.loads, klinrek(base, "review", "queue", "--json").stdout.splitlines())
    assert [(each["risk"], each["unit"]) for each in queue] == list(
        zip(["patient", "finding", "number", "other"], mixed[3::-1], strict=True)
    )


def test_approving_a_guideline_skips_what_needs_a_look_and_says_so(base, mixed):
    klinrek(base, "review", "mark", "needs_work", mixed[1], "--reviewer", "first", "--note", "Проверить срок")
    said = klinrek(base, "review", "approve", "--doc", "9001_1", "--reviewer", "second").stdout
    assert list(states(base).values()) == ["approved", "needs_work", "unreviewed", "unreviewed", "approved"]
    assert all(words in said for words in ("Approved 2", "Skipped 1 patient", "open findings", *mixed[1:4]))
    klinrek(base, "review", "approve", *mixed[2:4], "--reviewer", "second")
    assert klinrek(base, "review", "status").stdout == f"{NAME}: 4 of 5 approved, 1 needs work\n"


@pytest.mark.parametrize(("section", "count"), [("3.1", 2), ("3.1.", 2), ("3", 3), ("3.10", 1), ("b", 0)])
def test_approving_a_section(base, mixed, section, count):
    said = klinrek(base, "review", "approve", "--doc", "9001", "--section", section, "--reviewer", "editor").stdout
    assert said.startswith(f"Approved {count} ")


@pytest.mark.parametrize("words", [[], ["--section", "3"], ["--doc", "9001", "--section", "8"], ["nothing"]])
def test_a_wrong_request_approves_nothing(base, mixed, words):
    first = [mixed[0]] if words == ["nothing"] else []
    assert klinrek(base, "review", "approve", *first, *words, "--reviewer", "editor").exit_code
    assert set(states(base).values()) == {"unreviewed"}


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: json.dumps(json.loads(text), indent=4),
        lambda text: text.replace('},\n"kr9002', '}, "kr9002'),
        lambda text: text.replace('\n "', '\n"'),
    ],
)
def test_the_file_may_be_saved_in_another_layout(base, mixed, resave):
    store(base, [unit("other")], "kr9002_1")
    judge_units(base, mixed[:1], "rejected", 'Редактор "<1>"', "Две\nстроки")
    path = base.kb / "review-status.json"
    clean = path.read_bytes()
    path.write_bytes(resave(clean.decode()).encode())
    assert Reviews(base).of("kr9002_1")["other"].reviewer == "tester"
    Reviews(base).save()
    assert path.read_bytes() == clean


@pytest.fixture
def git(base):
    def run(*words, check=True):
        who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
        return subprocess.run([program("git"), *who, *words], cwd=base.root, check=check, capture_output=True)

    def merge(one, other):
        run("init", "-b", "main")
        for work, checkout in ((lambda: None, ["-b", "one"]), (one, ["-b", "other", "main"]), (other, None)):
            work()
            run("add", "-A")
            run("commit", "-m", "work")
            if checkout:
                run("checkout", *checkout)
        return run("merge", "one", "-m", "merge", check=False).returncode

    return merge


def test_two_editors_who_judged_neighbouring_units_merge_cleanly(base, mixed, git):
    assert git(lambda: approve_units(base, mixed[::2], "one"), lambda: approve_units(base, mixed[1::2], "other")) == 0
    assert [review.reviewer for review in Reviews(base).of(NAME).values()] == ["one", "other", "one", "other", "one"]


def test_two_editors_who_added_units_merge_cleanly(base, git):
    first, second, third, fourth = (each.id for each in parse(base).units)

    def work(after, text, judged):
        return lambda: approve_units(base, [edits.add_unit(base, after, {"text": text}).unit.id, *judged], text)

    assert git(work(first, "Один.", [third, fourth]), work(third, "Другой.", [first, second])) == 0
    assert (list(states(base).values()), find_errors(base)) == (["approved"] * 6, [])


def test_two_verdicts_on_one_unit_are_a_conflict_that_is_named(base, mixed, git):
    assert git(lambda: approve_units(base, mixed[:1], "one"), lambda: judge_units(base, mixed[:1], "rejected", "other"))
    with pytest.raises(KlinrekError, match="unfinished git merge"):
        Reviews(base)


SAVING = """
import sys, itertools, os, pathlib
from klinrek.base.layout import Base
from klinrek.review import approve, edits
base, unit_id, fatal = Base(pathlib.Path(sys.argv[1])), sys.argv[2], int(sys.argv[3])
calls, sync = itertools.count(1), os.fsync
os.fsync = lambda file: os._exit(9) if next(calls) == fatal else sync(file)
while True:
    edits.split_unit(base, unit_id, "Очки")
    approve.approve_units(base, [unit_id], "editor")
    edits.merge_with_next(base, unit_id)
    print(flush=True)
"""


@pytest.mark.parametrize("fatal_write", [1, 2, 3, 4, 5, 6, 0, 0])
def test_a_kill_during_a_save_loses_nothing(base, fatal_write):
    """At each write of a split, a verdict and a merge in turn, and then at random moments."""
    parse(base, [TEXTS[0], unit(type="prose", text=TEXTS[1]), TEXTS[2]])
    first, shaped, last = ids(base)
    approve_units(base, [first, last], "editor")
    command = [sys.executable, "-X", "utf8", "-c", SAVING, base.root, shaped, str(fatal_write)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as saving:
        if saving.stdout.readline():
            time.sleep(random.random() / 20)
            saving.kill()
    assert saving.returncode == 9 or not fatal_write
    assert find_errors(base) == []
    parse(base, [TEXTS[0], unit(type="prose", text=TEXTS[1]), TEXTS[2]])
    assert " ".join(texts(base)).split() == " ".join(TEXTS[:3]).split()
    assert (states(base)[first], states(base)[last]) == ("approved", "approved")
    assert approve_units(base, ids(base), "editor") >= 3
