"""The swap openings: who places which stone, and who chooses a colour when.

A swap exchanges the people and never the stones, so the board knows nothing of it.
"""

from collections.abc import Sequence
from typing import NamedTuple

OPENER, OTHER = 0, 1

# What a chooser can do: keep the seats as they began, exchange them, or place two more stones.
KEEP, EXCHANGE, MORE = "keep", "exchange", "more"

_OPENER_PLACES = {"swap": 4, "swap2": 3}


class SwapOpening(NamedTuple):
    """An opening in progress: this person places so many more stones, or else chooses."""

    person: int
    stones_left: int
    choices: tuple[str, ...]


def opening(swap: str | None, stones: int, chosen: Sequence[str]) -> SwapOpening | None:
    """Where the opening stands after these stones and choices. None once colours are settled."""
    if swap is None or (chosen and chosen[-1] != MORE):
        return None
    if chosen:
        placer, chooser, total = OTHER, OPENER, _OPENER_PLACES[swap] + 2
    else:
        placer, chooser, total = OPENER, OTHER, _OPENER_PLACES[swap]
    if stones < total:
        return SwapOpening(placer, total - stones, ())
    may_place_more = swap == "swap2" and not chosen
    return SwapOpening(chooser, 0, (KEEP, EXCHANGE, MORE) if may_place_more else (KEEP, EXCHANGE))


def choice_for(person: int, seat: int) -> str:
    """The choice that puts this person in this seat."""
    return KEEP if seat == person + 1 else EXCHANGE
