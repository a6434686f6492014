"""The referee of a game on this device: a part is played and saved, and a bot may answer."""

import contextlib
import random
from collections.abc import Sequence
from typing import Any

from parlour.api import load
from parlour.app.platform import Json
from parlour.app.play.game import DRAW, TAKE_BACK, GameReferee, Offer
from parlour.app.play.referee import Event, Job, Turn
from parlour.app.progress.stakes import Stakes
from parlour.app.session import Session, branch
from parlour.app.storage import origin
from parlour.core.bot import JUDGE_LEVEL
from parlour.core.errors import Error
from parlour.core.language import ENGLISH, speaking, tr
from parlour.core.note import BLANK
from parlour.core.parts import take_back_point
from parlour.core.seating import first_seat, people_of
from parlour.core.tree import AnyNode
from parlour.match import AnyMatch, Match

AHEAD = 0.55
"""A bot declines a draw above this win chance."""
EARLY_TURNS, BEATEN = 10, 0.05
"""In the first turns it plays on, unless it trails on points with a win chance below this.

The chance alone would not do: one side may start with a poor one."""


class LocalReferee(GameReferee):
    def __init__(self, session: Session, linked: AnyNode | None = None) -> None:
        """A link may open an earlier node, where a move starts a game of its own."""
        super().__init__(session.match)
        self._linked = linked
        self._open(session)
        self.on_finished = lambda: self.stakes.settle()

    def _open(self, session: Session) -> None:
        self.session, self.match, self.people = session, session.match, people_of(session.match)
        self.offer, self.failure = None, ""
        self.unwritten = ""
        """Why the game has no record, if it has outgrown one."""
        self._read_about()
        if session.kept and origin.FIELD not in session.about:
            from parlour.app.progress.migration import migrate_opened

            migrate_opened(session)
        self.stakes = Stakes(session)

    @property
    def you(self) -> int | None:
        return None if self.session.foreign else super().you

    def _read_about(self) -> None:
        about = self.session.about
        self._analysed = bool(about.get("helped") and self.match.to_move)
        """The game has been on the analysis board, which changes no record."""
        self._stored_undone = str(about.get("undone") or "")
        self.undone: AnyMatch | None = None
        """The game as it was before Undo, for as long as it goes on from this one."""
        with contextlib.suppress(Error):
            if self._stored_undone and _leads_to(self.match, undone := load(self._stored_undone)):
                self.undone = undone

    def _change_to(self, session: Session, news: str = "") -> None:
        self._open(session)
        self.tell(Event("replaced", [self.match.end], news))

    def stored_elsewhere(self, name: str) -> None:
        if self.session.follow(name):
            self._change_to(self.session)
        elif name == f"about:{self.session.entry.name}":
            self._read_about()

    # Playing

    def turn_at(self, node: AnyNode) -> Turn | None:
        linked = node is self._linked and node is not self.match.end and node.to_move in self.people
        return Turn(node.position) if linked else super().turn_at(node)

    def _play(self, node: AnyNode, seat: int, moves: Sequence[Any]) -> None:
        if node is not self.match.end:
            self.branch(node)
        own = self.stakes.after_own_move() if seat in self.people else {}
        if own:
            self.stakes.note_opponent()
        self._changed(self._push(moves), **own)

    def branch(self, node: AnyNode) -> None:
        session = Session.new(self.session.app, "game", branch(self.match, node))
        news = tr("This is a new game from that position. The old one is unchanged.")
        self._change_to(session, news)

    def resign(self, seat: int) -> None:
        if self.match.to_move:
            self.match.resign(seat)
            self._changed(Event("ended", [self.match.end]))

    def helped(self) -> None:
        if self.match.to_move:
            self.stakes.give_up()
            self.match.mark_assisted()
        self.save()

    def jobs(self) -> list[Job]:
        """A bot answers an offer before it moves."""
        if self.bots_awaited:
            terms, answers = {"level": JUDGE_LEVEL}, (self._weigh_draw, self._draw_unweighed)
            return [Job("draw", self.match, self.match.end, "advise", terms, *answers)]
        return [] if self.failure else self._bot_move("move")

    # Offers. People who share a screen have settled them, and a bot minds only a draw.

    def propose(self, kind: str) -> None:
        if not self.can_propose(kind):
            return
        if kind == TAKE_BACK:
            self._undo()
        elif kind != DRAW:
            self._rematch()
        elif len(self.people) == len(self.match.seats):
            self._agree_draw()
        else:
            self._set_offer(Offer(DRAW, frozenset(self.people)))

    def _weigh_draw(self, advice: Json) -> None:
        bot, scores = self.bots_awaited[0], self.match.scores()
        chance = advice["value"] if self.match.to_move == bot else 1 - advice["value"]
        beaten = chance < BEATEN and scores[bot - 1] < max(scores)
        if self.match.end.turn <= EARLY_TURNS and not beaten:
            self._set_offer(None, tr("The bot declines the draw: it is too early."))
        elif chance > AHEAD:
            self._set_offer(None, tr("The bot declines the draw: it thinks it is ahead."))
        else:
            self._agree_draw()

    def _draw_unweighed(self, reason: str) -> None:
        self._set_offer(None, reason)

    def _agree_draw(self) -> None:
        self._set_offer(None)
        self.match.agree_draw()
        self._changed(Event("ended", [self.match.end]))

    def _rematch(self) -> None:
        old, game = self.match, self.match.game
        match: AnyMatch = Match(game, game.redeal(old.rule_tags, random.Random()))
        with speaking(ENGLISH):  # They are to be stored.
            names = [*map(str, self.names)]
        for seat in old.seats:
            source = first_seat(seat, 1, len(old.seats))
            for tag in ("Seat", "Bot"):
                if value := old.tags.get(f"{tag}{source}"):
                    match.tags[f"{tag}{seat}"] = value
            if source in self.people and self.you is None and game.view.numbered_seats:
                match.tags[f"Seat{seat}"] = names[source - 1]
        self._open(Session.new(self.session.app, "game", match))
        self.tell(Event("rematch", [match.end]))

    # Undo and redo

    def take_back_point(self) -> AnyNode | None:
        """A resignation or an agreed draw is taken back by itself."""
        ended = self.match.resigned or self.match.draw_agreed
        return self.match.end if ended else super().take_back_point()

    def _undo(self) -> None:
        # A game that arrived finished is not finished here by Redo.
        self.ends_here_first(self.session.app.library, self.session.entry.name)
        self.stakes.give_up()
        point = self.take_back_point()
        self.undone = self.undone or self.match.at(self.match.end.ply)
        self.match.undo()
        while self.match.end is not point:
            self.match.undo()
        self.match.mark_assisted()
        self._changed(Event("undone", [self.match.end]))

    def redo(self) -> None:
        """On to where a person next has to move, with the notes and side lines that were there."""
        match, undone = self.match, self.undone
        if undone is None:
            return
        for source in undone.tree.main[match.end.ply + 1 :]:
            parent = match.end
            node = match.tree.copy_node(parent, source)
            for alternative in source.alternatives:
                match.tree.copy_branch(parent, alternative)
            if node.to_move in self.people and not node.position.mid_part and source.children:
                break
        else:
            match.resigned, match.draw_agreed = undone.resigned, undone.draw_agreed
            if match.to_move is None:
                match.tags = dict(undone.tags)  # Looking back after the end was no help.
        self._changed(Event("redone", [match.end]))

    # Saving

    def _changed(self, event: Event, **about: object) -> None:
        self.failure = ""
        if (undone := self.undone) and not _leads_to(self.match, undone):
            self.undone = None
            if event.kind != "redone" and self._set_aside(undone):
                news = tr("The game as it was before Undo is in the bin, in My games.")
                event = event._replace(news=news)
        self.save(**about)
        if self.ends_here_first(self.session.app.library, self.session.entry.name):
            self.on_finished()
        self.tell(event)
        self._set_offer(None, lapsed=True)

    def _set_aside(self, old: AnyMatch) -> bool:
        """Redo ends with a different move. A result or a note that would go with it is kept.

        A resignation or a draw that was taken back by itself is no loss.
        """
        app, pairs = self.session.app, zip(old.played, self.match.played, strict=False)
        shared = next((n for n, (was, now) in enumerate(pairs) if was != now), self.match.end.ply)
        dropped = old.tree.main[min(shared + 1, self.match.end.ply) :]
        result = old.end.to_move is None or (old.to_move is None and shared < old.end.ply)
        prized = result or any(n.note != BLANK or n.alternatives for n in dropped)
        if not prized or app.embedded or old.record() == self.match.record():
            return False
        return app.library.set_aside(self.session.entry.name, old.record())

    def save(self, **about: object) -> None:
        """A game joins the library with a person's first move."""
        begun = take_back_point(self.match.end, self.people or self.match.seats) is not None
        if self._analysed:
            self.match.mark_assisted()
        try:
            text = self.undone.record() if self.undone else ""
            about |= {"undone": text} if text or self._stored_undone else {}
            self.session.save(begun, **about)
            self._stored_undone, self.unwritten = text, ""
        except Error as error:
            self.unwritten = tr("Not saving: {cause}.", cause=error)


def _leads_to(match: AnyMatch, later: AnyMatch) -> bool:
    more = later.end.ply > match.end.ply or later.to_move is None
    same = (later.game, later.rule_tags) == (match.game, match.rule_tags)
    return bool(match.to_move and more and same and later.played[: match.end.ply] == match.played)
