import json

import pytest

from klinrek.answer import prompt
from klinrek.answer.composer import reword
from klinrek.gateway import Gateway
from samples import unit

DRINK = unit(
    "drink",
    text="При ознобе рекомендуется #тишинол** [4].",
    comment="Объём выпиваемой жидкости должен составлять 2 л/сут.",
    drugs=["тишинол"],
)
WALK = unit("walk", text="Рекомендуется прогулка.")
THESIS, COMMENT = "При ознобе рекомендуется тишинол.", "Следует выпивать 2 л жидкости в сутки."


def as_json(*texts, source="Ф1"):
    return json.dumps({"statements": [{"source": source, "text": text} for text in texts]})


def read(reply):
    return [(each.text, each.citations) for each in prompt.statements_in(reply, [DRINK, WALK])]


def test_labelled_lines_are_read_as_statements_with_their_units():
    assert read("1. Первое [Ф1].\n- Второе. [Ф1, Ф2]\nТретье (Ф7)\nИтог без ссылки") == [
        ("Первое.", ["drink"]),
        ("Второе.", ["drink", "walk"]),
        ("Третье.", ["Ф7"]),
        ("Итог без ссылки.", []),
    ]


def test_json_is_read_without_repeats_bullets_or_labels():
    assert read(as_json("– Первое;", "Первое [Ф2].", "", source="Ф2")) == [("Первое.", ["walk"])]


def test_a_fragment_has_no_marks_for_a_model_to_copy():
    assert "\nПри ознобе рекомендуется тишинол.\nКомментарий: Объём" in prompt.request("?", [DRINK])


def test_the_schema_allows_only_the_labels_given_and_a_statement_for_each_sentence(server):
    server.reply = as_json(THESIS, COMMENT)
    wording = reword("Сколько пить жидкости?", [DRINK, WALK], "doctor", Gateway(server.settings("openai")))
    assert [each.text for each in wording.statements] == [THESIS, COMMENT]
    allowed = server.requests[0]["response_format"]["json_schema"]["schema"]["properties"]["statements"]
    assert (allowed["maxItems"], allowed["items"]["properties"]["source"]["enum"]) == (3, ["Ф1", "Ф2"])


def test_a_server_without_schemas_is_asked_for_labelled_lines(server):
    server.reply = f"{THESIS} [Ф1]"
    wording = reword("Что при ознобе?", [DRINK], "doctor", Gateway(server.settings("openai", json_schema=False)))
    (request,) = server.requests
    assert (wording.model, "response_format" in request) == ("test-model", False)
    assert "[Ф1]" in request["messages"][0]["content"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (as_json(THESIS), "passed over"),
        (as_json("Рекомендуется тишинол.", COMMENT), "check: condition"),
        (as_json(COMMENT, source="Ф9"), "check: citation"),
        ('{"statements": "нет"}', "check: citation"),
        ('{"statements": []}', "empty"),
    ],
)
def test_a_reply_that_is_wrong_or_beside_the_question_gives_the_quotation(server, reply, cause):
    server.reply = reply
    wording = reword("Сколько пить жидкости?", [DRINK], "doctor", Gateway(server.settings("openai")))
    assert wording.model is None
    assert cause in wording.fallback


def test_a_table_is_never_sent_to_a_model(server):
    table = unit("table", type="table", text="СКФ | Доза\n< 30 | 5 мг", rows=[["СКФ", "Доза"], ["< 30", "5 мг"]])
    wording = reword("Доза?", [table], "doctor", Gateway(server.settings("openai")))
    assert (wording.statements[0].text, server.requests) == (f"«{table.text}»", [])
