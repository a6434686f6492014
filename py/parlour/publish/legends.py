"""A node's caption and alt text, where they are not in its note: in tags, or beside the record."""

import re
from collections.abc import Mapping

from parlour.core.note import Legend
from parlour.core.tree import AnyNode
from parlour.match import AnyMatch

_TAGS = ("Caption", "Alt")
_KEY = re.compile(r"figure ([0-9]{1,9}) (.*)")
"""Of a field of `about`, in which release 2 kept them."""


def in_tags(match: AnyMatch) -> Legend:
    return Legend(*(match.tags.get(tag, "") for tag in _TAGS))


def set_tags(match: AnyMatch, legend: Legend) -> None:
    others = {name: value for name, value in match.tags.items() if name not in _TAGS}
    match.tags = others | {tag: text for tag, text in zip(_TAGS, legend, strict=True) if text}


def tagged_node(match: AnyMatch) -> AnyNode:
    """The one that a picture of the whole record shows."""
    return match.tree.root if match.goal else match.end


class Legends:
    """Those of an open record. Looking at it changes nothing; its first change takes them in."""

    def __init__(self, match: AnyMatch, about: Mapping[str, object]) -> None:
        self._match, self._tagged = match, tagged_node(match)
        self._beside: dict[AnyNode, Legend] = {}
        self.fields: dict[str, object] = {}
        """Those of `about` that hold any."""
        for field, words in about.items():
            if (key := _KEY.fullmatch(field)) and isinstance(words, dict):
                self.fields[field] = words
                texts = (words.get(name) for name in Legend._fields)
                if node := match.find(int(key[1]), key[2]):
                    self._beside[node] = Legend(*(t if isinstance(t, str) else "" for t in texts))

    def at(self, node: AnyNode) -> Legend:
        whole = in_tags(self._match) if node is self._tagged else Legend()
        return node.note.legend.over(self._beside.get(node, whole))

    def give(self, node: AnyNode, legend: Legend) -> None:
        if node is self._tagged and legend != in_tags(self._match):
            set_tags(self._match, Legend())
        self._beside.pop(node, None)
        node.note = node.note.with_legend(legend)

    def take_in(self, moving: bool = False) -> None:
        """Put into the notes whatever would otherwise pass to another node, as the lines change.

        With `moving`, notes are about to be copied to other nodes.
        """
        tagged = tagged_node(self._match)
        for node in (*self._beside, *[self._tagged] * (moving or tagged is not self._tagged)):
            self.give(node, self.at(node))
        if tagged is not self._tagged:
            set_tags(self._match, Legend())
            self._tagged = tagged
