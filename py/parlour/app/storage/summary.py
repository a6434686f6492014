"""What a list shows of a stored record. It holds facts, and its words are made as it is drawn."""

import contextlib
import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from parlour.app.storage import origin
from parlour.app.storage.store import typed
from parlour.core.base_match import Result, result_at
from parlour.core.language import ENGLISH, inflected, msg, msgn, noun, spoken, tr, trc
from parlour.core.note import BLANK
from parlour.core.text import isolated, listed
from parlour.drawing import words
from parlour.games import GAMES
from parlour.match import AnyMatch
from parlour.titles import shown_title

NOUNS = {
    "game": noun("record", "game | a: a game"),
    "study": noun("record", "study | a: a study"),
    "sheet": noun("record", "score sheet | a: a score sheet"),
}
_FAULTS = {"damaged": msg("A damaged {record}"), "newer": msg("{record:A} from a newer Parlour")}
_FILED = ("time", "private_name", "seat", "live", "awaited", "news", "unused", "foreign")
_SERIES = ("Daily", "Scenario")
_NOT_CACHED = ("name", "series", "fault", "why", *_FILED)
NEWS = {
    "request": msg("Someone asks for a seat"),
    "draw": msg("You are offered a draw"),
    "back": msg("You are asked for a take-back"),
    "again": msg("You are offered a rematch"),
    "unsent": msg("Not sent yet"),
    "asking": msg("Waiting to be given your seat"),
    "refused": msg("You were not given the seat"),
    "unseated": msg("You no longer have a seat"),
    "result": msg("The game has ended"),
    "rematch": msg("The rematch has begun"),
    "unconfirmed": msg("Your seat is not confirmed yet"),
    "free": msg("A seat is still free"),
    "offered": msg("Your offer waits for an answer"),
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
    series: tuple[tuple[str, str], ...] = ()
    """The tags by which a title is known to be Parlour's own."""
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
            tuple((tag, match.tags[tag]) for tag in _SERIES if tag in match.tags),
        )

    @classmethod
    def read(cls, name: str, text: str, record: str = "") -> Self | None:
        """None unless it is whole enough to be put into words and counted."""
        try:
            fields: Any = {key: _as_tuples(value) for key, value in json.loads(text).items()}
            fields["players"] = tuple(words.Player(*player) for player in fields["players"])
            fields["result"] = fields["result"] and Result(*fields["result"])
            fields["series"] = _series_in(record) if fields.get("title") else ()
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
    def what(self) -> str:
        # Translators: as in "Evenglow score sheet".
        return tr("{game} {record}", game=GAMES[self.game].name, record=NOUNS[self.kind])

    @property
    def heading(self) -> str:
        if self.fault:
            return self.private_name or tr(_FAULTS[self.fault], record=NOUNS[self.kind])
        if self.private_name or self.title:
            return isolated(self.private_name or self._shown_title())
        if self.kind == "game" or any(map(any, self.players)):
            versus = trc("versus, between players’ names", "v")
            return f" {versus} ".join(self.names)
        return self.what

    def _shown_title(self) -> str:
        if self.series and spoken() != ENGLISH:
            # Home may be drawn before the scenarios have downloaded, and is drawn again after.
            with contextlib.suppress(ImportError):
                return shown_title({"Title": self.title, **dict(self.series)}) or self.title
        return self.title

    @property
    def state(self) -> str:
        if self.kind == "study":
            counts = [msgn("one note", "{n:words} notes", self.notes)] * bool(self.notes)
            if self.side_lines:
                counts.append(msgn("one side line", "{n:words} side lines", self.side_lines))
            return inflected(listed(counts), "Name") if counts else tr("No notes yet")
        if self.kind == "sheet":
            return ", ".join(
                f"{n}: {s}"
                for n, s in zip(self.names, self.scores[: len(self.players)], strict=False)
            )
        return " · ".join(self.states)

    @property
    def states(self) -> list[str]:
        """A game's news, and how it stands unless the news makes that untrue."""
        news, scores = [tr(NEWS[self.news])] if self.news else [], "–".join(map(str, self.scores))
        if self.result:
            return [*news, words.outcome(self.result, self.names)]
        if self.live and self.awaited and self.news not in ("draw", "back"):
            return [*news, tr("Your turn, {scores}", scores=scores)]
        if self.news in ("", "rematch", "request"):
            return [
                *news,
                tr("{who} to move, {scores}", who=self.names[self.to_move - 1], scores=scores),
            ]
        return news


def _series_in(record: str) -> tuple[tuple[str, str], ...]:
    """From the record itself, since the summaries of releases 1 and 2 do not say."""
    found = ((tag, re.search(rf'\[{tag} "([^"]*)"\]', record)) for tag in _SERIES)
    return tuple((tag, value[1]) for tag, value in found if value)


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
