"""What a table or a replay has to tell the people at it."""

from typing import NamedTuple

from stonecli.rules.turns import Point


class Notice(NamedTuple):
    text: str
    alert: bool = False
    point: Point | None = None


class Refused(Exception):
    """Nothing has changed, and the text says why."""

    def __init__(self, message: str, point: Point | None = None) -> None:
        super().__init__(message)
        self.point = point
