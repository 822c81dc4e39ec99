import pytest

from answer_kit import model_server
from klinrek.answer.search.searcher import Searcher
from klinrek.errors import KlinrekError
from klinrek.index.scope import Scope
from samples import store, unit
from search_kit import index_of

TEXTS = ["Рекомендуется покой и тишина в доме.", "Покой."]


@pytest.fixture
def server(base, monkeypatch):
    """Its vectors say only how long a text is."""
    with model_server() as running:
        address = f"http://127.0.0.1:{running.server_port}"
        monkeypatch.setenv("GIGACHAT_CREDENTIALS", "dGVzdDp0ZXN0")
        monkeypatch.setenv("GIGACHAT_BASE_URL", f"{address}/v1")
        monkeypatch.setenv("GIGACHAT_AUTH_URL", f"{address}/oauth")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        store(base, [unit(f"kr9001_1.{at}", text=text) for at, text in enumerate(TEXTS)])
        yield running


def turn_on(base, provider="gigachat"):
    (base.config / "search.yml").write_text(f"embeddings:\n  provider: {provider}\n  model: Embeddings\n")


def best(searcher):
    return searcher.search("а покой?" + " и" * 20, Scope(), 2).hits[0].unit.text


def test_it_is_off_by_default(base, server):
    assert best(Searcher(index_of(base))) == TEXTS[1]
    assert server.requests == []


def test_vectors_change_the_order_and_a_failure_falls_back_to_words(base, server):
    turn_on(base)
    searcher = Searcher(index_of(base))
    assert best(searcher) == TEXTS[0]
    server.status = 500
    assert best(searcher) == TEXTS[1]


def test_a_text_is_embedded_once(base, server):
    turn_on(base)
    index_of(base)
    server.requests.clear()
    store(base, [unit(f"kr9001_1.{at}", text=text) for at, text in enumerate([*TEXTS, "Сон."])])
    index_of(base)
    assert [text.strip() for request in server.requests for text in request["input"]] == ["Сон."]


def test_no_other_provider_is_taken(base):
    turn_on(base, "openai")
    with pytest.raises(KlinrekError, match=r"search\.yml: embeddings\.provider"):
        index_of(base)
