"""The themes of puzzles, and which of them a solution has."""

from collections.abc import Sequence

from parlour.core.bot import Sense
from parlour.core.language import msg, msgc
from parlour.evl.puzzles.aim import Aim
from parlour.evl.puzzles.motifs import haul, motifs, parry
from parlour.evl.rules.position import WALL, Move, Position
from parlour.puzzler import Line, Theme

THEMES = {
    "walk": Theme(
        msgc("a theme of puzzles", "Long walks"),
        msg("A wall walks four steps, and its path may bend."),
        msg("Follow a wall as far as it can walk."),
    ),
    "cover": Theme(
        msgc("a theme of puzzles", "Covering"),
        msg("Land on an enemy stack, and it is yours."),
        msg("Look for an enemy stack that you can cover."),
    ),
    "restraint": Theme(
        msgc("a theme of puzzles", "Less is more"),
        msg("The biggest capture is not always the best."),
        msg("The biggest capture is not the way. Take less."),
    ),
    "wall": Theme(
        msgc("a theme of puzzles", "Walls"),
        msg("Place a fourth piece. A wall walks furthest, and nobody can cover or cross it."),
        msg("One more piece would make a wall where it matters."),
    ),
    "landing": Theme(
        msgc("a theme of puzzles", "Landing places"),
        msg("Walk so that you land four high, where nobody can cover you."),
        msg("Find a walk that lands four high."),
    ),
    "reach": Theme(
        msgc("a theme of puzzles", "Extra reach"),
        msg("Build a stack up, or bring it closer, before it strikes."),
        msg("Get a stack ready first: build it up, or bring it closer."),
    ),
    "partner": Theme(
        msgc("a theme of puzzles", "Partners"),
        msg("A capture needs a piece on the far side of the pentagon. Put it there first."),
        msg("A capture lacks its partner across the pentagon. Put one there."),
    ),
    "quiet": Theme(
        msgc("a theme of puzzles", "Quiet moves"),
        msg("The first move takes nothing, and yet it cannot be met."),
        msg("Begin with a move that takes nothing."),
    ),
    "double": Theme(
        msgc("a theme of puzzles", "Double threats"),
        msg("Threaten with two stacks, when one reply cannot stop both."),
        msg("Find a move that leaves two of your stacks with a threat."),
    ),
    "sacrifice": Theme(
        msgc("a theme of puzzles", "Sacrifices"),
        msg("Let a stack be covered, to get something better."),
        msg("Be ready to let one of your stacks be covered."),
    ),
    "defence": Theme(
        msgc("a theme of puzzles", "Defence"),
        msg("The other side is about to win. Find the move that holds."),
        msg("First find the walk that would win for the other side."),
    ),
    "endgame": Theme(
        msgc("a theme of puzzles", "Endgames"),
        msg("Take the last pentagons and win."),
        msg("Count the pentagons that you still need. The other side’s can be taken too."),
    ),
}
_OF_MOTIF = {"approach": "reach"}


def themes_of(solution: Line, right: Sequence[Move]) -> list[str]:
    """The most telling first. `right` is every first move that reaches the goal."""
    aim, moves = Aim.of(solution), solution.played
    start, first, kind = aim.history[0], moves[0], aim.goal.kind
    facts = list(motifs(aim, moves))
    if kind == "defend":
        parries = (parry(start, first, threat, Sense.MERIT) for threat in aim.at(0).threats())
        crucial = {fact.cells for fact in parries if fact}
        return [*dict.fromkeys(fact.kind for fact in facts if fact.cells in crucial), "defence"]
    found = [_OF_MOTIF.get(fact.kind, fact.kind) for fact in facts]
    if len(moves) == 1 and kind != "gain":
        # No reply is left for a safe landing to matter against.
        found = [theme for theme in found if theme == "cover"]
    biggest = max(haul(start, move) for move in start.legal_moves())
    has = {
        "restraint": kind != "cover" and all(0 < haul(start, move) < biggest for move in right),
        "quiet": len(moves) > 1 and _is_quiet(start, first),
        "wall": len(first.path) == 1 and len(start.stacks[first.path[0]]) == WALL - 1,
        "walk": any(len(move.path) > WALL for move in moves[::2]),
        "cover": kind == "cover",
        "endgame": kind == "win",
    }
    found += [theme for theme, holds in has.items() if holds]
    return [theme for theme in dict.fromkeys(found) if theme in THEMES]


def _is_quiet(start: Position, move: Move) -> bool:
    """It takes no pentagon, and lands on no enemy."""
    met = (start.stacks[cell] for cell in move.path)
    return not haul(start, move) and all(stack[-1] == start.side for stack in met if stack)
