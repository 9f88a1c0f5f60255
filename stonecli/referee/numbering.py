"""Checks a record's move numbers against the count of its turns."""

from stonecli.notation.record import Record
from stonecli.notation.spelling import has_plus
from stonecli.problems import Problem
from stonecli.rules.game import Game, rounds
from stonecli.rules.turns import Played


def first_miscount(record: Record, game: Game, turns: int) -> Problem | None:
    """A note on the first move number that is out of step, among the record's first `turns`.

    The game has played those turns, except perhaps an illegal last one. Later numbers are not
    reported, since after a missing move they are all out of step.
    """
    history = game.history
    if turns > len(history) and not game.outcome:
        history = [*history, Played(game.to_move, record.moves[turns - 1].turn)]
    previous_round = previous_number = 0
    moves_in_rounds = zip(record.moves[:turns], rounds(history), strict=False)
    for turn, (move, this_round) in enumerate(moves_in_rounds, 1):
        opens_round, previous_round = this_round != previous_round, this_round
        if (number := move.number) is None:
            continue
        may_be_numbered = opens_round or number.continues or previous_number == this_round
        previous_number = number.value
        # pente.org numbers Connect6 stones in twos, which puts its numbers inside turns.
        counts_stones = game.rules.split_turns and not has_plus(move.text)
        if counts_stones or (may_be_numbered and number.value == this_round):
            continue
        where = "opens" if opens_round else "is in the middle of"
        message = (
            f"turn {turn} is numbered {number.value}, but by the count it {where} move {this_round}"
        )
        length = len(f"{number.value}.")
        return Problem("move-number", message, number.line, number.column, length, turn)
    return None
