"""Makes the shipped puzzles again, from games between the engine's levels.

python tools/make_puzzles.py [GAME...] [--seed 1]

Nothing here reads the clock, so a seed gives the same files, as long as the engine is compiled.
After the lessons, puzzles go by the length of the win, then by how many turns the engine would
think of before the first that wins, then by the stones on the board.
"""

from collections import Counter
from collections.abc import Callable
from itertools import count, islice
from random import Random
from typing import NamedTuple

import click

from stonecli.arena.openings import random_opening
from stonecli.engine.player import choose_turn
from stonecli.engine.puzzles.missed import puzzle_at
from stonecli.engine.puzzles.puzzle import HEADING, SHIPPED_GAMES, puzzle_file, write_puzzle
from stonecli.engine.search.exact import ExactSearch
from stonecli.engine.search.root import RootSearch, turn_of
from stonecli.engine.threats import OPEN_FOUR, WIN, threats
from stonecli.rules.game import Game
from stonecli.rules.packed import pack_turn
from stonecli.rules.symmetry import symmetries_of
from stonecli.rules.turns import Point
from stonecli.rules.variants import GAMES

# By the length of the win: how many puzzles for each colour, and the most stones in one.
WANTED = {
    "five-stones": {1: (6, 16), 2: (12, 18), 3: (13, 22), 4: (11, 26), 5: (9, 28), 6: (5, 28)},
    "dragon-stones": {1: (5, 20), 2: (12, 26), 3: (16, 32), 4: (14, 40), 5: (9, 40)},
}
MOST_ANSWERS = 2  # first turns that win in time
LEVELS, LESSON_LEVELS = "3456", "1234"
LESSON_GAMES = 600  # or more, until each lesson has a puzzle
LONGEST_LESSON = 3
LONGEST_GAME, CLOSING_TURNS = 70, 13
FINDING_NODES = 20_000


class Lesson(NamedTuple):
    text: str
    is_needed: Callable  # given a puzzle and its answers


def needs_two_stones(puzzle, answers):
    return puzzle.win_in == 1 and all(len(turn.points) == 2 for turn in answers)


def needs_replacing(puzzle, answers):
    return puzzle.win_in == 1 and all(turn.replaces for turn in answers)


def needs_two_threats(puzzle, answers):
    placing = not any(turn.replaces for turn in answers)
    return puzzle.win_in == 2 and placing and wins_without_stalemate(puzzle)


def needs_stalemate_trap(puzzle, answers):
    just_lost = puzzle.position.last_replaced[2 - puzzle.position.to_move]
    retaking = all(turn.points == (just_lost,) for turn in answers)
    return retaking and not wins_without_stalemate(puzzle)


def needs_line(puzzle, answers):
    return puzzle.win_in == 1 and endings(puzzle, answers) == {"line"}


def needs_capture(puzzle, answers):
    return puzzle.win_in == 1 and endings(puzzle, answers) == {"captures"}


def needs_open_four(puzzle, answers):
    open_fours = threat_points(puzzle.game(), puzzle.position.to_move, OPEN_FOUR)
    return puzzle.win_in == 2 and all(turn.points[0] in open_fours for turn in answers)


def needs_breaking_a_four(puzzle, answers):
    """The opponent threatens five at two points, so no block helps. Every answer captures."""
    game, solver = puzzle.game(), puzzle.position.to_move
    opponent = 3 - solver
    fives = threat_points(game, opponent, WIN)
    if puzzle.win_in == 1 or len(fives) < 2 or game.captured[opponent - 1] > 6:
        return False
    return all(
        turn.points[0] not in fives and puzzle.game().play(turn).captured for turn in answers
    )


LESSONS = {
    "five-stones": [
        Lesson(
            "A turn places two stones, on any empty cells. "
            "Five in a row wins: across, down or diagonally.",
            needs_two_stones,
        ),
        Lesson(
            "Instead of placing two stones, you may replace one of your opponent's with your own.",
            needs_replacing,
        ),
        Lesson(
            "One threat to win is always stopped by replacing a stone. "
            "Make two that no single turn can stop.",
            needs_two_threats,
        ),
        Lesson(
            "Whoever replaces on the same cell twice running loses by stalemate. "
            "Your opponent has just replaced a stone.",
            needs_stalemate_trap,
        ),
    ],
    "dragon-stones": [
        Lesson(
            "A turn places one stone, on any empty point. "
            "Five in a row wins: across, down or diagonally.",
            needs_line,
        ),
        Lesson(
            "Trap exactly two enemy stones in a row between two of yours to capture them. "
            "Five pairs win, and you have four.",
            needs_capture,
        ),
        Lesson(
            "An open four is four in a row with both ends empty. One stone cannot block both ends.",
            needs_open_four,
        ),
        Lesson(
            "Your opponent's four cannot be blocked. "
            "But a stone of it can be captured, as one of a pair in another direction.",
            needs_breaking_a_four,
        ),
    ],
}


def wins_without_stalemate(puzzle):
    game = Game(puzzle.rules._replace(stalemate=False), puzzle.position)
    return bool(ExactSearch(game).winning_move(puzzle.win_in))


def threat_points(game, player, kind):
    return {each.point for each in threats(game) if (each.player, each.kind) == (player, kind)}


def endings(puzzle, answers):
    found = set()
    for turn in answers:
        game = puzzle.game()
        game.play(turn)
        found.add(game.outcome.how)
    return found


