"""Starting a match or an environment, reading a match, and asking a bot."""

import math
import random
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from parlour import games
from parlour.core.bot import finish
from parlour.core.errors import BadOption, IllegalMove, about
from parlour.core.house import House, filled
from parlour.core.language import msg
from parlour.core.levels import span
from parlour.core.tags import known_name, tag_text
from parlour.core.text import brief, storable
from parlour.match import AnyMatch, Match
from parlour.records.limits import MAX_BYTES, MOST_GROWTH

if TYPE_CHECKING:
    from parlour.environment.aec import Environment


def new(game: str, *, seed: int | None = None, **options: object) -> AnyMatch:
    """Start a match. Options are a record's tags in snake_case; `seed` fixes the deal."""
    return new_under({}, game, seed, options)


def new_under(house: House, game: str, seed: int | None, options: Mapping[str, object]) -> AnyMatch:
    """House rules fill in the options that are not given."""
    rules = games.find(str(game))
    tags = {}
    for key, value in options.items():
        name = known_name(key, rules.rule_tags)
        if name is None:
            raise BadOption(msg('{game} has no option "{key}"', game=rules.name, key=brief(key)))
        if value is not None:
            tags[name] = storable(tag_text(value))
    return Match(rules, rules.deal(filled(rules, tags, house.get(rules.key, {})), _random(seed)))


def puzzles(game: str) -> list[AnyMatch]:
    """Parlour's own, easiest first. Each has a `Goal`, and a solution as its moves."""
    found = map(load, games.find(str(game)).course.puzzles.values())
    return sorted(found, key=lambda puzzle: int(puzzle.tags["Rating"]))


def env(
    game: str,
    *,
    seed: int | None = None,
    reward: str = "result",
    max_moves: int | None = None,
    render_mode: str | None = None,
    **options: object,
) -> "Environment":
    """A PettingZoo AEC environment, with the options of `new`. It needs the extra `env`."""
    try:
        from parlour.environment.aec import Environment
    except ModuleNotFoundError as error:
        advice = 'in Parlour’s folder, run pip install ".[env]"'
        raise ModuleNotFoundError(
            f"parlour.env needs the extra env, which brings {error.name}: {advice}", name=error.name
        ) from None
    deal = partial(new, game, seed=None, **options)
    return Environment(deal, seed, reward, max_moves, render_mode)


def load(text: str) -> AnyMatch:
    """Read a record, as written by Parlour or as pasted from a mail, a chat or a blog."""
    return load_under({}, text)


def load_under(house: House, text: str, unplayed: House | None = None) -> AnyMatch:
    """House rules fill in a hand-written record, which is one with no `Format` tag.

    If it only sets up a new game, with no moves and no goal, it takes any `unplayed` instead.
    """
    from parlour.records import scanner  # Slow to load, and a new game does without it.

    written = scanner.scan(text, games.WORD_MOVES)
    game = games.find(written.tags["Game"])
    if "Format" not in written.tags and (house or unplayed):
        own = {known_name(n, game.rule_tags) or n: value for n, value in written.tags.items()}
        is_new = len(written.entries) == 1 and "Goal" not in own
        rules = (unplayed if is_new and unplayed is not None else house).get(game.key, {})
        written.tags.update({n: v for n, v in filled(game, own, rules).items() if n not in own})
    match = Match.from_record(game, written)
    if len(text) > MAX_BYTES // MOST_GROWTH:
        # Translators: Of a record. A colon follows, and then why it is too large.
        with about(msg("written out in full")):
            match.record()
    return match


def load_whole(text: str) -> AnyMatch:
    return whole(load(text))


def whole(match: AnyMatch) -> AnyMatch:
    """For the app, which cannot play a record that a program has taken from `seen_by`."""
    if match.game.has_unseen(match.current):
        raise BadOption(msg("this record has unseen cards, written ?, so only Python can open it"))
    return match


def best_move(
    match: AnyMatch, level: float = 6, seconds: float | None = None, seed: int = 0
) -> str:
    """A bot's move for the seat to play, from what that seat can see.

    Without `seconds` a level does a fixed amount of work, and a seed always gives the same move.
    """
    check_request(match, seconds)
    if not isinstance(level, int | float) or level not in match.game.levels:
        raise BadOption(f"level must be from {span(match.game)}, not {level!r}")
    _random(seed)
    if match.to_move is None:
        raise IllegalMove(msg("the game is over"))
    match.check_seen()
    advice = finish(match.game.bot.choose(match.history(match.to_move), level, seed, seconds))
    return str(advice.moves[0])


def check_request(match: object, seconds: object = None) -> None:
    if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds < math.inf):
        raise BadOption(f"seconds must be a number above 0, not {seconds!r}")
    if not isinstance(match, Match):
        raise BadOption(f"a bot needs a match, not {type(match).__name__}")


def _random(seed: int | None) -> random.Random:
    try:
        return random.Random(seed)
    except TypeError:
        raise BadOption(f"seed must be a whole number, not {type(seed).__name__}") from None
