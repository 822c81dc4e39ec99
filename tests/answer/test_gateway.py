import pytest

from klinrek.errors import KlinrekError
from klinrek.files import validated
from klinrek.gateway import Gateway, GatewayError, ModelSettings

both = pytest.mark.parametrize("provider", ["gigachat", "openai"])


@both
def test_chat_sends_no_personal_data(server, provider):
    reply = Gateway(server.settings(provider)).chat("Отвечай кратко.", "Иванов Пётр, +7 900 000-12-34: доза 10 мг?")
    (request,) = server.requests
    assert reply == "Ответ."
    assert request["model"] == "test-model"
    assert request["messages"][1]["content"] == "[имя], [телефон]: доза 10 мг?"
    assert request["authorization"] == {"gigachat": "Bearer token1", "openai": "Bearer local-key"}[provider]


@pytest.mark.parametrize(("provider", "sent"), [("openai", True), ("gigachat", False)])
def test_a_schema_goes_only_to_a_server_that_takes_one(server, provider, sent):
    gateway, schema = Gateway(server.settings(provider)), {"type": "object"}
    gateway.chat("", "вопрос", schema)
    gateway.chat("", "вопрос")
    named = {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": schema}}
    assert [request.get("response_format") for request in server.requests] == [named if sent else None, None]


@pytest.mark.parametrize(
    ("provider", "reason"),
    [("gigachat", "blacklist"), ("gigachat", "length"), ("openai", "content_filter"), ("openai", "length")],
)
def test_a_blocked_or_cut_reply_is_a_failure(server, provider, reason):
    server.finish_reason = reason
    with pytest.raises(GatewayError, match=reason):
        Gateway(server.settings(provider)).chat("", "вопрос")


@both
@pytest.mark.parametrize("status", [429, 500])
def test_an_http_error_is_not_retried_and_does_not_repeat_the_request(server, provider, status):
    server.status = status
    with pytest.raises(GatewayError) as failure:
        Gateway(server.settings(provider)).chat("", "secret")
    assert str(failure.value) == f"test-model: the call failed (HTTP {status})"
    assert len(server.requests) == 1


@both
def test_a_silent_server_times_out(server, provider):
    server.stalls = True
    with pytest.raises(GatewayError, match="Timeout"):
        Gateway(server.settings(provider, timeout=0.2)).chat("", "вопрос")


def test_an_expired_gigachat_token_is_renewed(server):
    server.token_seconds = 0
    gateway = Gateway(server.settings("gigachat"))
    gateway.chat("", "раз")
    gateway.chat("", "два")
    assert server.requests[0]["authorization"] != server.requests[1]["authorization"]


@both
def test_embeddings_are_batched_scrubbed_cut_and_kept_in_order(server, provider):
    server.longest_input = 1200
    texts = ["а" * length for length in range(1, 40)] + ["a@example.org", "б" * 5000]
    vectors = Gateway(server.settings(provider)).embed(texts)
    assert [vector[0] for vector in vectors] == [*range(1, 40), len("[почта]"), 1000]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"provider": "openai"}, "needs `base_url`"),
        ({"provider": "gigachat", "credentials": "abc"}, "credentials"),
        ({"provider": "openai", "base_url": "http://user:key@127.0.0.1/v1"}, "base_url"),
    ],
)
def test_settings_take_no_key_and_no_default_server(fields, cause):
    with pytest.raises(KlinrekError, match=cause):
        validated(ModelSettings, {"name": "m", **fields}, "answers.yml")
