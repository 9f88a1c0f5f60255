"""`stats` and `find` on a mixed collection, against answers worked out the obvious way."""

import random
import re
import statistics
from collections import Counter, defaultdict

import pytest

from support import naive_collection as naive
from support import run
from support.naive_collection import lines_of_json
from support.routes import fully_judged, switch_off_fast_path

SAMPLES = naive.random_samples(400, seed=1)
PLAYED = [sample for sample in SAMPLES if sample.turns]


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    path = tmp_path_factory.mktemp("collection") / "mixed.txt"
    path.write_text(naive.collection_text(SAMPLES), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def stats(collection):
    return lines_of_json("stats", collection, "--standings", "--duplicates")[0]


def events(output):
    return [int(event) for event in re.findall(r'\[Event "(\d+)"\]', output)]


def test_totals_endings_and_lengths(stats):
    lengths = [len(sample.turns) for sample in SAMPLES]
    assert (stats["games"], stats["valid"], stats["invalid"]) == (len(SAMPLES), len(SAMPLES), 0)
    assert +Counter(stats["endings"]) == Counter(sample.ending for sample in SAMPLES)
    assert len(+Counter(stats["endings"])) >= 8
    assert {row["turns"]: row["games"] for row in stats["lengths"]} == Counter(lengths)
    assert stats["length"] == {
        "min": 0,
        "median": statistics.median(lengths),
        "mean": round(statistics.mean(lengths), 2),
        "max": max(lengths),
    }


def test_first_player_by_rule_set(stats):
    rows = {(row["game"], row["size"], row["players"]): row for row in stats["rule_sets"]}
    assert len(rows) == len(naive.RULES)
    for rules in naive.RULES:
        expected = naive.score((sample, 1) for sample in PLAYED if sample.rules == rules)
        row = rows[rules.id, f"{rules.width}x{rules.height}", rules.players]
        assert expected.items() <= row.items()
    pairs = ((sample, 1) for sample in PLAYED if sample.rules.players == 2)
    assert stats["without_turns"] == len(SAMPLES) - len(PLAYED) > 0
    assert stats["first_player"] == naive.score(pairs)


def test_standings(stats):
    assert sorted(row["player"] for row in stats["standings"]) == naive.PEOPLE
    for row in stats["standings"]:
        name = row["player"]
        seats = [(game, game.names.index(name) + 1) for game in SAMPLES if name in game.names]
        assert naive.score(seats).items() <= row.items()
        seats = [seat for seat in seats if seat[0].turns]
        assert row["as_first"] == naive.score(seat for seat in seats if seat[1] == 1)
        assert row["as_second"] == naive.score(seat for seat in seats if seat[1] == 2)
        assert row["points"] == row["wins"] + row["draws"] / 2
        assert row["rank"] == 1 + sum(each["points"] > row["points"] for each in stats["standings"])


def test_duplicates(stats):
    expected = naive.repeats(SAMPLES)
    listed = stats["duplicate_games"]
    assert [(row["index"], row["first_index"], row["turned"]) for row in listed] == expected
    turned = sum(turned for _, _, turned in expected)
    assert 0 < turned < len(expected)
    assert stats["duplicates"] == {"exact": len(expected) - turned, "turned": turned}


def seat_of(sample, name):
    return sample.names.index(name) + 1 if name in sample.names else None


FILTERS = {
    "--player CHLOÉ": lambda game: "Chloé" in game.names,
    "--player ana --player dev*": lambda game: {"Ana", "Dev Rao"} <= set(game.names),
    "--player Ben --seat 2": lambda game: seat_of(game, "Ben") == 2,
    "--player Ben --result win": lambda game: game.winner and game.winner == seat_of(game, "Ben"),
    "--player Ben --result loss --result draw": lambda game: (
        "Ben" in game.names and game.winner not in (None, seat_of(game, "Ben"))
    ),
    "--game keryo --game Connect6": lambda game: game.rules.id in ("keryo", "connect6"),
    "--result 0-1": lambda game: game.winner == 2,
    "--result 0-0-1 --result none": lambda game: game.winner in (3, None),
    "--result 1/2-1/2": lambda game: game.winner == 0,
    "--how stalemate --how time": lambda game: game.ending in ("stalemate", "time"),
    "--how claimed": lambda game: game.ending == "claimed",
    "--min-turns 3 --max-turns 8": lambda game: 3 <= len(game.turns) <= 8,
    f"--min-turns 9 --max-turns {10**30}": lambda game: len(game.turns) >= 9,
    "--max-turns 0": lambda game: not game.turns,
    "--since 2020-05-15 --until 2021": lambda game: "2020-05-15" <= game.date < "2022",
    "--until 2020-03 --valid --how line": lambda game: (
        game.date < "2020-04" and game.ending == "line"
    ),
}


@pytest.mark.parametrize("words", FILTERS)
def test_filters(collection, words):
    expected = list(filter(FILTERS[words], SAMPLES))
    assert 0 < len(expected) < len(SAMPLES)
    assert run("find", collection, *words.split()).stdout == naive.collection_text(expected)


@pytest.mark.parametrize("rules", naive.RULES, ids=lambda rules: f"{rules.id}-{rules.width}")
def test_positions_and_next_turns(rules):
    chance = random.Random(2)
    games = [sample for sample in SAMPLES if sample.rules == rules]
    text = naive.collection_text(games)
    for length, exact in [(0, 0), (1, 0), (1, 1), (2, 0), (2, 0), (3, 0), (5, 0), (9, 0), (99, 0)]:
        source = chance.choice([game for game in games if len(game.turns) >= min(length, 9)])
        way = naive.symmetries(rules)[0] if exact else chance.choice(naive.symmetries(rules))
        turns = [naive.moved(turn, way) for turn in source.turns[:length]]
        position = list(naive.positions(rules, turns))[-1][0]
        mover, branches = position[1][0], defaultdict(list)
        for game in games:
            if game.turns and (
                following := naive.continuations(rules, game.turns, position, exact)
            ):
                branches[following].append((game, mover))
        asked = ["find", "--position", " ".join(map(rules.spell, turns)), *["--exact"] * exact]
        if turns:
            reaching = sorted(game.event for seats in branches.values() for game, _ in seats)
            assert events(run(*asked, stdin=text).stdout) == reaching
        [answer] = lines_of_json(*asked, "--next", stdin=text)
        rows = {frozenset([row.pop("turn"), *row.pop("equals")]): row for row in answer["next"]}
        assert answer["to_move"] == mover
        assert rows == {turn: naive.score(seats) for turn, seats in branches.items()}


COMMANDS = [
    ["stats", "--standings", "--duplicates", "--format", "json"],
    ["find", "--player", "Ana", "--since", "2021"],
    ["find", "--as", "dragon-stones", "--size", "7"],
    ["find", "--position", "C3", "--next", "--format", "csv"],
]


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_the_fast_route_and_the_full_one_agree(collection, command, monkeypatch):
    in_full = fully_judged(monkeypatch)
    fast = run(*command, collection, "--jobs", 1).output
    assert len(in_full) < len(SAMPLES) - 30

    in_full.clear()
    switch_off_fast_path(monkeypatch)
    assert run(*command, collection, "--jobs", 1).output == fast
    assert len(in_full) == len(SAMPLES)


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_the_output_does_not_depend_on_jobs(tmp_path, command, monkeypatch):
    for name in ("_BYTES_A_ROUND", "_LEAST_TASK_BYTES"):  # many tasks from a small input
        monkeypatch.setattr(f"stonecli.batch.parallel.{name}", 4096)
    text = naive.collection_text(SAMPLES[:250])
    (tmp_path / "large.txt").write_bytes(text.replace("\n", "\r\n").encode())
    for sample in SAMPLES[250:300]:
        (tmp_path / f"{sample.event}.txt").write_bytes(naive.text_of(sample).encode())
    alone, shared = (run(*command, tmp_path, "--jobs", jobs) for jobs in (1, 3))
    assert alone.exit_code == shared.exit_code == ("not written" in alone.stderr)
    assert (alone.stdout, alone.stderr) == (shared.stdout, shared.stderr)
