"""`stats` and `find` on pente.org's games, against the reference table of their verdicts."""

import csv
from collections import Counter

import pytest

from support import run
from support.naive_collection import lines_of_json


@pytest.fixture(scope="module")
def table(shared):
    with open(shared / "records" / "pente-org.tsv", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def test_stats(shared, table):
    [stats] = lines_of_json(
        "stats", shared / "records" / "pente-org", "--standings", "--count-copies"
    )
    valid = [row for row in table if not row["problem"]]
    assert (stats["games"], stats["valid"]) == (len(table), len(valid))
    assert stats["problems"] == Counter(row["problem"] for row in table if row["problem"])
    assert +Counter(stats["endings"]) == Counter(row["how"] or "claimed" for row in valid)
    lengths = {row["turns"]: row["games"] for row in stats["lengths"]}
    assert lengths == Counter(int(row["turns"]) for row in valid)
    results = Counter(row["winner"] or {"1-0": "1", "0-1": "2"}[row["claimed"]] for row in valid)
    first = stats["first_player"]
    assert {"1": first["wins"], "2": first["losses"]} == results
    assert sum(row["as_first"]["wins"] for row in stats["standings"]) == results["1"]
    assert sum(row["as_second"]["wins"] for row in stats["standings"]) == results["2"]


def test_found_games_keep_their_verdicts(shared, table):
    filters = "--how", "captures", "--min-turns", 30
    found = run("find", shared / "records" / "pente-org", *filters).stdout
    verdicts = [
        (verdict["turns"], verdict["winner"], *verdict["captured"], verdict["valid"])
        for verdict in lines_of_json("verify", stdin=found)
    ]
    numbers = "turns", "winner", "captured1", "captured2"
    expected = [
        (*(int(row[column]) for column in numbers), not row["problem"])
        for row in table
        if row["how"] == "captures" and int(row["turns"]) >= 30
    ]
    assert expected
    assert Counter(verdicts) == Counter(expected)
