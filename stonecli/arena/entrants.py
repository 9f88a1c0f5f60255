"""The two kinds of player in a match: a built-in level, and a program that speaks GTP."""

import math
import os
import shlex
from contextlib import suppress
from typing import Protocol

from stonecli.arena.gtp.arguments import read_vertex, write_game
from stonecli.arena.gtp.client import (
    CommandRefused,
    EngineFailure,
    EngineTimeout,
    GtpClient,
    NotATurn,
    SpeaksGomocup,
)
from stonecli.engine.levels import LEVELS
from stonecli.engine.player import choose_turn_within
from stonecli.notation.tags import player_name
from stonecli.rules.game import Game
from stonecli.rules.turns import Turn
from stonecli.rules.variants import Rules
from stonecli.words import quoted

SETUP_SECONDS = 20.0  # for a program to start, and for each command that is not a move
PIPE_SECONDS = 0.25  # added to a move's limit, for the time that a message takes
QUIT_SECONDS = 2.0
LONGEST_NAME = 40
_COLOURS = {1: "black", 2: "white"}  # in GTP, black moves first


class Entrant(Protocol):
    """One side of a match. `begin` and `turn` raise EngineFailure to forfeit the game."""

    entry: str  # its level or command line
    name: str

    def begin(self, rules: Rules, seed: int) -> None:
        """Gets ready for a new game."""

    def turn(self, game: Game) -> Turn:
        """Its turn in the game, which the match has yet to check, or RESIGNATION."""

    def close(self, failed: bool = False) -> None:
        """Ends any program that it runs, at once if that has `failed`. `begin` starts it again."""


def entrant_for(text: str, seconds: float) -> Entrant:
    """The entrant that a level or a command line names, with so many seconds for each move.

    Raises ValueError if the text is no level, and cannot be run or does not speak GTP.
    """
    return LevelEntrant(text, seconds) if text in LEVELS else ProgramEntrant(text, seconds)


class LevelEntrant:
    """The computer player, in this process."""

    def __init__(self, level: str, seconds: float) -> None:
        self.entry = self.name = f"level {level}"
        self._level = level
        self._seconds = seconds
        self._seed = 0

    def begin(self, rules: Rules, seed: int) -> None:
        self._seed = seed

    def turn(self, game: Game) -> Turn:
        return choose_turn_within(game, self._level, self._seed, self._seconds)

    def close(self, failed: bool = False) -> None:
        pass


class ProgramEntrant:
    """Another program, asked for its turns in GTP."""

    def __init__(self, command: str, seconds: float) -> None:
        self.entry = self.name = command
        self._seconds = seconds
        self._told = 0  # how many turns of this game the program knows
        try:
            self._command = _split_command(command)
            self._client: GtpClient | None = GtpClient(self._command or [""])
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            if os.path.isfile(command):
                reason = f'{reason}. A script is entered with what runs it, as "python bot.py"'
            raise ValueError(
                f"{quoted(command, 80)} is not a level ({LEVELS[0]} to {', '.join(LEVELS[-2:])}), "
                f"and can't be run as a command: {reason}"
            ) from None
        self._require_gtp()
        self.name = self._given_name() or command

    def _require_gtp(self) -> None:
        """Raises ValueError for a program that would lose every game by never answering in GTP."""
        try:
            self._offer("protocol_version")
        except (SpeaksGomocup, EngineTimeout) as failure:
            self.close(failed=True)
            raise ValueError(f"{quoted(self.name, 80)} does not speak GTP: it {failure}") from None
        except EngineFailure:  # a crash costs no time, and forfeits a game if it comes again
            self.close(failed=True)

    def _given_name(self) -> str | None:
        """What the program calls itself, on one line, if it is running and will say."""
        try:
            return player_name(self._ask("name")[:LONGEST_NAME]) if self._client else None
        except CommandRefused:
            return None
        except EngineFailure:
            self.close(failed=True)
            return None

    def _ask(self, command: str, seconds: float | None = None) -> str:
        try:
            self._client = self._client or GtpClient(self._command)
        except OSError as error:
            raise EngineFailure(f"could not be started again: {error.strerror}") from None
        return self._client.ask(command, seconds or SETUP_SECONDS)

    def _offer(self, command: str) -> None:
        """Sends a command that the program is free to refuse."""
        with suppress(CommandRefused):
            self._ask(command)

    def begin(self, rules: Rules, seed: int) -> None:
        self._told = 0
        try:
            self._ask(f"stones-game {write_game(rules)}")
        except CommandRefused:
            # An engine written for one game needs no extension to play it.
            square = rules.width == rules.height
            size = rules.width if square else f"{rules.width} {rules.height}"
            self._ask(f"boardsize {size}")
        self._ask("clear_board")
        self._offer(f"stones-seed {seed}")
        # GTP counts whole seconds, so a finer limit is offered only after a whole one.
        whole_seconds = max(math.floor(self._seconds), 1)
        self._offer(f"time_settings 0 {whole_seconds} 1")
        if self._seconds != whole_seconds:
            self._offer(f"time_settings 0 {self._seconds:g} 1")

    def turn(self, game: Game) -> Turn:
        for played in game.history[self._told :]:
            self._ask(f"play {_COLOURS[played.player]} {game.rules.spell(played.turn)}")
        self._told = len(game.history) + 1
        answer = self._ask(f"genmove {_COLOURS[game.to_move]}", self._seconds + PIPE_SECONDS)
        try:
            return read_vertex(answer)
        except ValueError:
            raise NotATurn(f"answered {quoted(answer)}, which is not a turn") from None

    def close(self, failed: bool = False) -> None:
        client, self._client = self._client, None
        if client:
            client.close(0 if failed else QUIT_SECONDS)


def _split_command(command: str) -> list[str]:
    if os.name == "nt":  # where a backslash is part of a path, and escapes nothing
        return [word.strip('"') for word in shlex.split(command, posix=False)]
    return shlex.split(command)
