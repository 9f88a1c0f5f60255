"""Games of two stones a turn: Five Stones and Connect6.

A window is a stretch of cells as long as a winning line. A player's distance from it counts
half turns: 1 for an empty cell, and 2 for another's stone, which takes a turn to replace. So a
window at distance 2 or less is a threat to win, and one at 3 or 4 can become one in a turn.
"""

from stonecli.engine.moves import CELL_BITS, LIST_ROOM, NO_MOVE, REPLACES, SECOND
from stonecli.engine.position import Position, zeros
from stonecli.rules.board import Board
from stonecli.rules.codes import CELLS, EMPTY, NO_CELL, STRIDE, WALL


def _by_distance(*values: int) -> list[int]:
    return [*values, *zeros(64 - len(values))]


WINDOWS = 2200  # more than 25x25 has
THROUGH = 24  # the most windows through one cell
FIXED_STONE = 8  # the distance that another's stone adds where it cannot be replaced
TRACKED = 62  # windows that a bit mask can name
ATTACK_CELLS = 36  # every cell of 6x6; the likeliest ones of a larger board

# What a list of moves is for: any parry at all, the way to a forced win, or the best turn.
PARRY, ATTACK, BALANCE = range(3)
# By distance: the worth of a window, and in an attack, of placing or replacing a stone in it.
WORTH = _by_distance(200, 70, 48, 22, 9, 3, 1)
PLACING = _by_distance(0, 20, 20, 45, 15, 3, 1)
REPLACING = _by_distance(0, 10, 10, 8, 15, 13, 2)
RETAKE = 31  # the stalemate rule protects a stone that was taken straight back
UNDOABLE = 25  # any other replacement can be undone
TEAMWORK = 20  # two stones in one window


class Pairs(Position):
    def __init__(self, board: Board, spent: frozenset[int]) -> None:
        Position.__init__(self, board, spent)
        self.line = board.line
        self.stone_cost = 2 if board.replacing else FIXED_STONE
        # One threat is always met by replacing; without replacing, two are met by two stones.
        self.decisive = 2 if board.replacing else 3
        self.origins = zeros(WINDOWS)
        self.steps = zeros(WINDOWS)
        self.follows = zeros(WINDOWS)  # whether a window is the one before it, moved along
        self.through = zeros(CELLS * THROUGH)
        self.crossings = zeros(CELLS)
        self.distances = zeros(8 * WINDOWS)
        self.threats = zeros(8)  # windows at distance 2 or less, by player
        self.windows = 0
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
        for step in (1, STRIDE, STRIDE + 1, STRIDE - 1):
            for index in range(self.area):
                if self.board.cells[self.points[index] - step] == WALL:
                    self._add_line(self.points[index], step)
        for index in range(self.area):
            cell = self.points[index]
            if self.board.cells[cell] != EMPTY:
                self._change(cell, EMPTY, self.board.cells[cell])

    def _add_line(self, origin: int, step: int) -> None:
        length = 0
        while self.board.cells[origin + length * step] != WALL:
            length += 1
        for start in range(length - self.line + 1):
            self.follows[self.windows] = start > 0
            self._add_window(origin + start * step, step)

    def _add_window(self, origin: int, step: int) -> None:
        window = self.windows
        self.windows += 1
        self.origins[window] = origin
        self.steps[window] = step
        for player in range(8):
            self.distances[player * WINDOWS + window] = self.line
        for offset in range(self.line):
            cell = origin + offset * step
            self.through[cell * THROUGH + self.crossings[cell]] = window
            self.crossings[cell] += 1

    def _cost(self, content: int, player: int) -> int:
        return 1 if content == EMPTY else 0 if content == player else self.stone_cost

    def _change(self, cell: int, old: int, new: int) -> None:
        start = cell * THROUGH
        end = start + self.crossings[cell]
        for player in range(1, self.board.players + 1):
            shift = self._cost(new, player) - self._cost(old, player)
            row = player * WINDOWS
            threats = 0
            for index in range(start, end):
                distance = self.distances[row + self.through[index]]
                self.distances[row + self.through[index]] = distance + shift
                threats += (distance + shift <= 2) - (distance <= 2)
            self.threats[player] += threats

    def make(self, move: int) -> None:
        mover = self.board.mover
        first = move & CELL_BITS
        owner = self.board.cells[first]
        self.play_on_board(move)
        self._change(first, owner, mover)
        if move & REPLACES:
            self.drawn = self.may_repeat and self.board.key() in self.spent
        elif move >> SECOND:
            self._change(move >> SECOND, EMPTY, mover)

    def unmake(self, move: int) -> None:
        self.undo_on_board(move)
        self.drawn = False
        first = move & CELL_BITS
        self._change(first, self.board.mover, self.board.cells[first])
        if move >> SECOND & CELL_BITS:
            self._change(move >> SECOND, self.board.mover, EMPTY)

    def _rival(self) -> int:
        player = self.board.mover
        while True:
            player = 1 if player == self.board.players else player + 1
            if not self.board.dropped[player]:
                return player

    def _completion(self, window: int, player: int) -> int:
        """The move that fills a window at distance 2 or less, unless it is barred."""
        move = NO_MOVE
        for offset in range(self.line):
            cell = self.origins[window] + offset * self.steps[window]
            if self.board.cells[cell] == EMPTY:
                move = move | cell << SECOND if move else cell
            elif self.board.cells[cell] != player:
                return NO_MOVE if cell == self.barred(player) else cell | REPLACES
        return move

    def completions(self, player: int) -> list[int]:
        """The moves with which this player would win, were it their turn."""
        found = []
        for window in range(self.windows):
            if self.distances[player * WINDOWS + window] <= 2:
                move = self._completion(window, player)
                if move != NO_MOVE:
                    found.append(move)
        return found

    def winning_move(self) -> int:
        mover = self.board.mover
        if self.threats[mover]:
            for window in range(self.windows):
                if self.distances[mover * WINDOWS + window] <= self.board.stones_left:
                    move = self._completion(window, mover)
                    if move != NO_MOVE and self.wins(move):
                        return move
        return NO_MOVE

    def threatened(self) -> bool:
        return self.threats[self._rival()] > 0

    def prospects(self, player: int) -> int:
        total = 0
        for window in range(self.windows):
            total += WORTH[self.distances[player * WINDOWS + window]]
        return total

    def estimate(self) -> int:
        return (self.prospects(self.board.mover) * 5 >> 2) - self.prospects(self._rival())

    def list_attacks(self, turns: int, quiet: bool) -> None:
        needed = self.decisive if turns == 2 else 0
        if needed:
            row = self.board.mover * WINDOWS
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
        rival = self._rival()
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
            distance = self.distances[rival * WINDOWS + window]
            if distance <= 2 and bit >> TRACKED == 0 and self._completion(window, rival):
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
            mine = self.distances[mover * WINDOWS + window]
            theirs = self.distances[rival * WINDOWS + window]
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
        secure = self.barred(self._rival())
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
