"""A rules file: for each game a `Game` tag, and after it the rule tags to change."""

from collections.abc import Callable, Mapping

from parlour.core.errors import BadOption, BadRecord, Error, about_line
from parlour.core.house import House, Tags
from parlour.core.language import msg
from parlour.core.rules import AnyRules
from parlour.core.tags import known_name
from parlour.core.text import brief, listed
from parlour.records.scanner import scan_tags
from parlour.records.writer import tag_line

MAX_CHARACTERS = 20_000
"""Of one tag. Two hundred cards take a tenth of that."""

Lines = dict[str, tuple[str, int]]
"""Each tag's value and line."""


def read(text: str, find: Callable[[str], AnyRules]) -> dict[str, dict[str, str]]:
    """Each game's tags as the writer spells them, by its key. A refusal names its line."""
    games: dict[AnyRules, Lines] = {}
    for name, value, line in scan_tags(text):
        with about_line(line):
            if name == "Game":
                if (game := find(value)) in games:
                    raise BadRecord(
                        # Translators: Game is a tag's name, and stays as it is.
                        msg("{game} has a second Game tag: give its rules together", game=game.name)
                    )
                games[game] = {}
            elif not games:
                raise BadRecord(
                    # Translators: What is in square brackets stays as it is.
                    msg('{tag} needs a tag such as [Game "EVL"] before it', tag=brief(name))
                )
            elif name != "Format":
                tag = _house_tag(game, name)
                if len(value) > MAX_CHARACTERS:
                    raise BadRecord(
                        msg(
                            "{tag} may have at most {most:,} characters",
                            tag=tag,
                            most=MAX_CHARACTERS,
                        )
                    )
                if games[game].setdefault(tag, (value, line))[0] != value:
                    raise BadRecord(
                        msg("the tag {tag} is given twice, with different values", tag=tag)
                    )
    return {game.key: _checked(game, lines) for game, lines in games.items()}


def is_one(text: str, find: Callable[[str], AnyRules]) -> bool:
    """Rather than a record? It changes some rule, and has nothing that belongs to one game."""
    try:
        return all(name != "Format" for name, *_ in scan_tags(text)) and any(
            read(text, find).values()
        )
    except Error:
        return False


def write(house: House, names: Mapping[str, AnyRules]) -> str:
    def section(game: AnyRules, tags: Tags) -> str:
        return "".join(f"{tag_line(*tag)}\n" for tag in {"Game": game.name, **tags}.items())

    return "\n".join(section(names[key], tags) for key, tags in house.items())


def _house_tag(game: AnyRules, name: str) -> str:
    tag = known_name(name, game.rule_tags)
    if tag and tag in game.house_tags:
        return tag
    fields = {"tag": brief(name), "tags": listed(game.house_tags)}
    if tag:
        # Translators: To one single match, as its deal or a player's name does.
        raise BadOption(msg("{tag} belongs to one game: a rules file can set {tags}", **fields))
    raise BadOption(
        msg("{tag} is not a rule of {game}: a rules file can set {tags}", game=game.name, **fields)
    )


def _checked(game: AnyRules, lines: Lines) -> dict[str, str]:
    try:
        values = game.house_values({tag: value for tag, (value, _) in lines.items()})
    except BadOption as error:
        with about_line(lines[error.tag][1]):
            raise
    given = {*lines, *(game.edition_tags if lines.keys() & {*game.edition_tags} else ())}
    return {tag: text for tag, text in values.items() if tag in given}
