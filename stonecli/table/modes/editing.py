"""Adds turns, comments and marks to a replay. Each change is kept at once, and can be undone."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

from stonecli.rules.turns import Point, Turn
from stonecli.table import wording
from stonecli.table.commands import ActionRefused, command, typed_path
from stonecli.table.game_list import GameList
from stonecli.table.modes.board import NOTHING_SAID, Annotation
from stonecli.table.modes.replay import Replay
from stonecli.table.pictures import is_picture, save_picture
from stonecli.table.record_tree import RecordTree
from stonecli.table.tree import Node

_MARKS = ("", "!", "!!", "?", "??", "!?", "?!")


class _Before(NamedTuple):
    """All of a node that a change may touch."""

    node: Node
    children: list[Node]
    marks: str
    comments: tuple[str, ...]
    intro: tuple[str, ...]


class Editing(Replay):
    def __init__(self, games: GameList, number: int, has_person: bool) -> None:
        # By the number of the game. Each change starts with the node that was on show.
        self._changes = defaultdict[int, list[tuple[RecordTree, list[_Before]]]](list)
        super().__init__(games, number, has_person)

    def _replace_tree(self, tree: RecordTree) -> None:
        self._deleted: list[tuple[Node, int]] = []  # and where each stood among its siblings
        super()._replace_tree(tree)

    def _as_it_is(self, *others: Node | None) -> tuple[RecordTree, list[_Before]]:
        nodes = filter(None, [self.tree.node, *others])
        before = [_Before(at, [*at.children], at.marks, at.comments, at.intro) for at in nodes]
        return self.tree, before

    @contextmanager
    def _change(self, *others: Node | None) -> Iterator[None]:
        """Goes round a change to this node or the `others`."""
        before, node, first_stone = self._as_it_is(*others), self.tree.node, self.first_stone
        yield
        self._changes[self.number].append(before)
        self._after_change()
        self.first_stone = first_stone if self.tree.node is node else None

    def _after_change(self) -> None:
        self.tree.rejudge()
        self._line.clear()
        self._show(self.tree.node)
        self.notices += self.notebook.keep()

    def undo(self) -> None:
        if self.first_stone:
            self.cancel()
            return
        if not self._changes[self.number]:
            raise ActionRefused("there is no change to undo")
        tree, before = self._changes[self.number].pop()
        if tree is not self.tree:  # which a review made
            self._replace_tree(tree)
        for at, children, marks, comments, intro in before:
            at.children, at.marks, at.comments, at.intro = children, marks, comments, intro
        self.tree.go(before[0].node)
        self._after_change()

    # Turns.

    def require_unfinished(self) -> None:
        if self.tree.game.outcome:
            raise ActionRefused("the game is over here; step back first")

    def _require_turn(self) -> None:
        self.require_unfinished()

    def _click(self, point: Point) -> None:
        """Makes a turn or, on a stone that cannot be replaced, goes to the turn that played it."""
        tree = self.tree
        is_fixed = point in tree.game.stones() and tree.game.check(Turn((point,), replaces=True))
        if is_fixed and not self.first_stone:
            placed = [at for at in tree.path if at.played and point in at.played.turn.points]
            self._show(placed[-1] if placed else tree.root)
        else:
            super()._click(point)

    def _take_turn(self, turn: Turn, said: Annotation) -> None:
        known = self.tree.node.child(turn)
        if known and said == NOTHING_SAID:
            self._show(known)
            return
        with self._change(known, self.tree.node.parent, *self.tree.node.siblings):
            said.add_to(self._follow(turn))

    def _follow(self, turn: Turn) -> Node:
        """Goes on with a legal turn: along this line or a variation, which is made if need be."""
        tree, node = self.tree, self.tree.node
        if node.is_given and not node.children:
            if not (node.parent and node.played):
                raise ActionRefused("nothing can branch from a result with no turn")
            # The game stays as it ended, so the variation plays its last turn again.
            again = node.played.turn
            tree.go(node.parent.child(again, other_than=node) or Node(node.parent, again))
        tree.go(tree.node.child(turn) or Node(tree.node, turn))
        return tree.node

    def _added(self) -> Node:
        """Where deleting starts: at the variation, or at a turn added to the main line."""
        node = self._branches[-1] if self._branches else self.tree.node
        if node.is_given or not node.parent:
            raise ActionRefused("only a variation, or a turn that you added, can be deleted")
        return node

    @command("delete", label="Delete", key="delete", needs=_added)
    def delete(self) -> None:
        """delete this variation, or the turn that you added"""
        node = self._added()
        assert node.parent
        self._deleted.append((node, node.siblings.index(node)))
        with self._change(node.parent):
            node.siblings.remove(node)
            self.tree.go((self._branches and node.parent.next) or node.parent)
        self.notify(f"Deleted {self.tree.name_of(node)} and what followed; `undo` brings it back.")

    @command("undelete")
    def undelete(self) -> None:
        """put back what was deleted last"""
        self._deleted = [(node, at) for node, at in self._deleted if node not in node.siblings]
        if not self._deleted:
            raise ActionRefused("no variation of this game has been deleted")
        node, index = self._deleted.pop()
        with self._change(node.parent):
            node.siblings.insert(index, node)
        self.notify(f"{self.tree.name_of(node)} is back, with what followed.")

    def _require_promotable(self) -> None:
        self._require_branch()
        if wording.match_round(self.tree.source.tag) is not None:
            raise ActionRefused("a round of a match keeps its main line, on which the rest depends")

    @command("promote", label="Promote", needs=_require_promotable)
    def promote(self) -> None:
        """make this variation the main line"""
        with self._change(*self._branches, *(first.parent for first in self._branches)):
            for first in self._branches:
                first.siblings.remove(first)
                first.siblings.insert(0, first)
                first.intro, first.comments = (), first.intro + first.comments
        self.notify("This is the main line now, and the old one is a variation.")

    # Comments and marks.

    def _annotate(self, said: Annotation) -> None:
        with self._change():
            said.add_to(self.tree.node)

    @command("comment", argument="TEXT", label="Comment", key="c-k", asks="your comment")
    def comment(self, text: str) -> None:
        """add a comment to this turn"""
        if not text:
            raise ActionRefused("the comment is empty")
        self._annotate(Annotation("", (wording.tidy(text),)))

    def _require_comment(self) -> None:
        if not self.tree.node.comments:
            raise ActionRefused("this turn has no comment")

    @command("uncomment", label="Uncomment", needs=_require_comment)
    def uncomment(self) -> None:
        """remove its last comment"""
        with self._change():
            self.tree.node.comments = self.tree.node.comments[:-1]

    def _require_played(self) -> None:
        if not self.tree.turn:
            raise ActionRefused("a mark goes on a turn; step forward to one")

    @command("mark", argument="[MARK]", label="Mark", key="c-x", needs=_require_played)
    def mark(self, mark: str) -> None:
        """mark it ! !! ? ?? !? ?! or none, or with the next of those"""
        node = self.tree.node
        if not mark:
            mark = dict(pairwise(_MARKS)).get(node.marks, "")
        elif mark.lower() == "none":
            mark = ""
        elif mark not in _MARKS:
            raise ActionRefused(f"a mark is one of{' '.join(_MARKS)}, or `none`")
        with self._change():
            node.marks = mark

    # Files.

    def save(self, name: str) -> None:
        if (path := typed_path(name)) and is_picture(path):
            self.draw(name)
        else:
            self.notices += self.notebook.save(path)

    @command("picture", argument="FILE", label="Picture", asks="a name in .svg, .png or .gif")
    def draw(self, name: str) -> None:
        """draw this position as .svg, .png or .gif"""
        if not (path := typed_path(name)):
            raise ActionRefused("give the picture a name, such as position.svg")
        self.notify(save_picture(self.tree, path))
