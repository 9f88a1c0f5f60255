"""What a survey needs to know of one game, whichever referee judged it. It is compiled.

Counting and picking read only `Facts`, so a plain record and an annotated one get one answer.
"""

from array import array
from functools import lru_cache
from typing import Any
from zlib import crc32

from stonecli.collection.codes import (
    ALL_BITS,
    DRAW,
    DRAWN,
    ENDINGS,
    LOSS,
    MIXER,
    OPEN,
    UNDECIDED,
    WIN,
    result_code,
    told_ending,
)
from stonecli.collection.dates import puts_month_first
from stonecli.fastpath.referee import QuickReferee
from stonecli.fastpath.scanner import Scanner
from stonecli.notation.record import tag_key
from stonecli.referee.verdict import Verdict
from stonecli.rules import packed
from stonecli.rules.codes import NO_CELL, PLACE, PLAYING
from stonecli.rules.packed import pack_turn
from stonecli.rules.symmetry import symmetries_of
from stonecli.rules.variants import Rules


def outcome_for(player: int, result: int) -> int:
    if result == UNDECIDED:
        return OPEN
    if result == DRAWN:
        return DRAW
    return WIN if result == player else LOSS


class Shape:
    """A game's board and its symmetries."""

    def __init__(self, rules: Rules) -> None:
        self.table = symmetries_of(rules.width, rules.height)
        self.symmetries = self.table.count
        self.seed = crc32(f"{rules.id} {rules.width} {rules.height} {rules.players}".encode())

    def image(self, turn: int, symmetry: int) -> int:
        """The packed turn under a symmetry, with a pair's two stones in a fixed order."""
        return self.table.turn_image(turn, symmetry)


shape_of = lru_cache(maxsize=256)(Shape)


class Kind:
    """What the games with one block of tags have in common."""

    def __init__(
        self, rules: Rules | None, claimed: str | None, termination: str | None, keys: list[str]
    ) -> None:
        self.rules = rules
        self.shape: Shape = shape_of(rules) if rules else None  # type: ignore[assignment]
        self.claimed = result_code(claimed)
        self.ending = told_ending(claimed, termination)
        self.month_first = puts_month_first(keys)
        self.date_ordinal = -1  # for Scanner.value
        self.memo: Any = None  # for a sink to keep what it has worked out


class Facts:
    """The game at hand. One object serves for game after game."""

    def __init__(self) -> None:
        self.kind: Kind = None  # type: ignore[assignment]
        self.valid = True
        self.players = 2
        self.ending = 0  # a place in ENDINGS
        self.result = UNDECIDED
        self.length = 0
        self.turns = array("i", [0]) * 2048  # the legal ones, packed; as many as a scanner holds
        self.scanner: Scanner | None = None  # which holds the tags' values, or else these do:
        self.name_ordinals: list[int] = []
        self.names: list[bytes] = []
        self.written_date = b""

    def read_plain(self, referee: QuickReferee) -> None:
        setting, scanner = referee.setting, referee.scanner
        if setting.memo is None:
            keys = scanner.header.free_keys
            kind = Kind(setting.rules, setting.claimed, setting.termination, scanner.header.keys)
            kind.date_ordinal = keys.index("date") if "date" in keys else -1
            setting.memo = kind
        board = setting.board
        self._settle(setting.memo, board.ending, board.winner)
        self.valid = True
        self.players = board.players
        self.scanner = scanner
        self.name_ordinals = setting.name_ordinals
        self.length = referee.turns
        if scanner.count == referee.turns:
            for index in range(scanner.count):
                self.turns[index] = scanner.turns[index]
        else:
            self._pair_stones(scanner)

    def read_verdict(self, verdict: Verdict) -> None:
        record = verdict.record
        keys = [tag_key(tag.name) for tag in record.tags]
        kind = Kind(record.rules, record.claimed, record.termination, keys)
        ending = ENDINGS.index(verdict.how) if verdict.how else PLAYING
        self._settle(kind, ending, verdict.winner or 0)
        self.valid = verdict.valid
        self.players = len(record.players)
        self.scanner = None
        self.names = [(name or "").encode(errors="replace") for name in record.players]
        date = record.tags[keys.index("date")].value if "date" in keys else ""
        self.written_date = date.encode(errors="replace")
        self.length = verdict.turns
        if self.length > len(self.turns):
            self.turns = array("i", [0]) * self.length
        history = verdict.game.history if verdict.game else []
        for index in range(self.length):
            self.turns[index] = _packed_once(history[index].turn)

    def name(self, player: int) -> bytes:
        """As the record has it, for `player_name` to tidy."""
        if self.scanner is None:
            return self.names[player - 1]
        ordinal = self.name_ordinals[player - 1]
        return self.scanner.value(ordinal) if ordinal >= 0 else b""

    def date(self) -> bytes:
        if self.scanner is None:
            return self.written_date
        return self.scanner.value(self.kind.date_ordinal) if self.kind.date_ordinal >= 0 else b""

    def fingerprint(self) -> int:
        """A hash that a game shares with its images; the lowest three bits say which it is."""
        shape = self.kind.shape
        key = shape.seed * MIXER & ALL_BITS
        # The image that is hashed is the least one. A few turns leave one candidate for that.
        candidates = (1 << shape.symmetries) - 1
        chosen = 0
        for index in range(self.length):
            turn = self.turns[index]
            least = shape.image(turn, chosen)
            if candidates >> chosen != 1:
                earlier, candidates = candidates, 1 << chosen
                for symmetry in range(chosen + 1, 8):
                    if earlier >> symmetry & 1:
                        image = shape.image(turn, symmetry)
                        if image < least:
                            least, chosen, candidates = image, symmetry, 1 << symmetry
                        elif image == least:
                            candidates |= 1 << symmetry
            key = (key + least) * MIXER & ALL_BITS
            key ^= key >> 32
        return key >> 4 << 4 | 8 | chosen  # never 0

    def _settle(self, kind: Kind, ending: int, winner: int) -> None:
        """The board's word counts, and the record's only where the board has none."""
        self.kind = kind
        self.ending = kind.ending if ending == PLAYING else ending
        self.result = kind.claimed if ending == PLAYING else winner or DRAWN

    def _pair_stones(self, scanner: Scanner) -> None:
        """Connect6 may be written a stone at a time."""
        count = 0
        for index in range(scanner.count):
            if count > 1 and packed.unpack(self.turns[count - 1])[2] == NO_CELL:
                first, second = self.turns[count - 1], scanner.turns[index]
                self.turns[count - 1] = packed.pack(PLACE, first, second)
            else:
                self.turns[count] = scanner.turns[index]
                count += 1


_packed_once = lru_cache(maxsize=4096)(pack_turn)
