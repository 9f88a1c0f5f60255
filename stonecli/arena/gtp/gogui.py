"""GoGui's `gogui-rules_*` commands, by which it shows a game other than Go.

Each takes the game, and the number of the player who is black.
"""

from collections.abc import Callable

from stonecli.rules.game import Game
from stonecli.rules.turns import Point


def _game_id(game: Game, black: int) -> str:
    """GoGui asks for one capitalised word."""
    return game.rules.id.replace("-", "").capitalize()


def _board_size(game: Game, black: int) -> str:
    width, height = game.rules.width, game.rules.height
    return str(width) if width == height else f"{width} {height}"


def _board(game: Game, black: int) -> str:
    rules, stones = game.rules, game.stones()
    signs = {None: ".", black: "X", 3 - black: "O"}
    return "\n".join(
        " ".join(signs[stones.get(Point(column, row))] for column in range(rules.width))
        for row in reversed(range(rules.height))
    )


def _captured_count(game: Game, black: int) -> str:
    """The stones that black has taken, and then those that white has."""
    counts = game.captured if black == 1 else reversed(game.captured)
    return " ".join(map(str, counts))


def _side_to_move(game: Game, black: int) -> str:
    return "black" if game.to_move == black else "white"


def _legal_moves(game: Game, black: int) -> str:
    """GoGui plays a stone at a time, and takes an empty list for the end of the game."""
    rules = game.rules
    turns = (turn for turn in game.legal_turns() if rules.has_whole_pairs or len(turn.points) == 1)
    return " ".join(map(rules.spell, turns))


def _final_result(game: Game, black: int) -> str:
    outcome = game.outcome
    if outcome is None:
        return "The game is not over."
    if outcome.winner is None:
        return f"Draw ({outcome.how})."
    return f"{'Black' if outcome.winner == black else 'White'} wins ({outcome.how})."


RULES_COMMANDS: dict[str, Callable[[Game, int], str]] = {
    "gogui-rules_game_id": _game_id,
    "gogui-rules_board_size": _board_size,
    "gogui-rules_board": _board,
    "gogui-rules_captured_count": _captured_count,
    "gogui-rules_side_to_move": _side_to_move,
    "gogui-rules_legal_moves": _legal_moves,
    "gogui-rules_final_result": _final_result,
}
