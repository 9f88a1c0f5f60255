# cython: boundscheck=True, wraparound=True
"""Turns the stones as written into turns. Only the game says whether `c3 d4` is one turn or two.

It is compiled.
"""

import re
from collections.abc import Callable
from functools import partial

from stonecli.notation import layout, spelling
from stonecli.notation.guess import guess_game, is_chess, names_its_game
from stonecli.notation.header import set_players_and_result, set_rules
from stonecli.notation.record import Move, Record, Tag, has_numbers, tag_key
from stonecli.problems import Problem
from stonecli.rules.turns import COLUMN_I, COLUMNS, RESIGNATION, Point, Turn
from stonecli.rules.variants import DRAGON_STONES, Options, Rules

_WIDEST_PAIR = 80  # characters that a problem's carets may span
_MOST_CAPTURED = 24  # by one stone: three in each direction


def complete_record(record: Record, flags: Options, counts_from_centre: bool = False) -> Record:
    """Works out the game of a record that has been read, and makes each move one turn of it.

    With `counts_from_centre`, the moves are offsets, which become points here.
    """
    is_named = flags.game is not None or names_its_game(record)
    if not is_named and is_chess(record):
        message = "this is a chess game, which stones does not referee"
        record.problems, record.moves = [Problem("unknown-game", message, record.line, 1)], []
    if is_named or (record.problems and not record.moves):
        guess = None
    else:
        guess = DRAGON_STONES.id if counts_from_centre else guess_game(record)
    set_rules(record, flags, guess)
    if unknown := [problem for problem in record.problems if problem.code == "unknown-game"]:
        record.problems, record.notes = unknown[:1], []  # its moves may follow any other notation
    if counts_from_centre:
        _change_turns(record, partial(from_centre, rules=record.rules or DRAGON_STONES))
    if not (record.is_tagged or flags.columns or record.find_tag("Columns")):
        _letter_as_played(record)
    layout.read_down_columns(record)
    if rules := record.rules:
        record.numbers_count_stones = rules.split_turns and numbers_count_stones(record.moves)
        moves = record.moves
        record.has_stone_cells = len(moves) > 1 and bool(moves[1].gap) and _may_join_next(moves, 0)
        _group_turns(record, rules)
        if rules.letters != COLUMNS and not counts_from_centre:
            _change_turns(record, rules.relettered)
        _trim_last_move(record, rules)
        layout.check_layout(record, rules)
    set_players_and_result(record)
    return record


def _letter_as_played(record: Record) -> None:
    """Most boards for Gomoku and Connect6 have a column I. One stone there may be a slip."""
    columns = [point.column for move in record.moves for point in move.turn.points]
    if record.rules and record.rules.first_as_named and columns.count(COLUMN_I) > 1:
        record.rules, record.depends_on_more_than_tags = record.rules.lettered("with-i"), True
        record.borrowed_tags.append(Tag("Columns", "with-i", record.line, 1))
        record.tags.append(record.borrowed_tags[-1])


def _change_turns(record: Record, change: Callable[[Turn], Turn]) -> None:
    for line, _ in record.lines():
        for move in line.moves:
            move.turn = change(move.turn)
            if move.captures:
                move.captures = change(Turn(move.captures)).points


def from_centre(offsets: Turn, rules: Rules) -> Turn:
    """The turn whose stones lie at these offsets from the centre of the board."""
    column, row = rules.centre
    return Turn(tuple(Point(column + across, row + up) for across, up in offsets.points))


def pair_stones(moves: list[Move], rules: Rules, first_stones: int) -> list[Move]:
    """The moves with single stones joined in twos, wherever the game's turn has two.

    The first of the turns has `first_stones`.
    """
    ignores_layout = rules.split_turns and numbers_count_stones(moves)
    may_wrap = rules.split_turns or has_numbers(moves)
    joiner = None  # what stands within the first pair, as in `c3,d4` or `c3 | d4 | a1 | a2`
    between_turns = set()
    paired = []
    index = 0
    while index < len(moves):
        move = moves[index]
        if not (move.number or move.label or _starts_line(moves, index)):
            between_turns.add(move.gap)
        stones = rules.turn_stones if index else first_stones
        if stones == 2 and _may_join_next(moves, index):
            gap = moves[index + 1].gap
            is_joiner = gap in ("", joiner) or not (
                gap in between_turns or _starts_pair(moves, index + 1, gap)
            )
            if ignores_layout or (is_joiner and not _is_parted_from_next(moves, index, may_wrap)):
                joiner = gap if joiner is None else joiner
                index += 1
                _absorb(move, moves[index])
        paired.append(move)
        index += 1
    return paired


