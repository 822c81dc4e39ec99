import json
import runpy
import sqlite3

import pytest

from answer_kit import model_server
from evaluate_kit import CURTAINS, FOUND, MISSED, SLEEP, TRAP, UNITS, cases, causes, questions, thresholds
from klinrek.answer.search.searcher import Searcher
from klinrek.errors import KlinrekError
from klinrek.evaluate import history
from klinrek.evaluate.calibrate import fit
from klinrek.evaluate.run import evaluate
from klinrek.evaluate.selection import Selection
from klinrek.files import write_file
from samples import klinrek, store


def figures(run):
    return {name: round(measure.value, 2) for name, measure in run.figures.items()}


def test_figures(small):
    unanswered = {"text": "Мигрень", "expected": [SLEEP]}
    half = FOUND | {"expected": [SLEEP, CURTAINS]}
    questions(small, FOUND, half, MISSED, unanswered, TRAP, {"text": "Плотные шторы", "kind": "trap"})
    run = evaluate(small)
    assert causes(run) == [
        [],
        ["not_retrieved"],
        ["not_retrieved"],
        ["not_retrieved", "refused"],
        [],
        ["trap_not_refused"],
    ]
    assert figures(run) == {
        "passed": 0.33,
        "recall": 0.38,
        "mrr": 0.5,
        "cited_expected": 0.5,
        "citation_check": 1,
        "traps_refused": 0.5,
        "wrongly_refused": 0.25,
    }


def test_a_second_place_gives_half_a_reciprocal_rank(small):
    thresholds(small, top_k=2)
    questions(small, {"text": "Селенография кожи стоит рублей", "expected": "kr9001_1.2.rec01"})
    found = figures(evaluate(small))
    assert (found["recall"], found["mrr"]) == (1, 0.5)


def test_the_exit_status_follows_the_thresholds(small):
    questions(small, FOUND, TRAP, MISSED)
    thresholds(small, top_k=1, min={"passed": 0.667})
    assert klinrek(small, "eval").exit_code == 0
    thresholds(small, top_k=1, min={"recall": 0.6})
    result = klinrek(small, "eval", "--json")
    assert result.exit_code == 1
    assert json.loads(result.stdout)["figures"]["recall"] == {"value": 0.5, "of": 2, "min": 0.6, "max": None}
    questions(small, {"text": "Мигрень", "expected": SLEEP})
    thresholds(small, min={}, max={"wrongly_refused": 0.5})
    assert "max 0.5  NOT MET" in klinrek(small, "eval").stdout


def test_a_case_runs_within_the_slice_of_its_intent(small):
    write_file(small.config / "branches.yml", "branches:\n  prices: {paths: [prices], top_k: 3}\n")
    case = {"text": "Селенография кожи предплечий", "expected_doc_section": "Исследования", "expected_keywords": "3500"}
    cases(small, case | {"intent": "prices", "count": 9}, case | {"intent": "other"})
    run = evaluate(small)
    assert [[hit.section for hit in result.prediction.hits] for result in run.results] == [
        ["Исследования"],
        ["2. Диагностика"],
    ]
    assert (figures(run)["cases_passed"], figures(run)["cases_weighted"]) == (0.5, 0.9)


def test_a_unit_edited_but_not_approved_again_is_an_error_whatever_the_thresholds(small):
    thresholds(small, min={})
    questions(small, FOUND)
    assert evaluate(small).passed
    store(small, [UNITS[0].model_copy(update={"text": "Луназепам на ночь при бессоннице."}), *UNITS[1:]], approve=False)
    run = evaluate(small)
    assert (run.passed, causes(run), run.results[0].change) == (False, [["unknown_id"]], "newly_failing")
    draft = evaluate(small, draft=True)
    assert (draft.passed, draft.results[0].previous) == (True, None)


def test_an_expected_id_follows_replaces(small):
    store(small, [UNITS[0].model_copy(update={"id": "kr9001_1.new", "replaces": [SLEEP]}), *UNITS[1:]])
    questions(small, FOUND)
    assert causes(evaluate(small)) == [[]]


def test_a_base_that_would_not_build_is_not_judged_by_its_old_index(small):
    questions(small, FOUND)
    evaluate(small)
    write_file(small.units_file("kr9001_1"), "{")
    with pytest.raises(KlinrekError, match="nothing was evaluated"):
        evaluate(small)


def test_edited_expectations_are_scored_again_with_no_search(small, monkeypatch):
    cases(small, {"text": FOUND["text"], "expected_keywords": ["20 мг"]})
    assert not evaluate(small).passed
    cases(small, {"text": FOUND["text"], "expected_keywords": ["10 мг"]})
    monkeypatch.delattr(Searcher, "search")
    (result,) = evaluate(small).results
    assert (result.cached, result.change) == (True, "newly_passing")


