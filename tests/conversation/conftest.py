import pytest

from answer_kit import publish
from conversation_kit import conversation_in
from klinrek.scaffold.init import init_base


@pytest.fixture
def calls():
    return []


@pytest.fixture
def clinic(built_demo, calls):
    """The demonstration's patients' conversation, with a tool that only records."""
    return conversation_in(built_demo, "patient", calls.append)


@pytest.fixture
def consult(built_demo):
    return conversation_in(built_demo, "doctor")


@pytest.fixture
def index_of(tmp_path):
    """Builds the indexes of a small base that holds these units."""
    base = init_base(tmp_path / "малая", demo=False)
    for synonyms in base.config.glob("synonyms*"):
        synonyms.unlink()  # Reading the seeded ones would take most of each test's time.
    return lambda *units, **options: publish(base, units, **options)
