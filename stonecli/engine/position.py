"""What the search needs of a game: a Board, lists of moves worth trying, and an estimate.

Moves (see moves.py) are listed on one stack, so that a search allocates nothing.
"""

from stonecli.engine.moves import CELL_BITS, LIST_ROOM, NO_MOVE, REPLACES, SECOND
from stonecli.rules.board import Board
from stonecli.rules.codes import ACCEPTED, CELLS, EMPTY, NO_CELL, PLAYING

STACK_ROOM = 1 << 15
SORTED_PICKS = 60  # later moves of a list are taken as they come


def zeros(count: int) -> list[int]:
    return [0] * count


class Position:
    """Subclasses keep their own tables in step with the board, and fill in the lists."""

    def __init__(self, board: Board, spent: frozenset[int]) -> None:
        """`spent` holds the board keys whose next occurrence draws by repetition."""
        self.board = board
        self.spent = spent
        self.may_repeat = bool(spent)
        self.drawn = False
        self.moves = zeros(STACK_ROOM)
        self.scores = zeros(STACK_ROOM)
        self.top = 0
        self.points = zeros(CELLS)
        self.area = 0
        for point in board.rules.points():
            self.points[self.area] = point.cell
            self.area += 1

    # What each kind of game supplies.

    def make(self, move: int) -> None:
        raise NotImplementedError

    def unmake(self, move: int) -> None:
        raise NotImplementedError

    def winning_move(self) -> int:
        """A move that the board confirms as an immediate win, or NO_MOVE if there is none."""
        raise NotImplementedError

    def threatened(self) -> bool:
        """Whether the next player could win at once, were it their turn."""
        raise NotImplementedError

    def prospects(self, player: int) -> int:
        """What a player has built, whatever the others have."""
        raise NotImplementedError

    def estimate(self) -> int:
        """How good the position looks for the mover."""
        raise NotImplementedError

    def list_attacks(self, turns: int, quiet: bool) -> None:
        """Moves that might win within this many turns: forcing ones, and maybe `quiet` ones."""
        raise NotImplementedError

    def list_defences(self, turns: int) -> bool:
        """Every move that does not plainly lose at once. False if they are too many to list."""
        raise NotImplementedError

    def list_candidates(self, width: int, parrying: bool) -> None:
        """At least the `width` likeliest moves; if `parrying`, only those that meet a threat."""
        raise NotImplementedError

    def list_blows(self) -> None:
        """Moves so strong that no estimate can be trusted while one is on the board."""
        raise NotImplementedError

    def tries_everything(self) -> bool:
        """Whether the attacks leave nothing out, so that a failed proof rules a win out."""
        return False

    # The same for every game.

    def key(self) -> int:
        board = self.board
        counts = board.captured[1] | board.captured[2] << 10 | board.boat_five_pending << 20
        return board.key() ^ (counts * 0x9E3779B97F)

    def over(self) -> bool:
        return self.drawn or self.board.ending != PLAYING

    def playable(self, move: int) -> bool:
        """Whether a move from elsewhere in the search is a whole, legal turn here."""
        board = self.board
        first = move & CELL_BITS
        if move & REPLACES:
            owner = board.cells[first]
            return owner != EMPTY and owner != board.mover and first != self.barred(board.mover)
        if move >> SECOND == NO_CELL:
            alone = board.stones_left == 1 or board.empty == 1
            return alone and board.refusal(first) == ACCEPTED
        free = board.cells[first] == EMPTY and board.cells[move >> SECOND] == EMPTY
        return free and board.stones_left == 2

    def barred(self, player: int) -> int:
        """The cell that this player could replace only by losing."""
        return self.board.last_replaced[player] if self.board.stalemate else NO_CELL

    def play_on_board(self, move: int) -> None:
        if move & REPLACES:
            self.board.replace(move & CELL_BITS)
        else:
            self.board.place(move & CELL_BITS)
            if move >> SECOND:
                self.board.place(move >> SECOND)

    def undo_on_board(self, move: int) -> None:
        self.board.undo()
        if move >> SECOND & CELL_BITS:
            self.board.undo()

    def wins(self, move: int) -> bool:
        mover = self.board.mover
        self.play_on_board(move)
        won = self.board.winner == mover
        self.undo_on_board(move)
        return won

    def has_room(self) -> bool:
        return self.top + LIST_ROOM <= STACK_ROOM

    def add(self, move: int, score: int) -> None:
        self.moves[self.top] = move
        self.scores[self.top] = score
        self.top += 1

    def favour(self, start: int, move: int, bonus: int) -> None:
        if move != NO_MOVE:
            for index in range(start, self.top):
                if self.moves[index] == move:
                    self.scores[index] += bonus
                    return

    def pick(self, start: int, index: int) -> int:
        """The next move of the list that begins at `start`, the likeliest first."""
        if index - start < SORTED_PICKS:
            self.raise_best(index)
        return self.moves[index]

    def raise_best(self, index: int) -> None:
        best = index
        score = self.scores[index]
        for other in range(index + 1, self.top):
            if self.scores[other] > score:
                best = other
                score = self.scores[other]
        self.moves[index], self.moves[best] = self.moves[best], self.moves[index]
        self.scores[best] = self.scores[index]
        self.scores[index] = score

    def candidates(self, width: int, parrying: bool) -> list[int]:
        """The likeliest moves, best first. There is one even where nothing meets a threat."""
        start = self.top
        self.list_candidates(width, parrying)
        if self.top == start:
            self.list_candidates(width, False)
        found = []
        for index in range(start, min(self.top, start + width)):
            self.raise_best(index)
            found.append(self.moves[index])
        self.top = start
        return found
