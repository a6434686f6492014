"""Release 2's URLs and embed messages give what they gave. Invitations are in test_relays.py."""

import pytest

import parlour
from tests.release_2.support import check_holds, pressed, send
from tests.support import release_2

COURSES = release_2("courses")
STORE = {key: text for key, text in release_2("store").items() if key != "parlour:box:evenglow"}
"""The box is now a house rule, which a new game's address would take."""


@pytest.mark.parametrize("url", release_2("urls"), ids=lambda url: url["what"])
def test_a_url_opens_the_same_screen(visit, url):
    visit.disk.update(STORE if url.get("stored") else {})
    tab = visit(url["fragment"])
    if url.get("waits"):
        tab.wait(1)
    assert bool(tab.all(".problem [role=alert]")) == url.get("refused", False)
    assert [label for label in url.get("offers", []) if not tab.controls(label)] == []
    assert [label for label in url.get("lacks", []) if tab.controls(label)] == []
    assert [text for text in url.get("shows", []) if text not in tab.text("h1, main")] == []
    assert set(url.get("pressed", [])) <= pressed(tab)
    assert (tab.played if tab.all("[data-played]") else None) == url["played"]
    assert (tab.platform.theme, sorted(visit.relays)) == (url["theme"], url["relays"])
    if "record" in url:
        check_holds(tab.match, url["record"])


@pytest.mark.parametrize("talk", release_2("messages"), ids=lambda talk: talk["what"])
def test_an_embed_answers_with_the_same_messages(visit, talk):
    """It may add fields, and types of message. An error may be reworded."""
    known = ("ready", "move", "gameover", "position", "puzzle", "error")
    tab = visit(talk["fragment"])
    for step in talk["steps"]:
        send(tab, step["send"])
        heard = [message for message in tab.platform.posted if message["type"] in known]
        assert [m["type"] for m in heard] == [m["type"] for m in step["hear"]], step["send"]
        for new, old in zip(heard, step["hear"], strict=True):
            assert new.keys() >= old.keys()
            assert all(new[key] == old[key] for key in old.keys() - {"message", "record"}), new
            if "record" in old:
                check_holds(parlour.load(new["record"]), old["record"])
        tab.platform.posted.clear()
    assert not visit.disk


@pytest.mark.parametrize("game", COURSES)
def test_a_puzzle_keeps_its_address_its_position_and_its_goal(visit, game):
    tab = visit()
    for number, record in enumerate(COURSES[game]["puzzles"].values(), 1):
        tab.go(page="puzzles", of=game, n=number)
        check_holds(tab.match, parlour.load(record).at(0).record())
    tab.press("Show the solution")
    tab.wait(0)
    check_holds(tab.match, record)


@pytest.mark.parametrize("game", COURSES)
def test_a_puzzle_keeps_its_id(visit, game):
    ids = list(COURSES[game]["puzzles"])
    visit.disk[f"parlour:done:puzzles:{game}"] = " ".join(ids[::2])
    tab = visit(page="puzzles", of=game)
    assert {link["href"] for link in tab.all("a.done")} == {f"#puzzle={id}" for id in ids[::2]}
    for id, record in COURSES[game]["puzzles"].items():
        tab.go(puzzle=id)
        check_holds(tab.match, parlour.load(record).at(0).record())


@pytest.mark.parametrize("game", COURSES)
def test_a_lesson_keeps_its_address_its_solution_and_its_id(visit, game):
    tab = visit()
    for number, (id, lesson) in enumerate(COURSES[game]["lessons"].items(), 1):
        visit.disk.clear()
        tab.go(page="learn", of=game, n=number)
        check_holds(tab.match, lesson["record"])
        tab.type(*lesson["solution"].split())
        tab.wait(1)
        assert visit.disk[f"parlour:journal:lessons:{game}"].split(",")[0] == id
