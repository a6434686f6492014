"""A match: one game's positions from the start until now, with its tags and notes."""

from __future__ import annotations

import re
from collections import Counter
from typing import TYPE_CHECKING, Any, Generic, Self

from parlour.core import record
from parlour.core.bot import LEVELS
from parlour.core.errors import BadOption, BadRecord, IllegalMove, UnreadableMove, about
from parlour.core.game import Game, M, P
from parlour.core.goal import Goal
from parlour.core.note import BLANK, Note
from parlour.core.options import Option
from parlour.core.text import brief, one_line, plain

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping, Sequence


class Match(Generic[P, M]):
    """Made by `parlour.new` or `parlour.load`. Whatever it refuses changes nothing."""

    def __init__(self, game: Game[P, M], tags: Mapping[str, str]) -> None:
        self.game = game
        start, self.rule_tags = game.start(tags)
        own = {"Format", "Game", "Ended", *game.rule_tags}
        self.tags = {name: one_line(value) for name, value in tags.items() if name not in own}
        """The tags that are not rules, such as `Title` and `Seat1`. They may be changed."""
        self.positions = [start]
        self.played: list[M] = []
        self.notes: dict[int, Note] = {}
        """By the number of moves played: 0 describes the start."""
        self.resigned: int | None = None
        self.draw_agreed = False
        self._seen = Counter([start] if game.repeats_to_draw else [])
        self._check_tags()
        if "Ended" in tags:
            self._end(tags["Ended"])

    @classmethod
    def from_record(cls, game: Game[P, M], written: record.Record) -> Self:
        names = {name: record.known_name(name, game.rule_tags) or name for name in written.tags}
        tags = {names[name]: value for name, value in written.tags.items()}
        ended = tags.pop("Ended", None)
        try:
            match = cls(game, tags)
        except BadOption as error:
            # A refused tag is the first word of its message.
            lines = {names[name]: line for name, line in written.tag_lines.items()}
            line = lines.get(str(error).split()[0].rstrip(":"))
            raise (BadOption(f"line {line}: {error}") if line else error) from None
        cells = game.cells(match.current)
        for ply, entry in enumerate(written.entries):
            with about(f"line {entry.line}"):
                if ply:
                    match.play(entry.typed)
                if entry.comments or entry.glyphs:
                    note = Note.read(" ".join(comment.strip() for comment in entry.comments))
                    note.check(cells)
                    match.notes[ply] = note._replace(glyph="".join(entry.glyphs) if ply else "")
        if ended is not None:
            match._end(ended)
        return match

    # Playing

    def legal_moves(self) -> list[str]:
        return [] if self.to_move is None else [str(move) for move in self.current.legal_moves()]

    def read(self, text: str) -> M:
        """A move from text as it may be typed: "C2 – D2!" is c2-d2."""
        if not isinstance(text, str) or len(text) > 200:
            raise UnreadableMove("a move is a short piece of text")
        bare = re.sub(r"^\d+[.)]+", "", "".join(plain(text).lower().split())).rstrip("!?+#.,;")
        return self.game.read_move(self.positions[0], bare)

    def play(self, move: str) -> None:
        with about(brief(str(move)) or "an empty move"):
            self.push(self.read(move))

    def push(self, move: M) -> None:
        """Play a structured move."""
        self._check_in_play()
        if len(self.played) >= record.MAX_MOVES:
            raise BadRecord(f"a record may have at most {record.MAX_MOVES:,} moves")
        self.positions.append(self.current.play(move))
        self.played.append(move)
        if self.game.repeats_to_draw:
            self._seen[self.current] += 1

    def undo(self) -> None:
        """Take back a resignation or an agreed draw, or else one move."""
        if self.resigned or self.draw_agreed:
            self.resigned, self.draw_agreed = None, False
            return
        if not self.played:
            raise IllegalMove("there is no move to undo")
        self.notes.pop(len(self.played), None)
        self.played.pop()
        undone = self.positions.pop()
        if self.game.repeats_to_draw:
            self._seen[undone] -= 1

    def resign(self, seat: int) -> None:
        self._check_in_play()
        self._check_seat(seat)
        self.resigned = seat

    def agree_draw(self) -> None:
        self._check_in_play()
        if not self.game.draws_by_agreement:
            raise IllegalMove(f"{self.game.name} has no agreed draws")
        self.draw_agreed = True

    # Asking

    @property
    def current(self) -> P:
        return self.positions[-1]

    @property
    def moves(self) -> list[str]:
        return list(map(str, self.played))

    @property
    def seats(self) -> range:
        return range(1, self.current.seats + 1)

    @property
    def repeated(self) -> bool:
        """Has the game been drawn by repetition?"""
        limit = self.game.repeats_to_draw
        return limit is not None and self._seen[self.current] >= limit

    @property
    def to_move(self) -> int | None:
        return None if self.resigned or self.draw_agreed or self.repeated else self.current.to_move

    @property
    def goal(self) -> Goal | None:
        return Goal.read(self.tags["Goal"], self.game.goals) if "Goal" in self.tags else None

    def level(self, seat: int) -> int | None:
        """The level of the bot that plays this seat; None for a person."""
        tag = f"Bot{seat}"
        return Option(tag, LEVELS, "").number(self.tags) if tag in self.tags else None

    def scores(self) -> list[int]:
        return self.current.scores()

    def winners(self) -> list[int] | None:
        if self.to_move is not None:
            return None
        if self.draw_agreed or self.repeated:
            return list(self.seats)
        standings = dict(enumerate(self.current.standings(), 1))
        standings.pop(self.resigned or 0, None)
        best = max(standings.values())
        return [seat for seat, standing in standings.items() if standing == best]

    def history(self, seat: int | None) -> list[P]:
        """Every position so far, as this seat saw it. A bot is handed nothing else."""
        return [position.seen_by(seat) for position in self.positions]

    def parts(self) -> list[range]:
        """The moves, by index, grouped into what one seat does in one go."""
        starts = [ply for ply in range(len(self.played)) if not self.positions[ply].mid_part]
        return [range(*ends) for ends in zip(starts, [*starts[1:], len(self.played)], strict=False)]

    def turns(self) -> list[range]:
        """The moves, by index, grouped into one part for each seat."""
        parts, seats = self.parts(), self.current.seats
        groups = (parts[first : first + seats] for first in range(0, len(parts), seats))
        return [range(group[0].start, group[-1].stop) for group in groups]

    def at(self, ply: int) -> Self:
        """A separate match, as this one stood after `ply` moves."""
        if not isinstance(ply, int) or not 0 <= ply <= len(self.played):
            raise BadOption(f"at must be from 0 to {len(self.played)}, the number of moves")
        copy = type(self)(self.game, self.rule_tags)
        copy.tags = dict(self.tags)
        copy.positions, copy.played = self.positions[: ply + 1], self.played[:ply]
        copy.notes = {index: note for index, note in self.notes.items() if index <= ply}
        copy._seen = Counter(copy.positions if self.game.repeats_to_draw else [])
        if ply == len(self.played):
            copy.resigned, copy.draw_agreed = self.resigned, self.draw_agreed
        return copy

    def onward(self, ply: int) -> Self:
        """A separate match that starts from the position after `ply` moves, and has the rest."""
        if ply == 0:
            return self.at(len(self.played))
        copy = type(self)(self.game, self.game.tags_at(self.positions[ply]))
        if copy.to_move != self.positions[ply].to_move:
            raise BadOption("a game can start only at the beginning of a turn")
        copy.tags = dict(self.tags)
        for move in self.played[ply:]:
            copy.push(move)
        copy.notes = {index - ply: note for index, note in self.notes.items() if index >= ply}
        return copy

    # Showing

    def position(self, seat: int | None = None) -> str:
        """The position as text: what is public, and what `seat` holds."""
        if seat is not None:
            self._check_seat(seat)
        return self.game.write_position(self.current.seen_by(seat))

    def record(self) -> str:
        def annotated(plies: range) -> list[tuple[str, Note]]:
            return [(str(self.played[ply]), self.notes.get(ply + 1, BLANK)) for ply in plies]

        turns = map(annotated, self.turns())
        return record.write(dict(self._all_tags()), turns, self.notes.get(0, BLANK))

    def svg(
        self,
        *,
        arrows: Iterable[str | Sequence[str]] | None = None,
        marks: Iterable[str] | None = None,
        seat: int | None = None,
        theme: str = "light",
        garden: str | None = None,
    ) -> str:
        """A picture that stands alone. Arrows and marks add to those in the last comment."""
        from parlour.core.diagram import diagram

        if seat is not None:
            self._check_seat(seat)
        return diagram(self, Note.drawn(arrows or (), marks or ()), seat, theme, garden).svg

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"<{self.game.name} match after {len(self.played)} moves>"

    def _all_tags(self) -> Iterator[tuple[str, str]]:
        yield from (("Game", self.game.name), ("Format", str(record.FORMAT)))
        yield from self.rule_tags.items()
        yield from self.tags.items()
        if self.resigned or self.draw_agreed:
            yield "Ended", f"resign {self.resigned}" if self.resigned else "draw"

    def _end(self, text: str) -> None:
        with about(f'Ended "{brief(text)}"'):
            ending = re.fullmatch(r"draw|resign\s*([0-9])", plain(text).strip().lower())
            if ending is None:
                raise BadOption('it must be "resign" and a seat, or "draw"')
            if ending[1]:
                self.resign(int(ending[1]))
            else:
                self.agree_draw()

    def _check_tags(self) -> None:
        for seat in self.seats:
            self.level(seat)
        if self.goal and self.current.seen_by(self.current.to_move) != self.current:
            raise BadOption("Goal needs a start in which no card is unseen")

    def _check_in_play(self) -> None:
        if self.to_move is None:
            raise IllegalMove("the game is over")

    def _check_seat(self, seat: int) -> None:
        if type(seat) is not int or seat not in self.seats:
            raise BadOption(f"there is no seat {seat!r} in this game")


AnyMatch = Match[Any, Any]