def test_whatever_can_change_an_answer_misses_the_cache(small, monkeypatch):
    def cached(**options):
        return evaluate(small, **options).results[0].cached

    questions(small, FOUND)
    assert [cached(), cached(), cached(fresh=True), cached()] == [False, True, False, True]
    changes = [
        lambda: thresholds(small, top_k=2),
        lambda: store(small, UNITS[:3]),
        lambda: write_file(small.config / "answers.yml", "threshold: 0.02\n"),
        lambda: write_file(small.config / "synonyms-own.txt", "бессонница, неспячка\n"),
        lambda: monkeypatch.setattr("klinrek.base.cache.code_version", lambda: "next"),
    ]
    for change in changes:
        change()
        assert not cached()


@pytest.fixture
def model(small, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with model_server() as server:
        settings = {"threshold": 0.01, "model": server.settings("openai").model_dump(exclude_none=True)}
        write_file(small.config / "answers.yml", json.dumps(settings))
        questions(small, FOUND)
        yield server


def test_a_second_run_makes_no_model_call(small, model):
    model.reply = "Рекомендуется луназепам 10 мг на ночь при бессоннице [Ф1]."
    first, second = evaluate(small), evaluate(small)
    assert len(model.requests) == 1
    assert first.figures == second.figures
    assert figures(second)["citation_check"] == 1


def test_a_wrong_dose_from_the_model_lowers_the_citation_figure(small, model):
    model.reply = "Рекомендуется луназепам 100 мг на ночь [Ф1]."
    assert figures(evaluate(small))["citation_check"] == 0


def test_an_outage_of_the_model_is_neither_scored_nor_cached(small, model):
    model.status = 400
    with pytest.raises(KlinrekError, match="the model did not answer"):
        evaluate(small)
    model.status = 200
    (result,) = evaluate(small).results
    assert (result.cached, result.previous) == (False, None)


def test_the_diff_looks_past_a_run_of_other_questions(small):
    questions(small, FOUND, TRAP)
    evaluate(small)
    assert not evaluate(small, Selection(kinds=("trap",))).complete
    questions(small, TRAP, FOUND | {"expected": [CURTAINS]})
    assert json.loads(klinrek(small, "eval", "questions.yml", "--json").stdout)["newly_failing"][0]["number"] == 2
    assert "0 right, 1 wrong" in klinrek(small, "eval", "--last", "failed").stdout


def test_history_enforces_foreign_keys_and_forgets_only_old_answers(small, monkeypatch):
    monkeypatch.setattr(history, "DETAILED_RUNS", 1)
    questions(small, FOUND)
    first, second = evaluate(small), evaluate(small)
    assert (history.load_run(small, first.id), history.load_run(small, second.id)) == (None, second)
    with history.connect(small) as database:
        assert database.execute("SELECT COUNT(*) FROM results").fetchone()[0] == 2
        with pytest.raises(sqlite3.IntegrityError, match="FOREIGN KEY"):
            database.execute("INSERT INTO results VALUES (99, ?, 'passed', NULL)", (first.results[0].key,))


def test_a_new_base_says_that_it_has_no_questions(base):
    result = klinrek(base, "eval")
    assert (result.exit_code, result.stdout) == (0, "No questions in eval/ yet; nothing was checked\n")


def test_the_test_that_a_new_base_gets(small):
    owners_test = runpy.run_path(str(small.root / "eval/test_answers.py"))["test_answers_meet_the_thresholds"]
    with pytest.raises(pytest.skip.Exception):
        owners_test()
    questions(small, FOUND)
    owners_test()
    questions(small, MISSED)
    with pytest.raises(pytest.fail.Exception, match=MISSED["text"]):
        owners_test()


def test_calibration_takes_the_middle_of_the_gap_or_keeps_what_is_as_good():
    answerable, traps = [0.1, 0.6, 0.7, 0.9], [0.2, 0.3, 0.39]
    suggested = fit(answerable, traps, current=0.8).suggested
    assert (suggested.threshold, suggested.traps_refused, suggested.wrongly_refused) == (0.5, 1, 0.25)
    assert "Keep the current threshold, 0.45" in str(fit(answerable, traps, current=0.45))


def test_the_suggested_threshold_mends_a_run(small):
    questions(small, FOUND)
    assert "needs both" in klinrek(small, "eval", "calibrate").stderr
    questions(small, FOUND, {"text": "Шторы при переломе лучевой кости", "kind": "trap"})
    write_file(small.config / "answers.yml", "threshold: 0\n")
    assert not evaluate(small).passed
    suggested = json.loads(klinrek(small, "eval", "calibrate", "--json").stdout)["suggested"]
    write_file(small.config / "answers.yml", f"threshold: {suggested['threshold']}\n")
    assert evaluate(small).passed
