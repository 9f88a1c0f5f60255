"""Judges runs of plain, valid records without building an object for any. It is compiled.

It only ever says "valid". A record that it doubts is left where it is, for `judge`. What a block
of tags means is not worked out here either: it is copied from the first record that had the block.
"""

from typing import Any

from stonecli.fastpath.plain import PLAIN
from stonecli.fastpath.scanner import Scanner
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.record import Record, tag_key
from stonecli.notation.results import winner_of
from stonecli.notation.tags import NAME_KEYS, name_keys
from stonecli.rules import packed
from stonecli.rules.board import Board
from stonecli.rules.codes import ACCEPTED, CELLS, NO_CELL, PLACE, PLAYING
from stonecli.rules.variants import FIVE_STONES, Rules

_FIVE_STONES_CELLS = {point.cell for point in FIVE_STONES.points()}
IN_FIVE_STONES = [cell in _FIVE_STONES_CELLS for cell in range(CELLS)]
_LATER_SEATS = NAME_KEYS.difference(name_keys(1, FIVE_STONES), name_keys(2, FIVE_STONES))
_MOST_BOARDS = 256


class Setting:
    """What the records with one block of tags and one result have in common."""

    def __init__(self, record: Record, board: Board, free_keys: list[str]) -> None:
        self.board = board
        self.rules = board.rules
        self.claimed = record.claimed
        self.claimed_winner = winner_of(record.claimed) or 0
        self.termination = record.termination
        self.noted = bool(record.notes)
        self.memo: Any = None  # for a sink to keep what it has worked out
        self.name_ordinals = []  # for Scanner.value, player by player; -1 for no name
        for tag in record.name_tags:
            self.name_ordinals.append(free_keys.index(tag_key(tag.name)) if tag else -1)


class Sink:
    """Takes each game that the quick referee finds valid, reading it from the referee's fields."""

    def take(self, referee: "QuickReferee") -> bool:
        """Returns False, having done nothing, to get this game as a full verdict instead."""
        return False


class QuickReferee:
    def __init__(self, require_finished: bool) -> None:
        self.require_finished = require_finished
        self.scanner = Scanner()
        self.boards: dict[Rules, Board] = {}
        self.file = ""
        self.number = 0  # games read from this file; a sink sees it counting the game at hand
        # The game at hand. Its final position is on `setting.board`.
        self.setting: Setting = None  # type: ignore[assignment]
        self.line = 0
        self.start = 0  # its text is scanner.data[start : scanner.end]
        self.turns = 0
        self.noted = False  # whether `judge` would add a note

    def run(self, feed: ReadBuffer, sink: Sink) -> None:
        """Passes games to the sink, until one needs `judge` or the feed needs more input."""
        if feed.column != 1:
            return
        scanner = self.scanner
        scanner.load(feed.data, feed.exhausted)
        position = feed.position
        line = feed.line
        while scanner.scan(position) == PLAIN and self._is_valid():
            self.start = position
            self.line = line + scanner.blank_lines
            self.number += 1
            if not sink.take(self):
                self.number -= 1
                break
            position = scanner.end
            line += scanner.lines
        feed.position = min(position, len(feed.data))
        feed.line = line

    def learn(self, record: Record) -> None:
        """Remembers the setting of the plain record that was scanned last."""
        header = self.scanner.header
        key = self._setting_key()
        if key in header.memo:
            return
        rules = record.rules
        # These depend on more than the tags' fixed part and the first turn.
        implied_players = "players" not in header.keys and _LATER_SEATS.intersection(header.keys)
        guessed = key % 3 == 0 and "game" not in header.keys
        if rules is None or record.problems or implied_players or guessed or "match" in header.keys:
            header.memo[key] = None
            return
        if rules not in self.boards:
            if len(self.boards) == _MOST_BOARDS:
                self.boards.clear()
            self.boards[rules] = Board(rules)
        header.memo[key] = Setting(record, self.boards[rules], header.free_keys)

    def _setting_key(self) -> int:
        """The result after the moves, and the first turn's form, which names an untagged game."""
        kind, first, second = packed.unpack(self.scanner.turns[0])
        form = 1 if kind != PLACE or second != NO_CELL else 0 if IN_FIVE_STONES[first] else 2
        return self.scanner.result * 3 + form

    def _is_valid(self) -> bool:
        setting = self.scanner.header.memo.get(self._setting_key())
        if setting is None:
            return False
        self.setting = setting
        board = setting.board
        self.noted = setting.noted
        if not self._play_through(board):
            return False
        if board.ending != PLAYING:
            return setting.claimed is None or setting.claimed_winner == board.winner
        if self.require_finished and (setting.claimed is None or setting.termination is None):
            return False
        return not board.dropped[setting.claimed_winner]

    def _play_through(self, board: Board) -> bool:
        scanner = self.scanner
        in_twos = board.first_turn_stones < board.turn_stones
        board.reset()
        turns = 0
        current = 0
        previous = 7
        for index in range(scanner.count):
            turn = scanner.turns[index]
            number = scanner.numbers[index]
            mover = board.mover
            turns += mover != previous
            current += mover < previous
            out_of_step = number != 0 and (number != current or mover >= previous)
            if out_of_step and (not in_twos or packed.unpack(turn)[2] != NO_CELL):
                return False
            previous = mover
            if board.play(turn) != ACCEPTED:
                return False
            if board.replacing and _is_noted(board):
                self.noted = True
        self.turns = turns
        return True


def _is_noted(board: Board) -> bool:
    return (board.repeated and not board.stalemate) or (
        board.occurrence == 3 and not board.repetition
    )
