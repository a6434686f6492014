import pytest

from tests.release_2.support import stop_the_calendar


@pytest.fixture(autouse=True)
def calendar(monkeypatch):
    stop_the_calendar(monkeypatch)
