"""Puzzles as records, and the puzzles that games hold."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePath

from stonecli import limits
from stonecli.batch.driver import Judged
from stonecli.engine.puzzles.puzzle import Puzzle
from stonecli.notation.header import new_record
from stonecli.notation.record import Record
from stonecli.notation.results import result_for
from stonecli.referee.verdict import Verdict
from stonecli.table.commands import ActionRefused
from stonecli.table.saving.format import people_of
from stonecli.words import quoted

_PUZZLE_TAG = "Puzzle"


def task_of(puzzle: Puzzle) -> str:
    """`Red wins in 3`"""
    return f"{puzzle.rules.colour(puzzle.position.to_move)} wins in {puzzle.win_in}"


def record_of_puzzle(puzzle: Puzzle) -> Record:
    """The position, with the solution as its main line."""
    tags = [(_PUZZLE_TAG, task_of(puzzle))]
    if puzzle.origin:
        tags.append(("Source", puzzle.origin))
    tags.append(("Result", result_for(puzzle.position.to_move, puzzle.rules.players)))
    record = new_record(puzzle.rules, puzzle.solution, (), tags, puzzle.position)
    record.comments = [puzzle.lesson] if puzzle.lesson else []
    return record


def puzzles_from(
    games: Iterable[Judged], game_id: str | None, player: str | None, seconds: float
) -> list[Puzzle]:
    """The wins that were missed in valid games: of one kind or any, and by one player or anyone.

    A record that `record_of_puzzle` made is that puzzle. `seconds` is for each position.
    Raises ActionRefused if no game has that player.
    """
    from tqdm import tqdm

    found: dict[str, Puzzle] = {}
    has_solver = False
    with tqdm(desc="looking for missed wins", unit="turn", leave=False, disable=None) as bar:
        for judged in games:
            rules = judged.verdict.record.rules
            if rules and rules.players == 2 and game_id in (None, rules.id):
                has_solver |= bool(_solvers(judged.verdict.record, player))
                for puzzle in _puzzles_in(judged, player, seconds, bar.update):
                    found.setdefault(puzzle.key, puzzle)
    if player and not (has_solver or found):
        raise ActionRefused(f"none of these games has a player called {quoted(player)}")
    return list(found.values())


def _puzzles_in(
    judged: Judged, player: str | None, seconds: float, on_turn: Callable[[], object]
) -> Iterator[Puzzle]:
    from stonecli.engine.puzzles.missed import missed_wins  # which loads the search

    verdict, record = judged.verdict, judged.verdict.record
    assert verdict.game
    if written := _written_puzzle(verdict):
        yield written
        return
    seats = _solvers(record, player)
    if not seats or verdict.turns > limits.REVIEWED_TURNS:
        return
    for turn, puzzle in missed_wins(verdict.game, seconds, on_turn):
        if (seat := puzzle.position.to_move) in seats:
            who = record.players[seat - 1] or puzzle.rules.colour(seat)
            where = f"{PurePath(judged.file).name}, game {judged.number}"
            yield puzzle._replace(origin=f"{who} missed this at turn {turn} of {where}.")


def _solvers(record: Record, player: str | None) -> list[int]:
    """The seats whose missed wins are wanted: that player's, or else every person's."""
    seated = enumerate(people_of(record), 1)
    if player is None:
        return [seat for seat, (_, level) in seated if not level]
    return [seat for seat, (name, _) in seated if player.casefold() in (name or "").casefold()]


def _written_puzzle(verdict: Verdict) -> Puzzle | None:
    record, position = verdict.record, verdict.record.start_position
    if not (position and record.rules and verdict.game):
        return None
    if not record.tag(_PUZZLE_TAG) or verdict.winner != position.to_move:
        return None
    win_in = sum(played.player == position.to_move for played in verdict.game.history)
    lesson, origin = " ".join(record.comments), record.tag("Source") or ""
    return Puzzle(record.rules, position, win_in, tuple(record.turns), lesson, origin)
