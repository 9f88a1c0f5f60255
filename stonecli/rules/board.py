"""The position, and the only code that decides what is legal and who has won.

This module is compiled (board.pxd has its C types), so it works in the cells and integers of
codes.py. `Game` offers the same rules in points and turns.
"""

from functools import lru_cache

from stonecli.rules import codes, packed, positions, prefilter
from stonecli.rules.arrays import filled
from stonecli.rules.positions import PositionCounter
from stonecli.rules.variants import Rules

AXES = [codes.ACROSS, codes.UP, codes.RISING, codes.FALLING]
CAPTURE_COUNTS = 1024  # more stones than a player can capture
KEY_MULTIPLIER = 0x9E3779B97F  # spreads a small number over the bits of a hash key


class LogEntry:
    """One change to a board, with what `Board.undo` needs to take it back."""

    def __init__(self) -> None:
        self.action = codes.PLACED
        self.cell = codes.NO_CELL
        self.player = 0  # who acted, or whose stone left the board
        # For a player's action, the board's fields of these names as they were before it:
        self.stones_left = 0
        self.last_replaced = codes.NO_CELL
        self.boat_five_pending = False
        self.ending = codes.PLAYING


@lru_cache(maxsize=64)
def _closed_cells(rules: Rules) -> bytes:
    """For each cell, whether it is closed to the third stone."""
    closed = bytearray(codes.CELLS)
    for point in rules.closed_to_third_stone():
        closed[point.cell] = True
    return bytes(closed)


