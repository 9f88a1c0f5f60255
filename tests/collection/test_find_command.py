import itertools
import random
import subprocess

import pytest

import stonecli
from stonecli.collection.query import INSIDE, OUTSIDE, UNCLEAR, placing

from support import COMMAND, SAMPLES, WIN, run
from support.naive_collection import lines_of_json

# Each of these reads differently beside some other, unless care is taken.
AWKWARD = [
    "K10 L9",
    '[Game "Pente"]\nK10',
    "2. K10 L9 1-0",
    "c3+d4 a1+a2 xa1",
    "c3 d4 b2 e5",
    '[Player1 "Ana"]',
    '[Event "No moves"] [Size "9"]\n?',
    "Club night, 3 May\n# by the window\n1. K10 {centre} L9 (1... L10 2. K7) 2. K7!\n; tea",
    "{first} 0 R1 R3",
    "1. K10 K1O 2. K7",
    '[Game "Pente"] [Rated "Y"]\r\n1. K10 L9 2. M12',
    '[Game "Five Stones"]\n[Player3 "Cy"]\n1. a1+a2 b1+b2 c1+c2',
    '[Game "Chequers"]\n1. K10',
    "(;FF[4]GM[4]SZ[15]PB[Ana]PW[Ben];B[hh]C[hm];W[ii])",
]
SHEETS = [
    "Red: Ann\nBlue: Bob\n\n1. c3 d4, a1 a2",
    "1. c3+d4 1-0\n\nRed: Ann\nBlue: Bob",
    "Date: 3 May\nK10 L9",
    "Ann: c3 d4\nBob: a1 a2\nAnn: xa1",
    "Red: c3 d4\nRed: a1 a2",
    "Gomoku\n1. H8 J9\n\nWinner: Black",
    "Blue wins\n\n1. c3+d4 a1+a2",
    "Ann v Bob\n\n1. c3+d4 a1+a2\nBlue resigns",
    "Move,Red,Blue\n1,c3 d4,a1 a2\n2,xa1,e5 f5",
    "P1  P2\n1. G7 H8",
    'Keryo Pente\n[Event "Titled"]\n1. K10 L9',
    '[Event "No moves yet"]\n[Player1 "Ana"]\n\n# postponed',
    '{before the tags} [Game "Pente"]\n1. K10',
    '{above the tags}\n[Game "Pente"]\n1. K10 1-0\n\n{below the result}',
    '# above\n\n[Game "Pente"]\n1. K10\n\nResult: 0-1',
]


def verdicts(*arguments, stdin=None):
    fields = "game", "valid", "turns", "winner", "how", "claimed", "termination", "players"
    return [
        [*map(verdict.get, fields), [problem["code"] for problem in verdict["problems"]]]
        for verdict in lines_of_json("verify", *arguments, stdin=stdin)
    ]


def count(*arguments, stdin):
    return int(run("find", "--count", *arguments, stdin=stdin).stdout)


@pytest.mark.parametrize(
    "flags", [[], ["--size", "13"], ["--game", "keryo"], ["--no-tournament", "--players", "2"]]
)
def test_records_keep_their_verdicts_beside_any_neighbour(tmp_path, flags):
    for number, text in enumerate(AWKWARD):
        (tmp_path / f"{number}").write_bytes(text.encode())
    pairs = itertools.product(range(len(AWKWARD)), repeat=2)
    paths = [tmp_path / f"{number}" for pair in pairs for number in pair]
    found = run("find", *paths, *(flag.replace("--game", "--as") for flag in flags))
    assert verdicts(stdin=found.stdout) == verdicts(*paths, *flags)
    assert f"Found {len(paths)} of" in found.stderr


def test_a_record_is_written_as_it_stands():
    for path in SAMPLES.glob("*.txt"):
        assert run("find", path).stdout == path.read_text(encoding="utf-8")


def test_a_flag_that_changes_nothing_leaves_a_record_as_it_stands():
    games = "\n".join(['[Game  "Pente"]\n1.K10 L9\n'] * 3)
    assert run("find", "--as", "pente", stdin=games).stdout == games


def test_bare_moves_get_tags_above_their_own_text():
    found = run("find", "--as", "pente", stdin="1.K10 L9 1-0\n" * 3).stdout
    assert found == "\n".join(['[Game "Pente"]\n\n1.K10 L9 1-0\n'] * 3)


