"""Whole games by real clicks, from a plain static server; and the faults of a bot in a worker."""

import pytest
from playwright.sync_api import expect

import parlour
from e2e.playing import (
    PHONE,
    STILL,
    click_evenglow,
    click_evl,
    played,
    press,
    saved,
    seed,
    stored,
    tap,
    type_move,
    visit,
)
from e2e.support import ready
from parlour.core.bot import finish
from tests.support import FOLDER, LINE_MENU, cases

pytestmark = pytest.mark.browser_context_args(**STILL)


def my_turn(page):
    page.wait_for_selector('#status:has-text("Your turn"), #status.result')
    return saved(page)


@pytest.mark.long
def test_a_whole_evl_game_against_the_bot_then_a_review_and_the_next_rung(page, site):
    seed(page)
    visit(page, site)
    page.get_by_role("link", name="Play EVL").click()
    click_evl(page, "a1")
    while (match := my_turn(page)).to_move:
        click_evl(page, parlour.best_move(match, level=3))
    assert max(match.scores()) >= 10 or match.repeated
    played(page, len(match.moves))

    page.get_by_role("link", name="Review").click()
    page.locator(".graph circle").first.wait_for()
    press(page, "Stop")
    expect(page.locator(".working")).to_contain_text("Stopped")
    page.locator(".graph input").click(position={"x": 150, "y": 40})
    assert 0 < int(page.get_attribute("[data-played]", "data-played")) < len(match.moves)
    if int(page.get_attribute("[data-played]", "data-played")) % 2:
        press(page, "Next move")
    expect(page.locator(".lines li")).to_have_count(3)
    press(page, LINE_MENU)
    ply = int(page.get_attribute("[data-played]", "data-played"))
    press(page, "Play from here against a bot")
    assert my_turn(page).moves == match.moves[:ply]
    assert match.record() in stored(page).values()

    page.go_back()
    page.go_back()
    expect(page.locator("#status")).to_contain_text("Your rating rose")
    page.get_by_role("link", name="Play level").click()
    played(page, 1)
    assert (saved(page).level(1) > 2, saved(page).level(2)) == (True, None)


@pytest.mark.browser_context_args(**STILL, **PHONE)
def test_a_whole_solo_game_of_evenglow_from_set_up(page, site):
    seed(page)
    visit(page, site, page="setup", of="evenglow")
    press(page, "Solo")
    press(page, "Keen")
    page.get_by_label("Player 1’s name").fill("<b>Zoë</b>")
    press(page, "Start the game")
    played(page, 0)
    while (match := saved(page)).to_move:
        plan = finish(match.game.bot.choose(match.history(1), 2, 0, None)).moves
        click_evenglow(page, match.current, plan)
        assert saved(page).played[len(match.played) :] == list(plan)
    assert (match.current.turn, match.rule_tags["Rival"]) == (21, "2")
    expect(page.locator(".sheet tbody")).to_contain_text("<b>Zoë</b>")
    expect(page.locator(".sheet .total")).to_have_text([*map(str, match.scores())])
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.long
def test_three_seats_drink_every_potion_with_a_reload_in_the_middle(page, site):
    game = parlour.load((FOLDER / "fixtures" / "three-potions.txt").read_text("utf-8"))
    assert {move.partition(":")[0] for move in game.moves} >= {"swap", "chaos", "transmute"}
    tags = game.rule_tags
    visit(
        page,
        site,
        game="evenglow",
        seats="human,human,human",
        deck=tags["Deck"],
        seed_card=tags["SeedCard"],
    )
    for number, part in enumerate(game.parts()):
        if number == 31:
            page.reload()
            ready(page)
            expect(page.locator("#peek")).to_have_accessible_name("Peek. Your next card: face down")
            tap(page, "peek")
            expect(page.locator("#peek")).to_contain_text("Hide")
        click_evenglow(page, game.positions[part.start], game.played[part.start : part.stop])
        played(page, part.stop)
    assert saved(page).moves == game.moves
    expect(page.locator(".sheet .total")).to_have_text([str(score) for score in game.scores()])


def test_a_dead_worker_is_replaced_and_one_that_cannot_start_is_reported(page, site, problems):
    visit(page, site, game="evl", seats="human,bot5")
    tap(page, "a1")
    played(page, 2)
    page.route("**/worker-*.py", lambda route: route.fulfill(body="raise SystemError"))
    page.workers[0].evaluate("setTimeout(() => self.close())")
    click_evl(page, saved(page).legal_moves()[-1].split("-")[0])
    expect(page.locator("#status")).to_contain_text("stopped answering", timeout=60_000)
    page.unroute("**/worker-*.py")
    press(page, "Try again")
    played(page, 4)
    problems.clear()


def test_typing_dragging_and_a_hint_from_the_worker(page, site):
    record = parlour.load(cases("games")[0]["record"]).at(14).record()
    visit(page, site, record=record, seats="human,human")
    type_move(page, "D1\u2013D2")
    expect(page.locator("#status")).to_contain_text("D1\u2013D2: d1 and d2 are not linked")
    page.locator("#cell-d1").hover()
    page.mouse.down()
    page.locator("#cell-c1").hover()
    page.locator("#cell-c2").hover()
    page.mouse.up()
    press(page, "Play d1-c1-c2")
    played(page, 15)

    press(page, "Hint")
    expect(page.locator("#status")).to_contain_text("Hint:")
    expect(page.locator("#status progress")).to_have_count(0)
    hint = page.inner_text("#status").partition("Play ")[2].partition(".")[0]
    tap(page, "play")
    assert (saved(page).moves[-1], saved(page).tags["Assisted"]) == (hint, "yes")
