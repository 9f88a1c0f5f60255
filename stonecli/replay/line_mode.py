"""Replay a line at a time: a position is printed, and a line of input says where to go next."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice

from stonecli.draw.text import BOLD, LEGEND, board_lines, glyph, styled
from stonecli.replay import wording
from stonecli.replay.controller import GameSoFar, ReplayController
from stonecli.report.diagnostics import headline
from stonecli.rules.game import rounds
from stonecli.terminal.captures import captures
from stonecli.terminal.notices import ActionRefused
from stonecli.words import printable, quoted

_HELP = """\
Enter, next [N]    forward one turn, or N
back [N]           back one turn, or N
start, end         the empty board, or the last turn
N, turn N          that turn
all                every position from here to the end
moves              the list of turns
variation [N]      enter a variation of this turn
leave              leave the variation
games [WORDS]      list the games of the input, or those with these words
game N             open one of them
play               play on from here
help, quit
A command's first letter is enough for next, back, start, end, moves, variation, leave and quit."""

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
    "help": ("h", "?"),
    "quit": ("q", "exit"),
}
_ALIASES = {alias: command for command, aliases in _OTHER_NAMES.items() for alias in aliases}

# The commands that move the cursor, by what they take.
_TAKE_NOTHING = {
    "start": ReplayController.start,
    "end": ReplayController.end,
    "leave": ReplayController.leave_variation,
}
_TAKE_A_NUMBER: dict[str, Callable[[ReplayController, int], None]] = {
    "next": ReplayController.forward,
    "back": ReplayController.back,
    "variation": ReplayController.enter_variation,
    "turn": ReplayController.go_to,
    "game": ReplayController.open,
}
_DEFAULT_TO_ONE = ("next", "back", "variation")

_MOST_GAMES_LISTED = 40
_LONGEST_NAME = 60


class ReplayLineMode:
    """Prints positions to standard output, and reads commands from standard input."""

    def __init__(self, controller: ReplayController, colour: bool) -> None:
        self._controller = controller
        self._colour = colour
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

    def run(self, print_rest_if_no_input: bool) -> GameSoFar | None:
        """Obeys commands until `quit` or the end of the input, or returns the game after `play`."""
        line = self._read_line()
        if line is None and print_rest_if_no_input and not sys.stdin.isatty():
            self.print_rest()
        while line is not None:
            command, argument = _parse(line)
            try:
                if command == "quit":
                    break
                if command == "play":
                    return self._controller.game_so_far()
                self._obey(command, argument, line)
            except ActionRefused as refusal:
                sys.stdout.flush()
                print(printable(str(refusal)), file=sys.stderr)
            line = self._read_line()
        return None

    def _read_line(self) -> str | None:
        """The next line of input, or None at its end."""
        games = "games, " if self._controller.games.has(2) else ""
        if sys.stdin.isatty():
            print(f"Enter, back, {games}help, quit> ", end="", file=sys.stderr, flush=True)
        # Bytes, so that `stones play` can still set the stream's encoding if it takes over.
        line = sys.stdin.buffer.readline()
        return line.decode(errors="replace").strip() if line else None

    def _obey(self, command: str, argument: str, line: str) -> None:
        if command == "games":
            _print(self._games(argument))
        elif command == "help":
            print(_HELP)
        elif command == "moves":
            _print(self._moves())
        elif command == "all":
            self.print_rest()
        elif command in _TAKE_NOTHING:
            _TAKE_NOTHING[command](self._controller)
            self.print_position()
        elif command in _TAKE_A_NUMBER:
            if not argument and command in _DEFAULT_TO_ONE:
                argument = "1"
            if not re.fullmatch("[0-9]{1,9}", argument):
                raise ActionRefused(f"{quoted(line)} needs a number, as in `{command} 2`")
            _TAKE_A_NUMBER[command](self._controller, int(argument))
            self.print_position()
        else:
            raise ActionRefused(f"{quoted(line)} is not a command; `help` lists them")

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

    def _moves(self) -> Iterator[str]:
        """A line for each move number. The current turn is in brackets."""
        cursor = self._controller.cursor
        move_numbers = dict(enumerate(rounds(cursor.line.history), 1))  # by turn
        for number, turns in groupby(move_numbers, key=move_numbers.get):
            labels = []
            for turn in turns:
                move = cursor.moves[turn - 1]
                label = cursor.rules.spell(move.turn) + move.marks
                if move.variations:
                    label += " (...)"
                labels.append(f"[{label}]" if turn == cursor.turn else label)
            yield f"{number:3}. {'  '.join(labels)}"

    def _games(self, words: str) -> Iterator[str]:
        found = (entry for entry in self._controller.games if entry.matches(words))
        listed = list(islice(found, _MOST_GAMES_LISTED))
        for entry in listed:
            yield printable(
                f"{entry.number:5}  {entry.game}, {entry.players}, {entry.result}, "
                f"{entry.turns} turns  ({entry.file})"
            )
        if not listed:
            yield "No game has those words."
        elif more := sum(1 for _ in found):
            yield f"and {more:,} more: narrow the list with a name or a result, as in `games 0-1`"

    def _bold(self, text: str) -> str:
        return styled(printable(text), BOLD, self._colour)


def _parse(line: str) -> tuple[str, str]:
    """A command's full name, and its argument. An empty line is `next`, and a number is `turn`."""
    line = line.lstrip("\ufeff").strip()
    if not line:
        return "next", ""
    parts = re.fullmatch(r"(?is)([a-z?]*)\s*(.*)", line)
    assert parts
    word, argument = parts[1].lower(), parts[2]
    if not word and argument.isdigit():
        return "turn", argument
    return _ALIASES.get(word, word), argument


def _print(lines: Iterable[str]) -> None:
    print("\n".join(lines), flush=True)