def _group_turns(record: Record, rules: Rules) -> None:
    for line, turns_before in record.lines():
        if rules.replacing:
            _read_marks_as_replacements(line.moves)
        if rules.turn_stones == 2:
            line.moves = pair_stones(line.moves, rules, record.stones_in_turn(rules, turns_before))
        elif _has_other_than_single_stones(line.moves):
            moves = _without_captured_stones(line.moves) if rules.longest_capture else line.moves
            line.moves = [single for move in moves for single in _split(move)]


def _has_other_than_single_stones(moves: list[Move]) -> bool:
    for move in moves:  # noqa: SIM110 (a generator cannot be given C types)
        if move.turn.replaces or len(move.turn.points) > 1:
            return True
    return False


def _read_marks_as_replacements(moves: list[Move]) -> None:
    """`c3x` and `c3 (replaced)` mean `xc3`. So does `c3*`, unless that `*` could be the result."""
    for move in moves:
        could_be_result = move is moves[-1] and move.text.endswith("*")
        if move.marks_capture and _is_single(move) and not could_be_result:
            move.turn, move.marks_capture = Turn(move.turn.points, replaces=True), False


def _without_captured_stones(moves: list[Move]) -> list[Move]:
    """In `N10 xL10 xM10` and `N10 takes L10, M10`, only the first stone is played."""
    played: list[Move] = []
    index = 0
    while index < len(moves):
        listed = _captured_stones(moves, index) if played else []
        if listed:
            capturing = played[-1]
            capturing.marks_capture = True
            capturing.captures += tuple(point for move in listed for point in move.turn.points)
            for move in listed:
                _take_annotations(capturing, move)
        else:
            played.append(moves[index])
        index += len(listed) or 1
    return played


def _captured_stones(moves: list[Move], index: int) -> list[Move]:
    """The moves from this one on that list captured stones, of which there are at least two."""
    listed: list[Move] = []
    stones = 0
    for move in moves[index : index + _MOST_CAPTURED]:
        is_listed = move.turn.replaces or (stones == 1 and not move.label)
        if not is_listed or move.number or move.line != moves[index - 1].line:
            break
        listed.append(move)
        stones += len(move.turn.points)
    return listed if stones > 1 else []


def _trim_last_move(record: Record, rules: Rules) -> None:
    """Drops a last move that is not a turn: a resignation, or half of a turn that is mistyped."""
    moves = record.moves
    while moves and moves[-1].turn == RESIGNATION and rules.players == 2:
        last = moves.pop()
        words = f"{last.label.text} resigns" if last.label else "resigns"
        record.claims.append(last.span.as_tag("the resignation", words))
        record.closing[:0] = last.comments
    if moves and rules.has_whole_pairs and _is_single(moves[-1]) and _is_cut_short(record):
        moves.pop()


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
        for name in re.finditer(f"{spelling.POINT}{spelling.CAPTURE_SIGN}?", move.text)
    ]
    for single in singles:
        single.marks_capture = spelling.has_capture_sign(single.text)
    first = singles[0]
    first.number, first.label, first.blank_before = move.number, move.label, move.blank_before
    first.gap = move.gap
    last = singles[-1]
    last.marks_capture |= move.marks_capture and not spelling.has_capture_sign(move.text)
    last.captures = move.captures
    last.marks, last.comments, last.variations = move.marks, move.comments, move.variations
    return singles


def numbers_count_stones(moves: list[Move]) -> bool:
    """Whether each stone is numbered or, as pente.org does in Connect6, every other one."""
    numbers = [move.number and not move.number.continues and move.number.value for move in moves]
    in_twos = [None if index % 2 else index // 2 + 1 for index in range(len(moves))]
    return numbers in (in_twos, [*range(1, len(moves) + 1)]) and all(map(_is_single, moves))


def _may_join_next(moves: list[Move], index: int) -> bool:
    if index + 1 == len(moves) or not (_is_single(moves[index]) and _is_single(moves[index + 1])):
        return False
    first, second = moves[index].label, moves[index + 1].label
    return second is None or (first is not None and tag_key(first.text) == tag_key(second.text))


def _starts_pair(moves: list[Move], index: int, gap: str) -> bool:
    """Whether the cell after this separator holds two stones, as in `f1, a3 a4`."""
    if not _may_join_next(moves, index) or _starts_line(moves, index + 1):
        return False
    goes_on_alike = index + 2 < len(moves) and moves[index + 2].gap == gap  # `c3,d4 a1,a2`
    return not (moves[index + 1].gap or moves[index + 1].number or goes_on_alike)


def _is_parted_from_next(moves: list[Move], index: int, may_wrap: bool) -> bool:
    second = moves[index + 1]
    ends_row = _starts_line(moves, index + 1) and not _starts_line(moves, index)
    if second.number or second.blank_before or (ends_row and not may_wrap):
        return True
    return _is_alone_above_a_pair(moves, index)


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
    first.marks_capture |= second.marks_capture
    _take_annotations(first, second)


def _take_annotations(first: Move, second: Move) -> None:
    first.marks += second.marks
    first.comments += second.comments
    first.variations += second.variations
