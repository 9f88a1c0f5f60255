"""How a game ended, in the integers of `codes`. It is compiled.

The board's word counts, and the record's only where the board has none.
"""

from stonecli.collection import codes
from stonecli.fastpath.facts import GameFacts
from stonecli.rules import codes as board_codes

_ENDING_CODES = {name: code for code, name in enumerate(codes.ENDINGS)}


def ending_of(facts: GameFacts) -> int:
    """The game's index in ENDINGS. Why it ended early is never guessed."""
    tags = facts.tags
    if facts.ending != board_codes.PLAYING:
        return facts.ending
    if tags.termination is not None:
        return _ENDING_CODES[tags.termination]
    return _ENDING_CODES["no-result" if tags.claimed is None else "claimed"]


def result_of(facts: GameFacts) -> int:
    """The winner's number, DRAWN, BOTH_LOSE or UNDECIDED."""
    if facts.ending != board_codes.PLAYING:
        return facts.winner or codes.DRAWN
    if facts.tags.claimed is None:
        return codes.UNDECIDED
    if facts.tags.is_double_forfeit:
        return codes.BOTH_LOSE
    return facts.tags.claimed_winner or codes.DRAWN


def has_first_player(facts: GameFacts) -> bool:
    """Nobody moved first in a forfeit or a bye, or in a game from a position."""
    return facts.turn_count > 0 and facts.tags.start_position is None


def outcome_for(player: int, result: int) -> int:
    """What a result is for this player: WIN, LOSS, DRAW or NO_RESULT."""
    if result == codes.UNDECIDED:
        return codes.NO_RESULT
    if result == codes.DRAWN:
        return codes.DRAW
    return codes.WIN if result == player else codes.LOSS
