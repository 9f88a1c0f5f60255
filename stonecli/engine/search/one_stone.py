"""Positions in the games of one stone a turn: Dragon Stones, the Pente family and Gomoku.

For each player, each empty point carries the pattern (see patterns.py) that a stone there would
make, summed over the four axes. Threats, the evaluation and the move lists all read those sums.
"""

from stonecli.engine.search import constants, patterns
from stonecli.engine.search.position import Position
from stonecli.rules import codes
from stonecli.rules.arrays import filled
from stonecli.rules.board import Board

STEPS = [codes.ACROSS, codes.UP, codes.RISING, codes.FALLING]
# What captured stones are worth, by the fifths of the goal that they make up.
CAPTURE_WORTH = [0, 90, 200, 350, 600, 900, 900]
# By kind of rules, then line code, then player. Few codes occur, so each is filled in when met.
KNOWN_PATTERNS = filled(constants.RULE_KINDS * constants.LINE_CODES * 2, patterns.UNKNOWN)


def _urgency(pattern: int) -> int:
    """How much a player wants a point: its worth, and more for a win or a double threat."""
    urgency = pattern & patterns.WORTH
    fours = pattern & patterns.FOURS
    threes = pattern & patterns.OPEN_THREES
    if pattern & patterns.FIVES:
        urgency += constants.FIVE_BONUS
    elif pattern & patterns.OPEN_FOURS:
        urgency += constants.OPEN_FOUR_BONUS
    elif fours > patterns.FOUR or (fours and threes):
        urgency += constants.FOUR_FORK_BONUS
    elif threes > patterns.OPEN_THREE:
        urgency += constants.THREE_FORK_BONUS
    return urgency


