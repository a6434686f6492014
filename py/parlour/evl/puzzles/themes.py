"""The themes of puzzles, and which of them a solution has."""

from collections.abc import Sequence

from parlour.core.bot import Sense
from parlour.evl.puzzles.aim import Aim
from parlour.evl.puzzles.motifs import haul, motifs, parry
from parlour.evl.rules.position import WALL, Move, Position
from parlour.puzzler import Line, Theme

THEMES = {
    "walk": Theme(
        "Long walks",
        "A wall walks four steps, and its path may bend.",
        "Follow a wall as far as it can walk.",
    ),
    "cover": Theme(
        "Covering",
        "Land on an enemy stack, and it is yours.",
        "Look for an enemy stack that you can cover.",
    ),
    "restraint": Theme(
        "Less is more",
        "The biggest capture is not always the best.",
        "The biggest capture is not the way. Take less.",
    ),
    "wall": Theme(
        "Walls",
        "Place a fourth piece. A wall walks furthest, and nobody can cover or cross it.",
        "One more piece would make a wall where it matters.",
    ),
    "landing": Theme(
        "Landing places",
        "Walk so that you land four high, where nobody can cover you.",
        "Find a walk that lands four high.",
    ),
    "reach": Theme(
        "Extra reach",
        "Build a stack up, or bring it closer, before it strikes.",
        "Get a stack ready first: build it up, or bring it closer.",
    ),
    "partner": Theme(
        "Partners",
        "A capture needs a piece on the far side of the pentagon. Put it there first.",
        "A capture lacks its partner across the pentagon. Put one there.",
    ),
    "quiet": Theme(
        "Quiet moves",
        "The first move takes nothing, and yet it cannot be met.",
        "Begin with a move that takes nothing.",
    ),
    "double": Theme(
        "Double threats",
        "Threaten with two stacks, when one reply cannot stop both.",
        "Find a move that leaves two of your stacks with a threat.",
    ),
    "sacrifice": Theme(
        "Sacrifices",
        "Let a stack be covered, to get something better.",
        "Be ready to let one of your stacks be covered.",
    ),
    "defence": Theme(
        "Defence",
        "The other side is about to win. Find the move that holds.",
        "First find the walk that would win for the other side.",
    ),
    "endgame": Theme(
        "Endgames",
        "Take the last pentagons and win.",
        "Count the pentagons that you still need. The other side’s can be taken too.",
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
