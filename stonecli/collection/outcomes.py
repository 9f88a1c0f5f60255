"""How a game ended, in the integers of `codes`. It is compiled.

The board's word counts, and the record's only where the board has none.
"""

from stonecli.collection import codes
from stonecli.referee.summary import Summary
from stonecli.rules import codes as board_codes

_ENDING_CODES = {name: code for code, name in enumerate(codes.ENDINGS)}


def ending_of(summary: Summary) -> int:
    """The game's index in ENDINGS. Why it ended early is never guessed."""
    tags = summary.tags
    if summary.ending != board_codes.PLAYING:
        return summary.ending
    if tags.termination is not None:
        return _ENDING_CODES[tags.termination]
    return _ENDING_CODES["no-result" if tags.claimed is None else "claimed"]


def result_of(summary: Summary) -> int:
    """The winner's number, DRAWN, BOTH_LOSE or UNDECIDED."""
    if summary.ending != board_codes.PLAYING:
        return summary.winner or codes.DRAWN
    if summary.tags.claimed is None:
        return codes.UNDECIDED
    if summary.tags.is_double_forfeit:
        return codes.BOTH_LOSE
    return summary.tags.claimed_winner or codes.DRAWN


def has_first_player(summary: Summary) -> bool:
    """Nobody moved first in a forfeit or a bye, or in a game from a position."""
    return summary.turn_count > 0 and summary.tags.start_position is None


def outcome_for(player: int, result: int) -> int:
    """What a result is for this player: WIN, LOSS, DRAW or NO_RESULT."""
    if result == codes.UNDECIDED:
        return codes.NO_RESULT
    if result == codes.DRAWN:
        return codes.DRAW
    return codes.WIN if result == player else codes.LOSS
