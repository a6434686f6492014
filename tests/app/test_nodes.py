"""On the analysis board a node keeps its address and its caption, whatever happens round it."""

import pytest

from tests.app.test_analysis import study, written
from tests.app.test_publishing import send

TWINS = [
    "1. c2 e3 (1... e3 2. c2 {Side}) 2. c2 {Main}",
    "1. c2 e3 (1... e3 2. d2 {Side}) 2. c2 {Main}",
    "1. c2 e3 (1... f3 2. c2 {Other}) (1... f3 2. c2 {Side}) 2. c2",
    "1. c2 e3 (1... f3 2. c2 (2. c2 {Side})) 2. c2",
]


@pytest.mark.parametrize("moves", TWINS)
def test_a_line_that_repeats_another_opens_by_every_kind_of_address(visit, moves):
    tab = study(visit, moves)
    tab.click(tab.all(".side-line button")[-1])
    tab.press("Share", "Share a link")
    tab.wait()
    at, then = tab.match.place(tab.window.screen.board.node)
    frame = visit(record=tab.match.record(), embed="replay")
    send(frame, "goto", at=at, then=then)
    others = [visit(tab.platform.clipboard), visit(tab.platform.address().partition("&")[0]), frame]
    tab.reload()
    for opened in (tab, *others):
        assert (opened.window.screen.board.node.note.text, written(opened.match)) == ("Side", moves)
