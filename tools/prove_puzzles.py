"""Proves every shipped puzzle again, and exits with 1 if any fails.

python tools/prove_puzzles.py [GAME...] [--brute-force 2]

Each win is played out on a bare board against every defence, with the search only advising the
winner. A quicker win is ruled out by trying every turn there if it is short, and otherwise by the
exact search. All this is done on the position's mirror image, which has other hash keys and another
order of moves than the one that the puzzle was made from. Each solution is played through too.
"""

import sys
import time
from collections import Counter, defaultdict
from itertools import combinations

import click

from stonecli.engine.puzzles.puzzle import SHIPPED_GAMES, shipped_puzzles
from stonecli.engine.search.exact import ExactSearch
from stonecli.rules.codes import ACCEPTED, PLAYING
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.packed import pack_turn
from stonecli.rules.turns import Turn


class BruteForce:
    """Offers a board every turn that could be written, and lets it refuse the illegal ones."""

    def __init__(self, game):
        rules, points = game.rules, game.rules.points()
        turns = [Turn((point,)) for point in points]
        if rules.turn_stones == 2:
            turns += map(Turn, combinations(points, 2))
        if rules.replacing:
            turns += [Turn((point,), replaces=True) for point in points]
        self.moves = list(map(pack_turn, turns))
        self.board = game.starting_board()
        self.solver = game.to_move
        self.adviser = ExactSearch(game)
        self.orders = defaultdict(self.moves.copy)  # by player and turns, the last success first
        self.played_out = set()

    def wins(self, turns):
        """Whether the solver, to move, wins within so many turns."""
        return turns > 0 and self._some_move_succeeds(turns)

    def _some_move_succeeds(self, turns):
        """Whether the solver has a move that wins in time, or the defender one that stops that."""
        board = self.board
        attacking, log_size = board.mover == self.solver, board.log_size
        moves = self.orders[attacking, turns]
        turns -= attacking
        for move in moves:
            if board.play(move) != ACCEPTED:
                continue
            if board.ending != PLAYING:
                succeeds = (board.winner == self.solver) == attacking
            else:
                succeeds = turns > 0 and not self._some_move_succeeds(turns)
            board.rewind(log_size)
            if succeeds:
                moves.remove(move)
                moves.insert(0, move)
                return True
        return False

    def plays_out(self, turns):
        """As `wins`, but trying only the move that the search advises, against every defence."""
        board, log_size = self.board, self.board.log_size
        if turns == 1:
            return self.wins(1)
        question = board.full_key(), turns
        if question in self.played_out:
            return True
        move = self.adviser.winning_move(turns)
        if not move or board.play(move) != ACCEPTED:
            return False
        won = board.winner == self.solver or self._every_defence_loses(move, turns - 1)
        board.rewind(log_size)
        if won:
            self.played_out.add(question)
        return won

    def _every_defence_loses(self, attack, turns):
        board, log_size, position = self.board, self.board.log_size, self.adviser.position
        if turns == 1:
            return not self._some_move_succeeds(1)
        position.make(attack)
        lost = True
        for move in self.moves:
            if board.play(move) != ACCEPTED:
                continue
            if board.ending != PLAYING:
                lost = board.winner == self.solver
            else:
                position.make(move)
                lost = self.plays_out(turns)
                position.unmake(move)
            board.rewind(log_size)
            if not lost:
                break
        position.unmake(attack)
        return lost


def mirrored(puzzle):
    """A game at the mirror image of the puzzle's position."""

    def image(point):
        return point and point._replace(column=puzzle.rules.width - 1 - point.column)

    stones = tuple(tuple(map(image, own)) for own in puzzle.position.stones)
    replaced = tuple(map(image, puzzle.position.last_replaced))
    return Game(puzzle.rules, puzzle.position._replace(stones=stones, last_replaced=replaced))


def solution_fault(puzzle):
    """What is wrong with the puzzle's solution, or None."""
    game = puzzle.game()
    if len(puzzle.solution) != 2 * puzzle.win_in - 1:
        return f"the solution has {len(puzzle.solution)} turns"
    for index, turn in enumerate(puzzle.solution):
        try:
            game.play(turn)
        except IllegalTurn as illegal:
            return f"the solution is illegal: {illegal}"
        turns_left = puzzle.win_in - 1 - index // 2
        if index % 2 == 0 and not game.outcome and not ExactSearch(game).is_lost(turns_left):
            return f"the solution's {puzzle.rules.spell(turn)} does not win in time"
    if not game.outcome or game.outcome.winner != puzzle.position.to_move:
        return "the solution does not win"
    return None


def fault(puzzle, brute_force):
    """What is wrong with the puzzle, or None."""
    turns, game = puzzle.win_in, mirrored(puzzle)
    search, plain = ExactSearch(game), BruteForce(game)
    if not plain.plays_out(turns):
        return f"there is no win in {turns}"
    if (plain.wins if turns - 1 <= brute_force else search.winning_move)(turns - 1):
        return f"there is a win in {turns - 1}"
    return solution_fault(puzzle)


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(SHIPPED_GAMES))
@click.option("--brute-force", default=2, help="The longest win to rule out by brute force.")
def main(games, brute_force):
    failures = 0
    for name in games or SHIPPED_GAMES:
        proved = Counter()
        for number, puzzle in enumerate(shipped_puzzles(name), 1):
            if found := fault(puzzle, brute_force):
                click.echo(f"{name} puzzle {number}: {found}")
                failures += 1
            else:
                proved[puzzle.win_in] += 1
        click.echo(f"{name}: {proved.total()} proved; by length {dict(sorted(proved.items()))}")
    click.echo(f"{time.process_time():.0f} s of CPU")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