class Board:
    """A position under some rules.

    `play` takes a whole turn and checks it. A search, which lists only legal moves, calls `place`
    and `replace` directly.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.players = rules.players
        self.line = rules.line
        self.exact_line = rules.exact_line
        self.longest_capture = rules.longest_capture
        self.capture_goal = rules.capture_goal
        self.poof = rules.poof
        self.boat = rules.boat
        self.first_turn_stones = rules.first_turn_stones
        self.turn_stones = rules.turn_stones
        self.takes_single_stones = not rules.has_whole_pairs
        self.replacing = rules.replacing
        self.stalemate = rules.stalemate
        self.repetition = rules.repetition

        self.first_cell = rules.centre.cell if rules.centre_first else codes.NO_CELL
        self.closed_to_third_stone = _closed_cells(rules)

        self.width, self.height = rules.width, rules.height
        self.cells = filled(codes.CELLS, codes.WALL)

        # By player.
        self.captured = filled(codes.PLAYER_SLOTS, 0)  # stones that they have taken
        self.last_replaced = filled(codes.PLAYER_SLOTS, codes.NO_CELL)  # on their latest turn
        self.dropped = filled(codes.PLAYER_SLOTS, False)

        self.log: list[LogEntry] = []  # entries past `log_size` wait to be used again
        self.log_size = 0
        self.earlier_positions = PositionCounter()
        self.counts_positions = True  # a search turns this off, and finds its own cycles
        self.reset()

    def reset(self) -> None:
        """Empties the board for another game under the same rules."""
        for row in range(codes.MARGIN, codes.MARGIN + self.height):
            start = row * codes.STRIDE + codes.MARGIN
            for cell in range(start, start + self.width):
                self.cells[cell] = codes.EMPTY
        for player in range(codes.PLAYER_SLOTS):
            self.captured[player] = 0
            self.last_replaced[player] = codes.NO_CELL
            self.dropped[player] = False
        self.earlier_positions.clear()
        self.log_size = 0
        self.empty = self.width * self.height  # cells
        self.placed = 0  # stones, whether or not they are still on the board
        self.players_left = self.players
        self.mover = 1
        self.stones_left = self.first_turn_stones  # in the mover's turn
        self.boat_five_pending = False  # the last mover's five wins if it survives this stone
        self.stones_key = 0
        self.winner = 0
        self.ending = codes.PLAYING
        # These two describe the last turn given to `play`.
        self.repeated = False  # it replaced the same cell as that player's turn before
        self.occurrence = 1  # how often the position after it has stood

    # Starting from a position, on a new board. setups.py checks what these two are given.

    def set_up(
        self, player: int, cells: list[int], captured: int, replaced: int, out: bool
    ) -> None:
        """Gives one player their part of the position."""
        for cell in cells:
            self._put_stone(cell, player)
        self.placed += len(cells) + captured
        self.captured[player] = captured
        self.last_replaced[player] = replaced
        self.dropped[player] = out
        self.players_left -= out

    def start(self, mover: int, mid_turn: bool) -> None:
        """Gives the turn to this player, and ends the game if the position is already decided."""
        self.mover = mover
        if self.placed:
            self.stones_left = 1 if mid_turn else self.turn_stones
        if self.players_left == 1:
            self._end(mover, codes.LAST_STANDING)
        if self.empty == 0 and not self.replacing:
            self._end(0, codes.FULL_BOARD)
        if self.longest_capture:
            self._check_capture_goal()
        for cell in range(codes.CELLS):
            owner = self.cells[cell]
            if owner in (codes.EMPTY, codes.WALL) or not self.makes_line(cell, owner):
                continue
            if self.boat and owner != mover and not self._has_uncapturable_line(cell, owner):
                self.boat_five_pending = True
            else:
                self._end(owner, codes.LINE)

    # What is legal.

    def play(self, turn: int) -> int:
        """Plays a packed turn and returns ACCEPTED, or changes nothing and returns the reason."""
        if self.ending != codes.PLAYING:
            return codes.AFTER_END
        self.repeated = False
        self.occurrence = 1
        if turn < codes.CELLS and self.takes_single_stones:  # such a turn is its own cell
            refusal = self.refusal(turn)
            if refusal == codes.ACCEPTED:
                self.place(turn)
            return refusal
        kind, first, second = packed.unpack(turn)
        refusal = self._refusal_by_kind(kind, first, second)
        if refusal != codes.ACCEPTED:
            return refusal
        if kind == codes.PLACE:
            self.place(first)
            if second != codes.NO_CELL:
                self.place(second)
        elif kind == codes.REPLACE:
            self.replace(first)
        else:
            self._drop_out(codes.LAST_STANDING)
        return codes.ACCEPTED

    def turn_refusal(self, turn: int) -> int:
        """What `play` would return for a packed turn. The board does not change."""
        if self.ending != codes.PLAYING:
            return codes.AFTER_END
        if turn < codes.CELLS and self.takes_single_stones:
            return self.refusal(turn)
        kind, first, second = packed.unpack(turn)
        return self._refusal_by_kind(kind, first, second)

    def refusal(self, cell: int) -> int:
        """Why the next stone cannot go on this cell, or ACCEPTED."""
        content = self.cells[cell]
        if content != codes.EMPTY:
            return codes.OFF_BOARD if content == codes.WALL else codes.OCCUPIED
        return codes.OPENING if self._breaks_opening_rule(cell) else codes.ACCEPTED

    def _breaks_opening_rule(self, cell: int) -> bool:
        if self.placed == 0:
            return self.first_cell != codes.NO_CELL and cell != self.first_cell
        return self.placed == 2 and self.closed_to_third_stone[cell] != 0

    def _refusal_by_kind(self, kind: int, first: int, second: int) -> int:
        if kind == codes.PLACE:
            return self._two_stones_refusal(first, second)
        if kind == codes.REPLACE:
            return self._replacement_refusal(first, second)
        # Between two players a resignation is a result, and not a turn.
        return codes.WRONG_TURN if self.players == 2 else codes.ACCEPTED

    def _two_stones_refusal(self, first: int, second: int) -> int:
        """The second may be left out only if the first wins or fills the board."""
        if second != codes.NO_CELL and self.stones_left == 1:
            turn_is_half_played = self.turn_stones == 2 and self.placed > 0
            return codes.SHORT_TURN if turn_is_half_played else codes.WRONG_TURN
        refusal = self.refusal(first)
        if refusal != codes.ACCEPTED:
            return refusal
        if second == codes.NO_CELL:
            if self.empty > 1 and not self.makes_line(first, self.mover):
                return codes.SHORT_TURN
            return codes.ACCEPTED
        if second == first:
            return codes.OCCUPIED if self.takes_single_stones else codes.SAME_POINT
        return self.refusal(second)

    def _replacement_refusal(self, cell: int, second: int) -> int:
        if not self.replacing or second != codes.NO_CELL:
            return codes.WRONG_TURN
        owner = self.cells[cell]
        if owner == codes.WALL:
            return codes.OFF_BOARD
        if owner == codes.EMPTY or owner == self.mover:
            return codes.NOT_OPPONENT
        return codes.ACCEPTED

    # What a move does.

    def place(self, cell: int) -> None:
        """Puts the mover's stone on an empty cell, unchecked."""
        player = self.mover
        self._log_action(codes.PLACED, cell)
        self._put_stone(cell, player)
        self.placed += 1
        self.stones_left -= 1
        self.last_replaced[player] = codes.NO_CELL
        if self.ending != codes.PLAYING:  # the second stone of a turn that the first has won
            return
        if self.poof or self.boat_five_pending or self.may_win_or_capture(cell, player):
            self._resolve_captures_and_wins(cell, player)
            if self.ending != codes.PLAYING:
                return
        if self.empty == 0 and not self.replacing:
            self._end(0, codes.FULL_BOARD)
        elif self.stones_left == 0 or self.empty == 0:
            self._pass_turn()

    def replace(self, cell: int) -> None:
        """Puts the mover's stone in place of an opponent's, unchecked."""
        player = self.mover
        self.repeated = self.last_replaced[player] == cell
        if self.repeated and self.stalemate:
            self._lose_by_stalemate()
            return
        # Placing and dropping out are final, so only replacements lead back to a position.
        may_repeat = self.counts_positions and self._last_turn_replaced()
        if self.counts_positions:
            self.earlier_positions.push(self.key())
        self._log_action(codes.REPLACED, cell)
        self._log(codes.TAKEN_OVER, cell, self.cells[cell])
        self._lift_stone(cell)
        self._put_stone(cell, player)
        self.last_replaced[player] = cell
        if self.may_win_or_capture(cell, player) and self.makes_line(cell, player):
            self._end(player, codes.LINE)
            return
        self._pass_turn()
        if may_repeat:
            self._count_repetition()

    def may_win_or_capture(self, cell: int, player: int) -> bool:
        """False only if this player's stone on this cell makes no line and captures nothing."""
        if self.placed < 4:  # too few for a line, or even for a capture
            return False
        return prefilter.may_win_or_capture(self.cells, cell, player, self.longest_capture)

    def _resolve_captures_and_wins(self, cell: int, player: int) -> None:
        """Removes what the new stone captures or loses, then looks for each kind of win in turn."""
        anything_captured = self.longest_capture != 0 and self._capture(cell, player)
        if self.boat_five_pending and self._has_line(_opponent(player)):
            self._end(_opponent(player), codes.LINE)
            return
        self.boat_five_pending = False
        may_win = prefilter.may_win_or_capture(self.cells, cell, player, 0)
        if may_win and self.cells[cell] == player and self.makes_line(cell, player):
            if not self.boat or self._has_uncapturable_line(cell, player):
                self._end(player, codes.LINE)
                return
            self.boat_five_pending = True
        if anything_captured:
            self._check_capture_goal()

    def _pass_turn(self) -> None:
        self.stones_left = self.turn_stones
        mover = self.mover
        while True:
            mover = 1 if mover == self.players else mover + 1
            if not self.dropped[mover]:
                self.mover = mover
                return

    def _drop_out(self, ending: int) -> None:
        """Takes the mover out of the game, which has this ending if one player is then left."""
        self._log_action(codes.DROPPED_OUT, codes.NO_CELL)
        self.dropped[self.mover] = True
        self.players_left -= 1
        self._pass_turn()
        if self.players_left == 1:
            self._end(self.mover, ending)

    def _end(self, winner: int, ending: int) -> None:
        self.winner = winner
        self.ending = ending

    # Lines.

    def makes_line(self, cell: int, player: int) -> bool:
        """Whether a stone of this player on this cell is, or would be, in a winning line."""
        for axis in AXES:
            ahead, behind = self._run(cell, axis, player), self._run(cell, -axis, player)
            if self._is_winning_length(behind + 1 + ahead):
                return True
        return False

    def winning_cells(self) -> list[int]:
        """The stones of every line that won the game."""
        found = []
        if self.ending == codes.LINE:
            for cell in range(codes.CELLS):
                if self.cells[cell] == self.winner and self.makes_line(cell, self.winner):
                    found.append(cell)
        return found

    def _has_line(self, player: int) -> bool:
        for cell in range(codes.CELLS):
            if self.cells[cell] == player and self.makes_line(cell, player):
                return True
        return False

    def _is_winning_length(self, length: int) -> bool:
        return length == self.line or (length > self.line and not self.exact_line)

    def _run(self, cell: int, step: int, player: int) -> int:
        """How many of this player's stones stand in a row after this cell, in one direction."""
        length = 0
        while self.cells[cell + (length + 1) * step] == player:
            length += 1
        return length

    # Captures, which are between two players.

    def captured_since(self, log_size: int) -> list[int]:
        """The cells emptied by captures since the log had this size."""
        found = []
        for index in range(log_size, self.log_size):
            entry = self.log[index]
            if entry.action == codes.CAPTURED:
                found.append(entry.cell)
        return found

    def _capture(self, cell: int, player: int) -> bool:
        """Makes the new stone's captures and poofs, and returns whether there were any.

        All are found, and logged, on the same position. Only then does any stone leave.
        """
        start = self.log_size
        for axis in AXES:
            self._log_trapped_run(cell, axis, player)
            self._log_trapped_run(cell, -axis, player)
        if self.poof:
            self._log_poofed_runs(cell, player)
        for index in range(start, self.log_size):
            entry = self.log[index]
            self._lift_stone(entry.cell)
            self.captured[_opponent(entry.player)] += 1
        return self.log_size != start

    def _log_trapped_run(self, cell: int, step: int, player: int) -> None:
        enemy = _opponent(player)
        if self.cells[cell + step] & self.cells[cell + 2 * step] != enemy:  # one branch, for speed
            return
        length = self._run(cell, step, enemy)
        if self._is_capturable_length(length) and self.cells[cell + (length + 1) * step] == player:
            self._log_captured_run(cell, step, enemy)

    def _log_poofed_runs(self, cell: int, player: int) -> None:
        """Poof: a capturable run that the new stone makes between two enemies is lost."""
        poofed = False
        for axis in AXES:
            if self._flanking_enemies(cell, axis, player) == 2:
                self._log_captured_run(cell, axis, player)
                self._log_captured_run(cell, -axis, player)
                poofed = True
        if poofed:
            self._log(codes.CAPTURED, cell, player)

    def _log_captured_run(self, cell: int, step: int, owner: int) -> None:
        for distance in range(1, self._run(cell, step, owner) + 1):
            self._log(codes.CAPTURED, cell + distance * step, owner)

    def _check_capture_goal(self) -> None:
        """A poof adds to the opponent's count, so either player may win, or they may be level."""
        leader = 1 if self.captured[1] > self.captured[2] else 2
        count = self.captured[leader]
        if count >= self.capture_goal and count > self.captured[_opponent(leader)]:
            self._end(leader, codes.CAPTURES)

    def _has_uncapturable_line(self, cell: int, player: int) -> bool:
        """Boat: whether a winning line through this cell has no stone open to capture."""
        for axis in AXES:
            ahead, behind = self._run(cell, axis, player), self._run(cell, -axis, player)
            safe = self._is_winning_length(behind + 1 + ahead)
            for distance in range(-behind, ahead + 1):
                safe = safe and not self._is_open_to_capture(cell + distance * axis, player)
            if safe:
                return True
        return False

    def _is_open_to_capture(self, cell: int, player: int) -> bool:
        for axis in AXES:  # noqa: SIM110 (compiled code cannot hold a generator)
            if self._flanking_enemies(cell, axis, player) == 1:
                return True
        return False

    def _flanking_enemies(self, cell: int, axis: int, player: int) -> int:
        """How many ends of the player's run through this cell have an enemy stone.

        It is 0 for a run that can never be captured: too short, too long or against an edge.
        """
        ahead, behind = self._run(cell, axis, player), self._run(cell, -axis, player)
        if not self._is_capturable_length(behind + 1 + ahead):
            return 0
        front = self.cells[cell + (ahead + 1) * axis]
        back = self.cells[cell - (behind + 1) * axis]
        if front == codes.WALL or back == codes.WALL:
            return 0
        return (front != codes.EMPTY) + (back != codes.EMPTY)

    def _is_capturable_length(self, length: int) -> bool:
        return 2 <= length <= self.longest_capture

    # Stalemate and repetition.

    def key(self) -> int:
        """A hash of the stones, the mover, who is out, and what the stalemate rule forbids."""
        # Cells 2 and 3 are walls on every board, so their keys are free for other uses.
        to_move, is_out = 2, 3
        key = self.stones_key ^ _key(to_move, self.mover)
        for player in range(1, self.players + 1):
            if self.dropped[player]:
                key ^= _key(is_out, player)
            elif self.stalemate:
                # Halved, or it would cancel the key of the player's stone on that cell.
                key ^= _key(self.last_replaced[player], player) // 2
        return key

    def full_key(self) -> int:
        """`key`, with the captures and any pending Boat five, which no repetition can change."""
        state = self.boat_five_pending * CAPTURE_COUNTS + self.captured[2]
        state = state * CAPTURE_COUNTS + self.captured[1]
        return self.key() ^ (state * KEY_MULTIPLIER)

    def _lose_by_stalemate(self) -> None:
        """The repeated replacement is not made: the board stays as it was."""
        self._drop_out(codes.STALEMATE if self.players == 2 else codes.LAST_STANDING)

    def _last_turn_replaced(self) -> bool:
        if self.log_size == 0:  # the stone was set up
            return False
        entry = self.log[self.log_size - 1]
        return entry.action == codes.TAKEN_OVER

    def _count_repetition(self) -> None:
        self.occurrence = 1 + self.earlier_positions.count(self.key())
        if self.repetition and self.occurrence == codes.REPETITIONS_TO_DRAW:
            self._end(0, codes.REPETITION)

    # Changing cells, and changing them back.

    def rewind(self, log_size: int) -> None:
        """Takes back all that was played since the log had this size."""
        while self.log_size > log_size:
            self.undo()

    def undo(self) -> None:
        """Takes back one placed stone, replacement or dropping out, with all that it caused."""
        entry = self._pop_log()
        while entry.action == codes.CAPTURED:
            self._put_stone(entry.cell, entry.player)
            self.captured[_opponent(entry.player)] -= 1
            entry = self._pop_log()
        if entry.action == codes.TAKEN_OVER:
            self._lift_stone(entry.cell)
            self._put_stone(entry.cell, entry.player)
            entry = self._pop_log()

        self.mover = entry.player
        self.stones_left = entry.stones_left
        self.last_replaced[entry.player] = entry.last_replaced
        self.boat_five_pending = entry.boat_five_pending
        if entry.ending == codes.PLAYING:
            self._end(0, codes.PLAYING)

        if entry.action == codes.PLACED:
            self._lift_stone(entry.cell)
            self.placed -= 1
        elif entry.action == codes.DROPPED_OUT:
            self.dropped[entry.player] = False
            self.players_left += 1
        elif self.counts_positions:
            self.earlier_positions.pop(self.key())

    def _put_stone(self, cell: int, player: int) -> None:
        self.cells[cell] = player
        self.stones_key ^= _key(cell, player)
        self.empty -= 1

    def _lift_stone(self, cell: int) -> None:
        self.stones_key ^= _key(cell, self.cells[cell])
        self.cells[cell] = codes.EMPTY
        self.empty += 1

    def _log_action(self, action: int, cell: int) -> None:
        entry = self._log(action, cell, self.mover)
        entry.stones_left = self.stones_left
        entry.last_replaced = self.last_replaced[self.mover]
        entry.boat_five_pending = self.boat_five_pending
        entry.ending = self.ending

    def _log(self, action: int, cell: int, player: int) -> LogEntry:
        if self.log_size == len(self.log):
            self.log.append(LogEntry())
        entry = self.log[self.log_size]
        entry.action, entry.cell, entry.player = action, cell, player
        self.log_size += 1
        return entry

    def _pop_log(self) -> LogEntry:
        self.log_size -= 1
        return self.log[self.log_size]


def _opponent(player: int) -> int:
    return 3 - player


def _key(cell: int, player: int) -> int:
    return positions.KEYS[cell * codes.PLAYER_SLOTS + player]
