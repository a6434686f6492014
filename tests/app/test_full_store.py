"""With no room, or in two tabs, nothing is lost without a warning."""

import json
import random

import pytest

import parlour
from parlour.games import GAMES
from tests.support import fill_up, release_1

TWO_PEOPLE = {"game": "evl", "seats": "human,human"}
SEEDS = [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 12))]


def test_an_ending_reaches_its_review_through_a_reload(visit):
    tab = visit(**TWO_PEOPLE)
    tab.tap("c2", "e3")
    fill_up(visit.disk)
    tab.press("More", "Resign", "Black resigns", "Review")
    tab.reload()
    assert (tab.match.resigned, tab.warned) == (1, True)
    visit.disk.quota = None
    tab.press("Back")
    assert ([parlour.load(text).resigned for text in visit.disk.records()], tab.warned) == (
        [1],
        False,
    )


def test_an_undone_move_stays_undone(visit):
    tab = visit(**TWO_PEOPLE)
    tab.tap("c2", "e3")
    fill_up(visit.disk)
    tab.press("Undo")
    tab.reload()
    assert (tab.played, tab.warned) == (1, True)
    tab.press("Home")
    assert (tab.warned, tab.text(".resume b")) == (True, "Continue")


def test_progress_that_finds_no_room_is_warned_of_and_merges_when_there_is_some(visit):
    def solve(tab, number):
        tab.go(page="puzzles", of="evl", n=number)
        tab.type(parlour.load(list(GAMES["evl"].course.puzzles.values())[number - 1]).moves[0])
        tab.wait()

    one, other = visit(), visit()
    fill_up(visit.disk)
    solve(one, 1)
    assert one.warned
    visit.disk.quota = None
    solve(other, 2)
    one.reload()
    one.press("Back")
    assert (len(one.all(".tiles .done")), one.warned) == (2, False)


def test_settings_merge_across_tabs(visit):
    one, other = visit(page="settings"), visit(page="settings")
    one.press("Dark")
    other.window.do("set:sounds:True")
    one.wait()
    assert json.loads(visit.disk["parlour:settings"]) == {"theme": "dark", "sounds": True}
    assert (other.platform.theme, one.window.app.settings.sounds) == ("dark", True)


def test_release_1s_slots_are_kept_until_there_is_room_for_what_they_hold(visit):
    visit.disk.update(release_1("store"))
    fill_up(visit.disk)
    tab = visit(page="studio")
    tab.press("Cancel")
    assert (tab.value("caption"), tab.warned) == ("White is late", True)
    assert visit.disk["parlour:studio"] == release_1("store")["parlour:studio"]
    visit.disk.quota = None
    tab.go(page="games")
    tab.reload()
    assert [len(visit.disk.records(kind)) for kind in ("study", "sheet")] == [2, 1]
    assert not {"parlour:studio", "parlour:scorer:evenglow"} & visit.disk.keys()


class Worker:
    """A tab, and the work done in it that must still be somewhere: each piece is a unique text."""

    def __init__(self, visit, luck, numbers):
        self.tab, self.luck, self.numbers = visit(), luck, numbers
        self.at_risk = []

    def open(self):
        self.tab.go(page="games")
        self.tab.wait(0.01)
        entries = self.tab.all("a.entry")
        if entries and self.luck.random() < 0.75:
            self.tab.click(self.luck.choice(entries[:2]))
        else:
            self.tab.go(**self.luck.choice([TWO_PEOPLE, {"page": "analysis"}, {"page": "scorer"}]))

    def edit(self):
        """Gives a test of whether a stored record holds what was done."""
        tab = self.tab
        if tab.all(".scorer"):
            empty = [cell for cell in tab.all(".hit") if "empty" in cell["aria-label"]]
            tab.tap((cell := self.luck.choice(empty))["data-tap"])
            light, space = "ms".index(cell["data-cell"][0]), int(cell["data-cell"][1:]) - 1
            return "sheet", lambda m: m.current.players[0].gardens[light].tiles[space]
        if tab.all('[data-field="comment"]'):
            if tab.all("dialog"):
                tab.press("Close")
            word = f"w{next(self.numbers)}."
            tab.fill("comment", tab.value("comment") + word)
            return "study", lambda match: word in match.record()
        if tab.all("[data-move]"):
            tab.type(self.luck.choice(tab.match.legal_moves()))
            moves, identity = tab.match.moves, tab.match.tags["Id"]
            return "game", lambda m: (m.tags["Id"], m.moves[: len(moves)]) == (identity, moves)
        return None

    def delete(self):
        self.tab.go(page="games")
        self.tab.wait(0.01)
        if not (buttons := self.tab.all('[data-do^="delete:"]')):
            return None
        name = (button := self.luck.choice(buttons))["data-do"].removeprefix("delete:")
        text = self.tab.window.app.library.text(name)
        self.tab.click(button)
        if self.luck.random() < 0.5:
            self.tab.click(self.tab.all('[data-do^="restore:"]')[0])
            return None
        return name.partition(":")[0], parlour.load(text)


@pytest.mark.parametrize("seed", SEEDS)
def test_two_tabs_with_reloads_deletes_and_a_store_that_fills(visit, seed):
    luck, numbers, disk = random.Random(seed), iter(range(9999)), visit.disk
    workers, safe, loaded = [Worker(visit, luck, numbers) for _ in range(2)], [], {}

    def is_stored(kind, holds):
        texts = disk.records(kind)
        loaded.update({text: parlour.load(text) for text in texts if text not in loaded})
        return any(holds(loaded[text]) for text in texts)

    made = 0
    for _ in range(120):
        worker = luck.choice(workers)
        act = luck.choices(
            ["edit", "open", "reload", "hear", "delete", "fill"], [12, 4, 2, 3, 1, 2]
        )[0]
        if act == "edit" and (work := worker.edit()):
            worker.at_risk.append(work)
            made += 1
        elif act in ("open", "edit"):
            worker.open()
        elif act == "reload":
            worker.tab.wait(0.5)
            if worker.tab.warned:
                worker.at_risk = [work for work in worker.at_risk if is_stored(*work)]
            worker.tab.reload()
        elif act == "hear":
            worker.tab.wait(0.5)
        elif act == "fill":
            disk.quota = None if disk.quota else disk.used + luck.choice([1, 40, 400])
        elif act == "delete":
            before = [work for work in safe if is_stored(*work)]
            if gone := worker.delete():
                kind, match = gone
                safe = [w for w in before if is_stored(*w) or not (w[0] == kind and w[1](match))]
                for each in workers:
                    each.at_risk = [w for w in each.at_risk if not (w[0] == kind and w[1](match))]
        for each in workers:
            if not each.tab.warned:
                safe, each.at_risk = safe + each.at_risk, []
        waiting = any(each.tab.warned for each in workers)
        assert all(is_stored(*work) for work in safe) or (act == "delete" and waiting), act
        safe = [work for work in safe if is_stored(*work)]

    disk.quota = None
    for worker in workers:
        worker.tab.go()
        assert not worker.tab.warned
        assert all(is_stored(*work) for work in safe + worker.at_risk)
    assert made > 30
