"""Today's garden, and a score to beat."""

import datetime
import time

import pytest

import parlour
from parlour.app import daily, dates
from parlour.app.progress.days import Days
from parlour.app.screens.game.top_bot import appraisal
from parlour.evenglow.bot.levels import LEVELS
from parlour.evenglow.view import words
from tests.app.fakes import Disk
from tests.support import at_random, by_bots

CHRISTMAS = datetime.date(2026, 12, 25)


@pytest.fixture(autouse=True)
def calendar(monkeypatch, visit):
    now = [CHRISTMAS]
    monkeypatch.setattr(dates, "today", lambda: now[0])
    real = time.strftime
    monkeypatch.setattr(time, "strftime", lambda f, *at: real(f, *at or [now[0].timetuple()]))
    monkeypatch.setitem(LEVELS, 6, LEVELS[5])
    visit.disk["parlour:settings"] = '{"motion": "off"}'
    return now


def play_out(tab, seed=1):
    """All but the last part is put in the store, as if another tab had played it."""
    whole = at_random(tab.match.at(tab.match.end.ply), seed)
    tab.type(*whole.moves[tab.played : whole.parts()[1].stop])
    tab.window.screen.session.match = whole.at(whole.parts()[-1].start)
    tab.window.screen.session.save()
    tab.reload()
    tab.type(*whole.moves[tab.played :])
    tab.wait()
    return whole.scores()[0]


def test_a_days_deal_never_changes(visit):
    tags = visit(daily="2026-12-25").match.rule_tags
    assert (tags["Deck"], tags["SeedCard"]) == (
        "2 8 15 1 9 18 5 12 6 11 7 21 17 3 10 14 13 20 16 19 4",
        "1",
    )
    assert (tags["Edition"], tags["Rival"], tags["Players"]) == ("parlour-1", "1", "1")
    assert visit("#daily").match.rule_tags == tags != visit(daily="2026-12-24").match.rule_tags


@pytest.mark.parametrize(
    ("day", "says"), [("2026-12-26", "opens on 26 December 2026"), ("2026-02-30", "must be a date")]
)
def test_a_later_day_says_when_it_opens(visit, day, says):
    assert says in visit(daily=day).text()


def test_the_result_has_the_bots_score_and_shares_nothing_of_the_deal(visit):
    tab = visit("#daily")
    score, bot = play_out(tab), by_bots(daily.deal(CHRISTMAS), level=6).scores()[0]
    assert tab.status.endswith(f"The top bot scores {bot}. {appraisal(score, bot)}")
    [share] = tab.controls("Share")
    tab.click(share)
    tab.wait()
    first, _, url = tab.platform.clipboard.splitlines()
    assert (first, url[url.index("#") :]) == (
        f"Evenglow, 25 December 2026: {score} points",
        "#daily=2026-12-25",
    )
    assert visit().text(".game-evenglow .today small") == f"You scored {score}"
    assert visit("#daily").match.to_move is None


@pytest.mark.parametrize(
    ("score", "says"),
    [
        (83, "You beat it by 3. Outstanding!"),
        (80, "You matched it. Outstanding!"),
        (72, "You are only 8 behind. Superb!"),
        (71, "You reached 88% of that. Well grown!"),
        (40, "You reached 50% of that. Good!"),
        (0, "It is hard to match. See how it did it."),
    ],
)
def test_a_score_is_put_beside_the_top_bots(score, says):
    assert appraisal(score, 80) == says


GARDENS, KEPT = "The top bot’s gardens", "parlour:summary:bot:2026-12-25"


def games_played(tab):
    return sum(job["kind"] == "play_out" for job in tab.platform.asked)


def test_the_top_bots_gardens_are_one_tap_from_the_result_and_are_kept(visit):
    tab = visit("#daily")
    score, bot = play_out(tab), by_bots(daily.deal(CHRISTMAS), level=6)
    tab.reload()
    tab.press(GARDENS)
    tab.wait()
    assert tab.texts("dialog .total") == [str(bot.scores()[0]), str(score)]
    shown = [garden["aria-label"] for garden in tab.all("dialog .compared > [role=img]")]
    assert shown == [words.garden(bot.current, 1, light) for light in (0, 1)]
    assert (games_played(tab), len(visit.disk[KEPT]) < 300) == (0, True)


def test_they_are_not_shown_before_a_try_has_been_played_to_its_end(visit):
    tab = visit("#daily")
    tab.type(tab.match.legal_moves()[0])
    tab.wait()
    assert KEPT in visit.disk
    tab.press("More")
    assert not tab.controls(GARDENS)
    tab.press("Resign", "Resign")
    assert not tab.controls(GARDENS)
    assert tab.status.endswith(f"scores {tab.window.screen.solo.bot.score}.")
    friends = at_random(daily.deal(CHRISTMAS), 1)
    for ply in (friends.parts()[-1].start, len(friends.moves)):
        tab.go(record=friends.at(ply).record())
        tab.type(*friends.moves[tab.played :])
        assert not tab.controls(GARDENS)


