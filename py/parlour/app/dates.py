"""The date, by this device's clock, and dates in words."""

import datetime
import time

from parlour.core.dates import date_in, in_words, short, weekday

__all__ = ["date_in", "in_words", "just_after", "seconds_left", "short", "today", "weekday"]


def today() -> datetime.date:
    return datetime.date.today()


def seconds_left() -> float:
    """Until midnight."""
    now = datetime.datetime.now()
    return 86_400 - (now - now.replace(hour=0, minute=0, second=0, microsecond=0)).total_seconds()


def just_after(date: datetime.date) -> bool:
    """Has this day ended within the last hour?"""
    return datetime.date.fromtimestamp(time.time() - 3600) == date
