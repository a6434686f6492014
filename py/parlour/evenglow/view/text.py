"""Evenglow's table for a terminal."""

from parlour.evenglow.rules import notation
from parlour.evenglow.rules.edition import Edition
from parlour.evenglow.rules.garden import Garden
from parlour.evenglow.rules.position import Position
from parlour.evenglow.view import words
from parlour.evenglow.view.spaces import ACROSS, geometry

_WIDTH = 4


def table(position: Position) -> str:
    """Each seat's two gardens side by side. An empty space is its number, and * is a lock."""
    lines, scores = [], position.scores()
    for seat, player in enumerate(position.players, 1):
        facts = [f"Seat {seat}: {scores[seat - 1]} points"]
        facts += [f"potions {notation.write_potions(player)}"] * any(player.earned)
        if (hand := position.hand(seat)) is not None and position.ring(hand):
            facts.append(f"holds {position.ring(hand)}")
        moon, sun = (_rows(position.edition, garden) for garden in player.gardens)
        width = max(map(len, moon)) + 2
        lines += [", ".join(facts), f"{'moonlit':<{width}}sunlit"]
        lines += (f"{left:<{width}}{right}".rstrip() for left, right in zip(moon, sun, strict=True))
    lines += [f"Rival: {position.rival_score} points"] * (position.seats == 1)
    if position.phase in ("seed", "plant"):
        lines.append(f"To plant: {position.owed()}")
    return "\n".join([*lines, words.turns_left(position)] if position.to_move else lines)


def _rows(edition: Edition, garden: Garden) -> list[str]:
    centres, rows = geometry(edition).centres, dict[float, str]()
    left = min(x for x, _ in centres)
    for space, ((x, y), tile) in enumerate(zip(centres, garden.tiles, strict=True)):
        text = f"{tile or space + 1}{'*' * (space in garden.locked)}"
        rows[y] = rows.get(y, "").ljust(round((x - left) / ACROSS * _WIDTH)) + text.ljust(_WIDTH)
    return list(rows.values())
