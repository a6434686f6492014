"""Rated puzzles, their hints and themes, and the day's puzzle."""

import datetime
import time

import pytest

import parlour
from parlour.app import dates
from parlour.app.progress import puzzles
from parlour.app.screens.learn.daily_puzzle import puzzle_of
from parlour.games import GAMES
from tests.app.fakes import Disk, FakePlatform

EVL = GAMES["evl"]
CHRISTMAS = datetime.date(2026, 12, 25)
each_game = pytest.mark.parametrize("game", GAMES)


@pytest.fixture
def clock(monkeypatch):
    now = [datetime.datetime(2026, 12, 25, 23, 50)]
    monkeypatch.setattr(time, "time", lambda: now[0].timestamp())
    monkeypatch.setattr(dates, "today", lambda: now[0].date())
    return now


def first_with(goal):
    return next(id for id, record in EVL.course.puzzles.items() if f'"{goal}"' in record)


def take_hints(tab):
    """Up to the one that puts the move on the board."""
    said = []
    while not tab.window.screen.referee.verdict.drawn:
        tab.press("Hint")
        tab.wait()
        said.append(tab.status)
    return said


def solve(tab):
    screen = tab.window.screen
    while screen.state == "trying":
        found = screen.task.hint(screen.match, 2)
        if not hasattr(found, "drawn"):
            found = found.read(tab.browser.clock.run_until_complete(ask(tab, found)))
        tab.type(*map(str, found.drawn))
        tab.wait()
    assert tab.status.startswith("Solved!")


def ask(tab, question):
    job = {"kind": question.kind, "record": tab.match.record()}
    return tab.platform.ask(job, lambda _: None)


def miss(tab):
    tab.type(next(move for move in tab.match.legal_moves() if "-" not in move))
    tab.wait()
    assert tab.status.startswith("Not quite.")
    tab.press("Try again")


def rating(tab, game=EVL):
    return round(puzzles.ratings(tab.window.app.journal, game)[-1].rating)


@each_game
def test_the_api_gives_them_easiest_first_with_their_tags(game):
    found = parlour.puzzles(game)
    ratings = [int(puzzle.tags["Rating"]) for puzzle in found]
    assert ratings == sorted(ratings)
    assert [puzzle.tags["Puzzle"] for puzzle in found] == list(puzzles.listing(GAMES[game]))
    assert all(puzzle.goal and puzzle.moves and puzzle.tags["Themes"] for puzzle in found)


@each_game
def test_right_answers_raise_the_rating_and_bring_harder_unseen_puzzles(visit, game):
    tab, met = visit(page="puzzles", of=game), []
    for _ in range(3):
        tab.press("Next puzzle")
        solve(tab)
        met.append(tab.window.screen.rating)
        assert f"to {rating(tab, GAMES[game])}." in tab.text(".rated")
        assert f"estimated at {met[-1]}" in tab.text(".rated")
    assert puzzles.FIRST_RATING - 150 < met[0] < met[1] < met[2]


def test_only_the_first_try_is_rated_even_after_a_reload(visit):
    tab = visit(puzzle=first_with("win 1"))
    miss(tab)
    fallen = rating(tab)
    tab.reload()
    solve(tab)
    assert rating(tab) == fallen < puzzles.FIRST_RATING
    tab.press("Back")
    assert (len(tab.all(".tiles .done")), "1 of" in tab.text(".lead")) == (1, True)


def test_showing_the_solution_is_a_miss(visit):
    tab = visit(puzzle=first_with("win 1"))
    tab.press("Show the solution")
    assert "fell by" in tab.text(".rated")


@each_game
def test_hints_give_the_idea_the_piece_and_the_move_and_leave_the_rating(visit, game):
    tab = visit(page="puzzles", of=game, n=1)
    idea, piece, move = take_hints(tab)
    task = tab.window.screen.task
    assert idea.endswith(task.themes[0].idea)
    assert len({idea, piece, move}) == 3
    tab.tap("play" if game == "evl" else "end")
    tab.wait()
    assert (tab.status[:7], rating(tab, GAMES[game])) == ("Solved!", puzzles.FIRST_RATING)


def test_a_writers_puzzle_has_hints_by_search_and_counts_for_nothing(visit):
    puzzle = parlour.load(EVL.course.puzzles[first_with("win 2")]).at(0)
    del puzzle.tags["Themes"]
    tab = visit(record=puzzle.record())
    for _ in range(2):
        assert len(take_hints(tab)) == 2
        tab.tap("play")
        tab.wait()
    assert (tab.status[:7], [key for key in visit.disk if "journal" in key]) == ("Solved!", [])


