"""A game in progress, in points and turns."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import lru_cache
from itertools import repeat
from threading import RLock
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from stonecli.rules import codes
from stonecli.rules.board import Board
from stonecli.rules.diagram import plain_board
from stonecli.rules.history import play_all_into, play_into
from stonecli.rules.packed import pack_untrusted
from stonecli.rules.refusals import explain
from stonecli.rules.turns import Played, Point, Turn
from stonecli.rules.variants import Rules, require_playable

if TYPE_CHECKING:
    from stonecli.rules.listing import LegalTurns, TurnTable
    from stonecli.rules.setups import Setup


class Outcome(NamedTuple):
    """What the board decided. `winner` is None for a draw."""

    winner: int | None
    how: str


class IllegalTurn(ValueError):
    """A turn that the rules refuse: a problem code, the reason, and the point at fault."""

    def __init__(
        self, code: str, message: str, point: Point | None = None, hint: str | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.point = point
        self.hint = hint

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.code, self.message), vars(self)


_cached_pack: Callable[..., tuple[int, Turn]] = lru_cache(maxsize=4096)(pack_untrusted)


@lru_cache(maxsize=8)
def _turn_table(rules: Rules) -> "TurnTable":
    from stonecli.rules.listing import TurnTable  # few commands list turns

    return TurnTable(rules)


class Game:
    """A game under some rules, from the empty board or a `start_position` on.

    Players are numbered from 1. A Connect6 turn may be played whole or a stone at a time.
    Threads may share a game. A copy or a pickle of one is its turns, played again on a new board.
    """

    def __init__(self, rules: Rules, start_position: "Setup | None" = None) -> None:
        """Raises ValueError for rules that no board can have, or a position that no game can."""
        if not isinstance(rules, Rules):
            raise TypeError(f"a Game takes the rules of another, not {rules!r}; try new_game()")
        require_playable(rules)
        self.rules = rules
        self.history: list[Played] = []
        self.start_position = start_position
        self._board = self.starting_board()
        self._turn_type = rules.turn_type
        self._log_sizes: list[int] = []  # the board's, before each turn of the history
        self._lock = RLock()  # held to change the board, or to read more than one thing from it

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            state = vars(self) | {"history": [played.turn for played in self.history]}
        del state["_board"], state["_turn_type"], state["_log_sizes"], state["_lock"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        Game.__init__(self, self.rules, self.start_position)
        for turn in state["history"]:
            Game.play(self, turn)

    def __str__(self) -> str:
        return plain_board(self.rules, self.stones())

    def copy(self) -> Self:
        """The same game, with its history, on a board of its own."""
        return copy(self)

    def starting_board(self) -> Board:
        """A new board, as this game's was before its first turn."""
        if self.start_position is None:
            return Board(self.rules)
        from stonecli.rules.setups import board_at

        return board_at(self.rules, self.start_position)

    def position(self) -> str:
        """The position as text, such as `Red: c3 d4; Blue: a1 a2; to move: Red`."""
        from stonecli.rules.position_text import write_position

        return write_position(self.rules, self.setup())

    def setup(self) -> "Setup":
        """The position, as another game could start from it."""
        from stonecli.rules.setups import Setup

        seats = range(1, self.rules.players + 1)
        with self._lock:
            stones, out, cells = self.stones(), self.dropped, self._board.last_replaced
            # As in the key, a replacement counts only where the stalemate rule makes it matter.
            replaced = [
                cells[seat] if self.rules.stalemate and seat not in out else 0 for seat in seats
            ]
            return Setup(
                tuple(tuple(point for point in stones if stones[point] == seat) for seat in seats),
                self._board.winner or self.to_move,  # or a Boat five would seem still to be pending
                self.captured,
                tuple(Point.at(cell) if cell else None for cell in replaced),
                out,
                self.mid_turn,
            )

    @property
    def key(self) -> int:
        """A 64-bit hash of all that `position` says."""
        with self._lock:
            return self._board.full_key() ^ self.mid_turn

    @property
    def to_move(self) -> int:
        """Whose turn it is. Meaningless once there is an outcome."""
        return self._board.mover

    @property
    def stones_left(self) -> int:
        """How many stones a placing turn has now."""
        with self._lock:
            return min(self._board.stones_left, self._board.empty)

    @property
    def mid_turn(self) -> bool:
        """Whether one stone of a Connect6 turn is down and the other still to come."""
        board = self._board
        with self._lock:
            return board.placed > 0 and board.stones_left < board.turn_stones and not self.outcome

    @property
    def outcome(self) -> Outcome | None:
        """How the board has decided the game, or None while it goes on."""
        board = self._board
        with self._lock:
            if board.ending == codes.PLAYING:
                return None
            return Outcome(board.winner or None, codes.ENDING_NAMES[board.ending])

    @property
    def captured(self) -> tuple[int, ...]:
        """Stones that each player has captured."""
        with self._lock:
            return tuple(self._board.captured[1 : self.rules.players + 1])

    @property
    def dropped(self) -> tuple[int, ...]:
        """Players who have resigned or lost by stalemate."""
        with self._lock:
            return tuple(player for player, out in enumerate(self._board.dropped) if out)

    def stones(self) -> dict[Point, int]:
        """The owner of every occupied point."""
        with self._lock:
            cells = self._board.cells
            if self.start_position or len(self.history) > self.rules.width * self.rules.height:
                points = self.rules.points()
            else:
                points = sorted({point for played in self.history for point in played.turn.points})
            return {point: owner for point in points if (owner := cells[point.cell])}

    def winning_line(self) -> tuple[Point, ...]:
        """The stones of the line or lines that won, or none if no line has."""
        with self._lock:
            return tuple(map(Point.at, self._board.winning_cells()))

    def stalemating_point(self) -> Point | None:
        """The stone, if any, that the mover could replace only by losing to the stalemate rule."""
        board = self._board
        with self._lock:
            cell = board.last_replaced[board.mover]
            if self.outcome or not board.stalemate or cell == codes.NO_CELL:
                return None
            return None if board.cells[cell] == board.mover else Point.at(cell)

    def legal_turns(self) -> "LegalTurns":
        """Every turn that play() accepts, a pair of stones once, and resigning left out."""
        table = _turn_table(self.rules)
        with self._lock:
            return table.legal_on(self._board)

    def check(self, turn: Turn | str) -> IllegalTurn | None:
        """Why play() would refuse this turn, or None."""
        if isinstance(turn, str):
            turn = self.rules.turn_named(turn)
        packed, turn = _cached_pack(turn, self._turn_type)
        with self._lock:
            refusal = self._board.turn_refusal(packed)
            return self._explained(turn, refusal) if refusal else None

    def play(self, turn: Turn | str) -> Played:
        """Plays a turn and returns what it did, or raises IllegalTurn and changes nothing.

        A text is a turn as records write it, such as `c3+d4`. Any other raises ValueError.
        """
        if isinstance(turn, str):
            turn = self.rules.turn_named(turn)
        packed, turn = _cached_pack(turn, self._turn_type)
        board, history = self._board, self.history
        with self._lock:
            if refusal := play_into(board, packed, turn, history, self._log_sizes):
                raise self._explained(turn, refusal)
            return history[-1]

    def play_all(self, turns: list[Turn]) -> None:
        """`play` for each turn, at a third of the cost. Those before an illegal one stand."""
        with self._lock:
            pairs = map(_cached_pack, turns, repeat(self._turn_type))
            if refused := play_all_into(self._board, pairs, self.history, self._log_sizes):
                raise self._explained(*refused)

    def undo(self) -> Played:
        """Takes back the last turn and returns it. IndexError if there is none."""
        with self._lock:
            if not self.history:
                raise IndexError("there is no turn to undo")
            self._board.rewind(self._log_sizes.pop())
            return self.history.pop()

    def _explained(self, turn: Turn, refusal: int) -> IllegalTurn:
        refused = (point for point in turn.points if self._board.refusal(point.cell) == refusal)
        point = next(refused, turn.points[-1] if turn.points else None)
        owner = self._board.cells[point.cell] if point else codes.EMPTY
        message, hint = explain(refusal, self.rules, self.history, self.to_move, turn, point, owner)
        return IllegalTurn(codes.REFUSAL_NAMES[refusal], message, point, hint)


def rounds(history: Iterable[Played]) -> Iterator[int]:
    """The move number of each turn: it rises when play comes round to an earlier seat."""
    number = 0
    previous = codes.MAX_PLAYERS
    for played in history:
        if played.player <= previous:
            number += 1
        previous = played.player
        yield number
