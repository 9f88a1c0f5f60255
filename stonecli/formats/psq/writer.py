"""Writes a record as Piskvork and Gomocup do. reader.py shows the format."""

from stonecli.formats import exporting
from stonecli.formats.exporting import CannotHold
from stonecli.formats.importing import game_of_event
from stonecli.notation.record import Record
from stonecli.notation.results import winner_of
from stonecli.rules.variants import Rules

_LEAGUES = {"freestyle": "Freestyle", "gomoku": "Standard"}
_MOST_NAME_BYTES = 240  # Piskvork would take the rest of a longer line for the next name


def write_psq(record: Record) -> str:
    """The record as a psq game. Raises CannotHold."""
    rules = exporting.known_rules(record)
    if rules.id not in _LEAGUES:
        raise CannotHold(f"{rules.title} games, only Freestyle and Gomoku")
    exporting.require_empty_start(record)
    lines = [f"Piskvorky {rules.width}x{rules.height}, 0:0, 0"]  # both seats are people
    for turn in record.turns:
        [point] = exporting.stones_of(turn, rules)
        lines.append(f"{point.column + 1},{rules.height - point.row},0")
    # Piskvork loads each of the next two lines as an engine, unless it starts with `homo-`.
    for seat, name in enumerate(record.players, 1):
        short_name = (name or "").encode(errors="replace")[:_MOST_NAME_BYTES]
        lines.append(f"homo-{seat} {short_name.decode(errors='ignore')}".rstrip())
    lines.append("-1")
    if event := _event(record, rules):
        lines.append(f"{winner_of(record.claimed) or 0},{event}")
    return "\n".join([*lines, ""])


def _event(record: Record, rules: Rules) -> str:
    """The record's event, or else a league: nothing but the event can say which game it is."""
    event = " ".join((record.tag("Event") or "").split())
    must_imply = rules.title if rules.exact_line else None  # Freestyle goes without saying
    return event if game_of_event(event) == must_imply else _LEAGUES[rules.id]
