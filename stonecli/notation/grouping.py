"""Turns the stones as written into turns. Only the game says whether `c3 d4` is one turn or two."""

import re

from stonecli.notation import spelling
from stonecli.notation.guess import guess_game, is_chess
from stonecli.notation.header import apply_header
from stonecli.notation.record import Move, Record
from stonecli.problems import Problem
from stonecli.rules.turns import COLUMNS, RESIGNATION, Point, Turn
from stonecli.rules.variants import DRAGON_STONES, Options, Rules

_WIDEST_PAIR = 80  # characters that a problem's carets may span


def complete_record(record: Record, flags: Options, counts_from_centre: bool = False) -> Record:
    """Works out the game of a record that has been read, and makes each move one turn of it.

    With `counts_from_centre`, the moves are offsets, which become points here.
    """
    if flags.game is None and is_chess(record):
        message = "this is a chess game, which stones does not referee"
        record.problems, record.moves = [Problem("unknown-game", message, record.line, 1)], []
    if record.problems and not record.moves:
        guess = None
    else:
        guess = DRAGON_STONES.id if counts_from_centre else guess_game(record)
    apply_header(record, flags, guess)
    if counts_from_centre:
        for line, _ in record.lines():
            for move in line.moves:
                move.turn = from_centre(move.turn, record.rules or DRAGON_STONES)
    if record.rules:
        _group_turns(record, record.rules)
        if record.rules.letters != COLUMNS and not counts_from_centre:
            for line, _ in record.lines():
                for move in line.moves:
                    move.turn = record.rules.relettered(move.turn)
        _trim_last_move(record, record.rules)
    return record


def from_centre(offsets: Turn, rules: Rules) -> Turn:
    """The turn whose stones lie at these offsets from the centre of the board."""
    column, row = rules.centre
    return Turn(tuple(Point(column + across, row + up) for across, up in offsets.points))


def pair_stones(moves: list[Move], rules: Rules, opens_game: bool) -> list[Move]:
    """The moves with single stones joined in twos, wherever the game's turn has two."""
    paired = []
    index = 0
    while index < len(moves):
        move = moves[index]
        stones = rules.first_turn_stones if opens_game and index == 0 else rules.turn_stones
        if stones == 2 and _joins_next(moves, index, rules):
            index += 1
            _absorb(move, moves[index])
        paired.append(move)
        index += 1
    return paired


def _group_turns(record: Record, rules: Rules) -> None:
    for line, turns_before in record.lines():
        if rules.turn_stones == 2:
            line.moves = pair_stones(line.moves, rules, opens_game=turns_before == 0)
        elif any(len(move.turn.points) > 1 for move in line.moves):
            line.moves = [single for move in line.moves for single in _split(move)]


def _trim_last_move(record: Record, rules: Rules) -> None:
    """Drops a last move that is not a turn: a resignation, or half of a turn that is mistyped."""
    if not record.moves:
        return
    last = record.moves[-1]
    if last.turn == RESIGNATION and rules.players == 2:
        record.termination = record.termination or "resignation"
        record.closing[:0] = record.moves.pop().comments
    elif rules.has_whole_pairs and _is_single(last) and _is_cut_short(record):
        record.moves.pop()


def _is_cut_short(record: Record) -> bool:
    return record.result is None and any(problem.code == "syntax" for problem in record.problems)


def _is_single(move: Move) -> bool:
    return len(move.turn.points) == 1 and not move.turn.replaces


def _split(move: Move) -> list[Move]:
    """`K10-L10` is a round of a one-stone game. `K10+L10` is left for the referee to refuse."""
    if len(move.turn.points) < 2 or move.turn.replaces or spelling.has_plus(move.text):
        return [move]
    singles = [
        Move(spelling.turn_named(name[0]), move.line, (move.column or 1) + name.start(), name[0])
        for name in re.finditer(spelling.POINT, move.text)
    ]
    singles[0].number = move.number
    last = singles[-1]
    last.marks, last.comments, last.variations = move.marks, move.comments, move.variations
    return singles


def _joins_next(moves: list[Move], index: int, rules: Rules) -> bool:
    if index + 1 == len(moves) or not (_is_single(moves[index]) and _is_single(moves[index + 1])):
        return False
    if rules.split_turns:
        return True  # pente.org numbers Connect6 stones in twos, whoever played them
    return not (moves[index + 1].number or _is_alone_above_a_pair(moves, index))


def _is_alone_above_a_pair(moves: list[Move], index: int) -> bool:
    """With one turn a line, a stone alone above a line of two is a short turn, not half of one."""
    return (
        _starts_line(moves, index)
        and _starts_line(moves, index + 1)
        and not _starts_line(moves, index + 2)
        and _starts_line(moves, index + 3)
        and _is_single(moves[index + 2])
    )


def _starts_line(moves: list[Move], index: int) -> bool:
    """Whether a line of text breaks before this move. It does at both ends of the moves."""
    return not 0 < index < len(moves) or moves[index].line != moves[index - 1].line


def _absorb(first: Move, second: Move) -> None:
    first.turn = Turn(first.turn.points + second.turn.points)
    if first.line == second.line and first.column and second.column:
        distance = min(second.column - first.column, _WIDEST_PAIR)
        first.text = first.text.ljust(distance) + second.text
    first.marks += second.marks
    first.comments += second.comments
    first.variations += second.variations
