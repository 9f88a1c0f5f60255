from itertools import cycle

import pytest

from stonecli.arena.gtp.arguments import read_game, write_game
from stonecli.rules.variants import GAMES, Options, configure

from support import run

FIVE_IN_A_ROW = "K10 A1 L10 A3 M10 A5 N10 A7 O10"


def talk(script, *arguments):
    result = run("engine", "--level", "2", *arguments, stdin=script)
    assert result.exit_code == 0
    assert result.stdout.endswith("\n\n")
    return [response.rstrip() for response in result.stdout.split("\n\n")[:-1]]


def test_the_required_commands_are_known():
    required = "protocol_version name version known_command list_commands quit boardsize"
    required += " clear_board komi play genmove"
    (listed,) = talk("list_commands\n")
    assert set(required.split()) <= set(listed[2:].split())
    assert talk("protocol_version\nknown_command play\nknown_command x") == [
        "= 2",
        "= true",
        "= false",
    ]


def test_numbers_comments_blank_lines_and_controls():
    script = b"\xef\xbb\xbf7 name # who\r\n\r\n# nothing\n\t8\tnope\xff\n9\nquit\nname\n"
    assert talk(script) == ["=7 stones", "?8 unknown command", "?9 unknown command", "="]


@pytest.mark.parametrize(
    ("command", "error"),
    [
        ("boardsize 4", "unacceptable size"),
        ("boardsize big", "syntax error"),
        ("komi", "syntax error"),
        ("komi nan", "syntax error"),
        ("play black Z99", "illegal move"),
        ("play black I5", "illegal move"),
        ("play black pass", "illegal move"),
        ("play black resign", "illegal move"),
        ("play black hello", "invalid vertex"),
        ("play pink K10", "invalid color"),
        ("play 2 K10", "illegal move"),
        ("undo", "cannot undo"),
        ("time_left pink 1 1", "invalid color"),
        ("final_score", "cannot score"),
        ("stones-level 9", "the levels are"),
        ("stones-game chess", '"chess" is not a game'),
        ("stones-game pente size=99", "a board has"),
        ("stones-game pente colour=red", "unknown setting"),
        ("name " + "x" * 100_000, "syntax error"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_command_fails_and_changes_nothing(command, error):
    failure, game = talk(f"{command}\nstones-game\n", "--game", "pente")
    assert failure.startswith(f"? {error}")
    assert game == "= pente size=19x19 tournament=off opening=free"


@pytest.mark.parametrize(("first", "second"), [("black", "w"), ("WHITE", "B")])
def test_either_colour_may_move_first(first, second):
    script = "".join(
        f"play {first} {c}10\nplay {second} A{n}\n" for c, n in zip("KLMN", "1357", strict=True)
    )
    script += (
        f"genmove {second}\nreg_genmove {first}\ngenmove {first}\nfinal_score\ngenmove {second}\n"
    )
    *_, wrong, suggested, played, score, over = talk(script, "--game", "pente")
    assert wrong.startswith("? it is not")
    assert suggested == played == "= J10"
    assert (score, over) == (f"= {first[0].upper()}+", "= pass")


def test_five_stones_turns_and_undo():
    script = "play red c3+d4\nplay blue xc3\nundo\nplay blue xc4\nplay blue a1+a2\nshowboard\n"
    *responses, board = talk(script)
    assert responses == ["=", "=", "=", "? illegal move", "="]
    assert (board.count("R"), board.count("B")) == (2, 2)


def test_it_moves_with_no_time_left():
    assert talk("stones-level 8\ntime_left b 0 0\ngenmove b\n")[2][:2] == "= "


@pytest.mark.parametrize(
    ("script", "seconds"),
    [
        ("time_left b 6 2\ntime_left w 50 0\ngenmove b", 3),
        ("time_left b 6 2\ntime_left w 50 0\ngenmove w", 2),
        ("time_left w 8 1\nplay w c3+d4\ngenmove b", 9),
        ("play b c3+d4\ntime_left w 8 1\ntime_left blue 7 1\ntime_left W 5 1\ngenmove 2", 5),
        ("time_left b 6 2\nclear_board\ngenmove b", 9),
        ("time_left b 6 2\ntime_settings 0 4 1\ngenmove b", 4),
    ],
)
def test_each_colour_has_its_own_clock(monkeypatch, script, seconds):
    given = []

    def choose(game, level, seed, limit):
        given.append(limit)
        return next(game.legal_turns())

    monkeypatch.setattr("stonecli.arena.gtp.computer.choose_turn_within", choose)
    talk(f"time_settings 0 9 1\n{script}\n")
    assert given == [seconds]


def plays(turns, colours="bw"):
    return "".join(f"play {colour} {turn}\n" for colour, turn in zip(cycle(colours), turns.split()))


def test_both_sides_may_pass_once_the_game_is_over_and_take_that_back():
    script = plays(FIVE_IN_A_ROW) + "genmove w\nplay b PASS\nundo\nundo\nfinal_score\n"
    responses = talk(f"{script}undo\nplay b pass\n", "--game", "pente")
    assert responses[9:] == ["= pass", "=", "=", "=", "= B+", "=", "? illegal move"]


def ask_as_gogui(script, questions, *arguments):
    asked = [f"gogui-rules_{question}\n" for question in questions.split()]
    return talk(script + "".join(asked), *arguments)[-len(asked) :]


@pytest.mark.parametrize(
    ("colours", "row", "counts", "mover"),
    [("bw", "X . . X O", "2 0", "black"), ("wb", "O . . O X", "0 2", "white")],
)
def test_gogui_is_shown_a_capture(colours, row, counts, mover):
    script = "boardsize 5\n" + plays("A5 B5 A1 C5 D5 E5", colours)
    questions = "game_id board_size board captured_count side_to_move"
    name, size, board, *rest = ask_as_gogui(script, questions, "--game", "dragon-stones")
    assert (name, size, rest) == ("= Dragonstones", "= 5", [f"= {counts}", f"= {mover}"])
    assert board.splitlines() == [f"= {row}", *[". . . . ."] * 3, f"{row[0]} . . . ."]


def test_gogui_is_told_the_end_of_a_game_and_starts_the_next_with_black():
    script = plays(FIVE_IN_A_ROW, "wb")
    over = ask_as_gogui(script, "legal_moves final_result", "--game", "pente")
    assert over == ["=", "= White wins (line)."]
    script += "clear_board\n"
    fresh = ask_as_gogui(script, "legal_moves side_to_move", "--game", "pente", "--tournament")
    assert fresh == ["= K10", "= black"]


def test_gogui_plays_connect6_a_stone_at_a_time():
    for turns, mover in (("K10", "white"), ("K10 A1", "white"), ("K10 A1 A2", "black")):
        questions = "legal_moves side_to_move"
        legal, side = ask_as_gogui(plays(turns, "bww"), questions, "--game", "connect6")
        assert (len(legal[2:].split()), side) == (361 - len(turns.split()), f"= {mover}")


def test_gogui_is_shown_any_board_but_only_two_players():
    assert ask_as_gogui("", "board_size", "--size", "6x7")[0] == "= 6 7"
    assert ask_as_gogui("", "board_size", "--players", 3)[0].startswith("? GoGui has only")


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("switch", [True, False])
def test_the_arguments_of_stones_game_read_back(name, switch):
    rules = configure(Options(name, (13, 11), None, switch, switch, switch, "free"))
    assert configure(read_game(*write_game(rules).split())) == rules
