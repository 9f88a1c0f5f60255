"""Typed commands: what one can ask for, those that every place has, and how a line is read."""

import os
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from stonecli import limits
from stonecli.rules.game import Game
from stonecli.rules.turns import Turn
from stonecli.terminal.controller import Controller
from stonecli.terminal.notices import ActionRefused
from stonecli.terminal.wording import how_to_type, listed
from stonecli.words import quoted

_LONGEST_TYPO = 20


class Page(Enum):
    """Something to read, which line mode prints and the full screen lays over the board."""

    BOARD = auto()
    MOVES = auto()
    TRANSCRIPT = auto()
    RULES = auto()
    HELP = auto()


class Link(Enum):
    """A wish to go to another place. `table.navigation` knows where each leads."""

    BACK = auto()
    QUIT = auto()
    NEW_GAME = auto()
    MY_GAMES = auto()
    PUZZLES = auto()
    REVIEW = auto()  # from a finished game
    ANALYSE = auto()  # from a game, a puzzle or a position
    PLAY_ON = auto()  # this and the next two, from a replay
    TRY = auto()
    GAME_LIST = auto()
    OPEN = auto()  # this and the next, from a list of games
    CONTINUE = auto()
    SET_UP = auto()  # from a replay or a new game
    PLAY = auto()  # from a new game or a position


Request = Page | Link


class TypedCommand(NamedTuple):
    """A function as the effect is given the controller, and the argument if it takes one."""

    summary: str
    effect: Request | Callable[..., Request | None]
    argument: str = ""  # as the help shows it


Commands = Mapping[str, TypedCommand]

LINK_COMMANDS = {
    "new": TypedCommand("start a new game, of any kind, with anyone", Link.NEW_GAME),
    "mygames": TypedCommand("list the games played here, to continue or replay", Link.MY_GAMES),
    "puzzles": TypedCommand("solve puzzles", Link.PUZZLES),
    "close": TypedCommand("go back to where you came from", Link.BACK),
    "quit": TypedCommand("leave the program", Link.QUIT),
}
BOARD_COMMANDS = {
    "board": TypedCommand("draw the board again", Page.BOARD),
    "rules": TypedCommand("explain this game", Page.RULES),
    "help": TypedCommand("show this list", Page.HELP),
    **LINK_COMMANDS,
}
PHRASES = {"new game": "new", "my games": "mygames"}  # as their buttons have them
_ALIASES = {
    "?": "rules",
    "u": "undo",
    "h": "help",
    "q": "quit",
    "exit": "quit",
    "leave": "quit",
    "back": "close",
    "analyze": "analyse",
}


def checked_line(line: str) -> str:
    """A typed line without its padding. Raises ActionRefused if it is too long."""
    if len(line) > limits.TYPED_CHARACTERS:
        raise ActionRefused(
            f"That is over {limits.TYPED_CHARACTERS:,} characters; please shorten it."
        )
    return line.strip().lstrip("\ufeff")


def first_word(text: str) -> tuple[str, str]:
    """The first word of a text, and the rest. Either may be empty."""
    word, *rest = text.split(maxsplit=1) or [""]
    return word, "".join(rest)


def command_in(line: str) -> tuple[str, str]:
    """The full name of the command that a line would be, and its argument."""
    line = line.removeprefix("/")
    word, argument = first_word(PHRASES.get(line.lower(), line))
    return _ALIASES.get(word.lower(), word.lower()), argument


def run_command(
    commands: Commands, controller: Controller, word: str, argument: str
) -> Request | None:
    command = commands[word]
    if argument and not command.argument:
        raise ActionRefused(f"`{word}` takes nothing after it.")
    if isinstance(command.effect, Request):
        return command.effect
    return command.effect(controller, argument) if command.argument else command.effect(controller)


def command_list(commands: Commands) -> list[str]:
    """A line of help for each command."""
    usages = {word: f"{word} {command.argument}" for word, command in commands.items()}
    width = max(map(len, usages.values())) + 2
    return [f"  {usages[word]:{width}}{command.summary}" for word, command in commands.items()]


def typed_turn(text: str, game: Game, commands: Commands, choices: tuple[str, ...] = ()) -> Turn:
    """The turn that a line names. If it names none, ActionRefused says what would be understood."""
    from stonecli.notation.typed import read_turn  # the grammar, which a replay seldom needs

    try:
        return read_turn(text, game.rules)
    except ValueError:
        if choices:
            raise ActionRefused(f"Please answer {listed(choices, 'or')}.") from None
        if any(map(str.isdigit, text)):
            raise ActionRefused(f"{quoted(text)} is not a turn. {how_to_type(game)}") from None
        advice = suggestion(text, commands)
        raise ActionRefused(f"{quoted(text)} is not a move or a command; {advice}") from None


def suggestion(text: str, commands: Commands) -> str:
    """What to advise someone who has typed this, and no command."""
    close = get_close_matches(text[:_LONGEST_TYPO].lower(), commands, n=1)
    return f"did you mean `{close[0]}`?" if close else "try `help`."


def typed_path(text: str) -> Path | None:
    """The file that a command's argument names, if it has one."""
    if "\0" in text:
        raise ActionRefused("That is not a file's name.")
    return Path(os.path.expanduser(text.strip("\"'"))) if text else None
