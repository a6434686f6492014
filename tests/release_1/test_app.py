"""Release 1's URLs, embed messages and store give what they gave."""

import pytest

from parlour.games import GAMES
from tests.support import release_1

REWORDED = {
    "Studio": "EVL study",
    "Seats must name 2 players.": "seats must name 2 players.",
    "At must be from 0 to 4, the number of moves.": "at must be from 0 to 4, the number of moves.",
    "2. The best last turn 2": "Evenglow puzzle",
    "Tap where an arrow starts.": "The start",
    "Move 3 of 4. Black placed on c2, now 2 high.": "Move 2",
    'Embed must be diagram, replay, puzzle or play, not "poster".': (
        'embed must be diagram, replay, puzzle, play or lesson, not "poster".'
    ),
}
NEW_MESSAGES = ("position", "puzzle")


def lead(status):
    """Whose turn it is, or how it ended. The guidance that follows may change."""
    return status and status.split(". ")[0].rstrip(".")


@pytest.mark.parametrize("url", release_1("urls"), ids=lambda url: url["fragment"][-40:])
def test_a_url_opens_the_same_screen(visit, url):
    tab = visit(url["fragment"])
    headings = url["heading"], url["heading"].removeprefix("2. "), REWORDED.get(url["heading"])
    assert tab.texts("h1")[0] in headings
    assert (tab.played if tab.all("[data-played]") else None) == url["played"]
    said = tab.text("#status p, .problem [role=alert]") or None
    assert lead(said) == lead(REWORDED.get(url["says"], url["says"]))


@pytest.mark.parametrize("talk", release_1("messages"), ids=lambda talk: talk["fragment"][-20:])
def test_an_embed_answers_with_the_same_messages(visit, talk):
    tab = visit(talk["fragment"])
    for step in talk["steps"]:
        tab.window.receive(step["send"])
        tab.wait()
        assert [m for m in tab.platform.posted if m["type"] not in NEW_MESSAGES] == step["hear"]
        tab.platform.posted.clear()


@pytest.fixture
def tab(visit):
    visit.disk.update(release_1("store"))
    return visit()


def test_games_keep_their_records_names_order_and_results(tab):
    assert tab.texts(".resume small") == [
        "Zoë v Novice bot · Zoë to move, 0–0",
        "Sunday with Ma · Player 1 to move, 17–10",
    ]
    tab.press("My games")
    tab.wait()
    assert tab.texts(".shelf .entry b")[-3:] == [
        "Sunday with Ma",
        "You v Sharp bot",
        "Zoë v Novice bot",
    ]
    tab.press("See your results")
    assert tab.texts("tbody td") == ["1", "0", "0"]
    for key, record in release_1("store").items():
        if key.startswith("parlour:game:"):
            tab.go(saved=key.removeprefix("parlour:game:"))
            assert tab.match.record() == record == tab.browser.disk[key]


@pytest.mark.parametrize("game", GAMES)
def test_progress_outlasts_a_change_of_wording(tab, game, monkeypatch):
    course = GAMES[game].course
    reworded = [exercise._replace(title="Renamed") for exercise in course.exercises]
    monkeypatch.setattr(course, "exercises", reworded)
    tab.go(page="learn", of=game)
    assert [link["href"][-3:] for link in tab.all(".contents .done")] == ["n=1", "n=4"]
    tab.go(page="puzzles", of=game)
    done = [link["href"] for link in tab.all(".tiles .done")]
    assert done == [f"#puzzle={next(iter(course.puzzles))}"]


def test_settings_apply(tab):
    assert tab.platform.theme == "dark"
    tab.go(game="evl", seats="human,human")
    tab.tap("c2")
    assert (tab.played, tab.all(".board text")) == (0, [])


def test_the_score_sheet_and_its_box(tab):
    tab.go(page="scorer", of="evenglow")
    assert tab.texts(".pad .total") == ["5", "0", "4"]
    tab.go(page="setup", of="evenglow")
    tab.press("House rules", "Start the game")
    assert tab.match.current.edition.points == (2, 2, 3)


def test_the_studio_with_its_unfinished_edit(tab):
    tab.go(page="studio")
    assert tab.all("#cell-g4")[0]["aria-label"] == "g4, White single"
    tab.press("Cancel")
    assert tab.value("caption") == "White is late"
    assert {"Replay", "Dark", "Large"} <= set(tab.texts("[aria-pressed=true]"))
    tab.press("Write")
    assert (tab.played, tab.value("comment")) == (3, "(2. d2 {Too slow.} e3)")
    assert (len(tab.all(".table .arrow")), len(tab.all(".table .mark"))) == (1, 1)


def test_the_studios_previous_record_is_a_study_too(tab):
    tab.go(page="games")
    tab.wait()
    tab.press("Studies")
    tab.click(tab.all(".entry")[1])
    assert tab.match.notes[1].text == "The one before."


@pytest.mark.parametrize(
    ("draft", "says"),
    [
        (
            '{"record": "[Game \\"EVL\\"]\\n\\nc2 {[%arrow c2-h2] [%mark c2]}", "edits": [1]}',
            "One note",
        ),
        ('{"record": "[Ga', "A damaged study"),
    ],
)
def test_a_draft_that_release_1_could_not_read_is_kept(visit, draft, says):
    visit.disk["parlour:studio"] = draft
    tab = visit(page="games")
    tab.wait()
    assert says in tab.text(".entry")
    tab.go(page="studio")
    if tab.all("dialog"):
        tab.press("Close")
    tab.press("Write")
    tab.window.key("End")
    assert tab.value("comment") == "[ %arrow c2-h2]" * (says == "One note")
