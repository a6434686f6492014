"""What the oldest browsers know of CSS, and what a style sheet uses beyond that.

oldest_css.json is drawn from MDN's browser-compat-data (CC0). When `pages.OLDEST` changes, run
`python -m e2e.oldest_css DATA` with the data.json of the npm package @mdn/browser-compat-data.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import tinycss2

from parlour.site.pages import OLDEST

TABLE = Path(__file__).with_suffix(".json")

UNLISTED = "minmax() repeat() format() fit-content() % px pt s ms fr"
"""As old as the properties that take them, so the data has no entries of their own."""

UNITS = {
    "container_query_length_units": "cqw cqh cqi cqb cqmin cqmax",
    "viewport_percentage_units_dynamic": "dvw dvh",
    "viewport_percentage_units_large": "lvw lvh",
    "viewport_percentage_units_small": "svw svh",
}


def lacking(sheet: str) -> set[str]:
    """Names that are not known to work in all of them, and keywords that are known not to."""
    table = json.loads(TABLE.read_text("utf-8"))
    assert table["browsers"] == list(OLDEST), "oldest_css.json is for other browsers"
    used = set(_in_rules(tinycss2.parse_stylesheet(sheet)))
    keywords = {feature for feature in used if "=" in feature}
    unknown = used - keywords - {*table["known"].split(), *UNLISTED.split()}
    return unknown | (keywords & {*table["too new"].split()})


def _in_rules(nodes, in_style=False, descriptors="") -> Iterator[str]:
    for node in nodes:
        assert node.type != "error", node.message
        if node.type == "declaration":
            if not node.name.startswith("--"):
                yield descriptors + node.name
            yield from _in_value(node.value, node.name)
        elif node.type == "qualified-rule":
            yield from [":nesting"] * in_style
            yield from _in_selector(node.prelude)
            yield from _in_rules(tinycss2.parse_blocks_contents(node.content), True)
        elif node.type == "at-rule":
            yield (rule := f"@{node.at_keyword}")
            yield from [":nesting"] * in_style
            yield from _in_value(node.prelude, rule)
            if rule == "@media":
                features = re.findall(
                    r"\((?:min-|max-)?([a-z-]+)", tinycss2.serialize(node.prelude)
                )
                yield from (f"@media/{feature}" for feature in features)
            inside = tinycss2.parse_blocks_contents(node.content or [])
            yield from _in_rules(inside, in_style, f"{rule}/" * (rule == "@font-face"))


def _in_selector(tokens) -> Iterator[str]:
    for before, token in zip([None, *tokens], tokens, strict=False):
        if before == ":" and token.type in ("ident", "function"):
            yield f":{token.name if token.type == 'function' else token.value}"
        yield from _in_selector(getattr(token, "arguments", []))


def _in_value(tokens, owner) -> Iterator[str]:
    for token in tokens:
        if token.type == "function":
            yield f"{token.name}()"
        elif token.type == "dimension":
            yield token.unit
        elif token.type == "ident":
            yield f"{owner}={token.value}"
        yield from _in_value(getattr(token, "arguments", getattr(token, "content", [])), owner)


def _spellings(name, entry) -> set[str]:
    """Those, prefixed or not, under which every one of the browsers has a feature."""
    oldest = dict(browser.lower().split() for browser in OLDEST)
    found = []
    for browser, version in (oldest | {"safari_ios": oldest["safari"]}).items():
        support = entry["__compat"]["support"][browser]
        found.append(
            {
                way.get("alternative_name", way.get("prefix", "") + name)
                for way in (support if isinstance(support, list) else [support])
                if _number(way["version_added"]) <= _number(version)
                and _number(way.get("version_removed")) > _number(version)
                and not way.get("flags")
            }
        )
    return set.intersection(*found)


def _number(version) -> list[int]:
    return [*map(int, re.findall(r"\d+", version or ""))] or [9999]


def _table(data):
    def children(entry):
        return [(name, child) for name, child in entry.items() if "__compat" in child]

    def add(form, entry):
        for name, child in children(entry):
            spellings = " ".join(UNITS.get(each, each) for each in _spellings(name, child))
            known.update(form.format(each) for each in spellings.split() if "_" not in each)

    css, known, too_new = data["css"], set(), set()
    types, rules = css["types"], css["at-rules"]
    add("{}", css["properties"])
    add(":{}", css["selectors"])
    add("@{}", rules)
    for rule in ("media", "font-face"):
        add(f"@{rule}/{{}}", rules[rule])
    add("{}()", types)
    for kind in ("basic-shape", "color", "gradient", "image"):
        add("{}()", types[kind])
    for kind in ("easing", "filter", "transform"):
        add("{}()", types[f"{kind}-function"])
    for kind in ("length", "angle", "resolution"):
        add("{}", types[kind])
    for name, entry in children(css["properties"]):
        for word, child in children(entry) if name in known else ():
            if "_" not in word and word not in _spellings(word, child):
                too_new.add(f"{name}={word}")
    return {
        "source": f"@mdn/browser-compat-data {data['__meta']['version']}",
        "browsers": OLDEST,
        "known": " ".join(sorted(known)),
        "too new": " ".join(sorted(too_new)),
    }


if __name__ == "__main__":
    table = _table(json.loads(Path(sys.argv[1]).read_bytes()))
    TABLE.write_text(json.dumps(table, indent=1) + "\n", "utf-8")
