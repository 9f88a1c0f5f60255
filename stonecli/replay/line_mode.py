"""Replay a line at a time: a position is printed, and a line of input says where to go next."""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from stonecli.draw.text import BOLD, LEGEND, board_lines, glyph, styled
from stonecli.replay import commands, study, wording
from stonecli.replay.analysis_board import AnalysisBoard
from stonecli.replay.game_list import GameList
from stonecli.replay.picker import GamePicker
from stonecli.report.diagnostics import headline
from stonecli.rules.game import rounds
from stonecli.terminal.captures import captures
from stonecli.terminal.commands import LINK_COMMANDS, Link, Page, command_in, command_list
from stonecli.terminal.console import Console
from stonecli.terminal.notices import ActionRefused
from stonecli.words import counted, printable

_MORE_HELP = """\
  all             every position from here to the end
  games [WORDS]   list the games of the input, or those with these words
A command's first letter is enough for next, back, start, end, moves, variation, leave and quit."""
_PRINT_NO_POSITION = ("save", "picture", "engine")

_MOST_GAMES_LISTED = 40
_LONGEST_NAME = 60
_TURN_WIDTH = 14


class ReplayLineMode:
    """Prints positions to standard output, and reads commands from standard input."""

    def __init__(self, controller: AnalysisBoard, console: Console) -> None:
        self._controller = controller
        self._console = console
        self._colour = console.colour
        self._headed_game: int | None = None  # the game whose heading was printed last

    def print_position(self) -> None:
        """Prints the position at the cursor, under its game's heading if that is new."""
        if self._headed_game != self._controller.number:
            if self._headed_game:
                print()
            _print(self._heading())
            self._headed_game = self._controller.number
        _print(["", *self._position()])

    def print_rest(self) -> None:
        """Prints every position after this one, to the end of the game or of its match."""
        while self._controller.can_go_forward:
            self._controller.forward()
            self.print_position()

    def run(self, print_rest_if_no_input: bool = False) -> Link:
        """Obeys commands until one leads to another place, or the input ends."""
        self._catch_up()
        self.print_position()
        line = self._read_line()
        if line is None and print_rest_if_no_input and not self._console.interactive:
            self.print_rest()
        while line is not None:
            try:
                if link := self._obey(line):
                    return link
            except ActionRefused as refusal:
                _warn(str(refusal))
            line = self._read_line()
        return Link.QUIT

    def _read_line(self) -> str | None:
        controller = self._controller
        self._console.print_notices(controller)
        games = "games, " if controller.games.has(2) else ""
        return self._console.read_line(f"Enter, back, {games}help, quit", echo=False)

    def _obey(self, line: str) -> Link | None:
        controller = self._controller
        word, argument = commands.parse(line)
        if word == "games":
            _print(_game_lines(controller.games, argument))
        elif word == "all":
            self.print_rest()
        elif isinstance(request := commands.enter(controller, line), Link):
            return request
        elif request is Page.HELP:
            _print([*command_list(commands.COMMANDS), _MORE_HELP])
        elif request is Page.MOVES:
            _print(self._moves())
        else:
            self._print_effect(word)
        return None

    def _print_effect(self, command: str) -> None:
        controller = self._controller
        self._catch_up()
        if controller.first_stone:
            first = controller.game.rules.spell(controller.first_stone)
            print(f"{first} waits for its second stone: `move` that too.")
        elif command not in _PRINT_NO_POSITION:
            self.print_position()
        if command == "engine" and controller.opinion:
            print(controller.opinion.text)
        elif command == "show":
            self.print_rest()

    def _catch_up(self) -> None:
        """Runs the engine for as long as it has work."""
        while task := self._controller.engine_task:
            if self._controller.is_reviewing:
                print("Reviewing the game...", flush=True)
            self._controller.finish_task(task, task.run())

    def _heading(self) -> Iterator[str]:
        rules, record = self._controller.cursor.rules, self._controller.cursor.record
        occasion = wording.occasion(record)
        yield self._bold(f"{rules.title}: {occasion}" if occasion else rules.title)
        players = []
        for seat, name in enumerate(record.players, 1):
            stone = f"{glyph(rules, seat)} {rules.colour(seat)}"
            players.append(f"{stone}: {name[:_LONGEST_NAME]}" if name else stone)
        yield printable("   ".join(players))
        yield LEGEND

    def _position(self) -> Iterator[str]:
        cursor = self._controller.cursor
        rules = cursor.rules
        yield self._bold(f"{wording.progress(cursor)}: {wording.last_turn(cursor)}")
        yield from board_lines(cursor.scene, self._colour)
        if rules.capture_goal:
            counts = (f"{rules.colour(seat)} {captures(cursor.game, seat)}" for seat in (1, 2))
            yield f"Captured: {', '.join(counts)}"
        yield from map(printable, wording.remarks(cursor))
        for number, variation in enumerate(cursor.variations, 1):
            yield f"Variation {number}: {wording.variation_label(cursor, variation)}"
        if ending := wording.ending(cursor):
            yield self._bold(ending)
        yield from map(printable, wording.questions(cursor))
        for problem in wording.faults(cursor):
            yield headline(self._controller.judged.file, problem, self._colour)
        yield from map(printable, wording.hints(cursor))
        if self._controller.opinion:
            yield self._controller.opinion.text
        if cursor.move and study.proved_line(cursor.move):
            yield "`show` plays the proved line, and `try` takes this turn again, v the computer."

    def _moves(self) -> Iterator[str]:
        """A line for each round, and each turn with its number. The current turn is in brackets."""
        cursor = self._controller.cursor
        round_of = dict(enumerate(rounds(cursor.line.history), 1))
        for _, turns in groupby(round_of, key=round_of.get):
            labels = []
            for turn in turns:
                move = cursor.moves[turn - 1]
                label = cursor.rules.spell(move.turn) + move.marks
                if move.variations:
                    label += " (...)"
                labels.append(f"{turn:3} {f'[{label}]' if turn == cursor.turn else label}")
            yield " ".join(label.ljust(_TURN_WIDTH) for label in labels).rstrip()

    def _bold(self, text: str) -> str:
        return styled(printable(text), BOLD, self._colour)


