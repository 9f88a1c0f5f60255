"""How hard the computer tries. Cheap to import, so that --help can list the levels."""

from typing import NamedTuple


class Effort(NamedTuple):
    nodes: int  # for one turn. Counting nodes, not seconds, lets a seed repeat a game
    depth: int  # turns that the estimate looks past its own; below 0, none at all
    proof_turns: int  # the longest forced win that it looks for, and guards against
    whim: int  # the most that chance adds to a turn's score
    oversight: float = 0  # how often it builds its own line without a glance at the other's


EFFORTS = {
    "1": Effort(nodes=200, depth=-1, proof_turns=1, whim=60, oversight=0.7),
    "2": Effort(nodes=200, depth=-1, proof_turns=1, whim=60, oversight=0.1),
    "3": Effort(nodes=1_000, depth=0, proof_turns=2, whim=90),
    "4": Effort(nodes=1_500, depth=1, proof_turns=3, whim=25),
    "5": Effort(nodes=4_000, depth=3, proof_turns=4, whim=16),
    "6": Effort(nodes=20_000, depth=5, proof_turns=6, whim=8),
    "7": Effort(nodes=120_000, depth=8, proof_turns=10, whim=4),
    "8": Effort(nodes=1_200_000, depth=40, proof_turns=20, whim=3),
}
PERFECT = "perfect"
LEVELS = (*EFFORTS, PERFECT)
