"""A script as an exercise: where its reader stands, and the game that follows it."""

from parlour.app.addresses import DEFAULT_BOT, match_in
from parlour.app.play.exercise import Verdict
from parlour.app.storage.house import HouseRules
from parlour.core import parts
from parlour.core.seating import seat_players
from parlour.core.tree import AnyNode
from parlour.match import AnyMatch
from parlour.publish.lesson import Mistake, Right, Script, Step


class ScriptTask:
    noun = "lesson"

    def __init__(self, script: Script) -> None:
        self.script = script
        self.stand([script.first])

    def stand(self, trail: list[Step]) -> None:
        """At the last of the steps that the reader has come through."""
        self.trail, self.step = trail, trail[-1]
        self.start = self.script.match.line_to(self.step.node)
        self.last: Right | Mistake | None = None
        """The try that led here, or left the reader here."""

    def judge(self, match: AnyMatch, since: AnyNode) -> Verdict:
        tried = match.tree.main[self.step.node.ply + 1 :]
        found = self.script.judge(self.step, tried)
        if isinstance(found, Right):
            self.stand([*self.trail, found.next])
        self.last = found
        if isinstance(found, Mistake):
            return Verdict("wrong")
        reply = [str(node.move) for node in found.replies]
        other = None if found.end.position == tried[-1].position else found.end
        return Verdict("solved" if found.next.is_end else "trying", reply=reply, taken_as=other)

    def solution(self) -> Verdict:
        part = parts.part_to(self.script.right(self.step).end)
        return Verdict("trying", drawn=[n.move for n in part if n.ply > self.step.node.ply])


def game_after(script: Script, node: AnyNode, rules: HouseRules) -> AnyMatch:
    """From where a lesson ends, without its words; or a new game, if that is the game's end."""
    lesson = script.match
    if node.to_move is None:
        game, you = match_in({"game": lesson.game.key}, rules, bots=False), 1
    else:
        game = lesson.line_to(node)
        you = node.to_move if node.to_move in script.readers else script.readers[0]
        game.tags, game.notes = {}, {}
        game.mark_assisted()
    bots = (script.bots.get(seat, DEFAULT_BOT) for seat in game.seats)
    seat_players(game, ["human" if seat == you else bot for seat, bot in enumerate(bots, 1)])
    return game
