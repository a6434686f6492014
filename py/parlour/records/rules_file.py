"""A rules file: for each game a `Game` tag, and after it the rule tags to change."""

from collections.abc import Callable, Mapping

from parlour.core.errors import BadOption, BadRecord, about
from parlour.core.house import House, Tags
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
        with about(f"line {line}"):
            if name == "Game":
                if (game := find(value)) in games:
                    raise BadRecord(f"{game.name} has a second Game tag: give its rules together")
                games[game] = {}
            elif not games:
                raise BadRecord(f'{brief(name)} needs a tag such as [Game "EVL"] before it')
            elif name != "Format":
                tag = _house_tag(game, name)
                if len(value) > MAX_CHARACTERS:
                    raise BadRecord(f"{tag} may have at most {MAX_CHARACTERS:,} characters")
                if games[game].setdefault(tag, (value, line))[0] != value:
                    raise BadRecord(f"the tag {tag} is given twice, with different values")
    return {game.key: _checked(game, lines) for game, lines in games.items()}


def write(house: House, names: Mapping[str, AnyRules]) -> str:
    def section(game: AnyRules, tags: Tags) -> str:
        return "".join(f"{tag_line(*tag)}\n" for tag in {"Game": game.name, **tags}.items())

    return "\n".join(section(names[key], tags) for key, tags in house.items())


def _house_tag(game: AnyRules, name: str) -> str:
    tag = known_name(name, game.rule_tags)
    if tag is None or tag not in game.house_tags:
        why = "belongs to one game" if tag else f"is not a rule of {game.name}"
        raise BadOption(f"{brief(name)} {why}: a rules file can set {listed(game.house_tags)}")
    return tag


def _checked(game: AnyRules, lines: Lines) -> dict[str, str]:
    try:
        values = game.house_values({tag: value for tag, (value, _) in lines.items()})
    except BadOption as error:
        with about(f"line {lines[error.tag][1]}"):
            raise
    given = {*lines, *(game.edition_tags if lines.keys() & {*game.edition_tags} else ())}
    return {tag: text for tag, text in values.items() if tag in given}
