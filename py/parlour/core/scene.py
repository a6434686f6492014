"""From a match to what is shown and said of it."""

from typing import Any

from parlour.core.look import Scene, Step
from parlour.core.match import AnyMatch
from parlour.core.note import BLANK
from parlour.core.text import listed

LEVEL_NAMES = {1: "Novice", 2: "Casual", 3: "Steady", 4: "Sharp", 5: "Expert", 6: "Master"}
YOU = "You"


def people(match: AnyMatch) -> list[int]:
    return [seat for seat in match.seats if match.level(seat) is None]


def names(match: AnyMatch, you: int | None = None) -> tuple[str, ...]:
    """What each seat is called: its own name, its bot's, "You", or the game's name for it."""
    found = list(match.game.look.seat_names(match.current))
    levels = [match.level(seat) for seat in match.seats]
    for seat, level in enumerate(levels, 1):
        if level:
            twin = "ABCD"[levels[: seat - 1].count(level)] if levels.count(level) > 1 else "bot"
            found[seat - 1] = f"{LEVEL_NAMES[level]} {twin}"
        elif seat == you:
            found[seat - 1] = YOU
        found[seat - 1] = match.tags.get(f"Seat{seat}") or found[seat - 1]
    return tuple(found)


def scene(match: AnyMatch, ply: int | None = None, viewer: int | None = None) -> Scene[Any, Any]:
    """The match after `ply` moves (by default all of them), as `viewer` may see it."""
    ply = len(match.played) if ply is None else ply
    first, parts = ply, 0
    while first and parts < len(match.seats):
        first -= 1
        parts += not match.positions[first].mid_part
    winners = match.winners() if ply == len(match.played) else None
    return Scene(
        match.positions[ply].seen_by(viewer),
        names(match),
        ply,
        tuple(Step(match.positions[n].seen_by(viewer), match.played[n]) for n in range(first, ply)),
        None if winners is None else tuple(winners),
        match.notes.get(ply, BLANK),
        viewer,
    )


def narrate(match: AnyMatch, plies: range, called: tuple[str, ...]) -> str:
    """One seat's moves as a sentence: "Black placed on c2"."""
    if not plies:
        return ""
    deeds = (match.game.look.describe(match.positions[n], match.played[n]) for n in plies)
    seat = match.positions[plies[0]].to_move
    return f"{called[seat - 1]} {', then '.join(filter(None, deeds)) or 'ended the turn'}."


def outcome(match: AnyMatch, called: tuple[str, ...]) -> str:
    """How a finished match ended, as a sentence."""
    winners = listed(called[seat - 1] for seat in match.winners() or ())
    best, second, *others = sorted(match.scores(), reverse=True)
    score = f"with {best}" if others else f"{best}–{second}"
    if match.resigned:
        return f"{called[match.resigned - 1]} resigned. {winners} won."
    if match.draw_agreed or match.repeated:
        return f"Drawn by {'agreement' if match.draw_agreed else 'repetition'}."
    if len(match.winners() or ()) > 1:
        return f"{winners} tied {score}."
    return f"{winners} won {score}{' on the tie-break' if best == second else ''}."


def title(match: AnyMatch) -> str:
    return match.tags.get("Title") or f"{match.game.name}: {' v '.join(names(match))}"
