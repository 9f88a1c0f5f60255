"""`--level perfect` as Red: half the games against random turns, half against the levels.

python bench/engine_perfect.py [--games 1000]
"""

import time
from collections import Counter
from random import Random

import click

import stonecli
from stonecli.engine.perfect import WIN_IN
from stonecli.engine.player import choose_turn

# In a hundred engine games, so many are each level's. The strongest cost the most to play.
SHARES = {"1": 8, "2": 12, "3": 18, "4": 20, "5": 20, "6": 14, "7": 6, "8": 2}
DEFENDERS = list(Counter(SHARES).elements())


def defence(game, number, rng):
    # An engine's first reply is random in half its games, or they would all be much alike.
    if number % 2 == 0 or (len(game.history) == 1 and rng.random() < 0.5):
        return rng.choice(list(game.legal_turns()))
    return choose_turn(game, DEFENDERS[number // 2 % len(DEFENDERS)], number)


@click.command(help=__doc__)
@click.option("--games", default=1000)
def main(games):
    lengths, times, different = Counter(), [], set()
    for number in range(games):
        game, rng = stonecli.new_game(repetition=True), Random(number)
        while not game.outcome and len(game.history) < 2 * WIN_IN:
            if game.to_move == 2:
                game.play(defence(game, number, rng))
                continue
            started = time.process_time()
            game.play(choose_turn(game, "perfect", number))
            times.append(time.process_time() - started)
        won = game.outcome and game.outcome.winner == 1
        lengths[(len(game.history) + 1) // 2 if won else 0] += 1
        different.add(tuple(game.history))
    click.echo(f"won within 8 turns: {games - lengths[0]} of {games} ({len(different)} different)")
    click.echo(f"by Red's turns: {dict(sorted(lengths.items()))}")
    click.echo(f"CPU a turn: mean {sum(times) / len(times):.3f} s, most {max(times):.2f} s")


if __name__ == "__main__":
    main()
