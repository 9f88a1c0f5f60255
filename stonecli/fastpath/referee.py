"""Judges runs of plain, valid records without building an object for any. It is compiled.

It stops at the first record that it doubts, and leaves that for `judge`. It does not work out what
tags mean either: it builds the first record that has them, and remembers what that record says.
"""

from array import array
from collections.abc import Callable
from functools import lru_cache

from stonecli.fastpath import scanning
from stonecli.fastpath.facts import GameFacts, TagFacts
from stonecli.fastpath.headers import TagBlock
from stonecli.fastpath.scanner import Scanner
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.heritage import NO_HERITAGE
from stonecli.notation.record import Record, Tag
from stonecli.notation.results import DOUBLE_FORFEIT
from stonecli.notation.tags import NAME_KEYS, POSITION_KEY, name_keys
from stonecli.rules import codes, packed
from stonecli.rules.board import Board
from stonecli.rules.turns import COLUMNS
from stonecli.rules.variants import FIVE_STONES, Options

_MOST_TAG_BLOCKS = 1024
_FIVE_STONES_CELLS = {point.cell for point in FIVE_STONES.points()}
_ON_FIVE_STONES_BOARD = [cell in _FIVE_STONES_CELLS for cell in range(codes.CELLS)]
_LATER_SEAT_KEYS = NAME_KEYS.difference(name_keys(1, FIVE_STONES), name_keys(2, FIVE_STONES))

# Which game a first turn suggests, for a record that names none.
_FIVE_STONES_TURN, _DRAGON_STONES_TURN, _EITHER_GAME = range(3)


class GameSetup:
    """What a block of tags says, and a board with those rules."""

    def __init__(self, record: Record, block: TagBlock, board: Board) -> None:
        self.tags = TagFacts(record, block.free_keys)
        self.board = board
        # Without one, a comment such as `; Blue wins` is refused.
        self.has_result = record.states_result


