"""Tries a record's variations. A fault in one is only a note, since the main line is the game."""

from collections.abc import Iterator

from stonecli import limits
from stonecli.notation.record import Line, Move, Record, variations_of
from stonecli.notation.spelling import REMARK_HINT
from stonecli.problems import Problem
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.variants import Rules


def variation_faults(record: Record, rules: Rules) -> list[Problem]:
    """A note on the first illegal turn of each variation, or a problem if it may be a turn."""
    if not variations_of(record.moves, 0):
        return []
    game = Game(rules, record.start_position)
    notes: list[Problem] = []
    open_lines = [_play(record, game, [])]  # a stack, as variations may nest deeply
    while open_lines and len(notes) < limits.SYNTAX_PROBLEMS:
        if (variation := next(open_lines[-1], None)) is None:
            open_lines.pop()
        else:
            open_lines.append(_play(variation, game, notes))
    return notes


def _play(line: Line, game: Game, notes: list[Problem]) -> Iterator[Line]:
    """Plays a line and takes it back. Yields each variation when the game stands at its start."""
    turns_before = len(game.history)
    for move in line.moves:
        yield from move.variations
        if not move.turn.points and game.rules.players == 2:
            break  # a line may end in a resignation
        try:
            if game.mid_turn and game.history:
                break
            game.play(move.turn)
        except IllegalTurn as illegal:
            notes.append(_fault(move, illegal, game.rules, len(line.moves) == 1))
            break
    while len(game.history) > turns_before:
        game.undo()


def _fault(move: Move, illegal: IllegalTurn, rules: Rules, is_alone: bool) -> Problem:
    message = f"these brackets hold a variation, which is not judged; in it, {illegal.message}"
    is_bare_stone = len(move.turn.points) == 1 and not (move.turn.replaces or move.number)
    if rules.replacing and is_alone and is_bare_stone:
        message += f"; a replacement is written x{rules.spell(move.turn)}, without brackets"
        return move.span.problem("ignored-text", message, REMARK_HINT)
    return move.span.problem("variation", message)
