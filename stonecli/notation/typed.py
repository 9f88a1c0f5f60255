"""Reads one turn as a person types it at the table."""

from stonecli.notation.builder import RecordBuilder
from stonecli.notation.grammar.elements import after_padding
from stonecli.notation.grammar.rows import typed_turn
from stonecli.notation.grouping import from_centre
from stonecli.rules.turns import RESIGNATION, Turn
from stonecli.rules.variants import Rules


def read_turn(text: str, rules: Rules, offsets: bool = False) -> Turn:
    """The turn that the text names, legal or not. ValueError says why it names none.

    With `offsets`, `R3` is three points right of the centre, and not a point in column R.
    """
    text = text.replace("\n", " ")
    row = typed_turn.read(text, after_padding(text, 0))
    words = row.parts if row else ()
    builder = RecordBuilder(text)
    builder.counts_from_centre = offsets
    builder.add(word for word in words if word.kind in ("turn", "mistake"))
    record = builder.record
    if record.problems:
        raise ValueError(record.problems[0].message)
    if any(word.kind == "resign" for word in words):
        if record.moves:
            raise ValueError("a resignation is a turn by itself, with no stones")
        return RESIGNATION
    if not record.moves:
        raise ValueError("no turn is given")
    points = tuple(point for turn in record.turns for point in turn.points)
    turn = Turn(points, replaces=any(turn.replaces for turn in record.turns))
    return from_centre(turn, rules) if builder.counts_from_centre else rules.relettered(turn)
