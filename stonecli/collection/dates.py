"""Tells whether a record's date lies in the period that `stones find` asks for."""

from datetime import MAXYEAR, MINYEAR

from stonecli.formats.dates import DateSpan, day_number, read_year_first, readings

# Where a date lies in relation to a period.
INSIDE, OUTSIDE, UNCLEAR = range(3)


def read_period(text: str) -> DateSpan:
    """Reads the value of --since or --until. Its ValueError says what was expected."""
    if span := read_year_first(text.strip()):
        return span
    raise ValueError("a date with the year first, such as 2024-05-03, 2024-05 or 2024")


def placing(text: str, month_first: bool, since: int | None, until: int | None) -> int:
    """Where a Date tag's value lies in relation to the days from `since` to `until`, inclusive.

    The answer is INSIDE or OUTSIDE if every reading of the date agrees. It is UNCLEAR if they do
    not, or if the text is no date. None leaves that end of the period open.
    """
    start = since or day_number(MINYEAR, 1, 1)
    end = until or day_number(MAXYEAR, 12, 31)
    spans = readings(text, month_first)
    if not spans:
        return UNCLEAR
    if all(start <= span.first and span.last <= end for span in spans):
        return INSIDE
    if all(span.last < start or end < span.first for span in spans):
        return OUTSIDE
    return UNCLEAR
