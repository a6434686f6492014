"""A person's own mistakes, which come back until they are solved at the first try.

The journal says when. The moves are kept beside the game, and go with it when it is deleted.
"""

import datetime
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from parlour.app import dates
from parlour.app.storage.journal import Journal, MistakeTry, Reviewed
from parlour.app.storage.library import Library
from parlour.games import GAMES

FIELD = "mistakes"
PER_GAME = 3
WAITS = (1, 7, 30)
"""Days from the review, and then from each miss. The last is used again."""
PER_DAY = 10
"""No more than this are listed at once."""


class Due(NamedTuple):
    game: str
    id: str
    """The reviewed game's."""
    key: str
    ply: int
    misses: int
    day: int
    """When it comes back, as an ordinal."""

    @property
    def name(self) -> str:
        return f"{self.id}.{self.ply}"

    def tried(self, journal: Journal, right: bool) -> None:
        journal.add(self.game, MistakeTry(f"{self.name}.{self.misses}", right=right))

    def was_solved(self, journal: Journal) -> bool:
        """At the try that counts, which may have been another tab's."""
        first = journal.entries(MistakeTry, self.game).get(f"{self.name}.{self.misses}")
        return bool(first and first.right)

    def kept(self, library: Library) -> tuple[str, Mapping[str, Any]] | None:
        """The game's name, and what is beside it. A rematch may have moved a distant one."""
        for name in dict.fromkeys((f"game:{self.key or self.id}", f"game:{self.id}")):
            found = library.text(name) and library.about(name).get(FIELD)
            if isinstance(found, dict) and found.get("id") == self.id:
                return name, found
        return None


def wait_after(misses: int) -> int:
    return WAITS[min(misses, len(WAITS) - 1)]


def unsolved(journal: Journal, game: str) -> Iterator[Due]:
    tries = journal.entries(MistakeTry, game)
    for review in journal.entries(Reviewed, game).values():
        for ply in filter(str.isdecimal, review.plies.split(".")):
            misses, since = 0, review.time
            while (last := tries.get(f"{review.id}.{ply}.{misses}")) and not last.right:
                misses, since = misses + 1, last.time
            if not last:
                day = datetime.date.fromtimestamp(since).toordinal() + wait_after(misses)
                yield Due(game, review.id, review.key, int(ply), misses, day)


def due(journal: Journal, library: Library) -> list[Due]:
    """Those that have come back most lately first, since their games are best remembered."""
    today, found = dates.today().toordinal(), []
    given = today, len(library.names("game"))  # A game may have come, or come back.
    for game in GAMES:

        def work(game: str = game) -> dict[str, Any]:
            ready = sorted(
                (m for m in unsolved(journal, game) if m.day <= today), key=lambda m: -m.day
            )
            return {"due": list(islice((m for m in ready if m.kept(library)), PER_DAY))}

        listed = journal.cached("mistakes", game, (Reviewed, MistakeTry), work, given)["due"]
        found += [mistake for mistake in map(Due._make, listed) if mistake.kept(library)]
    return sorted(found, key=lambda mistake: -mistake.day)[:PER_DAY]