def closing_positions(rules, levels, rng):
    """A new game, taken back a turn at a time, and where each of those positions comes from."""
    players, seed = rng.choices(levels, k=2), rng.getrandbits(32)
    game = random_opening(rules, rng)
    while not game.outcome and len(game.history) < LONGEST_GAME:
        game.play(choose_turn(game, players[game.to_move - 1], seed))
    for _ in range(min(CLOSING_TURNS, len(game.history) - 3)):
        game.undo()
        origin = f"level {players[0]} against level {players[1]}, turn {len(game.history) + 1}"
        yield game.copy(), origin


def likely_length(game, most_turns):
    """The length of the win that a brief search finds, or None."""
    proof = RootSearch(game, FINDING_NODES).find_win(FINDING_NODES, most_turns)
    return proof and proof.turns


def answers_to(puzzle):
    """The first turns that win in time, by their places among the engine's, if they are few."""
    search = ExactSearch(puzzle.game())
    position, turns = search.position, puzzle.win_in - 1
    # `moves` offers only one win in one.
    moves = search.moves() if turns else map(pack_turn, safe_turns(puzzle.game()))

    def wins(move):
        position.make(move)
        if position.is_over():
            won = position.board.winner == puzzle.position.to_move
        elif turns <= 3:
            won = search.is_lost(turns)
        else:  # ruling out the quiet attacks too would take minutes
            won = search.prove_at_full_width(False, turns)
        position.unmake(move)
        return won

    found = ((place, turn_of(move)) for place, move in enumerate(moves) if wins(move))
    answers = dict(islice(found, MOST_ANSWERS + 1))
    return answers if len(answers) <= MOST_ANSWERS else {}


def safe_turns(game):
    """The legal turns, but for the one that loses by stalemate, which a search cannot make."""
    return [turn for turn in game.legal_turns() if turn.points != (game.stalemating_point(),)]


def stones_in(puzzle):
    return len(puzzle.position.owners())


def shape_of(puzzle):
    """What is the same when a position is turned, mirrored or shifted, or its colours swapped."""
    symmetries = symmetries_of(puzzle.rules.width, puzzle.rules.height)
    solver, shapes = puzzle.position.to_move, []
    for symmetry in range(symmetries.count):
        stones = [
            (*Point.at(symmetries.cell_image(point.cell, symmetry)), owner == solver)
            for point, owner in puzzle.position.owners().items()
        ]
        left, bottom, _ = map(min, zip(*stones, strict=True))
        shapes.append(sorted((column - left, row - bottom, own) for column, row, own in stones))
    return tuple(min(shapes))


def lesson_puzzles(rules, rng):
    """For each lesson, the shortest and then the barest puzzle that needs it."""
    lessons, best = LESSONS[rules.id], {}
    for games in count():
        if games >= LESSON_GAMES and len(best) == len(lessons):
            break
        for game, origin in closing_positions(rules, LESSON_LEVELS, rng):
            length = likely_length(game, LONGEST_LESSON)
            if not length or not (puzzle := puzzle_at(game, length)):
                continue
            size = puzzle.win_in, stones_in(puzzle)
            # One answer is a cheap first test, and finding them all is not.
            likely = [
                lesson
                for lesson in lessons
                if (lesson not in best or size < best[lesson][0])
                and lesson.is_needed(puzzle, puzzle.solution[:1])
            ]
            answers = list(answers_to(puzzle).values()) if likely else []
            for lesson in likely:
                if answers and lesson.is_needed(puzzle, answers):
                    best[lesson] = size, puzzle._replace(lesson=lesson.text, origin=origin)
    return [best[lesson][1] for lesson in lessons]


def graded_puzzles(rules, rng, shapes):
    """The WANTED puzzles, easy to hard. A game gives only one, since each gives away the next."""
    wanted = WANTED[rules.id]
    lacking = Counter({(turns, player): wanted[turns][0] for turns in wanted for player in (1, 2)})
    graded = []
    while lacking.total():
        for game, origin in reversed(list(closing_positions(rules, LEVELS, rng))):
            lengths = [turns for turns in wanted if lacking[turns, game.to_move]]
            length = lengths and likely_length(game, max(lengths))
            if length not in lengths or len(game.stones()) > wanted[length][1]:
                continue
            # With one stone a turn, a threat to be met leaves no first turn to find.
            if rules.turn_stones == 1 and length > 1 and threat_points(game, 3 - game.to_move, WIN):
                continue
            puzzle = puzzle_at(game, length)
            if puzzle.win_in != length or shape_of(puzzle) in shapes:
                continue
            if answers := answers_to(puzzle):
                shapes.add(shape_of(puzzle))
                lacking[length, game.to_move] -= 1
                difficulty = length, min(answers) if length > 1 else 0, stones_in(puzzle)
                graded.append((difficulty, puzzle._replace(origin=origin)))
                break
    return [puzzle for _, puzzle in sorted(graded, key=lambda pair: pair[0])]


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(SHIPPED_GAMES))
@click.option("--seed", default=1)
def main(games, seed):
    for name in games or SHIPPED_GAMES:
        rules = GAMES[name]
        puzzles = lesson_puzzles(rules, Random(f"lessons {seed}"))
        puzzles += graded_puzzles(rules, Random(f"graded {seed}"), set(map(shape_of, puzzles)))
        lines = [HEADING, *map(write_puzzle, puzzles)]
        puzzle_file(name).write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
        click.echo(f"{name}: {len(puzzles)} puzzles")


if __name__ == "__main__":
    main()