@each_game
def test_a_link_to_a_puzzles_record_waits_for_the_rest_of_the_code(visit, game, monkeypatch):
    with monkeypatch.context() as early:
        early.setattr(FakePlatform, "has_all_code", lambda _: False)
        tab = visit(record=next(iter(GAMES[game].course.puzzles.values())))
        assert "Setting the table" in tab.text()
    tab.window.route()
    solve(tab)


@each_game
def test_each_theme_has_a_picture_and_leads_to_its_own_puzzles(visit, game):
    tab, themes = visit(page="puzzles", of=game), GAMES[game].puzzler.THEMES
    assert len(tab.all(".themes svg.board, .themes .figure")) >= len(themes) > 5
    for theme, link in zip(themes, tab.all(".themes a"), strict=True):
        tab.click(link)
        assert theme in tab.match.tags["Themes"].split()
    tab.press("Show the solution")
    before = tab.match.tags["Puzzle"]
    tab.press("Next puzzle")
    assert (theme in tab.match.tags["Themes"].split(), tab.match.tags["Puzzle"] != before) == (
        True,
        True,
    )


@pytest.mark.parametrize(
    ("id", "says"),
    [("64db", "no puzzle"), ("2026-02-30", "must be a date"), ("9999-01-01", "opens")],
)
def test_a_bad_address_says_why(visit, id, says):
    assert says in visit(puzzle=id).text()


def test_no_days_puzzle_comes_again_for_months():
    days = [CHRISTMAS + datetime.timedelta(n) for n in range(200)]
    assert len({puzzle_of(EVL, day) for day in days}) == len(days)


def test_the_days_puzzle_is_shared_by_its_tries_alone(visit, clock, monkeypatch):
    monkeypatch.setattr("parlour.app.screens.learn.daily_puzzle.puzzle_of", easy)
    tab = visit()
    tab.click(tab.all('[href="#puzzle=today"]')[0])
    miss(tab)
    tab.reload()
    tab.press("Hint")
    solve(tab)
    tab.press("Start over")
    miss(tab)
    tab.press("Share")
    tab.wait()
    assert tab.platform.clipboard.splitlines() == [
        "EVL puzzle, 25 December 2026",
        "🟥💡🟩",
        "https://example.org/parlour/#puzzle=2026-12-25",
    ]
    assert visit().text('[href="#puzzle=today"] small') == "Solved"


def test_a_hint_or_solution_that_is_seen_again_adds_no_mark(visit, clock, monkeypatch):
    monkeypatch.setattr("parlour.app.screens.learn.daily_puzzle.puzzle_of", easy)
    monkeypatch.setattr("parlour.app.progress.puzzle_days.MOST_STEPS", 4)
    tab = visit(puzzle="today")
    tab.press(*["Hint"] * 5, "Cancel")
    miss(tab)
    miss(tab)
    tab.press(*["Show the solution", "Start over"] * 2)
    solve(tab)
    tab.press("Share")
    tab.wait()
    assert tab.platform.clipboard.splitlines()[1] == "💡💡💡🟥👀🟩"


@pytest.mark.parametrize(("day", "counts"), [("2026-12-25", True), ("2026-12-24", False)])
def test_only_a_day_that_can_still_count_is_said_to(visit, clock, day, counts):
    tab = visit(puzzle=day)
    tab.press("Show the solution")
    assert ("the day counts" in tab.text()) == counts


def easy(game, date):
    return list(game.course.puzzles)[date.day % 10]


def test_its_streak_runs_over_midnight_and_two_devices_but_not_late_days(visit, clock, monkeypatch):
    monkeypatch.setattr("parlour.app.screens.learn.daily_puzzle.puzzle_of", easy)
    phone = visit(puzzle="today")
    clock[0] += datetime.timedelta(minutes=20)
    solve(phone)
    laptop = visit(disk=Disk(), puzzle="2026-12-24")
    solve(laptop)
    laptop.go(puzzle="today")
    solve(laptop)
    assert "One day in a row" in laptop.text(".lead")
    for tab in (phone, laptop):
        tab.go(page="games")
    phone.press("Back up")
    laptop.drop(*phone.platform.downloads.popitem())
    laptop.wait()
    laptop.go("#")
    assert laptop.text('[href="#puzzle=today"] small') == "Solved · 2 days in a row"
