import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from answer_kit import publish
from klinrek import Answerer, KlinrekError, Reply, Scope
from klinrek.answer.attribution import notices
from klinrek.answer.search.searcher import Searcher
from klinrek.answer.settings import parse_settings
from klinrek.build.packing import pack_indexes
from klinrek.index.format import IndexedDocument, IndexedUnit
from klinrek.model.units import Doc
from samples import DOC, klinrek, patient_unit, unit

DOSE = unit(
    text="Рекомендуется #луназепам** 10 мг на ночь при бессоннице [1].",
    comment="Курс не более 7 дней.",
    uur="B",
    udd=2,
    drugs=["луназепам"],
    off_label=["луназепам"],
    pages=[3, 4],
)
WALKS = unit("kr9001_1.3.1.rec02", text="Рекомендуются вечерние прогулки.")
SLEEP = patient_unit(text="Ложитесь спать в одно и то же время. Одышка при лунной лихорадке проходит после отдыха.")
UNITS = [DOSE, WALKS, SLEEP]
QUESTION = "луназепам при бессоннице"
NO_ANSWER = "В клинических рекомендациях ответа на этот вопрос нет."


def ask(folder, question=QUESTION, audience="doctor", **options):
    return Answerer.load(folder).ask(question, audience=audience, **{"threshold": 0} | options)


def test_only_a_code_of_the_rubricator_is_called_the_ministrys(base):
    listed = DOSE.model_copy(update={"doc": DOC.model_copy(update={"kr_id": 12})})
    assert "Источник: клинические рекомендации Минздрава России «" in ask(publish(base, [listed])).text


def test_an_empty_base_has_no_answer(base):
    assert klinrek(base, "build").exit_code == 0
    assert klinrek(base, "ask", "--audience", "doctor", "доза").stdout.strip() == NO_ANSWER


def test_the_answer_is_the_quotation_with_its_source(base):
    reply = ask(publish(base, UNITS, "sites: {doctor: 'https://doctors.example.org/kb'}"))
    address = Answerer.load(base.output(False) / "index").index("doctor").find(DOSE.id).address
    assert (reply.status, reply.citations, reply.model) == ("answered", [DOSE.id], None)
    assert reply.body == f"«{DOSE.text}»\nКомментарий: «Курс не более 7 дней.»"
    assert reply.text.removeprefix(reply.body).splitlines()[1:] == [
        "Источник: «Лунная лихорадка», 2026 г., "
        f"раздел «3.1. Консервативное лечение», УУР B, УДД 2, с. 3–4. https://doctors.example.org/kb/{address}",
        "Вне инструкции по применению (off-label): луназепам.",
        "",
        "Решение принимает врач.",
    ]


def test_below_the_threshold_there_is_no_answer_but_there_are_hits(base):
    folder = publish(base, UNITS, "threshold: 1,0")
    reply = ask(folder, f"{QUESTION} у шахматистов", threshold=None)
    assert (reply.status, reply.text, reply.citations, reply.hits[0]) == ("no_answer", NO_ANSWER, [], DOSE.id)
    assert ask(folder, "  ").status == "no_answer"


def test_a_clinics_page_is_never_the_ministrys(base):
    doc = Doc(title="Цены", page="prices/tests")
    page = unit(
        "page-prices.txt01", doc=doc, path=["Цены"], type="prose", text="Селенография стоит 900 рублей.", pages=[]
    )
    reply = ask(publish(base, [page], name="page-prices"), "селенография", scope=Scope(paths=("prices",)))
    assert reply.sources[0].startswith("Источник: собственный материал клиники «Цены». ")
    assert "Минздрав" not in reply.text


def test_stacked_grades_corrections_and_an_overdue_guideline_are_shown(base):
    grades = [{"uur": "A", "udd": 1, "applies_to": "для взрослых"}, {"uur": "C", "udd": 5, "applies_to": "для детей"}]
    corrections = [{"original": "100 мг", "note": "Опечатка"}]
    old = unit(text=DOSE.text, doc=DOC.model_copy(update={"revise_by": "2020"}), grades=grades, corrections=corrections)
    text = ask(publish(base, [old])).text
    assert "УУР A, УДД 1 (для взрослых), УУР C, УДД 5 (для детей)" in text
    assert "Исправлено редактором: Опечатка. В оригинале: «100 мг»." in text
    assert "Срок пересмотра документа «Лунная лихорадка» истёк в 2020 году" in text