def test_a_lone_turn_is_not_taken_for_the_title_of_the_game_below(tmp_path):
    (tmp_path / "a").write_text('[Game "Pente"]\nK10\n' * 3)
    (tmp_path / "b").write_text("1. K10 K1O\n")
    assert verdicts(stdin=run("find", tmp_path).stdout) == verdicts(tmp_path)


@pytest.mark.parametrize("unclosed", ["1. K10 {never closed", '[Game "Pente"]\n1. K10 (L9'])
def test_a_record_that_would_swallow_the_next_is_left_out(tmp_path, unclosed):
    (tmp_path / "a").write_text(unclosed)
    (tmp_path / "b").write_text(SHEETS[0])
    found = run("find", tmp_path)
    assert (found.exit_code, found.stdout) == (1, f"{SHEETS[0]}\n")
    assert "a:1: it is not written" in found.stderr


def test_a_round_stands_alone_if_the_one_before_is_left_out():
    tags = '[Match "Three Question"]\n[Round "{}"]\n[Question "Why?"]\n[Answer "So."]\n'
    found = run("find", stdin=f"{tags.format(1)}1. K10 (L9\n{tags.format(2)}{WIN}\n").stdout
    [record] = stonecli.read(found)
    assert stonecli.judge(record).valid
    assert {"Three Question", "2", "Why?", "So."} <= {tag.value for tag in record.tags}


def test_a_copy_gets_the_game_that_a_flag_names():
    games = [f'[Game "Pente"]\n[Round "{number}"]\n1. K10  L10 {{a}}\n' for number in range(4)]
    found = run("find", "--as", "keryo", stdin="".join(games))
    assert found.stdout == "\n".join(games).replace("Pente", "Keryo-Pente")


def test_an_overridden_tag_is_replaced_and_that_is_told():
    found = run("find", "--as", "keryo", stdin='[Game  "Pente"] \n\n1. K10\n' * 2)
    once = found.stdout
    assert once == "\n".join(['[Game "Keryo-Pente"]\n\n1. K10 *\n'] * 2)
    assert "-:1: it is written without a tag that a flag overrides" in found.stderr
    twice = run("find", "--as", "gomoku", stdin=once).stdout
    assert [verdict[:2] for verdict in verdicts(stdin=twice)] == [["gomoku", True]] * 2


@pytest.mark.parametrize(("result", "kept"), [("1-0", 1), ("0-1", 0)])
def test_a_round_without_the_one_before_is_still_valid(result, kept):
    found = run("find", SAMPLES / "three-question.txt", "--result", result).stdout
    assert run("verify", stdin=found).exit_code == 0
    assert (found.count("[Match "), found.count("[Original Match ")) == (kept, 1)


def test_such_a_round_keeps_the_game_that_the_match_implied():
    rounds = [f'[Match "Three Question"]\n[Round "{n}"]\nC3 D4 {"C4 " * n}1-0\n' for n in (1, 2)]
    found = run("find", "--invalid", stdin="".join(rounds)).stdout
    assert verdicts(stdin=found) == verdicts(stdin="".join(rounds))[1:]


def test_what_cannot_be_written_in_full_is_told():
    labelled = run("find", stdin="(;FF[4]GM[4]SZ[15];B[hh]LB[hh:A])")
    assert "written without SGF properties" in labelled.stderr
    go = run("find", stdin="(;FF[4]GM[1];B[hh])")
    assert not go.stdout
    assert "it is not written" in go.stderr
    out_of_turn = run("find", "--size", "6", stdin="Board: 7x7\nRed: c3 d4\nRed: a1 a2\n")
    assert (go.exit_code, out_of_turn.exit_code, out_of_turn.stdout) == (1, 1, "")
    run_on = run("find", stdin='1. K10 1-0 [Game "Pente"]\n1. K10 0-1\n' * 3)
    assert "not written, as it would be judged otherwise" in run_on.stderr
    assert "Likewise for 2 more games." in run_on.stderr


def test_validity():
    games = f"{WIN}\n1. K10 K10\n{WIN} 0-1\n"
    assert [count(*flag, stdin=games) for flag in ([], ["--valid"], ["--invalid"])] == [3, 1, 2]
    assert run("find", stdin=games).stderr == "Found 3 of 3 games (2 invalid).\n"
    explored = run("find", "--next", stdin=games)
    assert explored.stdout.startswith("Dragon Stones: 1 game,")
    assert explored.stderr == "Left out 2 invalid games.\n"


