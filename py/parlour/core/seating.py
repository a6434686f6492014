"""Who plays each seat, as links and blocks say it: "human", "bot3" or "bot2.5"."""

import re
from collections.abc import Sequence

from parlour.core.base_match import AnyBaseMatch
from parlour.core.bot import LEVELS
from parlour.core.errors import BadOption
from parlour.core.language import Message, msg, msgn
from parlour.core.levels import find_level, has_halves
from parlour.core.rules import AnyRules
from parlour.core.text import brief


def with_points(seats: str) -> str:
    """A list of seats in which "bot2,5" is "bot2.5", so that it can be split at its commas."""
    return re.sub(r"(?i)(?<=bot[0-9]),(?=[0-9])", ".", seats)


def seat_players(match: AnyBaseMatch, seats: Sequence[str]) -> None:
    if len(seats) != len(match.seats):
        raise BadOption(
            # Translators: "seats" is a key in a link, and stays as it is.
            msgn(
                "seats names {n} players, and this game has {total}",
                "seats names {n} players, and this game has {total}",
                len(seats),
                total=len(match.seats),
            )
        )
    for seat, player in enumerate(seats, 1):
        if player == "friend":
            raise BadOption(
                msg("a friend elsewhere can have a seat only in a new game, in the app itself")
            )
        level = player.startswith("bot") and find_level(match.game, player.removeprefix("bot"))
        if not level and player != "human":
            raise BadOption(_no_player(match.game, brief(player)))
        match.tags.pop(f"Bot{seat}", None)
        if level:
            match.tags[f"Bot{seat}"] = str(level)


def _no_player(game: AnyRules, text: str) -> Message:
    fields = {"text": text, "least": f"bot{LEVELS[0]}", "most": f"bot{LEVELS[-1]}"}
    if has_halves(game):
        # Translators: "seats" and "human" are written so in a link, and stay as they are.
        return msg(
            'seats has "{text}": each is human, or {least} to {most} in steps of 0.5', **fields
        )
    # Translators: "seats" and "human" are written so in a link, and stay as they are.
    return msg(
        'seats has "{text}": each is human, or {least} to {most} ({game} has no half levels)',
        game=game.name,
        **fields,
    )


def first_seat(seat: int, rematches: int, seats: int) -> int:
    """Where whoever has this seat sat in the first game. Each rematch moves everyone up by one."""
    return (seat - 1 + rematches) % seats + 1


def people_of(match: AnyBaseMatch) -> list[int]:
    return [seat for seat in match.seats if not match.level(seat)]


def players_of(match: AnyBaseMatch) -> list[str]:
    """The inverse of `seat_players`."""
    return [f"bot{level}" if (level := match.level(seat)) else "human" for seat in match.seats]
