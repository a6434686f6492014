"""House rules: for each game, the rule tags that fill in what a new game leaves out."""

from collections.abc import Mapping

from parlour.core.rules import AnyRules

Tags = Mapping[str, str]
House = Mapping[str, Tags]
"""By each game's key."""


def filled(game: AnyRules, tags: Tags, house: Tags) -> dict[str, str]:
    """An edition is taken whole or not at all. Giving only its name also asks for it."""
    own_edition = any(tags[tag] != house.get(tag) for tag in game.edition_tags if tag in tags)
    unwanted = game.edition_tags if own_edition else ()
    return {tag: text for tag, text in house.items() if tag not in unwanted} | dict(tags)


def differences(game: AnyRules, wanted: Tags, *bases: Tags) -> dict[str, str]:
    """The fewest tags that give the `wanted` rules over each of these."""
    values = game.house_values(wanted)
    others = [game.house_values(base) for base in bases]
    tags = {tag for tag in values for other in others if values[tag] != other.get(tag)}
    if tags & {*game.edition_tags}:
        tags |= {*game.edition_tags}
    # Another edition brings other defaults.
    found = {tag: text for tag, text in values.items() if tag in tags}
    others = [game.house_values(filled(game, found, base)) for base in bases]
    tags |= {tag for tag in values for other in others if values[tag] != other.get(tag)}
    return {tag: text for tag, text in values.items() if tag in tags}