def test_a_position_in_any_order_even_one_that_the_opening_rule_forbids():
    rated = '[Game "Pente"]\n[Rated "Y"]\n1. K10 L9 2. N10 A1 3. L10 B1\n'
    assert count("--position", "L10 A1 K10 L9 N10", stdin=rated) == 1
    assert count("--position", "0 R1D1", stdin=rated) == 1
    assert count("--position", "L9 K10", stdin=rated) == 0


def test_captures_are_part_of_a_position():
    # White takes B1 and C1, then Black takes T2 and T3.
    captures = "1. A1 B1 2. T2 C1 3. D1 T1 4. T3 T4"
    assert count("--position", "A1 T1 D1 T4", stdin=captures) == 0
    assert count("--position", "D1 C1 T3 B1 A1 T4 T2 T1", stdin=captures) == 1


def test_next_turns_are_marked_on_the_board_as_it_was_asked():
    games = "1. a1+b1 f6+f5 2. c1+d1 1-0\n1. f1+f2 a6+b6 2. xa6 0-1\n" * 2 + "1. a1+b1 f6+f5\n"
    asked = "find", "--position", "a6+b6 f1+f2", "--next"
    assert run(*asked, stdin=games).stdout.splitlines() == [
        "Five Stones: 5 games, Red to move.",
        "",
        "    a  b  c  d  e  f",
        " 6  R  R  1  1  .  .  6",
        " 5  .  .  .  .  .  .  5",
        " 4  .  .  .  .  .  .  4",
        " 3  .  .  .  .  .  .  3",
        " 2  .  .  .  .  . (B) 2",
        " 1  .  .  .  .  . (B2 1",
        "    a  b  c  d  e  f",
        "",
        "   Turn         Share  Games  Won  Lost  Drawn  No result   Score",
        "1  c6+d6        40.0%      2    2     0      0          0  100.0%",
        "2  xf1          40.0%      2    0     2      0          0    0.0%",
        "   (ends here)  20.0%      1    0     0      0          1       -",
        "   All                     5    2     2      0          1   50.0%",
        "Results are Red's.",
    ]


def test_turns_played_equally_often_are_listed_by_kind_and_lowest_stone():
    turns = ["a1+f6", "b1+c1", "xc3"]
    games = "".join(f"1. c3+d4 {turn}\n" for turn in reversed(turns)) + "1. c3+d4\n"
    [answer] = lines_of_json("find", "--position", "c3+d4", "--next", "--exact", stdin=games)
    assert [row["turn"] for row in answer["next"]] == [*turns, None]


@pytest.mark.parametrize(
    ("date", "month_first", "expected"),
    [
        *((date, False, INSIDE) for date in ("2024-05-03", "2024.05.??", "2024/5/3", "20240503")),
        *((date, False, INSIDE) for date in ("3 May 2024", "Friday, May 3rd, 2024", "May 2024")),
        *((date, False, INSIDE) for date in ("3.5.2024", "25/05/2024", "05/25/2024", "5/5/2024")),
        *((date, False, INSIDE) for date in (" 2024-05-31T23:59:00Z", "3 May 2024 at 7:30 pm")),
        *((date, False, OUTSIDE) for date in ("2024-06-01", "2023.??.??", "01/02/2024")),
        *((date, False, UNCLEAR) for date in ("", "????.??.??", "2024", "2024-02-30", "3/5/24")),
        ("05/03/2024", False, UNCLEAR),
        ("05/03/2024", True, INSIDE),
        ("03/05/2024", True, OUTSIDE),
    ],
)
def test_whether_a_date_is_in_may_2024(date, month_first, expected):
    assert placing(date, month_first, 20240501, 20240531) == expected


