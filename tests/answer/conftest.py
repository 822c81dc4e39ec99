import pytest

from answer_kit import model_server


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("GIGACHAT_CREDENTIALS", "dGVzdDp0ZXN0")
    monkeypatch.setenv("KLINREK_MODEL_KEY", "local-key")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with model_server() as running:
        yield running
