"""Dates as they are written in a record, and in words."""

import contextlib
import datetime
import re

from parlour.core.errors import BadOption
from parlour.core.language import Message, msg, msgc, noun
from parlour.core.text import brief, plain

_MONTHS = (
    noun("month", "January | short: Jan"),
    noun("month", "February | short: Feb"),
    noun("month", "March | short: Mar"),
    noun("month", "April | short: Apr"),
    noun("month", "May | short: May"),
    noun("month", "June | short: Jun"),
    noun("month", "July | short: Jul"),
    noun("month", "August | short: Aug"),
    noun("month", "September | short: Sep"),
    noun("month", "October | short: Oct"),
    noun("month", "November | short: Nov"),
    noun("month", "December | short: Dec"),
)
_WEEKDAYS = (
    msgc("a day of the week, in short", "Mon"),
    msgc("a day of the week, in short", "Tue"),
    msgc("a day of the week, in short", "Wed"),
    msgc("a day of the week, in short", "Thu"),
    msgc("a day of the week, in short", "Fri"),
    msgc("a day of the week, in short", "Sat"),
    msgc("a day of the week, in short", "Sun"),
)


def date_in(text: str, key: str = "daily") -> datetime.date:
    with contextlib.suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", written := plain(text).strip()):
            return datetime.date.fromisoformat(written)
    raise BadOption(
        msg('{key} must be a date such as 2026-12-25, not "{text}"', key=key, text=brief(text))
    )


def in_words(date: datetime.date) -> Message:
    return msgc("a date", "{day} {month} {year}", day=date.day, month=_month(date), year=date.year)


def short(date: datetime.date, year: bool = True) -> Message:
    day, month = date.day, _month(date)
    if year:
        return msgc("a date", "{day} {month:short} {year}", day=day, month=month, year=date.year)
    return msgc("a date", "{day} {month:short}", day=day, month=month)


def weekday(date: datetime.date) -> Message:
    return _WEEKDAYS[date.weekday()]


def _month(date: datetime.date) -> Message:
    return _MONTHS[date.month - 1]
