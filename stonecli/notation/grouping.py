"""Turns the stones as written into turns: which game they are of, and how that game groups them."""

import re

from stonecli.notation.header import apply_header
from stonecli.notation.mistakes import is_chess
from stonecli.notation.record import Line, Move, Record
from stonecli.notation.spelling import turn_named
from stonecli.problems import Problem
from stonecli.rules.turns import RESIGNATION, Point, Turn
from stonecli.rules.variants import DRAGON_STONES, FIVE_STONES, Options, Rules
from stonecli.words import quoted

CENTRE_WORDS = ("0", "O", "o")
_POINT = re.compile("[A-Za-z][0-9]+")
_STEPS = {"L": (-1, 0), "R": (1, 0), "U": (0, 1), "D": (0, -1)}


def complete_record(record: Record, flags: Options) -> Record:
    """Completes a record that has been read: its game first, since its turns depend on that."""
    if flags.game is None and is_chess(record):
        message = "this is a chess game, which stones does not referee"
        record.problems, record.moves = [Problem("unknown-game", message, record.line, 1)], []
    guess = None if record.problems and not record.moves else guess_game(record)
    apply_header(record, flags, guess)
    if record.rules:
        _group_turns(record, record.rules)
    return record


def guess_game(record: Record) -> str | None:
    """The game that the form of the turns shows, or None if they could be either."""
    moves = [move for move in record.moves if move.turn.points]
    if not moves or _is_traditional(record):
        return DRAGON_STONES.id
    if moves[0].turn.replaces or "+" in moves[0].text:
        return FIVE_STONES.id
    if not FIVE_STONES.contains(moves[0].turn.points[0]):
        return DRAGON_STONES.id
    if any(move.turn.replaces or len(move.turn.points) > 1 for move in moves):
        return FIVE_STONES.id
    if not all(FIVE_STONES.contains(move.turn.points[0]) for move in moves):
        return DRAGON_STONES.id
    comma_pairs = re.search(r"(?im)(?:^|[ .)])[a-f]\d,[a-f]\d,? +[a-f]\d,[a-f]\d", record.source)
    return FIVE_STONES.id if comma_pairs else None


def _group_turns(record: Record, rules: Rules) -> None:
    """Rewrites every line of the record so that each move is one turn of this game."""
    traditional = _is_traditional(record)
    for line, before in record.lines():
        _place_offsets(record, line, rules, traditional)
        if rules.turn_stones == 1:
            if any(len(move.turn.points) > 1 for move in line.moves):
                line.moves = [single for move in line.moves for single in _split(move)]
        else:
            line.moves = pair_stones(line.moves, rules, opens_game=before == 0)
    moves = record.moves
    if moves and moves[-1].turn == RESIGNATION and rules.players == 2:
        record.termination = record.termination or "resignation"
        record.closing[:0] = moves.pop().comments
    elif moves and rules.replacing and _is_single(moves[-1]) and _cut_short(record):
        moves.pop()  # its other half is what could not be read


def _cut_short(record: Record) -> bool:
    return record.result is None and any(problem.code == "syntax" for problem in record.problems)


def _is_traditional(record: Record) -> bool:
    return bool(record.moves) and record.moves[0].text in CENTRE_WORDS


def _is_single(move: Move) -> bool:
    return len(move.turn.points) == 1 and not move.turn.replaces


def _place_offsets(record: Record, line: Line, rules: Rules, traditional: bool) -> None:
    for index, move in enumerate(line.moves):
        if move.text in CENTRE_WORDS and not traditional:
            message = "0 means the centre only in a record whose first move is 0"
        elif not traditional or not (move.turn.points or move.text in CENTRE_WORDS):
            continue
        else:
            if turn := offset_turn(move.text, rules):
                move.turn = turn
                continue
            message = (
                f"{quoted(move.text)} is not an offset such as R3 or L2U3, "
                "as every move must be after a first move of 0"
            )
        record.problems.append(Problem("syntax", message, move.line, move.column, len(move.text)))
        del line.moves[index:]
        return


def offset_turn(text: str, rules: Rules) -> Turn | None:
    """The turn that `R3`, `L2U3` or `R1+U1` names in traditional notation, if any."""
    points = [_offset_point(word.strip(), rules) for word in text.upper().split("+")]
    return Turn(tuple(filter(None, points))) if all(points) else None


def _offset_point(word: str, rules: Rules) -> Point | None:
    if not re.fullmatch(r"[0O]|[LR]\d+(?:[UD]\d+)?|[UD]\d+(?:[LR]\d+)?", word):
        return None
    column, row = rules.centre
    for step in _POINT.findall(word):
        across, up = _STEPS[step[0]]
        column += across * int(step[1:])
        row += up * int(step[1:])
    return Point(column, row)


def _split(move: Move) -> list[Move]:
    """`K10-L10` is a round of a one-stone game. `K10+L10` is left for the referee to refuse."""
    if len(move.turn.points) < 2 or move.turn.replaces or "+" in move.text:
        return [move]
    singles = [
        Move(turn_named(word[0]), move.line, (move.column or 1) + word.start(), word[0])
        for word in _POINT.finditer(move.text)
    ]
    singles[0].number = move.number
    last = singles[-1]
    last.marks, last.comments, last.variations = move.marks, move.comments, move.variations
    return singles


def pair_stones(moves: list[Move], rules: Rules, opens_game: bool) -> list[Move]:
    """The moves with single stones joined in twos, wherever the game's turn has two."""
    paired = []
    index = 0
    while index < len(moves):
        move = moves[index]
        stands_alone = rules.stones_in_turn(0 if opens_game and index == 0 else 1) == 1
        if not stands_alone and _joins_next(moves, index, rules):
            index += 1
            _absorb(move, moves[index])
        paired.append(move)
        index += 1
    return paired


def _joins_next(moves: list[Move], index: int, rules: Rules) -> bool:
    if index + 1 == len(moves) or not (_is_single(moves[index]) and _is_single(moves[index + 1])):
        return False
    if not rules.replacing:
        return True  # Connect6 stones are numbered in twos, whoever played them
    if moves[index + 1].number:
        return False
    # With one turn a line, a stone alone above a line of two is a short turn, not half of one.
    lines = [moves[at].line if 0 <= at < len(moves) else -1 for at in range(index - 1, index + 4)]
    above, own, below, beside, after = lines
    return not (above != own != below == beside != after and _is_single(moves[index + 2]))


def _absorb(first: Move, second: Move) -> None:
    first.turn = Turn(first.turn.points + second.turn.points)
    if first.line == second.line and first.column and second.column:
        first.text = first.text.ljust(min(second.column - first.column, 80)) + second.text
    first.marks += second.marks
    first.comments += second.comments
    first.variations += second.variations
