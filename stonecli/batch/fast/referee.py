"""Judges runs of plain, valid records without building an object for any. It is compiled.

It stops at the first record that it doubts, and leaves that for `judge`. It does not work out what
tags mean either: it builds the first record that has them, and remembers what that record says.
"""

from array import array
from collections.abc import Callable
from copy import copy
from functools import lru_cache
from typing import Protocol

from stonecli.batch.fast import scanning, titles
from stonecli.batch.fast.headers import TagBlock
from stonecli.batch.fast.scanner import Scanner
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.heritage import NO_HERITAGE, handed_on
from stonecli.notation.record import Record, Tag, tag_key
from stonecli.notation.tags import NAME_KEYS, POSITION_KEY, name_keys
from stonecli.referee import checks
from stonecli.referee.checks import RoundCounter
from stonecli.referee.summary import Summary, TagSummary
from stonecli.referee.three_question import MatchReferee, Round, round_of
from stonecli.rules import codes, packed
from stonecli.rules.board import Board
from stonecli.rules.turns import COLUMNS, COLUMNS_WITH_I
from stonecli.rules.variants import FIVE_STONES, Options

_MOST_SETUPS = 4096  # of each kind that is remembered
_COLUMN_I = COLUMNS_WITH_I.index("I")
_FIVE_STONES_CELLS = {point.cell for point in FIVE_STONES.points()}
_ON_FIVE_STONES_BOARD = [cell in _FIVE_STONES_CELLS for cell in range(codes.CELLS)]
_LATER_SEAT_KEYS = NAME_KEYS.difference(name_keys(1, FIVE_STONES), name_keys(2, FIVE_STONES))

# Which game a first turn suggests, for a record that names none.
_FIVE_STONES_TURN, _DRAGON_STONES_TURN, _EITHER_GAME = range(3)


class PlainGame(Summary):
    """The Summary of the record that a scanner has at hand, which has its text too."""

    def __init__(self, scanner: Scanner, flags: Options) -> None:
        super().__init__("")
        self.valid = True
        self.turns = array("i", [codes.NO_TURN]) * scanning.MOST_WORDS
        self.scanner = scanner
        self.board = Board(FIVE_STONES)  # in its last position
        self._flags = flags

    def text(self) -> bytes:
        """The record as it is written, with the blank lines around it."""
        return self.scanner.source()

    def text_line(self) -> int:
        """The line on which that starts."""
        return self.line - self.scanner.blank_lines

    def record(self) -> Record:
        """The record, as the grammar would read it."""
        return self.scanner.record(self.text_line(), self._flags)

    def heading(self) -> str:
        if self.scanner.title_shape is None:
            return ""
        return " ".join(filter(None, map(str.strip, self.scanner.titles().decode().split("\n"))))

    def stones(self) -> list[list[int]]:
        board = self.board
        stones: list[list[int]] = [[] for _ in range(self.tags.players)]
        for column in range(codes.MARGIN, codes.MARGIN + board.width):
            for row in range(codes.MARGIN, codes.MARGIN + board.height):
                if owner := board.cells[row * codes.STRIDE + column]:
                    stones[owner - 1].append(row * codes.STRIDE + column)
        return stones

    def _value_at(self, index: int) -> bytes:
        return self.scanner.value(index)


class Taker(Protocol):
    """Is offered plain, valid games. It returns False, and does nothing, to get a verdict."""

    @property
    def take_valid(self) -> Callable[[PlainGame], bool]: ...

    def take_round(self, game: PlainGame, played: Round, /) -> bool:
        """Takes a round of a Three Question match."""


class GameSetup:
    """What the titles and tags of some records say, and a board with those rules."""

    def __init__(self, tags: TagSummary, board: Board, has_result: bool) -> None:
        self.tags = tags
        self.board = board
        self.has_result = has_result  # without one, a comment such as `; Blue wins` is refused
        self.depends_on_names = False  # then it holds only for games with the same players
        self.has_column_i = board.rules.letters != COLUMNS
        self.has_position = tags.start_position is not None
        self._by_position: dict[bytes, GameSetup | None] = {}

    def starting_at(self, position: bytes) -> "GameSetup | None":
        """The same with another value in the Position tag, unless that is a bad one."""
        if position not in self._by_position:
            if len(self._by_position) == _MOST_SETUPS:
                self._by_position.clear()
            self._by_position[position] = self._new_start(position.decode())
        return self._by_position[position]

    def _new_start(self, position: str) -> "GameSetup | None":
        from stonecli.rules.position_text import read_position  # few records have one
        from stonecli.rules.setups import board_at

        tags = copy(self.tags)
        assert tags.rules
        try:
            tags.start_position = read_position(position, tags.rules)
            return GameSetup(tags, board_at(tags.rules, tags.start_position), self.has_result)
        except ValueError:
            return None


