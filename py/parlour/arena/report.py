"""A contest's results, as text and as JSON."""

import json
import math
import re
from pathlib import Path

from parlour.arena.contest import Contest, Played, Rated
from parlour.arena.estimates import Estimate
from parlour.core.text import storable

HEADINGS = ("player", "wins", "draws", "losses", "forfeits", "score (95%)", "mean points (95%)")
MOST_FORFEITS = 10
"""That are listed under the table."""
SCALE = "The scale is Parlour's own, and has not been measured against people."
HURRIED = "A level that --seconds cuts short plays below its rating, so this may be too high."


def as_text(contest: Contest) -> str:
    rows: list[tuple[str, ...]] = [HEADINGS]
    for name, *counts, score, points in contest.standings():
        rows.append((name, *map(str, counts), _shown(score, ".1%"), _shown(points, ".1f")))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])
        for name, *figures in rows
    ]
    games = f"{contest.games:,} game{'s' * (contest.games != 1)}"
    if len(contest.played) < contest.games:
        games = f"stopped after {len(contest.played):,} of {games}"
    lines = [f"{contest.game.name}, seed {contest.seed}: {games}", "", *table]
    if rated := contest.rated():
        lines += ["", _rating_line(contest, rated), *_cautions(contest)]
    if forfeits := [game for game in contest.played if game.forfeit]:
        lines += ["", *(_forfeit_line(contest, game) for game in forfeits[:MOST_FORFEITS])]
    if (more := len(forfeits) - MOST_FORFEITS) > 0:
        lines.append(f"And {more:,} more. --json and --records have each one, with its record.")
    return storable("\n".join(lines)) + "\n"


def as_json(contest: Contest) -> str:
    players = [
        {
            **standing._asdict(),
            "score": standing.score and standing.score.value,
            "interval": _interval(standing.score),
            "points": standing.points and standing.points.value,
            "points_interval": _interval(standing.points),
        }
        for standing in contest.standings()
    ]
    forfeited = [
        {"game": game.number, "player": culprit(game), **forfeit._asdict(), "record": game.record}
        for game in contest.played
        if (forfeit := game.forfeit)
    ]
    games = len(contest.played)
    results = {"games": games, "interrupted": games < contest.games, "players": players}
    more = {"forfeited": forfeited, "rating": _rating_fields(contest)}
    return json.dumps(results | more, indent=2) + "\n"


def culprit(game: Played) -> int:
    """The index of the player that forfeited."""
    assert game.forfeit
    return game.seats.index(game.forfeit.seat)


def forfeit_in_full(contest: Contest, game: Played) -> str:
    assert game.forfeit
    return "\n".join(filter(None, (_forfeit_line(contest, game), game.forfeit.trace, game.record)))


def file_name(contest: Contest, game: Played) -> str:
    """Such as evl-mybot-level3-seed0-007.txt, so that several contests can share a folder."""
    names = (Path(str(player)).name.removesuffix(".py") for player in contest.players)
    players = "-".join(re.sub(r"[^\w.]", "_", name)[:16] for name in names)
    digits = max(3, len(str(contest.games)))
    return f"{contest.game.key}-{players}-seed{contest.seed}-{game.number:0{digits}}.txt"


def _forfeit_line(contest: Contest, game: Played) -> str:
    assert game.forfeit
    who = f"{contest.players[culprit(game)]}, in seat {game.forfeit.seat},"
    return f"Game {game.number}: {who} {game.forfeit.cause}"


def _rating_line(contest: Contest, rated: Rated) -> str:
    name, (_, low, high) = contest.players[rated.player], rated.rating
    if math.isinf(high):
        return f"{name} won every game, so its rating has only a bound (95%): above {low:.0f}."
    if math.isinf(low):
        return f"{name} lost every game, so its rating has only a bound (95%): below {high:.0f}."
    return f"{name} has a rating (95%) of {rated.rating:.0f}."


def _rating_fields(contest: Contest) -> dict[str, object] | None:
    if not (rated := contest.rated()):
        return None
    value, *interval = (round(end) if math.isfinite(end) else None for end in rated.rating)
    note = " ".join(_cautions(contest))
    return {"player": rated.player, "value": value, "interval": interval, "note": note}


def _cautions(contest: Contest) -> list[str]:
    return [SCALE, HURRIED] if contest.seconds else [SCALE]


def _interval(estimate: Estimate | None) -> tuple[float, float] | None:
    return (estimate.low, estimate.high) if estimate and math.isfinite(estimate.low) else None


def _shown(estimate: Estimate | None, spec: str) -> str:
    if estimate is None:
        return "-"
    return format(estimate if _interval(estimate) else estimate.value, spec)
