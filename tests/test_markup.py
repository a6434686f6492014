"""`render` and `Tag` write what htpy would."""

import htpy as h
import pytest
from markupsafe import Markup

from parlour.drawing.markup import div, render

NODES = [
    "<b>&'\"",
    Markup("<i>&amp;</i>"),
    None,
    False,
    True,
    0,
    7,
    h.b["<"],
    h.br,
    ["<", ("&", [])],
]


@pytest.mark.parametrize("node", [*NODES, NODES], ids=repr)
def test_text_stays_text(node):
    wanted = str(h.div(".a", title='"</')[node, h.div])
    assert div(".a", title='"</')[(child for child in [node]), div()] == wanted
    assert render(node, "<") == str(h.fragment[node, "<"])
