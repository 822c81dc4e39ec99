import pytest

from klinrek.russian.drugs import DrugNames
from sources_kit import rubricator_for


@pytest.fixture(scope="session", autouse=True)
def dictionaries():
    """Loaded once, so that the forked workers of `add` need not."""
    DrugNames().find("луназепам** по вечерам")


@pytest.fixture
def service(base, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with rubricator_for(base) as running:
        yield running