class OneStonePosition(Position):
    """A move here is just a cell. Tables of patterns hold player 1's and player 2's in turn."""

    def __init__(self, board: Board, drawing_keys: frozenset[int]) -> None:
        Position.__init__(self, board, drawing_keys)
        # Each kind has its own table of patterns: 0 freestyle, 1 Gomoku, 2 Pente, 3 Keryo.
        rule_kind = board.longest_capture or int(board.exact_line)
        self.known_start = rule_kind * constants.LINE_CODES * 2
        self.early_stones = constants.EARLY_STONES
        self.stones = filled(codes.CELLS, codes.WALL)  # the board, as the tables have seen it
        self.line_codes = filled(codes.CELLS * constants.AXIS_COUNT, 0)
        self.cell_patterns = filled(codes.CELLS * 2, 0)  # 0 where a stone stands
        self.row_patterns = filled(constants.ROWS * 2, 0)  # sums, so that a scan can skip rows
        self.board_patterns = filled(2, 0)
        # A stack of every change since the board was empty: its cell, and what was added to that.
        self.changed_cells = filled(constants.MAX_CHANGES, codes.NO_CELL)
        self.changes = filled(constants.MAX_CHANGES, 0)
        self.change_count = 0
        self.changes_before = filled(constants.MAX_CHANGES, 0)  # each of the moves made
        self.moves_made = 0

        self._learn_patterns(0)
        for index in range(self.area):
            cell = self.playing_cells[index]
            self.stones[cell] = codes.EMPTY
            for axis in range(constants.AXIS_COUNT):
                code = patterns.wall_code(self.board, cell, STEPS[axis])
                self.line_codes[cell * constants.AXIS_COUNT + axis] = code
            self._add_own_patterns(cell)
        for index in range(self.area):
            self._update_cell(self.playing_cells[index])

    # Keeping the tables in step with the board.

    def make(self, move: int) -> None:
        board = self.board
        log_size = board.log_size
        empty = board.empty
        self.changes_before[self.moves_made] = self.change_count
        self.moves_made += 1
        board.place(move)
        self._update_cell(move)
        if board.empty != empty - 1:
            for cell in board.captured_since(log_size):
                self._update_cell(cell)

    def unmake(self, move: int) -> None:
        self.board.undo()
        self.moves_made -= 1
        while self.change_count > self.changes_before[self.moves_made]:
            self.change_count -= 1
            last = self.change_count
            self._apply_change(self.changed_cells[last], -self.changes[last])

    def _update_cell(self, cell: int) -> None:
        """Brings the tables in step with a cell that may have been filled or emptied."""
        change = self.board.cells[cell] - self.stones[cell]
        if change:
            self.changed_cells[self.change_count] = cell
            self.changes[self.change_count] = change
            self.change_count += 1
            self._apply_change(cell, change)

    def _apply_change(self, cell: int, change: int) -> None:
        self.stones[cell] += change
        if self.stones[cell] == codes.EMPTY:
            self._add_own_patterns(cell)
        else:
            for side in range(2):
                self._add_pattern(cell, side, -self.cell_patterns[2 * cell + side])
        for axis in range(constants.AXIS_COUNT):
            self._update_neighbours(cell, axis, change)

    def _add_own_patterns(self, cell: int) -> None:
        for axis in range(constants.AXIS_COUNT):
            code = self.line_codes[cell * constants.AXIS_COUNT + axis]
            known = self.known_start + 2 * code
            if KNOWN_PATTERNS[known] == patterns.UNKNOWN:
                self._learn_patterns(code)
            for side in range(2):
                self._add_pattern(cell, side, KNOWN_PATTERNS[known + side])

    def _add_pattern(self, cell: int, side: int, pattern: int) -> None:
        self.cell_patterns[2 * cell + side] += pattern
        self.row_patterns[2 * (cell // codes.STRIDE) + side] += pattern
        self.board_patterns[side] += pattern

    def _update_neighbours(self, cell: int, axis: int, change: int) -> None:
        """Writes a cell's change into its neighbours' line codes and patterns, along one axis.

        The search spends most of its time here, so everything is held in local variables.
        """
        line_codes, stones = self.line_codes, self.stones
        cell_patterns, row_patterns = self.cell_patterns, self.row_patterns
        known_start, unknown = self.known_start, patterns.UNKNOWN
        first_total = 0
        second_total = 0
        # The cell is the lowest digit for the neighbour farthest ahead, and so on backwards.
        step = STEPS[axis]
        neighbour = cell + (constants.REACH + 1) * step
        for digit in range(constants.DIGITS):
            neighbour -= 2 * step if digit == constants.REACH else step
            old_code = line_codes[neighbour * constants.AXIS_COUNT + axis]
            new_code = old_code + change
            line_codes[neighbour * constants.AXIS_COUNT + axis] = new_code
            change *= constants.DIGIT_VALUES

            # An occupied point compares code 0 with itself, which is quicker than a branch.
            if_empty = -1 if stones[neighbour] == codes.EMPTY else 0
            old = known_start + 2 * (old_code & if_empty)
            new = known_start + 2 * (new_code & if_empty)
            if KNOWN_PATTERNS[new] == unknown:
                self._learn_patterns(new_code)
            first_gain = KNOWN_PATTERNS[new] - KNOWN_PATTERNS[old]
            second_gain = KNOWN_PATTERNS[new + 1] - KNOWN_PATTERNS[old + 1]

            row = neighbour // codes.STRIDE
            cell_patterns[2 * neighbour] += first_gain
            cell_patterns[2 * neighbour + 1] += second_gain
            row_patterns[2 * row] += first_gain
            row_patterns[2 * row + 1] += second_gain
            first_total += first_gain
            second_total += second_gain
        self.board_patterns[0] += first_total
        self.board_patterns[1] += second_total

    def _learn_patterns(self, code: int) -> None:
        longest_capture, exact_line = self.board.longest_capture, self.board.exact_line
        known = self.known_start + 2 * code
        # Player 1's marks both as known, so it goes in last: another thread may run in between.
        KNOWN_PATTERNS[known + 1] = patterns.pattern_of(code, 2, longest_capture, exact_line)
        KNOWN_PATTERNS[known] = patterns.pattern_of(code, 1, longest_capture, exact_line)

    # Threats.

    def _at_cell(self, cell: int, player: int) -> int:
        return self.cell_patterns[2 * cell + player - 1]

    def _in_row(self, row: int, player: int) -> int:
        return self.row_patterns[2 * row + player - 1]

    def _on_board(self, player: int) -> int:
        return self.board_patterns[player - 1]

    def makes_five(self, cell: int, player: int) -> bool:
        """Whether this player's stone on this cell would complete a line."""
        promising = self._at_cell(cell, player) & patterns.FIVES != 0
        return promising and self.board.makes_line(cell, player)

    def makes_open_four(self, cell: int, player: int) -> bool:
        """Whether this player's stone on this cell would leave two ways to complete a line."""
        return self._at_cell(cell, player) & patterns.OPEN_FOURS != 0

    def stones_captured(self, cell: int, player: int) -> int:
        """How many stones this player's stone on this cell would capture."""
        return (self._at_cell(cell, player) & patterns.CAPTURED_STONES) // patterns.CAPTURED_STONE

    def _may_win(self, pattern: int, player: int) -> bool:
        """Whether a pattern holds a five, or captures enough to reach the goal."""
        if pattern & patterns.FIVES:
            return True
        lacking = max(self.board.capture_goal - self.board.captured[player], 1)
        return (pattern & patterns.CAPTURED_STONES) >= lacking * patterns.CAPTURED_STONE

    def _winning_cell(self, player: int) -> int:
        if not self._may_win(self._on_board(player), player):
            return codes.NO_CELL
        decisive = patterns.FIVES | patterns.CAPTURED_STONES
        for row in range(codes.MARGIN, codes.MARGIN + self.board.height):
            if not self._may_win(self._in_row(row, player), player):
                continue
            first = row * codes.STRIDE + codes.MARGIN
            for cell in range(first, first + self.board.width):
                pattern = self._at_cell(cell, player)
                promising = pattern & decisive != 0 and self._may_win(pattern, player)
                if promising and self._board_confirms_win(cell, player):
                    return cell
        return codes.NO_CELL

    def _board_confirms_win(self, cell: int, player: int) -> bool:
        """Patterns miss overlines, poofs and Boat captures. Only the mover's stone can be tried."""
        board = self.board
        if player != board.mover:
            return not board.exact_line or board.makes_line(cell, player)
        board.place(cell)
        winner = board.winner
        board.undo()
        return winner == player

    def winning_move(self) -> int:
        return self._winning_cell(self.board.mover)

    def threatened(self) -> bool:
        opponent = 3 - self.board.mover
        return self.board.boat_five_pending or self._winning_cell(opponent) != codes.NO_CELL

    # The evaluation.

    def _capture_worth(self, player: int) -> int:
        """CAPTURE_WORTH, interpolated between its steps."""
        goal = self.board.capture_goal
        if goal == 0:
            return 0
        progress = constants.CAPTURE_STEPS * min(self.board.captured[player], goal)
        low = CAPTURE_WORTH[progress // goal]
        high = CAPTURE_WORTH[progress // goal + 1]
        return low + (high - low) * (progress % goal) // goal

    def evaluate_side(self, player: int) -> int:
        worth = self._on_board(player) & patterns.WORTH
        return worth + self._capture_worth(player)

    def evaluate(self) -> int:
        mover = self.board.mover
        tempo = (self._on_board(mover) & patterns.WORTH) // constants.TEMPO_DIVISOR
        return self.evaluate_side(mover) + tempo - self.evaluate_side(3 - mover)

    # Move lists.

    def list_attacks(self, turns: int, quiet: bool) -> None:
        start = self.top
        if turns == 1:
            self._list_matching(patterns.FIVES, 0, 0)
        elif self.board.placed >= constants.FIRST_STONES and not self._list_evasions():
            self._list_threats(turns, quiet)
        self._order_moves(start)

    def list_defences(self, turns: int) -> bool:
        start = self.top
        if not (self.has_local_evasions and self._list_evasions()):
            self._list_all()
        self._order_moves(start)
        return True

    def list_candidates(self, width: int, evading: bool) -> None:
        start = self.top
        if not (evading and self._list_evasions()):
            self._list_worthwhile(evading)
            if self.top - start < constants.FEWEST_CANDIDATES:
                self.top = start
                self._list_all()
        self._order_moves(start)

    def list_quiescence_moves(self) -> None:
        strong = patterns.OPEN_FOURS | patterns.CAPTURED_STONES
        if self._on_board(self.board.mover) & strong:
            start = self.top
            self._list_matching(strong, 0, 0)
            self._order_moves(start)

    def _list_threats(self, turns: int, quiet: bool) -> None:
        board = self.board
        forcing = patterns.FIVES | patterns.FOURS | patterns.CAPTURED_STONES
        if turns > 2:
            forcing |= patterns.OPEN_THREES
        if board.captured[board.mover] + turns * board.longest_capture >= board.capture_goal:
            forcing |= patterns.CAPTURE_THREATS
        self._list_matching(forcing, 0, 0)
        if quiet and turns > 2:
            counterplay = patterns.FOURS | patterns.CAPTURED_STONES
            self._list_matching(patterns.NOTABLE_WORTH, counterplay, forcing)

    def _list_worthwhile(self, evading: bool) -> None:
        board = self.board
        if evading and self._on_board(3 - board.mover) & patterns.OPEN_FOURS:
            # Against an open three: block it, or force.
            lines = patterns.FIVES | patterns.FOURS
            captures = patterns.CAPTURED_STONES | patterns.CAPTURE_THREATS
            self._list_matching(lines | captures, patterns.FOURS, 0)
        elif board.placed > self.early_stones:
            self._list_matching(patterns.NOTABLE_WORTH, patterns.NOTABLE_WORTH, 0)
        elif board.placed >= constants.FIRST_STONES:
            self._list_matching(patterns.WORTH, patterns.NOTABLE_WORTH, 0)

    def _list_evasions(self) -> bool:
        """Returns whether the opponent threatens to win, and if so lists the block and captures."""
        mover = self.board.mover
        block = self._winning_cell(3 - mover)
        if block == codes.NO_CELL and not self.board.boat_five_pending:
            return False
        if block != codes.NO_CELL and not self._at_cell(block, mover) & patterns.CAPTURED_STONES:
            self.add_move(block, 0)
        if self._on_board(mover) & patterns.CAPTURED_STONES:
            self._list_matching(patterns.CAPTURED_STONES, 0, 0)
        return True

    def _list_matching(self, mine: int, theirs: int, unless: int) -> None:
        """Lists the points where the mover has a counter in `mine`, or the opponent in `theirs`.

        Those where the mover has a counter in `unless` are left out.
        """
        mover = self.board.mover
        opponent = 3 - mover
        for row in range(codes.MARGIN, codes.MARGIN + self.board.height):
            if not (self._in_row(row, mover) & mine) | (self._in_row(row, opponent) & theirs):
                continue
            first = row * codes.STRIDE + codes.MARGIN
            for cell in range(first, first + self.board.width):
                own = self._at_cell(cell, mover)
                matches = (own & mine) | (self._at_cell(cell, opponent) & theirs)
                if matches and not own & unless:
                    self.add_move(cell, 0)

    def _list_all(self) -> None:
        """Lists every legal move. Among equals, the more central comes first."""
        for index in range(self.area):
            cell = self.playing_cells[index]
            if self.board.refusal(cell) == codes.ACCEPTED:
                across = cell % codes.STRIDE - codes.MARGIN - self.board.width // 2
                up = cell // codes.STRIDE - codes.MARGIN - self.board.height // 2
                self.add_move(cell, -abs(across) - abs(up))

    def _order_moves(self, start: int) -> None:
        """Adds to each listed move's score how promising it looks."""
        mover = self.board.mover
        for index in range(start, self.top):
            cell = self.moves[index]
            own = self._at_cell(cell, mover)
            score = constants.OWN_WEIGHT * _urgency(own)
            score += constants.OPPONENT_WEIGHT * _urgency(self._at_cell(cell, 3 - mover))
            if own & patterns.EXPOSURES:
                score -= constants.EXPOSURE_PENALTY
            self.scores[index] += score
