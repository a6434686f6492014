import gc

import pytest
from hypothesis import HealthCheck, settings

from parlour.core.language import ENGLISH, speak
from tests.app.fakes import Browser

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the collector from going over every module and test case again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def visit():
    """`visit(page="games")` opens a tab. All of a test's tabs are in one browser."""
    browser = Browser()

    def open_tab(*address, **keys):
        return browser.open(*address, **keys)

    open_tab.disk, open_tab.relays = browser.disk, browser.relays
    open_tab.site_rules = browser.site_rules
    yield open_tab
    browser.close()
    speak(ENGLISH)
