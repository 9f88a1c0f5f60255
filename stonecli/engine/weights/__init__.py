"""The shipped networks, and which games they play. tools/learn_weights.py writes the files."""

import json
from functools import cache
from pathlib import Path

from stonecli.engine.search.network import Network, Weights
from stonecli.rules.variants import Rules

# By the most stones that one capture takes. The other rules of a family change little of its play.
TRAINED_GAMES = {2: "pente", 3: "keryo"}


def network_for(rules: Rules) -> Network | None:
    """The network for a game, or None if it has no captures."""
    game = TRAINED_GAMES.get(rules.longest_capture)
    return _network(game) if game else None


def weights_file(game: str) -> Path:
    return Path(__file__).with_name(f"{game}.json")


def read_weights(path: Path) -> Weights:
    weights: Weights = json.loads(path.read_bytes())
    return weights


@cache
def _network(game: str) -> Network:
    return Network(read_weights(weights_file(game)))
