import pytest

from stonecli.rules.variants import GAMES

from support import run_process
from support.play import RED_WINS, click, enter, new_play, play, turns, verified


def test_a_whole_game_is_drawn_and_saved(tmp_path):
    result = play(["--save", tmp_path / "g", "--name", "Ana"], RED_WINS.split())
    assert result.exit_code == 0
    assert " 3  . =R==R==R==R==R= 3" in result.stdout
    assert "Ana (Red) wins with a line." in result.stdout
    assert "stones replay" in result.stderr
    assert verified(tmp_path / "g")[0].winner == 1


def test_captures_and_the_last_move_are_shown():
    shown = play(["dragon-stones"], ["K10", "L10", "K7", "M10", "N10"]).stdout
    assert " O  *  * (O)" in shown
    assert "O White: 1 of 5 pairs   X Black: 0 of 5 pairs" in shown


def test_an_illegal_turn_is_explained_and_asked_again(data_folder):
    result = play([], ["c3+d4", "c3+a1", "", "# a remark", "g9+a1", "a1+a2"])
    assert (
        "c3 has held a Red stone since turn 1; to replace it, the whole turn is xc3"
        in result.stderr
    )
    assert "g9 is off the 6x6 board" in result.stderr
    (path,) = data_folder.glob("*.txt")
    assert f"--resume {path}" in result.stderr
    assert verified(path)[0].turns == 2


def test_commands(tmp_path):
    lines = ["c3+d4", "MOVES", "?", "rules", f"save {tmp_path / 'a b.txt'}", "quit", "a1+a2"]
    shown = play([], lines).stdout
    for expected in ("1. c3+d4", "take back what", "Stalemate", "Saved to"):
        assert expected in shown
    assert verified(tmp_path / "a b.txt")[0].turns == 1


def test_a_script_is_not_asked_to_confirm(tmp_path):
    play(["--save", tmp_path / "g"], ["c3+d4", "a1+a2", "xa1", "xa1", "xa1"])
    assert verified(tmp_path / "g")[0].how == "stalemate"


def first_player_wins(rules):
    if rules.replacing:
        return RED_WINS.split()
    if rules.split_turns:
        return ["K10", "A1", "A3", "L10+M10", "A5 A7", "N10", "O10", "A9+A11", "P10"]
    if rules.arms:
        return ["K10", "A1", "P10", "A3", "O10", "A5", "N10", "A7", "M10", "A9", "L10"]
    lines = ["K10", "A1", "F10", "A3", "G10", "A5", "H10", "A7", "J10"]
    if rules.swap:
        lines.insert(3 if rules.swap == "swap2" else 4, "black")
    return lines


@pytest.mark.parametrize("game", GAMES)
def test_every_game_can_be_played_to_a_win(game, tmp_path):
    play([game, "--save", tmp_path / "g"], first_player_wins(GAMES[game]))
    (verdict,) = verified(tmp_path / "g")
    assert (verdict.record.rules.id, verdict.winner) == (game, 1)


@pytest.mark.parametrize(
    ("flags", "tag", "played"), [([], "centre", 0), (["--opening=free"], None, 1)]
)
def test_pente_opens_on_the_centre_unless_told_otherwise(tmp_path, flags, tag, played):
    play(["pente", "--save", tmp_path / "g", *flags], ["A1"])
    (verdict,) = verified(tmp_path / "g")
    assert (verdict.record.tag("Opening"), verdict.turns) == (tag, played)


@pytest.mark.parametrize(
    ("flags", "players"),
    [
        ("--name=A --name=B --name=C", ("A", "B", "C")),
        ("--name=A --computer=green", ("A", None, "Computer")),
        ("--name=A --computer=2 --computer=blue", ("A", "Computer")),
    ],
)
def test_there_are_as_many_seats_as_the_flags_fill(tmp_path, flags, players):
    play([*flags.split(), "--save", tmp_path / "g"])
    assert verified(tmp_path / "g")[0].record.players == players


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("pentee", "did you mean pente"),
        ("pente --players 3", "for two players"),
        ("pente --name a --name b --name c", "3 names for 2 seats"),
        ("--name Ana --name ana", "same name"),
        ("--computer 7", "not a seat"),
        ("--level 9", "perfect"),
        ("--resume", "no unfinished game"),
        ("--resume --name Ana", "keeps its players"),
        ("--save no/such/folder.txt", "no folder"),
    ],
)
def test_wrong_usage(arguments, reason):
    result = play(arguments.split())
    assert result.exit_code == 2
    assert reason in result.stderr


def test_odd_bytes_on_the_input_are_no_crash(tmp_path):
    typed = b"\xef\xbb\xbfc3+d4\r\n\xff\xfe\x00\x1b[2J\nname 2 \xe9\x1b]0;x\x07\na1+a2"
    done = run_process("play", "--save", tmp_path / "g", input=typed, timeout=120)
    assert done.returncode == 0
    assert b"\x1b" not in done.stdout + done.stderr
    assert verified(tmp_path / "g")[0].turns == 2


@pytest.mark.parametrize(
    ("game", "lines", "played"),
    [
        ("pente", "0|R1|2. u2!|L2U3", "K10 L10 K12 H13"),
        ("pente", "1. O|K12|R1 U1|D1", "K10 K9"),
        ("pente", "K10|R1", "K10 R1"),
        ("pente", "0|undo|K10|R1", "K10 R1"),
        ("pente", "0|undo|redo|R1", "K10 L10"),
        ("pente", "0|resign|rematch|K10|R1", "K10 R1"),
        ("connect6", "0|R1+R2|U1|U2", "K10 L10+M10 K11+K12"),
        ("five-stones", "c3+d4 {bold}|a1+a2 ; meek|xa1 # why not|{a remark}", "c3+d4 a1+a2 xa1"),
        ("five-stones", "c3+d4 {an open { is text}", "c3+d4"),
    ],
)
def test_a_typed_turn_means_what_it_would_in_a_record(game, lines, played):
    mode = new_play(game)
    enter(mode, *lines.split("|"))
    assert turns(mode) == played


def test_a_first_stone_that_is_clicked_ends_the_offsets():
    mode = new_play("pente")
    enter(mode, "0", "undo")
    click(mode, "K10")
    enter(mode, "R1")
    assert turns(mode) == "K10 R1"


def test_help_lists_only_the_commands_that_work_here():
    game, match = (play([name], ["help"]).stdout for name in ("pente", "three-question"))
    assert ("  hint" in game, "transcript" in game) == (True, False)
    assert ("hint" in match, "transcript" in match) == (False, True)
