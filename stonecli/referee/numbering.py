"""Checks a record's move numbers against the count of its turns."""

from stonecli.notation.record import Move, Record, has_numbers
from stonecli.problems import Problem
from stonecli.rules.game import Game, rounds
from stonecli.rules.turns import Played


def first_miscount(record: Record, game: Game, turns: int) -> Problem | None:
    """A note on the first move number that is out of step, among the record's first `turns`.

    The game has played those turns, except perhaps an illegal last one. Later numbers are not
    reported, since after a missing move they are all out of step.
    """
    if record.numbers_count_stones or not has_numbers(record.moves):
        return None
    moves = record.moves[:turns]
    history = game.history
    if turns > len(history) and not game.outcome:
        history = [*history, Played(game.to_move, moves[-1].turn)]
    by_rounds = _first_wrong_round(moves, history)
    if by_rounds and record.first_player > 1 and not _continues(moves[0]):
        # `1. a1+a2 xa1` may count each round from the player that the position has to move.
        by_rounds = _later(by_rounds, _first_wrong_round(moves, _seated_from_first(history, game)))
    numbers_each_turn = len(moves) > 1 and moves[0].number and moves[1].number
    if not (by_rounds and numbers_each_turn):
        return by_rounds
    return _later(by_rounds, _first_wrong_turn(moves))


def _later(usual: Problem, other: Problem | None) -> Problem | None:
    """The way of counting that holds for longer is the one that was meant."""
    return usual if other and (other.turn or 0) <= (usual.turn or 0) else other


def _continues(move: Move) -> bool:
    return move.number is not None and move.number.continues


def _seated_from_first(history: list[Played], game: Game) -> list[Played]:
    """The turns, with the seats renumbered so that the first turn is player 1's."""
    first, players = history[0].player, game.rules.players
    return [played._replace(player=(played.player - first) % players + 1) for played in history]


def _first_wrong_round(moves: list[Move], history: list[Played]) -> Problem | None:
    previous_round = previous_number = 0
    for turn, (move, this_round) in enumerate(zip(moves, rounds(history), strict=False), 1):
        opens_round, previous_round = this_round != previous_round, this_round
        if (number := move.number) is None:
            continue
        may_be_numbered = opens_round or number.continues or previous_number == this_round
        previous_number = number.value
        if may_be_numbered and number.value == this_round:
            continue
        where = "opens" if opens_round else "is in the middle of"
        return _miscount(move, turn, f"by the count it {where} move {this_round}")
    return None


def _first_wrong_turn(moves: list[Move]) -> Problem | None:
    for turn, move in enumerate(moves, 1):
        if move.number is None or move.number.value != turn:
            return _miscount(move, turn, "each turn before it has its own number")
    return None


def _miscount(move: Move, turn: int, reason: str) -> Problem:
    if (number := move.number) is None:
        return move.place.problem(
            "move-number", f"turn {turn} has no number, but {reason}"
        )._replace(turn=turn)
    message = f"turn {turn} is numbered {number.value}, but {reason}"
    return Problem(
        "move-number", message, number.line, number.column, len(f"{number.value}."), turn
    )