@pytest.mark.parametrize("kept", [None, '{"Moon1": 7}', '{"Moon1": "?"}', '{"Held1": "undo"}'])
def test_a_day_with_only_its_score_works_them_out_again_once(visit, kept):
    tab = visit("#daily")
    play_out(tab)
    del visit.disk[KEPT]
    visit.disk.update({KEPT: kept} if kept else {})
    visit.disk.fill()
    tab.reload()
    tab.press(GARDENS)
    assert "still playing" in tab.text("dialog")
    tab.wait()
    assert (len(tab.all("dialog .figure")), games_played(tab), tab.warned) == (2, 1, False)


def test_a_day_whose_game_is_gone_has_them_under_more(visit):
    play_out(visit("#daily"))
    for key in [key for key in visit.disk if "journal:" not in key]:
        del visit.disk[key]
    tab = visit("#daily")
    tab.press("More", GARDENS)
    tab.wait()
    assert tab.texts("dialog tbody th") == ["Top bot"]


def test_a_try_with_help_is_measured_too_and_may_see_them(visit):
    tab = visit("#daily")
    tab.type(tab.match.legal_moves()[0])
    tab.press("More", "Resign", "Resign", "Undo")
    score = play_out(tab)
    assert "had help" in tab.text(".day")
    assert tab.status.endswith(appraisal(score, tab.window.screen.solo.bot.score))
    tab.press(GARDENS)
    assert tab.texts("dialog .total")[1] == str(score)


def test_after_midnight_they_are_still_those_of_the_day_that_was_played(visit, calendar):
    tab = visit("#daily")
    play_out(tab)
    tab.press(GARDENS)
    shown = tab.texts("dialog .total")
    calendar[0] = CHRISTMAS.replace(day=26)
    tab.wait(61)
    assert tab.texts("dialog .total") == shown
    new = visit("#daily")
    new.wait()
    new.press("More")
    assert (new.played, new.controls(GARDENS)) == (0, [])
    old = visit(daily="2026-12-25")
    old.press(GARDENS)
    assert old.texts("dialog .total") == shown


def test_a_friends_finished_day_is_not_called_yours_beside_the_top_bots(visit):
    play_out(visit("#daily"))
    tab = visit(record=at_random(daily.deal(CHRISTMAS), 2).record())
    tab.wait()
    assert (tab.controls(GARDENS), "You reached" in tab.status) == ([], False)


def test_a_bot_that_has_failed_is_not_said_to_be_playing(visit, monkeypatch):
    monkeypatch.setattr("parlour.coach.jobs.run", lambda job: parlour.load("?"))
    tab = visit("#daily")
    play_out(tab)
    assert "top bot" not in tab.text()


def test_the_other_ways_to_share_a_day_are_under_more(visit):
    tab = visit("#daily")
    score = play_out(tab)
    tab.press("More", "Challenge a friend")
    tab.wait()
    assert tab.platform.clipboard.startswith(f"Beat my {score} on this deal")
    tab.press("Send the whole game", "Copy the link")
    tab.wait()
    assert visit("#" + tab.platform.clipboard.partition("#")[2]).match.moves == tab.match.moves


def test_the_day_resumes_and_the_first_try_without_help_counts(visit):
    tab = visit("#daily")
    tab.type(tab.match.legal_moves()[0])
    tab.press("Undo", "Take it back")
    tab.go("#daily")
    assert "Assisted" in tab.match.tags
    play_out(tab)
    assert "does not count" in tab.text(".day")
    tab.press("Try again")
    score = play_out(tab, seed=2)
    tab.go(daily=CHRISTMAS, again=1)
    assert play_out(tab, seed=3) != score
    assert f"counts: {score} points" in tab.text(".day")


def test_a_streak_is_of_days_played_on_the_day_and_is_in_the_backup(visit, calendar):
    tab = visit()
    for today, day in ((22, 22), (24, 23), (24, 24), (25, 25)):
        calendar[0] = CHRISTMAS.replace(day=today)
        tab.go(daily=CHRISTMAS.replace(day=day))
        play_out(tab)
    calendar[0] = CHRISTMAS.replace(day=26)
    tab.go(page="games")
    tab.press("Back up")
    visit.disk.clear()
    tab.drop(*tab.platform.downloads.popitem())
    tab.wait()
    tab.go(page="daily")
    assert (tab.text("h2"), len(tab.all(".tiles .done"))) == ("Two days in a row", 4)


