"""A sentence for each fact that the bot finds about a move."""

from parlour.core.bot import Fact
from parlour.core.language import msg, tr, trn
from parlour.evl.rules.position import SIDE_NAMES, Position, other

SENTENCES = {
    "forced": msg("There is no other move."),
    "wins": msg("It wins the game."),
    "stops_win": msg("It stops {side} from winning next move."),
    "covers_three": msg("It covers the 3-stack on {cell} to make a wall."),
    "keeps_wall": msg("It keeps the wall, now on {cell}."),
    "builds_wall": msg("It builds a wall on {cell}."),
    "threatens_win": msg("It threatens to win next move."),
    "shelters": msg("It leaves {side} no 3-stack to cover."),
    "covers_stack": msg("It covers the stack on {cell}."),
    "covers_piece": msg("It covers the piece on {cell}."),
    "moves": msg("It moves the whole stack to {end}."),
    "spreads": msg("It spreads the stack from {cell} to {end}."),
    "starts_in_reach": msg("It contests {cell}, which {side} can reach."),
    "starts_safe": msg("It starts a stack on {cell}, out of {side}’s reach."),
    "allows_win": msg("As played, {side} can win at once."),
    "exposes": msg("As played, {side} can cover the 3-stack on {cell}."),
    "gives_up_wall": msg("As played, the wall on {cell} is given up."),
}
"""Those that count nothing. `side` is the other one."""


def word(position: Position, fact: Fact) -> str:
    cells, n, side = fact.cells or ("",), fact.number, SIDE_NAMES[other(position.side)]
    match fact.kind:
        case "takes":
            return trn("It takes one pentagon.", "It takes {n:words} pentagons.", n)
        case "prepares":
            return trn(
                "It prepares to take one pentagon.", "It prepares to take {n:words} pentagons.", n
            )
        case "raises":
            return trn(
                "It raises {cell} to reach up to one step.",
                "It raises {cell} to reach up to {n:words} steps.",
                n,
                cell=cells[0],
            )
        case "starts":
            return trn(
                "A wall on {cell} could reach {n} heptagon.",
                "A wall on {cell} could reach {n} heptagons.",
                n,
                cell=cells[0],
            )
        case "concedes":
            return trn(
                "As played, {side} can take one pentagon.",
                "As played, {side} can take {n:words} pentagons.",
                n,
                side=side,
            )
    return tr(SENTENCES[fact.kind], side=side, cell=cells[0], end=cells[-1])
