"""Reads the dates of records.

A date may be partial (`2024-05`) or ambiguous (`05/03/2024`), and is never guessed at. A day is
held as the number YYYYMMDD, which sorts as days do.
"""

import re
from calendar import monthrange
from collections.abc import Iterable
from datetime import MINYEAR
from typing import NamedTuple

from stonecli.notation.record import Record, tag_key
from stonecli.notation.tags import SITE_KEYS
from stonecli.notation.vocabulary import MONTHS

NO_DATE = "01/01/1900"  # for PenteDB, which imports no game without one

_LONGEST_DATE = 80  # characters; the rest of a tag's value is not read
_MONTHS = [month[:3] for month in MONTHS[:12]]

_YEAR = "(?P<year>[0-9]{4})"
_DAY_OR_MONTH = "[0-9]{1,2}"
_OR_UNKNOWN = rf"{_DAY_OR_MONTH}|\?\?"
_TIME = "(?:[t, ]+(?:at )?[0-9]{1,2}:[0-9]{2}.*)?"
# 2024-05-03, 2024.05.?? or 2024
_YEAR_FIRST = rf"{_YEAR}(?:[-./](?P<month>{_OR_UNKNOWN})(?:[-./](?P<day>{_OR_UNKNOWN}))?)?{_TIME}"
# 20240503
_DIGITS_ONLY = rf"{_YEAR}(?P<month>[0-9]{{2}})(?P<day>[0-9]{{2}}){_TIME}"
# 3.5.2024 or 05/03/2024
_YEAR_LAST = (
    rf"(?P<first>{_DAY_OR_MONTH})(?P<separator>[-./]) ?"
    rf"(?P<second>{_DAY_OR_MONTH})(?P=separator) ?{_YEAR}{_TIME}"
)


class DateSpan(NamedTuple):
    """The first and last day that a date covers. They differ if it names only a month or a year."""

    first: int
    last: int

    def iso(self) -> str:
        """The date as `2024-05-03`, `2024-05` or `2024`."""
        year, month, day = self.first // 10_000, self.first // 100 % 100, self.first % 100
        if self.first // 100 != self.last // 100:
            return f"{year:04}"
        return f"{year:04}-{month:02}" + (f"-{day:02}" if self.first == self.last else "")


def is_unknown(text: str) -> bool:
    """Whether a date, or any other tag's value, only stands for none, as `????.??.??` does."""
    return text == NO_DATE or not text.strip("?-.:/ ")


def puts_month_first(keys: Iterable[str]) -> bool:
    """Whether a record with these tag keys is from pente.org, where 03/04/2014 is in March."""
    return not SITE_KEYS.isdisjoint(keys)


def is_from_site(record: Record) -> bool:
    return puts_month_first([tag_key(tag.name) for tag in record.tags])


def iso_date(text: str, month_first: bool) -> str | None:
    """A date in ISO's form, or None if the text has no meaning as a date, or two."""
    spans = set(readings(text, month_first))
    return spans.pop().iso() if len(spans) == 1 else None


def years_and_days(text: str, month_first: bool) -> tuple[set[int], set[int]]:
    """The years, and the days as MMDD, that a date such as `3 May` may mean, if any."""
    if spans := readings(text, month_first):
        years = {span.first // 10_000 for span in spans}
    else:
        spans, years = readings(f"{text} 2000", month_first), set()  # which has a leap day
    return years, {day % 10_000 for first, last in spans for day in range(first, last + 1)}


def says_only_a_date(text: str) -> bool:
    """Whether `iso_date` keeps all of a text: it has no time, and no word but a month."""
    return ":" not in text and len(re.findall(r"[^\W\d]{3,}", text)) <= 1


def readings(text: str, month_first: bool) -> list[DateSpan]:
    """Everything that a date could mean."""
    text = " ".join(text[:_LONGEST_DATE].lower().split())
    if is_unknown(text):
        return []
    if found := re.fullmatch(_YEAR_LAST, text):
        return _year_last_readings(found, month_first)
    span = read_year_first(text) or _read_words(text)
    return [span] if span else []


def _year_last_readings(found: re.Match[str], month_first: bool) -> list[DateSpan]:
    year, first, second = int(found["year"]), int(found["first"]), int(found["second"])
    american = _span(year, month=first, day=second)
    european = _span(year, month=second, day=first)
    if found["separator"] == ".":  # only those who put the day first write dots
        readings = [european or american]
    elif month_first:
        readings = [american or european]
    else:
        readings = [american, european]
    return [span for span in readings if span]


def read_year_first(text: str) -> DateSpan | None:
    found = re.fullmatch(_YEAR_FIRST, text) or re.fullmatch(_DIGITS_ONLY, text)
    if not found:
        return None
    month, day = (
        None if part in (None, "??") else int(part) for part in found.group("month", "day")
    )
    return _span(int(found["year"]), month, day)


def _read_words(text: str) -> DateSpan | None:
    """Reads a date such as `3 may 2024`, `friday, may 3rd, 2024` or `may 2024`."""
    text = re.sub(_TIME + "$", "", text)
    months = [word[:3] for word in re.findall("[a-z]+", text) if word[:3] in _MONTHS]
    numbers = sorted(re.findall("[0-9]+", text), key=len, reverse=True)  # the year, then the day
    if len(months) != 1 or len(numbers) not in (1, 2) or len(numbers[0]) != 4:
        return None
    day = int(numbers[1]) if len(numbers) == 2 else None
    return _span(int(numbers[0]), _MONTHS.index(months[0]) + 1, day)


def _span(year: int, month: int | None, day: int | None) -> DateSpan | None:
    """The days of a date whose month or day may be unknown, or None if there is no such date."""
    first_month, last_month = (1, 12) if month is None else (month, month)
    if year < MINYEAR or not 1 <= last_month <= 12:
        return None
    _, last_day = monthrange(year, last_month)
    if day is not None and not 1 <= day <= last_day:
        return None
    if month is None or day is None:
        return DateSpan(day_number(year, first_month, 1), day_number(year, last_month, last_day))
    return DateSpan(day_number(year, month, day), day_number(year, month, day))


def day_number(year: int, month: int, day: int) -> int:
    return year * 10_000 + month * 100 + day
