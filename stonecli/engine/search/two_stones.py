"""The move lists for the games of two stones a turn. windows.py explains windows and distances.

There are too many pairs of cells to weigh each one on the board. So one scan of the windows notes
what a stone would do on each cell, and a pair is judged from its two cells' notes. In those notes
a set of windows is an integer, with a bit for each.
"""

from stonecli.engine.search import constants, windows
from stonecli.engine.search.windows import WindowPosition
from stonecli.rules import codes, packed
from stonecli.rules.arrays import filled
from stonecli.rules.board import Board

# For ordering attacks: the gain from placing, or replacing, a stone in a window at each distance.
PLACING_GAIN = windows.by_distance(0, 20, 20, 45, 15, 3, 1)
REPLACING_GAIN = windows.by_distance(0, 10, 10, 8, 15, 13, 2)


def _count_to_two(members: int) -> int:
    """How many windows a set holds: 0, 1, or 2 for several."""
    without_lowest = members & (members - 1)
    return (members != 0) + (without_lowest != 0)


class TwoStonePosition(WindowPosition):
    """A position in Five Stones or Connect6."""

    def __init__(self, board: Board, drawing_keys: frozenset[int]) -> None:
        WindowPosition.__init__(self, board, drawing_keys)
        # One threat is always met by replacing; without replacing, two are met by two stones.
        self.unstoppable_threats = 2 if board.replacing else 3
        self.empty_cells = filled(codes.CELLS, codes.NO_CELL)

        # The notes of the last scan. For the mover's stone on each cell:
        self.gains = filled(codes.CELLS, 0)  # its part in a move's ordering score
        self.new_threats = filled(codes.CELLS, 0)  # how many threats it makes alone
        self.own_windows = filled(codes.CELLS, 0)  # the mover's promising windows that it lies in
        self.threats_met = filled(codes.CELLS, 0)  # the opponent's threats that it lies in
        # And for the whole board:
        self.pair_threats = 0  # the promising windows that two stones make into a threat
        self.pair_targets = 0  # those that an attack does well to put both stones in
        self.threats_to_meet = 0
        self.can_block = True  # whether placing stones could meet them
        self.ordering = constants.UNORDERED

    def list_attacks(self, turns: int, quiet: bool) -> None:
        needed = 0
        if turns == 2:
            needed = self.unstoppable_threats
            if self._count_possible_threats() < needed:
                return
        self._scan_windows(True, constants.ATTACKING)
        # Without the stalemate rule, a replacement that does not win is simply taken back.
        if self.board.stalemate:
            self._list_replacements(needed, self.threats_to_meet)
        self._list_placements(needed, constants.SMALL_BOARD)

    def list_defences(self, turns: int) -> bool:
        pairs = self.board.empty * (self.board.empty - 1) // 2
        if not self.threatened() and pairs + self.area > constants.MAX_LIST:
            return False
        self._scan_windows(True, constants.BALANCED if turns > 1 else constants.UNORDERED)
        # A replacement that draws by repetition need not meet the threats.
        self._list_replacements(0, 0 if self.may_repeat else self.threats_to_meet)
        self._list_placements(0, self.area)
        return True

    def list_candidates(self, width: int, evading: bool) -> None:
        self._scan_windows(evading, constants.BALANCED)
        self._list_replacements(0, self.threats_to_meet)
        self._list_placements(0, min(constants.BASE_CELLS + width // 2, constants.SMALL_BOARD))

    def list_quiescence_moves(self) -> None:
        self.list_attacks(2, False)

    def lists_every_attack(self) -> bool:
        few_windows = self.window_count <= constants.MAX_WINDOW_SET
        return few_windows and self.board.empty <= constants.SMALL_BOARD and self.board.stalemate

    def _count_possible_threats(self) -> int:
        mover = self.board.mover
        count = 0
        for window in range(self.window_count):
            count += self._distance(mover, window) <= 2 * constants.ONE_TURN
        return count

    # The scan.

    def _scan_windows(self, evading: bool, ordering: int) -> None:
        """Notes for each cell the threats that it meets and, unless UNORDERED, what it builds."""
        for index in range(self.area):
            cell = self.playing_cells[index]
            self.gains[cell] = self.new_threats[cell] = 0
            self.own_windows[cell] = self.threats_met[cell] = 0
        self.pair_threats = self.pair_targets = self.threats_to_meet = 0
        self.can_block = True
        self.ordering = ordering
        opponent = self.next_player()
        if evading and self.threats[opponent]:
            self._find_threats_to_meet(opponent)
        if ordering != constants.UNORDERED:
            self._score_cells(self.board.mover, opponent)

    def _find_threats_to_meet(self, opponent: int) -> None:
        bit = 1
        for window in range(self.window_count):
            distance = self._distance(opponent, window)
            if distance > constants.ONE_TURN or not self.completing_move(window, opponent):
                continue
            for offset in range(self.line):
                self.threats_met[self._window_cell(window, offset)] |= bit
            self.threats_to_meet |= bit
            # A stone dropped in the last gap is no block where it can be replaced.
            if distance - 1 + self.enemy_distance <= constants.ONE_TURN:
                self.can_block = False
            bit <<= 1
            if bit >> constants.MAX_WINDOW_SET:
                return  # leaving threats out only lets more moves into the list

    def _score_cells(self, mover: int, opponent: int) -> None:
        large_board = self.area > constants.SMALL_BOARD
        bit = 1
        previous = 0  # the mover's distance from the window before
        for window in range(self.window_count):
            mine = self._distance(mover, window)
            theirs = self._distance(opponent, window)
            if large_board and mine == self.line and theirs == self.line:
                previous = 0
                continue
            if self.ordering == constants.ATTACKING:
                placing = PLACING_GAIN[mine]
                replacing = REPLACING_GAIN[mine]
            else:
                before = windows.WORTH[mine] - windows.WORTH[theirs]
                placing = windows.WORTH[mine - 1] - before
                placing -= windows.WORTH[theirs - 1 + self.enemy_distance]
                replacing = windows.WORTH[max(mine - constants.ONE_TURN, 0)] - before
                replacing -= windows.WORTH[theirs + constants.ONE_TURN]

            # Overlapping windows with the same stones are met together, so a second adds little.
            shared = self.line - 1 if mine == previous and self.overlaps_previous[window] else 0
            previous = mine
            cell = self.origins[window]
            step = self.steps[window]
            for offset in range(self.line):
                gain = placing if self.board.cells[cell] == codes.EMPTY else replacing
                self.gains[cell] += gain >> constants.OVERLAP_HALVINGS if offset < shared else gain
                cell += step

            if constants.ONE_TURN < mine <= constants.PROMISING:
                self._note_own_window(window, mine, bit)
                # Windows beyond a set's room share bits, which can only overrate a pair.
                bit = 1 if bit >> constants.MAX_WINDOW_SET else bit << 1

    def _note_own_window(self, window: int, distance: int, bit: int) -> None:
        """Notes a promising window, which is `bit` in the sets."""
        one_stone_short = distance == constants.ONE_TURN + 1
        one_turn_short = distance == 2 * constants.ONE_TURN
        has_stones = False
        for offset in range(self.line):
            cell = self._window_cell(window, offset)
            occupied = self.board.cells[cell] != codes.EMPTY
            has_stones |= occupied
            self.own_windows[cell] |= bit
            self.new_threats[cell] += one_stone_short or (one_turn_short and occupied)
        if one_turn_short:
            self.pair_threats |= bit
        if self.ordering == constants.ATTACKING and has_stones and not one_stone_short:
            self.pair_targets |= bit

    def _distance(self, player: int, window: int) -> int:
        return self.distances[player * self.window_count + window]

    def _window_cell(self, window: int, offset: int) -> int:
        return self.origins[window] + offset * self.steps[window]

    # Listing moves from the notes. Each must leave the mover with the `needed` number of threats.

    def _list_replacements(self, needed: int, to_meet: int) -> None:
        board = self.board
        if not board.replacing:
            return
        stalemating = self.stalemating_cell(board.mover)
        just_lost = self.stalemating_cell(self.next_player())
        for index in range(self.area):
            cell = self.playing_cells[index]
            if (self.threats_met[cell] & to_meet) != to_meet:
                continue
            owner = board.cells[cell]
            if owner == codes.EMPTY or owner == board.mover or cell == stalemating:
                continue
            threats = self.threats[board.mover] + self.new_threats[cell]
            if threats >= needed:
                gain = self.gains[cell]
                if cell == just_lost:
                    gain += constants.RETAKE_BONUS
                elif self.ordering == constants.ATTACKING:
                    gain -= constants.UNDOABLE_PENALTY
                move = packed.pack(codes.REPLACE, cell, codes.NO_CELL)
                self.add_move(move, self._ordering_score(gain, threats))

    def _list_placements(self, needed: int, most_cells: int) -> None:
        if not self.can_block:
            return
        count = self._choose_empty_cells(most_cells)
        if self.board.stones_left == 1 or self.board.empty == 1:
            self._list_single_stones(count, needed)
        else:
            self._list_pairs(count, needed)

    def _list_single_stones(self, count: int, needed: int) -> None:
        for index in range(count):
            cell = self.empty_cells[index]
            threats = self.threats[self.board.mover] + self.new_threats[cell]
            if self.threats_met[cell] == self.threats_to_meet and threats >= needed:
                self.add_move(cell, self._ordering_score(self.gains[cell], threats))

    def _list_pairs(self, count: int, needed: int) -> None:
        standing = self.threats[self.board.mover]
        for index in range(self._put_key_cells_first(count, needed > standing)):
            first = self.empty_cells[index]
            unmet = self.threats_to_meet & ~self.threats_met[first]
            first_windows = self.own_windows[first]
            first_threats = standing + self.new_threats[first]
            for other in range(index + 1, count):
                second = self.empty_cells[other]
                shared = first_windows & self.own_windows[second]
                threats = first_threats + self.new_threats[second]
                threats += _count_to_two(shared & self.pair_threats)
                if threats < needed or (self.threats_met[second] & unmet) != unmet:
                    continue
                gain = self.gains[first] + self.gains[second]
                targets = _count_to_two(shared & self.pair_targets)
                if targets == 1:
                    gain += constants.SHARED_WINDOW_BONUS
                elif targets > 1:
                    gain += constants.SHARED_WINDOWS_BONUS
                move = packed.pack(codes.PLACE, min(first, second), max(first, second))
                self.add_move(move, self._ordering_score(gain, threats))

    def _ordering_score(self, gain: int, threats: int) -> int:
        if threats == 0:
            return gain
        gain += constants.THREAT_BONUS * threats
        if self.ordering == constants.ATTACKING:
            return gain + constants.ATTACKING_FORCING_BONUS
        return gain + constants.BALANCED_FORCING_BONUS

    def _choose_empty_cells(self, most_cells: int) -> int:
        """Fills `empty_cells` with them all, or the best `most_cells`, and returns how many."""
        if self.board.placed == 0 and self.board.first_cell != codes.NO_CELL:
            self.empty_cells[0] = self.board.first_cell
            return 1
        count = 0
        for index in range(self.area):
            cell = self.playing_cells[index]
            self.empty_cells[count] = cell
            count += self.board.cells[cell] == codes.EMPTY
        if count <= most_cells:
            return count
        for index in range(most_cells):
            best = index
            highest = -1
            for other in range(index, count):
                cell = self.empty_cells[other]
                # Among equal gains, the cell in more windows comes first.
                rank = self.gains[cell] * constants.GAIN_RANK + self.cell_window_counts[cell]
                if self.threats_met[cell]:
                    rank += constants.EVASION_RANK
                if rank > highest:
                    best = other
                    highest = rank
            cell = self.empty_cells[best]
            self.empty_cells[best] = self.empty_cells[index]
            self.empty_cells[index] = cell
        return most_cells

    def _put_key_cells_first(self, count: int, must_threaten: bool) -> int:
        """Puts first some cells of which every useful pair holds one, and returns how many."""
        if not (self.threats_to_meet or must_threaten):
            return count
        key_cells = 0
        for index in range(count):
            cell = self.empty_cells[index]
            if self.threats_to_meet:
                is_key = (self.threats_met[cell] & 1) != 0  # it meets the first threat
            else:
                helps_threaten = (self.own_windows[cell] & self.pair_threats) != 0
                is_key = helps_threaten or self.new_threats[cell] > 0
            if is_key:
                self.empty_cells[index] = self.empty_cells[key_cells]
                self.empty_cells[key_cells] = cell
                key_cells += 1
        return key_cells
