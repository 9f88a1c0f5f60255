"""A place in one record: which line of play, and how many turns along it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from stonecli.draw.scene import Scene
from stonecli.notation.record import Line, Move, Record
from stonecli.problems import Problem
from stonecli.referee.judge import judge
from stonecli.referee.verdict import Verdict
from stonecli.rules.game import Game
from stonecli.rules.turns import Played
from stonecli.rules.variants import Rules


class JudgedLine(NamedTuple):
    """The main line or a variation, judged as a whole game from its start."""

    verdict: Verdict
    shared_turns: int  # those that a variation has in common with the line that it leaves
    written: Line  # the line itself, within the record
    history: Sequence[Played]  # its legal turns
    notes: Mapping[int, list[Problem]]  # the referee's, by turn; those on the whole record are at 0


class Variation(NamedTuple):
    """A line that could have been played in place of a turn."""

    line: Line
    replaced_turn: int


class Cursor:
    """Moves about a record. `game` stands at the cursor, and only legal turns are ever played."""

    def __init__(self, verdict: Verdict) -> None:
        assert verdict.game, "a record without rules cannot be replayed"
        self.record = verdict.record
        self.rules: Rules = verdict.game.rules
        self.game = Game(self.rules, self.record.start_position)
        # The main line, and then each variation entered from it.
        self._lines = [_judged_line(verdict, 0, self.record)]

    @property
    def line(self) -> JudgedLine:
        return self._lines[-1]

    @property
    def depth(self) -> int:
        """0 on the main line, 1 in a variation, 2 in a variation of that, and so on."""
        return len(self._lines) - 1

    @property
    def turn(self) -> int:
        """How many turns have been played."""
        return len(self.game.history)

    @property
    def last_turn(self) -> int:
        """The number of this line's last legal turn."""
        return len(self.line.history)

    @property
    def at_end(self) -> bool:
        return self.turn == self.last_turn

    @property
    def moves(self) -> list[Move]:
        """This line as it is written, with any illegal turn and those after it."""
        return self.line.verdict.record.moves

    @property
    def move(self) -> Move | None:
        """The move that led here, unless this is where the line starts."""
        return self.moves[self.turn - 1] if self.turn > self.line.shared_turns else None

    @property
    def scene(self) -> Scene:
        """The board to draw. After the last legal turn, it marks the next turn's fault."""
        fault = self.line.verdict.fault
        return Scene.of(self.game, (fault,) if fault and self.at_end else ())

    @property
    def comments(self) -> list[str]:
        """The record's comments that belong to this place."""
        line, comments = self.line, list[str]()
        # A variation is entered at its first turn, so its opening comments are shown there.
        opening_turn = line.shared_turns + 1 if self.depth else 0
        if self.turn <= opening_turn:
            comments += line.written.comments
        if self.move:
            comments += self.move.comments
        if self.at_end and not self.depth:
            comments += self.record.closing
        return comments

    @property
    def variations(self) -> list[Variation]:
        """What might have been played instead of the last turn, or of an illegal next one."""
        turns = []
        if self.turn > self.line.shared_turns:
            turns.append(self.turn)
        if self.at_end and self.turn < len(self.moves):
            turns.append(self.turn + 1)
        return [Variation(line, turn) for turn in turns for line in self.moves[turn - 1].variations]

    def go_to(self, turn: int) -> None:
        """Goes as near to a turn as the line allows. Going back past a variation leaves it."""
        turn = max(turn, 0)
        if turn < self.turn:
            while self.depth and turn <= self.line.shared_turns:
                self._drop_line()
        self._seek(turn)

    def step(self, turns: int) -> None:
        self.go_to(self.turn + turns)

    def enter(self, variation: Variation) -> None:
        """Goes to the variation's first turn."""
        shared_turns = variation.replaced_turn - 1
        self._seek(shared_turns)
        self._lines.append(self._judged_variation(variation.line, shared_turns))
        self._seek(variation.replaced_turn)

    def extend(self, move: Move) -> None:
        """Adds a legal move to the end of this line, where the cursor is, and goes to it."""
        line = self.line
        line.written.moves.append(move)
        if self.depth:
            self._lines[-1] = self._judged_variation(line.written, line.shared_turns)
        else:
            self._lines[-1] = _judged_line(judge(self.record), 0, self.record)
        self.step(1)

    def _judged_variation(self, line: Line, shared_turns: int) -> JudgedLine:
        record = Record(moves=self.moves[:shared_turns] + line.moves)
        record.rules, record.players = self.rules, self.record.players
        record.start_position = self.record.start_position
        return _judged_line(judge(record), shared_turns, line)

    def leave(self) -> None:
        """Goes back to the turn that the variation replaced."""
        if self.depth:
            replaced_turn = self.line.shared_turns + 1
            self._drop_line()
            self._seek(replaced_turn)

    def leave_all(self) -> None:
        """Goes back to the main line."""
        while self.depth:
            self.leave()

    def _drop_line(self) -> None:
        self._seek(self.line.shared_turns)
        self._lines.pop()

    def _seek(self, turn: int) -> None:
        """Undoes or plays this line's turns, as far as that turn or the last legal one."""
        while self.turn > turn:
            self.game.undo()
        for played in self.line.history[self.turn : turn]:
            self.game.play(played.turn)


def _judged_line(verdict: Verdict, shared_turns: int, written: Line) -> JudgedLine:
    assert verdict.game
    notes: dict[int, list[Problem]] = {}
    for note in verdict.notes:
        notes.setdefault(min(note.turn or 0, verdict.turns), []).append(note)
    return JudgedLine(verdict, shared_turns, written, verdict.game.history[: verdict.turns], notes)
