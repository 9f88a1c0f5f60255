"""The pages and summaries that either front end shows on request."""

from collections.abc import Sequence

from stonecli.notation.writer import write_record
from stonecli.rules.games import Rules
from stonecli.rules.turns import Point, Turn
from stonecli.table import wording
from stonecli.table.commands import Request, command_lines
from stonecli.table.computer import Threat
from stonecli.table.controller import Table
from stonecli.table.stored import record_of

_MOST_THREATS = 6  # named for each player and kind


def how_to_type(rules: Rules) -> str:
    first = rules.centre
    if rules.turn_stones == 1:
        return f"Type a point, such as {rules.spell(first)}."
    pair = rules.spell(Turn((Point(first.column - 1, first.row - 1), first)))
    if rules.replacing:
        return f"Type {pair} to place, or x{rules.spell(first)} to replace."
    return f"Type two points, such as {pair}."


def page(request: Request, table: Table, width: int = 78) -> list[str]:
    sitting = table.sitting
    if request is Request.MOVES:
        return write_record(record_of(sitting)).rstrip("\n").split("\n")
    if request is Request.TRANSCRIPT:
        if not sitting.round:
            return ["Only a Three Question match has a transcript."]
        lines = wording.transcript([*table.rounds, sitting]) or ["No round has ended yet."]
        return ["Three Question Dragon Stones", "", *lines]
    if request is Request.RULES:
        from stonecli.report import rulebook

        if sitting.round:
            return rulebook.match_page(False, width)
        return rulebook.game_page(sitting.rules, False, width)
    slash = ["In a question or an answer, a command starts with a slash: /undo."]
    return [how_to_type(sitting.rules), *command_lines(), *slash * bool(sitting.round)]


def threat_summary(rules: Rules, threats: Sequence[Threat]) -> str:
    groups: dict[tuple[int, str], list[str]] = {}
    for point, player, kind in threats:
        groups.setdefault((player, kind), []).append(rules.spell(point))
    parts = []
    for (player, kind), names in groups.items():
        if len(names) > _MOST_THREATS + 1:
            names[_MOST_THREATS:] = [f"{len(names) - _MOST_THREATS} more"]
        parts.append(f"{rules.colour(player)} {kind} at {wording.listed(names)}")
    return f"Threats: {'; '.join(parts) or 'none'}."
