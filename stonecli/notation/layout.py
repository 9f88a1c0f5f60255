# cython: boundscheck=True, wraparound=True
"""What the layout of the moves says: columns side by side, missing turns, and several games.

It is compiled.
"""

from itertools import groupby, pairwise

from stonecli.notation.record import Move, Number, Record, has_labels, has_numbers
from stonecli.problems import Problem
from stonecli.rules.variants import Rules

_WRITE_IT_IN = "write in the turn that was played"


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


def check_layout(record: Record, rules: Rules) -> None:
    """Refuses moves whose arrangement shows a turn to be missing, or leaves their game in doubt."""
    if not record.problems:
        is_numbered = has_numbers(record.moves)
        problem = _missing_turn(record, rules) or _crowded_cell(record, rules)
        if problem := problem or (None if is_numbered else _doubt_in_rows(record, rules)):
            record.problems.append(problem)


def _missing_turn(record: Record, rules: Rules) -> Problem | None:
    """A dash or an empty cell in the place of a turn. Among more than two, a player may be out."""
    moves = record.moves
    for index, move in enumerate(moves):
        if move.blank_before is None or (move.label and rules.players > 2):
            continue
        blank, seat = move.blank_before, (index + record.first_player - 1) % rules.players
        fills_row = seat == 0 and blank.line != move.line
        # Where each stone has a cell, a replacement leaves one of the two empty.
        replaces = move.turn.replaces or moves[index - 1].turn.replaces
        is_second_stone = record.has_stone_cells and replaces
        if not (fills_row or (seat and not index) or is_second_stone):
            message = "a turn is missing here: its place is left empty, and nobody may pass"
            return blank.problem("wrong-turn", message, _WRITE_IT_IN)
    return None


def _crowded_cell(record: Record, rules: Rules) -> Problem | None:
    """Where a line has several separators, each cell is one turn, or else each is one round."""
    rows: list[list[list[Move]]] = []
    if not _has_gaps(record.moves):
        return None
    for move in record.moves:
        if not rows or move.number or move.line != rows[-1][0][0].line:
            rows.append([[move]])
        elif move.gap:
            rows[-1].append([move])
        else:
            rows[-1][-1].append(move)
    for cells in rows:
        sizes = [len(cell) for cell in cells]
        are_rounds = set(sizes[:-1]) == {rules.players} and sizes[-1] <= rules.players
        if len(cells) > 2 and max(sizes) > 1 and not are_rounds:
            extra = cells[sizes.index(max(sizes))][1]
            message = (
                f"{extra.span.text} is a second turn in one cell, and the others hold one each"
            )
            return extra.span.problem("wrong-turn", message, "put a separator before it")
    return None


def _has_gaps(moves: list[Move]) -> bool:
    for move in moves:  # noqa: SIM110 (a generator cannot be given C types)
        if move.gap:
            return True
    return False


def _doubt_in_rows(record: Record, rules: Rules) -> Problem | None:
    """Without numbers, only the rows could tell that another game starts, or a turn is missing."""
    rows = [list(row) for _, row in groupby(record.moves, lambda move: move.line)]
    if len(rows) < 2:
        return None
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
        return None if has_labels(record.moves) else _short_row(record, rows)
    message = f"these unnumbered moves may be one game or several: {sign}"
    hint = "put 1. before each game's first turn"
    return start.span.problem("several-games", message, hint)


def _short_row(record: Record, rows: list[list[Move]]) -> Problem | None:
    widest = max(map(len, rows))
    for row in rows[record.first_player > 1 : -1]:
        if not all(move.turn.points for move in row):
            break  # after a resignation the rounds are shorter
        if len(row) < widest:
            message = f"a turn may be missing: this line has {len(row)}, and others have {widest}"
            return row[-1].span.problem(
                "wrong-turn", message, f"{_WRITE_IT_IN}, or number the moves"
            )
    return None