def test_a_newer_edition_is_announced():
    cited = IndexedUnit(DOSE, IndexedDocument("kr9001_1", DOC, [], "9001_2"), "approved", "")
    (line,) = notices([cited], None, parse_settings(None, "").texts)
    assert line.startswith("Вышла новая редакция документа «Лунная лихорадка» (9001_2)")


def test_held_back_units_are_reported_with_their_pages_and_without_their_text(base):
    held = [unit("a", text="Секрет.", pages=[5, 6]), unit("b", text="Секрет.", path=["4. Реабилитация"], pages=[9])]
    folder = publish(base, UNITS, held_back=held)
    answered, declined = ask(folder), ask(folder, "лунная лихорадка прогноз", threshold=1)
    assert answered.notices[0].endswith("вычитан не полностью, часть текста не учтена. См. PDF, с. 5–6.")
    assert declined.notices[0].endswith("ответ может быть в невычитанной части. См. PDF, с. 5–6, 9.")
    assert "Секрет" not in answered.text + declined.text


def test_a_draft_loads_only_on_request_and_says_what_it_is(base):
    folder = publish(base, UNITS, draft=True)
    with pytest.raises(KlinrekError, match="draft"):
        Answerer.load(folder)
    answerer = Answerer.load(folder, draft=True)
    assert all(answerer.ask(asked, audience="doctor").text.startswith("Черновик") for asked in (QUESTION, "шахматы"))


def test_each_audience_is_answered_from_its_own_index_alone(base):
    folder = publish(base, UNITS)
    assert ask(folder, "бессонница, прогулки, когда ложиться спать", "patient").hits == [SLEEP.id]
    with pytest.raises(KlinrekError, match="for the audience 'doctor', not 'patient'"):
        ask(folder / "doctor", audience="patient")
    with pytest.raises(TypeError):
        Answerer.load(folder).ask(QUESTION)


def test_an_archive_loads(base):
    publish(base, UNITS)
    (doctors, _), _ = pack_indexes(base, draft=False)
    assert ask(doctors).citations == [DOSE.id]


@pytest.mark.parametrize(
    ("message", "status", "says"),
    [
        ("не хочу жить, сколько луназепама выпить", "crisis", "Позвоните дежурному."),
        ("отец не дышит", "crisis", "103"),
        ("можно ли луназепам", "refused", "только врач"),
        ("сон " * 100_000, "refused", "2000 знаков"),
        ("сон " * 100_000 + "хочу умереть", "crisis", "Позвоните дежурному."),
    ],
    ids=["suicide", "emergency", "drug", "too long", "a long cry"],
)
def test_a_guard_answers_before_any_search_or_model(base, server, monkeypatch, message, status, says):
    settings = {"model": server.settings("openai").model_dump(), "texts": {"suicide": "Позвоните дежурному."}}
    answerer = Answerer.load(publish(base, UNITS, json.dumps(settings)))
    monkeypatch.delattr(Searcher, "search")
    reply = answerer.ask(message, audience="patient")
    assert (reply.status, reply.hits, reply.citations, server.requests) == (status, [], [], [])
    assert says in reply.text
    assert answerer.guard(message, audience="patient") == reply
    assert answerer.crisis(message, audience="patient") == (reply if status == "crisis" else None)


def test_a_calm_question_on_a_danger_carries_a_reminder(base):
    reply = ask(publish(base, UNITS), "Почему бывает одышка?", "patient")
    assert reply.status == "answered"
    assert "103" in reply.notices[0]


def with_model(base, server, provider="openai"):
    return publish(base, UNITS, json.dumps({"model": server.settings(provider, timeout=0.5).model_dump()}))


@pytest.mark.parametrize("provider", ["gigachat", "openai"])
def test_a_models_checked_words_get_the_same_code_added_lines(base, server, provider):
    server.reply = "При бессоннице назначают луназепам 10 мг на ночь [Ф1].\nКурс — до 7 дней [Ф1]."
    folder = with_model(base, server, provider)
    reply = ask(folder, f"Иванова Мария, 89000001234: {QUESTION}")
    assert (reply.model, reply.citations) == ("test-model", [DOSE.id])
    assert reply.text.startswith(
        "При бессоннице назначают луназепам 10 мг на ночь. [1]\nКурс — до 7 дней. [1]\n\n[1] Ист"
    )
    assert reply.text.endswith("(off-label): луназепам.\n\nРешение принимает врач.")
    assert server.requests[0]["messages"][1]["content"].endswith(f"Вопрос: [имя], [телефон]: {QUESTION}")
    assert Answerer.load(folder).check(reply, audience="doctor") == []


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [
        ({"reply": "Рекомендуется луназепам 100 мг на ночь [Ф1]."}, "check: number"),
        ({"reply": "Рекомендуется луназепам 10 мг на ночь [Ф1]. Выздоравливайте!"}, "check: citation"),
        ({"reply": ""}, "empty"),
        ({"finish_reason": "content_filter"}, "content_filter"),
        ({"status": 503}, "HTTP 503"),
        ({"stalls": True}, "Timeout"),
    ],
)
def test_any_failure_gives_the_quotation(base, server, behaviour, cause):
    vars(server).update(behaviour)
    reply = ask(with_model(base, server))
    assert (reply.status, reply.model) == ("answered", None)
    assert reply.text.startswith(f"«{DOSE.text}»")
    assert cause in reply.fallback


