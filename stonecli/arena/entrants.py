"""The two kinds of player in a match: a built-in level, and a program that speaks GTP."""

import math
import os
import shlex
from contextlib import suppress
from typing import Protocol

from stonecli.arena.gtp.client import Client, EngineFailure, Refused
from stonecli.arena.gtp.words import game_words, read_vertex
from stonecli.engine.levels import LEVELS
from stonecli.engine.player import choose_turn_within
from stonecli.rules.game import Game
from stonecli.rules.turns import RESIGNATION, Turn
from stonecli.rules.variants import Rules
from stonecli.words import quoted

SETUP_SECONDS = 20.0  # for a program to start, and for each command that is not a move
PIPE_SECONDS = 0.25  # added to a move's limit, for the time that a message takes
_COLOURS = {1: "black", 2: "white"}  # in GTP, black moves first


class Entrant(Protocol):
    """`begin` and `turn` raise EngineFailure to forfeit the game."""

    name: str

    def begin(self, rules: Rules, seed: int) -> None: ...

    def turn(self, game: Game) -> Turn: ...

    def close(self, failed: bool = False) -> None: ...


def entrant(text: str, seconds: float) -> Entrant:
    """A level or a command line, with a limit for each move. ValueError if it can't play."""
    return Level(text, seconds) if text in LEVELS else Program(text, seconds)


class Level:
    def __init__(self, level: str, seconds: float) -> None:
        self.name = f"level {level}"
        self._level = level
        self._seconds = seconds
        self._seed = 0

    def begin(self, rules: Rules, seed: int) -> None:
        self._seed = seed

    def turn(self, game: Game) -> Turn:
        return choose_turn_within(game, self._level, self._seed, self._seconds)

    def close(self, failed: bool = False) -> None:
        pass


class Program:
    def __init__(self, command: str, seconds: float) -> None:
        self.name = command
        self._seconds = seconds
        self._told = 0  # turns of this game that the program knows
        try:
            words = shlex.split(command, posix=os.name != "nt")
            self._words = [word.strip('"') for word in words] if os.name == "nt" else words
            self._client: Client | None = Client(self._words or [""])
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise ValueError(
                f"{quoted(command, 80)} is not a level ({LEVELS[0]} to {', '.join(LEVELS[-2:])}), "
                f"and can't be run as a command: {reason}"
            ) from None

    def _ask(self, command: str, seconds: float = SETUP_SECONDS) -> str:
        try:
            self._client = self._client or Client(self._words)
        except OSError as error:
            raise EngineFailure(f"could not be started again: {error.strerror}") from None
        return self._client.ask(command, seconds)

    def begin(self, rules: Rules, seed: int) -> None:
        self._told = 0
        try:
            self._ask(f"stones-game {game_words(rules)}")
        except Refused:
            # An engine written for one game needs no extension to play it.
            height = f" {rules.height}" * (rules.height != rules.width)
            self._ask(f"boardsize {rules.width}{height}")
        self._ask("clear_board")
        # GTP counts whole seconds, so a finer limit is offered only after the nearest one.
        limits = dict.fromkeys((max(math.floor(self._seconds), 1), self._seconds))
        for command in (f"stones-seed {seed}", *(f"time_settings 0 {s:g} 1" for s in limits)):
            with suppress(Refused):
                self._ask(command)

    def turn(self, game: Game) -> Turn:
        for played in game.history[self._told :]:
            self._ask(f"play {_COLOURS[played.player]} {game.rules.spell(played.turn)}")
        self._told = len(game.history) + 1
        answer = self._ask(f"genmove {_COLOURS[game.to_move]}", self._seconds + PIPE_SECONDS)
        try:
            return RESIGNATION if answer.lower() == "resign" else read_vertex(answer)
        except ValueError:
            raise EngineFailure(f"answered {quoted(answer)}, which is not a turn") from None

    def close(self, failed: bool = False) -> None:
        """The next game starts the program afresh."""
        client, self._client = self._client, None
        if client:
            client.close(0 if failed else 2)
