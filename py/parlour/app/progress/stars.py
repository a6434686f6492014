"""The stars that scenarios have earned, and which scenario a game is a try at."""

from parlour.app.storage.journal import Journal, Star
from parlour.game import AnyGame
from parlour.match import AnyMatch

TAG = "Scenario"


def scenario_of(match: AnyMatch) -> str:
    """The id of the scenario whose deal this is, if it says so and is right."""
    scenario = TAG in match.tags and match.game.scenarios.get(match.tags[TAG])
    right = scenario and match.game.start(scenario.rule_tags)[1] == match.rule_tags
    return match.tags[TAG] if right else ""


def held(journal: Journal, game: AnyGame, id: str) -> list[Star | None]:
    """One for each of this scenario's aims."""
    stars, aims = journal.entries(Star, game.key), game.scenarios[id].aims
    return [stars.get(f"{id}.{number}") for number, _ in enumerate(aims, 1)]


def tally(journal: Journal, game: AnyGame) -> tuple[int, int]:
    """How many have been earned, and how many there are."""
    stars = [star for id in game.scenarios for star in held(journal, game, id)]
    return sum(map(bool, stars)), len(stars)


def award(journal: Journal, match: AnyMatch, id: str, game_id: str) -> None:
    for number, aim in enumerate(match.game.scenarios[id].aims, 1):
        if aim.is_met(match.current):
            journal.add(match.game.key, Star(f"{id}.{number}", game=game_id))
