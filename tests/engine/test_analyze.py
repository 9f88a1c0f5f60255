import json

import pytest
from click.testing import CliRunner

import stonecli
from stonecli.cli import stones

WON = "1. c3+d3 c4+d2 2. c5+d5 d4+b1 3. b3+b5 e3+e5 4. a3+a5 xc3 5. xe5"
# White overlooks an open four at turn 7, and Black's last mistake is turn 10.
CARELESS = '[Game "Freestyle"]\n[Size "9"]\n1. D5 A1 2. E5 A9 3. F5 J1 4. J9 C5 5. A5 *'


def run(text, *arguments):
    return CliRunner().invoke(stones, ["analyze", "-", *arguments], input=text)


def answer(text, *arguments):
    return json.loads(run(text, "--format", "json", *arguments).stdout)


def test_a_proved_win_has_its_length_and_line():
    found = answer(WON, "--turn", "4", "--time", "60")
    assert (found["best"], found["win_in"], found["loss_in"]) == ("b3+b5", 3, None)
    assert (len(found["line"]), found["shortest"], found["estimate"]) == (5, True, None)
    assert found["nodes"] > 0
    text = run(WON, "--turn", "4", "--time", "60").stdout
    assert "Red wins in 3: proved against every defence, and no win is quicker." in text


def test_a_proved_loss_gives_the_longest_defence():
    found = answer(WON, "--turn", "5", "--time", "60")
    assert (found["best"], found["win_in"], found["loss_in"]) == ("e3+e5", None, 2)


@pytest.mark.parametrize("seconds", ["0.000001", "0.1"])
def test_an_estimate_is_labelled_and_claims_nothing(seconds):
    found = answer("1. K10 L9", "--time", seconds)
    assert (found["win_in"], found["loss_in"], found["line"][0]) == (None, None, found["best"])
    assert "Estimate, not a proof" in run("1. K10 L9", "--time", seconds).stdout


def test_the_empty_five_stones_board_is_a_win_in_eight():
    assert answer('[Game "Five Stones"]\n*')["win_in"] == 8
    assert answer('[Game "Five Stones"]\n*', "--no-stalemate", "--time", "0.05")["win_in"] is None


def test_a_finished_game_has_no_best_turn():
    assert "The game is over: Red (player 1) wins" in run(WON).stdout
    assert (answer(WON)["best"], answer(WON)["line"]) == (None, [])


def test_a_bad_game_is_reported_and_the_next_still_analysed():
    result = run(f"1. K10 K10 *\n{WON}", "--format", "json")
    first, second = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first["best"], second["index"]) == (1, None, 2)
    assert "K10" in first["error"]
    assert "occupied" in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ("--turn", "99"),
        ("--index", "2"),
        ("--time", "0"),
        ("--time", "nan"),
        ("--review", "--turn", "1"),
        ("--output", "-", "--format", "json"),
    ],
)
def test_wrong_usage(arguments):
    result = run(WON, *arguments)
    assert (result.exit_code, result.stdout) == (2, "")


@pytest.fixture
def steady(monkeypatch):
    """Only wins in two are sought, and always found, however busy the machine is."""
    from stonecli.engine import analysis, review, thinking

    def shallow(game, seconds, booked=True):
        if game.outcome:
            return analysis.Analysis(())
        thinker = thinking.Thinker(game, 1000)
        for winning, proof in (
            (True, thinker.find_win(9999, 2)),
            (False, thinker.find_loss(9999, 1)),
        ):
            if proof:
                return analysis._Study(game, 600, None).proved(proof, winning)
        return analysis.Analysis((next(game.legal_turns()),), score=0)

    monkeypatch.setattr(review, "analyse", shallow)


def findings(text):
    return [(one["turn"], one["kind"], one["win_in"]) for one in answer(text, "--review")["review"]]


def test_a_review_marks_the_win_allowed_and_then_missed(steady):
    assert findings(CARELESS) == [(6, "allowed-win", 2), (7, "missed-win", 2)]


def test_a_review_marks_the_turn_that_lost(steady):
    lost = '[Game "Freestyle"]\n[Size "9"]\n1. D5 A1 2. E5 A9 3. F5 J1 4. G5 C5 5. H5'
    assert findings(lost) == [(6, "losing-turn", 2)]


def test_a_review_marks_a_loss_by_stalemate(steady):
    assert findings("1. c3+d4 a1+a2 2. xa1 xa1 3. xa1")[-1] == (5, "losing-turn", 0)


def test_a_real_review_finds_a_missed_win_in_one():
    text = "1. a1+b1 a6+b6 2. c1+d1 c6+f3 3. f5+a3"
    last = answer(text, "--review", "--time", "0.02")["review"]
    assert [one["win_in"] for one in last if one["kind"] == "missed-win" and one["turn"] == 5] == [
        1
    ]


def test_a_written_review_keeps_the_game_and_replaces_an_earlier_one(steady, tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(CARELESS.replace("J9", "J9 {mine} (4. B2)"))
    texts = []
    for _ in range(2):
        assert CliRunner().invoke(stones, ["analyze", str(path), "-o", str(path)]).exit_code == 0
        texts.append(path.read_text())
    assert texts[0] == texts[1]
    (record,) = stonecli.read(texts[0])
    assert record.turns == stonecli.read(CARELESS)[0].turns
    missed = record.moves[6]
    assert (missed.marks, missed.comments[0], len(missed.variations)) == ("?", "mine", 2)
    game = stonecli.new_game("freestyle", size=9)
    for move in record.moves[:6] + missed.variations[1].moves:
        game.play(move.turn)
    assert game.outcome == (1, "line")


def test_a_review_never_overwrites_games_that_it_left_out(steady, tmp_path):
    path = tmp_path / "games.txt"
    path.write_text(text := f"{CARELESS}\n1. K10 K10 *\n")
    assert CliRunner().invoke(stones, ["analyze", str(path), "-o", str(path)]).exit_code == 2
    assert path.read_text() == text
