"""A site that is built with house rules, and a person's own, from the poster on."""

import threading

from playwright.sync_api import expect

import parlour
from e2e.hosts import PlainHost, running
from e2e.playing import press, saved
from e2e.support import go_to, ready
from parlour.site import output
from parlour.site.files import read_tree
from parlour.site.finishing import finished


def test_a_tap_on_the_poster_is_played_under_the_rules_that_it_shows(page, site_dir, tmp_path):
    house = {"evl": {"Pieces": "24", "Corners": "open"}}
    output.write(finished(read_tree(site_dir), house), tmp_path)
    released = threading.Event()
    with running(PlainHost(tmp_path)) as host:
        host.fault = lambda request: request.file.endswith(".wasm") and not released.wait(30)
        page.goto(host.url)
        expect(page.locator(".game-evl")).to_contain_text("House rules, unrated.")
        page.get_by_role("link", name="Play EVL").click()
        page.click("#cell-c2")
        cell = page.locator("#cell-c2").get_attribute("points")
        released.set()
        ready(page)
        assert page.locator("#cell-c2").get_attribute("points") == cell
        assert saved(page).moves[0] == "c2"
        assert saved(page).rule_tags == parlour.new("evl", pieces=24, corners="open").rule_tags

        page.goto(f"{host.url}rules/evl.html")
        page.locator(".stand-in", has_text="one link each").get_by_role("link").click()
        ready(page)
        expect(page.locator("#rule-Corners")).to_be_in_viewport(ratio=1)
        press(page, "Two links")

        # The poster's board is no longer this person's, so it takes no tap.
        page.route("**/*.wasm", lambda route: route.continue_())  # It switches the cache off.
        released.clear()
        go_to(page, "game=evl")
        page.reload()
        expect(page.locator("#app .waiting")).to_be_visible()
        released.set()
        ready(page)
        assert saved(page).rule_tags == parlour.new("evl", pieces=24).rule_tags
