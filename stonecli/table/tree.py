"""A game as a tree of steps, and a place in it."""

from collections.abc import Iterator
from copy import copy
from enum import Enum
from typing import NamedTuple, Self

from stonecli.notation.record import Move
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.setups import Setup
from stonecli.rules.turns import Played, Turn, same_turn
from stonecli.rules.variants import Rules


class Phase(Enum):
    """What a game is waiting for. A reply is saved in the tag of this name."""

    TURN = "turn"
    COLOUR = "Swap"
    QUESTION = "Question"  # this and the next two follow a round of Three Question
    ANSWER = "Answer"
    PLAY_OR_QUIT = "Then"
    OVER = "over"


class Ending(NamedTuple):
    """A result that the board did not decide. `winner` is a seat, or None for a draw."""

    winner: int | None
    termination: str | None


class Reply(NamedTuple):
    """What someone said when the game was waiting for words, and not for a turn."""

    phase: Phase
    text: str


Step = Turn | Ending | Reply | Setup


class Node:
    """One step, with what is said of it. The first child goes on with the line, if it is legal."""

    def __init__(self, parent: "Node | None" = None, step: Step | None = None) -> None:
        self.parent = parent
        self.step = step
        self.children: list[Node] = []
        self.index: int = parent.index + 1 if parent else 0  # in the path from the root
        self.played: Played | None = None  # of a legal turn
        self.marks = ""
        self.comments: tuple[str, ...] = ()
        self.person = 0  # who took it, in a game in play
        # Of a turn that was read from a record.
        self.written: Move | None = None
        self.is_given = False  # it is of the game itself, which nobody here may delete
        self.intro: tuple[str, ...] = ()  # the comments that open a variation
        self.comments_before: int | None = None  # see Line
        if parent:
            parent.children.append(self)

    @property
    def siblings(self) -> list["Node"]:
        """This step and its alternatives, the main one first."""
        return self.parent.children if self.parent else [self]

    @property
    def starts_variation(self) -> bool:
        return self.siblings[0] is not self

    @property
    def next(self) -> "Node | None":
        """The next turn of this line, unless it is illegal."""
        return self.children[0] if self.children and self.children[0].played else None

    def onward(self) -> Iterator["Node"]:
        """The legal turns that follow in this line."""
        node = self
        while following := node.next:
            yield (node := following)

    def child(self, turn: Turn, other_than: "Node | None" = None) -> "Node | None":
        """The first child that plays this turn."""
        for child in self.children:
            if child.played and child is not other_than and same_turn(child.played.turn, turn):
                return child
        return None


class GameTree:
    """Stands at one `node`. `game` has the turns of its `path`, and `events` the other steps."""

    def __init__(self, rules: Rules, start_position: Setup | None = None) -> None:
        self.rules = rules
        self.root = Node()
        self.path = [self.root]
        self.game = Game(rules, start_position)
        self.events: list[Node] = []

    @property
    def node(self) -> Node:
        return self.path[-1]

    @property
    def turn(self) -> int:
        """How many turns have been played."""
        return len(self.game.history)

    def go(self, node: Node) -> None:
        """Goes to any node that legal turns lead to."""
        path, ahead = self.path, []
        while node.parent and not (node.index < len(path) and path[node.index] is node):
            ahead.append(node)
            node = node.parent
        while path[-1] is not node:
            if isinstance(path.pop().step, Turn):
                self.game.undo()
            else:
                self.events.pop()
        for each in reversed(ahead):
            if isinstance(each.step, Turn):
                each.played = self.game.play(each.step)
            else:
                self.events.append(each)
            path.append(each)

    def add(self, step: Step) -> Node:
        """Takes a new, legal step from here."""
        self.go(Node(self.node, step))
        return self.node

    def undo(self) -> Node:
        """Goes back a step, and returns it. It stays in the tree, to be taken again."""
        node = self.node
        self.go(self.path[-2])
        return node

    def refusal(self, turn: Turn) -> IllegalTurn | None:
        """Why this cannot be the next turn, or None."""
        if self.game.mid_turn and self.game.history:
            return IllegalTurn("short-turn", "the turn before it lacks a stone")
        return self.game.check(turn)

    def name_of(self, node: Node) -> str:
        """A turn with its marks."""
        assert isinstance(node.step, Turn)
        return self.rules.spell(node.step) + node.marks

    def twin(self) -> Self:
        """Another place in the same tree, with a board of its own."""
        twin = copy(self)
        twin.path, twin.game, twin.events = [*self.path], self.game.copy(), [*self.events]
        return twin
