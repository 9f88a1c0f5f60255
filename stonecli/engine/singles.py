"""Games of one stone a turn: Dragon Stones, the Pente family and Gomoku.

Each empty point carries, for each player, the summed shapes (see shapes.py) of a stone there.
"""

from itertools import repeat

from stonecli.engine.moves import NO_MOVE
from stonecli.engine.position import Position, zeros
from stonecli.engine.shapes import (
    BLOCKED,
    EXPOSURES,
    FIVES,
    FOUR,
    FOURS,
    OPEN_FOURS,
    OPEN_THREE,
    OPEN_THREES,
    REACH,
    TAKEN,
    TAKINGS,
    TRAPS,
    WORTH_BITS,
    shape,
)
from stonecli.rules.board import Board
from stonecli.rules.codes import ACCEPTED, CELLS, EMPTY, MARGIN, STRIDE, WALL

AXES = [1, STRIDE, STRIDE + 1, STRIDE - 1]
NOTABLE = WORTH_BITS - 3  # matches any point worth more than a lone neighbour makes it
UNKNOWN = 1 << 62
# Both players' shapes for every line, worked out when first met; a section for each kind of rules.
SECTION = 2 << 16
SHAPES = list(repeat(UNKNOWN, 4 * SECTION))
# What captured stones are worth, by the fifths of the goal that they make up.
CAPTURE_WORTH = [0, 90, 200, 350, 600, 900, 900]


