"""Works out what the page shows at each step through a game and its variations."""

from collections.abc import Iterable, Iterator
from typing import TypedDict

from stonecli.notation.record import Aside, Line, Move
from stonecli.problems import Problem
from stonecli.referee.verdict import Verdict
from stonecli.replay import wording
from stonecli.replay.cursor import Cursor
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.turns import Played, Point
from stonecli.terminal.captures import captures
from stonecli.terminal.turn_entry import tidy
from stonecli.terminal.wording import result_sentence, turn_phrase


class PageStep(TypedDict, total=False):
    """A position, as a change to an earlier one. Points are named, and most parts optional."""

    after: int  # the index of that earlier step. Step 0, the start, has none
    depth: int  # 1 in a variation, 2 in a variation of that, and so on
    turn: int
    by: int  # the player
    name: str  # the turn, with its marks
    did: str  # what follows the player's name, unless that is only "played" and the name
    changes: dict[str, int]  # the new owner of each point, or 0
    last: list[str]  # the points of the turn, unless they are just those of `changes`
    taken: list[str]
    line: list[str]  # the winning one
    captures: list[str]  # each player's, where they have changed
    intro: list[str]  # the comments before a variation
    comments: list[str]
    ending: list[str]
    faults: list[str]
    marked: list[str]  # the point at fault


def steps_of(verdict: Verdict) -> list[PageStep]:
    """The start and every legal turn, in reading order: a variation follows what it replaces."""
    return _StepWalk(verdict).steps


def fault_lines(problems: Iterable[Problem]) -> list[str]:
    return [tidy(wording.unquoted(wording.fault_text(problem))) for problem in problems]


def _published(comments: Iterable[str]) -> list[str]:
    in_braces = (comment for comment in comments if not isinstance(comment, Aside))
    return [*map(tidy, wording.paragraphs(in_braces))]


class _StepWalk:
    def __init__(self, verdict: Verdict) -> None:
        self._cursor = cursor = Cursor(verdict)
        self._rules, self._record = cursor.rules, cursor.record
        self._game = Game(self._rules, self._record.start_position)
        start = PageStep(turn=0, changes=self._owners(*self._game.stones()))
        self.steps = [start]
        self._note_captures(start)
        self._add_remarks(start, 0)
        walks = [self._walk(self._record, after=0, depth=0)]  # a stack: variations may nest deeply
        while walks:
            if inner := next(walks[-1], None):
                walks.append(self._walk(*inner))
            else:
                walks.pop()

    def _walk(self, line: Line, after: int, depth: int) -> Iterator[tuple[Line, int, int]]:
        """Plays a line and takes it back. Yields each variation with the game at its start."""
        game, turns_before = self._game, len(self._game.history)
        legal = line.moves if depth else line.moves[: self._cursor.last_turn]
        for move in legal:
            before = after
            if illegal := self._refusal(move):
                self._add_illegal(move, illegal, after, depth)
            else:
                self.steps.append(self._step(game.play(move.turn), move, after, depth))
                after = len(self.steps) - 1
            if depth and move is line.moves[0] and (intro := _published(line.comments)):
                self.steps[-1]["intro"] = intro
            if move.variations:
                if not illegal:
                    game.undo()
                yield from ((variation, before, depth + 1) for variation in move.variations)
                if not illegal:
                    game.play(move.turn)
            if illegal:
                break
        if not depth:
            self._add_ending(self.steps[after])
            for unplayed in line.moves[len(legal) :][:1]:  # its variations may correct it
                yield from ((variation, after, 1) for variation in unplayed.variations)
        while len(game.history) > turns_before:
            game.undo()

    def _refusal(self, move: Move) -> IllegalTurn | None:
        if self._game.mid_turn and self._game.history:
            return IllegalTurn("short-turn", "the turn before it lacks a stone")
        return self._game.check(move.turn)

    def _step(self, played: Played, move: Move, after: int, depth: int) -> PageStep:
        game, rules = self._game, self._rules
        name = rules.spell(played.turn) + move.marks
        step = PageStep(after=after, turn=len(game.history), by=played.player, name=name)
        step["changes"] = self._owners(*played.turn.points, *played.captured)
        if depth:
            step["depth"] = depth
        if (did := turn_phrase(rules, played, move.marks)) != f"played {name}":
            step["did"] = did
        if played.captured:
            step["last"] = self._named(*played.turn.points)
            step["taken"] = self._named(*played.captured)
            self._note_captures(step)
        if line := game.winning_line():
            step["line"] = self._named(*line)
        if not depth:
            self._add_remarks(step, len(game.history))
        elif comments := _published(move.comments):
            step["comments"] = comments
        if depth and game.outcome:
            step["ending"] = [tidy(result_sentence(rules, self._record.players, *game.outcome))]
        return step

    def _add_illegal(self, move: Move, illegal: IllegalTurn, after: int, depth: int) -> None:
        """A variation's illegal turn is a step that changes nothing, and says why."""
        game, name = self._game, self._rules.spell(move.turn) + move.marks
        step = PageStep(after=after, depth=depth, turn=len(game.history) + 1, by=game.to_move)
        step |= PageStep(name=name, did=f"cannot play {name}", changes={})
        step["faults"] = [tidy(f"Illegal: {illegal.message}.")]
        if comments := _published(move.comments):
            step["comments"] = comments
        self.steps.append(step)

    def _add_remarks(self, step: PageStep, turn: int) -> None:
        self._cursor.go_to(turn)
        notes = (tidy(wording.unquoted(note)) for note in wording.notes(self._cursor))
        if remarks := [*_published(self._cursor.comments), *notes]:
            step["comments"] = remarks

    def _add_ending(self, step: PageStep) -> None:
        cursor = self._cursor
        ending = [*filter(None, [wording.ending(cursor)]), *wording.questions(cursor)]
        faults = wording.faults(cursor)
        step["ending"], step["faults"] = [*map(tidy, ending)], fault_lines(faults)
        if all(fault.turn for fault in faults):  # any other hint may repeat the sheet's words
            step["faults"] += map(tidy, wording.hints(cursor))
        step["marked"] = self._named(*filter(self._rules.contains, cursor.scene.marked))

    def _note_captures(self, step: PageStep) -> None:
        if self._rules.capture_goal:
            step["captures"] = [str(captures(self._game, player)) for player in (1, 2)]

    def _owners(self, *points: Point) -> dict[str, int]:
        stones = self._game.stones()
        return {self._rules.spell(point): stones.get(point, 0) for point in points}

    def _named(self, *points: Point) -> list[str]:
        return [*map(self._rules.spell, points)]
