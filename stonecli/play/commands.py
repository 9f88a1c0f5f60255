"""Reads what is typed at the table: a turn, a reply to the prompt, or a command."""

import os
import re
from collections.abc import Callable
from difflib import get_close_matches
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from stonecli import limits
from stonecli.notation.typed import read_turn
from stonecli.play import wording
from stonecli.play.controller import Table
from stonecli.play.prompts import prompt_of
from stonecli.play.saving import SaveFile, is_taken
from stonecli.play.seating import check_names, read_seat, tidy
from stonecli.play.session import Stage
from stonecli.rules import swap
from stonecli.rules.turns import RESIGNATION, Point, Turn
from stonecli.rules.variants import Rules
from stonecli.terminal.notices import Refused
from stonecli.terminal.phrases import listed
from stonecli.words import quoted

_COMMENT = re.compile(r"\{[^{}]*\}|[;#].*")
_POINT = re.compile("[A-Za-z][0-9]")


class Request(Enum):
    """A command that each front end carries out in its own way."""

    BOARD = auto()
    MOVES = auto()
    TRANSCRIPT = auto()
    RULES = auto()
    HELP = auto()
    QUIT = auto()


class Command(NamedTuple):
    purpose: str
    action: Request | Callable[..., None]
    argument: str = ""
    in_match: bool | None = None  # whether it is only for a match, or never for one


def enter(table: Table, line: str) -> Request | None:
    """Acts on a typed line. A refusal becomes news."""
    try:
        return _enter(table, line.strip().lstrip("\ufeff"))
    except Refused as refused:
        table.tell(str(refused), alert=True, point=refused.point)
        return None


def click(table: Table, point: Point) -> None:
    try:
        table.touch(point)
    except Refused as refused:
        table.tell(str(refused), alert=True, point=refused.point)


def _enter(table: Table, line: str) -> Request | None:
    if len(line) > limits.TYPED_CHARACTERS:
        raise Refused(f"That is over {limits.TYPED_CHARACTERS:,} characters; please shorten it.")
    prompt = prompt_of(table)
    word, argument = (*line.removeprefix("/").split(None, 1), "", "")[:2]
    word = _ALIASES.get(word.lower(), word.lower())
    command = COMMANDS.get(word)
    if prompt.free_text and not (command and line.startswith("/")):
        _say(table, line.removeprefix("/") if line.startswith("//") else line)
    elif reply := _reply_meant(line.lower(), prompt.replies):
        return _reply(table, reply)
    elif command and argument and not command.argument:
        raise Refused(f"`{word}` takes nothing after it.")
    elif command and isinstance(command.action, Request):
        return command.action
    elif command and callable(command.action):
        command.action(table, *[argument] * bool(command.argument))
    elif turn := _COMMENT.sub("", line).strip():
        _play(table, turn, prompt.replies)
    return None


def _reply_meant(line: str, replies: tuple[str, ...]) -> str | None:
    meant = (reply for reply in replies if line in (reply, *_OTHER_REPLIES.get(reply, ())))
    return next(meant, None)


def _reply(table: Table, reply: str) -> Request | None:
    sitting = table.sitting
    if table.offer:
        table.answer_offer(reply == "yes")
    elif table.doubted and reply == "yes":
        table.play(table.doubted)
    elif table.doubted:
        table.cancel()
    elif sitting.stage is Stage.COLOUR and reply != swap.MORE:
        table.take(swap.choice_for(sitting.actor, read_seat(reply, sitting.rules)))
    elif sitting.stage is not Stage.OVER:
        table.take(reply)
    elif reply == "rematch":
        table.rematch()
    else:
        return Request.QUIT
    return None


def _say(table: Table, line: str) -> None:
    if not tidy(line) and table.sitting.stage is Stage.ANSWER:
        raise Refused("The question needs an answer.")
    table.take(tidy(line))


