"""How often the sequential test accepts the wrong bound, in simulated matches.

    python bench/sprt_errors.py [MATCHES]

Each match is between players who differ by exactly one of the bounds. `lopsided` is the share of
openings that the first player wins whoever they are, and `draws` that of the other games.
"""

import random
import sys
from itertools import product
from statistics import mean

from stonecli.arena.sprt import HIGH, LOW, Sprt

BOUNDS = (Sprt(0, 20), Sprt(0, 50), Sprt(-30, 30), Sprt(0, 100))
KINDS = ((0, 0), (0.6, 0), (0, 0.5))  # lopsided, draws


def simulated(test, elo, lopsided, draws, chance):
    """The bound that one match accepts, and the games that it takes."""
    share = (1 / (1 + 10 ** (-elo / 400)) - lopsided / 2) / (1 - lopsided)
    weights = (1 - share - draws / 2, draws, share - draws / 2)
    pairs = [0] * 5
    while not (accepted := test.accepted(pairs)):
        halves = 2 if chance.random() < lopsided else sum(chance.choices((0, 1, 2), weights, k=2))
        pairs[halves] += 1
    return accepted, 2 * sum(pairs)


def main():
    matches, chance = int(sys.argv[1]) if sys.argv[1:] else 400, random.Random(1)
    print("| bounds | lopsided | draws | wrongly high | wrongly low | mean games |")
    print("|---|---|---|---|---|---|")
    for test, (lopsided, draws) in product(BOUNDS, KINDS):
        rates, games = [], []
        for elo, wrong in ((test.low, HIGH), (test.high, LOW)):
            ends = [simulated(test, elo, lopsided, draws, chance) for _ in range(matches)]
            rates.append(f"{mean(accepted == wrong for accepted, _ in ends):.1%}")
            games += [count for _, count in ends]
        cells = [f"{test.low},{test.high}", f"{lopsided:.0%}", f"{draws:.0%}", *rates]
        print(f"| {' | '.join(cells)} | {mean(games):.0f} |", flush=True)


if __name__ == "__main__":
    main()
