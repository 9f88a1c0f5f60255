import pytest

from stonecli.arena.gtp.arguments import read_game, write_game
from stonecli.rules.variants import GAMES, Options, configure

from support import run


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


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("switch", [True, False])
def test_the_arguments_of_stones_game_read_back(name, switch):
    rules = configure(Options(name, (13, 11), None, switch, switch, switch, "free"))
    assert configure(read_game(*write_game(rules).split())) == rules
