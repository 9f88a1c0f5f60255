"""The position, and the only code that decides what is legal and who has won.

This module is compiled (board.pxd has its C types), so it works in the integers of codes.py,
allocates nothing for a move, and undoes moves from a log. `Game` is its friendly face.
"""

from array import array

from stonecli.rules import packed, prefilter
from stonecli.rules.codes import (
    ACCEPTED,
    AFTER_END,
    CAPTURES,
    CELLS,
    EMPTY,
    FULL_BOARD,
    LAST_STANDING,
    LINE,
    MARGIN,
    NO_CELL,
    NOT_OPPONENT,
    OCCUPIED,
    OFF_BOARD,
    OPENING,
    PLACE,
    PLAYING,
    REPETITION,
    REPLACE,
    SAME_POINT,
    SHORT_TURN,
    STALEMATE,
    STRIDE,
    WALL,
    WRONG_TURN,
)
from stonecli.rules.variants import Rules

AXES = [1, STRIDE, STRIDE + 1, STRIDE - 1]

# A log entry is one integer: cell, action, player, and the state that the action overwrote.
# CAPTURED and OVERWRITTEN entries belong to the action logged just before them.
PLACED, REPLACED, REPEATED, RESIGNED, CAPTURED, OVERWRITTEN = range(6)
# Bits: 0-10 cell, 11-13 action, 14-16 player, 17-18 stones left, 19-29 last replaced, 30 afloat.

TRAIL = 32  # so many positions are kept in a plain array, which is quicker than a dict
SPARE_LOG = 64  # more entries than one turn can write


def _every_cell(value: int) -> list[int]:
    """Cython fills a C array from a list, but not from a multiplication written in place."""
    return [value] * CELLS


def _random_keys(count: int) -> list[int]:
    keys = []
    state, multiplier, word = 2002, 0x2545F4914F6CDD1D, 0xFFFFFFFFFFFFFFFF
    for _ in range(count):
        state ^= (state << 13) & word
        state ^= state >> 7
        state ^= (state << 17) & word
        keys.append(state * multiplier & word)
    return keys


# Zobrist keys, at cell * 8 + player. Cells 2 and 3 are walls, so theirs are free for other uses.
STONE_KEYS = _random_keys(CELLS * 8)
MOVER_KEYS = 16
DROPPED_KEYS = 24


