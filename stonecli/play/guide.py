"""The pages and summaries that either front end shows on request."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from stonecli.notation.writer import write_record
from stonecli.play import wording
from stonecli.play.commands import Request, command_lines
from stonecli.play.controller import Table
from stonecli.play.stored import record_of
from stonecli.rulebook import pages as rulebook
from stonecli.rules.variants import Rules
from stonecli.terminal.phrases import listed

if TYPE_CHECKING:
    from stonecli.engine.player import Threat

_MOST_THREATS = 6  # named for each player and kind


def page(request: Request, table: Table, width: int = rulebook.WIDTH) -> list[str]:
    sitting = table.sitting
    if request is Request.MOVES:
        return write_record(record_of(sitting)).rstrip("\n").split("\n")
    if request is Request.TRANSCRIPT:
        if not sitting.round:
            return ["Only a Three Question match has a transcript."]
        lines = wording.transcript([*table.rounds, sitting]) or ["No round has ended yet."]
        return ["Three Question Dragon Stones", "", *lines]
    if request is Request.RULES:
        if sitting.round:
            return rulebook.match_page(False, width)
        return rulebook.game_page(sitting.rules, False, width)
    slash = ["In a question or an answer, a command starts with a slash: /undo."]
    in_match = bool(sitting.round)
    return [wording.how_to_type(sitting.rules), *command_lines(in_match), *slash * in_match]


def threat_summary(rules: Rules, threats: Sequence["Threat"]) -> str:
    groups: dict[tuple[int, str], list[str]] = {}
    for point, player, kind in threats:
        groups.setdefault((player, kind), []).append(rules.spell(point))
    parts = []
    for (player, kind), names in groups.items():
        if len(names) > _MOST_THREATS + 1:
            names[_MOST_THREATS:] = [f"{len(names) - _MOST_THREATS} more"]
        parts.append(f"{rules.colour(player)} {kind} at {listed(names)}")
    return f"Threats: {'; '.join(parts) or 'none'}."
