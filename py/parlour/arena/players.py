"""The players that have a name: `random`, `level3` and `mybot.py`."""

import random
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from types import ModuleType

from parlour.arena.referee import Fault, Player
from parlour.core.bot import finish, hurried
from parlour.core.errors import BadOption
from parlour.core.levels import find_level, span
from parlour.core.text import brief
from parlour.game import AnyGame
from parlour.match import AnyMatch


def named(game: AnyGame, name: str, seconds: float | None = None) -> Player:
    """A built-in name wins over a file's: the file is `./random`."""
    word = name.lower()
    if word == "random":
        return AtRandom()
    if word.startswith("level") and (level := find_level(game, word.removeprefix("level"))):
        return Level(level, seconds)
    path = Path(name).expanduser()
    if not path.is_file():
        built_in = f"random, or {span(game, 'level')}"
        raise BadOption(f'there is no file "{brief(name, 200)}": a player is a file, {built_in}')
    return BotFile(name, path, seconds)


class AtRandom(Player):
    def __str__(self) -> str:
        return "random"

    def moves(self, match: AnyMatch, seed: int) -> list[str]:
        return [random.Random(f"{seed} move {match.end.ply}").choice(match.legal_moves())]


@dataclass(frozen=True)
class Level(Player):
    """It does its level's fixed work. At `seconds` it stops early, and so never forfeits."""

    level: float
    seconds: float | None = None

    def __str__(self) -> str:
        return f"level{self.level}"

    def tags(self, seat: int) -> dict[str, str]:
        return super().tags(seat) | {f"Bot{seat}": str(self.level)}

    def moves(self, match: AnyMatch, seed: int) -> tuple[object, ...]:
        seat = match.to_move or 0
        thinking = match.game.bot.choose(match.history(seat), self.level, 2 * seed + seat, None)
        if self.seconds:
            thinking = hurried(thinking, self.seconds, perf_counter)
        return finish(thinking).moves


class BotFile(Player):
    """A file with `choose(match, rng)`. It takes its process over, so it plays only in its own.

    Each game runs the file afresh, with the modules beside it. What a bot remembers then cannot
    depend on which games its process happened to play before.
    """

    def __init__(self, name: str, path: Path, limit: float | None = None) -> None:
        self.name, self.path, self.limit = name, path.resolve(), limit
        self.source = path.read_bytes()
        self._others: set[str] | None = None
        """The modules that were loaded before the bot first was."""

    def __str__(self) -> str:
        return self.name

    def sit(self, seed: int, seat: int) -> None:
        if self._others is None:
            self._others = set(sys.modules)
            sys.path.insert(0, str(self.path.parent))
            sys.argv = [self.name]
        loaded = sys.modules.keys() - self._others
        own = {name.split(".")[0] for name in loaded if self._is_beside(name)}
        for name in loaded:
            if name.split(".")[0] in own:
                del sys.modules[name]
        # Neither is the deal's own seed, with which `sample` could draw the real deck.
        self._rng = random.Random(f"{seed} seat {seat}")
        random.seed(f"{seed} module {seat}")

        name = self.path.stem if self.path.stem not in self._others else "__bot__"
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(self.path)
        exec(compile(self.source, self.path, "exec"), vars(module))
        if not callable(getattr(module, "choose", None)):
            raise Fault("has no function choose(match, rng)")
        self._choose = module.choose

    def _is_beside(self, name: str) -> bool:
        file = getattr(sys.modules[name], "__dict__", {}).get("__file__")
        if not (isinstance(file, str) and Path(file).is_relative_to(self.path.parent)):
            return False
        # A library in a virtual environment under the bot's folder is not the bot's.
        return Path(Path(file).relative_to(self.path.parent).parts[0]).stem == name.split(".")[0]

    def moves(self, match: AnyMatch, seed: int) -> list[str]:
        position, started = match.current, perf_counter()
        answer = self._choose(match, self._rng)
        if self.limit and perf_counter() - started > self.limit:
            raise Fault(too_slow(self.limit))
        if isinstance(answer, str) or type(answer) in map(type, position.legal_moves()):
            return [str(answer)]
        shown = re.sub(" at 0x[0-9a-fA-F]+", "", repr(answer))
        raise Fault(f"returned {brief(shown)}, which is not a move")


def too_slow(limit: float) -> str:
    return f"took more than {limit:g} s"
