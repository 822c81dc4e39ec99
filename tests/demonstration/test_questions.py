"""The demonstration base answers its questions, and a loss in it is noticed."""

from klinrek.base.units import read_units, write_units
from klinrek.evaluate.run import evaluate
from klinrek.evaluate.summary import summary
from klinrek.files import read_text, write_file
from samples import klinrek


def newly_failing(base):
    result = klinrek(base, "eval")
    assert result.exit_code == 1
    return result.stdout.partition("Newly failing")[2]


def test_the_base_meets_its_thresholds(demo):
    run = evaluate(demo)
    assert run.passed, summary(run)
    assert 50 <= sum(result.kind != "dialogue" for result in run.results) <= 100


def test_deleting_a_unit_turns_the_run_red(demo):
    evaluate(demo)
    write_units(demo, "kr9002_1", [unit for unit in read_units(demo, "kr9002_1") if "логопед" not in unit.text])
    assert "Как восстановить голос" in newly_failing(demo)


def test_deleting_a_synonym_turns_the_run_red(demo):
    evaluate(demo)
    synonyms = demo.config / "synonyms-demo.txt"
    write_file(synonyms, read_text(synonyms).replace("бархатамин, велюрекс\n", ""))
    assert "Как дозировать велюрекс?" in newly_failing(demo)
