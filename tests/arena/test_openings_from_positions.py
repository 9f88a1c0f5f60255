"""`stones match --openings` with records that start from a position."""

import shlex

import pytest

import stonecli

from support import COMMAND, run

OPENING = '[Position "Red: a1 b1 c1; Blue: a6 b6 c6; to move: Blue"]\n'


@pytest.mark.parametrize("jobs", [1, 2])
def test_levels_play_on_and_the_records_keep_the_position(jobs):
    result = run("match", 3, "perfect", "--openings", "-", "-o", "-", "-j", jobs, stdin=OPENING)
    records = stonecli.read(result.stdout)
    start = stonecli.read(OPENING)[0].start_position
    assert [record.start_position for record in records] == [start, start]
    assert [(judged.valid, judged.winner) for judged in map(stonecli.judge, records)] == [
        (True, 2)
    ] * 2


@pytest.mark.parametrize(
    ("entrant", "text", "said"),
    [
        (shlex.join([*COMMAND, "engine"]), OPENING, "-:1:1: opening: GTP cannot set up a position"),
        (
            "1",
            '[Game "Connect6"]\n[Position "White: A1; to move: White; stones left: 1"]',
            "-:2:1: short-turn",
        ),
    ],
)
def test_refusals(entrant, text, said):
    result = run("match", 1, entrant, "--openings", "-", stdin=text)
    assert (result.exit_code, said in result.stderr) == (2, True)
