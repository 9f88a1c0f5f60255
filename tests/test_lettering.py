"""Every command keeps a record's lettering and its first colour, which change no play."""

import pytest

from support import json_lines, run, verdict, verdicts
from support.formats import judge_one, spelled
from support.play import play

WITH_I = ("--columns", "with-i")
MOVES = "1. H8 A1 2. I8 A3 3. J8 A5 4. K8 A7 5. L8"
UNTAGGED = f'[Game "Gomoku"]\n[Player1 "Cy"]\n[Player2 "Di"]\n\n{MOVES} 1-0\n'
TAGGED = f'[Columns "with-i"]\n{UNTAGGED}'
USUAL = UNTAGGED.replace("L8", "M8").replace("K8", "L8").replace("J8", "K8").replace("I8", "J8")
BLACK_FIRST = (
    "(;GM[4]SZ[19]RU[Standard]PB[Cy]PW[Di]RE[B+]"
    ";B[hl];W[as];B[il];W[aq];B[jl];W[ao];B[kl];W[am];B[ll])"
)


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_column_i_gets_a_hint_that_names_the_flag():
    assert "--columns with-i" in run("verify", stdin=UNTAGGED).stdout
    assert verdict(UNTAGGED, *WITH_I)["winner"] == 1


@pytest.mark.parametrize(
    ("title", "last", "codes"),
    [("Gomoku", "I1", []), ("Gomoku", "A7", ["off-board"]), ("Pente", "I1", ["off-board"])],
)
def test_two_stones_in_column_i_show_that_a_gomoku_sheet_has_one(title, last, codes):
    sheet = f"{title}\n{MOVES.replace('A7', last)}\n"
    assert [problem["code"] for problem in verdict(sheet)["problems"]] == codes
    for command in ["find"], ["convert", "--to", "stones"]:
        copy = verdict(run(*command, stdin=sheet).stdout)
        assert copy["winner"] == (None if codes else 1)


def test_messages_and_boards_use_the_lettering():
    shown = run("verify", *WITH_I, stdin='[Game "Freestyle"] 1. I8 I8').stdout
    assert "I8 has held" in shown
    assert "H  I  J  K  L  M  N  O\n" in shown
    assert "(A1 to O15)" in run("verify", *WITH_I, stdin='[Game "Freestyle"] 1. P8').stdout


def test_a_board_that_ends_before_i_is_the_usual_one():
    assert judge_one("c3+d4", columns="with-i").record.rules == judge_one("c3+d4").record.rules


def test_a_picture_uses_the_lettering(tmp_path):
    run("replay", "-", *WITH_I, "--output", "board.svg", stdin=UNTAGGED)
    picture = (tmp_path / "board.svg").read_text(encoding="utf-8")
    assert (">I<" in picture, ">T<" in picture) == (True, False)


def test_analysis_uses_the_lettering():
    text = '[Game "Freestyle"] 1. G8 F8 2. H8 A3 3. J8 A5 4. K8 A7'
    (found,) = json_lines(run("analyze", "-", *WITH_I, "--format", "json", stdin=text))
    assert found["best"] == "I8"


@pytest.mark.parametrize("target", ["stones", "pente-org", "sgf", "psq"])
def test_converting_keeps_the_points(target):
    converted = run("convert", "--to", target, *WITH_I, stdin=UNTAGGED)
    copy = judge_one(converted.stdout)
    assert (copy.record.turns, copy.winner) == (judge_one(USUAL).record.turns, 1)
    assert ("I8" in converted.stdout) == (target == "stones")


@pytest.mark.parametrize("target", ["stones", "pente-org", "sgf", "psq"])
@pytest.mark.parametrize("opening", ["free", "centre"])
def test_converting_keeps_black_first(target, opening):
    text = BLACK_FIRST if opening == "free" else "(;GM[4]SZ[19]RU[Standard]PB[Cy]PW[Di];B[jj])"
    converted = run("convert", "--to", target, "--opening", opening, stdin=text)
    copy = judge_one(converted.stdout)
    assert (copy.record.rules.colours, copy.record.players) == (("Black", "White"), ("Cy", "Di"))
    assert copy.winner == (1 if opening == "free" else None)


def test_a_first_colour_that_the_format_cannot_hold_is_named():
    converted = run("convert", "--to", "psq", stdin="(;GM[4];W[hh])")
    assert "not kept: which colour moved first" in converted.stderr


@pytest.mark.parametrize("text", [UNTAGGED, TAGGED, f'[Columns "skip-i"]\n{UNTAGGED}'])
def test_found_records_read_the_same_without_the_flag(text):
    found = run("find", *WITH_I, stdin=text * 3).stdout
    assert [(game["winner"], game["notes"]) for game in verdicts(found)] == [(1, [])] * 3


def test_a_position_is_in_each_record_s_lettering():
    for text, position in [(TAGGED, "H8 A1 I8"), (USUAL, "H8 A1 J8")]:
        result = run("find", "--position", position, "--next", "--format", "json", stdin=text)
        assert json_lines(result)[0]["next"][0]["turn"] == "A3"
    assert run("find", "--position", "H8 A1 J8", "--count", stdin=TAGGED).stdout == "0\n"


def test_names_do_not_split_a_rule_set(tmp_path):
    for name, text in {"a": TAGGED * 2, "b": USUAL, "c": BLACK_FIRST}.items():
        (tmp_path / name).write_text(text)
    (stats,) = json_lines(run("stats", ".", "--format", "json"))
    assert [rule_set["games"] for rule_set in stats["rule_sets"]] == [4]
    assert stats["duplicates"] == {"exact": 3, "turned": 0}
    (table,) = json_lines(run("find", ".", "--position", "H8 A1", "--next", "--format", "json"))
    [branch] = table["next"]
    assert (table["columns"], branch["games"]) == ("with-i", 4)
    assert "I8" in [branch["turn"], *branch["equals"]]


def test_a_new_game_is_typed_and_saved_in_the_lettering(tmp_path):
    shown = play(["gomoku", *WITH_I, "--save", "game"], ["J10", "I9"]).stdout
    assert "H  I  J" in shown
    assert spelled(judge_one((tmp_path / "game").read_text()).record) == "K10 J9"


def test_resuming_a_save_in_another_lettering_moves_no_stone(tmp_path):
    play(["gomoku", "--save", "game"], ["K10"])
    play(["--resume", *WITH_I], ["I9"])
    saved = (tmp_path / "game").read_text()
    assert "1. J10 I9" in saved
    assert spelled(judge_one(saved).record) == "K10 J9"


def test_resuming_another_source_reads_it_in_the_lettering(tmp_path):
    (tmp_path / "game").write_text('[Game "Freestyle"]\n1. h8 i9')
    play(["--resume", "game", *WITH_I], ["j10"])
    assert spelled(judge_one((tmp_path / "game").read_text()).record) == "H8 J9 K10"


def test_a_game_that_black_began_resumes_so(tmp_path):
    (tmp_path / "game.sgf").write_text("(;GM[4]RU[Standard]PB[Cy]PW[Di];B[hh])")
    assert "Di (White)" in play(["--resume", "game.sgf", "--save", "game"], ["a1"]).stdout
    saved = judge_one((tmp_path / "game").read_text()).record
    assert (saved.rules.colours, saved.players) == (("Black", "White"), ("Cy", "Di"))
