import json
import random

import pytest

from stonecli.arena.sprt import HIGH, LOW, Sprt

from support import run

SMALL = ["--game", "dragon-stones", "--size", "9"]


@pytest.mark.parametrize(
    ("pairs", "low", "high", "llr"),
    [
        # fastchess's own test cases for its logistic model.
        ((223, 9863, 21279, 10037, 246), 0.5, 2.5, -3.07),
        ((871, 26175, 55983, 26678, 821), 0, 2, -4.98),
        ((0, 0, 0, 0, 0), 0, 20, 0),
        ((0, 0, 0, 0, 10), 0, 400, 5.98),  # ten times the log of (10 / 11) / (1 / 2)
        ((3, 1, 8, 1, 3), -30, 30, 0),
    ],
)
def test_the_log_likelihood_ratio(pairs, low, high, llr):
    assert Sprt(low, high).llr(pairs) == pytest.approx(llr, abs=0.01)


@pytest.mark.parametrize("lopsided", [0, 0.5])
@pytest.mark.parametrize(("elo", "wrong"), [(0, HIGH), (100, LOW)])
def test_the_wrong_bound_is_accepted_about_once_in_twenty(elo, wrong, lopsided):
    test, chance, errors = Sprt(0, 100), random.Random(elo), 0
    share = (1 / (1 + 10 ** (-elo / 400)) - lopsided / 2) / (1 - lopsided)
    for _ in range(300):
        pairs = [0] * 5
        while not test.accepted(pairs):
            wins = 1 if chance.random() < lopsided else sum(chance.random() < share for _ in "ab")
            pairs[2 * wins] += 1
        errors += test.accepted(pairs) == wrong
    assert 3 <= errors <= 24


def score_of(*arguments):
    result = run("match", *arguments, "--format", "json")
    return result.exit_code, json.loads(result.stdout)


@pytest.mark.parametrize(("levels", "code", "accepted"), [("31", 0, HIGH), ("13", 1, LOW)])
def test_a_match_stops_on_a_whole_pair_once_it_is_decided(tmp_path, levels, code, accepted):
    exit_code, score = score_of(*levels, *SMALL, "--sprt", "-100,100", "-o", tmp_path / "games")
    games = score["wins"] + score["draws"] + score["losses"]
    assert (exit_code, score["sprt"]["accepted"], 2 * sum(score["pairs"])) == (
        code,
        accepted,
        games,
    )
    assert games == (tmp_path / "games").read_text().count("[Round ") < 60
    assert [sum(score[seat].values()) for seat in ("as_first", "as_second")] == [games // 2] * 2
    _, in_parallel = score_of(*levels, *SMALL, "--sprt", "-100,100", "--jobs", 2)
    assert (in_parallel["pairs"], in_parallel["sprt"]) == (score["pairs"], score["sprt"])


def test_an_undecided_test_fails():
    result = run("match", 3, 1, *SMALL, "--sprt", "0,5", "--games", 3)
    assert (result.exit_code, "undecided" in result.stdout) == (1, True)
    assert "from 1 distinct pair" in result.stdout


def test_a_pair_that_is_repeated_decides_nothing(tmp_path):
    (tmp_path / "won").write_text('[Game "Dragon Stones"]\n1. A1 C1 2. A2 C3 3. A3 C5 4. A4 C7 *')
    options = ["--openings", tmp_path / "won", "--games", 200, "--sprt", "0,100"]
    exit_code, score = score_of(3, 1, *options)
    assert (exit_code, score["pairs"], score["sprt"]["accepted"]) == (1, [0, 0, 1, 0, 0], None)
    assert (score["as_first"]["wins"], score["as_second"]["losses"]) == (100, 100)


@pytest.mark.parametrize("bounds", ["20", "20,0", "5,5", "0,nan", "0,inf", "0,2000", "0,5,10"])
def test_bad_bounds_are_refused(bounds):
    result = run("match", 1, 1, "--sprt", bounds)
    assert (result.exit_code, "such as 0,20" in result.stderr) == (2, True)
