"""What the reports, `stats` and `find` need to know of a game. It is compiled.

The fast referee fills in `GameFacts` itself, and `facts_of` makes them from a full verdict. Code
that reads only these gives one answer, whichever referee judged the game.
"""

from array import array
from functools import lru_cache

from stonecli.fastpath import scanning
from stonecli.fastpath.scanner import Scanner
from stonecli.notation.record import Record, tag_key
from stonecli.notation.results import DOUBLE_FORFEIT, winner_of
from stonecli.referee.verdict import Verdict
from stonecli.rules import codes
from stonecli.rules.arrays import filled
from stonecli.rules.board import Board
from stonecli.rules.game import Game
from stonecli.rules.packed import pack_turn
from stonecli.rules.variants import Options

_pack_turn = lru_cache(maxsize=4096)(pack_turn)


class TagFacts:
    """What a record's tags and written result say, apart from names and dates.

    Plain records that say the same share one of these, so it serves as the key of a cache.
    `value_keys` names the tags whose values each of those games has at hand, in their order.
    """

    def __init__(self, record: Record, value_keys: list[str]) -> None:
        self.rules = record.rules
        self.start_position = record.start_position  # which only `judge` plays from
        self.players = len(record.players)
        self.heading = record.heading
        self.keys = [tag_key(tag.name) for tag in record.tags]
        self.claimed = record.claimed
        self.is_double_forfeit = record.claimed == DOUBLE_FORFEIT
        self.claimed_winner = winner_of(record.claimed) or 0
        self.termination = record.termination
        self.has_notes = bool(record.notes)
        self._tags = record.tags
        self._value_indexes = {key: index for index, key in enumerate(value_keys)}
        self._date_index = self._value_indexes.get("date", scanning.NOWHERE)
        self._inherited_date = (record.tag("Date") or "").encode(errors="replace")
        self._name_indexes = filled(codes.MAX_PLAYERS + 1, scanning.NOWHERE)  # by player
        for player, tag in enumerate(record.name_tags, 1):
            if tag:
                self._name_indexes[player] = value_keys.index(tag_key(tag.name))


class GameFacts:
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
        self.scanner: Scanner | None = None  # which holds a plain record's values
        self.board: Board | None = None  # and its last position
        self._values: list[bytes] = []  # these two are those of any other record
        self._game: Game | None = None

    def name(self, player: int) -> bytes:
        """A player's name as it is written, for `player_name` to tidy. Empty if there is none."""
        return self._value(self.tags._name_indexes[player])

    def date(self) -> bytes:
        """The value of the Date tag. Empty if there is none."""
        index = self.tags._date_index
        return self.tags._inherited_date if index == scanning.NOWHERE else self._value(index)

    def tag(self, key: str) -> bytes:
        """The value of the tag with this key. Empty if there is none."""
        tags = self.tags
        if key in tags._value_indexes:
            return self._value(tags._value_indexes[key])
        if key not in tags.keys:
            return b""
        return tags._tags[tags.keys.index(key)].value.encode(errors="replace")

    def plain_text(self) -> bytes:
        """The record as it is written, if the fast referee judged it."""
        return b"" if self.scanner is None else self.scanner.source().strip()

    def plain_record(self, flags: Options) -> Record:
        """That record, as the grammar would read it."""
        scanner = self.scanner
        return (
            Record() if scanner is None else scanner.record(self.line - scanner.blank_lines, flags)
        )

    def stones(self) -> list[list[int]]:
        """The cells of each player's stones in the last legal position, column by column."""
        stones: list[list[int]] = [[] for _ in range(self.tags.players)]
        if self._game is not None:
            for point, owner in self._game.stones().items():
                stones[owner - 1].append(point.cell)
        elif (board := self.board) is not None:
            for column in range(codes.MARGIN, codes.MARGIN + board.width):
                for row in range(codes.MARGIN, codes.MARGIN + board.height):
                    if owner := board.cells[row * codes.STRIDE + column]:
                        stones[owner - 1].append(row * codes.STRIDE + column)
        return stones

    def _value(self, index: int) -> bytes:
        if index == scanning.NOWHERE:
            return b""
        return self._values[index] if self.scanner is None else self.scanner.value(index)


def facts_of(file: str, number: int, verdict: Verdict, with_turns: bool = True) -> GameFacts:
    """The facts of a game that `judge` has judged. Its turns cost as much as all the rest."""
    record = verdict.record
    facts = GameFacts(file)
    facts.number = number
    facts.line = record.line
    wanted = [tag for tag in [*record.name_tags, record.find_tag("Date")] if tag]
    facts.tags = TagFacts(record, [tag_key(tag.name) for tag in wanted])
    facts._values = [tag.value.encode(errors="replace") for tag in wanted]
    facts._game = verdict.game
    facts.valid = verdict.valid
    facts.has_notes = bool(verdict.notes)
    facts.turn_count = verdict.turns
    if verdict.game and with_turns:
        facts.turns = array("i", [_pack_turn(played.turn) for played in verdict.game.history])
    facts.ending = codes.ENDING_NAMES.index(verdict.how) if verdict.how else codes.PLAYING
    facts.winner = verdict.winner or 0
    for player, stones in enumerate(verdict.captured, 1):
        facts.captured[player] = stones
    return facts


_NO_TAGS = TagFacts(Record(), [])
