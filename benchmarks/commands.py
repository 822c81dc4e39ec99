"""The command line, from an empty folder to an answer."""

import json
import re
import shutil
import time
from pathlib import Path

from benchmarks.stopwatch import KLINREK, Results, Run, folder_size, klinrek, run
from benchmarks.workload import Workload

# Hashes of files this fresh are not remembered, which a person's pace never notices.
SETTLING_SECONDS = 2.1


def time_commands(results: Results, workload: Workload) -> None:
    base, adding = workload.base, ("add", workload.sources, *workload.options, "--no-ocr")
    results.add("`--help`", run(*KLINREK, "--help", times=5))
    results.add("`init`", run(*KLINREK, "init", base))
    results.add("`add --no-ocr`", klinrek(base, *adding))
    time.sleep(SETTLING_SECONDS)
    results.add("`add`, nothing new", klinrek(base, *adding, times=3))
    _time_builds(results, base)
    results.add("`check`, first", klinrek(base, "check"))
    results.add("`check`, again", klinrek(base, "check", times=3))
    results.add("`review status`", klinrek(base, "review", "status", times=3))
    results.add("`review queue`", klinrek(base, "review", "queue"))
    unit_id = _edit_a_recommendation(base, "")
    results.add("`review approve`", klinrek(base, "review", "approve", unit_id, "--reviewer", "benchmark"))
    results.add("`cite`", klinrek(base, "cite", unit_id, times=3))
    results.add("`explain`", klinrek(base, "explain", unit_id))
    results.add("`pack`", klinrek(base, "pack", "--draft"))
    asking = ("--draft", "--audience", "doctor")
    results.add("`ask`, cold", klinrek(base, "ask", *asking, workload.questions[0], times=7))
    results.add("`chat`, cold, one turn", klinrek(base, "chat", *asking, stdin=workload.questions[0], times=3))


def _time_builds(results: Results, base: Path) -> None:
    _add_build(results, "`build`, full", klinrek(base, "build", "--draft"))
    results.add("Doctors' site, with PDFs", folder_size(base / "draft/site"))
    results.add("Doctors' index", folder_size(base / "draft/index/doctor"))
    results.add("`build`, no change", klinrek(base, "build", "--draft", times=3))
    _edit_a_recommendation(base, " Правка.")
    _add_build(results, "`build`, one unit edited", klinrek(base, "build", "--draft"))


def _add_build(results: Results, row: str, built: Run) -> None:
    pagefind = sum(map(float, re.findall(r"Pagefind took ([\d.]+) s", built.output)))
    results.add(f"{row}, without Pagefind", Run(built.seconds - pagefind, built.megabytes, ""))
    results.add(f"{row}, Pagefind", f"{pagefind:.1f} s")


def _edit_a_recommendation(base: Path, addition: str) -> str:
    file = min((base / "kb/units").glob("kr*.jsonl"))
    units = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    unit = next(unit for unit in units if unit["type"] == "recommendation")
    unit["text"] += addition
    file.write_text("".join(json.dumps(each, ensure_ascii=False) + "\n" for each in units), "utf-8")
    return unit["id"]


def time_ocr(results: Results, workload: Workload) -> None:
    if shutil.which("tesseract"):
        run(*KLINREK, "init", base := workload.folder / "ocr")
        results.add("`add` with OCR", klinrek(base, "add", workload.sources, *workload.options))


def time_editions(results: Results, workload: Workload, shared: Path) -> None:
    """Last, because it changes the base."""
    results.add("`outdated`", klinrek(workload.base, "outdated", *workload.options))
    results.add("`find`", klinrek(workload.base, "find", "мигрень", *workload.options))
    results.add("`add`, one more", klinrek(workload.base, "add", shared / "corpus/superseded/kr1_3.pdf", "--no-ocr"))
    results.add("`diff`", klinrek(workload.base, "diff", "1_3", "1_4"))
    results.add("`remove`", klinrek(workload.base, "remove", "1_3"))


def time_evaluation(results: Results, folder: Path) -> None:
    run(*KLINREK, "init", base := folder / "evaluated", "--demo")
    results.add("`eval`, first", klinrek(base, "eval"))
    results.add("`eval`, cached", klinrek(base, "eval", times=3))
