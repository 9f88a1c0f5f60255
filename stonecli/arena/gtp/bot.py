"""Somebody's function from a game to a turn, as a GTP engine."""

import random
import traceback
from collections.abc import Callable

from stonecli.arena.gtp.server import Draw, GtpServer
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.turns import RESIGNATION, Turn
from stonecli.rules.variants import Options


class BotServer(GtpServer):
    """`serve_gtp`. Whatever the function does wrong, only that one command is refused."""

    def __init__(
        self, options: Options, draw: Draw, function: Callable[[Game], Turn | str], name: str | None
    ) -> None:
        if not callable(function):
            raise TypeError(f"a bot is a function from a Game to a turn, not {function!r}")
        own_name = getattr(function, "__name__", "")
        name = name or (own_name if own_name.isidentifier() else "bot")
        super().__init__(options, draw, _one_line(name))
        self._function = function

    def choose(self, seconds: float | None) -> Turn:
        game = self.game.copy()
        turn = self._ask_and_play(game)
        if turn != RESIGNATION and game.mid_turn:  # legal_turns() has Connect6's single stones
            turn = self._ask_and_play(game)  # which the game joins to the first
        return turn

    def set_seed(self, seed: int) -> None:
        random.seed(seed)

    def _ask_and_play(self, game: Game) -> Turn:
        try:
            answer = self._function(game.copy())
        except Exception as error:
            traceback.print_exc()  # the fault is in the author's code, so they need to see where
            raise ValueError(_one_line(f"{type(error).__name__}: {error}")) from None
        try:
            turn = game.rules.turn_named(answer) if isinstance(answer, str) else answer
            return RESIGNATION if turn == RESIGNATION else game.play(turn).turn
        except IllegalTurn as illegal:
            raise ValueError(f"illegal move: {illegal.message}") from None
        except TypeError:
            raise ValueError(_one_line(f"the bot returned {answer!r:.40}, not a turn")) from None


def _one_line(text: str) -> str:
    """A blank line would end the response, and the rest be taken for the next."""
    return " ".join(text.split())
