"""Level 8 against Debian's `pente` at its level 9, half the games from each side.

python bench/engine_pente.py [--games 100] [--minutes M] [--adjudicate] [--output games.txt]

The peer thinks for many seconds a move, so a hundred games take hours.
"""

import os
import pty
import re
import signal
import subprocess
import tempfile
import time
import tty
from random import Random

import click

import stonecli
from stonecli.engine.levels import LEVEL_SETTINGS
from stonecli.engine.player import choose_turn
from stonecli.engine.search.root import RootSearch
from stonecli.notation.spelling import POINT, turn_named
from stonecli.rules.game import Game
from stonecli.rules.variants import Options, configure

PEER = ["/usr/games/pente", "-noX11", "-nocurses", "-text"]
RULES = configure(Options(game="pente", tournament=True))
ITS_MOVE = re.compile(rf"Comp Lv9 \[.\] moved at ({POINT})\.")
NODES = LEVEL_SETTINGS["8"].nodes


class Peer:
    """The program reads two levels, 0 for a person, and then that person's points."""

    def __init__(self, seat, home):
        # It flushes its moves only to a terminal.
        screen, its_end = pty.openpty()
        tty.setraw(its_end)
        environment = {**os.environ, "HOME": home}
        self.process = subprocess.Popen(
            PEER,
            stdin=subprocess.PIPE,
            stdout=its_end,
            text=True,
            env=environment,
            cwd=home,
            process_group=0,
        )
        os.close(its_end)
        self.screen = os.fdopen(screen)
        self.send("9\n0" if seat == 1 else "0\n9")

    def send(self, text):
        print(text, file=self.process.stdin, flush=True)

    def turn(self):
        found = next(filter(None, map(ITS_MOVE.search, self.screen)))
        return turn_named(found[1])

    def close(self):
        os.killpg(self.process.pid, signal.SIGKILL)  # it thinks in a child process
        self.process.wait()
        self.screen.close()


def varied_turn(game, rng):
    """The peer's moves can't be dictated, so our first free stone is random, near the centre."""
    reach = 2 if game.to_move == 2 else 3
    centre = RULES.centre

    def near(point):
        return max(abs(point.column - centre.column), abs(point.row - centre.row)) <= reach

    return rng.choice([turn for turn in game.legal_turns() if near(turn.points[0])])


def play(number, home, times, adjudicate):
    """Plays one game, adding our CPU times to `times`. Returns it, our seat and the winner."""
    seat = 1 + number % 2
    game, peer = Game(RULES), Peer(3 - seat, home)
    try:
        while not game.outcome:
            if game.to_move != seat:
                game.play(peer.turn())
                continue
            if adjudicate and RootSearch(game, NODES).find_win(NODES // 3):
                return game, seat, seat
            if len(game.history) in (1, 2):
                turn = varied_turn(game, Random(number))
            else:
                started = time.process_time()
                turn = choose_turn(game, "8", number)
                times.append(time.process_time() - started)
            game.play(turn)
            if len(game.history) > 1:  # the peer places the centre stone itself, for either side
                peer.send(str(turn).lower())
    finally:
        peer.close()
    return game, seat, game.outcome.winner


@click.command(help=__doc__)
@click.option("--games", default=100)
@click.option("--minutes", default=float("inf"), help="Start no pair of games after this.")
@click.option("--output", type=click.File("w"))
@click.option("--adjudicate", is_flag=True, help="End a game at our proof of a forced win.")
def main(games, output, adjudicate, minutes):
    deadline = time.monotonic() + 60 * minutes
    points, times, openings = {1: 0.0, 2: 0.0}, [], set()
    for number in range(games):
        if number % 2 == 0 and time.monotonic() > deadline:
            games = number
            break
        with tempfile.TemporaryDirectory() as home:
            game, seat, winner = play(number, home, times, adjudicate)
        points[seat] += {seat: 1, None: 0.5}.get(winner, 0)
        openings.add(tuple(played.turn for played in game.history[:5]))
        click.echo(f"{number + 1}: seat {seat}, {len(game.history)} turns, {points}", err=True)
        if output:
            names = ["stones 8", "pente 9"] if seat == 1 else ["pente 9", "stones 8"]
            print(stonecli.write(game, players=names), file=output, flush=True)
    click.echo(
        f"{sum(points.values()):g} of {games}: {points[1]:g} moving first, {points[2]:g} second; "
        f"{len(openings)} different openings of five stones; "
        f"CPU a turn: mean {sum(times) / len(times):.2f} s, most {max(times):.2f} s"
    )


if __name__ == "__main__":
    main()
