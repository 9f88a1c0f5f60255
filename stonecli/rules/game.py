"""A game in progress, in points and turns."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from threading import RLock
from typing import Any, NamedTuple

from stonecli.rules import codes
from stonecli.rules.board import Board
from stonecli.rules.history import play_all_into, play_into
from stonecli.rules.packed import pack_turn, pack_untrusted
from stonecli.rules.refusals import explain
from stonecli.rules.turns import Played, Point, Turn
from stonecli.rules.variants import Rules, require_playable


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


_cached_pack = lru_cache(maxsize=4096)(pack_untrusted)


class Game:
    """A game under some rules, from the empty board on.

    Players are numbered from 1. A Connect6 turn may be played whole or a stone at a time.
    Threads may share a game. A copy or a pickle of one is its turns, played again on a new board.
    """

    def __init__(self, rules: Rules) -> None:
        """Raises ValueError for rules that no board can have."""
        if not isinstance(rules, Rules):
            raise TypeError(f"a Game takes the rules of another, not {rules!r}; try new_game()")
        require_playable(rules)
        self.rules = rules
        self.history: list[Played] = []
        self._board = Board(rules)
        self._log_sizes: list[int] = []  # the board's, before each turn of the history
        self._lock = RLock()  # held to change the board, or to read more than one thing from it

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            state = vars(self) | {"history": [played.turn for played in self.history]}
        del state["_board"], state["_log_sizes"], state["_lock"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        Game.__init__(self, self.rules)
        for turn in state["history"]:
            Game.play(self, turn)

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
        with self._lock:
            history = self.history
            return bool(history) and not self.outcome and history[-1].player == self.to_move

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
            if len(self.history) > self.rules.width * self.rules.height:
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

    def legal_turns(self) -> Iterator[Turn]:
        """Every turn that play() accepts, a pair of stones once, and resigning left out."""
        board = self._board
        with self._lock:
            if self.outcome:
                return iter(())
            free = [point for point in self.rules.points() if not board.refusal(point.cell)]
            turns = [Turn((point,)) for point in free]
            if self.rules.replacing:
                turns += [Turn((point,), replaces=True) for point in self.stones()]
                turns = [turn for turn in turns if not board.turn_refusal(pack_turn(turn))]
            if board.stones_left == 2:
                turns += map(Turn, combinations(free, 2))
        return iter(turns)

    def check(self, turn: Turn) -> IllegalTurn | None:
        """Why play() would refuse this turn, or None."""
        packed, turn = _cached_pack(turn)
        with self._lock:
            refusal = self._board.turn_refusal(packed)
            return self._explained(turn, refusal) if refusal else None

    def play(self, turn: Turn) -> Played:
        """Plays a turn and returns what it did, or raises IllegalTurn and changes nothing."""
        packed, turn = _cached_pack(turn)
        board, history = self._board, self.history
        with self._lock:
            if refusal := play_into(board, packed, turn, history, self._log_sizes):
                raise self._explained(turn, refusal)
            return history[-1]

    def play_all(self, turns: list[Turn]) -> None:
        """`play` for each turn, at a third of the cost. Those before an illegal one stand."""
        with self._lock:
            pairs = map(_cached_pack, turns)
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
        message, hint = explain(refusal, self.rules, self.history, self.to_move, turn, point)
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
