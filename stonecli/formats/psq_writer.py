"""Writes a record as Piskvork and Gomocup do."""

from stonecli.formats import exporting, imported
from stonecli.formats.exporting import CannotHold
from stonecli.notation.record import Record
from stonecli.notation.results import winner_of

_LEAGUES = {"freestyle": "Freestyle", "gomoku": "Standard"}


def write_psq(record: Record) -> str:
    rules = exporting.known_rules(record)
    if rules.id not in _LEAGUES:
        raise CannotHold(f"{rules.title} games, only Freestyle and Gomoku")
    lines = [f"Piskvorky {rules.width}x{rules.height}, 11:11, 0"]
    for turn in record.turns:
        [point] = exporting.stones_of(turn, rules)
        lines.append(f"{point.column + 1},{rules.height - point.row},0")
    if any(record.players):
        lines += (name or "?" for name in record.players)
    lines.append("-1")
    # The rule has no place but the event, where Gomocup names its leagues by their rules.
    event = " ".join((record.tag("Event") or "").split())
    implied = None if event.isdigit() else imported.five_in_a_row(event)
    if implied != (rules.title if rules.exact_line else None):
        event = _LEAGUES[rules.id]
    if event:
        lines.append(f"{winner_of(record.claimed) or 0},{event}")
    return "\n".join([*lines, ""])
