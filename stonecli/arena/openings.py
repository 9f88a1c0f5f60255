"""The turns with which a match's games begin: random ones, or those of a record."""

from random import Random
from typing import NamedTuple

from stonecli.engine.search.root import position_of
from stonecli.notation.record import Span
from stonecli.problems import Problem
from stonecli.referee.verdict import Verdict, outcome_phrase
from stonecli.rules.game import Game
from stonecli.rules.setups import Setup
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import Rules

OPENING_STONES = 4  # unless the settings say otherwise
OPENING_REACH = 3  # how far from the centre an opening's stones lie, where the rules allow


class RecordedOpening(NamedTuple):
    """An opening from a file, which may hold too many to keep a board for each."""

    rules: Rules
    turns: tuple[Turn, ...]
    start_position: Setup | None = None

    @classmethod
    def of(cls, game: Game) -> "RecordedOpening":
        """The game so far, in the lettering that GTP uses."""
        turns = tuple(played.turn for played in game.history)
        return cls(game.rules.lettered("skip-i"), turns, game.start_position)

    def game(self) -> Game:
        game = Game(self.rules, self.start_position)
        for turn in self.turns:
            game.play(turn)
        return game


def opening_problem(verdict: Verdict, over_gtp: bool) -> Problem | None:
    """Why two engines cannot play on from the end of a record, or None.

    `over_gtp` says that one of them is another program.
    """
    game, record = verdict.game, verdict.record
    if verdict.problems or game is None:
        return verdict.problems[0]
    if game.rules.players != 2:
        message = f"this game is for {game.rules.players} players, and a match is between two"
        return Problem("opening", message, record.line)
    if game.outcome:
        message = f"nothing is left to play: {outcome_phrase(game.rules, (), game.outcome)}"
        return record.moves[-1].span.problem("opening", message)
    position = record.find_tag("Position") or Span("", record.line, 1)
    if game.start_position and over_gtp:
        message = "GTP cannot set up a position, so only the built-in levels can play from one"
        return position.problem("opening", message)
    if game.mid_turn:
        end = record.moves[-1].span if record.moves else position
        return end.problem("short-turn", "it stops in the middle of a turn")
    return None


def random_opening(rules: Rules, rng: Random, turns: int | None = None) -> Game:
    """A game after so many random turns near the centre, or fewer if more would offer a win."""
    if turns is None:
        turns = OPENING_STONES // rules.turn_stones
    game, centre = Game(rules), rules.centre

    def remoteness(point: Point) -> int:
        return max(abs(point.column - centre.column), abs(point.row - centre.row), OPENING_REACH)

    points = rules.points()
    position = position_of(game)
    while len(game.history) < turns:
        rng.shuffle(points)
        points.sort(key=remoteness)
        legal = [point for point in points if not position.board.refusal(point.cell)]
        if not legal or len(legal) < game.stones_left:
            break
        game.play(Turn(tuple(sorted(legal[: game.stones_left]))))
        position = position_of(game)
        if position.is_over() or position.winning_move():
            game.undo()
            break
    return game
