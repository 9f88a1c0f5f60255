"""A recorded game as a tree, what the record says at each place, and the way back to a record.

The sentences quote the record as given, so whoever prints one must make it `words.printable`.
"""

from collections.abc import Iterator
from copy import copy

from stonecli.draw.scene import Scene
from stonecli.notation.record import Line, Move, Record, tag_key
from stonecli.notation.results import DOUBLE_FORFEIT, winner_of
from stonecli.notation.tags import RESULT_KEYS
from stonecli.problems import Problem
from stonecli.referee.judge import judge
from stonecli.referee.verdict import Verdict
from stonecli.report import diagnostics
from stonecli.rules.turns import Turn, same_turn
from stonecli.table import wording
from stonecli.table.tree import GameTree, Node


class RecordTree(GameTree):
    """`verdict` is on the main line, and `end` is its last legal turn. The source is never changed.

    The turns and notes are those of the `edited` record, if the game has been added to before.
    """

    def __init__(self, verdict: Verdict, edited: Record | None = None) -> None:
        assert verdict.game, "a record without rules cannot be replayed"
        self.source, self.source_verdict = verdict.record, verdict
        super().__init__(verdict.game.rules, self.source.start_position)
        self._grow(judge(edited) if edited else verdict)
        self._written_tip, self._judged_tip = self._find_given(), self._tip()
        self._take(judge(self.record()) if edited else verdict)

    def _grow(self, verdict: Verdict) -> None:
        assert verdict.game
        main = verdict.record
        self.root.comments = tuple(main.comments)
        legal = verdict.game.history[: verdict.turns]
        waiting: list[tuple[Line, Node]] = [(main, self.root)]  # variations may nest deeply
        while waiting:
            line, node = waiting.pop()
            found = []
            for move in line.moves:
                parent, node = node, Node(node, move.turn)
                node.written, node.marks, node.comments = move, move.marks, move.comments
                if line is main:
                    node.played = legal[parent.index] if parent.index < len(legal) else None
                elif parent.played or parent is self.root:
                    self.go(parent)
                    if not self.refusal(move.turn):
                        self.go(node)
                if line is not main and move is line.moves[0]:
                    node.intro, node.comments_before = tuple(line.comments), line.comments_before
                for variation in move.variations:
                    if variation.moves:
                        found.append((variation, parent))
                    else:  # only a remark
                        node.comments += tuple(variation.comments)
            waiting += reversed(found)
        self.go(self.root)

    def _find_given(self) -> Node:
        """Marks the turns of the source's own game, wherever they now are. Returns the last."""
        source, found = self.source, [self.root]
        for move in source.moves:  # a variation may begin with the same turn, so all are followed
            following = (child for node in found for child in node.children)
            if not (same := [each for each in following if _plays(each, move.turn)]):
                break
            found = same
        node = tip = min(found, key=lambda each: len(each.children))
        tip.comments = tuple(each for each in tip.comments if each != self._result_remark)
        while node.parent:
            node.is_given, node.written, node = True, source.moves[node.index - 1], node.parent
        self.root.is_given = bool(source.moves or source.claimed)  # or it is a bare position
        return tip

    @property
    def _result_remark(self) -> str:
        return f"The game as played ended {self.source.claimed}."

    def _tip(self) -> Node:
        """The main line's last turn, legal or not."""
        node = self.root
        while node.children:
            node = node.children[0]
        return node

    def _take(self, verdict: Verdict) -> None:
        main_line = [self.root, *self.root.onward()]
        self.verdict, self.end = verdict, main_line[-1]
        self._notes: dict[Node, list[Problem]] = {}  # those on the whole record are at the root
        for note in verdict.notes:
            self._notes.setdefault(main_line[min(note.turn or 0, self.end.index)], []).append(note)

    def rejudge(self) -> None:
        """Is called after a change, which may have been to the main line."""
        if (tip := self._tip()) is not self._judged_tip:
            self._judged_tip = tip
            self._take(judge(self.record()))

    def record(self) -> Record:
        """The source, with the turns and notes that the tree has now."""
        source, record = self.source, object.__new__(type(self.source))
        vars(record).update(vars(source), moves=[], comments=[*self.root.comments])
        loses_result = source.claimed and self._tip() is not self._written_tip
        if loses_result:  # it is of a line that is now a variation
            record.tags = [tag for tag in source.tags if tag_key(tag.name) not in RESULT_KEYS]
            record.result = record.claimed = record.claimed_at = record.termination = None
            record.claims, record.board_claims = [], []
        waiting: list[tuple[Line, Node]] = [(record, first) for first in self.root.children[:1]]
        while waiting:
            line, node = waiting.pop()
            assert isinstance(node.step, Turn)
            move = copy(node.written) if node.written else Move(node.step)
            move.marks, move.comments = node.marks, node.comments
            if loses_result and node is self._written_tip:
                move.comments += (self._result_remark,)
            others = [] if node.starts_variation else node.siblings[1:]
            move.variations = tuple(Line([], other.intro) for other in others)
            for variation, other in zip(move.variations, others, strict=True):
                variation.comments_before = other.comments_before
                waiting.append((variation, other))
            line.moves.append(move)
            waiting += ((line, following) for following in node.children[:1])
        return record

    def walk(self) -> Iterator[tuple[Node, int]]:
        """Every turn that a legal one leads to, in reading order, and how deep its variation is.

        The tree stands at each, or just before it if it is illegal.
        """
        waiting = [(self.root, 0, True)]
        while waiting:
            node, depth, is_visited = waiting.pop()
            if not is_visited:
                self.go(node if node.played else node.parent or node)
                yield node, depth
            elif node.children and (node.played or node is self.root):
                first, *others = node.children
                waiting.append((first, depth, True))
                for other in reversed(others):
                    waiting += [(other, depth + 1, True), (other, depth + 1, False)]
                waiting.append((first, depth, False))

    # What there is to say here.

    @property
    def at_end(self) -> bool:
        """Whether this is the main line's last legal turn."""
        return self.node is self.end

    @property
    def scene(self) -> Scene:
        """The board to draw. After the last legal turn, it marks the next turn's fault."""
        fault = self.verdict.fault
        return Scene.of(self.game, (fault,) if fault and self.at_end else ())

    @property
    def last_turn(self) -> str:
        """`Ana (Red) played xc3!`"""
        if not (played := self.node.played):
            return "the starting position" if self.source.start_position else "the empty board"
        who = wording.seat_label(self.rules, self.source.players, played.player)
        return f"{who} {wording.turn_phrase(self.rules, played, self.node.marks)}"

    @property
    def comments(self) -> list[str]:
        return [*self.node.comments, *(self.source.closing if self.at_end else ())]

    @property
    def notes(self) -> list[str]:
        """The referee's."""
        return [f"Note: {note.message}" for note in self._notes.get(self.node, [])]

    @property
    def variations(self) -> list[Node]:
        """The further alternatives to this turn, and those to an illegal next one."""
        node = self.node
        further = node.siblings[node.siblings.index(node) + 1 :]
        return further if node.next else further + node.children[1:]

    def variation_label(self, first: Node) -> str:
        """`a3+f3? instead of xd3` or, if it begins with the same turn, `xd3, then a3+f3?`"""
        turn, main = first.step, first.siblings[0].step
        assert isinstance(turn, Turn)
        assert isinstance(main, Turn)
        played = self.rules.spell(main)
        if not same_turn(turn, main):
            return f"{self.name_of(first)} instead of {played}"
        if first.children:
            return f"{played}, then {self.name_of(first.children[0])}"
        return f"a remark on {played}"

    @property
    def faults(self) -> list[Problem]:
        """The record's problems, which are shown only at its last legal turn."""
        return self.verdict.problems if self.at_end else []

    @property
    def hints(self) -> list[str]:
        """The referee's advice on how to mend the faults."""
        advice = (diagnostics.hints(self.verdict, problem) for problem in self.faults)
        return [f"Hint: {hint}." for hints in advice for hint in hints]

    @property
    def winner(self) -> int | None:
        """Who has won by now: on the board or, at the end of a valid record, by its claim."""
        if outcome := self.game.outcome:
            return outcome.winner
        return winner_of(self.verdict.result) if self.at_end and self.verdict.valid else None

    @property
    def ending(self) -> str:
        """Says how the line ends. Empty before its end, and where a fault cuts the game short."""
        rules, record = self.rules, self.verdict.record
        if self.game.outcome:
            return wording.result_sentence(rules, record.players, *self.game.outcome)
        if self.node.next or (self.node.children and self.at_end):
            return ""
        if self.node.children:
            return f"The next turn, {self.name_of(self.node.children[0])}, is illegal."
        if not self.at_end:
            return "The variation ends here."
        if not record.claimed:
            return "" if self.faults else "The record ends here, with no result."
        if record.claimed == DOUBLE_FORFEIT:
            return "Both lose by forfeit."
        winner = winner_of(record.claimed)
        result = wording.result_sentence(rules, record.players, winner, record.termination)
        return result if record.termination else f"{result.removesuffix('.')}, says the record."

    @property
    def questions(self) -> list[str]:
        """The question, the answer and the choice that follow a round of a match."""
        record = self.source
        if not self.at_end or wording.match_round(record.tag) is None:
            return []
        winner = winner_of(self.verdict.result)
        return wording.question_lines(self.rules, record.players, winner, record.tag)


def _plays(node: Node, turn: Turn) -> bool:
    return isinstance(node.step, Turn) and same_turn(node.step, turn)
