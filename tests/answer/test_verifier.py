from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from klinrek.answer.reply import Statement
from klinrek.answer.verify.verifier import Verifier
from klinrek.base.units import read_units
from needs import real
from samples import klinrek, patient_unit, unit
from verify_kit import trial

DOSES = unit(
    "doses",
    text="Рекомендуется взрослым пациентам с лунной лихорадкой назначение луназепама** внутрь в дозе 5-10 мг/сут "
    "или #тишинола 50 мг 2 раза в сутки с целью восстановления сна [4].",
    comment="Курс длится не более 7 дней. Не рекомендуется (противопоказано) сочетать кратерамин с алкоголем. "
    "При беременности орбитамол не рекомендован, а зорянил разрешён.",
    drugs=["луназепам", "тишинол", "кратерамин", "орбитамол", "зорянил"],
)
OTHER = unit("other", text="Рекомендуется взрослым пациентам с лунной лихорадкой прогулка с целью восстановления сна.")


def checks_failed(text, cites="doses"):
    return {fault.check for fault in Verifier([DOSES, OTHER]).faults(Statement(text, cites.split()), "doctor")}


@pytest.mark.parametrize(
    "text",
    [
        "Взрослым назначают луназепам перорально, от 5 до 10 мг в день.",
        "Для восстановления сна взрослым показан тишинол по 50 мг дважды в сутки.",
        "Курс — до 7 дней.",
        "Кратерамин нельзя сочетать с алкоголем.",
        "Следует избегать сочетания кратерамина с алкоголем.",
        "Орбитамол при беременности противопоказан.",
        "Зорянил при беременности разрешён.",
    ],
)
def test_a_faithful_rewording_passes(text):
    assert checks_failed(text) == set()


@pytest.mark.parametrize(
    ("text", "check"),
    [
        ("Рекомендуется луназепам в дозе 5-20 мг/сут.", "number"),
        ("Рекомендуется луназепам в дозе 5-10 мг/кг/сут.", "number"),
        ("Рекомендуется луназепам в дозе 5-10 г/сут.", "number"),
        ("Рекомендуется луназепам 50 мг.", "number"),
        ("Рекомендуется тишинол 50 мг три раза в сутки.", "number"),
        ("Курс длится более 7 дней.", "number"),
        ("Курс длится не менее 7 дней.", "number"),
        ("Рекомендуется взрослым пациентам с лунной лихорадкой назначение диазепама.", "drug"),
        ("Рекомендуется взрослым пациентам с лунной лихорадкой назначение велюрекса.", "name"),
        ("Рекомендуется детям с лунной лихорадкой назначение луназепама.", "decisive"),
        ("Рекомендуется взрослым пациентам назначение луназепама внутривенно.", "decisive"),
        ("Рекомендуется сочетать кратерамин с алкоголем.", "direction"),
        ("Кратерамин сочетают с алкоголем.", "direction"),
        ("При беременности зорянил не рекомендован.", "direction"),
        ("При беременности орбитамол разрешён.", "direction"),
        ("Взрослым пациентам с лунной лихорадкой луназепам противопоказан.", "direction"),
        ("Луназепам быстро и надёжно излечивает любую бессонницу.", "new words"),
    ],
)
def test_a_changed_claim_is_rejected(text, check):
    assert check in checks_failed(text)


@pytest.mark.parametrize("cites", ["", "absent"])
def test_a_missing_citation_is_rejected(cites):
    assert checks_failed(OTHER.text, cites) == {"citation"}


def test_the_citation_of_a_neighbour_with_the_same_words_is_rejected():
    own = unit("own", text="Рекомендуется дневной сон, затем вечерняя прогулка по лесу.")
    other = unit("other", text="По лесу рекомендуется прогулка дневная, а сон вечерний рекомендуется дома.")
    assert Verifier([own, other]).faults(Statement(own.text, ["other"]), "doctor")


def test_a_year_from_another_line_of_a_list_of_documents_is_rejected():
    listed = unit("a", text="Лунный сон. Руководство, 2014 г. Кашель у детей и взрослых. Руководство, 2017 г. Жар.")
    said = Statement("Руководство, 2017 г. Кашель у детей и взрослых.", ["a"])
    assert {fault.check for fault in Verifier([listed]).faults(said, "doctor")} == {"number"}


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("Пациентам с кашлем (с жаром или без) рекомендуется покой.", "Пациентам с кашлем не рекомендуется покой."),
        (
            "При высоком риске проводят лечение светом до стойкого ночного снижения лунного титра до 2 ед. "
            "При низком риске проводят лечение светом до стойкого ночного снижения лунного титра до 4 ед.",
            "При высоком риске проводят лечение светом до стойкого ночного снижения лунного титра до 4 ед.",
        ),
        (
            "Рекомендуется селенография с контрастом. Не рекомендуется селенография без контраста.",
            "Рекомендуется селенография без контраста.",
        ),
    ],
    ids=["a dangling без", "parallel sentences", "half of each sentence"],
)
def test_look_alike_places_in_the_source_do_not_help(source, said):
    assert Verifier([unit("a", text=source)]).faults(Statement(said, ["a"]), "doctor")


