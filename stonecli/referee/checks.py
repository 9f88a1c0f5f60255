"""The checks on a record's result and numbers, which both referees make. It is compiled."""

from stonecli.notation.results import DRAW
from stonecli.rules import codes


def result_fault(
    claimed: str | None, named: int, is_out: int, winner: int, needs_end: bool
) -> str | None:
    """The code of what is wrong with a claimed result, if anything is.

    `named` is its winner, who may have dropped out, and `winner` is the board's. 0 is nobody.
    """
    if winner == codes.UNDECIDED:
        return "wrong-result" if is_out else "unfinished" if needs_end else None
    fits = claimed is None or (named == winner and (winner != 0 or claimed == DRAW))
    return None if fits else "wrong-result"


class RoundCounter:
    """Follows a game's turns, and says whether each move number is that of its round."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.round = 0
        self.opens_round = False  # the last turn did
        self._mover = codes.MAX_PLAYERS
        self._number = 0

    def is_in_step(self, mover: int, number: int) -> bool:
        """Takes the next turn. Its number is 0 if it has none, and negative for `2...`."""
        self.opens_round = mover <= self._mover
        self.round += self.opens_round
        self._mover = mover
        if number == 0:
            return True
        is_in_place = self.opens_round or number < 0 or self._number == self.round
        self._number = abs(number)
        return is_in_place and self._number == self.round
