import pytest

from tests.app.fakes import Disk
from tests.app.friends import EVL, invitation


@pytest.fixture
def device(visit):
    def open_device(*address, wait=1, **keys):
        tab = visit(*address, disk=Disk(), **keys)
        tab.wait(wait)
        return tab

    return open_device


@pytest.fixture
def pair(device):
    def sit(**keys):
        host = device(**EVL | keys)
        return host, device(invitation(host))

    return sit