class FastReferee:
    """Gives `take_valid` the facts of each game that `judge` would find valid."""

    def __init__(
        self,
        scanner: Scanner,
        flags: Options,
        require_finished: bool,
        take_valid: Callable[[GameFacts], bool],
    ) -> None:
        self._scanner = scanner
        self._flags = flags
        self._require_finished = require_finished
        self._take_valid = take_valid
        self._board_for = lru_cache(maxsize=256)(Board)
        # By the game that the first turn suggests, then the block of tags, then the result.
        self._setups: list[dict[TagBlock, dict[bytes, GameSetup | None]]] = [{}, {}, {}]
        self._inherited_tags: tuple[Tag, ...] = ()  # by those of them that have no tags
        self._facts = GameFacts("")
        self._facts.valid = True
        self._facts.scanner = scanner
        self._facts.turns = array("i", [codes.NO_TURN]) * scanning.MOST_WORDS

    def run(self, buffer: ReadBuffer, file: str, games_before: int) -> int:
        """Moves the buffer past each game that is taken, and returns how many were."""
        scanner, facts = self._scanner, self._facts
        scanner.load(buffer.data, buffer.exhausted)
        heritage = scanner.heritage = buffer.heritage or NO_HERITAGE
        if heritage.names_players:  # which the scanner would not have at hand
            return 0
        if heritage.tags != self._inherited_tags:
            self._inherited_tags, self._setups = heritage.tags, [{}, {}, {}]
        facts.file = file
        position = buffer.position
        line = buffer.line
        taken = 0
        while scanner.scan(position) == scanning.PLAIN and self._is_valid():
            facts.number = games_before + taken + 1
            facts.line = line + scanner.blank_lines
            if not self._take_valid(facts):
                break
            taken += 1
            position = scanner.end
            line += scanner.lines
        buffer.position = min(position, len(buffer.data))  # the scanner may add a last line break
        buffer.line = line
        if taken:
            buffer.heritage = heritage
        return taken

    def _is_valid(self) -> bool:
        """Judges the record just scanned, and fills in its facts."""
        scanner = self._scanner
        setup = None if scanner.has_doubtful_rows or not scanner.is_utf8() else self._setup()
        if setup is None or (scanner.has_line_comment and not setup.has_result):
            return False
        facts, tags, board = self._facts, setup.tags, setup.board
        facts.tags, facts.board = tags, board
        facts.has_notes = tags.has_notes
        if not self._play_turns(board):
            return False
        facts.ending = board.ending
        facts.winner = board.winner
        for player in range(1, tags.players + 1):
            facts.captured[player] = board.captured[player]
        if board.ending != codes.PLAYING:
            return tags.claimed is None or tags.claimed_winner == board.winner
        if self._require_finished and (tags.claimed is None or tags.termination is None):
            return False
        return not board.dropped[tags.claimed_winner]

    def _play_turns(self, board: Board) -> bool:
        """Plays the scanned turns. Returns False if one is illegal, or earns a note of its own."""
        scanner, facts = self._scanner, self._facts
        board.reset()
        count = index = move_number = previous_number = log_size = 0
        previous_mover = codes.MAX_PLAYERS + 1
        numbers_rounds = numbers_turns = True  # whether the move numbers so far could count these
        # pente.org writes Connect6 stones singly, and numbers every other one.
        in_twos = scanner.word_count > 1 and _is_half_turn(board, scanner.words[1])
        while index < scanner.word_count:
            word = scanner.words[index]
            if word < 0:
                index = self._check_annotation(board, index, facts.turns[count - 1], log_size)
                if index == scanning.NOWHERE or in_twos:
                    return False
                continue
            mover = board.mover
            opens_round = mover < previous_mover
            move_number += opens_round
            written = scanner.numbers[index]
            if in_twos:
                if written != (0 if index % 2 else index // 2 + 1) or not _is_half_turn(
                    board, word
                ):
                    return False
            elif mover == previous_mover:
                return False
            elif written:
                may_be_numbered = opens_round or written < 0 or previous_number == move_number
                previous_number = abs(written)
                numbers_rounds &= may_be_numbered and previous_number == move_number
            numbers_turns &= written == count + 1
            log_size = board.log_size
            if board.play(word) != codes.ACCEPTED:
                return False
            if mover == previous_mover:  # the second stone of a turn that is written in halves
                facts.turns[count - 1] = packed.pack(codes.PLACE, facts.turns[count - 1], word)
            else:
                facts.turns[count] = word
                count += 1
            previous_mover = mover
            if board.replacing and _earns_note(board):
                facts.has_notes = True
            index += 1
        facts.turn_count = count
        return numbers_rounds or numbers_turns

    def _check_annotation(self, board: Board, index: int, last_turn: int, log_size: int) -> int:
        """Checks the capture sign or variation at this index. Gives the next index, or NOWHERE.

        `last_turn` has just been played, and `log_size` is the board's from before it.
        """
        words = self._scanner.words
        if words[index] == scanning.CAPTURE_SIGN:
            return index + 1 if board.captured_since(log_size) else scanning.NOWHERE
        board.rewind(log_size)
        turn, before_turn = codes.NO_TURN, log_size
        index += 1
        while words[index] != scanning.CLOSE:
            if words[index] < 0:
                index = self._check_annotation(board, index, turn, before_turn)
                if index == scanning.NOWHERE:
                    return index
                continue
            turn, before_turn, mover = words[index], board.log_size, board.mover
            if board.play(turn) != codes.ACCEPTED or (board.mover == mover and not board.ending):
                return scanning.NOWHERE
            index += 1
        board.rewind(log_size)
        board.play(last_turn)
        return index + 1

    def _setup(self) -> GameSetup | None:
        """The setup of the record just scanned, or None if records like it are left to `judge`."""
        scanner = self._scanner
        suggested = _suggested_game(scanner.words[0])
        by_block = self._setups[suggested]
        by_result = by_block.get(scanner.block)
        if by_result is None:
            if len(by_block) == _MOST_TAG_BLOCKS:
                by_block.clear()
            by_result = by_block[scanner.block] = {}
        if scanner.result not in by_result:
            by_result[scanner.result] = self._new_setup(scanner.block, suggested)
        return by_result[scanner.result]

    def _new_setup(self, block: TagBlock, suggested: int) -> GameSetup | None:
        keys = block.keys
        depends_on_names = "players" not in keys and not _LATER_SEAT_KEYS.isdisjoint(keys)
        is_doubtful = suggested == _EITHER_GAME or (
            suggested == _DRAGON_STONES_TURN and ("red" in keys or "r" in keys)
        )
        depends_on_later_turns = "game" not in keys and is_doubtful
        depends_on_other_games = "match" in keys
        if depends_on_names or depends_on_later_turns or depends_on_other_games:
            return None
        if POSITION_KEY in keys:  # its boards start empty
            return None
        record = self._scanner.record(1, self._flags)
        if record.rules is None or record.problems or record.depends_on_more_than_tags:
            return None
        if record.board_claims:  # which is true of some games with these tags, and not of others
            return None
        if record.claimed == DOUBLE_FORFEIT:  # which would pass for a draw
            return None
        if record.rules.letters != COLUMNS:  # the scanner knows only the usual lettering
            return None
        return GameSetup(record, block, self._board_for(record.rules))


def _suggested_game(first_turn: int) -> int:
    kind, first, second = packed.unpack(first_turn)
    if kind != codes.PLACE or second != codes.NO_CELL:
        return _FIVE_STONES_TURN
    return _EITHER_GAME if _ON_FIVE_STONES_BOARD[first] else _DRAGON_STONES_TURN


def _is_half_turn(board: Board, turn: int) -> bool:
    """Whether this is a lone Connect6 stone."""
    return 0 < turn < codes.CELLS and board.rules.split_turns


def _earns_note(board: Board) -> bool:
    """Whether the last turn would have ended the game under a rule that is switched off."""
    if board.repeated and not board.stalemate:
        return True
    return board.occurrence == 3 and not board.repetition
