"""Works out what the page shows at each step through a game and its variations."""

from collections.abc import Iterable
from typing import TypedDict

from stonecli.notation.record import Aside
from stonecli.problems import Problem
from stonecli.referee.verdict import Verdict
from stonecli.rules.game import Game
from stonecli.rules.turns import Played, Point, Turn
from stonecli.table import wording
from stonecli.table.record_tree import RecordTree
from stonecli.table.tree import Node
from stonecli.table.wording import tidy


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
    tree = RecordTree(verdict)
    steps = [PageStep(turn=0, changes=_owners(tree.game, tree.game.stones()))]
    indexes = {tree.root: 0}
    _add_captures(steps[0], tree.game)
    _add_remarks(steps[0], tree, depth=0)
    for node, depth in tree.walk():
        if not (node.parent and (node.played or depth)):  # the main line's fault is told at its end
            continue
        step = _step(tree, node.played) if node.played else _illegal_step(tree, node)
        step["after"], indexes[node] = indexes[node.parent], len(steps)
        if depth:
            step["depth"] = depth
        if intro := _published(node.intro):
            step["intro"] = intro
        if node.played:
            _add_remarks(step, tree, depth)
        steps.append(step)
    return steps


def fault_lines(problems: Iterable[Problem]) -> list[str]:
    return [tidy(wording.unquoted(wording.fault_text(problem))) for problem in problems]


def _published(comments: Iterable[str]) -> list[str]:
    in_braces = (comment for comment in comments if not isinstance(comment, Aside))
    return wording.paragraphs(in_braces)


def _step(tree: RecordTree, played: Played) -> PageStep:
    game, name = tree.game, tree.name_of(tree.node)
    step = PageStep(turn=tree.turn, by=played.player, name=name)
    step["changes"] = _owners(game, [*played.turn.points, *played.captured])
    if (did := wording.turn_phrase(game.rules, played, tree.node.marks)) != f"played {name}":
        step["did"] = did
    if played.captured:
        step["last"] = [*map(game.rules.spell, played.turn.points)]
        step["taken"] = [*map(game.rules.spell, played.captured)]
        _add_captures(step, game)
    if line := game.winning_line():
        step["line"] = [*map(game.rules.spell, line)]
    return step


def _illegal_step(tree: RecordTree, node: Node) -> PageStep:
    """A variation's illegal turn is a step that changes nothing, and says why."""
    assert isinstance(node.step, Turn)
    name = tree.name_of(node)
    step = PageStep(turn=tree.turn + 1, by=tree.game.to_move, name=name, changes={})
    step |= PageStep(
        did=f"cannot play {name}", faults=[tidy(f"Illegal: {tree.refusal(node.step)}.")]
    )
    if comments := _published(node.comments):
        step["comments"] = comments
    return step


def _add_remarks(step: PageStep, tree: RecordTree, depth: int) -> None:
    if remarks := [*_published(tree.comments), *map(tidy, map(wording.unquoted, tree.notes))]:
        step["comments"] = remarks
    if depth and tree.game.outcome:
        step["ending"] = [tidy(tree.ending)]
    if tree.at_end:
        step["ending"] = wording.paragraphs([tree.ending, *tree.questions])
        step["faults"] = fault_lines(tree.faults)
        if all(fault.turn for fault in tree.faults):  # any other hint may repeat the sheet's words
            step["faults"] += map(tidy, tree.hints)
        step["marked"] = [*map(tree.rules.spell, filter(tree.rules.contains, tree.scene.marked))]


def _add_captures(step: PageStep, game: Game) -> None:
    if game.rules.capture_goal:
        step["captures"] = [str(wording.captures(game.rules, stones)) for stones in game.captured]


def _owners(game: Game, points: Iterable[Point]) -> dict[str, int]:
    stones = game.stones()
    return {game.rules.spell(point): stones.get(point, 0) for point in points}