class PickerLineMode:
    """Prints a list of games, and reads which of them to open."""

    def __init__(self, picker: GamePicker, console: Console) -> None:
        self._picker = picker
        self._console = console

    def run(self) -> Link:
        picker, console = self._picker, self._console
        if not console.print_notices(picker):
            _print([picker.title, *_game_lines(picker.games, "")])
        print("Type a number to replay, `continue N` to play on, words to search, or `close`.")
        while (line := console.read_line()) is not None:
            word, argument = command_in(line.strip())
            link = LINK_COMMANDS[word].effect if word in LINK_COMMANDS else None
            if isinstance(link, Link):
                return link
            number = argument if word in ("continue", "replay", "game") else line.strip()
            if not re.fullmatch("[0-9]{1,9}", number):
                _print(_game_lines(picker.games, line))
            elif picker.games.has(int(number)):
                picker.search("")
                picker.select(int(number))
                return Link.CONTINUE if word == "continue" else Link.OPEN
            else:
                _warn(f"there is no game {number}")
        return Link.QUIT


def _game_lines(games: GameList, words: str) -> Iterator[str]:
    found = (entry for entry in games if entry.matches(words))
    listed = list(islice(found, _MOST_GAMES_LISTED))
    for entry in listed:
        yield printable(
            f"{entry.number:5}  {entry.game}, {entry.players}, {entry.result}, "
            f"{counted(entry.turns, 'turn')}  ({entry.played_at or entry.file})"
        )
    if not listed:
        yield "No game has those words." if games.entries else "No game has been played yet."
    elif more := sum(1 for _ in found):
        yield f"and {more:,} more: narrow the list with a name or a result, as in `games 0-1`"


def _warn(message: str) -> None:
    sys.stdout.flush()
    print(printable(message), file=sys.stderr)


def _print(lines: Iterable[str]) -> None:
    print("\n".join(lines), flush=True)
