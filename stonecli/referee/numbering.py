"""Checks a record's move numbers against the count of its turns."""

from stonecli.notation.record import Record
from stonecli.problems import Problem
from stonecli.rules.game import Game, rounds
from stonecli.rules.turns import Played


def first_miscount(record: Record, game: Game, turns: int) -> Problem | None:
    """The first number, among so many turns, that is out of step. All after it usually are too."""
    history = game.history
    if turns > len(history):
        if game.outcome:
            turns -= 1
        else:
            history = [*history, Played(game.to_move, record.moves[turns - 1].turn)]
    in_twos = game.rules.first_turn_stones < game.rules.turn_stones
    previous_round = previous_number = 0
    for turn, (move, current) in enumerate(
        zip(record.moves[:turns], rounds(history), strict=False), 1
    ):
        number = move.number
        opens_round, previous_round = current != previous_round, current
        if number is None:
            continue
        agrees = number.value == current and (
            opens_round or number.continues or previous_number == current
        )
        previous_number = number.value
        # pente.org numbers Connect6 stones in twos, which puts its numbers inside turns.
        if not agrees and not (in_twos and "+" not in move.text):
            where = (
                f"opens move {current}" if opens_round else f"is in the middle of move {current}"
            )
            message = f"turn {turn} is numbered {number.value}, but by the count it {where}"
            length = len(str(number.value)) + 1
            return Problem("move-number", message, number.line, number.column, length, turn)
    return None
