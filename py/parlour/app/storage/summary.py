"""What a list shows of a stored record. It holds facts, and its words are made as it is drawn."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from parlour.app.storage import origin
from parlour.app.storage.store import typed
from parlour.core.base_match import Result, result_at
from parlour.core.language import noun
from parlour.core.note import BLANK
from parlour.core.text import count, isolated, listed
from parlour.drawing import words
from parlour.games import GAMES
from parlour.match import AnyMatch

NOUNS = {
    "game": noun("record", "game | a: a game"),
    "study": noun("record", "study | a: a study"),
    "sheet": noun("record", "score sheet | a: a score sheet"),
}
_FAULTS = {"damaged": "A damaged {}", "newer": "A {} from a newer Parlour"}
_FILED = ("time", "private_name", "seat", "live", "awaited", "news", "unused", "foreign")
_NOT_CACHED = ("name", "fault", "why", *_FILED)
NEWS = {
    "request": "Someone asks for a seat",
    "draw": "You are offered a draw",
    "back": "You are asked for a take-back",
    "again": "You are offered a rematch",
    "unsent": "Not sent yet",
    "asking": "Waiting to be given your seat",
    "refused": "You were not given the seat",
    "unseated": "You no longer have a seat",
    "result": "The game has ended",
    "rematch": "The rematch has begun",
    "unconfirmed": "Your seat is not confirmed yet",
    "free": "A seat is still free",
    "offered": "Your offer waits for an answer",
}
"""What there may be to say of a distant game, beyond whose move it is."""
_TO_LOOK_AT = ("request", "unsent", "unseated", "result", "rematch")


class Summary(NamedTuple):
    name: str
    """What it is stored as."""
    checksum: int = 0
    game: str = ""
    title: str = ""
    players: tuple[words.Player, ...] = ()
    moves: int = 0
    """As they are numbered."""
    notes: int = 0
    side_lines: int = 0
    to_move: int = 0
    scores: tuple[int, ...] = ()
    result: Result | None = None
    assisted: bool = False
    position: tuple[tuple[str, str], ...] = ()
    """Rule tags that give the present position, for a thumbnail."""
    time: int = 0
    """Milliseconds since 1970."""
    private_name: str = ""
    seat: int = 0
    """Its owner's, in a game with friends elsewhere."""
    live: bool = False
    """Such a game is in play, so it is not to be analysed or exported."""
    awaited: bool = False
    """It is its owner's move there, or they have an offer to answer."""
    news: str = ""
    unused: bool = False
    """Nobody was invited to it."""
    foreign: bool = False
    """None of it was played here."""
    fault: str = ""
    """Either damaged or newer, for a record that cannot be read; `why` has the reader's reason."""
    why: str = ""

    @classmethod
    def of(cls, name: str, checksum: int, match: AnyMatch) -> Self:
        nodes, view = list(match.tree.root.walk()), match.game.view
        scoring = view.scoring if name.startswith("sheet:") else None
        scored = scoring.open(match.rule_tags | match.tags) if scoring else match
        return cls(
            name,
            checksum,
            match.game.key,
            match.tags.get("Title", ""),
            words.players(match),
            match.end.turn,
            sum(node.note != BLANK for node in nodes),
            sum(not node.children for node in nodes) - 1,
            match.to_move or 0,
            tuple(scored.scores()),
            result_at(match, match.end),
            "Assisted" in match.tags,
            tuple(match.game.tags_at(match.current).items()),
        )

    @classmethod
    def read(cls, name: str, text: str) -> Self | None:
        """None unless it is whole enough to be put into words and counted."""
        try:
            fields: Any = {key: _as_tuples(value) for key, value in json.loads(text).items()}
            fields["players"] = tuple(words.Player(*player) for player in fields["players"])
            fields["result"] = fields["result"] and Result(*fields["result"])
            summary = cls(name, **fields)
            numbers = (summary.moves, summary.notes, *summary.scores)
            whole = all(type(number) is int for number in numbers) and summary.game in GAMES
            whole = whole and {0, *GAMES[summary.game].levels}.issuperset(summary.levels)
            hash(summary)
            return summary if whole and summary.heading.casefold() and summary.state else None
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            return None

    def facts(self) -> dict[str, Any]:
        """The inverse of `read`."""
        return {key: value for key, value in self._asdict().items() if key not in _NOT_CACHED}

    def filed(self, about: Mapping[str, Any]) -> Self:
        defaults = {"seats": [], "live": False, "turn": False, "news": "", "unused": False}
        seats, live, turn, news, unused = typed(about, defaults).values()
        seat = seats[0] if len(seats) == 1 and seats[0] in range(1, len(self.players) + 1) else 0
        filed = self._replace(time=about["time"], private_name=about["name"], seat=int(seat))
        filed = filed._replace(foreign=origin.is_foreign(about))
        return filed._replace(live=live, awaited=turn, news=news * (news in NEWS), unused=unused)

    @property
    def wants_attention(self) -> bool:
        return self.awaited or self.news in _TO_LOOK_AT

    @property
    def kind(self) -> str:
        return self.name.partition(":")[0]

    @property
    def levels(self) -> tuple[float, ...]:
        return tuple(player.level for player in self.players)

    @property
    def names(self) -> tuple[str, ...]:
        alone = self.kind == "game" and self.levels.count(0) == 1
        alone &= not (self.foreign and self.result)
        you = self.levels.index(0) + 1 if alone else self.seat or None
        return words.names(GAMES[self.game].view, self.players, you)

    @property
    def heading(self) -> str:
        if self.fault:
            return self.private_name or _FAULTS[self.fault].format(NOUNS[self.kind])
        if self.private_name or self.title:
            return isolated(self.private_name or self.title)
        if self.kind == "game" or any(map(any, self.players)):
            return " v ".join(self.names)
        return f"{GAMES[self.game].name} {NOUNS[self.kind]}"

    @property
    def state(self) -> str:
        if self.kind == "study":
            counts = ((self.notes, "note"), (self.side_lines, "side line"))
            return listed(count(*pair) for pair in counts if pair[0]).capitalize() or "No notes yet"
        if self.kind == "sheet":
            return ", ".join(
                f"{n}: {s}"
                for n, s in zip(self.names, self.scores[: len(self.players)], strict=False)
            )
        return " · ".join(self.states)

    @property
    def states(self) -> list[str]:
        """A game's news, and how it stands unless the news makes that untrue."""
        news, scores = [NEWS[self.news]] if self.news else [], "–".join(map(str, self.scores))
        if self.result:
            return [*news, words.outcome(self.result, self.names)]
        if self.live and self.awaited and self.news not in ("draw", "back"):
            return [*news, f"Your turn, {scores}"]
        if self.news in ("", "rematch", "request"):
            return [*news, f"{self.names[self.to_move - 1]} to move, {scores}"]
        return news


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