def test_games_with_no_clear_date_are_counted_aloud():
    home, site = '[Date "05/03/2024"]\n1. K10\n', '[Rated "N"]\n[Date "05/03/2024"]\n1. K10\n'
    result = run("find", "--since", "2024-05", "--count", stdin=(home + site + "1. K10\n") * 2)
    assert result.stdout == "2\n"
    assert "Left out 4 games whose Date" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--position", "K10 K1O"], "K1O"),
        (["--position", "K10 K10"], "turn 2"),
        (["--position", "hello"], "turns of one game"),
        (["--since", "05/03/2024"], "year first"),
        (["--since", "2025", "--until", "2024"], "after --until"),
        (["--min-turns", "9", "--max-turns", "0"], "above --max-turns"),
        (["--result", "2-0"], "such as 1-0"),
        (["--result", "win"], "need a --player"),
        (["--game", "pante"], "did you mean pente"),
        (["--format", "json"], "is for --next"),
        (["--next", "--count"], "takes no --count"),
    ],
)
def test_mistakes_are_named(arguments, cause):
    result = run("find", *arguments, stdin=WIN)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_the_output_file_changes_only_if_there_is_something_to_write(tmp_path):
    output = tmp_path / "found.txt"
    assert run("find", "-o", output, stdin=WIN).exit_code == 0
    assert run("find", "-o", output, "--how", "time", stdin=WIN).exit_code == 1
    assert run("find", "-o", output, output).exit_code == 2
    assert output.read_text() == f'[Game "Dragon Stones"]\n\n{WIN}\n'


def test_output_redirected_into_the_searched_folder_is_not_found_again(tmp_path):
    (tmp_path / "a.txt").write_text(f"{WIN}\n" * 500)
    with open(tmp_path / "z.txt", "wb") as output:
        command = [*COMMAND, "find", tmp_path, "--jobs", "1"]
        subprocess.run(command, stdout=output, stderr=subprocess.DEVNULL, check=True, timeout=20)
    assert (tmp_path / "z.txt").read_text().count(WIN) == 500


@pytest.mark.parametrize(
    "sheet",
    [
        "Keryo Pente\nBoard: 13x13\nWinner: Cy\nWhite: Cy\n\n1. G7 H8\n",
        "Black: G7\nWhite: H8\n",
        "P1  P2\n1. G7 H8\n",
        '[Variant "Gomoku"]\n[Board "13x13"]\n1. G7 O14\n',
    ],
)
@pytest.mark.parametrize("flags", [[], ["--size", "19"]])
def test_score_sheets_keep_their_verdicts(tmp_path, sheet, flags):
    (tmp_path / "sheet").write_text(sheet)
    paths = [tmp_path / "sheet"] * 2
    assert verdicts(stdin=run("find", *paths, *flags).stdout) == verdicts(*paths, *flags)


@pytest.mark.parametrize(
    "sheet",
    [
        "Red: Ann\nBlue: Bob\n\n1. c3 d4, a1 a2\n",
    ],
)
def test_a_score_sheet_keeps_its_own_text(sheet):
    assert run("find", stdin=sheet).stdout == sheet


def test_a_sheet_takes_along_what_it_inherits_and_hands_nothing_on(tmp_path):
    sheets = "Gomoku night, 3 May 2026\n1. H8 H9\n\n1. G7 G8\n"
    (tmp_path / "a").write_text(sheets + "\n1. F6 F7\n")
    (tmp_path / "b").write_text("Red: Ann\nBlue: Bob\n1. K10 L10\n")
    found = stonecli.read(run("find", tmp_path).stdout)
    assert [(record.rules.id, record.tag("Date")) for record in found] == [
        *[("gomoku", "3 May 2026")] * 3,
        ("dragon-stones", None),
    ]


def joined_and_apart(folder, texts, seed):
    """The verdicts of some of the texts when `find` has joined them, and when each is a file."""
    for number, text in enumerate(texts):
        (folder / f"{number}").write_bytes(text.encode())
    paths = [folder / f"{n}" for n in random.Random(seed).choices(range(len(texts)), k=150)]
    # Another program's file may be refused as a whole, and then gives `find` no game.
    apart = [verdict for verdict in verdicts(*paths) if verdict[-1] != ["unreadable"]]
    return verdicts(stdin=run("find", *paths).stdout), apart


@pytest.mark.parametrize("seed", range(3))
def test_any_records_may_be_joined(tmp_path, seed):
    joined, apart = joined_and_apart(tmp_path, AWKWARD + SHEETS, seed)
    assert joined == apart


def test_typed_records_may_be_joined(tmp_path, vectors):
    texts = [each["text"] for each in vectors("typed-records")]
    joined, apart = joined_and_apart(tmp_path, texts + AWKWARD + SHEETS, seed=0)
    assert joined == apart
