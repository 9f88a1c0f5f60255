"""Random trees, with sgfmill as the judge of what games they hold."""

import random

import pytest
from sgfmill import sgf

from stonecli.output.rewrite import rewrite

from support.formats import judge_one


def random_branches(generator, colours, depth, stone=0):
    text = ""
    for _ in range(generator.randint(1, 3)):
        text += f";{colours(stone)}[{generator.choice('ABCDEFGH')}{generator.randint(1, 19)}]"
        text += generator.choice(["", "", "C[a (;B[x\\])]", "\n;C[alone]"])
        stone += 1
    for _ in range(generator.randint(1, 3) if depth else 0):
        text += f"({random_branches(generator, colours, generator.randrange(depth), stone)})"
    return text


def paths_by_sgfmill(text):
    """The stones from the root to each leaf, main line first."""
    paths, waiting = [], [(sgf.Sgf_game.from_bytes(text.encode()).root, [])]
    while waiting:
        node, stones = waiting.pop()
        stones = stones + [node.get_raw(side).decode() for side in "BW" if node.has_property(side)]
        waiting += [(child, stones) for child in reversed(list(node))]
        paths += [] if len(node) else [stones]
    return paths


def paths_of(line, before=()):
    stones, others = list(before), []
    for move in line.moves:
        others += [path for other in move.variations for path in paths_of(other, stones)]
        stones += map(str, move.turn.points)
    return [stones, *others]


@pytest.mark.parametrize(
    ("number", "colours"),
    [(101, lambda stone: "BW"[stone % 2]), (113, lambda stone: "BWWB"[stone % 4])],
    ids=["pente", "connect6"],
)
def test_every_path_through_a_tree_is_read_and_written(number, colours):
    generator = random.Random(number)
    for _ in range(100):
        text = f"(;GM[{number}]{random_branches(generator, colours, 4)})"
        record, expected = judge_one(text).record, paths_by_sgfmill(text)
        written = rewrite(record, "sgf")
        assert written.losses == set()
        for paths in (paths_of(record), paths_by_sgfmill(written.text)):
            assert (paths[0], sorted(paths)) == (expected[0], sorted(expected))
