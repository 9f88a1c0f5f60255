"""Each reference sheet in ../shared, by both routes to a verdict and through the API."""

import json

import pytest

import stonecli

from support import SHARED, codes, run, verdicts
from support.routes import switch_off_fast_path

# For each sheet that is refused: words that show the problem names the cause.
CAUSES = {
    "russian 1251": "--encoding",
    "repeat loss": "may be the result",
    "polish 1250": "--encoding",
    "rows by player": "a row for each player",
    "one per line games": "one game or several",
    "forum bbcode": "the point c3",
    "club well played": "Well played Owen",
    "excel semi de": "claims 1-0",
    "email subject claim": "Nadia beat Colin",
    "email wrapped": "g3 is off",
    "three games rule": "a4 has held",
    "gomoku named": "claims 0-1",
    "loser line": "claims 0-1",
    "one line commas": "a5 is one stone",
    "form tickbox": "claims 1-0",
    "i won": "claims 1-0",
    "star winner": "Yara (winner)",
    "excel sep line": "the game ended",
    "claim unfinished": "the board shows no end",
    "first colour pente": "Black is named first",
    "gomoku white listed": "White is named first",
    "gomoku white wins": "which colour began",
    "v wrong winner": "claims 0-1",
    "claim unknown name": "Robert",
    "claim semicolon": "its result is not read",
    "semicolon rounds": "its turns are not read",
    "missing round": "is numbered 3",
    "several games": "one game or several",
    "rule prose": "stalemate rule",
    "capture mark": "takes nothing",
    "short turns commas": "f1 is one stone",
    "four stones line": "has no number",
    "fen": "FEN",
    "csv empty cell": "a turn is missing",
    "an unknown field names a player": "claims 0-1",
    "a result among other words": "may be the result",
    "a half-written round": "is numbered 3",
    "two games in one SGF tree": "several games",
    "replacement in brackets": "xc3",
    "one row a player": "a row for each player",
    "Black named first": "Black is named first",
    "first stone in a title": "K10",
    "two games, one a line": "one game or several",
    "two unnumbered games": "one game or several",
    "Blue labelled first": "Red moves first",
    "one player labelled twice": 'labelled "Black"',
    "a star with no capture": "takes nothing",
    "PlayOK": "PlayOK",
    "Piskvork rec": "Piskvork",
    "Connect6 contest record": "contest",
    "RenjuNet database": "RenjuNet",
}
FILES = [SHARED / "vectors" / f"{name}.jsonl" for name in ("sheets", "typed-records")]
CASES = [
    json.loads(line) for path in FILES if path.exists() for line in path.read_bytes().splitlines()
]

# Without the folder, the one stand-in skips or fails as the `shared` fixture says.
each_case = pytest.mark.parametrize(
    "case", CASES or [{"name": "none"}], ids=lambda case: case["name"]
)


def saved(case):
    return case["text"].encode(case.get("encoding", "utf-8"))


@each_case
@pytest.mark.parametrize("route", ["fast path", "grammar"])
def test_the_command(shared, monkeypatch, case, route):
    if route == "grammar":
        switch_off_fast_path(monkeypatch)
    found = verdicts(saved(case), *case.get("flags", []))
    if case["must"] != "read" and case["name"] in CAUSES:
        messages = [problem["message"] for game in found for problem in game["problems"]]
        assert CAUSES[case["name"]] in " ".join(messages)
        return
    for game, wanted in zip(found, case["games"], strict=True):
        game["problem"] = next(iter(codes(game)), None)
        assert {key: game[key] for key in wanted} == wanted
        assert case["must"] != "read" or not game["notes"]


@each_case
def test_the_api_agrees(shared, case):
    found = verdicts(saved(case))
    if found[0]["index"] is None:
        with pytest.raises(stonecli.Unreadable):
            stonecli.read(saved(case))
        return
    assert [
        (game.turns, game.winner, list(game.record.players), [each.code for each in game.problems])
        for game in map(stonecli.judge, stonecli.read(saved(case)))
    ] == [(game["turns"], game["winner"], game["players"], codes(game)) for game in found]


@each_case
@pytest.mark.parametrize("writer", ["find", "stones", "sgf", "pente-org"])
def test_what_is_written_has_the_same_verdict_or_the_command_fails(shared, case, writer):
    def essentials(games):
        keys = ("valid", "turns", "winner", "claimed", "players")
        return [[game[key] for key in keys] for game in games]

    flags = case.get("flags", [])
    words = ["convert", "--to", writer, *flags]
    if writer == "find":
        words = ["find", *("--as" if flag == "--game" else flag for flag in flags)]
    result = run(*words, stdin=saved(case))
    if result.exit_code == 0:
        assert essentials(verdicts(result.stdout)) == essentials(verdicts(saved(case), *flags))
    else:
        assert result.stderr
