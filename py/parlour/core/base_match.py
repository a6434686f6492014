"""A match, but for reading, writing and drawing it: a tree of play, its tags and how it ended."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from random import Random
from typing import Any, Generic, Literal, NamedTuple, Self

from parlour.core.errors import BadOption, Error, IllegalMove, UnreadableMove, about
from parlour.core.goal import Goal
from parlour.core.language import msg
from parlour.core.levels import read_level
from parlour.core.main_notes import MainNotes
from parlour.core.note import BLANK, Note, clean
from parlour.core.rules import NEEDS_SAMPLE, M, P, Rules
from parlour.core.tags import clean_tags
from parlour.core.text import brief, one_line, plain
from parlour.core.tree import AnyNode, Node, Tree

_PUBLIC = re.compile(r"(Seat|Bot)\d|Assisted")
"""The tags that cannot give a deal away. Even `Date` can: it names a daily deal."""


class Result(NamedTuple):
    """How a game ended."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    how: Literal["played", "resigned", "agreed", "repeated"]
    resigned: int = 0


class BaseMatch(Generic[P, M]):
    """All of `parlour.Match` that the layers below it can use."""

    warnings: Sequence[str] = ()
    """Why each bracket of the record that looked like a side line was kept as a comment.

    Each is a `Message`, whose field `cause` is the refusal.
    """

    def __init__(self, game: Rules[P, M], tags: Mapping[str, str]) -> None:
        self.game = game
        start, self.rule_tags = game.start(tags)
        own = {"Format", "Game", "Ended", *game.rule_tags}
        self.tags = {name: one_line(value) for name, value in tags.items() if name not in own}
        """The tags that are not rules, such as `Title` and `Seat1`. They may be changed."""
        self.tree: Tree[P, M] = Tree(start, game.repeats_to_draw)
        self.resigned: int | None = None
        self.draw_agreed = False
        self.cells = frozenset(game.cells(start))
        """The names that arrows and marks may use."""
        self._check_terms()
        if "Ended" in tags:
            end_by_tag(self, tags["Ended"])

    def checked(self) -> Self:
        """This game with its tags as a record would read them back, or the reason why none could.

        The two share one tree.
        """
        match = self._alike()
        match.tags = clean_tags(self.tags, self.game.rule_tags)
        match._check_terms()
        if "Ended" in match.tags:
            end_by_tag(match, match.tags.pop("Ended"))
        return match

    def _check_terms(self) -> None:
        start = self.tree.root.position
        for seat in self.seats:
            if level := self.level(seat):
                self.tags[f"Bot{seat}"] = str(level)
        if self.goal and (start.seen_by(start.to_move) != start or self.game.has_unseen(start)):
            raise BadOption(
                # Translators: Goal is a tag's name, and stays as it is.
                msg("Goal needs a start in which no card is unseen"),
                "Goal",
            )

    # Playing

    def legal_moves(self) -> list[str]:
        if self.to_move is None:
            return []
        self.check_seen()
        return list(map(str, self.current.legal_moves()))

    def check_seen(self) -> None:
        """Refuse to go on if the next move needs a card that has not been seen."""
        if self.game.has_unseen(self.current) and not any(True for _ in self.current.legal_moves()):
            raise IllegalMove(NEEDS_SAMPLE)

    def read(self, text: str) -> M:
        """A move from text as it may be typed: "C2 – D2!" is c2-d2."""
        if not isinstance(text, str) or len(text) > 200:
            raise UnreadableMove(msg("a move is a short piece of text"))
        return self.game.read_move(self.tree.root.position, _bare(text))

    def play(self, move: str) -> None:
        try:
            self.push(self.read(move))
        except Error:
            with about(brief(str(move)) or msg("an empty move")):
                raise

    def push(self, move: M) -> None:
        """Play a structured move."""
        self._check_in_play()
        self.tree.add(self.end, move)

    def undo(self) -> None:
        """Take back a resignation or an agreed draw, or else one move with its alternatives."""
        if self.resigned or self.draw_agreed:
            self.resigned, self.draw_agreed = None, False
        elif parent := self.end.parent:
            for node in list(parent.children):
                self.tree.cut(node)
        else:
            raise IllegalMove(msg("there is no move to undo"))

    def resign(self, seat: int) -> None:
        self._check_in_play()
        self._check_seat(seat)
        self.resigned = seat

    def agree_draw(self) -> None:
        self._check_in_play()
        if not self.game.draws_by_agreement:
            raise IllegalMove(msg("{game} has no agreed draws", game=self.game.name))
        self.draw_agreed = True

    # The main line

    @property
    def end(self) -> Node[P, M]:
        return self.tree.main[-1]

    def node(self, ply: int) -> Node[P, M]:
        """Where the main line stood after `ply` moves."""
        if not isinstance(ply, int) or not 0 <= ply <= self.end.ply:
            raise BadOption(
                # Translators: "at" is a key in a link, and stays as it is.
                msg("at must be from 0 to {last}, the number of moves", last=self.end.ply)
            )
        return self.tree.main[ply]

    @property
    def current(self) -> P:
        return self.end.position

    @property
    def positions(self) -> list[P]:
        return [node.position for node in self.tree.main]

    @property
    def played(self) -> list[M]:
        return [node.move for node in self.tree.main[1:]]

    @property
    def moves(self) -> list[str]:
        return list(map(str, self.played))

    @property
    def notes(self) -> MainNotes:
        return MainNotes(self.tree.main, self.cells)

    @notes.setter
    def notes(self, notes: Mapping[int, Note]) -> None:
        wanted = {ply: clean(note, self.cells) for ply, note in notes.items()}
        self.notes.update(wanted)
        for ply in self.notes.keys() - wanted:
            del self.notes[ply]

    def history(self, seat: int | None) -> list[P]:
        """Every position so far, as this seat saw it. A bot is handed nothing else."""
        return [node.position.seen_by(seat) for node in self.tree.main]

    def parts(self) -> list[range]:
        """The moves, by index, grouped into what one seat does in one go."""
        return _spans(parts_of(self.tree.main[1:]))

    def turns(self) -> list[range]:
        """The moves, by index, grouped into one part for each seat."""
        return _spans(turns_of(self.tree.main[1:]))

    # How it stands

    @property
    def seats(self) -> range:
        return range(1, self.current.seats + 1)

    @property
    def repeated(self) -> bool:
        """Has the game been drawn by repetition?"""
        return self.end.repeated

    @property
    def to_move(self) -> int | None:
        return None if self.resigned or self.draw_agreed else self.end.to_move

    @property
    def goal(self) -> Goal | None:
        return Goal.read(self.tags["Goal"], self.game.goals) if "Goal" in self.tags else None

    def level(self, seat: int) -> float | None:
        """The level of the bot that plays this seat; None for a person."""
        tag = f"Bot{seat}"
        return read_level(self.game, self.tags[tag], tag) if tag in self.tags else None

    def mark_assisted(self) -> None:
        """Somebody has had help: a hint, an evaluation, a take-back, or a sight of what follows."""
        self.tags["Assisted"] = "yes"

    def scores(self) -> list[int]:
        return self.current.scores()

    def score(self, seat: int) -> int:
        """Seats count from 1. A solo game's rival is seat 2."""
        scores = self.scores()
        if type(seat) is not int or not 1 <= seat <= len(scores):
            raise BadOption(f"there is no seat {seat!r} in this game: seats count from 1")
        return scores[seat - 1]

    def winners(self) -> list[int] | None:
        result = result_at(self, self.end)
        return list(result.winners) if result else None

    def position(self, seat: int | None = None) -> str:
        """The position as text: what is public, and what `seat` holds."""
        if seat is not None:
            self._check_seat(seat)
        return self.game.write_position(self.current.seen_by(seat))

    # Other matches

    def copy(self) -> Self:
        """It shares nothing that can change."""
        return self._dealt_as(self.current)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def seen_by(self, seat: int) -> Self:
        """The main line, with no card that this seat has not seen, and no words that might tell."""
        self._check_seat(seat)
        match = self._dealt_as(self.current.seen_by(seat), whole=False)
        match.tags = {name: text for name, text in self.tags.items() if _PUBLIC.fullmatch(name)}
        return match

    def sample(self, rng: Random) -> Self:
        """A whole match that fits this one, with its unseen cards dealt by `rng`."""
        if not isinstance(rng, Random):
            raise BadOption(f"sample needs a random.Random, not {type(rng).__name__}")
        return self._dealt_as(self.game.fill_unseen(self.current, rng))

    def _dealt_as(self, dealt: P, whole: bool = True) -> Self:
        """A separate match, with the cards of `dealt`. Unless `whole`, it is only the main line."""
        match, game, root = self._alike(), self.game, self.tree.root
        match.tags, match.rule_tags = dict(self.tags), game.with_deal_tags(self.rule_tags, dealt)
        match.tree = Tree(game.with_deal(root.position, dealt), game.repeats_to_draw)
        copies = {root: match.tree.root}
        for node in root.walk() if whole else self.tree.main:
            if node.parent:
                position = game.with_deal(node.position, dealt)
                copies[node] = match.tree.copy_node(copies[node.parent], node, position)
            copies[node].note = node.note if whole else BLANK
        match.warnings = list(self.warnings) * whole
        return match

    def _alike(self) -> Self:
        """A match that shares all that this one has."""
        match = object.__new__(type(self))
        match.__dict__.update(self.__dict__)
        return match

    def at(self, ply: int) -> Self:
        """A separate match, as this one stood after `ply` moves, with the side lines until then."""
        return self.up_to(self.node(ply))

    def up_to(self, last: Node[P, M]) -> Self:
        """The same for any node, whose line becomes the main line."""
        match = self.line_to(last)
        for source, node in zip(list(last.back())[-2::-1], match.tree.main[:-1], strict=True):
            for other in source.parent.children if source.parent else ():
                if other is not source:
                    match.tree.copy_branch(node, other)
        return match

    def line_to(self, node: Node[P, M]) -> Self:
        """A separate match with just the moves that lead to a node, on any line."""
        match = self._alike()
        match.tags, match.rule_tags = dict(self.tags), dict(self.rule_tags)
        match.tree = Tree(self.tree.root.position, self.game.repeats_to_draw)
        match.tree.root.note = self.tree.root.note
        for source in list(node.back())[-2::-1]:
            match.tree.copy_node(match.end, source)
        if node is not self.end:
            match.resigned, match.draw_agreed = None, False
        return match

    def variations(self, ply: int) -> list[Self]:
        """The alternatives to move `ply` + 1, each from the start and with its own side lines."""
        fork, matches = self.node(ply), []
        for first in fork.children[1:]:
            matches.append(match := self.line_to(fork))
            match.tree.copy_branch(match.end, first)
        return matches

    def onward(self, ply: int) -> Self:
        """A separate match that starts from the position after `ply` moves, and has the rest."""
        if ply == 0:
            return self.at(self.end.ply)
        start = self.node(ply)
        match = type(self)(self.game, self.game.tags_at(start.position))
        if match.to_move != start.position.to_move:
            raise BadOption(msg("a game can start only at the beginning of a turn"))
        match.tags = dict(self.tags)
        copies = {start: match.tree.root}
        for node in start.walk():
            if node.parent in copies:
                copies[node] = match.tree.add(copies[node.parent], node.move)
            copies[node].note = node.note
        return match

    def __repr__(self) -> str:
        return f"<{self.game.name} match after {self.end.ply} moves>"

    def _check_in_play(self) -> None:
        if self.to_move is None:
            raise IllegalMove(msg("the game is over"))

    def _check_seat(self, seat: int) -> None:
        if type(seat) is not int or seat not in self.seats:
            raise BadOption(msg("there is no seat {seat} in this game", seat=repr(seat)))


