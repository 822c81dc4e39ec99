import pytest

from faults_kit import copy_of


@pytest.fixture
def built(built_demo, tmp_path):
    """A copy of the built demonstration base, with its cache."""
    return copy_of(built_demo, tmp_path / "моя база")
