"""The public API, which `stonecli` re-exports."""

import os
from collections.abc import Iterator, Sequence

from stonecli.batch.driver import read_records, records_under
from stonecli.batch.events import Failure
from stonecli.formats.decoding import check_is_text_encoding
from stonecli.notation.header import new_record
from stonecli.notation.record import Record
from stonecli.notation.results import result_for
from stonecli.notation.tags import read_size
from stonecli.notation.typed import read_turn
from stonecli.notation.writer import write_record
from stonecli.problems import Problem, Unreadable
from stonecli.referee.judge import judge
from stonecli.referee.verdict import Verdict
from stonecli.rules.game import Game, IllegalTurn, Outcome
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import Options, configure, find_game

__all__ = ["Game", "IllegalTurn", "Outcome", "Point", "Problem", "Record", "Turn", "Unreadable"]
__all__ += ["Verdict", "judge", "new_game", "parse_turn", "read", "read_file", "write"]


def new_game(
    game: str = "five-stones",
    *,
    size: int | tuple[int, int] | str | None = None,
    players: int | None = None,
    stalemate: bool | None = None,
    repetition: bool | None = None,
    tournament: bool | None = None,
    opening: str | None = None,
) -> Game:
    """An empty board. ValueError if the game is unknown or cannot take an option."""
    if not {stalemate, repetition, tournament} <= {None, True, False}:
        raise ValueError("stalemate, repetition and tournament are True, False or None")
    sides = read_size(str(size)) if isinstance(size, int | str) else size
    options = Options(game, sides, players, stalemate, repetition, tournament, opening)
    return Game(configure(options))


def parse_turn(text: str, game: Game) -> Turn:
    """The turn that `c3+d4`, `xc3` or `K10` names, legal or not. ValueError if it names none."""
    return read_turn(text, game.rules)


def read(data: str | bytes, *, game: str | None = None) -> list[Record]:
    """The records in a text of any supported format. Unreadable if it has none."""
    if isinstance(data, str):
        return list(read_records([data.encode(errors="replace")], _flags(game), "utf-8"))
    return list(read_records([data], _flags(game)))


def read_file(
    path: str | os.PathLike[str], *, game: str | None = None, encoding: str | None = None
) -> Iterator[Record]:
    """The records in a file, folder or archive, streamed.

    If a file could not be read, Unreadable is raised after all the records that could.
    """
    if encoding:
        check_is_text_encoding(encoding)
    failure = None
    for item in records_under([os.fspath(path)], _flags(game), encoding):
        if isinstance(item, Record):
            yield item
        elif isinstance(item, Failure):
            failure = failure or item
    if failure:
        raise Unreadable(f"{failure.file}: {failure.message}")


def write(game: Record | Game, *, players: Sequence[str | None] = ()) -> str:
    """A record, or a game played here between these `players`, in the notation."""
    if isinstance(game, Record):
        if players:
            raise ValueError("a record names its own players")
        if unread := [found for found in game.problems if found.code in ("syntax", "limit")]:
            raise ValueError(f"the record was not read to its end: {unread[0].message}")
        return write_record(game)
    outcome, rules = game.outcome, game.rules
    result = result_for(outcome.winner, rules.players) if outcome else "*"
    turns = (played.turn for played in game.history)
    return write_record(new_record(rules, turns, players[: rules.players], [("Result", result)]))


def _flags(game: str | None) -> Options:
    return Options(game and find_game(game).id)