AnyBaseMatch = BaseMatch[Any, Any]


@lru_cache(maxsize=4096)
def _bare(move: str) -> str:
    return re.sub(r"^\d+[.)]+", "", "".join(plain(move).lower().split())).rstrip("!?+#.,;")


def parts_of(nodes: Iterable[AnyNode]) -> list[list[AnyNode]]:
    return [list(part) for _, part in groupby(nodes, lambda node: node.part)]


def turns_of(nodes: Iterable[AnyNode]) -> list[list[AnyNode]]:
    return [list(turn) for _, turn in groupby(nodes, lambda node: node.turn)]


def result_at(match: AnyBaseMatch, node: AnyNode) -> Result | None:
    """None while there is play. A resignation or an agreed draw belongs to the main line's end."""
    resigned, agreed = (match.resigned, match.draw_agreed) if node is match.end else (None, False)
    if node.to_move and not (resigned or agreed):
        return None
    scores = tuple(node.position.scores())
    if agreed or node.repeated:
        return Result(tuple(match.seats), scores, "agreed" if agreed else "repeated")
    standings = dict(enumerate(node.position.standings(), 1))
    standings.pop(resigned or 0, None)
    best = max(standings.values())
    winners = tuple(seat for seat, standing in standings.items() if standing == best)
    return Result(winners, scores, "resigned" if resigned else "played", resigned or 0)


def end_by_tag(match: AnyBaseMatch, text: str) -> None:
    """Apply the value of an `Ended` tag."""
    with about(f'Ended "{brief(text)}"'):
        ending = re.fullmatch(r"draw|resign\s*([0-9])", plain(text).strip().lower())
        if ending is None:
            raise BadOption(
                # Translators: Of a tag's value. The quoted words stay as they are.
                msg('it must be "resign" and a seat, or "draw"')
            )
        if ending[1]:
            match.resign(int(ending[1]))
        else:
            match.agree_draw()


def _spans(groups: Iterable[Sequence[AnyNode]]) -> list[range]:
    return [range(group[0].ply - 1, group[-1].ply) for group in groups]


class Seen(Sequence[P]):
    """The positions that lead to a node of a line, as its seat to move saw them.

    Each is made when it is asked for, so a history costs nothing however long the game is.
    """

    def __init__(self, nodes: Sequence[Node[P, Any]], ply: int) -> None:
        self._nodes, self._plies, self._seat = nodes, range(ply + 1), nodes[ply].to_move

    def __len__(self) -> int:
        return len(self._plies)

    def __getitem__(self, index: Any) -> Any:
        return self._nodes[self._plies[index]].position.seen_by(self._seat)
