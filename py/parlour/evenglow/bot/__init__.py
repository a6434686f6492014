"""Evenglow's bot: a garden value learned from self-play, and a search over the cards to come."""

from collections.abc import Sequence
from time import perf_counter

from parlour.core.bot import Advice, Thinking, Verdict
from parlour.evenglow.bot.expert import Expert, trained_network
from parlour.evenglow.bot.levels import COACH, LEVELS, REVIEW, Level
from parlour.evenglow.bot.lookahead import Lookahead
from parlour.evenglow.bot.parts import distinct
from parlour.evenglow.bot.planner import Planner
from parlour.evenglow.bot.reasons import reason
from parlour.evenglow.bot.translate import actions_of, kit_of, knowledge_of, moves_of, offer_of
from parlour.evenglow.bot.weights import learned
from parlour.evenglow.rules.edition import STANDARD, built_in
from parlour.evenglow.rules.moves import Draft, Move
from parlour.evenglow.rules.position import Position

__all__ = ["analyse", "choose", "reason", "weigh"]

CLOCK_USED = 0.96  # the rest covers the last position searched, and writing the moves


def choose(
    history: Sequence[Position], level: float, seed: int, seconds: float | None
) -> Thinking[Advice[Move]]:
    """Plan the rest of this part. Its value is the seat's expected final score."""
    planner = _planner(history[-1], LEVELS[level], seed, seconds)
    parts, _ = yield from planner.plan()
    return Advice(moves_of(history[-1], parts[0]), parts[0].value)


def analyse(
    history: Sequence[Position], count: int, effort: int, seconds: float | None
) -> Thinking[list[Advice[Move]]]:
    """The order also counts what each draft gives away."""
    planner = _planner(history[-1], COACH[effort], 0, seconds)
    parts, _ = yield from planner.plan(shown=count)
    return [
        Advice(moves_of(history[-1], part), part.value, planner.rivalry.gift(part))
        for part in distinct(parts)[:count]
    ]


def weigh(
    history: Sequence[Position], played: Sequence[Move], later: float | None
) -> Thinking[Verdict[Move]]:
    """A part is judged on what its seat could know, so what came `later` has no say in it."""
    position = history[-1]
    planner = _planner(position, REVIEW, 0, None)
    drafter, gift, first = planner.drafter, planner.rivalry.gift, played[0]
    part = drafter.start(
        offer_of(position, first.kept) if isinstance(first, Draft) else planner.knowledge.offers[0]
    )
    for action in actions_of(played):
        part = drafter.extended(part, action)
    parts, searched = yield from planner.plan(part)
    part = searched or part
    best = max((part, *(p for p in parts if p.value >= part.value)), key=drafter.merit)
    return Verdict(
        Advice(tuple(played) if best is part else moves_of(position, best), best.value, gift(best)),
        Advice(tuple(played), part.value, gift(part)),
        drafter.merit(best) - drafter.merit(part),
    )


def search_for(position: Position, level: Level) -> Lookahead:
    kit = kit_of(position.edition, position.setup.family)
    if level.expert and _practised(position):
        return Expert(kit, trained_network())
    return Lookahead(kit, learned())


def _practised(position: Position) -> bool:
    """Whether it is a standard game for one or two, of the usual length."""
    edition, setup = built_in(STANDARD), position.setup
    if position.edition != edition or position.seats > 2 or setup.family:
        return False
    plantings = len(position.deck) - position.turn
    plantings += (position.phase == "seed") - (position.phase == "planted")
    spare = len(position.player.empty_spaces()) - plantings
    usual = edition.supply, edition.stock, edition.size - 1 - edition.in_play[position.seats - 1]
    return (setup.supply, setup.potions, spare) == usual


def _planner(position: Position, level: Level, seed: int, seconds: float | None) -> Planner:
    deadline = None if seconds is None else perf_counter() + seconds * CLOCK_USED
    return Planner(knowledge_of(position), search_for(position, level), level, seed, deadline)
