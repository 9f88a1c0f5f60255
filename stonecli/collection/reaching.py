"""Tells whether a game reaches a position, in any order and any orientation. It is compiled."""

from stonecli.collection.position import BadPosition, play_position
from stonecli.referee.summary import Summary
from stonecli.rules import codes
from stonecli.rules.arrays import filled
from stonecli.rules.board import Board
from stonecli.rules.packed import pack_turn
from stonecli.rules.setups import board_at
from stonecli.rules.symmetry import symmetries_of
from stonecli.rules.variants import Rules


class WantedPosition:
    """The position after some turns, to look for in the games of one rule set.

    With `exact` it counts only as given. If the rules refuse the turns, no game reaches it.
    """

    def __init__(self, rules: Rules, turns: str, exact: bool) -> None:
        self._symmetries = symmetries_of(rules.width, rules.height)
        self._symmetry_count = 1 if exact else self._symmetries.count
        self._rules = rules
        self._game_board = self._reused_board = Board(rules)
        self.wanted_board = Board(rules)
        self._stone_cells = filled(codes.CELLS, codes.NO_CELL)
        self._stone_count = 0
        # After is_reached_in(): what that game played from the position, or NO_TURN if it ended.
        self.next_turn = codes.NO_TURN
        try:
            game = play_position(turns, rules)
        except BadPosition:
            self._is_possible = False
            return
        self._is_possible = True
        for played in game.history:
            self.wanted_board.play(pack_turn(played.turn))
        for point in game.stones():
            self._stone_cells[self._stone_count] = point.cell
            self._stone_count += 1

    def is_reached_in(self, summary: Summary) -> bool:
        """Plays the game until it shows the position, or has placed too many stones."""
        if not self._is_possible:
            return False
        if summary.tags.start_position is None:
            board = self._reused_board
            board.reset()
        else:
            board = board_at(self._rules, summary.tags.start_position)
        self._game_board = board
        for index in range(summary.turn_count + 1):
            turn = summary.turns[index] if index < summary.turn_count else codes.NO_TURN
            if self._has_same_counts() and self._has_same_stones(turn):
                return True
            if turn == codes.NO_TURN or board.placed > self.wanted_board.placed:
                break
            board.play(turn)
        return False

    def _has_same_counts(self) -> bool:
        board, wanted = self._game_board, self.wanted_board
        if board.placed != wanted.placed or board.mover != wanted.mover:
            return False
        if board.stones_left != wanted.stones_left and board.ending == codes.PLAYING:
            return False  # a Connect6 turn is half played
        for player in range(1, board.players + 1):
            if board.captured[player] != wanted.captured[player]:
                return False
            if board.dropped[player] != wanted.dropped[player]:
                return False
        return True

    def _has_same_stones(self, next_turn: int) -> bool:
        """If so, keeps the game's next turn, turned back to suit the position as it was given.

        A symmetrical position fits in several ways. The least of those turns stands for them all.
        """
        symmetries = self._symmetries
        found = False
        for symmetry in range(self._symmetry_count):
            if self._fits_under(symmetry):
                turn = symmetries.turn_image(next_turn, symmetries.inverse(symmetry))
                self.next_turn = min(self.next_turn, turn) if found else turn
                found = True
        return found

    def _fits_under(self, symmetry: int) -> bool:
        """With as many stones placed and captured, it is enough to find each wanted stone."""
        for index in range(self._stone_count):
            cell = self._stone_cells[index]
            image = self._symmetries.cell_image(cell, symmetry)
            if self._game_board.cells[image] != self.wanted_board.cells[cell]:
                return False
        return True
