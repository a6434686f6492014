"""Playing as a person does: by clicks on what is drawn."""

import re

from playwright.sync_api import Frame, Page, expect

import parlour
from e2e.support import ready
from parlour.evenglow.rules.moves import Done, Draft, Plant, Swap, Transmute, pair
from parlour.evenglow.view import words
from parlour.records import links
from parlour.records.links import fragment
from tests import pseudo

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
STILL = {"reduced_motion": "reduce"}
"""Without motion, a bot does not wait for the last move to be seen."""

_SEEDED = """{
    let state = 1;
    crypto.getRandomValues = (numbers) => {
        for (const n of numbers.keys()) numbers[n] = state = (state * 48271) % 2147483647;
        return numbers;
    };
}"""


def seed(page: Page):
    """Fix the source of Python's randomness, and so each game's id, its deal and its bot's luck."""
    page.add_init_script(_SEEDED)


def visit(page: Page, url: str, /, **keys):
    page.goto(url + fragment(**keys))
    ready(page)


def go(page: Page, /, **keys):
    """Open another address in the running app."""
    page.evaluate(
        """hash => new Promise(done => {
            addEventListener("hashchange", () => setTimeout(done), { once: true });
            location.hash = hash;
        })""",
        fragment(**keys),
    )


def worded(page: Page | Frame, english: str):
    """A message as the page's language has it, in any of its senses."""
    if (code := page.evaluate("document.documentElement.lang")) == "en":
        return english
    senses = (message.string for message in pseudo.catalog_of(code) if message.id == english)
    return re.compile(f"^\\s*({'|'.join(map(re.escape, senses))})\\s*$")


def press(page: Page | Frame, name: str):
    page.get_by_role("button", name=worded(page, name), exact=True).click()


def tap(page: Page | Frame, *targets: str):
    for target in targets:
        page.click(f'[data-tap="{target}"]')


def played(page: Page | Frame, moves: int):
    expect(page.locator("[data-played]")).to_have_attribute("data-played", str(moves))


def type_move(page: Page | Frame, move: str):
    page.fill("input[data-move]", move)
    page.press("input[data-move]", "Enter")


def stored(page: Page) -> dict[str, str]:
    """The saved records, by key."""
    everything = page.evaluate("({...localStorage})")
    return {key[13:]: text for key, text in everything.items() if key.startswith("parlour:game:")}


def saved(page: Page) -> parlour.Match:
    """The game on screen, as a reload would find it."""
    address = links.read_fragment(page.evaluate("location.hash"))
    return parlour.load(links.record_in(address) or stored(page)[address["saved"]])


def click_evl(page: Page | Frame, move: str):
    cells = move.split("-")
    occupied = len(cells) > 1 or "empty" not in page.get_attribute(f"#cell-{move}", "aria-label")
    tap(page, *cells, *["play"] * occupied)


def click_evenglow(page: Page | Frame, position, moves):
    """Build one whole part on the table, and end the turn."""
    seat = position.seat
    if page.get_by_text("tap the card to turn it over").count():
        tap(page, "card")

    def turn_until(spot, tile):
        cell, wanted = page.locator(f"#cell-{spot}"), words.tile(position.edition, tile)
        for _ in range(6):
            if cell.get_attribute("aria-label").split(", ", 1)[1].startswith(wanted):
                return
            tap(page, f"turn:{spot}")
        raise AssertionError(f"{spot} never shows {wanted}")

    for move in moves:
        match move:
            case Draft(kept):
                side = position.drafts().index(kept)
                tap(page, *["spin"] * side, f"keep:{side}")
            case Plant(space, moon, sun, chaos):
                plants = pair(moon.plant + sun.plant)
                tap(
                    page,
                    *["potion:chaos"] * chaos,
                    *[f"take:{plants}"] * (len(position.pairs(chaos)) > 1),
                )
                tap(page, f"{seat}m{space + 1}", *["exchange"] * (moon.plant != plants[0]))
                turn_until(f"m{space + 1}", moon)
                turn_until(f"s{space + 1}", sun)
            case Swap(first, one, second, another):
                tap(page, "potion:undo", f"{seat}{first}", f"{seat}{second}")
                turn_until(first, one)
                turn_until(second, another)
            case Transmute(spot, tile):
                tap(page, "potion:transmute", f"{seat}{spot}", f"become:{tile.plant}")
                turn_until(spot, tile)
            case Done():
                break
        position = position.play(move)
    tap(page, "end")
