"""Puzzles from a game's own positions: the forced wins that its players missed."""

import math
from collections.abc import Callable, Iterator, Sequence

from stonecli.engine.puzzles.puzzle import Puzzle
from stonecli.engine.review import MISSED_WIN, review
from stonecli.engine.search.exact import ExactSearch
from stonecli.engine.search.root import stalled_turns, turn_of
from stonecli.rules.game import Game
from stonecli.rules.turns import Played

LONGEST_FAIR_WIN = 5
PROVING_SECONDS = 5.0  # for each puzzle


def missed_wins(
    game: Game, seconds: float, on_turn: Callable[[], object] = lambda: None
) -> Iterator[tuple[int, Puzzle]]:
    """The number, from 1, of each turn that missed a short forced win, and that win as a puzzle.

    `seconds` and `on_turn` are as for `review`. A game for more than two has no puzzles.
    """
    if game.rules.players > 2:
        return
    replay = Game(game.rules, game.start_position)
    seen = set()
    for mistake in review(game, seconds, on_turn):
        if mistake.kind != MISSED_WIN or mistake.win_in > LONGEST_FAIR_WIN:
            continue
        index = mistake.turn - 1
        replay.play_all([played.turn for played in game.history[len(replay.history) : index]])
        if replay.key in seen or replay.mid_turn or _may_draw_by_repetition(replay):
            continue
        puzzle = puzzle_at(replay, mistake.win_in, PROVING_SECONDS)
        if puzzle and _was_missed(puzzle, game.history[index:]):
            seen.add(replay.key)
            yield mistake.turn, puzzle


def puzzle_at(game: Game, most_turns: int, seconds: float = math.inf) -> Puzzle | None:
    """The game's position as a puzzle, if its quickest win is established within both limits.

    The win is proved from the position alone, which has no opening rule and no past to repeat.
    """
    rules = game.rules._replace(repetition=False)
    position = game.setup()
    search = ExactSearch(Game(rules, position), seconds)
    line = search.quickest_line(most_turns)
    if not line or search.stopped:
        return None
    return Puzzle(rules, position, (len(line) + 1) // 2, tuple(map(turn_of, line)))


def _may_draw_by_repetition(game: Game) -> bool:
    since_last_stone = game.history[len(game.history) - stalled_turns(game) :]
    return game.rules.repetition and any(played.occurrence > 1 for played in since_last_stone)


def _was_missed(puzzle: Puzzle, history: Sequence[Played]) -> bool:
    """Whether the turn that the history starts with is proved not to solve the puzzle.

    A review knows only that it found no win after that turn.
    """
    game = puzzle.game()
    for played in history:
        game.play(played.turn)
        if not game.mid_turn:
            break
    if game.outcome:
        return game.outcome.winner != puzzle.position.to_move
    search = ExactSearch(game, PROVING_SECONDS)
    return not (game.mid_turn or search.is_lost(puzzle.win_in - 1) or search.stopped)