def test_two_devices_keep_the_first_try_of_each_day(visit, calendar, monkeypatch):
    phone, laptop, scores = visit(), visit(disk=Disk()), {}
    for seed, (tab, today, day) in enumerate(
        ((phone, 23, 23), (phone, 24, 24), (laptop, 25, 24), (laptop, 25, 25))
    ):
        calendar[0] = CHRISTMAS.replace(day=today)
        monkeypatch.setattr(time, "time", lambda: time.mktime(calendar[0].timetuple()))
        tab.go(daily=CHRISTMAS.replace(day=day))
        scores[today, day] = play_out(tab, seed)
    assert scores[24, 24] != scores[25, 24]
    for tab in (phone, laptop):
        tab.go(page="games")
    phone.press("Back up")
    laptop.drop(*phone.platform.downloads.popitem())
    laptop.wait()
    laptop.go(page="daily")
    assert laptop.text("h2") == "Three days in a row"
    assert laptop.texts(".tiles .done b") == [str(scores[day, day]) for day in (25, 24, 23)]


@pytest.mark.parametrize(("later", "streak"), [(3600, "One day"), (7 * 86_400, "Start a run")])
def test_a_try_is_on_time_if_it_ends_on_its_day_or_just_runs_over(
    visit, calendar, monkeypatch, later, streak
):
    now = datetime.datetime(2026, 12, 25, 23, 30).timestamp()
    monkeypatch.setattr(time, "time", lambda: now)
    tab = visit("#daily")
    tab.type(tab.match.legal_moves()[0])
    now += later
    calendar[0] = datetime.date.fromtimestamp(now)
    play_out(tab)
    assert tab.text(".day h2").startswith(streak)
    assert ("2026-12-25" in Days(tab.window.app.journal, "evenglow").on_time()) == (later == 3600)


@pytest.mark.parametrize("help", ["Undo", "Hint"])
def test_help_asks_before_it_spoils_the_day(visit, help):
    tab = visit("#daily")
    tab.type(tab.match.legal_moves()[0])
    tab.press(help)
    assert "will not count for the day" in tab.text("dialog")
    tab.press("Play on without")
    score = play_out(tab)
    assert f"counts: {score} points" in tab.text(".day")


def test_a_resigned_day_does_not_count_and_leaves_the_day_open(visit):
    tab = visit("#daily")
    tab.type(tab.match.legal_moves()[0])
    tab.press("More", "Resign")
    assert "will not count for the day" in tab.text("dialog")
    tab.press("Resign")
    assert tab.text(".day") == "Start a run todayYou resigned, so this try does not count."
    tab.press("Undo")
    play_out(tab)
    assert tab.texts(".day :is(h2, p)") == [
        "Start a run today",
        "This try had help, so it does not count.",
    ]
    tab.press("Try again")
    score = play_out(tab, seed=2)
    assert visit().text(".game-evenglow .today small") == f"You scored {score}"


def test_someone_elses_finished_day_does_not_count_as_ours(visit):
    tab = visit(record=at_random(daily.deal(CHRISTMAS), 1).record())
    tab.wait()
    assert (tab.all(".day"), len(tab.controls("Play this day"))) == ([], 1)
    tab.press("Undo", "Redo")
    tab.wait()
    assert visit().text(".game-evenglow .today small") == "One solo deal a day"
    assert visit("#daily").played == 0


def test_a_solo_game_is_sent_as_a_score_to_beat(visit):
    mine = at_random(parlour.new("evenglow", players=1, seed=4, seat1="Zoë", rival=2), 4)
    tab = visit(record=mine.record())
    tab.press("Share")
    tab.wait()
    friend = visit("#" + tab.platform.clipboard.partition("#")[2])
    assert (friend.match.rule_tags, friend.played) == (mine.rule_tags, 0)
    assert friend.text(".task") == f"Beat Zoë’s {mine.scores()[0]} on this deal."
    margin = play_out(friend, seed=5) - mine.scores()[0]
    assert friend.status.endswith(
        f"{abs(margin)} {'over' if margin > 0 else 'short of'} Zoë’s {mine.scores()[0]}."
    )


@pytest.mark.parametrize("asleep", [False, True])
def test_what_is_left_open_follows_the_date(visit, calendar, asleep):
    game = visit("#daily")
    score = play_out(game)
    tabs = game, home, past = game, visit(), visit(page="daily")
    assert home.text(".game-evenglow .today small") == f"You scored {score}"
    assert game.text(".day h2") == past.text("h2") == "One day in a row"
    game.wait()
    calendar[0] = CHRISTMAS.replace(day=27)
    for tab in tabs * asleep:
        tab.window.woke()
    game.wait(0 if asleep else 61)
    assert home.text(".game-evenglow .today small") == "One solo deal a day"
    assert game.text(".day h2") == past.text("h2") == "Start a run today"
    assert (past.texts(".tiles small")[0], len(past.controls("Play today’s"))) == ("27 Dec", 1)


def test_a_link_from_tomorrow_offers_today_and_opens_at_midnight(visit, calendar):
    eager, patient = visit(daily="2026-12-26"), visit(daily="2026-12-26")
    eager.press("Play today’s")
    assert eager.text("h1") == "The garden of 25 December 2026"
    calendar[0] = CHRISTMAS.replace(day=26)
    patient.wait(61)
    assert patient.text("h1") == "The garden of 26 December 2026"
