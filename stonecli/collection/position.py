"""Reads the position that a user asks about. The same words may mean something in many games."""

from itertools import islice

from stonecli.batch.driver import read_records
from stonecli.notation.record import Record
from stonecli.problems import Unreadable
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.variants import DRAGON_STONES, Options, Rules


class Unplayable(Exception):
    """Turns that lead to no position. The text says why."""


def open_rules(rules: Rules) -> Rules:
    """The rules without those that only limit the order in which a position is reached."""
    return rules._replace(tournament=False, centre_first=False, arms=False, repetition=False)


def check_wording(text: str) -> None:
    """Raises Unplayable if no game could read these turns."""
    _record(text, DRAGON_STONES)


def play_position(text: str, rules: Rules) -> Game:
    game = Game(rules)
    for number, turn in enumerate(_record(text, rules).turns, 1):
        try:
            game.play(turn)
        except IllegalTurn as illegal:
            raise Unplayable(f"turn {number}: {illegal.message}") from None
    if game.mid_turn:
        raise Unplayable("it stops in the middle of a turn")
    return game


def _record(text: str, rules: Rules) -> Record:
    if not text.strip():
        return Record()
    flags = Options(rules.id, (rules.width, rules.height), rules.players)
    try:
        records = list(islice(read_records([text.encode(errors="replace")], flags), 2))
    except Unreadable:
        records = []
    if len(records) != 1:
        raise Unplayable('give the turns of one game, such as "K10 L9" or "c3+d4 xc3"')
    for problem in records[0].problems:
        if problem.code in ("syntax", "limit") or records[0].rules is None:
            raise Unplayable(problem.message)
    return records[0]
