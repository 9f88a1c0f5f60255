"""Carries out what a player types: a turn, a reply to the prompt, or a command."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from stonecli import limits
from stonecli.notation import spelling
from stonecli.notation.typed import read_turn
from stonecli.play import wording
from stonecli.play.controller import PlayController
from stonecli.play.people import read_seat, tidy
from stonecli.play.prompts import NO, REMATCH, YES, prompt_of
from stonecli.play.session import PLAY, QUIT, Phase
from stonecli.rules import swap
from stonecli.rules.turns import RESIGNATION, Point, Turn
from stonecli.rules.variants import Rules
from stonecli.terminal.notices import ActionRefused
from stonecli.terminal.wording import listed
from stonecli.words import quoted


class Request(Enum):
    """A command that line mode and the full screen each carry out in their own way."""

    BOARD = auto()
    MOVES = auto()
    TRANSCRIPT = auto()
    RULES = auto()
    HELP = auto()
    QUIT = auto()


class PlayCommand(NamedTuple):
    """A command. A function is given the controller, and the typed argument if it takes one."""

    summary: str
    effect: Request | Callable[..., None]
    argument: str = ""  # as the help shows it
    for_games: bool = True  # whether the help lists it in a single game
    for_matches: bool = True  # and in Three Question


def _save(controller: PlayController, argument: str) -> None:
    if "\0" in argument:
        raise ActionRefused("That is not a file's name.")
    controller.save_as(Path(os.path.expanduser(argument.strip("\"'"))) if argument else None)


def _name(controller: PlayController, argument: str) -> None:
    seat, name = _first_word(argument)
    try:
        if not name:
            raise ValueError("give a seat and a name, as in `name 1 Ana`")
        controller.rename(read_seat(seat, controller.session.rules), name)
    except ValueError as error:
        raise ActionRefused(f"No name is changed: {error}.") from None


COMMANDS = {
    "undo": PlayCommand("take back a turn", PlayController.undo),
    "redo": PlayCommand("put it back", PlayController.redo),
    "hint": PlayCommand(
        "ask the computer for a good turn", PlayController.ask_hint, for_matches=False
    ),
    "threats": PlayCommand(
        "mark the threats, or stop marking them", PlayController.toggle_threats, for_matches=False
    ),
    "draw": PlayCommand("offer a draw", PlayController.offer_draw),
    "resign": PlayCommand("give up this game", PlayController.resign),
    "rematch": PlayCommand("play again, once the game is over", PlayController.rematch),
    "moves": PlayCommand("show the record so far", Request.MOVES),
    "transcript": PlayCommand(
        "show the questions and answers", Request.TRANSCRIPT, for_games=False
    ),
    "board": PlayCommand("draw the board again", Request.BOARD),
    "name": PlayCommand("name a player, as in: name 1 Ana", _name, "SEAT NAME"),
    "save": PlayCommand("say where the game is saved, or keep it in FILE", _save, "[FILE]"),
    "rules": PlayCommand("explain this game", Request.RULES),
    "help": PlayCommand("show this list", Request.HELP),
    "quit": PlayCommand("leave; `stones play --resume` comes back", Request.QUIT),
}
_ALIASES = {"?": "rules", "u": "undo", "h": "help", "q": "quit", "exit": "quit", "leave": "quit"}
_REPLY_ALIASES = {
    YES: ("y", "accept", "agreed", "draw"),
    NO: ("n", "decline"),
    PLAY: ("p", "y", "yes", "again", "play again"),
    QUIT: ("n", "no", "stop"),
    "white": ("w",),
    "black": ("b",),
    swap.MORE: ("m", "two more"),
}
_COMMENT = re.compile(f"{spelling.COMMENT}|{spelling.LINE_COMMENT}")
_LONGEST_TYPO = 20


def enter(controller: PlayController, line: str) -> Request | None:
    """Acts on a typed line, or returns the request that it makes. A refusal becomes a notice."""
    with _refusal_as_notice(controller):
        return _enter(controller, line.strip().lstrip("\ufeff"))
    return None


def click(controller: PlayController, point: Point) -> None:
    """Acts on a click on the board. A refusal becomes a notice."""
    with _refusal_as_notice(controller):
        controller.click(point)


@contextmanager
def _refusal_as_notice(controller: PlayController) -> Iterator[None]:
    try:
        yield
    except ActionRefused as refusal:
        controller.notify(str(refusal), alert=True, point=refusal.point)


def _enter(controller: PlayController, line: str) -> Request | None:
    if len(line) > limits.TYPED_CHARACTERS:
        raise ActionRefused(
            f"That is over {limits.TYPED_CHARACTERS:,} characters; please shorten it."
        )
    prompt = prompt_of(controller)
    word, argument = _first_word(line.removeprefix("/"))
    word = _ALIASES.get(word.lower(), word.lower())
    if prompt.free_text and not (word in COMMANDS and line.startswith("/")):
        _enter_text(controller, line)
    elif choice := _choice_named(line.lower(), prompt.choices):
        return _choose(controller, choice)
    elif word in COMMANDS:
        return _run_command(controller, word, argument)
    elif turn := _COMMENT.sub("", line).strip():
        _enter_turn(controller, turn, prompt.choices)
    return None


def _first_word(text: str) -> tuple[str, str]:
    """The first word of a text, and the rest. Either may be empty."""
    word, *rest = text.split(maxsplit=1) or [""]
    return word, "".join(rest)


def _run_command(controller: PlayController, word: str, argument: str) -> Request | None:
    command = COMMANDS[word]
    if argument and not command.argument:
        raise ActionRefused(f"`{word}` takes nothing after it.")
    if isinstance(command.effect, Request):
        return command.effect
    if command.argument:
        command.effect(controller, argument)
    else:
        command.effect(controller)
    return None


def _enter_text(controller: PlayController, line: str) -> None:
    """Takes a question or an answer. One that looks like a command starts with two slashes."""
    text = tidy(line.removeprefix("/") if line.startswith("//") else line)
    if not text and controller.session.phase is Phase.ANSWER:
        raise ActionRefused("The question needs an answer.")
    controller.apply(text)


def _choice_named(line: str, choices: tuple[str, ...]) -> str | None:
    for choice in choices:
        if line == choice or line in _REPLY_ALIASES.get(choice, ()):
            return choice
    return None


def _choose(controller: PlayController, choice: str) -> Request | None:
    session = controller.session
    if controller.offer:
        controller.answer_offer(accepted=choice == YES)
    elif controller.unconfirmed and choice == YES:
        controller.play(controller.unconfirmed)
    elif controller.unconfirmed:
        controller.cancel()
    elif session.phase is Phase.COLOUR and choice != swap.MORE:
        controller.apply(swap.choice_for(session.to_act, read_seat(choice, session.rules)))
    elif session.phase is not Phase.OVER:
        controller.apply(choice)
    elif choice == REMATCH:
        controller.rematch()
    else:
        return Request.QUIT
    return None


def _enter_turn(controller: PlayController, text: str, choices: tuple[str, ...]) -> None:
    rules = controller.session.rules
    try:
        turn = read_turn(text, rules)
    except ValueError:
        raise ActionRefused(_not_understood(text, rules, choices)) from None
    is_first_turn = not controller.session.steps
    if turn == RESIGNATION:
        controller.resign()
    elif is_first_turn:
        controller.play(turn)
        # As in a record, a first turn of `0`, which names no point, makes the later ones offsets.
        controller.types_offsets = not rules.on_cells and not re.search(spelling.POINT, text)
    elif controller.types_offsets:
        controller.play(_read_offset(text, rules))
    else:
        controller.play(turn)


def _read_offset(text: str, rules: Rules) -> Turn:
    try:
        return read_turn(text, rules, offsets=True)
    except ValueError:
        advice = "The game began with 0, so type one turn as an offset, such as R3 or L2U3."
        raise ActionRefused(advice) from None


def _not_understood(text: str, rules: Rules, choices: tuple[str, ...]) -> str:
    """What to say to a line that is no turn, no choice and no command."""
    if choices:
        return f"Please answer {listed(choices, 'or')}."
    if close := get_close_matches(text[:_LONGEST_TYPO].lower(), COMMANDS, n=1):
        return f"{quoted(text)} is not a move or a command; did you mean `{close[0]}`?"
    if any(map(str.isdigit, text)):
        return f"{quoted(text)} is not a turn. {wording.how_to_type(rules)}"
    return f"{quoted(text)} is not a move or a command; try `help`."