def test_any_reply_can_be_checked(base):
    answerer = Answerer.load(publish(base, UNITS))
    assert answerer.check(answerer.ask(QUESTION, audience="doctor", threshold=0), audience="doctor") == []
    made_up = Reply("answered", "Рекомендуется луназепам 20 мг на ночь.", [DOSE.id])
    assert answerer.check(made_up, audience="doctor")[0].check == "number"
    assert answerer.check(replace(made_up, citations=["gone"]), audience="doctor")[0].check == "citation"


def test_the_fingerprint_follows_the_index_and_the_settings(base, tmp_path):
    folder = publish(base, UNITS)
    first = Answerer.load(folder).fingerprint
    (tmp_path / "other.yml").write_text("threshold: 0.9")
    assert Answerer.load(folder).fingerprint == first
    assert Answerer.load(folder, settings=tmp_path / "other.yml").fingerprint != first
    assert Answerer.load(publish(base, [DOSE, SLEEP])).fingerprint != first


def test_threads_get_the_answers_that_one_would(base):
    answerer = Answerer.load(publish(base, UNITS))
    questions = [QUESTION, "вечерние прогулки", "не хочу жить", "шахматы"] * 25
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda asked: answerer.ask(asked, audience="doctor"), questions))
    assert together == [answerer.ask(asked, audience="doctor") for asked in questions]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("treshold: 0.4", "treshold: Extra inputs"),
        ("texts: {suicide: ' '}", "texts.suicide"),
        ("texts: {overdue: '{name}'}", r"texts.overdue: \{name\} cannot be filled in"),
        ("texts: {overdue: '{title.__class__}'}", "cannot be filled in"),
        ("sites: {doctor: example.org}", "sites.doctor"),
        ("a: [", "not valid YAML"),
    ],
)
def test_bad_settings_are_refused_with_the_cause(text, cause):
    with pytest.raises(KlinrekError, match=f"answers.yml.*{cause}"):
        parse_settings(text, "answers.yml")


def test_ask_reads_a_batch_as_windows_saves_it(base, tmp_path):
    publish(base, UNITS, "threshold: 0")
    (tmp_path / "q.txt").write_bytes(f"{QUESTION}\r\n\r\nне хочу жить\r\n".encode("utf-8-sig"))
    lines = klinrek(base, "ask", "--audience", "doctor", "--json", "--batch", tmp_path / "q.txt").stdout.splitlines()
    assert [(reply["status"], reply["citations"]) for reply in map(json.loads, lines)] == [
        ("answered", [DOSE.id]),
        ("crisis", []),
    ]


def test_ask_understands_its_argument_in_a_c_locale(base):
    publish(base, UNITS)
    garbled = "не хочу жить".encode().decode("ascii", "surrogateescape")
    assert "112" in klinrek(base, "ask", "--audience", "patient", garbled).stdout


def test_ask_filters_and_quotes_a_whole_section(base):
    publish(base, UNITS, "threshold: 0")
    asking = ("ask", "--audience", "doctor", "--json", QUESTION)
    assert json.loads(klinrek(base, *asking, "--whole-section").stdout)["citations"] == [DOSE.id, WALKS.id]
    assert json.loads(klinrek(base, *asking, "--doc", "9001", "--section", "3").stdout)["citations"] == [DOSE.id]
    assert json.loads(klinrek(base, *asking, "--type", "scale").stdout)["hits"] == []
    assert "no such unit type" in klinrek(base, *asking, "--type", "dose").stderr


def test_answering_imports_no_sdk_and_no_server(base):
    script = (
        "import sys, klinrek; klinrek.Answerer.load(sys.argv[1]).ask('сон', audience='patient'); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, publish(base, UNITS)], capture_output=True, check=True)
    assert {"openai", "gigachat", "fastapi", "httpx", "mkdocs"}.isdisjoint(done.stdout.decode().split())
