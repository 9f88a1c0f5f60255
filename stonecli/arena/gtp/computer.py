"""The computer player as a GTP engine."""

from stonecli.arena.gtp.server import Draw, GtpServer
from stonecli.engine.levels import require_level
from stonecli.engine.player import choose_turn_within
from stonecli.rules.turns import Turn
from stonecli.rules.variants import Options
from stonecli.version import VERSION


class ComputerServer(GtpServer):
    """`stones engine`."""

    def __init__(self, options: Options, draw: Draw, level: str, seed: int) -> None:
        super().__init__(options, draw, "stones", VERSION)
        self._level = level
        self._seed = seed
        self.commands["stones-level"] = self._stones_level

    def choose(self, seconds: float | None) -> Turn:
        return choose_turn_within(self.game, self._level, self._seed, seconds)

    def set_seed(self, seed: int) -> None:
        self._seed = seed

    def _stones_level(self, level: str | None = None) -> str:
        self._level = require_level(level or self._level)
        return self._level
