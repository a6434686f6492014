"""The date, by this device's clock."""

import contextlib
import datetime
import re
import time

from parlour.core.errors import BadOption
from parlour.core.text import brief, plain


def today() -> datetime.date:
    return datetime.date.today()


def seconds_left() -> float:
    """Until midnight."""
    now = datetime.datetime.now()
    return 86_400 - (now - now.replace(hour=0, minute=0, second=0, microsecond=0)).total_seconds()


def just_after(date: datetime.date) -> bool:
    """Has this day ended within the last hour?"""
    return datetime.date.fromtimestamp(time.time() - 3600) == date


def date_in(text: str, key: str = "daily") -> datetime.date:
    with contextlib.suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", written := plain(text).strip()):
            return datetime.date.fromisoformat(written)
    raise BadOption(f'{key} must be a date such as 2026-12-25, not "{brief(text)}"')
