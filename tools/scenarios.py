"""Show that each goal of Evenglow's scenarios can be reached, and how hard each scenario is.

    python -m tools.scenarios prove [ID...]    store a game for each goal
    python -m tools.scenarios ladder [ID...]   the table in docs/scenarios.md

Every player here is given only what its seat has seen, so none knows the order of the deck.
"""

import argparse
import json
from collections.abc import Iterable
from pathlib import Path
from statistics import mean

from parlour.core.bot import finish
from parlour.evenglow import GAME
from parlour.evenglow.bot.clusters import Patch
from parlour.evenglow.bot.levels import LEVELS
from parlour.evenglow.bot.lookahead import Lookahead
from parlour.evenglow.bot.planner import Planner
from parlour.evenglow.bot.state import Cabinet, Kit
from parlour.evenglow.bot.survey import Surveyor
from parlour.evenglow.bot.translate import kit_of, knowledge_of, moves_of
from parlour.evenglow.bot.vines import Trellis
from parlour.evenglow.bot.weights import learned
from parlour.evenglow.rules.edition import PLANTS
from parlour.evenglow.rules.position import Position
from parlour.evenglow.scenarios import ENTRIES, SCENARIOS
from parlour.evenglow.view.sheet import columns
from parlour.match import AnyMatch, Match

PROOFS = Path(__file__).parents[1] / "tests" / "fixtures" / "scenario-games.json"
GOALS = {entry["id"]: list(entry["goals"]) for entry in ENTRIES}
PLAIN_LEVEL, KEEN_LEVEL = 3, 5
KEENNESS = 3.0
"""How many times their worth the points that a goal asks for are taken to have."""


class KeenSurveyor(Surveyor):
    """It cares more for some plants, by their letters, or for "potions"."""

    wanted: tuple[str, ...] = ()

    def _times(self, *names: str) -> float:
        return KEENNESS if set(names) & set(self.wanted) else 1.0

    def patch(self, plant: int, patch: Patch, possible: int, lag: int | None) -> float:
        brews = ["potions"] * (PLANTS[plant] in "NME")
        return self._times(PLANTS[plant], *brews) * super().patch(plant, patch, possible, lag)

    def trellis(self, trellis: Trellis, empty: int) -> float:
        return self._times("V", "L") * super().trellis(trellis, empty)

    def potions(self, cabinet: Cabinet) -> float:
        return self._times("potions") * super().potions(cabinet)


class KeenSearch(Lookahead):
    def __init__(self, kit: Kit, wanted: tuple[str, ...]) -> None:
        super().__init__(kit, learned())
        self.wanted = wanted

    def at(self, turns: int) -> Surveyor:
        if turns not in self._surveyors:
            self._surveyors[turns] = surveyor = KeenSurveyor(self.kit, self.weights, turns)
            surveyor.wanted = self.wanted
        return self._surveyors[turns]


def _wanted(position: Position, goal: str) -> tuple[str, ...]:
    if goal in ("kinds", "each"):
        points = dict(zip(PLANTS, columns(position, position.players[0]), strict=False))
        return tuple(plant for plant in PLANTS if points[plant] < (4 if goal == "each" else 1))
    return tuple(goal) if goal.isupper() else (goal,)


def play(id: str, level: int, seed: int, goal: str = "") -> AnyMatch:
    """The bot of this level; with a `goal`, leaning towards that."""
    match = Match(GAME, dict(SCENARIOS[id].rule_tags))
    while match.to_move:
        seen = match.history(1)[-1]
        search = KeenSearch(kit_of(seen.edition, seen.setup.family), _wanted(seen, goal))
        planner = Planner(knowledge_of(seen), search, LEVELS[level], seed)
        if goal in ("lead", "rival", "total"):
            planner.rivalry._pressure = {"lead": 1.0, "rival": KEENNESS, "total": 0.0}[goal]
        elif goal:
            planner.rivalry._pressure = 0.0
        parts, _ = finish(planner.plan())
        for move in moves_of(seen, parts[0]):
            match.push(move)
    return match


def prove(ids: Iterable[str], games: int) -> None:
    proofs = json.loads(PROOFS.read_text("utf-8")) if PROOFS.exists() else {}
    for id in ids:
        proofs[id] = []
        for goal, aim in zip(GOALS[id], SCENARIOS[id].aims, strict=True):
            tries = (play(id, KEEN_LEVEL, seed, goal) for seed in range(games))
            if (found := next((m for m in tries if aim.is_met(m.current)), None)) is None:
                raise SystemExit(f"{id}: none of {games} games met this goal: {aim.text}")
            proofs[id].append(" ".join(found.moves))
        PROOFS.write_text(json.dumps(proofs, indent=1) + "\n", "utf-8")


def ladder(ids: Iterable[str], games: int, first_seed: int) -> None:
    seeds = range(first_seed, first_seed + games)
    for id in ids:
        scenario = SCENARIOS[id]
        ends = [play(id, PLAIN_LEVEL, seed).current for seed in seeds]
        stars = mean(sum(aim.is_met(end) for aim in scenario.aims) for end in ends)
        shares = (
            mean(aim.is_met(play(id, KEEN_LEVEL, seed, goal).current) for seed in seeds[::5])
            for goal, aim in zip(GOALS[id], scenario.aims, strict=True)
        )
        reached = ", ".join(f"{share:.0%}" for share in shares)
        print(f"| {scenario.name} | `{id}` | {stars:.2f} | {reached} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("prove", "ladder"))
    parser.add_argument("ids", nargs="*", metavar="ID", help="by default, every scenario")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1000, help="the ladder's first")
    asked = parser.parse_args()
    if unknown := set(asked.ids) - SCENARIOS.keys():
        parser.error(f"there is no scenario called {min(unknown)}")
    if asked.job == "prove":
        prove(asked.ids or SCENARIOS, asked.games)
    else:
        ladder(asked.ids or SCENARIOS, asked.games, asked.seed)


if __name__ == "__main__":
    main()
