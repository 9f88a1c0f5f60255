"""A place in one record: which line of play, and how many turns along it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from stonecli.draw.scene import Scene
from stonecli.notation.record import Line, Move, Record
from stonecli.problems import Problem
from stonecli.referee.judge import judge
from stonecli.referee.verdict import Verdict
from stonecli.rules.game import Game, Played
from stonecli.rules.variants import Rules


class Branch(NamedTuple):
    """The main line or a variation, from the empty board on."""

    line: Line
    shared: int  # turns that it has in common with the line that it leaves
    verdict: Verdict
    history: Sequence[Played]  # its legal turns
    notes: Mapping[int, list[Problem]]  # by turn; those about the whole record are at 0


class Variation(NamedTuple):
    line: Line
    turn: int  # the one that it replaces


class Cursor:
    """`game` always stands at `turn`. Only legal turns are ever played."""

    def __init__(self, verdict: Verdict) -> None:
        assert verdict.game, "a record without rules cannot be replayed"
        self.record = verdict.record
        self.rules: Rules = verdict.game.rules
        self.game = Game(self.rules)
        self._branches = [_branch(verdict.record, 0, verdict)]

    @property
    def branch(self) -> Branch:
        return self._branches[-1]

    @property
    def depth(self) -> int:
        """0 on the main line, 1 in a variation, 2 in one of its own, and so on."""
        return len(self._branches) - 1

    @property
    def turn(self) -> int:
        return len(self.game.history)

    @property
    def last_turn(self) -> int:
        return len(self.branch.history)

    @property
    def at_end(self) -> bool:
        return self.turn == self.last_turn

    @property
    def moves(self) -> list[Move]:
        """The line as it is written, with any illegal turn and those after it."""
        return self.branch.verdict.record.moves

    @property
    def scene(self) -> Scene:
        fault = self.branch.verdict.fault
        return Scene.of(self.game, (fault,) if fault and self.at_end else ())

    @property
    def comments(self) -> list[str]:
        line, shared, *_ = self.branch
        opens = self.turn <= shared + 1 if self.depth else self.turn == 0
        found = list(line.comments) if opens else []
        if self.turn > shared:
            found += self.moves[self.turn - 1].comments
        if self.at_end and not self.depth:
            found += self.record.closing
        return found

    @property
    def variations(self) -> list[Variation]:
        """What might have been played instead of the last turn, or of an illegal next one."""
        turns = [self.turn] * (self.turn > self.branch.shared)
        turns += [self.turn + 1] * (self.at_end and self.turn < len(self.moves))
        return [Variation(line, turn) for turn in turns for line in self.moves[turn - 1].variations]

    def go_to(self, turn: int) -> None:
        """As near to that turn as the line goes. Going back past a variation's start leaves it."""
        turn = max(turn, 0)
        going_back = turn < self.turn
        while going_back and self.depth and turn <= self.branch.shared:
            self._drop_branch()
        self._seek(min(turn, self.last_turn))

    def step(self, turns: int) -> None:
        self.go_to(self.turn + turns)

    def enter(self, variation: Variation) -> None:
        """Goes to the variation's first turn."""
        shared = variation.turn - 1
        self._seek(shared)
        record = Record(moves=self.moves[:shared] + variation.line.moves)
        record.rules, record.players = self.rules, self.record.players
        self._branches.append(_branch(variation.line, shared, judge(record)))
        self._seek(min(variation.turn, self.last_turn))

    def leave(self) -> None:
        """Goes back to the turn that the variation replaced."""
        if self.depth:
            replaced = self.branch.shared + 1
            self._drop_branch()
            self._seek(min(replaced, self.last_turn))

    def _drop_branch(self) -> None:
        self._seek(self._branches.pop().shared)

    def _seek(self, turn: int) -> None:
        while self.turn > turn:
            self.game.undo()
        for played in self.branch.history[self.turn : turn]:
            self.game.play(played.turn)


def _branch(line: Line, shared: int, verdict: Verdict) -> Branch:
    assert verdict.game
    notes: dict[int, list[Problem]] = {}
    for note in verdict.notes:
        notes.setdefault(min(note.turn or 0, verdict.turns), []).append(note)
    return Branch(line, shared, verdict, verdict.game.history[: verdict.turns], notes)
