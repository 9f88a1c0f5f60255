"""Carries out what is typed in a replay, in line mode and on the full screen."""

import re
from collections.abc import Callable
from functools import partial

from stonecli.replay.analysis_board import AnalysisBoard
from stonecli.terminal.commands import (
    LINK_COMMANDS,
    PHRASES,
    Link,
    Page,
    Request,
    TypedCommand,
    checked_line,
    run_command,
    typed_path,
)
from stonecli.terminal.notices import ActionRefused
from stonecli.terminal.turn_entry import split_annotation, tidy
from stonecli.terminal.wording import how_to_type
from stonecli.words import quoted


def _numbered(
    method: Callable[[AnalysisBoard, int], None], default: str, board: AnalysisBoard, argument: str
) -> None:
    if not re.fullmatch("[0-9]{1,9}", argument or default):
        raise ActionRefused("that command needs a number, such as 2")
    method(board, int(argument or default))


def _counts(summary: str, method: Callable[[AnalysisBoard, int], None]) -> TypedCommand:
    return TypedCommand(summary, partial(_numbered, method, "1"), "[N]")


def _picks(summary: str, method: Callable[[AnalysisBoard, int], None]) -> TypedCommand:
    return TypedCommand(summary, partial(_numbered, method, ""), "N")


def _move(board: AnalysisBoard, argument: str) -> None:
    from stonecli.notation.typed import read_turn  # the grammar, which a replay seldom needs

    text, annotation = split_annotation(argument)
    try:
        turn = read_turn(text, board.game.rules)
    except ValueError:
        raise ActionRefused(f"{quoted(text)} is not a turn. {how_to_type(board.game)}") from None
    board.play(turn)
    if board.first_stone and annotation.comments:
        raise ActionRefused("the comment is not kept: give it with the turn's second stone")
    if annotation.marks and not board.first_stone:
        board.mark(annotation.marks)
    for comment in annotation.comments:
        board.comment(comment)


def _comment(board: AnalysisBoard, argument: str) -> None:
    board.comment(tidy(argument))


def _mark(board: AnalysisBoard, argument: str) -> None:
    board.mark({"": None, "none": ""}.get(argument.lower(), argument))


def _save(board: AnalysisBoard, argument: str) -> None:
    board.save(typed_path(argument))


def _picture(board: AnalysisBoard, argument: str) -> None:
    if not (path := typed_path(argument)):
        raise ActionRefused("give the picture a name, such as position.svg")
    board.draw(path)


COMMANDS = {
    "next": _counts("forward one turn, or N; so does Enter", AnalysisBoard.forward),
    "back": _counts("back one turn, or N", AnalysisBoard.back),
    "start": TypedCommand("the start of the game", AnalysisBoard.start),
    "end": TypedCommand("the last turn", AnalysisBoard.end),
    "turn": _picks("that turn; the number alone will do", AnalysisBoard.go_to),
    "moves": TypedCommand("the list of turns", Page.MOVES),
    "variation": _counts("enter a variation of this turn", AnalysisBoard.enter_variation),
    "leave": TypedCommand("leave the variation", AnalysisBoard.leave_variation),
    "move": TypedCommand("try a turn of your own, in a variation", _move, "TURN"),
    "delete": TypedCommand("delete this variation", AnalysisBoard.delete_variation),
    "undelete": TypedCommand("put it back", AnalysisBoard.undelete_variation),
    "comment": TypedCommand("add a comment to this turn", _comment, "TEXT"),
    "uncomment": TypedCommand("remove its last comment", AnalysisBoard.delete_comment),
    "mark": TypedCommand("mark it: ! !! ? ?? !? ?! or none", _mark, "[MARK]"),
    "engine": TypedCommand(
        "the best turn here, with its proof or estimate", AnalysisBoard.ask_engine
    ),
    "review": TypedCommand("find the turn that lost", AnalysisBoard.review),
    "mistake": TypedCommand("go to the next mistake", AnalysisBoard.next_mistake),
    "show": TypedCommand("a mistake's proved line, or the engine's", AnalysisBoard.show_line),
    "try": TypedCommand("play the computer from here, or from before this mistake", Link.TRY),
    "play": TypedCommand("play on from here, with the same players", Link.PLAY_ON),
    "setup": TypedCommand("change this position, or make another", Link.SET_UP),
    "save": TypedCommand("save with your notes: in FILE, or among your games", _save, "[FILE]"),
    "picture": TypedCommand("draw this position as .svg, .png or .gif", _picture, "FILE"),
    "game": _picks("open that game of the input", AnalysisBoard.open),
    "help": TypedCommand("show this list", Page.HELP),
    **LINK_COMMANDS,
}
_OTHER_NAMES = {
    "next": ("n", "forward"),
    "back": ("b", "prev", "previous", "undo"),
    "start": ("s", "first"),
    "end": ("e", "last"),
    "turn": ("t", "go", "goto"),
    "all": ("a",),
    "moves": ("m",),
    "variation": ("v",),
    "leave": ("l",),
    "engine": ("best", "hint", "analyse", "analyze"),
    "help": ("h", "?"),
    "quit": ("q", "exit"),
}
_ALIASES = {alias: command for command, aliases in _OTHER_NAMES.items() for alias in aliases}
_PHRASES = PHRASES | {"show me": "show", "try again": "try", "play on": "play", "set up": "setup"}


def parse(line: str) -> tuple[str, str]:
    """A command's full name, and its argument. An empty line is `next`, and a number is `turn`."""
    line = checked_line(line).strip()
    if not line:
        return "next", ""
    parts = re.fullmatch(r"(?is)(\?|[a-z]*)\s*(.*)", _PHRASES.get(line.lower(), line))
    assert parts
    word, argument = parts[1].lower(), parts[2]
    if not word and argument.isdigit():
        return "turn", argument
    return _ALIASES.get(word, word), argument


def enter(board: AnalysisBoard, line: str) -> Request | None:
    """Acts on a typed line, or returns the request that it makes. Raises ActionRefused."""
    word, argument = parse(line)
    if word not in COMMANDS:
        advice = "`help` lists them"
        if re.match(r"(?i)\s*[a-z]{1,2}[0-9]", line):
            advice = f"to try it as a turn, type `move {line.strip()[:20]}`"
        raise ActionRefused(f"{quoted(line.strip())} is not a command; {advice}")
    return run_command(COMMANDS, board, word, argument)
