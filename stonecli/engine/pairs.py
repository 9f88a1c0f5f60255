"""The moves worth trying in games of two stones a turn. windows.py explains the terms."""

from stonecli.engine import weights
from stonecli.engine.moves import LIST_ROOM, REPLACES, SECOND
from stonecli.engine.position import zeros
from stonecli.engine.weights import RETAKE, TEAMWORK, UNDOABLE
from stonecli.engine.windows import Windows
from stonecli.rules.board import Board
from stonecli.rules.codes import CELLS, EMPTY, NO_CELL

WORTH = weights.WORTH
PLACING = weights.PLACING
REPLACING = weights.REPLACING
TRACKED = 62  # windows that a bit mask can name
ATTACK_CELLS = 36  # every cell of 6x6; the likeliest ones of a larger board

# What a list of moves is for: any parry at all, the way to a forced win, or the best turn.
PARRY, ATTACK, BALANCE = range(3)


class Pairs(Windows):
    def __init__(self, board: Board, spent: frozenset[int]) -> None:
        Windows.__init__(self, board, spent)
        # One threat is always met by replacing; without replacing, two are met by two stones.
        self.decisive = 2 if board.replacing else 3
        # The last survey. Sets of windows are bit masks.
        self.gains = zeros(CELLS)
        self.makes = zeros(CELLS)  # how many threats one stone there makes
        self.shares = zeros(CELLS)  # the mover's hopeful windows through the cell
        self.halves = 0  # those of them that two stones turn into a threat
        self.building = 0  # those that deserve both stones
        self.hits = zeros(CELLS)  # the rival's threats through the cell
        self.free = zeros(CELLS)
        self.all_hit = 0
        self.blockable = True
        self.purpose = PARRY

    def list_attacks(self, turns: int, quiet: bool) -> None:
        needed = self.decisive if turns == 2 else 0
        if needed:
            row = self.board.mover * self.windows
            near = 0
            for window in range(self.windows):
                near += self.distances[row + window] <= 4
            if near < needed:
                return
        self._survey(True, ATTACK)
        # Without the stalemate rule, a replacement that does not win is simply taken back.
        if self.board.stalemate:
            self._list_replacements(needed, self.all_hit)
        self._list_placements(needed, ATTACK_CELLS)

    def list_defences(self, turns: int) -> bool:
        empty = self.board.empty
        if not self.threatened() and (empty * (empty - 1) >> 1) + self.area > LIST_ROOM:
            return False
        self._survey(True, BALANCE if turns > 1 else PARRY)
        # A replacement that draws by repetition need not meet the threat.
        self._list_replacements(0, 0 if self.may_repeat else self.all_hit)
        self._list_placements(0, self.area)
        return True

    def list_candidates(self, width: int, parrying: bool) -> None:
        self._survey(parrying, BALANCE)
        self._list_replacements(0, self.all_hit)
        self._list_placements(0, min(4 + (width >> 1), ATTACK_CELLS))

    def list_blows(self) -> None:
        self.list_attacks(2, False)

    def tries_everything(self) -> bool:
        small = self.windows <= TRACKED and self.board.empty <= ATTACK_CELLS
        return small and self.board.stalemate

    def _survey(self, parrying: bool, purpose: int) -> None:
        """Notes for each cell the threats it meets, and unless for a PARRY, what it builds."""
        for index in range(self.area):
            cell = self.points[index]
            self.gains[cell] = self.makes[cell] = 0
            self.shares[cell] = self.hits[cell] = 0
        rival = self.rival()
        self.all_hit = 0
        self.blockable = True
        if parrying and self.threats[rival]:
            self._mark_threats(rival)
        self.purpose = purpose
        self.halves = self.building = 0
        if purpose != PARRY:
            self._weigh_cells(self.board.mover, rival)

    def _mark_threats(self, rival: int) -> None:
        bit = 1
        for window in range(self.windows):
            distance = self.distances[rival * self.windows + window]
            if distance <= 2 and bit >> TRACKED == 0 and self.completion(window, rival):
                for offset in range(self.line):
                    self.hits[self.origins[window] + offset * self.steps[window]] |= bit
                # A stone dropped in the last gap is only replaced.
                self.blockable &= distance + self.stone_cost > 3
                self.all_hit |= bit
                bit <<= 1

    def _weigh_cells(self, mover: int, rival: int) -> None:
        bit = 1
        previous = 0
        for window in range(self.windows):
            mine = self.distances[mover * self.windows + window]
            theirs = self.distances[rival * self.windows + window]
            if mine == self.line and theirs == self.line and self.area > ATTACK_CELLS:
                previous = 0
                continue
            if self.purpose == ATTACK:
                placing = PLACING[mine]
                replacing = REPLACING[mine]
            else:
                before = WORTH[mine] - WORTH[theirs]
                placing = WORTH[mine - 1] - WORTH[theirs + self.stone_cost - 1] - before
                replacing = WORTH[max(mine - 2, 0)] - WORTH[theirs + 2] - before
            # Overlapping windows with the same stones are met together, so a second adds little.
            overlap = self.line - 1 if mine == previous and self.follows[window] else 0
            previous = mine
            step = self.steps[window]
            for offset in range(self.line):
                cell = self.origins[window] + offset * step
                gain = placing if self.board.cells[cell] == EMPTY else replacing
                self.gains[cell] += gain >> 2 if offset < overlap else gain
            if 3 <= mine <= 5:
                for offset in range(self.line):
                    cell = self.origins[window] + offset * step
                    self.shares[cell] |= bit
                    self.makes[cell] += mine == 3 or (mine == 4 and self.board.cells[cell] != EMPTY)
                self.halves |= bit if mine == 4 else 0
                if self.purpose == ATTACK and mine > 3 and self._touched(window):
                    self.building |= bit
                bit = 1 if bit >> TRACKED else bit << 1

    def _touched(self, window: int) -> bool:
        for offset in range(self.line):
            if self.board.cells[self.origins[window] + offset * self.steps[window]] != EMPTY:
                return True
        return False

    def _add_turn(self, move: int, gain: int, threats: int) -> None:
        if threats:
            gain += 5 * threats + (18 if self.purpose == ATTACK else 60)
        self.add(move, gain)

    def _list_replacements(self, needed: int, to_hit: int) -> None:
        board = self.board
        if not board.replacing:
            return
        barred = self.barred(board.mover)
        secure = self.barred(self.rival())
        for index in range(self.area):
            cell = self.points[index]
            if self.hits[cell] & to_hit == to_hit:
                owner = board.cells[cell]
                threats = self.threats[board.mover] + self.makes[cell]
                if owner != EMPTY and owner != board.mover and cell != barred and threats >= needed:
                    bonus = RETAKE if cell == secure else -UNDOABLE if self.purpose == ATTACK else 0
                    self._add_turn(cell | REPLACES, self.gains[cell] + bonus, threats)

    def _list_placements(self, needed: int, breadth: int) -> None:
        if not self.blockable:
            return
        standing = self.threats[self.board.mover]
        count = self._gather_free(breadth)
        if self.board.stones_left == 1 or self.board.empty == 1:
            for index in range(count):
                cell = self.free[index]
                if self.hits[cell] == self.all_hit and standing + self.makes[cell] >= needed:
                    self._add_turn(cell, self.gains[cell], standing + self.makes[cell])
            return
        for index in range(self._raise_leads(count, needed > standing)):
            first = self.free[index]
            unhit = self.all_hit & ~self.hits[first]
            shares = self.shares[first]
            made = standing + self.makes[first]
            for other in range(index + 1, count):
                second = self.free[other]
                shared = shares & self.shares[second] & self.halves
                threats = made + self.makes[second] + (shared != 0) + (shared & (shared - 1) != 0)
                if threats >= needed and self.hits[second] & unhit == unhit:
                    move = min(first, second) | max(first, second) << SECOND
                    gain = self.gains[first] + self.gains[second]
                    shared = shares & self.shares[second] & self.building
                    if shared:
                        gain += TEAMWORK + (shared & (shared - 1) != 0) * 8
                    self._add_turn(move, gain, threats)

    def _gather_free(self, breadth: int) -> int:
        """Fills `free` with the empty cells, or the `breadth` best, and returns how many."""
        count = 0
        for index in range(self.area):
            cell = self.points[index]
            self.free[count] = cell
            count += self.board.cells[cell] == EMPTY
        if self.board.placed == 0 and self.board.first_cell != NO_CELL:
            self.free[0] = self.board.first_cell
            return 1
        if count <= breadth:
            return count
        for index in range(breadth):
            best = index
            highest = -1
            for other in range(index, count):
                cell = self.free[other]
                rank = self.gains[cell] * 32 + self.crossings[cell] + (self.hits[cell] != 0) * 99999
                if rank > highest:
                    best = other
                    highest = rank
            self.free[index], self.free[best] = self.free[best], self.free[index]
        return breadth

    def _raise_leads(self, count: int, must_threaten: bool) -> int:
        """Puts first the cells of which any useful pair holds one, and returns how many."""
        if not (self.all_hit or must_threaten):
            return count
        leads = 0
        for index in range(count):
            cell = self.free[index]
            if (
                self.hits[cell] & 1
                if self.all_hit
                else self.makes[cell] | self.shares[cell] & self.halves
            ):
                self.free[index] = self.free[leads]
                self.free[leads] = cell
                leads += 1
        return leads
