import json

import pytest

import stonecli
from stonecli.engine import analysis, player, review
from stonecli.engine.search.root import RootSearch
from stonecli.rules.packed import pack_turn

from support import json_lines, played, run

WON = "1. c3+d3 c4+d2 2. c5+d5 d4+b1 3. b3+b5 e3+e5 4. a3+a5 xc3 5. xe5"
# White overlooks an open four at turn 7, and Black's last mistake is turn 10.
CARELESS = '[Game "Freestyle"]\n[Size "9"]\n1. D5 A1 2. E5 A9 3. F5 J1 4. J9 C5 5. A5 *'
BOAT = "K10 K9 K11 A1 L10 A3 M10 A5 N10 A7 O11 O8 O12 A9 O13 A11 O9 A13 N13 M13 O10"


def analyze(text, *arguments):
    return run("analyze", "-", *arguments, stdin=text)


def answer(text, *arguments):
    return json.loads(analyze(text, "--format", "json", *arguments).stdout)


def test_a_proved_win_has_its_length_and_line():
    found = answer(WON, "--turn", "4", "--time", "60")
    assert (found["best"], found["win_in"], found["loss_in"]) == ("b3+b5", 3, None)
    assert (len(found["line"]), found["shortest"], found["estimate"]) == (5, True, None)
    assert found["nodes"] > 0
    text = analyze(WON, "--turn", "4", "--time", "60").stdout
    assert "Red wins in 3: proved against every defence, and no win is quicker." in text


def test_a_proved_loss_gives_the_longest_defence():
    found = answer(WON, "--turn", "5", "--time", "60")
    assert (found["best"], found["win_in"], found["loss_in"]) == ("e3+e5", None, 2)


@pytest.mark.parametrize("seconds", ["0.000001", "0.1"])
def test_an_estimate_is_labelled_and_claims_nothing(seconds):
    found = answer("1. K10 L9", "--time", seconds)
    assert (found["win_in"], found["loss_in"], found["line"][0]) == (None, None, found["best"])
    assert "Estimate, not a proof" in analyze("1. K10 L9", "--time", seconds).stdout


def test_a_loss_with_no_further_turn_is_0_and_is_called_at_once():
    # Black can break either of White's two fives, but not both.
    text = f'[Game "Boat-Pente"]\n{BOAT} *'
    assert answer(text, "--time", "60")["loss_in"] == 0
    assert "Black loses at once, whatever they play." in analyze(text, "--time", "60").stdout
    assert "loses at once" in player.hint(played("boat", BOAT)).text


@pytest.mark.parametrize(("repetition", "length"), [(True, 10), (False, 12)])
def test_a_line_ends_where_a_repetition_draws_the_game(monkeypatch, repetition, length):
    game = played("five-stones", "c3+d4 a1+a2", repetition=repetition)
    cycle = [pack_turn(stonecli.parse_turn(turn, game)) for turn in ("xa1", "xc3", "xc3", "xa1")]
    monkeypatch.setattr(RootSearch, "principal_variation", lambda *_: cycle * 3)
    assert len(analysis.analyse(game, 0.000001, use_book=False).line) == length


def test_the_empty_five_stones_board_is_a_win_in_eight():
    assert answer('[Game "Five Stones"]\n*')["win_in"] == 8
    assert answer('[Game "Five Stones"]\n*', "--no-stalemate", "--time", "0.05")["win_in"] is None


def test_a_finished_game_has_no_best_turn():
    assert "The game is over: Red (player 1) wins" in analyze(WON).stdout
    assert (answer(WON)["best"], answer(WON)["line"]) == (None, [])


def test_a_bad_game_is_reported_and_the_next_still_analysed():
    result = analyze(f"1. K10 K10 *\n{WON}", "--format", "json")
    first, second = json_lines(result)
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
def test_wrong_usage_prints_nothing_and_exits_with_2(arguments):
    result = analyze(WON, *arguments)
    assert (result.exit_code, result.stdout) == (2, "")


def mistakes(text, *arguments):
    found = answer(text, "--review", *arguments)["review"]
    return [(mistake["turn"], mistake["kind"], mistake["win_in"]) for mistake in found]


def test_a_review_marks_the_win_allowed_and_then_missed(wins_in_two):
    assert mistakes(CARELESS) == [(6, "allowed-win", 2), (7, "missed-win", 2)]


def test_a_review_marks_the_turn_that_lost(wins_in_two):
    lost = '[Game "Freestyle"]\n[Size "9"]\n1. D5 A1 2. E5 A9 3. F5 J1 4. G5 C5 5. H5'
    assert mistakes(lost) == [(6, "losing-turn", 2)]


def test_a_suggested_defence_comes_with_its_line(wins_in_two):
    allowed, missed = answer(CARELESS, "--review")["review"]
    assert allowed["instead_line"][:1] == [allowed["instead"]] != [None]
    assert (missed["instead"], missed["instead_line"]) == (None, [])
    written = analyze(CARELESS, "-o", "-").stdout
    assert f"defence, by the estimate}} 3... {allowed['instead']})" in " ".join(written.split())


def test_a_second_try_starts_before_the_game_seemed_lost():
    def mistake(turn, kind, seemed_lost=True):
        return review.Mistake(turn, 1, None, kind, 2, (), seemed_lost=seemed_lost)

    run_up = [mistake(1, "allowed-win"), mistake(3, "allowed-win", False)]
    run_up += [mistake(5, "allowed-win"), mistake(6, "missed-win")]
    assert review.turn_that_lost([*run_up, mistake(7, "losing-turn")]) == 3
    assert review.turn_that_lost([*run_up[2:], mistake(7, "losing-turn")]) == 5
    assert review.turn_that_lost([*run_up, mistake(7, "losing-turn", False)]) == 7
    assert review.turn_that_lost([*run_up, mistake(9, "losing-turn")]) == 9
    assert review.turn_that_lost(run_up) is None


def test_a_review_marks_a_loss_by_stalemate(wins_in_two):
    assert mistakes("1. c3+d4 a1+a2 2. xa1 xa1 3. xa1")[-1] == (5, "losing-turn", 0)


def test_a_real_review_finds_a_missed_win_in_one():
    text = "1. a1+b1 a6+b6 2. c1+d1 c6+f3 3. f5+a3"
    assert (5, "missed-win", 1) in mistakes(text, "--time", "0.02")


def test_a_written_review_keeps_the_game_and_replaces_an_earlier_one(wins_in_two, tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(CARELESS.replace("J9", "J9 {mine} (4. B2)"))
    texts = []
    for _ in range(2):
        assert run("analyze", path, "-o", path).exit_code == 0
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


def test_a_review_never_overwrites_games_that_it_left_out(wins_in_two, tmp_path):
    path = tmp_path / "games.txt"
    path.write_text(text := f"{CARELESS}\n1. K10 K10 *\n")
    assert run("analyze", path, "-o", path).exit_code == 2
    assert path.read_text() == text
