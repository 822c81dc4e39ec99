import pytest

from klinrek.scaffold.init import init_base
from needs import program


@pytest.fixture
def base(tmp_path):
    """An empty base."""
    return init_base(tmp_path / "база знаний", demo=False)


@pytest.fixture
def demo(tmp_path):
    """A copy of the demonstration base, not yet built."""
    return init_base(tmp_path / "демо", demo=True)


@pytest.fixture(scope="session")
def built_demo(tmp_path_factory):
    """The demonstration base with public/ built. It is shared, so leave it as it is."""
    from klinrek.build.run import build

    base = init_base(tmp_path_factory.mktemp("built") / "demo", demo=True)
    build(base, draft=False)
    return base


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()