def _play(table: Table, line: str, replies: tuple[str, ...]) -> None:
    rules = table.sitting.rules
    try:
        turn = read_turn(line, rules)
    except ValueError:
        if replies:
            raise Refused(f"Please answer {listed(replies, 'or')}.") from None
        close = get_close_matches(line[:20].lower(), COMMANDS, n=1)
        advice = f"did you mean `{close[0]}`?" if close else "try `help`."
        if not close and any(map(str.isdigit, line)):
            raise Refused(f"{quoted(line)} is not a turn. {wording.how_to_type(rules)}") from None
        raise Refused(f"{quoted(line)} is not a move or a command; {advice}") from None
    opens = not table.sitting.steps
    if turn == RESIGNATION:
        table.resign()
    elif table.offsets and not opens:
        table.play(_offset_turn(line, rules))
    else:
        table.play(turn)
        table.offsets = opens and not (rules.replacing or _POINT.search(line))


def _offset_turn(line: str, rules: Rules) -> Turn:
    try:
        return read_turn(line, rules, offsets=True)
    except ValueError:
        advice = "The game began with 0, so type one turn as an offset, such as R3 or L2U3."
        raise Refused(advice) from None


def _save(table: Table, name: str) -> None:
    if "\0" in name:
        raise Refused("That is not a file's name.")
    path, file = Path(os.path.expanduser(name.strip("\"'"))), table.file
    if name and not file.is_at(path):
        if is_taken(path):
            raise Refused(f"{path} already exists, and is left alone; give another name.")
        file = SaveFile(path)
    told = len(table.news)
    table.save(file)
    if file.error:
        del table.news[told:]
        raise Refused(f"Not saved to {file.path or 'the data folder'}: {file.error}.")
    if file is not table.file:
        table.file.discard_if_automatic()
        table.file = file
    table.tell(f"Saved to {file.path}")


def _rename(table: Table, argument: str) -> None:
    sitting = table.sitting
    seat, name = (*argument.split(None, 1), "", "")[:2]
    try:
        if not name:
            raise ValueError("give a seat and a name, as in `name 1 Ana`")
        person = sitting.person_in(read_seat(seat, sitting.rules))
        others = [each.name for index, each in enumerate(sitting.people) if index != person]
        check_names([tidy(name), *{other for other in others if other}])
    except ValueError as error:
        raise Refused(f"No name is changed: {error}.") from None
    old, new = sitting.people[person], sitting.people[person]._replace(name=tidy(name))
    sitting.people[person] = new
    for earlier in table.rounds:
        earlier.people = [new if each == old else each for each in earlier.people]
    table.tell(f"{sitting.rules.colour(sitting.seat_of(person))} is {new.name}.")
    table.save()


COMMANDS = {
    "undo": Command("take back a turn", Table.undo),
    "redo": Command("put it back", Table.redo),
    "hint": Command("ask the computer for a good turn", Table.ask_hint, in_match=False),
    "threats": Command(
        "mark the threats, or stop marking them", Table.toggle_threats, in_match=False
    ),
    "draw": Command("offer a draw", Table.offer_draw),
    "resign": Command("give up this game", Table.resign),
    "rematch": Command("play again, once the game is over", Table.rematch),
    "moves": Command("show the record so far", Request.MOVES),
    "transcript": Command("show the questions and answers", Request.TRANSCRIPT, in_match=True),
    "board": Command("draw the board again", Request.BOARD),
    "name": Command("name a player, as in: name 1 Ana", _rename, "SEAT NAME"),
    "save": Command("say where the game is saved, or keep it in FILE", _save, "[FILE]"),
    "rules": Command("explain this game", Request.RULES),
    "help": Command("show this list", Request.HELP),
    "quit": Command("leave; `stones play --resume` comes back", Request.QUIT),
}
_ALIASES = {"?": "rules", "u": "undo", "h": "help", "q": "quit", "exit": "quit", "leave": "quit"}
_OTHER_REPLIES = {
    "yes": ("y", "accept", "agreed", "draw"),
    "no": ("n", "decline"),
    "play": ("p", "y", "yes", "again", "play again"),
    "quit": ("n", "no", "stop"),
    "white": ("w",),
    "black": ("b",),
    "more": ("m", "two more"),
}


def command_lines(in_match: bool) -> list[str]:
    return [
        f"  {f'{word} {command.argument}':16}{command.purpose}"
        for word, command in COMMANDS.items()
        if command.in_match in (None, in_match)
    ]
