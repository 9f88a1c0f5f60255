"""Changes a record at the cursor. The turns of the game itself are never changed."""

from stonecli.notation.record import Line, Move
from stonecli.replay.cursor import Cursor, Variation
from stonecli.rules.turns import Turn, same_turn
from stonecli.terminal.notices import ActionRefused

MARKS = ("!", "!!", "?", "??", "!?", "?!")


def add_turn(cursor: Cursor, turn: Turn, extends_game: bool = False) -> bool:
    """Goes on with a legal turn: along this line, or a variation, which is made if need be.

    `extends_game` lets it join the end of the main line. Returns whether the record has changed.
    """
    if cursor.turn < len(cursor.moves):
        if not cursor.at_end and same_turn(cursor.moves[cursor.turn].turn, turn):
            cursor.step(1)
            return False
        return _enter_variation(cursor, cursor.turn + 1, turn)
    if cursor.depth or extends_game:
        cursor.extend(Move(turn))
        return True
    if cursor.move is None:
        raise ActionRefused("this game has a result and no turn, so nothing can branch from it")
    # A variation replaces a turn, so one that follows the last begins by playing that again.
    is_new = _enter_variation(cursor, cursor.turn, cursor.move.turn)
    return add_turn(cursor, turn) or is_new


def _enter_variation(cursor: Cursor, replaced_turn: int, first: Turn) -> bool:
    """Enters the variation that begins with `first`. Returns whether it had to be made."""
    move = cursor.moves[replaced_turn - 1]
    written = (line for line in move.variations if line.moves)
    line = next((line for line in written if same_turn(line.moves[0].turn, first)), None)
    is_new = line is None
    if line is None:
        line = Line([Move(first)])
        move.variations += (line,)
    cursor.enter(Variation(line, replaced_turn))
    return is_new


def delete_variation(cursor: Cursor) -> tuple[Move, Line]:
    """Leaves the variation that the cursor is in, and removes it. Returns its move, and itself."""
    if not cursor.depth:
        raise ActionRefused("this is the main line; only a variation can be deleted")
    line, shared_turns = cursor.line.written, cursor.line.shared_turns
    cursor.leave()
    move = cursor.moves[shared_turns]
    move.variations = tuple(other for other in move.variations if other is not line)
    return move, line


def add_comment(cursor: Cursor, text: str) -> None:
    if not text:
        raise ActionRefused("the comment is empty")
    if cursor.move:
        cursor.move.comments += (text,)
    else:
        cursor.line.written.comments.append(text)


def delete_comment(cursor: Cursor) -> None:
    """Removes the last comment on this turn."""
    if cursor.move and cursor.move.comments:
        cursor.move.comments = cursor.move.comments[:-1]
    elif not cursor.move and cursor.line.written.comments:
        cursor.line.written.comments.pop()
    else:
        raise ActionRefused("this turn has no comment")


def set_mark(cursor: Cursor, mark: str | None = None) -> None:
    """Gives this turn one of the MARKS, or none if it is empty. None takes the next in order."""
    if cursor.move is None:
        raise ActionRefused("a mark goes on a turn; step forward to one")
    if mark is None:
        following = dict(zip(("", *MARKS), (*MARKS, ""), strict=True))
        mark = following.get(cursor.move.marks, "")
    elif mark and mark not in MARKS:
        raise ActionRefused(f"a mark is one of {' '.join(MARKS)}, or `none`")
    cursor.move.marks = mark
