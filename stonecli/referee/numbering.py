"""Checks a record's move numbers against the count of its turns."""

from typing import NamedTuple

from stonecli.notation.record import Move, Record, Span, has_numbers
from stonecli.problems import Problem
from stonecli.referee.checks import RoundCounter
from stonecli.rules.game import Game
from stonecli.rules.turns import Played

_HINT = "write in the turn that is missing, or take out the one too many, or mend the number"


class Miscount(NamedTuple):
    """The first number that is out of step. `is_mended` if later ones are back in step."""

    problem: Problem | None = None
    is_mended: bool = False


def first_miscount(record: Record, game: Game, turns: int) -> Miscount:
    """Checks the record's first `turns`, which the game has played, but for an illegal last one."""
    if record.numbers_count_stones or not has_numbers(record.moves):
        return Miscount()
    moves = [move for move in record.moves[:turns] if move.line]  # others were added at the table
    history = game.history
    if turns > len(history) and not game.outcome:
        history = [*history, Played(game.to_move, record.moves[turns - 1].turn)]
    counts = [_by_rounds(moves, history)]
    if counts[0].problem and record.first_player > 1 and not _continues(moves[0]):
        # `1. a1+a2 xa1` may count each round from the player that the position has to move.
        counts.append(_by_rounds(moves, _seated_from_first(history, game)))
    if counts[0].problem and len(moves) > 1 and moves[0].number and moves[1].number:
        counts.append(_by_turns(moves))
    # The way of counting that holds for longer is the one that was meant.
    return max(counts, key=lambda it: (it.is_mended, it.problem.turn) if it.problem else (2, 0))


def _continues(move: Move) -> bool:
    return move.number is not None and move.number.continues


def _seated_from_first(history: list[Played], game: Game) -> list[Played]:
    """The turns, with the seats renumbered so that the first turn is player 1's."""
    first, players = history[0].player, game.rules.players
    return [played._replace(player=(played.player - first) % players + 1) for played in history]


def _by_rounds(moves: list[Move], history: list[Played]) -> Miscount:
    first, is_mended, are_all_in_place = None, False, True
    counter = RoundCounter()
    for turn, (move, played) in enumerate(zip(moves, history, strict=False), 1):
        if (number := move.number) is None:
            counter.is_in_step(played.player, 0)
            continue
        written = -number.value if number.continues else number.value
        is_mended = counter.is_in_step(played.player, written)
        are_all_in_place &= is_mended or counter.opens_round or number.continues
        if not (is_mended or first):
            where = "opens" if counter.opens_round else "is in the middle of"
            first = _miscount(move, turn, f"by the count it {where} move {counter.round}")
    return Miscount(first, is_mended and are_all_in_place)


def _by_turns(moves: list[Move]) -> Miscount:
    numbers = [move.number and move.number.value for move in moves]
    for turn, move in enumerate(moves, 1):
        if numbers[turn - 1] != turn:
            problem = _miscount(move, turn, "each turn before it has its own number")
            return Miscount(problem, numbers[-1] == len(moves))
    return Miscount()


def _miscount(move: Move, turn: int, reason: str) -> Problem:
    place, said = move.span, "has no number"
    if number := move.number:
        place = Span("", number.line, number.column, len(f"{number.value}."))
        said = f"is numbered {number.value}"
    message = f"turn {turn} {said}, but {reason}"
    return place.problem("move-number", message, _HINT)._replace(turn=turn)
