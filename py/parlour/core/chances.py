"""What a fall in win chance comes to. In log-odds, 20% to 10% is as bad as 60% to 40%."""

import math

from parlour.core.language import number

HOPELESS = 0.005
"""There is nothing left to lose below this."""
SAFE = 0.95
"""A move that keeps this much has lost nothing, even if a quicker win was there."""
SLIM = 0.02


def log_odds(chance: float) -> float:
    chance = min(max(chance, HOPELESS), SAFE)
    return math.log(chance / (1 - chance))


def odds_lost(before: float, after: float) -> float:
    return log_odds(before) - log_odds(after)


def percentages(before: float, after: float) -> tuple[str, str]:
    """Two chances. One that is slim has a decimal place, as have two that would read alike."""
    close = f"{before:.0%}" == f"{after:.0%}"
    old, new = (number(n, ".1%" if close or 0.0005 <= n < SLIM else ".0%") for n in (before, after))
    return old, new
