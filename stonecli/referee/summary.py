"""What the reports, `stats` and `find` need to know of a game. It is compiled.

`summary_of` makes a Summary from a full verdict, and the fast referee fills one in itself. Code
that reads only this gives one answer, whichever of the two judged the game.
"""

from array import array
from functools import lru_cache

from stonecli.notation.record import Record, tag_key
from stonecli.notation.results import DOUBLE_FORFEIT, result_for, winner_of
from stonecli.notation.tags import is_three_question
from stonecli.referee.verdict import Verdict
from stonecli.rules import codes
from stonecli.rules.arrays import filled
from stonecli.rules.game import Game
from stonecli.rules.packed import pack_turn

_NO_VALUE = -1  # in place of an index
_pack_turn = lru_cache(maxsize=4096)(pack_turn)


class TagSummary:
    """What a record's tags and written result say, apart from names and dates.

    Plain records that say the same share one of these, so it serves as the key of a cache.
    `value_keys` names the tags whose values each of those games has at hand, in their order.
    """

    def __init__(self, record: Record, value_keys: list[str]) -> None:
        self.rules = record.rules
        self.start_position = record.start_position
        self.players = len(record.players)
        self.keys = [tag_key(tag.name) for tag in record.tags]
        self.is_match_round = "match" in self.keys and is_three_question(record.tag("Match"))
        self.claimed = record.claimed
        self.is_double_forfeit = record.claimed == DOUBLE_FORFEIT
        self.claimed_winner = winner_of(record.claimed) or 0
        self.termination = record.termination
        self.has_notes = bool(record.notes)
        self._tags = record.tags
        self._value_indexes = {key: index for index, key in enumerate(value_keys)}
        self._date_index = self._value_indexes.get("date", _NO_VALUE)
        self._inherited_date = (record.tag("Date") or "").encode(errors="replace")
        self._name_indexes = filled(codes.MAX_PLAYERS + 1, _NO_VALUE)  # by player
        for player, tag in enumerate(record.name_tags, 1):
            if tag:
                self._name_indexes[player] = value_keys.index(tag_key(tag.name))


class Summary:
    """The game at hand. The fast referee reuses one object, so copy what you want to keep.

    A new one describes no game at all: it is invalid, and has no rules, number or line.
    """

    def __init__(self, file: str) -> None:
        self.file = file
        self.number = 0  # in its file, from 1
        self.line = 0
        self.tags = _NO_TAGS
        self.valid = False
        self.has_notes = False
        self.turn_count = 0
        self.turns = array("i")  # the legal turns, packed, up to `turn_count`
        self.ending = codes.PLAYING  # these three are as the board has them
        self.winner = 0
        self.captured = filled(codes.MAX_PLAYERS + 1, 0)  # by player
        self._values: list[bytes] = []
        self._heading: list[str] = []
        self._game: Game | None = None

    def name(self, player: int) -> bytes:
        """A player's name as it is written, for `player_name` to tidy. Empty if there is none."""
        return self._value(self.tags._name_indexes[player])

    def date(self) -> bytes:
        """The value of the Date tag. Empty if there is none."""
        index = self.tags._date_index
        return self.tags._inherited_date if index == _NO_VALUE else self._value(index)

    def tag(self, key: str) -> bytes:
        """The value of the tag with this key. Empty if there is none."""
        tags = self.tags
        if key in tags._value_indexes:
            return self._value(tags._value_indexes[key])
        if key not in tags.keys:
            return b""
        return tags._tags[tags.keys.index(key)].value.encode(errors="replace")

    def result(self) -> str | None:
        """The result that counts: the board's, else the claimed one."""
        if self.ending == codes.PLAYING:
            return self.tags.claimed
        return result_for(self.winner or None, self.tags.players)

    def heading(self) -> str:
        """The titles and `#` lines above the game, as one line."""
        return " ".join(self._heading)

    def stones(self) -> list[list[int]]:
        """The cells of each player's stones in the last legal position, column by column."""
        stones: list[list[int]] = [[] for _ in range(self.tags.players)]
        for point, owner in self._game.stones().items() if self._game else ():
            stones[owner - 1].append(point.cell)
        return stones

    def _value(self, index: int) -> bytes:
        return b"" if index == _NO_VALUE else self._value_at(index)

    def _value_at(self, index: int) -> bytes:
        return self._values[index]


def summary_of(file: str, number: int, verdict: Verdict, with_turns: bool = True) -> Summary:
    """The Summary of a game that `judge` has judged. Its turns cost as much as all the rest."""
    record = verdict.record
    summary = Summary(file)
    summary.number = number
    summary.line = record.line
    wanted = [tag for tag in [*record.name_tags, record.find_tag("Date")] if tag]
    summary.tags = TagSummary(record, [tag_key(tag.name) for tag in wanted])
    summary._values = [tag.value.encode(errors="replace") for tag in wanted]
    summary._heading = record.heading
    summary._game = verdict.game
    summary.valid = verdict.valid
    summary.has_notes = bool(verdict.notes)
    summary.turn_count = verdict.turns
    if verdict.game and with_turns:
        summary.turns = array("i", [_pack_turn(played.turn) for played in verdict.game.history])
    summary.ending = codes.ENDING_NAMES.index(verdict.how) if verdict.how else codes.PLAYING
    summary.winner = verdict.winner or 0
    for player, stones in enumerate(verdict.captured, 1):
        summary.captured[player] = stones
    return summary


_NO_TAGS = TagSummary(Record(), [])
