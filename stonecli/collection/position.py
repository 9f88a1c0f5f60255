"""Plays out the turns that `stones find --position` is given.

The same text can mean a position in many games, so it is read again for each rule set, in that
rule set's lettering.
"""

from itertools import islice

from stonecli.batch.driver import read_records
from stonecli.notation.record import Record
from stonecli.problems import Unreadable
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.variants import DRAGON_STONES, Options, Rules


class BadPosition(Exception):
    """The turns lead to no position. The message says why."""


def open_rules(rules: Rules) -> Rules:
    """The rules without those that only limit the order in which a position is reached."""
    return rules._replace(tournament=False, centre_first=False, arms=False, repetition=False)


def check_wording(text: str) -> None:
    """Raises BadPosition if the text cannot be read as turns, whatever the game."""
    _read_turns(text, DRAGON_STONES)


def play_position(text: str, rules: Rules) -> Game:
    """The game after these turns. Raises BadPosition if they are unreadable, illegal or partial."""
    game = Game(rules)
    for number, turn in enumerate(_read_turns(text, rules).turns, 1):
        try:
            game.play(turn)
        except IllegalTurn as illegal:
            raise BadPosition(f"turn {number}: {illegal.message}") from None
    if game.mid_turn:
        raise BadPosition("it stops in the middle of a turn")
    return game


def _read_turns(text: str, rules: Rules) -> Record:
    if not text.strip():
        return Record()
    flags = Options(rules.id, (rules.width, rules.height), rules.players, columns=rules.lettering)
    try:
        records = list(islice(read_records([text.encode(errors="replace")], flags), 2))
    except Unreadable:
        records = []
    if len(records) != 1:
        raise BadPosition('give the turns of one game, such as "K10 L9" or "c3+d4 xc3"')
    (record,) = records
    if record.find_tag("Position"):
        raise BadPosition("give the turns that lead to the position, from the empty board")
    for problem in record.problems:
        if problem.code in ("syntax", "limit") or record.rules is None:
            raise BadPosition(problem.message)
    return record
