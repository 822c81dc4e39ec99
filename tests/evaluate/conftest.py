import pytest

from evaluate_kit import fill


@pytest.fixture
def small(base):
    return fill(base)
