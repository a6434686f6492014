"""The table of games."""

import importlib
from collections.abc import Iterator, Mapping

from parlour.core.errors import BadOption
from parlour.core.language import msg
from parlour.core.text import brief, listed, plain
from parlour.game import AnyGame

_FOLDERS = {"evl": ("pass",), "evenglow": ("done",)}
"""Each game's folder, with its moves that are a plain word, which must not be read as prose."""

WORD_MOVES = {word for words in _FOLDERS.values() for word in words}


class _Games(Mapping[str, AnyGame]):
    """Each is imported when it is first asked for, so one game starts without the other."""

    def __getitem__(self, key: str) -> AnyGame:
        if key not in _FOLDERS:
            raise KeyError(key)
        game: AnyGame = importlib.import_module(f"parlour.{key}").GAME
        return game

    def __iter__(self) -> Iterator[str]:
        return iter(_FOLDERS)

    def __len__(self) -> int:
        return len(_FOLDERS)


GAMES = _Games()


def find(name: str) -> AnyGame:
    game = GAMES.get(plain(name).strip().lower())
    if game is None:
        known = listed(game.name for game in GAMES.values())
        raise BadOption(
            # Translators: Game is a tag's name, and stays as it is.
            msg(
                'Game "{text}" is not played here: Parlour knows {games}',
                text=brief(name),
                games=known,
            )
        )
    return game
