"""A recorded game, in which the user can look about, try turns, write notes and ask the engine."""

from functools import partial
from itertools import count
from threading import Event

from stonecli import limits
from stonecli.batch.driver import Judged
from stonecli.draw.scene import Scene
from stonecli.draw.text import LEGEND
from stonecli.formats.dates import is_unknown
from stonecli.notation.writer import format_tag
from stonecli.report.diagnostics import headline
from stonecli.report.sentences import sentence
from stonecli.rules.game import Game
from stonecli.rules.turns import Point
from stonecli.table import computer, wording
from stonecli.table.commands import ActionRefused, command
from stonecli.table.computer import Advice, Findings
from stonecli.table.game_list import GameList
from stonecli.table.modes.editing import Editing
from stonecli.table.modes.mode import EngineTask
from stonecli.table.record_tree import RecordTree
from stonecli.table.tree import Node
from stonecli.table.view import Mark, Note, Pane, Prompt, Seat, Tone

_MISTAKE_MARKS = ("?", "??", "$2", "$4")


class Study(Editing):
    def __init__(self, games: GameList, number: int = 1, has_person: bool = False) -> None:
        self.opinion: Advice | None = None  # of this position
        self._shows_engine = False
        self._is_reviewing = False
        self._findings: dict[RecordTree, Findings] = {}  # by the tree that has them
        super().__init__(games, number, has_person)

    def open(self, number: int) -> None:
        self._is_reviewing = False
        super().open(number)

    def _show(self, node: Node) -> None:
        super()._show(node)
        self.opinion = None
        if not self._is_reviewing:
            self.set_task(None)
            if self._shows_engine and not self.tree.game.outcome:
                self._ask_engine()

    def cancel(self) -> bool:
        if super().cancel():
            return True
        was_reviewing, self._is_reviewing = self._is_reviewing, False
        if was_reviewing:
            self._show(self.tree.node)
        return was_reviewing

    # The engine.

    @command("engine", "hint", "best", "analyse", "analyze", label="Engine", key="c-n")
    def toggle_engine(self) -> None:
        """the best turn here, with its proof or estimate"""
        self._is_reviewing = False
        if self.full_screen:  # where it goes on to each position that is shown
            self._shows_engine = not self._shows_engine
            self._show(self.tree.node)
        else:
            self.require_unfinished()
            self._ask_engine()

    def _ask_engine(self) -> None:
        def use(opinion: Advice) -> None:
            self.opinion = opinion

        self.opinion, search = None, partial(computer.opinion_of, self.tree.game.copy())
        self.set_task(EngineTask("", search, use))  # the notes tell of it, and the prompt stays

    @command("review", label="Review", key="c-r")
    def review(self) -> None:
        """find the turn that lost"""
        self._start_review(only_the_end=True)

    @command("mistake", label="Mistake", key="f8")
    def next_mistake(self) -> None:
        """go to the next mistake"""
        findings = self._findings.get(self.tree)
        if findings.is_whole if findings else self._mistakes:
            self._go_to_next_mistake()
        elif not self._is_reviewing:
            self._start_review(only_the_end=False)

    @property
    def _mistakes(self) -> list[Node]:
        """The turns that are marked so, by a review or by a person."""
        return [node for node in self.tree.root.onward() if node.marks in _MISTAKE_MARKS]

    @property
    def _main_turn(self) -> int:
        """The turn on show, or the one at which its variation leaves the main line."""
        return (self._branches[0] if self._branches else self.tree.node).index

    def _go_to_next_mistake(self) -> None:
        turn = self._main_turn
        if mistakes := self._mistakes:
            self._show(next((node for node in mistakes if node.index > turn), mistakes[0]))
        else:
            self.notify("No forced win was found to be missed or allowed.")

    def _start_review(self, only_the_end: bool) -> None:
        verdict = self.tree.verdict
        assert verdict.game
        if verdict.turns > limits.REVIEWED_TURNS:
            raise ActionRefused(f"a review takes at most {limits.REVIEWED_TURNS:,} turns")
        game, turns = verdict.game.copy(), count(verdict.turns - 1, -1)

        def show_progress() -> None:
            task.label = f"Reviewing turn {max(next(turns), 1)} (Esc stops)"

        def search(stop: Event) -> Findings:
            return computer.findings_in(game, only_the_end, show_progress, stop)

        task = EngineTask("Reviewing", search, partial(self._use_findings, self.tree.end))
        self.set_task(task)
        self._is_reviewing = True

    def _use_findings(self, reviewed_end: Node, findings: Findings) -> None:
        self._is_reviewing, tree = False, self.tree
        if tree.end is not reviewed_end or not (findings.is_whole or findings.losing_turn):
            self._start_review(only_the_end=False)
            return
        record, turn = tree.record(), self._main_turn
        computer.write_findings(record, findings)
        self._changes[self.number].append(self._as_it_is())
        self._replace_tree(RecordTree(tree.source_verdict, record))
        self._findings[self.tree] = findings
        if findings.losing_turn and not findings.is_whole:
            self._show(self.line[findings.losing_turn])
        else:
            self._show(self.line[min(turn, len(self.line) - 1)])
            self._go_to_next_mistake()

    @property
    def _proof(self) -> Node | None:
        """The start of the line that shows why this turn is a mistake."""
        return next(filter(computer.starts_proof, self.tree.variations), None)

    def _require_line(self) -> None:
        if not (self._proof or self.opinion):
            raise ActionRefused("there is no line to show: go to a mistake, or ask the engine")

    @command("show", "show me", label="Show me", key="f7", needs=_require_line)
    def show_line(self) -> None:
        """play a mistake's proved line, or the engine's"""
        if proof := self._proof:
            self._show(proof)
        elif self.opinion:
            first, *_ = [self._follow(turn) for turn in self.opinion.line]
            self.tree.rejudge()
            self._line.clear()
            self._show(first)
        self._plays_on = self._can_go_forward

    # Playing on.

    @property
    def _mistake(self) -> int | None:
        """This turn if it is a mistake, or the one whose proof is on show."""
        if self._branches and computer.starts_proof(self._branches[-1]):
            return self._branches[-1].index
        return self.tree.turn if self.tree.node.marks in _MISTAKE_MARKS else None

    def game_to_try(self) -> Game:
        """A copy of the game here or, at a mistake, just before it."""
        game, mistake = self.tree.game.copy(), self._mistake
        if mistake is None:
            self.require_unfinished()
            return game
        found = findings.mistakes if (findings := self._findings.get(self.tree)) else []
        if any(each.turn == mistake and each.seemed_lost for each in found):
            mistake -= 2  # the same player's turn before, since there is no saving this one
        while game.history and len(game.history) >= mistake:
            game.undo()
        return game

    # What is shown.

    @command("info", label="Info")
    def show_info(self) -> None:
        """show the record's tags, and all that is said of this turn"""
        judged = self.judged
        where = f"{judged.file}, line {self.tree.source.line}: {sentence(self.tree.verdict)}"
        header = [*self.tree.source.heading, *map(format_tag, self.tree.verdict.record.tags)]
        self.page = [self.caption, *(note.text for note in self.notes()), "", where, *header]

    @property
    def title(self) -> str:
        is_one_of_many = self.full_screen and self.games.has(2)
        title = f"{self.rules.title}, game {self.number}" if is_one_of_many else self.rules.title
        return title if self.tree.verdict.valid else f"{title}, invalid"

    @property
    def subtitle(self) -> str:
        return wording.occasion(self.tree.source.tag)

    @property
    def scene(self) -> Scene:
        return self.tree.scene

    @property
    def caption(self) -> str:
        return f"{self.progress}: {self.tree.last_turn}"

    def seats(self) -> list[Seat]:
        game, winner = self.tree.game, self.tree.winner
        active = winner or (None if game.outcome else game.to_move)
        return self._seats(game, self.tree.source.players, active, {winner or 0: "wins"})

    def _prompt(self) -> Prompt:
        if self.first_stone:
            return Prompt(f"Place {self._second_stone}", seat=self.tree.game.to_move)
        offers = ("show",) if self._proof else ()
        return Prompt(self.caption, offers=(*offers, "try") if self._mistake else offers)

    def notes(self) -> list[Note]:
        tree, notes = self.tree, []
        if self._is_reviewing:
            notes.append(Note("Reviewing the game...", Tone.FAINT))
        if self.opinion or (self._shows_engine and self.task and not self._is_reviewing):
            notes.append(Note(self.opinion.text if self.opinion else "The engine is thinking..."))
        for fault in tree.faults:
            tell = wording.fault_text if self.full_screen else partial(headline, self.judged.file)
            notes.append(Note(tell(fault), Tone.ALERT))
        notes += map(Note, wording.paragraphs([*tree.node.intro, *tree.comments]))
        notes += map(Note, [*tree.notes, *tree.hints])
        for number, first in enumerate(tree.variations, 1):
            text = f"Variation {number}: {tree.variation_label(first)}"
            notes.append(Note(text, command=f"variation {number}"))
        if ending := tree.ending:
            notes.append(Note(ending, Tone.RESULT))
        return [*notes, *map(Note, tree.questions), *super().notes()]

    def tips(self) -> list[str]:
        if self._round_follows:
            return ["Next goes on to the next round."]
        if self.tree.turn:
            return []
        if not (self.tree.verdict.valid or self.tree.at_end):
            return ["This record has a fault: End goes to it."]
        return ["Left and Right step through the turns. Click a point, or type, to try another."]

    def marks(self) -> dict[Point, Mark]:
        best = self.opinion.points if self.opinion else ()
        return dict.fromkeys(best, Mark.HINT) | super().marks()

    def panes(self) -> list[Pane]:
        tags = (tag for tag in self.tree.verdict.record.tags if not is_unknown(tag.value))
        notes = [Note(f"{tag.name}: {tag.value}") for tag in tags]
        return [Pane("Record", notes), *super().panes()]

    def _present_buttons(self) -> list[str]:
        if self._proof:
            return ["back", "next", "show", "try", "mistake"]
        way = "leave" if self._branches else "variation" if self.tree.variations else "all"
        last = "try" if self._mistake else "show" if self.opinion else "comment"
        return ["back", "next", way, "engine", "mistake", last]

    def _is_on(self, name: str) -> bool:
        return {"engine": self._shows_engine, "all": self._plays_on}.get(name, False)

    def introduction(self) -> list[str]:
        advice = "Enter steps forward, and `help` lists the commands."
        return [advice, LEGEND] if self.has_person else [LEGEND]


def study_of(judged: Judged, has_person: bool) -> Study:
    """A study of one game, at its end."""
    study = Study(GameList.of([judged]), 1, has_person)
    study.end()
    return study
