"""A GTP engine, but for its choice of turn: commands in, responses out."""

import inspect
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from typing import BinaryIO

from stonecli.arena.gtp.arguments import read_game, read_vertex, write_game
from stonecli.arena.gtp.gogui import RULES_COMMANDS
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.turns import Turn
from stonecli.rules.variants import OptionError, Options, configure

_CONTROLS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f\ufeff]")
_GO_COLOURS = {"b": "B", "black": "B", "w": "W", "white": "W"}
LONGEST_COMMAND = 1 << 16  # bytes
TURNS_TO_PLAN_FOR = 25  # when the clock is for the whole game

Draw = Callable[[Game], list[str]]  # gives the lines of text for `showboard`


class GtpServer(ABC):
    """Answers GTP commands. Each is a function of its arguments, and refuses with ValueError."""

    def __init__(self, options: Options, draw: Draw, name: str, version: str = "") -> None:
        self.draw = draw
        self._start(options)
        self.first_colour = "B"  # whichever of black and white makes a game's first move
        self.seconds: float | None = None  # for a move, or None for no limit
        self.finished = False
        self.commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: name,
            "version": lambda: version,
            "known_command": lambda name: str(name in self.commands).lower(),
            "list_commands": lambda: "\n".join(self.commands),
            "quit": self._quit,
            "boardsize": self._boardsize,
            "clear_board": lambda: self._start(self.options),
            "komi": self._komi,
            "play": self._play,
            "genmove": self._genmove,
            "reg_genmove": self._reg_genmove,
            "undo": self._undo,
            "showboard": lambda: "\n" + "\n".join(self.draw(self.game)),
            "final_score": self._final_score,
            "time_settings": self._time_settings,
            "time_left": self._time_left,
            "stones-game": self._stones_game,
            "stones-seed": lambda seed: self.set_seed(_integer(seed)),
            **{name: partial(self._tell_gogui, answer) for name, answer in RULES_COMMANDS.items()},
        }

    @abstractmethod
    def choose(self, seconds: float | None) -> Turn:
        """A whole legal turn in `game`, or RESIGNATION, within any limit of so many seconds."""

    @abstractmethod
    def set_seed(self, seed: int) -> None:
        """Makes the turns to come repeatable."""

    def serve_standard_streams(self) -> None:
        """Answers standard input on standard output, until it ends or says `quit`."""
        if sys.stdin is None:
            return
        output = sys.stdout.buffer
        with redirect_stdout(sys.stderr):  # a bot's print() must not pass for a response
            for response in self._serve(sys.stdin.buffer):
                output.write(response.encode(errors="replace"))
                output.flush()

    def _serve(self, commands: BinaryIO) -> Iterator[str]:
        """Yields the response to each line of a stream, until it ends or says `quit`."""
        continued = False
        while not self.finished and (line := commands.readline(LONGEST_COMMAND)):
            if not continued:  # the rest of an overlong line is not a new command
                yield self._respond(line.decode(errors="replace"))
            continued = not line.endswith(b"\n")

    def _respond(self, line: str) -> str:
        """The response with its closing blank line, or nothing if the line holds no command."""
        words = _CONTROLS.sub("", line).partition("#")[0].split()
        if not words:
            return ""
        number = words.pop(0) if words[0].isascii() and words[0].isdigit() else ""
        try:
            return f"={number} {self._run(words) or ''}\n\n"
        except ValueError as error:
            return f"?{number} {error}\n\n"

    def _run(self, words: list[str]) -> str | None:
        if not words or words[0] not in self.commands:
            raise ValueError("unknown command")
        command = self.commands[words[0]]
        try:
            inspect.signature(command).bind(*words[1:])
        except TypeError:
            raise ValueError("syntax error") from None
        return command(*words[1:])

    def _quit(self) -> None:
        self.finished = True

    def _start(self, options: Options) -> None:
        self.game = Game(configure(options))
        self.options = options
        self.passes = 0  # since the game ended
        # Seconds for a move, by each colour that `time_left` has named, the latest last. Which
        # player a colour is may not be known until the first move.
        self.clocks: dict[str, float] = {}

    def _boardsize(self, width: str, height: str | None = None) -> None:
        size = _integer(width), _integer(height or width)
        try:
            self._start(self.options._replace(size=size))
        except OptionError:
            raise ValueError("unacceptable size") from None

    def _komi(self, komi: str) -> None:
        _number(komi)

    def _stones_game(self, *words: str) -> str:
        if words:
            self._start(read_game(*words))
        return write_game(self.game.rules)

    def _time_settings(self, main: str, period: str, stones: str) -> None:
        """`main` seconds for the game, and then a `period` for every so many `stones`."""
        main_share = _number(main) / TURNS_TO_PLAN_FOR
        period_seconds, period_turns = _number(period), _integer(stones)
        self.clocks.clear()
        if period_seconds <= 0:
            self.seconds = main_share if main_share > 0 else None
        elif period_turns > 0:
            self.seconds = main_share + period_seconds / period_turns
        else:  # GTP's way to say that there is no limit
            self.seconds = None

    def _time_left(self, colour: str, seconds: str, stones: str) -> None:
        self._player(colour)
        turns = _integer(stones)
        share = max(_number(seconds), 0) / (turns if turns > 0 else TURNS_TO_PLAN_FOR)
        self.clocks.pop(colour, None)
        self.clocks[colour] = share

    def _seconds_for_mover(self) -> float | None:
        by_player = {self._player(colour): seconds for colour, seconds in self.clocks.items()}
        return by_player.get(self.game.to_move, self.seconds)

    def _player(self, colour: str) -> int:
        """The number of the player whom a colour names."""
        rules, name = self.game.rules, colour.lower()
        if name in _GO_COLOURS and rules.players == 2:
            return 1 if _GO_COLOURS[name] == self.first_colour else 2
        for player in range(1, rules.players + 1):
            if name in (str(player), rules.colour(player).lower()):
                return player
        raise ValueError("invalid color")

    def _is_to_move(self, colour: str) -> bool:
        """Whether a colour names the mover. On an empty board, either of Go's colours does."""
        if not self.game.history:
            self.first_colour = _GO_COLOURS.get(colour.lower(), "B")
        return self._player(colour) == self.game.to_move

    def _play(self, colour: str, vertex: str) -> None:
        in_turn = self._is_to_move(colour)
        if vertex.lower() == "pass":
            # A Go controller knows that a game is over only when both sides have passed.
            if not self.game.outcome:
                raise ValueError("illegal move")
            self.passes += 1
            return
        turn = read_vertex(vertex)
        if not in_turn:
            raise ValueError("illegal move")
        try:
            self.game.play(turn)
        except IllegalTurn:
            raise ValueError("illegal move") from None

    def _reg_genmove(self, colour: str) -> str:
        in_turn = self._is_to_move(colour)
        if self.game.outcome:
            return "pass"
        if not in_turn:
            raise ValueError(f"it is not {colour}'s turn")
        return self.game.rules.spell(self.choose(self._seconds_for_mover()))

    def _genmove(self, colour: str) -> str:
        answer = self._reg_genmove(colour)
        if answer == "pass":
            self.passes += 1
        elif answer != "resign" or self.game.rules.players > 2:  # between two it is not a turn
            self.game.play(answer)
        return answer

    def _undo(self) -> None:
        if self.passes:
            self.passes -= 1
        elif self.game.history:
            self.game.undo()
        else:
            raise ValueError("cannot undo")

    def _final_score(self) -> str:
        outcome = self.game.outcome
        if outcome is None:
            raise ValueError("cannot score")
        if outcome.winner is None:
            return "0"
        if self.game.rules.players > 2:
            return f"{outcome.winner}+"
        return "B+" if outcome.winner == self._player("black") else "W+"

    def _tell_gogui(self, answer: Callable[[Game, int], str]) -> str:
        if self.game.rules.players > 2:
            raise ValueError("GoGui has only two players")
        return answer(self.game, self._player("black") if self.game.history else 1)


def _integer(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,20}", text):
        raise ValueError("syntax error")
    return int(text)


def _number(text: str) -> float:
    if not re.fullmatch(r"[-+]?(?:[0-9]{1,20}\.?[0-9]*|\.[0-9]+)", text):
        raise ValueError("syntax error")
    return float(text)
