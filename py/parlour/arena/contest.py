"""Many games between the same players, who take each seat in turn on the same deals."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from queue import SimpleQueue
from typing import NamedTuple

from tqdm import tqdm

from parlour.arena import referee
from parlour.arena.estimates import Estimate, mean, share
from parlour.arena.players import Level, named
from parlour.arena.process import Apart
from parlour.arena.ratings import Scored, rating
from parlour.arena.referee import Forfeit, Player
from parlour.core.errors import BadOption
from parlour.core.language import ENGLISH
from parlour.core.tags import known_name
from parlour.core.text import brief, listed
from parlour.games import find

USUAL_GAMES = 100
MAX_GAMES = 1_000_000
"""Each seed has this many deals to itself."""
MAX_JOBS = 256
MAX_SECONDS = 86_400


class Played(NamedTuple):
    number: int
    """From 1."""
    seats: tuple[int, ...]
    """Each player's seat, in the order in which they were given."""
    winners: list[int]
    scores: list[int]
    plies: int
    record: str
    forfeit: Forfeit | None

    def result(self, seat: int) -> float:
        return referee.result(self.winners, seat)


class Standing(NamedTuple):
    name: str
    wins: int
    draws: int
    """Every win that was shared."""
    losses: int
    forfeits: int
    """They are among the losses."""
    score: Estimate | None
    points: Estimate | None
    """The game's own points, over the games that nobody forfeited."""


class Rated(NamedTuple):
    player: int
    """Its index among the players."""
    rating: Estimate


class Contest:
    """`Contest("evl", ["mybot.py", "level3"], games=20).run()` gives each player's standing.

    A player is a name, or a `Player` that can be pickled. `seconds` is for those that are names.
    """

    def __init__(
        self,
        game: str,
        players: Sequence[str | Player],
        *,
        games: int | None = None,
        seed: int = 0,
        options: Mapping[str, object] = {},
        seconds: float | None = None,
    ) -> None:
        self.game, seats = find(game), len(players)
        if seats not in self.game.seat_counts:
            counts = listed(map(str, self.game.seat_counts), "or")
            raise BadOption(f"{self.game.name} needs {counts} players, one a seat, not {seats}")
        self.games = USUAL_GAMES + -USUAL_GAMES % seats if games is None else games
        _check_range("games", self.games, 1, MAX_GAMES)
        _check_range("seed", seed, 0, 2**64)
        if seconds is not None and not 0 < seconds <= MAX_SECONDS:
            raise BadOption(f"seconds must be above 0 and at most {MAX_SECONDS:,}, not {seconds}")
        self.seed = seed
        self.options = {self._rule(key): value for key, value in options.items()}
        first = referee.start(game, seats, 0, self.options)
        if len(first.seats) != seats:
            given = _count(seats, "player")
            raise BadOption(f"the options make {_count(len(first.seats), 'seat')}, for {given}")
        if first.to_move is None:
            raise BadOption("with these options the game is over before a player can move")
        self.standard = first.rule_tags == referee.start(game, seats, 0).rule_tags
        """Whether the rules are those under which the levels were rated."""
        self.seconds = seconds
        self.players = [named(self.game, p, seconds) if isinstance(p, str) else p for p in players]
        self.played: list[Played] = []
        """The games that have ended, in order. They are here even if `run` was interrupted."""

    def _rule(self, key: str) -> str:
        name = known_name(key.replace("-", "_"), self.game.rule_tags)
        if name is None or name not in self.game.rule_tags:
            usual = listed(option.tag.lower() for option in self.game.options)
            raise BadOption(f'{self.game.name} has no option "{brief(key)}": it has {usual}')
        return name

    def run(
        self,
        jobs: int = 1,
        on_game: Callable[[Played], object] = lambda _: None,
        only: Iterable[int] | None = None,
    ) -> list[Standing]:
        """Play `jobs` games at a time, under a progress bar if standard error is a terminal.

        `only` has the numbers of the games to play. Several threads read it, so it is no generator.
        """
        _check_range("jobs", jobs, 1, MAX_JOBS)
        self.played = []
        # A table is a thread that referees, and a process for each player.
        tables = [[Apart(player) for player in self.players] for _ in range(min(jobs, self.games))]
        numbers = iter(range(1, self.games + 1) if only is None else only)
        ended: SimpleQueue[Played | Exception | None] = SimpleQueue()
        stop = threading.Event()
        threads = [
            threading.Thread(target=self._referee, args=(table, numbers, ended, stop), daemon=True)
            for table in tables
        ]
        label = " v ".join(map(str, self.players))
        try:
            with tqdm(desc=label, total=self.games, unit="game", leave=False, disable=None) as bar:
                for thread in threads:
                    thread.start()
                for _ in threads:
                    while played := ended.get():
                        if isinstance(played, Exception):
                            raise played
                        self.played.append(played)
                        on_game(played)
                        bar.update()
        finally:
            stop.set()
            for player in (player for table in tables for player in table):
                player.cancel()
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join()
            self.played.sort()
        return self.standings()

    def _referee(
        self,
        table: Sequence[Apart],
        numbers: Iterator[int],
        ended: SimpleQueue[Played | Exception | None],
        stop: threading.Event,
    ) -> None:
        try:
            while not stop.is_set() and (number := next(numbers, 0)):
                ended.put(self._play(number, table))
        except Exception as error:
            ended.put(error)
        finally:
            for player in table:
                player.close()
            ended.put(None)

    def _play(self, number: int, table: Sequence[Apart]) -> Played:
        size = len(table)
        deal, shift = divmod(number - 1, size)
        seed = self.seed * MAX_GAMES + deal
        seats = tuple((index + shift) % size + 1 for index in range(size))
        match = referee.start(self.game.key, size, seed, self.options)
        seated = [table[seats.index(seat)] for seat in match.seats]
        for seat, apart in enumerate(seated, 1):
            match.tags |= apart.player.tags(seat)
        forfeit = referee.play_out(match, seated, seed)
        outcome = match.winners() or [], match.scores(), match.end.ply
        return Played(number, seats, *outcome, match.record(), forfeit)

    def standings(self) -> list[Standing]:
        """In the order in which the players were given."""
        return [self._standing(index) for index in range(len(self.players))]

    def rated(self) -> Rated | None:
        """The rating of a player that has met one level, under the standard rules."""
        match self.players:
            case [Level(), Level()]:
                return None
            case [_, Level(level)]:
                index = 0
            case [Level(level), _]:
                index = 1
            case _:
                return None
        if not (self.standard and self.played):
            return None
        games = [Scored(game.seats[index], game.result(game.seats[index])) for game in self.played]
        ladder = self.game.ladder
        return Rated(index, rating(games, ladder.ratings[level], ladder.edge))

    def _standing(self, index: int) -> Standing:
        games = [(game, game.seats[index]) for game in self.played]
        results = [game.result(seat) for game, seat in games]
        points = [game.scores[seat - 1] for game, seat in games if not game.forfeit]
        return Standing(
            name=str(self.players[index]),
            wins=results.count(1),
            draws=sum(0 < result < 1 for result in results),
            losses=results.count(0),
            forfeits=sum(game.forfeit.seat == seat for game, seat in games if game.forfeit),
            score=share(results) if results else None,
            points=mean(points) if points else None,
        )


def _check_range(name: str, value: int, least: int, most: int) -> None:
    if not (isinstance(value, int) and least <= value <= most):
        raise BadOption(f"{name} must be a whole number from {least} to {most:,}, not {value!r}")


def _count(number: int, noun: str) -> str:
    return f"{ENGLISH.field(number, 'words')} {noun}{'s' * (number != 1)}"