class Board:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.players = rules.players
        self.line = rules.line
        self.exact_line = rules.exact_line
        self.longest_capture = rules.longest_capture
        self.capture_goal = rules.capture_goal
        self.poof = rules.poof
        self.boat = rules.boat
        self.turn_stones = rules.turn_stones
        self.replacing = rules.replacing
        self.stalemate = rules.stalemate
        self.repetition = rules.repetition
        self.first_cell = rules.centre.cell if rules.centre_first else NO_CELL
        self.closed = _every_cell(False)
        for point in rules.closed_to_third_stone():
            self.closed[point.cell] = True
        self.cells = _every_cell(WALL)
        self._open_cells(rules.width, rules.height)
        self.log = array("i", [0]) * (4 * SPARE_LOG)
        self.log_room = len(self.log) - SPARE_LOG
        self.log_size = 0
        self.trail = [0] * 32  # the keys of the positions that replacements have left
        self.seen: dict[int, int] = {}  # and how often each later one was left
        self.counts_positions = True  # a search turns this off and finds its own cycles
        self.captured = [0] * 8
        self.last_replaced = [NO_CELL] * 8
        self.dropped = [False] * 8
        self.first_turn_stones = rules.first_turn_stones
        self.reset()

    def _open_cells(self, width: int, height: int) -> None:
        self.area = width * height
        for row in range(MARGIN, MARGIN + height):
            for column in range(MARGIN, MARGIN + width):
                self.cells[row * STRIDE + column] = EMPTY

    def reset(self) -> None:
        """Empties the board, in time proportional to the game played on it."""
        cells = self.cells
        for index in range(self.log_size):
            cells[self.log[index] & 0x7FF] = EMPTY
        cells[NO_CELL] = WALL
        for player in range(8):
            self.captured[player] = 0
            self.last_replaced[player] = NO_CELL
            self.dropped[player] = False
        if self.seen:
            self.seen.clear()
        self.log_size = 0
        self.positions_left = 0
        self.empty = self.area
        self.placed = 0
        self.players_left = self.players
        self.mover = 1
        self.stones_left = self.first_turn_stones
        self.boat_five_pending = False  # the last mover has a five that must outlive one more stone
        self.stone_key = 0
        self.winner = 0
        self.ending = PLAYING
        self.repeated = False  # these two describe the last turn given to play()
        self.occurrence = 1

    # Whole turns, checked.

    def play(self, turn: int) -> int:
        """Plays a turn and returns ACCEPTED, or changes nothing and returns the reason."""
        if self.ending != PLAYING:
            return AFTER_END
        kind, first, second = packed.unpack(turn)
        if kind == PLACE:
            if second != NO_CELL or self.replacing:
                return self._play_stones(first, second)
            if self.cells[first] != EMPTY or self.placed < 3:
                refusal = self.refusal(first)
                if refusal != ACCEPTED:
                    return refusal
            self.place(first)
            return ACCEPTED
        if kind == REPLACE:
            if not self.replacing or second != NO_CELL:
                return WRONG_TURN
            owner = self.cells[first]
            if owner == WALL:
                return OFF_BOARD
            if owner == EMPTY or owner == self.mover:
                return NOT_OPPONENT
            self.replace(first)
            return ACCEPTED
        if self.players == 2:
            return WRONG_TURN
        self.resign()
        return ACCEPTED

    def _play_stones(self, first: int, second: int) -> int:
        if second != NO_CELL and self.stones_left == 1:
            return SHORT_TURN if self.turn_stones == 2 and self.placed else WRONG_TURN
        refusal = self.refusal(first)
        if refusal != ACCEPTED:
            return refusal
        if second == NO_CELL:
            if self.empty > 1 and not self.makes_line(first, self.mover):
                return SHORT_TURN
        elif second == first:
            return SAME_POINT if self.replacing else OCCUPIED
        elif self.cells[second] != EMPTY or self.placed < 3:
            refusal = self.refusal(second)
            if refusal != ACCEPTED:
                return refusal
        self.repeated = False
        self.occurrence = 1
        self.place(first)
        if second != NO_CELL:
            self.place(second)
        return ACCEPTED

    def refusal(self, cell: int) -> int:
        """Why the next stone cannot go on this cell, or ACCEPTED."""
        content = self.cells[cell]
        if content != EMPTY:
            return OFF_BOARD if content == WALL else OCCUPIED
        return OPENING if self._breaks_opening(cell, self.placed) else ACCEPTED

    def _breaks_opening(self, cell: int, placed: int) -> bool:
        if placed == 0:
            return self.first_cell != NO_CELL and cell != self.first_cell
        return placed == 2 and self.closed[cell] != 0

    # Single actions, unchecked. undo() takes back one of them.

    def place(self, cell: int) -> None:
        player = self.mover
        cells = self.cells
        self._log_action(cell, PLACED)
        cells[cell] = player
        self.stone_key ^= STONE_KEYS[cell * 8 + player]
        self.empty -= 1
        self.placed += 1
        self.last_replaced[player] = NO_CELL
        self.stones_left -= 1
        if self.ending != PLAYING:  # the second stone of a turn that the first has won
            return
        too_soon = self.placed < 4  # for a line, and even for a capture
        chance = 0 if too_soon else prefilter.chances(cells, cell, player, self.longest_capture)
        if chance or self.poof or self.boat_five_pending:
            self._settle(cell, player, chance)
            if self.ending != PLAYING:
                return
        if self.empty == 0 and not self.replacing:
            self._end(0, FULL_BOARD)
        elif self.stones_left == 0 or self.empty == 0:
            self._pass_turn()

    def replace(self, cell: int) -> None:
        player = self.mover
        self.repeated = self.last_replaced[player] == cell
        self.occurrence = 1
        if self.repeated and self.stalemate:
            self._log_action(NO_CELL, REPEATED)
            self._drop_out(STALEMATE if self.players == 2 else LAST_STANDING)
            return
        # Placing and dropping out are final, so only a replacement can return to a position.
        if self.counts_positions:
            self._remember_position()
        owner = self.cells[cell]
        self._log_action(cell, REPLACED)
        self._log_stone(cell, OVERWRITTEN, owner)
        self.cells[cell] = player
        self.stone_key ^= STONE_KEYS[cell * 8 + owner] ^ STONE_KEYS[cell * 8 + player]
        self.last_replaced[player] = cell
        if prefilter.chances(self.cells, cell, player, 0) and self.makes_line(cell, player):
            self._end(player, LINE)
            return
        self._pass_turn()
        follows_replacement = self.log[self.log_size - 3] >> 11 & 7 == OVERWRITTEN
        if self.counts_positions and follows_replacement:
            self.occurrence += self._times_seen()
            if self.occurrence == 3 and self.repetition:
                self._end(0, REPETITION)

    def resign(self) -> None:
        self.repeated = False
        self.occurrence = 1
        self._log_action(NO_CELL, RESIGNED)
        self._drop_out(LAST_STANDING)

    def undo(self) -> None:
        while True:
            self.log_size -= 1
            entry = self.log[self.log_size]
            cell = entry & 0x7FF
            action = entry >> 11 & 7
            player = entry >> 14 & 7
            if action < CAPTURED:
                break
            self.stone_key ^= STONE_KEYS[cell * 8 + player]
            self.cells[cell] = player
            if action == CAPTURED:
                self.empty -= 1
                self.captured[3 - player] -= 1
        self.mover = player
        self.stones_left = entry >> 17 & 3
        self.last_replaced[player] = entry >> 19 & 0x7FF
        self.boat_five_pending = entry >> 30 == 1
        if self.ending != PLAYING and not self._follows_winning_stone():
            self._end(0, PLAYING)
        if action == PLACED:
            self.stone_key ^= STONE_KEYS[cell * 8 + player]
            self.cells[cell] = EMPTY
            self.empty += 1
            self.placed -= 1
        elif action == REPLACED:
            self.stone_key ^= STONE_KEYS[cell * 8 + player]
            if self.counts_positions:
                self._forget_position()
        else:
            self.dropped[player] = False
            self.players_left += 1

    # Questions.

    def makes_line(self, cell: int, player: int) -> bool:
        """Whether a stone of this player on this cell is, or would be, in a winning line."""
        cells = self.cells
        for axis in AXES:
            # Any line of five or more through a cell holds one of these two.
            if cells[cell + 2 * axis] == player or cells[cell - 2 * axis] == player:
                length = self._run(cell, axis, player) + self._run(cell, -axis, player) + 1
                if self._wins(length):
                    return True
        return False

    def key(self) -> int:
        """A hash of the stones, the mover, who is out, and what the stalemate rule forbids."""
        key = self.stone_key ^ STONE_KEYS[MOVER_KEYS + self.mover]
        for player in range(1, self.players + 1):
            if self.dropped[player]:
                key ^= STONE_KEYS[DROPPED_KEYS + player]
            elif self.stalemate:
                key ^= STONE_KEYS[self.last_replaced[player] * 8 + player] >> 1
        return key

    def winning_cells(self) -> list[int]:
        found = []
        if self.ending == LINE:
            for cell in range(CELLS):
                if self.cells[cell] == self.winner and self.makes_line(cell, self.winner):
                    found.append(cell)
        return found

    def captured_since(self, log_size: int) -> list[int]:
        found = []
        for index in range(log_size, self.log_size):
            if self.log[index] >> 11 & 7 == CAPTURED:
                found.append(self.log[index] & 0x7FF)
        return found

    # Captures. Games that have them are for two players.

    def _settle(self, cell: int, player: int, chance: int) -> None:
        """Takes what the new stone captures or loses, and sees whether someone has won."""
        cells = self.cells
        enemy = 3 - player
        start = self.log_size
        if chance & prefilter.MAY_CAPTURE:
            for axis in AXES:
                if cells[cell + axis] == enemy and cells[cell + 2 * axis] == enemy:
                    self._mark_trapped(cell, axis, enemy)
                if cells[cell - axis] == enemy and cells[cell - 2 * axis] == enemy:
                    self._mark_trapped(cell, -axis, enemy)
        if self.poof:
            self._mark_poofed(cell, player)
        # Captures and poofs are all found before any stone leaves.
        if self.log_size != start:
            self._remove_marked(start)

        if self.boat_five_pending and self._has_line(enemy):
            self._end(enemy, LINE)
            return
        self.boat_five_pending = False
        if (
            chance & prefilter.MAY_MAKE_LINE
            and cells[cell] == player
            and self.makes_line(cell, player)
        ):
            if not self.boat or self._has_safe_line(cell, player):
                self._end(player, LINE)
                return
            self.boat_five_pending = True
        if self.log_size != start:
            leader = player if self.captured[player] > self.captured[enemy] else enemy
            count = self.captured[leader]
            if count >= self.capture_goal and count > self.captured[3 - leader]:
                self._end(leader, CAPTURES)

    def _mark_trapped(self, cell: int, step: int, enemy: int) -> None:
        length = self._run(cell, step, enemy)
        if length <= self.longest_capture and self.cells[cell + (length + 1) * step] == 3 - enemy:
            self._mark_run(cell, step, length, enemy)

    def _mark_poofed(self, cell: int, player: int) -> None:
        poofed = False
        for axis in AXES:
            if self._flanking_enemies(cell, axis, player) == 2:
                self._mark_run(cell, axis, self._run(cell, axis, player), player)
                self._mark_run(cell, -axis, self._run(cell, -axis, player), player)
                poofed = True
        if poofed:
            self._log_stone(cell, CAPTURED, player)

    def _mark_run(self, cell: int, step: int, length: int, owner: int) -> None:
        for distance in range(1, length + 1):
            self._log_stone(cell + distance * step, CAPTURED, owner)

    def _remove_marked(self, start: int) -> None:
        for index in range(start, self.log_size):
            cell = self.log[index] & 0x7FF
            owner = self.cells[cell]
            self.cells[cell] = EMPTY
            self.stone_key ^= STONE_KEYS[cell * 8 + owner]
            self.captured[3 - owner] += 1
            self.empty += 1

    def _flanking_enemies(self, cell: int, axis: int, player: int) -> int:
        """Enemies at the ends of a capturable run through the cell; 0 if it is none or walled."""
        ahead = self._run(cell, axis, player) + 1
        behind = self._run(cell, -axis, player) + 1
        if not 2 <= ahead + behind - 1 <= self.longest_capture:
            return 0
        front = self.cells[cell + ahead * axis]
        back = self.cells[cell - behind * axis]
        if front == WALL or back == WALL:
            return 0
        return (front != EMPTY) + (back != EMPTY)

    def _has_safe_line(self, cell: int, player: int) -> bool:
        for axis in AXES:
            ahead = self._run(cell, axis, player)
            behind = self._run(cell, -axis, player)
            safe = self._wins(ahead + behind + 1)
            for distance in range(-behind, ahead + 1):
                for across in AXES:
                    if safe and self._flanking_enemies(cell + distance * axis, across, player) == 1:
                        safe = False
            if safe:
                return True
        return False

    def _has_line(self, player: int) -> bool:
        for cell in range(CELLS):
            if self.cells[cell] == player and self.makes_line(cell, player):
                return True
        return False

    # Bookkeeping.

    def _run(self, cell: int, step: int, player: int) -> int:
        length = 0
        cell += step
        while self.cells[cell] == player:
            length += 1
            cell += step
        return length

    def _wins(self, length: int) -> bool:
        return length == self.line or (length > self.line and not self.exact_line)

    def _follows_winning_stone(self) -> bool:
        if self.turn_stones == 1 or self.stones_left != 1 or self.log_size == 0:
            return False
        # The undone stone is still on the board, and may be what completed the line.
        undone = self.log[self.log_size] & 0x7FF
        self.cells[undone] = EMPTY
        return self.makes_line(self.log[self.log_size - 1] & 0x7FF, self.mover)

    def _end(self, winner: int, ending: int) -> None:
        self.winner = winner
        self.ending = ending

    def _pass_turn(self) -> None:
        self.stones_left = self.turn_stones
        mover = self.mover
        while True:
            mover = 1 if mover == self.players else mover + 1
            if not self.dropped[mover]:
                self.mover = mover
                return

    def _drop_out(self, ending: int) -> None:
        self.dropped[self.mover] = True
        self.players_left -= 1
        self._pass_turn()
        if self.players_left == 1:
            self._end(self.mover, ending)

    def _remember_position(self) -> None:
        key = self.key()
        if self.positions_left < TRAIL:
            self.trail[self.positions_left] = key
        else:
            self.seen[key] = self.seen.get(key, 0) + 1
        self.positions_left += 1

    def _forget_position(self) -> None:
        self.positions_left -= 1
        if self.positions_left >= TRAIL:
            self.seen[self.key()] -= 1

    def _times_seen(self) -> int:
        key = self.key()
        times = self.seen.get(key, 0) if self.positions_left > TRAIL else 0
        for index in range(min(self.positions_left, TRAIL)):
            times += self.trail[index] == key
        return times

    def _log_action(self, cell: int, action: int) -> None:
        size = self.log_size
        if size > self.log_room:
            self._grow_log()
        player = self.mover
        entry = cell + action * 0x800 + player * 0x4000 + self.stones_left * 0x20000
        if self.boat_five_pending or self.replacing:
            entry += self.last_replaced[player] << 19 | self.boat_five_pending << 30
        self.log[size] = entry
        self.log_size = size + 1

    def _log_stone(self, cell: int, action: int, owner: int) -> None:
        self.log[self.log_size] = cell | action << 11 | owner << 14
        self.log_size += 1

    def _grow_log(self) -> None:
        self.log = array("i", self.log) * 2
        self.log_room = len(self.log) - SPARE_LOG
