"""A match in words: who plays, what they did, and how it ended."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from parlour.core.base_match import AnyBaseMatch, Result
from parlour.core.language import Message, You, msgc, tr, trc, trn, worded
from parlour.core.parts import part_to
from parlour.core.text import isolated, listed
from parlour.core.tree import AnyNode
from parlour.drawing.view import AnyView

_WHOLE_LEVELS = (
    msgc("a bot’s level", "Novice"),
    msgc("a bot’s level", "Casual"),
    msgc("a bot’s level", "Steady"),
    msgc("a bot’s level", "Sharp"),
    msgc("a bot’s level", "Expert"),
    msgc("a bot’s level", "Master"),
)
LEVEL_NAMES: dict[float, Message] = {
    level + half: msgc("half a level higher", "{level}+", level=name) if half else name
    for level, name in enumerate(_WHOLE_LEVELS, 1)
    for half in (0, 0.5)
    if level + half <= len(_WHOLE_LEVELS)
}


class Player(NamedTuple):
    """What a record says of a seat."""

    name: str
    level: float
    """0 for a person."""


def players(match: AnyBaseMatch) -> tuple[Player, ...]:
    return tuple(
        Player(match.tags.get(f"Seat{seat}", ""), match.level(seat) or 0) for seat in match.seats
    )


@worded
@lru_cache(maxsize=16)
def names(view: AnyView, seated: tuple[Player, ...], you: int | None = None) -> tuple[str, ...]:
    """What each seat is called: its own name, its bot's, "You", or the game's name for it."""
    found, levels = list(view.seat_names(len(seated))), [player.level for player in seated]
    # A rematch stores "Player 1" as a name, so that it follows its player to another seat.
    usual = {str(name): name for name in view.seat_messages(len(seated)) if view.numbered_seats}
    for index, (name, level) in enumerate(seated):
        if name:
            found[index] = tr(usual[name]) if name in usual else isolated(name)
        elif level:
            found[index] = bot_name(level)
            if levels.count(level) > 1:
                found[index] = f"{tr(LEVEL_NAMES[level])} {'ABCD'[levels[:index].count(level)]}"
        elif index + 1 == you:
            found[index] = You(trc("the reader’s seat", "You"))
    seats = view.seat_names(len(seated))
    return tuple(
        f"{name} ({seat})" if found.count(name) > 1 else name
        for name, seat in zip(found, seats, strict=True)
    )


def bot_name(level: float) -> str:
    # Translators: a bot's name, such as "Casual bot". It stands in sentences with no article.
    return tr("{level} bot", level=LEVEL_NAMES[level])


def narrate(view: AnyView, nodes: Sequence[AnyNode], called: Sequence[str]) -> str:
    """One seat's moves, as sentences such as "Black placed on c2"."""
    if not nodes or not nodes[0].parent:
        return tr("The start.") if nodes else ""
    who = called[nodes[0].seat - 1]
    deeds = (view.describe(node.before, node.move, who) for node in nodes)
    return " ".join(filter(None, deeds)) or tr("{who} ended the turn.", who=who)


def number(view: AnyView, node: AnyNode) -> str:
    """What a part is called wherever it is shown: its number is that of its row in the record."""
    # Translators: "Move 12" or "Turn 3".
    return tr("{turn:Name} {n}", turn=view.turn_name, n=node.turn)


def tell(view: AnyView, node: AnyNode, called: Sequence[str]) -> str:
    """A node's part, as far as that node."""
    return narrate(view, part_to(node) or [node], called)


def outcome(result: Result, called: Sequence[str]) -> str:
    winners = [called[seat - 1] for seat in result.winners]
    if result.how == "resigned":
        resigned = tr("{who} resigned.", who=called[result.resigned - 1])
        return f"{resigned} {won(winners)}."
    if result.how != "played":
        return tr("Drawn by agreement.") if result.how == "agreed" else tr("Drawn by repetition.")
    best, second, *others = sorted(result.scores, reverse=True)
    who, score = winners[0], f"{best}–{second}"
    if len(winners) > 1:
        if others:
            # Translators: {names} may include the reader, so avoid a verb that must agree.
            return trn(
                "{names} tied with {n}.", "{names} tied with {n}.", best, names=listed(winners)
            )
        # Translators: {names} may include the reader, so avoid a verb that must agree.
        return tr("{names} tied {score}.", names=listed(winners), score=score)
    if others and best == second:
        # Translators: {n} counts points.
        return trn(
            "{who} won with {n} on the tie-break.",
            "{who} won with {n} on the tie-break.",
            best,
            who=who,
        )
    if others:
        # Translators: {n} counts points.
        return trn("{who} won with {n}.", "{who} won with {n}.", best, who=who)
    if best == second:
        return tr("{who} won {score} on the tie-break.", who=who, score=score)
    # Translators: {score} is such as 10–7.
    return tr("{who} won {score}.", who=who, score=score)


def won(winners: Sequence[str]) -> str:
    """It has no full stop, so that it can be a label too."""
    if len(winners) == 1:
        return tr("{who} won", who=winners[0])
    # Translators: {names} are several and may include the reader, so avoid a verb that must agree.
    return tr("{names} won", names=listed(winners))


def title(view: AnyView, match: AnyBaseMatch) -> str:
    given = isolated(match.tags.get("Title", ""))
    versus = trc("versus, between players’ names", "v")
    return given or f"{match.game.name}: {f' {versus} '.join(names(view, players(match)))}"
