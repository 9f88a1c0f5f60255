"""The public API, which `stonecli` re-exports."""

import operator
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from typing import TYPE_CHECKING

from stonecli.batch.driver import Failure, read_records, records_under, with_matches_checked
from stonecli.decoding import check_is_text_encoding
from stonecli.draw.text import game_lines
from stonecli.engine.levels import require_level
from stonecli.notation.header import new_record
from stonecli.notation.record import Record, Tag, tag_key
from stonecli.notation.results import result_for
from stonecli.notation.tags import (
    CHESS_POSITION_KEY,
    NAME_KEYS,
    POSITION_KEY,
    RESULT_KEYS,
    is_rule_tag,
    read_size,
)
from stonecli.notation.typed import read_turn
from stonecli.notation.writer import write_record
from stonecli.problems import Problem, Unreadable
from stonecli.referee.judge import judge
from stonecli.referee.verdict import Verdict
from stonecli.rules.game import Game, IllegalTurn, Outcome
from stonecli.rules.position_text import read_position
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import Options, configure, find_game

if TYPE_CHECKING:
    from stonecli.engine.analysis import Analysis

__all__ = ["Game", "IllegalTurn", "Outcome", "Point", "Problem", "Record", "Turn", "Unreadable"]
__all__ += ["Verdict", "judge", "new_game", "parse_turn", "read", "read_file", "write"]
__all__ += ["analyze", "choose_turn", "serve_gtp"]


def new_game(
    game: str = "five-stones",
    *,
    size: int | tuple[int, int] | str | None = None,
    players: int | None = None,
    stalemate: bool | None = None,
    repetition: bool | None = None,
    tournament: bool | None = None,
    opening: str | None = None,
    position: str | None = None,
) -> Game:
    """A game on an empty board, or from a text such as `Game.position` gives.

    ValueError if the game is unknown or cannot take an option, or no game can start there.
    """
    if not {stalemate, repetition, tournament} <= {None, True, False}:
        raise ValueError("stalemate, repetition and tournament are True, False or None")
    sides = read_size(str(size)) if isinstance(size, int | str) else size
    options = Options(game, sides, players, stalemate, repetition, tournament, opening)
    rules = configure(options)
    if position is None:
        return Game(rules)
    return Game(rules, read_position(position, rules))


def parse_turn(text: str, game: Game) -> Turn:
    """The turn that `c3+d4`, `xc3` or `K10` names, legal or not. ValueError if it names none."""
    return game.rules.turn_type(*read_turn(text, game.rules))


def read(data: str | bytes, *, game: str | None = None) -> list[Record]:
    """The records in a text of any supported format. Unreadable if it has none."""
    if isinstance(data, str):
        records = read_records([data.encode(errors="replace")], _flags(game), "utf-8")
    else:
        records = read_records([data], _flags(game))
    return list(map(_in_its_case, with_matches_checked(records)))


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
            yield _in_its_case(item)
        elif isinstance(item, Failure):
            failure = failure or item
    if failure:
        raise Unreadable(f"{failure.file}: {failure.message}")


def write(
    game: Record | Game,
    *,
    players: Sequence[str | None] = (),
    tags: Mapping[str, object] | None = None,
) -> str:
    """A record, or a game played here between these `players`, in the notation.

    `tags` are added, and replace any of the same name. ValueError if one would spoil the record.
    """
    if isinstance(players, str):
        raise TypeError(f"players is a list of names, such as [{players!r}]")
    added = [_checked_tag(name, value) for name, value in (tags or {}).items()]
    keys = {tag_key(tag.name) for tag in added}
    if isinstance(game, Game):
        return write_record(_record_of(game, players, added))
    if players or keys & (NAME_KEYS | RESULT_KEYS):
        raise ValueError("a record names its own players and result")
    from stonecli.output.rewrite import hidden_fault

    if added:
        game = copy(game)
        game.tags = [tag for tag in game.tags if tag_key(tag.name) not in keys] + added
    text = write_record(game)
    if fault := hidden_fault(game, text):
        raise ValueError(f"the record was not all read, or would lose a fault: {fault.message}")
    return text


def _checked_tag(name: str, value: object) -> Tag:
    tag = Tag(name, "?" if value is None else str(value))
    if not re.fullmatch(r"[^\W\d_](?:[\w -]{0,58}\w)?", name):
        raise ValueError(f"{name!r} is not a tag's name, such as Event or Round")
    if is_rule_tag(tag) or tag_key(name) in (POSITION_KEY, CHESS_POSITION_KEY):
        raise ValueError(f"the tag {name} would change the game: new_game() chooses that")
    return tag


def _record_of(game: Game, players: Sequence[str | None], added: list[Tag]) -> Record:
    outcome, rules = game.outcome, game.rules
    keys = {tag_key(tag.name) for tag in added}
    if any(players) and keys & NAME_KEYS:
        raise ValueError("name the players in `players` or in `tags`, but not in both")
    tags = [(tag.name, tag.value) for tag in added]
    if "result" not in keys and (outcome or not keys & RESULT_KEYS):
        tags.append(("Result", result_for(outcome.winner, rules.players) if outcome else "*"))
    turns = (played.turn for played in game.history)
    record = new_record(rules, turns, players[: rules.players], tags, game.start_position)
    for problem in judge(record).problems if added else ():
        if problem.code in ("bad-tag", "wrong-result"):
            raise ValueError(problem.message)
    return record


# The rest import the engine or GTP only when called, so that reading records never waits for them.


def choose_turn(game: Game, *, level: int | str = 8, seed: int = 0) -> Turn:
    """The computer's turn at a level from 1 to 8, or `perfect`. ValueError if the game is over."""
    from stonecli.engine import player

    turn = player.choose_turn(game.copy(), require_level(str(level)), operator.index(seed))
    return game.rules.turn_type(*turn)


def analyze(game: Game, *, seconds: float = 2.0) -> "Analysis":
    """The best turn that is found in so many seconds, with a proof or else an estimate."""
    from stonecli.engine.analysis import DAY_SECONDS, analyse

    if not 0 < seconds <= DAY_SECONDS:
        raise ValueError(f"seconds is {seconds}, and must be above 0 and up to a day")
    analysis = analyse(game.copy(), seconds)
    return analysis._replace(line=tuple(game.rules.turn_type(*turn) for turn in analysis.line))


def serve_gtp(
    function: Callable[[Game], Turn | str], *, name: str | None = None, game: str = "five-stones"
) -> None:
    """Plays as a GTP engine on standard input and output, asking the function for each turn.

    It goes by the function's name unless given one, and plays `game` until told another.
    """
    from stonecli.arena.gtp.bot import BotServer

    BotServer(_flags(game), game_lines, function, name).serve_standard_streams()


def _in_its_case(record: Record) -> Record:
    """Has the record's turns print as its game spells them. A reader learns the game too late."""
    if record.rules and record.rules.turn_type is not Turn:
        for move in record.moves:
            move.turn = record.rules.turn_type(*move.turn)
    return record


def _flags(game: str | None) -> Options:
    return Options(game and find_game(game).id)
