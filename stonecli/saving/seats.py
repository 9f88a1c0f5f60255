"""The tags by which a saved game says which seats the computer has."""

from stonecli.engine.levels import LEVELS
from stonecli.notation.record import Record

COMPUTER = "Computer"  # its name, and that of its tags


def level_tag(seat: int) -> str:
    return f"{COMPUTER}{seat}"


def computer_levels(record: Record) -> list[str | None]:
    """The computer's level in each seat. None for a person's, or if the tag names no level."""
    written = (record.tag(level_tag(seat)) or "" for seat in range(1, len(record.players) + 1))
    return [level if (level := text.strip().lower()) in LEVELS else None for text in written]