class FastReferee:
    """Offers a taker each game that `judge` would find valid."""

    def __init__(
        self, scanner: Scanner, flags: Options, require_finished: bool, taker: Taker
    ) -> None:
        self._scanner = scanner
        self._flags = flags
        self._require_finished = require_finished
        self._take_valid, self._take_round = taker.take_valid, taker.take_round
        self._board_for = lru_cache(maxsize=256)(Board)
        # By the game that the first turn suggests, then the block of tags, then result and titles.
        self._setups: list[dict[TagBlock, dict[bytes, GameSetup | None]]] = [{}, {}, {}]
        self._inherited_tags: tuple[Tag, ...] = ()  # by those of them that have no tags
        self._game = PlainGame(scanner, flags)
        self._rounds = RoundCounter()

    def run(self, buffer: ReadBuffer, file: str, games_before: int, match: MatchReferee) -> int:
        """Moves the buffer past each game that is taken, and returns how many were."""
        scanner, game = self._scanner, self._game
        scanner.load(buffer.data, buffer.exhausted)
        heritage = scanner.heritage = buffer.heritage or NO_HERITAGE
        if heritage is not NO_HERITAGE and (heritage.names_players or heritage.table):
            return 0  # the scanner would not have those at hand
        if heritage.tags != self._inherited_tags:
            self._inherited_tags, self._setups = heritage.tags, [{}, {}, {}]
        game.file = file
        position = buffer.position
        line = buffer.line
        taken = 0
        is_first = buffer.heritage is None  # in its file, so that its title is handed on
        while scanner.scan(position) == scanning.PLAIN:
            if scanner.title_shape is not None and is_first and not (taken or scanner.block.keys):
                break
            game.number = games_before + taken + 1
            game.line = line + scanner.blank_lines
            if not self._is_valid():
                break
            is_round = game.tags.is_match_round
            if not (self._offer_round(match) if is_round else self._take_valid(game)):
                break
            taken += 1
            position = scanner.end
            line += scanner.lines
        buffer.position = min(position, len(buffer.data))  # the scanner may add a last line break
        buffer.line = line
        if taken:
            buffer.heritage = heritage
        return taken

    def _offer_round(self, match: MatchReferee) -> bool:
        played = round_of(self._game)
        if not (match.is_sound(played) and self._take_round(self._game, played)):
            return False
        match.previous = played
        return True

    def _is_valid(self) -> bool:
        """Judges the record just scanned, and fills in its summary."""
        scanner = self._scanner
        setup = None if scanner.has_doubtful_rows or not scanner.is_utf8() else self._setup()
        if setup is not None and setup.has_position:
            setup = setup.starting_at(self._value_of(POSITION_KEY))
        if setup is None or (scanner.has_line_comment and not setup.has_result):
            return False
        game, tags, board = self._game, setup.tags, setup.board
        game.tags, game.board = tags, board
        game.has_notes = tags.has_notes
        if setup.has_column_i:
            self._letter_with_i()
        if setup.has_position:
            board.rewind(0)
        else:
            board.reset()
        if not self._play_turns(board):
            return False
        game.ending = board.ending
        game.winner = board.winner
        for player in range(1, tags.players + 1):
            game.captured[player] = board.captured[player]
        named = tags.claimed_winner
        winner = codes.UNDECIDED if board.ending == codes.PLAYING else board.winner
        needs_end = self._require_finished and (tags.claimed is None or tags.termination is None)
        fault = checks.result_fault(tags.claimed, named, board.dropped[named], winner, needs_end)
        return fault is None

    def _letter_with_i(self) -> None:
        """Moves the scanned stones to the columns that their letters mean if I is one."""
        scanner = self._scanner
        for index in range(scanner.word_count):
            if scanner.words[index] > 0:
                kind, first, second = packed.unpack(scanner.words[index])
                scanner.words[index] = packed.pack(kind, _with_i(first), _with_i(second))

    def _play_turns(self, board: Board) -> bool:
        """Plays the scanned turns. Returns False if one is illegal, or earns a note of its own."""
        scanner, game, rounds = self._scanner, self._game, self._rounds
        rounds.reset()
        count = index = log_size = previous_mover = 0
        numbers_rounds = numbers_turns = True  # whether the move numbers so far could count these
        # pente.org writes Connect6 stones singly, and numbers every other one.
        in_twos = scanner.word_count > 1 and _is_half_turn(board, scanner.words[1])
        if in_twos and board.placed:
            return False
        while index < scanner.word_count:
            word = scanner.words[index]
            if word < 0:
                index = self._check_annotation(board, index, game.turns[count - 1], log_size)
                if index == scanning.NOWHERE or in_twos:
                    return False
                continue
            mover = board.mover
            written = scanner.numbers[index]
            if in_twos:
                number = 0 if index % 2 else index // 2 + 1
                if written != number or not _is_half_turn(board, word):
                    return False
            elif mover == previous_mover:
                return False
            else:
                numbers_rounds &= rounds.is_in_step(mover, written)
            numbers_turns &= written == count + 1
            log_size = board.log_size
            if board.play(word) != codes.ACCEPTED:
                return False
            if mover == previous_mover:  # the second stone of a turn that is written in halves
                game.turns[count - 1] = packed.pack(codes.PLACE, game.turns[count - 1], word)
            else:
                game.turns[count] = word
                count += 1
            previous_mover = mover
            if board.replacing and _earns_note(board):
                game.has_notes = True
            index += 1
        game.turn_count = count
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
            if len(by_block) == _MOST_SETUPS:
                by_block.clear()
            by_result = by_block[scanner.block] = {}
        shape = scanner.title_shape
        key = scanner.result if shape is None else b" ".join([scanner.result, shape])
        setup = self._remembered(by_result, key, suggested)
        if setup is None or not setup.depends_on_names:
            return setup
        if shape == titles.COMMENTS and not setup.has_result:
            shape = titles.shape_of_words(scanner.titles(), True)
            if shape is None:
                return None
        parts = [scanner.result, shape or b""]
        for index, tag in enumerate(scanner.block.free_keys):
            if tag in NAME_KEYS:
                parts.append(scanner.value(index))
        return self._remembered(by_result, b"\0".join(parts), suggested)

    def _value_of(self, key: str) -> bytes:
        return self._scanner.value(self._scanner.block.free_keys.index(key))

    def _remembered(
        self, setups: dict[bytes, GameSetup | None], key: bytes, suggested: int
    ) -> GameSetup | None:
        if key not in setups:
            if len(setups) == _MOST_SETUPS:
                setups.clear()
            setups[key] = self._new_setup(self._scanner.block, suggested)
        return setups[key]

    def _new_setup(self, block: TagBlock, suggested: int) -> GameSetup | None:
        keys, scanner = block.keys, self._scanner
        may_seat_more = "players" not in keys and not _LATER_SEAT_KEYS.isdisjoint(keys)
        is_doubtful = suggested == _EITHER_GAME or (
            suggested == _DRAGON_STONES_TURN and ("red" in keys or "r" in keys)
        )
        has_comments = scanner.title_shape == titles.COMMENTS
        may_show_game = is_doubtful or has_comments or POSITION_KEY in keys
        if may_seat_more or ("game" not in keys and may_show_game):
            return None
        record = self._game.record()
        if record.rules is None or record.problems or record.depends_on_more_than_tags:
            return None
        if record.board_claims:  # which is true of some games with these tags, and not of others
            return None
        if POSITION_KEY in keys and record.start_position is None:
            return None
        for tag in filter(None, record.name_tags):
            key = tag_key(tag.name)
            if key not in block.free_keys or tag.value.encode() != self._value_of(key):
                return None  # a title or a First tag has named that player
        if scanner.heritage and handed_on(record, scanner.heritage) != scanner.heritage:
            return None
        tags = TagSummary(record, block.free_keys)
        setup = GameSetup(tags, self._board_for(record.rules), record.states_result)
        # Where no result is written, a title that names a player may be one.
        weighs_titles = scanner.title_shape is not None and keys and not record.states_result
        setup.depends_on_names = bool(record.depends_on_names or weighs_titles)
        return setup


def _with_i(cell: int) -> int:
    """The cell that a letter means where I is a column. The scanner puts I after the others."""
    column = cell % codes.STRIDE - codes.MARGIN
    if column == codes.MAX_SIDE:
        return cell - column + _COLUMN_I
    return cell + (column >= _COLUMN_I)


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
