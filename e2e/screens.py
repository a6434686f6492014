"""A walk through every screen."""

import json
from typing import NamedTuple

import parlour
from e2e.playing import go, press, tap, type_move, worded
from parlour.app.screens.home import POST
from parlour.games import GAMES
from tests.support import FOLDER, LINE_MENU, at_random, by_bots, cases

EVL = parlour.load(cases("games")[0]["record"])
POTIONS = parlour.load((FOLDER / "fixtures" / "three-potions.txt").read_text("utf-8"))
FOUR_SEATS = at_random(parlour.new("evenglow", players=4, seed=1), 1, 999)
SHORT_LOSS = '[Game "EVL"] [Bot2 "1"] [Ended "resign 1"] d2 d3 d2 d3 b2 d3-d2-c2'
GARDENS = at_random(parlour.new("evenglow", seed=1, deck="1 2 3 4 5 6", bot2=3), 1)
ANALYSIS = ".play .board:has(.hit), #status, .stage .stepper"
MIDGAME = by_bots(parlour.new("evenglow", seed=3, bot2=4), turns=13)
SOLO = by_bots(parlour.new("evenglow", seed=3, players=1))
TABLE = ".play .board:has(.hit), #status p, #status .button, .table button"
NAMES = {"Seat1": "Alexandra Johnson-Montgomery", "Seat2": "Christopher Williams"}
INVITING = ".play .board:has(.hit), .invitation .button, .table button"
JOURNAL = json.loads((FOLDER / "fixtures" / "journal-1.json").read_text("utf-8"))
SCENARIO_GAMES = json.loads((FOLDER / "fixtures" / "scenario-games.json").read_text("utf-8"))


class Shown(NamedTuple):
    name: str
    in_view: str = ""
    """What must be wholly in view without scrolling."""


def named(match):
    copy = parlour.load(match.record())
    copy.tags |= NAMES
    return copy


def screens(page, site, relay, code="en"):
    """Put each screen on show in turn."""
    for walk in (_evl, _evenglow, _learning, _tools, _lists):
        yield from walk(page)
    yield from _friends(page, relay)
    ending = ".html" if code == "en" else f".{code}.html"
    for path in (*(f"rules/{name}{ending}" for name in (*GAMES, "stand-ins")), POST):
        page.goto(site + path)
        yield Shown(path)


def _evl(page):
    go(page, record=named(EVL.at(14)).record(), seats="human,human")
    tap(page, "d1", "c1", "c2")
    yield Shown("an EVL walk, with long names", TABLE + ", .plaque")
    for name in ("More", "Share"):
        press(page, name)
        yield Shown(name, "#dialog-title")
        page.keyboard.press("Escape")
    go(page, record=EVL.record(), seats="human,bot2")
    yield Shown("an EVL result, under a toast", TABLE)
    page.get_by_role("link", name=worded(page, "Review")).click()
    page.locator(".working").wait_for()
    yield Shown("a review under way", ANALYSIS)
    go(page, game="evl", seats="human,bot1")
    tap(page, "c2")
    press(page, "Undo")
    yield Shown("a question before help", "#dialog-title, dialog .menu")
    page.keyboard.press("Escape")
    go(page, record=SHORT_LOSS)
    page.get_by_role("link", name=worded(page, "Review")).click()
    page.locator(".costly button").first.click()
    page.wait_for_selector(".lines li")
    yield Shown("a review", ANALYSIS)
    press(page, "Show better")
    press(page, "Write or publish")
    press(page, "Arrow")
    tap(page, "a1", "b1")
    yield Shown("writing", ANALYSIS)
    press(page, LINE_MENU)
    yield Shown("a line's menu", "#dialog-title")
    page.keyboard.press("Escape")
    go(page, page="review", record=GARDENS.record())
    page.locator(".costly button").first.click()
    page.wait_for_selector(".lines li")
    yield Shown("an Evenglow review", ANALYSIS)
    page.get_by_role("link", name=worded(page, "Learn from these mistakes")).click()
    page.wait_for_selector(".task")
    yield Shown("a mistake", TABLE)


