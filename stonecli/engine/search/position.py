"""What a search needs of a game: a Board, lists of moves worth trying, and an evaluation."""

from stonecli.engine.search import constants
from stonecli.rules import codes, packed
from stonecli.rules.arrays import filled
from stonecli.rules.board import Board


class Position:
    """A board under search. Subclasses keep their own tables in step with it, and list moves.

    All lists share one stack, so that a search allocates nothing. A `list_` method pushes moves,
    each with a score that orders it. The caller notes `top` beforehand, as the `start` of its
    list, and sets `top` back to that when it has finished with the list.
    """

    def __init__(self, board: Board, drawing_keys: frozenset[int]) -> None:
        """`drawing_keys` are the board keys whose next occurrence draws by repetition."""
        self.board = board
        self.drawing_keys = drawing_keys
        self.may_repeat = bool(drawing_keys)
        self.drawn = False
        # In Poof and Boat games a win can be spoilt from afar, so any move may be an evasion.
        self.has_local_evasions = not (board.poof or board.boat)
        self.moves = filled(constants.MOVE_STACK, codes.NO_TURN)
        self.scores = filled(constants.MOVE_STACK, 0)
        self.top = 0
        self.playing_cells = filled(codes.CELLS, codes.NO_CELL)  # the `area` that are not walls
        self.area = 0
        for point in board.rules.points():
            self.playing_cells[self.area] = point.cell
            self.area += 1

    # What each kind of game supplies.

    def make(self, move: int) -> None:
        """Plays a legal move."""
        raise NotImplementedError

    def unmake(self, move: int) -> None:
        """Takes back the move that was made last."""
        raise NotImplementedError

    def winning_move(self) -> int:
        """A move that the board confirms as an immediate win, or NO_TURN if there is none."""
        raise NotImplementedError

    def threatened(self) -> bool:
        """Whether the next player could win at once, were it their turn."""
        raise NotImplementedError

    def evaluate_side(self, player: int) -> int:
        """The worth of what one player has built, whatever the others have."""
        raise NotImplementedError

    def evaluate(self) -> int:
        """How good the position looks for the mover."""
        raise NotImplementedError

    def list_attacks(self, turns: int, quiet: bool) -> None:
        """Lists forcing moves that might win within so many turns, and if asked quiet ones too."""
        raise NotImplementedError

    def list_defences(self, turns: int) -> bool:
        """Lists every move that does not lose at once. Returns False if they are too many."""
        raise NotImplementedError

    def list_candidates(self, width: int, evading: bool) -> None:
        """Lists at least the `width` likeliest moves: if `evading` a threat, only evasions."""
        raise NotImplementedError

    def list_quiescence_moves(self) -> None:
        """Lists the moves that the quiescence search follows."""
        raise NotImplementedError

    def lists_every_attack(self) -> bool:
        """Whether a proof that fails at full width rules a win out."""
        return False

    # The board.

    def key(self) -> int:
        return self.board.full_key()

    def is_over(self) -> bool:
        return self.drawn or self.board.ending != codes.PLAYING

    def is_legal(self, move: int) -> bool:
        """Whether a move from elsewhere in the search is a whole, legal turn here."""
        board = self.board
        kind, first, second = packed.unpack(move)
        if kind == codes.REPLACE:
            owner = board.cells[first]
            if owner == codes.EMPTY or owner == board.mover:
                return False
            return first != self.stalemating_cell(board.mover)
        if second == codes.NO_CELL:
            alone = board.stones_left == 1 or board.empty == 1
            return alone and board.refusal(first) == codes.ACCEPTED
        empty = board.cells[first] == codes.EMPTY and board.cells[second] == codes.EMPTY
        return empty and board.stones_left == 2

    def stalemating_cell(self, player: int) -> int:
        """The cell that this player would lose by replacing, or NO_CELL."""
        return self.board.last_replaced[player] if self.board.stalemate else codes.NO_CELL

    # The stack of move lists.

    def has_room(self) -> bool:
        """Whether the stack can take one more list."""
        return self.top + constants.MAX_LIST <= constants.MOVE_STACK

    def add_move(self, move: int, score: int) -> None:
        self.moves[self.top] = move
        self.scores[self.top] = score
        self.top += 1

    def add_bonus(self, start: int, move: int, bonus: int) -> None:
        """Raises a move's score, if it is in the list that begins at `start`."""
        if move != codes.NO_TURN:
            for index in range(start, self.top):
                if self.moves[index] == move:
                    self.scores[index] += bonus
                    return

    def pick_move(self, start: int, index: int) -> int:
        """The move to try at `index`. A list is sorted only as it is used, since few get far."""
        if index - start < constants.SORTED_MOVES:
            self._swap_in_best(index)
        return self.moves[index]

    def _swap_in_best(self, index: int) -> None:
        best = index
        score = self.scores[index]
        for other in range(index + 1, self.top):
            if self.scores[other] > score:
                best = other
                score = self.scores[other]
        self.moves[index], self.moves[best] = self.moves[best], self.moves[index]
        self.scores[best] = self.scores[index]
        self.scores[index] = score

    def candidates(self, width: int, evading: bool) -> list[int]:
        """Up to `width` moves, likeliest first. There is one even if no move meets a threat."""
        start = self.top
        self.list_candidates(width, evading)
        if self.top == start:
            self.list_candidates(width, False)
        return self._take_list(start, width)

    def defences(self) -> list[int]:
        """Every move that might meet a threat, likeliest first."""
        start = self.top
        self.list_defences(1)
        return self._take_list(start, constants.MAX_LIST)

    def _take_list(self, start: int, width: int) -> list[int]:
        """Takes a list off the stack, and returns up to `width` of its best moves in order."""
        found = []
        for index in range(start, min(self.top, start + width)):
            self._swap_in_best(index)
            found.append(self.moves[index])
        self.top = start
        return found
