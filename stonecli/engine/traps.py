"""Chooses a move in a position that best play would lose, by what the opponent is likely to play.

There a deeper search does not help: it only finds that every move loses, and puts off the end.
"""

import math
from collections.abc import Callable, Iterable
from itertools import islice

from stonecli.engine.analysis import MAX_DEPTH
from stonecli.engine.search.root import RootSearch

BEHIND = -300  # a score below this calls for a trap. It is about one chance in four
LEAST_DEPTH = 8  # behind that score. With less, time is too short or the loss too plain to see
MOVES_SCORED, MOVES_TRIED = 12, 6
# Shares of a turn's nodes and time: to learn that it is behind, and then for each move.
FIRST_SHARE, SCORING_SHARE, REPLY_SHARE, SEQUEL_SHARE = 0.22, 0.015, 0.045, 0.055
# Against a player who errs, this score is an even chance, and each step multiplies the odds by e.
EVEN_SCORE, SCORE_STEP = -400, 200


def trickiest_move(
    search: RootSearch, moves: Iterable[int], likely_reply: Callable[[int], int]
) -> int:
    """The move with the best chances, if the best reply and the likely one are equally probable.

    `moves` come best first. `likely_reply` answers one of them, within REPLY_SHARE of the time.
    """
    spent = FIRST_SHARE

    def chance(choices: dict[int, int], share: float) -> float:
        nonlocal spent
        spent += share
        best = search.until(spent).estimate(choices, int(share * search.expected_nodes), MAX_DEPTH)
        return _chance(best.score) if best.depth else 0  # no trust in what was never searched

    against_best = {move: chance({move: 0}, SCORING_SHARE) for move in islice(moves, MOVES_SCORED)}
    tried = sorted(against_best, key=against_best.__getitem__, reverse=True)[:MOVES_TRIED]
    position = search.position
    merits = {}
    for move in tried:
        merits[move] = against_best[move]
        position.make(move)
        if not position.is_over():
            reply = likely_reply(move)
            spent += REPLY_SHARE
            position.make(reply)
            if not position.is_over():
                merits[move] += chance(search.root_moves(), SEQUEL_SHARE)
            position.unmake(reply)
        position.unmake(move)
    return max(merits, key=merits.__getitem__)


def _chance(score: int) -> float:
    return (1 + math.tanh((score - EVEN_SCORE) / SCORE_STEP / 2)) / 2
