"""A sentence for each fact that the bot finds about a move."""

from parlour.core.bot import Fact
from parlour.core.text import amount, count
from parlour.evl.rules.position import SIDE_NAMES, Position, other

SENTENCES = {
    "forced": "There is no other move.",
    "wins": "It wins the game.",
    "stops_win": "It stops {enemy} from winning next move.",
    "covers_three": "It covers the 3-stack on {cell} to make a wall.",
    "keeps_wall": "It keeps the wall, now on {cell}.",
    "builds_wall": "It builds a wall on {cell}.",
    "takes": "It takes {pentagons}.",
    "threatens_win": "It threatens to win next move.",
    "shelters": "It leaves {enemy} no 3-stack to cover.",
    "covers_stack": "It covers the stack on {cell}.",
    "covers_piece": "It covers the piece on {cell}.",
    "prepares": "It prepares to take {pentagons}.",
    "moves": "It moves the whole stack to {end}.",
    "spreads": "It spreads the stack from {cell} to {end}.",
    "raises": "It raises {cell} to reach up to {steps}.",
    "starts_in_reach": "It contests {cell}, which {enemy} can reach.",
    "starts_safe": "It starts a stack on {cell}, out of {enemy}’s reach.",
    "starts": "A wall on {cell} could reach {heptagons}.",
    "allows_win": "As played, {enemy} can win at once.",
    "exposes": "As played, {enemy} can cover the 3-stack on {cell}.",
    "concedes": "As played, {enemy} can take {pentagons}.",
    "gives_up_wall": "As played, the wall on {cell} is given up.",
}


def word(position: Position, fact: Fact) -> str:
    cells = fact.cells or ("",)
    return SENTENCES[fact.kind].format(
        enemy=SIDE_NAMES[other(position.side)],
        cell=cells[0],
        end=cells[-1],
        heptagons=amount(fact.number, "heptagon"),
        pentagons=count(fact.number, "pentagon"),
        steps=count(fact.number, "step"),
    )
