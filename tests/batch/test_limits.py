"""Past a limit a game gets `limit` and the batch goes on; below one it is judged."""

import gzip
import struct

import pytest

from stonecli import limits

from support import ROOT, WIN, codes, json_lines, run_process, verdict, verdicts, zipped

GOOD = f'[Game "Pente"]\n{WIN} 1-0\n'
CYCLE = "xa1 xc3 xc3 xa1 "


@pytest.mark.parametrize(
    "excess",
    [
        lambda: "1. K10 {" + "x" * limits.RECORD_BYTES + "}",
        lambda: "1. K10 {" + "x\n" * limits.RECORD_BYTES + "}",
        lambda: '[Event "' + "x" * limits.RECORD_BYTES + '"]\n[Site "x"]\n1. K10',
        lambda: "1. c3+d4 a1+a2 " + CYCLE * (limits.TURNS // 4),
        lambda: "1. K10 " + "(K11 " * (limits.VARIATION_DEPTH + 1),
        lambda: "1. K10 " + "{}" * (limits.ANNOTATIONS + 1),
        lambda: "[\n" * (limits.ANNOTATIONS + 1),
        lambda: "1. K10" + "\nand so on" * (limits.PROSE_LINES + 1),
    ],
    ids=["line", "lines", "tag", "turns", "depth", "comments", "brackets", "prose"],
)
def test_a_game_past_a_limit_costs_only_itself(excess):
    text = excess()
    found = verdicts(f"{GOOD}{text}\n{GOOD}")
    assert [codes(game) for game in found] == [[], ["limit"], []]
    assert found[2]["line"] == 4 + text.count("\n")


def test_a_game_of_100_000_turns_is_judged():
    found = verdict("1. c3+d4 a1+a2 " + CYCLE * 25_000)
    assert (found["valid"], found["turns"]) == (True, 100_002)


def test_a_bomb_is_refused():
    bomb = GOOD.encode() + b" " * (3 * limits.FREE_EXPANSION_BYTES)
    assert codes(verdicts(gzip.compress(bomb))[-1]) == ["limit"]
    assert list(map(codes, verdicts(zipped({"bomb": bomb, "good": GOOD})))) == [["limit"], []]


def test_too_many_members_are_refused_before_they_are_listed():
    count = limits.ARCHIVE_MEMBERS + 1
    end64 = struct.pack("<4sQHHIIQQQQ", b"PK\x06\x06", 44, 45, 45, 0, 0, count, count, 0, 0)
    archive = zipped({"a": GOOD})
    claimed = archive[:-22] + end64 + b"PK\x06\x07" + bytes(16) + archive[-22:]
    assert codes(verdict(claimed)) == ["limit"]


def test_archives_nest_only_so_deep():
    data = GOOD.encode()
    for _ in range(limits.ARCHIVE_DEPTH):
        data = gzip.compress(data)
    assert verdict(data)["valid"]
    assert codes(verdict(gzip.compress(data))) == ["limit"]


# For each limit: how its row of the manual starts, and how that row words the figure.
MANUAL_ROWS = {
    "RECORD_BYTES": ("one record", "| {} MB |"),
    "TURNS": ("turns in a record", "| {} |"),
    "ANNOTATIONS": ("tags, labels", "| {} |"),
    "PROSE_LINES": ("lines of prose", "| {} |"),
    "VARIATION_DEPTH": ("variations inside", "| {} deep |"),
    "SYNTAX_PROBLEMS": ("A game's first", " {} syntax"),
    "ARCHIVE_MEMBERS": ("members of a zip", "| {} |"),
    "ARCHIVE_DEPTH": ("archives inside", "| {} deep |"),
    "BUFFERED_ZIP_BYTES": ("a zip that comes", "| {} MB |"),
    "EXPANSION_RATIO": ("expansion", "| {} times"),
    "FREE_EXPANSION_BYTES": ("expansion", "first {} MB |"),
    "ANIMATED_TURNS": ("turns in a GIF", "| {} |"),
    "REVIEWED_TURNS": ("turns in a game that is reviewed", "| {} |"),
    "PAGE_GAMES": ("games on a web page", "| {} |"),
    "PAGE_TURNS": ("turns on a web page", "| {} |"),
    "CROSSTABLE_PLAYERS": ("players in a", "| {} |"),
    "TYPED_CHARACTERS": ("a line typed", "| {} characters |"),
}


@pytest.mark.parametrize("name", [name for name in vars(limits) if name.isupper() and name != "MB"])
def test_the_manual_states_every_limit(name):
    start, wording = MANUAL_ROWS[name]
    lines = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8").splitlines()
    (row,) = [line for line in lines if line.removeprefix("| ").startswith(start)]
    value = getattr(limits, name)
    figure = value // limits.MB if name.endswith("BYTES") else value
    assert wording.format(f"{figure:,}") in row


def test_a_long_run_of_blank_lines_is_not_quadratic():
    # A pattern that rescans the run from each of its lines takes hours, hence the process.
    data = b"1. K10" + b"\n" * 1_000_000 + b"zz"
    (found,) = json_lines(run_process("verify", "--format", "json", input=data, timeout=60))
    assert codes(found) == ["ignored-text"]
