"""Shorthands that many tests share."""

import copy
import io
import json
import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

from click.testing import CliRunner

import stonecli
from stonecli.cli import stones

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
SAMPLES = ROOT / "games"
PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\nK1\n" + bytes(range(256))
WIN = "1. K10 A1 2. N10 A3 3. M10 A5 4. L10 A7 5. O10"
CODES = (
    *("unreadable", "syntax", "bad-tag", "unknown-game", "ambiguous-game", "off-board", "occupied"),
    *("same-point", "not-opponent", "short-turn", "wrong-turn", "opening", "after-end"),
    *("wrong-result", "unfinished", "match", "limit"),
    *("ignored-text", "first-colour", "move-number", "capture-mark", "several-games"),
)
COMMAND = [sys.executable, "-m", "stonecli"]
COPIERS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda value: pickle.loads(pickle.dumps(value)),
    "oldest pickle": lambda value: pickle.loads(pickle.dumps(value, protocol=0)),
}


def run(*arguments, stdin=None):
    """The command, in this process. A crash fails the test."""
    return CliRunner().invoke(stones, list(map(str, arguments)), stdin, catch_exceptions=False)


def run_process(*arguments, **options):
    """The command, in a process of its own. One that hangs fails the test."""
    options = {"capture_output": True, "timeout": 120} | options
    return subprocess.run([*COMMAND, *map(str, arguments)], **options)


def verdicts(data, *arguments):
    """What `stones verify --format json` says of this input."""
    return json_lines(run("verify", "--format", "json", *arguments, stdin=data))


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def verdict(data, *arguments):
    (only,) = verdicts(data, *arguments)
    return only


def codes(found, kind="problems"):
    return [problem["code"] for problem in found[kind]]


def record(text, game=None):
    (only,) = stonecli.read(text, game=game)
    return only


def played(game, turns, **options):
    """A game after these space-separated turns."""
    game = stonecli.new_game(game, **options)
    for turn in turns.split():
        game.play(stonecli.parse_turn(turn, game))
    return game


def refusal(game, turn):
    illegal = game.check(stonecli.parse_turn(turn, game))
    return illegal and illegal.code


def random_game(rules, chance, most_turns=60):
    """Random play that keeps close together, so that captures and lines happen."""
    game = stonecli.Game(rules)
    centre = rules.centre
    near = [p for p in rules.points() if max(abs(p[0] - centre[0]), abs(p[1] - centre[1])) <= 3]
    for _ in range(most_turns * 20):
        if game.outcome or len(game.history) >= most_turns:
            break
        pool = near if chance.random() < 0.9 else rules.points()
        turn = stonecli.Turn(tuple(chance.sample(pool, max(game.stones_left, 1))))
        if rules.replacing and game.history and chance.random() < 0.5:
            recent = chance.choice(game.history[-3:]).turn.points
            turn = stonecli.Turn(recent[:1] or turn.points[:1], replaces=True)
        elif rules.players > 2 and chance.random() < 0.03:
            turn = stonecli.Turn(())
        if not game.check(turn):
            game.play(turn)
    return game


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()
