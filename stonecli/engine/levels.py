"""How hard the computer tries at each level. Cheap to import, so that --help can list them."""

from typing import NamedTuple

from stonecli.rules.variants import FIVE_STONES, Rules


class LevelSettings(NamedTuple):
    """The limits on one level's search, and the mistakes that it makes on purpose."""

    nodes: int  # for one turn. Counting nodes, not seconds, lets a seed repeat a game
    depth: int  # plies that the estimate looks past its own move; below 0, not even captures
    proof_turns: int  # the longest forced win that it looks for, and guards against
    noise: int  # the most that is added at random to a move's score
    blunder_rate: float = 0  # how often it builds its own lines and ignores the opponent's
    sets_traps: bool = False  # whether, when behind, it plays for the opponent's mistakes


LEVEL_SETTINGS = {
    "1": LevelSettings(nodes=200, depth=-1, proof_turns=1, noise=60, blunder_rate=0.7),
    "2": LevelSettings(nodes=200, depth=-1, proof_turns=1, noise=60, blunder_rate=0.1),
    "3": LevelSettings(nodes=1_000, depth=0, proof_turns=2, noise=90),
    "4": LevelSettings(nodes=1_500, depth=1, proof_turns=3, noise=25),
    "5": LevelSettings(nodes=4_000, depth=3, proof_turns=4, noise=16),
    "6": LevelSettings(nodes=20_000, depth=5, proof_turns=6, noise=8),
    "7": LevelSettings(nodes=120_000, depth=8, proof_turns=10, noise=4),
    "8": LevelSettings(nodes=1_200_000, depth=40, proof_turns=20, noise=3),
}
# In their place, where a game has a network. It sees so much more that fewer nodes will do. The
# lower levels go without it, to stay within a person's reach.
NETWORK_SETTINGS = {
    "7": LevelSettings(nodes=1_000, depth=5, proof_turns=10, noise=500),
    "8": LevelSettings(nodes=1_000_000, depth=40, proof_turns=20, noise=4, sets_traps=True),
}
STRONGEST = "8"
PERFECT = "perfect"  # follows Red's forced win in Five Stones, and is otherwise the strongest
LEVELS = (*LEVEL_SETTINGS, PERFECT)
DESCRIPTIONS = {
    "1": "For a first game: it overlooks most threats.",
    "2": "A beginner: it blocks what it sees at once.",
    "3": "Casual: it sees a win two turns away.",
    "4": "Careful: it thinks about your reply.",
    "5": "A club player: it plans four turns ahead.",
    "6": "Strong: it finds long forcing wins.",
    "7": "Very strong: it seldom lets a chance go.",
    "8": "As strong as it can be in a second or so.",
    PERFECT: "It cannot be beaten: Red wins within eight turns.",
}


def is_solved(rules: Rules) -> bool:
    """Whether `perfect` knows the first player's win from the empty board."""
    return rules._replace(repetition=False) == FIVE_STONES


def require_level(level: str) -> str:
    """The level, or ValueError if it is none of the LEVELS."""
    if level not in LEVELS:
        raise ValueError(f"the levels are {', '.join(LEVELS)}")
    return level
