"""How often a real game's win is proved before the winner's third-last turn.

python bench/engine_proofs.py PATH [--seconds 1] [--sample 30]

A sample of the proofs is then played out, through the referee's rules, against every defence.
Each is also followed to its end against one defence, to see that "wins in N" falls at every turn.
"""

import time
from collections import Counter
from random import Random

import click

from stonecli.batch.driver import Judged, judged_games
from stonecli.engine.analysis import analyse
from stonecli.engine.player import choose_turn
from stonecli.engine.search.root import UNLIMITED, RootSearch, turn_of
from stonecli.rules.game import Game
from stonecli.rules.packed import pack_turn
from stonecli.rules.variants import Options


def positions(path, turns_back):
    """Each won game, taken back to when its winner had so many turns still to play."""
    for event in judged_games([path], Options()):
        if isinstance(event, Judged) and event.verdict.winner:
            played = event.verdict.game
            game = Game(played.rules)
            for each in played.history[: 1 - 2 * turns_back]:
                game.play(each.turn)
            assert game.to_move == event.verdict.winner
            yield game


def play_out(game, search, turns):
    """How many games the proof holds. The search only suggests the winner's turns."""
    winner = game.to_move
    move = search.find_win(UNLIMITED, turns).move
    game.play(turn_of(move))
    search.position.make(move)
    if game.outcome:
        assert game.outcome.winner == winner
        games = 1
    else:
        assert turns > 1
        games = 0
    for defence in game.legal_turns():
        game.play(defence)
        assert not game.outcome
        search.position.make(pack_turn(defence))
        games += play_out(game, search, turns - 1)
        search.position.unmake(pack_turn(defence))
        game.undo()
    search.position.unmake(move)
    game.undo()
    return games


def follow(game, analysis, seconds):
    """Plays a proved win against level 4. Yields, at each turn, whether the win came nearer."""
    game = game.copy()
    while analysis.win_in and analysis.win_in > 1:
        game.play(analysis.best)
        game.play(choose_turn(game, "4", 0))
        announced, analysis = analysis.win_in, analyse(game, seconds)
        yield analysis.win_in is not None and analysis.win_in < announced


@click.command(help=__doc__)
@click.argument("path")
@click.option("--seconds", default=1.0)
@click.option("--sample", default=30)
@click.option("--turns-back", default=3)
def main(path, seconds, sample, turns_back):
    found, nearer, proofs = Counter(), Counter(), []
    for game in positions(path, turns_back):
        analysis = analyse(game, seconds)
        found[analysis.win_in or ("lost" if analysis.loss_in else "unproved")] += 1
        if analysis.win_in:
            proofs.append((game, analysis.win_in))
            nearer.update(follow(game, analysis, seconds))
    total = found.total()
    click.echo(f"{len(proofs):,} of {total:,} proved won ({len(proofs) / total:.1%})")
    click.echo(f"by turns to win: {dict(found.most_common())}; {time.process_time():.0f} s of CPU")
    click.echo(
        f"the win came nearer at {nearer[True]:,} of the {nearer.total():,} turns that followed"
    )
    # Each further turn multiplies the games to play out by some 330.
    short = [(game, turns) for game, turns in proofs if 2 <= turns <= 3]
    chosen = Random(1).sample(short, min(sample, len(short)))
    games = sum(play_out(game, RootSearch(game, 10**6), turns) for game, turns in chosen)
    lengths = dict(Counter(turns for _, turns in chosen))
    click.echo(f"{len(chosen)} proofs {lengths} held in all {games:,} games")


if __name__ == "__main__":
    main()
