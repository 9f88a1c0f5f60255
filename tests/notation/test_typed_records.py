"""The reference sheets in ../shared, by both ways to a verdict."""

import pytest

from support import codes, verdicts
from support.routes import switch_off_fast_path

# For a sheet that may be answered with a remark: words that show the remark names the cause.
CAUSES = {
    "a remark in brackets": "brackets",
    "replacement in brackets": "xc3",
    "one row a player": "a row for each player",
    "an email": "Thanks",
    "Black named first": "Black is named first",
    "first stone in a title": "K10",
    "a rule in a title": "stalemate",
    "two games, one a line": "may be several",
    "two unnumbered games": "may be several",
    "null move in a variation": "stand for a turn",
    "Blue labelled first": "Red moves first",
    "one player labelled twice": 'labelled "Black"',
    "a star with no capture": "takes nothing",
    "PlayOK": "PlayOK",
    "Piskvork rec": "Piskvork",
    "Connect6 contest record": "contest",
    "RenjuNet database": "RenjuNet",
}


@pytest.mark.parametrize("has_fast_path", [True, False])
def test_typed_records(vectors, monkeypatch, has_fast_path):
    if not has_fast_path:
        switch_off_fast_path(monkeypatch)
    for case in vectors("typed-records"):
        found = verdicts(case["text"], *case.get("flags", []))
        if case["must"] != "read" and case["name"] in CAUSES:
            remarks = [remark for game in found for remark in game["problems"] + game["notes"]]
            assert any(CAUSES[case["name"]] in remark["message"] for remark in remarks), case
            continue
        for game, wanted in zip(found, case["games"], strict=True):
            game["problem"] = next(iter(codes(game)), None)
            assert ({key: game[key] for key in wanted}, game["notes"]) == (wanted, []), case
