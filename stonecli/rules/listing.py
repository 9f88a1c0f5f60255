"""Lists a board's legal turns. Making a Turn costs far more than checking it, so each is kept."""

from collections.abc import Iterator
from copy import copy

from stonecli.rules import codes, packed
from stonecli.rules.board import Board
from stonecli.rules.turns import Turn
from stonecli.rules.variants import Rules


class LegalTurns:
    """An iterator over one position's turns. `len` and `in` are about them all, and use none up."""

    def __init__(self, rules: Rules, turns: list[Turn], rest: Iterator[Turn]) -> None:
        self._rules = rules
        self._turns = turns
        self._rest = rest

    def __iter__(self) -> "LegalTurns":
        return self

    def __next__(self) -> Turn:
        return next(self._rest)

    def __len__(self) -> int:
        return len(self._turns)

    def __contains__(self, turn: object) -> bool:
        """Takes a turn or its text, with two stones in either order."""
        if isinstance(turn, str):
            try:
                turn = self._rules.turn_named(turn)
            except ValueError:
                return False
        if turn in self._turns:
            return True
        return isinstance(turn, Turn) and Turn(turn.points[::-1], turn.replaces) in self._turns

    def __reduce__(self) -> tuple[object, ...]:
        return LegalTurns, (self._rules, self._turns, copy(self._rest))


class TurnTable:
    """Every turn that can be legal under some rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        points, make = rules.points(), rules.turn_type
        # Each list is by the index of a point, and `pairs` then by that of a later point.
        self.cells = [point.cell for point in points]
        self.placements = [make((point,)) for point in points]
        self.replacements = [make((point,), True) for point in points if rules.replacing]
        self.pairs: list[list[Turn]] = []
        if rules.turn_stones == 2:
            for index, first in enumerate(points):
                self.pairs.append([make((first, second)) for second in points[index + 1 :]])

    def legal_on(self, board: Board) -> LegalTurns:
        """The single stones, the replacements and then the pairs that the board would accept."""
        turns: list[Turn] = []
        for index in range(len(self.placements)):
            if board.turn_refusal(self.cells[index]) == codes.ACCEPTED:
                turns.append(self.placements[index])
        for index in range(len(self.replacements)):
            replacement = packed.pack(codes.REPLACE, self.cells[index], codes.NO_CELL)
            if board.turn_refusal(replacement) == codes.ACCEPTED:
                turns.append(self.replacements[index])
        if board.stones_left == 2 and board.ending == codes.PLAYING:
            self._add_pairs(board, turns)
        return LegalTurns(self.rules, turns, iter(turns))

    def _add_pairs(self, board: Board, turns: list[Turn]) -> None:
        for first in range(len(self.cells)):
            if board.refusal(self.cells[first]) == codes.ACCEPTED:
                pairs = self.pairs[first]
                for index in range(len(pairs)):
                    if board.refusal(self.cells[first + 1 + index]) == codes.ACCEPTED:
                        turns.append(pairs[index])
