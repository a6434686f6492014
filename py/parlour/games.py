"""The table of games."""

from parlour.core.errors import BadOption
from parlour.core.game import AnyGame
from parlour.core.text import brief, plain
from parlour.evenglow import Evenglow
from parlour.evl import Evl

GAMES: dict[str, AnyGame] = {"evl": Evl(), "evenglow": Evenglow()}


def find(name: str) -> AnyGame:
    game = GAMES.get(plain(name).strip().lower())
    if game is None:
        known = " and ".join(game.name for game in GAMES.values())
        raise BadOption(f'Game "{brief(name)}" is not played here: Parlour knows {known}')
    return game
