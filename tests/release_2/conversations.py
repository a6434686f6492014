"""Acting out one person's side of a recorded game with friends."""

import os
import random

import pytest

from tests.app.fakes import Disk
from tests.release_2.support import field


def arrive(visit, address, *keys):
    """On a new device, whose next secret keys are these."""
    waiting, urandom = [*map(bytes.fromhex, keys)], os.urandom
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "urandom", lambda n: waiting.pop(0) if n == 32 else urandom(n))
        tab = visit(address, disk=Disk())
        tab.wait(0.5)
    return tab


def act(tab, verb, *what):
    """A rematch is dealt by chance, so here every generator starts alike."""
    seed = random.Random.seed
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(random.Random, "seed", lambda self, *_: seed(self, 2))
        if verb == "name":
            tab.fill(field(tab, "Your name"), *what)
        else:
            {"press": tab.press, "type": tab.type, "tap": tab.tap}[verb](*what)
        for confirmation in ("Free it", "Give it to the bot"):  # Release 2 did not ask.
            if tab.controls(confirmation):
                tab.press(confirmation)
