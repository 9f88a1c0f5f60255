"""Carries out what a player types: a turn, a reply to the prompt, or a command."""

import re

from stonecli.notation import spelling
from stonecli.notation.typed import read_turn
from stonecli.play import wording
from stonecli.play.controller import PlayController
from stonecli.play.people import read_seat
from stonecli.play.prompts import NO, REMATCH, REVIEW, YES, prompt_of
from stonecli.play.session import PLAY, QUIT, Phase, Session
from stonecli.rules import swap
from stonecli.rules.turns import RESIGNATION, Turn
from stonecli.rules.variants import Rules
from stonecli.terminal.commands import (
    BOARD_COMMANDS,
    Link,
    Page,
    Request,
    TypedCommand,
    checked_line,
    command_in,
    first_word,
    run_command,
    typed_path,
    typed_turn,
)
from stonecli.terminal.notices import ActionRefused
from stonecli.terminal.turn_entry import Annotation, split_annotation, tidy
from stonecli.terminal.wording import SPOKEN


def _save(controller: PlayController, argument: str) -> None:
    controller.save_as(typed_path(argument))


def _name(controller: PlayController, argument: str) -> None:
    seat, name = first_word(argument)
    try:
        if not name:
            raise ValueError("give a seat and a name, as in `name 1 Ana`")
        controller.rename(read_seat(seat, controller.session.rules), name)
    except ValueError as error:
        raise ActionRefused(f"No name is changed: {error}.") from None


def _review(controller: PlayController) -> Link:
    if not controller.session.decided:
        raise ActionRefused("A game is reviewed once it is over. Until then, there is `hint`.")
    return Link.REVIEW


def _spoken(controller: PlayController) -> None:
    if controller.session.phase not in (Phase.QUESTION, Phase.ANSWER):
        raise ActionRefused("No question or answer is due.")
    controller.apply(SPOKEN)


COMMANDS = {
    "undo": TypedCommand("take back a turn", PlayController.undo),
    "redo": TypedCommand("put it back", PlayController.redo),
    "hint": TypedCommand("ask the computer for a good turn", PlayController.ask_hint),
    "threats": TypedCommand("mark the threats, or stop", PlayController.toggle_threats),
    "draw": TypedCommand("offer a draw", PlayController.offer_draw),
    "resign": TypedCommand("give up this game", PlayController.resign),
    "review": TypedCommand("see where the game was lost, once it is over", _review),
    "rematch": TypedCommand("play again, once the game is over", PlayController.rematch),
    "moves": TypedCommand("show the record so far", Page.MOVES),
    "spoken": TypedCommand("the question or answer was said aloud", _spoken),
    "transcript": TypedCommand("show the questions and answers", Page.TRANSCRIPT),
    "name": TypedCommand("name a player, as in: name 1 Ana", _name, "SEAT NAME"),
    "save": TypedCommand(
        "keep the game in FILE, or draw it as .svg, .png or .gif", _save, "[FILE]"
    ),
    **BOARD_COMMANDS,
}
_ONLY_IN_A_MATCH = ("spoken", "transcript")
_NOT_IN_A_MATCH = ("hint", "threats")
_REPLY_ALIASES = {
    YES: ("y", "accept", "agreed", "draw"),
    NO: ("n", "decline"),
    PLAY: ("p", "y", "yes", "again", "play again"),
    QUIT: ("n", "no", "stop"),
    "white": ("w",),
    "black": ("b",),
    swap.MORE: ("m", "two more"),
}


def commands_for(session: Session) -> dict[str, TypedCommand]:
    """The commands that the help lists."""
    left_out = _NOT_IN_A_MATCH if session.in_match else _ONLY_IN_A_MATCH
    return {word: command for word, command in COMMANDS.items() if word not in left_out}


def enter(controller: PlayController, line: str) -> Request | None:
    """Acts on a typed line, or returns the request that it makes. Raises ActionRefused."""
    line, prompt = checked_line(line), prompt_of(controller)
    word, argument = command_in(line)
    was_over = controller.session.phase is Phase.OVER
    request = None
    if prompt.free_text and not (word in COMMANDS and line.startswith("/")):
        _enter_text(controller, line)
    elif choice := _choice_named(line.lower(), prompt.choices):
        request = _choose(controller, choice)
    elif word in COMMANDS:
        request = run_command(COMMANDS, controller, word, argument)
    else:
        _enter_annotated_turn(controller, line, prompt.choices)
    ends_match = controller.session.in_match and controller.session.phase is Phase.OVER
    return Page.TRANSCRIPT if ends_match and not was_over else request


def _enter_text(controller: PlayController, line: str) -> None:
    """Takes a question or an answer. One that looks like a command starts with two slashes."""
    text = tidy(line.removeprefix("/") if line.startswith("//") else line)
    if not text and controller.session.phase is Phase.ANSWER:
        raise ActionRefused("The question needs an answer. If it was said aloud, type /spoken.")
    controller.apply(text)
    if controller.session.phase is Phase.ANSWER and text:
        controller.notify(wording.questions(controller.session)[0])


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
        controller.confirm()
    elif controller.unconfirmed:
        controller.cancel()
    elif session.phase is Phase.COLOUR and choice != swap.MORE:
        controller.apply(swap.choice_for(session.to_act, read_seat(choice, session.rules)))
    elif session.phase is not Phase.OVER:
        controller.apply(choice)
    elif choice == REMATCH:
        controller.rematch()
    else:
        return Link.REVIEW if choice == REVIEW else Link.QUIT
    return None


def _enter_annotated_turn(controller: PlayController, line: str, choices: tuple[str, ...]) -> None:
    """A comment in braces by itself goes with the last turn. A `#` line is a script's own."""
    text, annotation = split_annotation(line)
    if text:
        _enter_turn(controller, text, choices)
    if annotation != Annotation() and (text or line.startswith("{")):
        controller.annotate(annotation)


def _enter_turn(controller: PlayController, text: str, choices: tuple[str, ...]) -> None:
    rules = controller.session.rules
    turn = typed_turn(text, controller.game, COMMANDS, choices)
    is_first_turn = not controller.session.steps and not controller.game.start_position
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