def _evenglow(page):
    go(page, record=FOUR_SEATS.at(29).record(), seats="human,human,human,human")
    yield Shown("four seats", TABLE)
    go(page, record=FOUR_SEATS.record(), seats="human,bot2,bot3,bot4")
    yield Shown("a four-seat result", TABLE + ", .sheet, .ending")
    ply = next(n for n, move in enumerate(POTIONS.moves) if move.startswith("transmute"))
    go(page, record=POTIONS.at(ply).record(), seats="human,human,human")
    tap(page, "potion:transmute", f"{POTIONS.node(ply).to_move}{POTIONS.played[ply].spot}")
    yield Shown("choosing a plant", TABLE)
    go(page, game="evenglow", seats="human", seed=1)
    type_move(page, next(iter(parlour.new("evenglow", players=1, seed=1).legal_moves())))
    yield Shown("drafting", TABLE)
    tap(page, "keep:0", "1m12")
    yield Shown("planting", TABLE)
    go(page, record=MIDGAME.record())
    yield Shown("drafting against a bot", TABLE)
    tap(page, "spin", "keep:1", f"1m{MIDGAME.current.spaces()[3] + 1}")
    yield Shown("planting against a bot", TABLE)
    go(page, record=SOLO.record())
    yield Shown("a solo result", TABLE + ", .sheet, .ending")
    go(page, scenario="apothecary")
    yield Shown("a scenario's goals", "#goals, .goals li, .goals .button")
    go(page, scenario="fairy-ring")
    *moves, last = SCENARIO_GAMES["fairy-ring"][0].split()
    for move in moves:
        type_move(page, move)
    yield Shown("a scenario in play", TABLE + ", #goals")
    type_move(page, last)
    yield Shown("a scenario's stars", TABLE + ", .sheet, .ending")


def _learning(page):
    for game, end in (("evl", "play"), ("evenglow", "end")):
        exercises = GAMES[game].course.exercises
        longest = max(exercises, key=lambda exercise: len(exercise.task + exercise.praise))
        for number in {exercises.index(longest) + 1, min(14, len(exercises))}:
            go(page, page="learn", of=game, n=number)
            press(page, "Show me")
            yield Shown(f"{game} lesson {number}", TABLE)
            tap(page, end)
            yield Shown(f"{game} lesson {number}, solved", ".play .board:has(.hit), #status")
        go(page, page="puzzles", of=game, n=1)
        yield Shown(f"a puzzle in {game}", TABLE)
    go(page, puzzle="today")
    press(page, "Show the solution")
    yield Shown("today's puzzle, given up", TABLE)
    go(page, page="lesson", record='[Game "EVL"] {Start on c2.} c2 (a1 {Too far out.} b1)')
    tap(page, "a1")
    yield Shown("a writer's lesson, after a mistake", ".play .board:has(.hit), .course")


def _tools(page):
    go(page, page="studio", record=EVL.record(), at=20)
    page.wait_for_selector(".preview svg")
    yield Shown("publishing")
    press(page, LINE_MENU)
    press(page, "Edit this position")
    yield Shown("the editor", ".editor .board, main button")
    go(page, page="scorer")
    tap(page, "1m1", "players:1", "players:1")
    yield Shown("the scorer")
    page.get_by_text(worded(page, "Match my box")).click()
    page.get_by_text(worded(page, "Another shape")).click()
    page.get_by_text(worded(page, "Seed cards"), exact=True).click()
    yield Shown("house rules")
    page.click('[data-do="ask:seeds:0"]')
    page.wait_for_selector("dialog .ring")
    yield Shown("a seed card")
    page.keyboard.press("Escape")


def _friends(page, relay):
    go(page, game="evenglow", seats="human,friend,bot1", relay=relay.url)
    page.wait_for_selector("[data-invite]")
    yield Shown("an Evenglow table with a free seat", INVITING)
    go(page, game="evl", seats="human,friend", relay=relay.url)
    page.wait_for_selector(".evl-play [data-invite]")
    yield Shown("an invitation", INVITING)
    press(page, "Show the link and its QR code")
    page.wait_for_selector(".qr")
    yield Shown("a QR code", ".qr")
    page.keyboard.press("Escape")
    press(page, "Seats")
    page.wait_for_selector("#dialog-title")
    yield Shown("seats", "#dialog-title")
    page.keyboard.press("Escape")
    relay.process.kill()
    tap(page, "d2")
    page.wait_for_selector("[data-delivery=stuck]")
    yield Shown("a move that is not sent", "[data-delivery]")
    go(page)
    yield Shown("home, with games in play")


def _lists(page):
    go(page, page="games")
    page.locator('[data-do^="delete:"]').first.click()
    yield Shown("My games")
    press(page, "Import")
    page.fill("#field-paste", '[Game "EVL"] c2 c2')
    press(page, "Import the pasted text")
    page.wait_for_selector("dialog .report")
    yield Shown("a refused import", "dialog .report")
    page.keyboard.press("Escape")
    press(page, "Bin")
    yield Shown("the bin")
    go(page, page="setup", of="evl")
    page.get_by_text(worded(page, "Change a rule for this game")).click()
    page.fill("#field-Target", "40")
    press(page, "Start the game")
    yield Shown("a refused set-up", ".launch")
    page.evaluate("journal => Object.assign(localStorage, journal)", JOURNAL)
    for name in ("settings", "setup", "learn", "puzzles", "daily", "scenarios", "progress"):
        go(page, page=name, of="evenglow")
        yield Shown(name)
    go(page, r="cut")
    yield Shown("a problem")
