"""The rules pages have a file for each language."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from parlour.core.language import ENGLISH
from parlour.site import reference
from parlour.site.translated import ASSET
from tests import pseudo

NAMES = ("evl", "evenglow", "stand-ins")
HOUSE = {"evl": {"Pieces": "24"}, "evenglow": {"Edition": "x", "Components": "seeds 3:VVVV"}}


@pytest.fixture(scope="module")
def pages():
    files = reference.files(HOUSE, [ENGLISH, pseudo.language()])
    return {path.removeprefix("rules/"): LexborHTMLParser(text) for path, text in files.items()}


def hrefs(page, selector):
    return [node.attributes["href"] for node in page.css(selector)]


@pytest.mark.parametrize("name", NAMES)
def test_each_page_names_its_language_and_offers_the_others(pages, name):
    files = {"en": f"{name}.html", "qps": f"{name}.qps.html"}
    for code, other in (("en", "qps"), ("qps", "en")):
        page = pages[files[code]]
        assert page.css_first("html").attributes["lang"] == code
        assert hrefs(page, "link[hreflang]") == [*files.values()]
        assert not page.css("script ~ link[hreflang]")
        assert hrefs(page, ".languages a") == [f"{files[other]}#lang={other}"]
        assert (pseudo.stretched("language model") in page.text()) == (code == "qps")
        assert bool(ASSET.fullmatch(f"rules/{files[code]}")) == (code == "qps")


@pytest.mark.parametrize("name", NAMES)
def test_a_translated_page_has_no_english_and_its_links_keep_the_language(pages, name):
    page = pages[f"{name}.qps.html"]
    for href in hrefs(page, "a:not([lang])"):
        assert href.endswith("lang=qps") or (href in pages and ".qps." in href)
    assert "lang=" not in "".join(hrefs(pages[f"{name}.html"], "a:not([lang])"))
    labels = (node.attributes["aria-label"] for node in page.css("[aria-label]"))
    words = re.findall(r"[A-Za-z{}]{3,}", " ".join((page.text(separator=" "), *labels)))
    assert set(words) <= {"EVL", "Evenglow", "Parlour", "English"}


def test_a_translated_page_gives_the_sites_values(pages):
    rule = pseudo.stretched("Each side has {pieces} pieces.").format(pieces=24)
    assert rule in pages["evl.qps.html"].text()


def test_english_alone_offers_nothing():
    assert not re.search("hreflang|languages", reference.files({})["rules/evl.html"])