class Singles(Position):
    def __init__(self, board: Board, spent: frozenset[int]) -> None:
        Position.__init__(self, board, spent)
        self.section = SECTION * (board.longest_capture or board.exact_line)
        # Elsewhere a five or a capture can be spoilt from afar, so every reply must be tried.
        self.plain = not (board.poof or board.boat)
        self.stones = zeros(CELLS)  # the board, as the tables have seen it
        self.lines = zeros(4 * CELLS)
        self.marks = zeros(2 * CELLS)  # at 2 * cell + player - 1; 0 where a stone stands
        self.rows = zeros(2 * CELLS // STRIDE)  # their sums, so that a scan can skip dull rows
        self.totals = zeros(2)
        self.width = board.rules.width
        self.height = board.rules.height
        self.removed = zeros(2 * CELLS)  # for each move made, what it captured and then how many
        self.removals = 0
        self._learn(self.section, 0)
        for cell in range(CELLS):
            self.stones[cell] = WALL if self.board.cells[cell] == WALL else EMPTY
        for index in range(self.area):
            self._note_walls(self.points[index])
        for index in range(self.area):
            self._follow(self.points[index])

    def _note_walls(self, cell: int) -> None:
        for axis in range(4):
            for slot in range(2 * REACH):
                distance = slot - REACH + (slot >= REACH)
                if self.stones[cell + distance * AXES[axis]] == WALL:
                    self.lines[4 * cell + axis] |= BLOCKED << 2 * slot
        self._mark(cell)

    def _learn(self, entry: int, code: int) -> None:
        # Player 1's goes in last: another thread may take over between the two.
        SHAPES[entry + 1] = shape(code, 2, self.board.longest_capture, self.board.exact_line)
        SHAPES[entry] = shape(code, 1, self.board.longest_capture, self.board.exact_line)

    def _mark(self, cell: int) -> None:
        for axis in range(4):
            entry = self.section + 2 * self.lines[4 * cell + axis]
            if SHAPES[entry] == UNKNOWN:
                self._learn(entry, self.lines[4 * cell + axis])
            for side in range(2):
                self.marks[2 * cell + side] += SHAPES[entry + side]
                self.rows[2 * (cell >> 5) + side] += SHAPES[entry + side]
                self.totals[side] += SHAPES[entry + side]

    def _follow(self, cell: int) -> None:
        """Brings the tables in step with a cell that was filled or emptied."""
        change = self.board.cells[cell] - self.stones[cell]
        if change:
            self._change(cell, change)

    def _change(self, cell: int, change: int) -> None:
        self.stones[cell] += change
        if change < 0:
            self._mark(cell)
        else:
            for side in range(2):
                self.totals[side] -= self.marks[2 * cell + side]
                self.rows[2 * (cell >> 5) + side] -= self.marks[2 * cell + side]
                self.marks[2 * cell + side] = 0
        for axis in range(4):
            self._change_line(cell, axis, change)

    def _change_line(self, cell: int, axis: int, change: int) -> None:
        lines, marks, rows, stones = self.lines, self.marks, self.rows, self.stones
        section = self.section
        step = AXES[axis]
        first = 0
        second = 0
        other = cell + 5 * step
        for slot in range(8):
            other -= step if slot != 4 else 2 * step
            old = lines[4 * other + axis]
            code = old + change
            change *= 4
            lines[4 * other + axis] = code
            # An occupied point compares two empty lines: that is quicker than a branch.
            vacant = -1 if stones[other] == 0 else 0
            entry = section + 2 * (code & vacant)
            was = section + 2 * (old & vacant)
            if SHAPES[entry] == UNKNOWN:
                self._learn(entry, code & vacant)
            gain = SHAPES[entry] - SHAPES[was]
            rival_gain = SHAPES[entry + 1] - SHAPES[was + 1]
            marks[2 * other] += gain
            marks[2 * other + 1] += rival_gain
            rows[2 * (other >> 5)] += gain
            rows[2 * (other >> 5) + 1] += rival_gain
            first += gain
            second += rival_gain
        self.totals[0] += first
        self.totals[1] += second

    def make(self, move: int) -> None:
        board = self.board
        log_size = board.log_size
        empty = board.empty
        board.place(move)
        self._follow(move)
        count = 0
        if board.empty != empty - 1:
            for cell in board.captured_since(log_size):
                self._follow(cell)
                self.removed[self.removals + count] = cell
                count += 1
        self.removed[self.removals + count] = count
        self.removals += count + 1

    def unmake(self, move: int) -> None:
        self.board.undo()
        self._follow(move)
        count = self.removed[self.removals - 1]
        self.removals -= count + 1
        for index in range(self.removals, self.removals + count):
            self._follow(self.removed[index])

    def shapes_at(self, cell: int, player: int) -> int:
        return self.marks[2 * cell + player - 1]

    def _finishes(self, shapes: int, player: int) -> bool:
        """Whether these shapes hold a five, or captures enough to reach the goal."""
        if shapes & FIVES:
            return True
        lacking = max(self.board.capture_goal - self.board.captured[player], 1)
        return shapes & TAKINGS >= lacking * TAKEN

    def _finishing_cell(self, player: int) -> int:
        if not self._finishes(self.totals[player - 1], player):
            return NO_MOVE
        for row in range(MARGIN, MARGIN + self.height):
            if self._finishes(self.rows[2 * row + player - 1], player):
                for cell in range(row * STRIDE + MARGIN, row * STRIDE + MARGIN + self.width):
                    shapes = self.marks[2 * cell + player - 1]
                    if shapes & (FIVES | TAKINGS) and self._finishes(shapes, player):
                        if player == self.board.mover:
                            if self.wins(cell):
                                return cell
                        elif not self.board.exact_line or self.board.makes_line(cell, player):
                            return cell
        return NO_MOVE

    def winning_move(self) -> int:
        return self._finishing_cell(self.board.mover)

    def threatened(self) -> bool:
        return self.board.boat_five_pending or self._finishing_cell(3 - self.board.mover) != NO_MOVE

    def _capture_worth(self, player: int) -> int:
        goal = self.board.capture_goal
        if goal == 0:
            return 0
        fifths = 5 * min(self.board.captured[player], goal)
        low = CAPTURE_WORTH[fifths // goal]
        return low + (CAPTURE_WORTH[fifths // goal + 1] - low) * (fifths % goal) // goal

    def prospects(self, player: int) -> int:
        worth = self.totals[player - 1] & WORTH_BITS
        return worth + self._capture_worth(player)

    def estimate(self) -> int:
        mover = self.board.mover
        initiative = (self.totals[mover - 1] & WORTH_BITS) >> 2
        return self.prospects(mover) + initiative - self.prospects(3 - mover)

    def _urgency(self, shapes: int) -> int:
        urgency = shapes & WORTH_BITS
        if shapes & (FIVES | OPEN_FOURS):
            urgency += 400 if shapes & FIVES else 100
        elif shapes & FOURS and (shapes & OPEN_THREES or shapes & FOURS > FOUR):
            urgency += 80
        elif shapes & OPEN_THREES > OPEN_THREE:
            urgency += 30
        return urgency

    def _offer(self, cell: int) -> None:
        mover = self.board.mover
        mine = self.marks[2 * cell + mover - 1]
        score = 5 * self._urgency(mine) + 4 * self._urgency(self.marks[2 * cell + 2 - mover])
        self.add(cell, score - 50 if mine & EXPOSURES else score)

    def _list_marked(self, mine: int, theirs: int, unless: int) -> None:
        """Lists the points where the mover, or the other player, has one of these shapes."""
        side = self.board.mover - 1
        for row in range(MARGIN, MARGIN + self.height):
            if self.rows[2 * row + side] & mine | self.rows[2 * row + 1 - side] & theirs:
                for cell in range(row * STRIDE + MARGIN, row * STRIDE + MARGIN + self.width):
                    own = self.marks[2 * cell + side]
                    if own & mine | self.marks[2 * cell + 1 - side] & theirs and not own & unless:
                        self._offer(cell)

    def _list_all(self) -> None:
        for index in range(self.area):
            cell = self.points[index]
            if self.board.refusal(cell) == ACCEPTED:
                self._offer(cell)
                across = abs((cell & 31) - MARGIN - (self.width >> 1))
                up = abs((cell >> 5) - MARGIN - (self.height >> 1))
                self.scores[self.top - 1] -= across + up

    def _list_parries(self) -> bool:
        """If the other player is about to win, lists the block and every capture."""
        mover = self.board.mover
        cell = self._finishing_cell(3 - mover)
        if cell == NO_MOVE and not self.board.boat_five_pending:
            return False
        if cell != NO_MOVE and not self.marks[2 * cell + mover - 1] & TAKINGS:
            self._offer(cell)
        if self.totals[mover - 1] & TAKINGS:
            self._list_marked(TAKINGS, 0, 0)
        return True

    def list_attacks(self, turns: int, quiet: bool) -> None:
        board = self.board
        if turns == 1:
            self._list_marked(FIVES, 0, 0)
            return
        if board.placed < 3 or self._list_parries():
            return
        forcing = FIVES | FOURS | TAKINGS
        if turns > 2:
            forcing |= OPEN_THREES
        if board.captured[board.mover] + turns * board.longest_capture >= board.capture_goal:
            forcing |= TRAPS
        self._list_marked(forcing, 0, 0)
        if quiet and turns > 2:
            self._list_marked(NOTABLE, FOURS | TAKINGS, forcing)

    def list_defences(self, turns: int) -> bool:
        if not (self.plain and self._list_parries()):
            self._list_all()
        return True

    def list_candidates(self, width: int, parrying: bool) -> None:
        mover = self.board.mover
        start = self.top
        if parrying and self._list_parries():
            return
        if parrying and self.totals[2 - mover] & OPEN_FOURS:
            self._list_marked(FIVES | FOURS | TAKINGS | TRAPS, FOURS, 0)
        elif self.board.placed >= 3:
            self._list_marked(NOTABLE if self.board.placed > 8 else WORTH_BITS, NOTABLE, 0)
        if self.top - start < 3:
            self.top = start
            self._list_all()

    def list_blows(self) -> None:
        if self.totals[self.board.mover - 1] & (OPEN_FOURS | TAKINGS):
            self._list_marked(OPEN_FOURS | TAKINGS, 0, 0)