@pytest.mark.parametrize(
    ("said", "faithful"),
    [
        ("Максимальная доза тишинола составляет 30 мг/сут.", True),
        ("Максимальная доза тишинола составляет 5 мг/сут.", False),
        ("Начальная доза тишинола составляет 30 мг/сут.", False),
        ("Исключение составляет приём зорянила.", True),
        ("Курсы короче 5 дней рекомендуются.", False),
        ("Беременным рекомендуется покой при отсутствии ночных жалоб.", True),
        ("Беременным рекомендуется покой при наличии ночных жалоб.", False),
    ],
)
def test_stages_exceptions_and_shortened_phrases(said, faithful):
    source = unit(
        "a",
        text="Начальная доза тишинола составляет 5 мг/сут, затем её доводят до максимальной дозы 30 мг/сут.",
        comment="Не рекомендуются курсы короче 5-и дней (исключение — приём зорянила). "
        "Беременным женщинам рекомендуется покой при отсутствии ночных жалоб.",
        drugs=["тишинол", "зорянил"],
    )
    assert (not Verifier([source]).faults(Statement(said, ["a"]), "doctor")) == faithful


def test_a_patient_gets_no_medicine_from_a_model():
    passage = patient_unit("sleep")
    faults = Verifier([passage]).faults(Statement("Ложитесь спать, приняв 5 мг.", ["sleep"]), "patient")
    assert [fault.check for fault in faults] == ["audience"]


def test_a_list_under_a_forbidding_heading_is_not_advised():
    foods = patient_unit("foods", text="Кофе, шоколад и лунный сыр.", path=["Приложение В", "Что нельзя есть"])
    faults = [
        Verifier([foods]).faults(Statement(f"{advice} есть шоколад.", ["foods"]), "patient")
        for advice in ("Нельзя", "Можно")
    ]
    assert [bool(each) for each in faults] == [False, True]


def cases():
    for block in Path(__file__).with_name("statements.txt").read_text("utf-8").split("\n\n")[1:]:
        source, *lines = block.strip().splitlines()
        text, _, comment = source.replace(" / ", "\n").partition(" Комментарий: ")
        for line in lines:
            verdict, said = line.split(": ", 1)
            yield pytest.param(text, comment or None, said, verdict, id=verdict)


@pytest.mark.parametrize(("text", "comment", "said", "verdict"), list(cases()))
def test_answers(text, comment, said, verdict):
    source = unit("a", text=text, comment=comment, drugs=DOSES.drugs)
    faults = Verifier([source]).answer_faults([Statement(each, ["a"]) for each in said.split(" | ")], "doctor")
    assert verdict in ({fault.check for fault in faults} or {"true"}), (said, faults)


def assert_holds(units):
    faithful, corrupt = trial(units)
    assert len(corrupt) >= 500
    assert len(Counter(kind for kind, _, _ in corrupt)) == 8
    assert [(kind, statement.text) for kind, statement, faults in corrupt if not faults] == []
    reworded = [not faults for kind, _, faults in faithful if kind == "reworded"]
    assert sum(reworded) >= 0.95 * len(reworded) > 0


def test_corruptions_of_fictional_answers():
    drugs = ["луназепам", "тишинол", "кратерамин", "орбитамол", "зорянил"]
    aims = ["снижения ночной температуры", "восстановления сна", "профилактики повторного приступа"]
    units = [
        unit(
            f"rec{at}",
            text=f"{advice} пациентам с лунной лихорадкой назначение {drug}а** в дозе {at + 2} мг/сут с целью {aim}.",
            comment=f"Курс лечения {drug}ом продолжают не более {at + 3} недель. При хрустальном кашле к лечению "
            f"добавляют {drugs[at % 5 - 1]} по {100 + at} мг на ночь.",
            drugs=[drug, drugs[at % 5 - 1]],
        )
        for at, (advice, aim, drug) in enumerate(product(["Рекомендуется", "Не рекомендуется"], aims, drugs))
    ]
    assert_holds(units)


def test_corruptions_of_real_answers(base):
    names = ["kr295_4", "kr655_2", "kr281_2"]
    assert klinrek(base, "add", "--no-ocr", *(real(f"current/{name}.pdf") for name in names)).exit_code == 0
    assert_holds([each for name in names for each in read_units(base, name) if each.type == "recommendation"])
