"""Dates as records give them, and whether one lies in a period."""

import re
from collections.abc import Iterable
from datetime import date

INSIDE, OUTSIDE, UNCLEAR = range(3)

Span = tuple[int, int]  # the first and last day that a date can mean, each as YYYYMMDD

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_PART = r"([0-9]{1,2}|\?\?)"
_YEAR_FIRST = rf"([0-9]{{4}})(?:[-./]{_PART}(?:[-./]{_PART})?|([0-9]{{2}})([0-9]{{2}}))?"
_YEAR_LAST = r"([0-9]{1,2})([-./]) ?([0-9]{1,2})\2 ?([0-9]{4})"
_TIME = r"(?:[t, ]+(?:at )?[0-9]{1,2}:[0-9]{2}.*)?"


def puts_month_first(keys: Iterable[str]) -> bool:
    """Whether these are the tags of pente.org, where 03/04/2014 is known to be in March."""
    return not {"rated", "player1name"}.isdisjoint(keys)


def read_period(text: str) -> Span:
    """A year, month or day that a user asks for."""
    if span := _year_first(text.strip()):
        return span
    raise ValueError("a date with the year first, such as 2024-05-03, 2024-05 or 2024")


def placing(text: str, month_first: bool, since: int | None, until: int | None) -> int:
    """INSIDE or OUTSIDE if every reading of the date says so, and otherwise UNCLEAR."""
    start, end = since or 0, until or 99991231
    spans = _readings(" ".join(text[:80].lower().split()), month_first)
    if spans and all(start <= first and last <= end for first, last in spans):
        return INSIDE
    if spans and all(last < start or end < first for first, last in spans):
        return OUTSIDE
    return UNCLEAR


def _readings(text: str, month_first: bool) -> list[Span]:
    spans = [_year_first(text)]
    if found := re.fullmatch(_YEAR_LAST + _TIME, text):
        left, right, year = int(found[1]), int(found[3]), int(found[4])
        american, european = _span(year, left, right), _span(year, right, left)
        if found[2] == ".":
            spans = [european or american]
        else:
            spans = [american or european] if month_first else [american, european]
    elif not spans[0]:
        spans = [_in_words(re.sub(_TIME + "$", "", text))]
    return [span for span in spans if span]


def _year_first(text: str) -> Span | None:
    found = re.fullmatch(_YEAR_FIRST + _TIME, text)
    if not found:
        return None
    parts = (found[2] or found[4], found[3] or found[5])
    month, day = (None if part in (None, "??") else int(part) for part in parts)
    return _span(int(found[1]), month, day)


def _in_words(text: str) -> Span | None:
    """`3 May 2024`, `Friday, May 3rd, 2024` or `May 2024`."""
    months = [word[:3] for word in re.findall("[a-z]+", text) if word[:3] in _MONTHS]
    numbers = sorted(re.findall("[0-9]+", text), key=len, reverse=True)
    if len(months) != 1 or not 1 <= len(numbers) <= 2 or len(numbers[0]) != 4:
        return None
    day = int(numbers[1]) if numbers[1:] else None
    return _span(int(numbers[0]), _MONTHS.index(months[0]) + 1, day)


def _span(year: int, month: int | None, day: int | None) -> Span | None:
    try:
        date(year, 1 if month is None else month, 1 if day is None else day)
    except ValueError:
        return None
    if month is None:
        return year * 10000 + 101, year * 10000 + 1231
    base = year * 10000 + month * 100
    if day:
        return base + day, base + day
    following = date(year, month + 1, 1) if month < 12 else None
    return base + 1, base + ((following - date(year, month, 1)).days if following else 31)
