"""A hurried person on every screen, in two tabs, with a store that fills."""

import random
from collections import Counter

import pytest

import parlour
from parlour.app.storage.library import KINDS
from parlour.app.window import PAGES
from tests.support import FOLDER, fill_up

LOST = '[Game "EVL"] [Bot2 "1"] [Ended "resign 1"] d2 d3 d2 d3 b2 d3-d2-c2'
SHORT = {"game": "evenglow", "deck": "1 2 3 4", "seed_card": 1}
STARTS = [
    {},
    *({"page": page, "of": game} for page in PAGES for game in ("evl", "evenglow")),
    *({"page": page, "of": "evl", "n": 2} for page in ("learn", "puzzles")),
    {"page": "learn", "of": "evenglow", "n": 3},
    {"daily": ""},
    {"scenario": "window-box"},
    {"record": LOST},
    {"record": LOST, "page": "review"},
    {"record": LOST, "page": "studio", "at": 3},
    {"game": "evl", "seats": "human,bot1", "target": 1},
    {"game": "evl", "seats": "human,friend"},
    {"page": "analysis", **SHORT},
    *({"seats": seats, **SHORT} for seats in ("human", "human,human", "human,friend,bot1")),
]
TEXTS = ["", "7", "-1", "2.5", "Zoë <b>", "a]{b}\\", "[%arrow a1-z9]", "\ud800", "\u202e\n", LOST]
KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "Escape"]
ACTS = {"press": 40, "tap": 25, "move": 8, "type": 10, "choose": 2, "key": 4, "wait": 6}
ACTS |= {"go": 6, "back": 1, "reload": 3, "other tab": 4, "fill": 1, "import": 1}
BACKUP = (FOLDER / "fixtures" / "backup-1.zip").read_bytes()


def act(name, tab, luck):
    """Only what is drawn and enabled, and nothing behind a dialog."""
    scope = "dialog " if tab.all("dialog") else ""

    def any_of(selector):
        found = tab.all(f'{scope}:is({selector}):not([aria-disabled="true"])')
        return found and luck.choice(found)

    if name in ("press", "tap"):
        if control := any_of('[data-do], a[href^="#"]' if name == "press" else "[data-tap]"):
            tab.click(control)
    elif name == "move" and any_of("[data-move]") and (moves := tab.match.legal_moves()):
        tab.type(luck.choice(moves))
    elif name == "type" and (field := any_of("[data-field]")):
        slider = field.get("type") == "range"
        text = str(luck.randint(0, int(field["max"]))) if slider else luck.choice(TEXTS)
        tab.fill(field["data-field"], text)
        if field.has_attr("data-enter"):
            tab.window.do(field["data-enter"])
    elif name == "choose" and (menu := any_of("[data-choice]")):
        tab.window.do(f"{menu['data-choice']}:{luck.choice(menu.select('option'))['value']}")
    elif name == "key":
        tab.window.key(luck.choice(KEYS))
    elif name == "go":
        tab.go(**luck.choice(STARTS))
    elif name == "back" and tab.platform.history[1:]:
        tab.back()
    elif name == "reload":
        tab.reload()
    elif name == "import" and tab.window.screen.receives:
        tab.drop("backup.zip", BACKUP)
    elif name == "fill" and tab.disk.quota:
        tab.disk.quota = None
    elif name == "fill":
        fill_up(tab.disk)
    tab.wait(1 if name == "wait" else 0)


@pytest.mark.parametrize(
    "seed", [n if n < 4 else pytest.param(n, marks=pytest.mark.slow) for n in range(120)]
)
def test_nothing_raises_and_every_stored_record_loads(visit, monkeypatch, seed):
    luck, screens, loaded = random.Random(seed), Counter(), set()
    monkeypatch.setattr("os.urandom", luck.randbytes)
    monkeypatch.setattr(random.Random, "seed", seeded(random.Random.seed, seed))
    tab, other = visit(record=LOST), visit()
    for name in luck.choices(list(ACTS), list(ACTS.values()), k=300):
        if name == "other tab":
            tab, other = other, tab
            if luck.random() < 0.5:
                tab.go(other.platform.address() or "#")
        act(name, tab, luck)
        screens[type(tab.window.screen).__name__] += 1
        for text in {text for kind in KINDS for text in visit.disk.records(kind)} - loaded:
            parlour.load(text)
            loaded.add(text)
    assert len(screens) > 5, screens
    assert loaded


def seeded(seed_it, default):
    return lambda self, a=None, version=2: seed_it(self, default if a is None else a, version)
