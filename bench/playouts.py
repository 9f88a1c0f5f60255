"""Turns a second of CPU time in random playouts, beside python-chess in the same loop.

python bench/playouts.py [--seconds 1] [--runs 5]

Each turn is `random.choice` of a list of all the legal ones. The games take turns to run, and
each is given its best run. Needs the compiled core and python-chess.
"""

import random
import time
from functools import partial

import chess
import click

import stonecli

LONGEST_GAME = 200  # turns. Chess is only asked for its moves, so some games would never end


def playout(name):
    game = stonecli.new_game(name)
    while len(game.history) < LONGEST_GAME and (turns := list(game.legal_turns())):
        game.play(random.choice(turns))
    return len(game.history)


def chess_playout():
    board = chess.Board()
    while len(board.move_stack) < LONGEST_GAME and (moves := list(board.legal_moves)):
        board.push(random.choice(moves))
    return len(board.move_stack)


def turns_a_second(play, seconds):
    random.seed(0)
    turns, started = 0, time.process_time()
    while (spent := time.process_time() - started) < seconds:
        turns += play()
    return turns / spent


@click.command(help=__doc__)
@click.option("--seconds", default=1.0)
@click.option("--runs", default=5)
def main(seconds, runs):
    games = {"python-chess": chess_playout}
    games |= {name: partial(playout, name) for name in ("five-stones", "pente")}
    best = dict.fromkeys(games, 0)
    for _ in range(runs):
        for name, play in games.items():
            best[name] = max(best[name], turns_a_second(play, seconds))
    for name, rate in best.items():
        click.echo(f"{name:14} {rate:9,.0f} turns/s {rate / best['python-chess']:6.2f}x")


if __name__ == "__main__":
    main()
