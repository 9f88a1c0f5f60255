# cython: boundscheck=True, wraparound=True
"""What the layout of the moves on the page says: columns side by side, gaps, and several games.

It is compiled.
"""

from itertools import groupby, pairwise

from stonecli.notation.record import Move, Number, Record, has_numbers
from stonecli.rules.variants import Rules


def read_down_columns(record: Record) -> None:
    """Puts the moves in the order of their numbers, if those run down columns side by side."""
    numbers = _numbers_of(record.moves)
    if len(numbers) < 3 or numbers[1].value <= 2:
        return
    rounds: list[list[Move]] = []
    for move in record.moves:
        if move.number:
            rounds.append([])
        elif not rounds:
            return
        rounds[-1].append(move)
    rows = [[number.value for number in row] for _, row in groupby(numbers, lambda it: it.line)]
    down_columns = [
        row[column] for column in range(len(rows[0])) for row in rows if column < len(row)
    ]
    if down_columns == list(range(1, len(numbers) + 1)):
        by_number = {number.value: moves for number, moves in zip(numbers, rounds, strict=True)}
        record.moves = [move for value in down_columns for move in by_number[value]]


def _numbers_of(moves: list[Move]) -> list[Number]:
    return [move.number for move in moves if move.number]


def note_gaps(record: Record, rules: Rules) -> None:
    """Notes a dash that stands within a round, where it may mean that a turn was not played."""
    for line, turns_before in record.lines():
        for index, move in enumerate(line.moves, turns_before):
            if move.blank_before and not move.label and _is_within_round(record, rules, index):
                message = "this is passed over, though it may stand for a turn; nobody may pass"
                record.notes.append(move.blank_before.problem("ignored-text", message))


def _is_within_round(record: Record, rules: Rules, index: int) -> bool:
    """Before the first turn, a dash only fills the place of those who moved before the position."""
    return index > 0 and (index + record.first_player - 1) % rules.players > 0


def note_several_games(record: Record, rules: Rules) -> None:
    """Notes where another game may start. Without numbers, only the layout could tell."""
    if has_numbers(record.moves):
        return
    rows = [list(row) for _, row in groupby(record.moves, lambda move: move.line)]
    if len(rows) < 2:
        return
    source = record.source.split("\n")
    paragraphs = [list(rows[0])]
    for above, row in pairwise(rows):
        first, last = (
            (above[0].line or 0) - record.source_line,
            (row[0].line or 0) - record.source_line,
        )
        if any(not any(map(str.isalnum, line)) for line in source[first + 1 : last]):
            paragraphs.append([])
        paragraphs[-1] += row
    is_double_spaced = len(paragraphs) > 2 and max(map(len, paragraphs)) <= rules.players
    long_rows = [row for row in rows if len(row) > rules.players]
    if len(paragraphs) > 1 and not is_double_spaced:
        start, sign = paragraphs[1][0], "a blank line parts them"
    elif len(long_rows) > 1 and not record.moves[0].label:
        start, sign = long_rows[1][0], "each line could be one"
    else:
        return
    message = f"these unnumbered moves are read as one game, but may be several: {sign}"
    hint = "number the moves, or end each game with its result or *"
    record.notes.append(start.place.problem("several-games", message, hint))
