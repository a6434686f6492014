"""A finished game as the journal has it, and what those come to."""

from collections import Counter
from collections.abc import Iterable, Sequence

from parlour.app.storage.journal import Finished, Journal
from parlour.core.base_match import Result, result_at
from parlour.core.text import checksum
from parlour.match import AnyMatch

SCORES = {"w": 1.0, "d": 0.5, "l": 0.0, "r": 0.0}


def id_of(match: AnyMatch) -> str:
    """An `Id` is anyone's text, so it is hashed."""
    return f"{checksum(match.tags.get('Id', '')):08x}"


def entry(id: str, result: Result, levels: Sequence[float], seat: int, helped: bool) -> Finished:
    """`levels` has 0 for each person."""
    if result.resigned == seat:
        outcome = "r"
    elif seat in result.winners:
        outcome = "w" if len(result.winners) == 1 else "d"
    else:
        outcome = "l"
    level = float(max(levels) if levels.count(0) == 1 else 0)
    return Finished(id, 0, level, seat, len(levels), outcome, result.scores[seat - 1], helped)


def note_result(journal: Journal, match: AnyMatch, seat: int, helped: bool) -> Finished:
    result = result_at(match, match.end)
    assert result
    levels = [match.level(each) or 0 for each in match.seats]
    journal.add(match.game.key, finished := entry(id_of(match), result, levels, seat, helped))
    return finished


def by_level(results: Iterable[Finished]) -> Counter[tuple[float, float, bool]]:
    """How many games had each level, score and help. Level 0 is friends."""
    return Counter((r.level, SCORES.get(r.outcome, 0), r.helped) for r in results if r.seats > 1)


def solo_bests(results: Iterable[Finished]) -> dict[bool, int]:
    """Of the games that were played to the end, by whether they had help."""
    played = (result for result in results if result.seats == 1 and result.outcome != "r")
    return {r.helped: r.points for r in sorted(played, key=lambda result: result.points)}
