"""Release 1's embed messages and store, in a browser. tests/release_1 has the rest."""

import pytest
from playwright.sync_api import expect

from e2e.playing import STILL
from e2e.support import ready
from tests.support import release_1

pytestmark = pytest.mark.browser_context_args(**STILL)


def test_an_embed_answers_the_same_messages(page, site):
    talk = release_1("messages")[0]
    page.goto(site + "rules/evl.html")
    page.evaluate(
        """src => {
            window.heard = [];
            onmessage = ({ data }) => /resize|position/.test(data.type) || heard.push(data);
            document.body.innerHTML = `<iframe src="${src}"></iframe>`;
        }""",
        site + talk["fragment"],
    )
    page.wait_for_function("heard.length")
    for step in talk["steps"][1:]:
        page.evaluate("message => frames[0].postMessage(message, '*')", step["send"])
    expected = [message for step in talk["steps"] for message in step["hear"]]
    page.wait_for_function("count => heard.length >= count", arg=len(expected))
    assert page.evaluate("heard") == expected


def test_a_store_with_every_kind_of_key_is_read_from_real_storage(page, site):
    page.goto(site + "rules/evl.html")
    page.evaluate("store => Object.assign(localStorage, store)", release_1("store"))
    page.goto(site + "#page=games")
    ready(page)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    for title in ("Sunday with Ma", "You v Sharp bot", "Zoë v Novice bot"):
        expect(page.locator(".shelf").get_by_text(title)).to_be_visible()
