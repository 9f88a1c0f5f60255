"""Replay in line mode: a position is printed, and a line of input says where to go next."""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from stonecli.draw.text import LEGEND, board_lines, glyph, styled
from stonecli.replay import story
from stonecli.replay.controller import Position, ReplayController
from stonecli.report.diagnostics import headline
from stonecli.rules.game import rounds
from stonecli.terminal.captures import captures
from stonecli.terminal.notices import Refused
from stonecli.words import printable, quoted

HELP = """\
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

_COMMAND = re.compile(r"([a-z?]*)\s*(.*)", re.IGNORECASE | re.DOTALL)
_WORDS = ("next", "back", "start", "end", "turn", "all", "moves", "variation", "leave", "help")
_ALIASES = {word[0]: word for word in (*_WORDS, "quit")} | {
    **dict.fromkeys(("prev", "previous", "undo"), "back"),
    **dict.fromkeys(("go", "goto"), "turn"),
    "forward": "next",
    "first": "start",
    "last": "end",
    "exit": "quit",
    "?": "help",
}
_LISTED_GAMES = 40


class LineReplay:
    def __init__(self, study: ReplayController, colour: bool = False) -> None:
        self._study = study
        self._colour = colour
        self._introduced = 0  # the game whose heading was printed last

    def show(self) -> None:
        if self._introduced != self._study.number:
            self._print(self._heading(), gap=bool(self._introduced))
            self._introduced = self._study.number
        self._print(self._position(), gap=True)

    def show_rest(self) -> None:
        """Every position after this one, to the end of the game or of its match."""
        while self._study.can_go_on:
            self._study.forward()
            self.show()

    def converse(self, commands: Iterable[str]) -> Position | None:
        """Obeys until `quit` or the end of input. Returns a position if it is to be played on."""
        for line in commands:
            found = _COMMAND.fullmatch(line.strip().lstrip("\ufeff"))
            assert found
            word, rest = found[1].lower(), found[2]
            word = _ALIASES.get(word, word) or ("turn" if rest.isdigit() else rest or "next")
            try:
                if word == "quit":
                    break
                if word == "play":
                    return self._study.position()
                self._obey(word, rest, line.strip())
            except Refused as refusal:
                sys.stdout.flush()
                print(printable(str(refusal)), file=sys.stderr)
        return None

    def _obey(self, word: str, rest: str, line: str) -> None:
        study = self._study
        counted_steps = {"next": study.forward, "back": study.back, "variation": study.enter}
        jumps = {"turn": study.go_to, "game": study.open}
        plain_steps = {"start": study.start, "end": study.end, "leave": study.leave}
        if word == "games":
            self._print(self._games(rest))
        elif word == "help":
            print(HELP)
        elif word == "moves":
            self._print(self._moves())
        elif word == "all":
            self.show_rest()
        elif word in counted_steps | jumps:
            if not re.fullmatch("[0-9]{1,9}", number := rest or "1" * (word in counted_steps)):
                raise Refused(f"{quoted(line)} needs a number, as in `{word} 2`")
            (counted_steps | jumps)[word](int(number))
            self.show()
        elif word in plain_steps:
            plain_steps[word]()
            self.show()
        else:
            raise Refused(f"{quoted(line)} is not a command; `help` lists them")

    def _heading(self) -> Iterator[str]:
        cursor = self._study.cursor
        rules, record = cursor.rules, cursor.record
        title = ": ".join(filter(None, (rules.title, story.occasion(record))))
        yield styled(printable(title), 1, self._colour)
        seats = (
            f"{glyph(rules, player)} {rules.colour(player)}{f': {name[:60]}' if name else ''}"
            for player, name in enumerate(record.players, 1)
        )
        yield printable("   ".join(seats))
        yield LEGEND

    def _position(self) -> Iterator[str]:
        cursor = self._study.cursor
        rules = cursor.rules
        told = printable(f"{story.progress(cursor)}: {story.last_turn(cursor)}")
        yield styled(told, 1, self._colour)
        yield from board_lines(cursor.scene, self._colour)
        if rules.capture_goal:
            taken = (f"{rules.colour(seat)} {captures(cursor.game, seat)}" for seat in (1, 2))
            yield f"Captured: {', '.join(taken)}"
        yield from map(printable, story.remarks(cursor))
        for choice, variation in enumerate(cursor.variations, 1):
            yield f"Variation {choice}: {story.offer(cursor, variation)}"
        if ending := story.ending(cursor):
            yield styled(printable(ending), 1, self._colour)
        yield from map(printable, story.exchange(cursor))
        for problem in story.faults(cursor):
            yield headline(self._study.judged.file, problem, self._colour)
        yield from map(printable, story.hints(cursor))

    def _moves(self) -> Iterator[str]:
        """A round to a line. The current turn is in brackets, and `(...)` shows variations."""
        cursor = self._study.cursor
        numbered = enumerate(rounds(cursor.branch.history), 1)
        for number, group in groupby(numbered, key=lambda pair: pair[1]):
            words = []
            for turn, _ in group:
                move = cursor.moves[turn - 1]
                word = cursor.rules.spell(move.turn) + move.marks + " (...)" * bool(move.variations)
                words.append(f"[{word}]" if turn == cursor.turn else word)
            yield f"{number:3}. {'  '.join(words)}"

    def _games(self, words: str) -> Iterator[str]:
        found = (entry for entry in self._study.shelf if entry.matches(words))
        listed = list(islice(found, _LISTED_GAMES))
        for number, game, players, turns, result, _, file in listed:
            yield printable(f"{number:5}  {game}, {players}, {result}, {turns} turns  ({file})")
        if not listed:
            yield "No game has those words."
        elif more := sum(1 for _ in found):
            yield f"and {more:,} more: narrow the list with a name or a result, as in `games 0-1`"

    def _print(self, lines: Iterable[str], gap: bool = False) -> None:
        print("\n" * gap + "\n".join(lines), flush=True)


def typed_lines(many_games: bool) -> Iterator[str]:
    """Standard input, with a prompt if a person is typing it.

    It is read as bytes, so that after `play` the table can still choose its own encoding.
    """
    prompt = f"Enter, back, {'games, ' * many_games}help, quit> "
    while True:
        if sys.stdin.isatty():
            print(prompt, end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.buffer.readline()):
            return
        yield line.decode(errors="replace")
