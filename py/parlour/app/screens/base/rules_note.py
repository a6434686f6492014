"""The one quiet sentence by a board that says how its rules stand to the house rules."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from parlour.app.storage.house import HouseRules
from parlour.core.language import tr, worded
from parlour.drawing.markup import render
from parlour.game import AnyGame
from parlour.match import AnyMatch

Items = tuple[tuple[str, str], ...]


def rules_note(rules: HouseRules, match: AnyMatch, kind: str) -> Markup | None:
    """`kind` is "local" or "distant" for a game."""
    house = rules.changes(match.game)
    if not house and kind != "distant":
        return None
    return _note(match.game, tuple(house.items()), tuple(match.rule_tags.items()), kind)


@worded
@lru_cache(maxsize=4)
def _note(game: AnyGame, house: Items, rule_tags: Items, kind: str) -> Markup | None:
    values = game.house_values(tags := dict(rule_tags))
    felt = [(tag, text) for tag, text in house if tag in (*tags, *game.edition_tags)]
    if values == game.house_values({}):
        said = tr("The standard rules apply here, not the house rules.") * bool(felt)
    elif felt and all(values.get(tag) == text for tag, text in felt):
        said = tr("This game has house rules, and is not rated.") * bool(kind)
    elif kind == "distant":
        # Translators: More is the button that opens a game's menu.
        said = tr("This table has rules of its own, which More lists.")
    else:
        said = tr("The rules here are not the house rules.") * bool(felt)
    return render(h.p(".rules-note")[said]) if said else None
