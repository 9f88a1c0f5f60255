import re
from xml.etree import ElementTree

import pytest

import stonecli
from stonecli.batch.driver import Judged
from stonecli.problems import Problem
from stonecli.report.base import ReportOptions
from stonecli.report.github import GithubReport
from stonecli.report.junit import JunitReport
from stonecli.report.text import TextReport

from support import SAMPLES, WIN, run, run_process, verdict

BAD = '[Red "Ana"]\n1. c3+d4 a1+a2\n2. b2+a2\n'
HOSTILE = '[Red "\x1b]0;x\x07\x9b<&%,\u202e\x00"]\n1. c3+d4 a1+a2 2. {\x1b[2J} xc3 \x1b[H\n'


def test_one_game_gets_a_sentence():
    result = run("verify", stdin=WIN)
    sentence = "valid Dragon Stones game: White (player 1) wins with a line after 9 turns."
    assert (result.exit_code, result.output) == (0, f"-: {sentence}\n")


def test_a_diagnostic_has_place_source_board_and_hint():
    result = run("verify", stdin=BAD)
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "-:3:4: occupied: turn 3, Ana (Red): a2 has held a Blue stone since turn 2",
        "    3 | 2. b2+a2",
        "      |    ^^^^^",
        "        a  b  c  d  e  f",
        "     6  .  .  .  .  .  .  6",
        "     5  .  .  .  .  .  .  5",
        "     4  .  .  .  R  .  .  4",
        "     3  .  .  R  .  .  .  3",
        "     2 >B< .  .  .  .  .  2",
        "     1 (B) .  .  .  .  .  1",
        "        a  b  c  d  e  f",
        "  hint: to replace it, the whole turn is xa2",
        "",
        "-: invalid Five Stones game (occupied): 2 legal turns.",
    ]


@pytest.mark.parametrize("before", ["{漢字}\t", "{" + "long " * 100 + "} "])
def test_the_caret_stands_under_the_move(before):
    _, source, carets, *_ = run("verify", stdin=f"1. K10 {before}k10 A1").stdout.splitlines()
    assert source.replace("漢字", "wide")[carets.index("^") :].startswith("k10")
    assert len(source) < 120


def test_an_opening_problem_names_the_game_without_that_rule():
    text = run("verify", stdin='[Game "Pente"]\n[Rated "Y"]\n1. K10 L9 2. M12').stdout
    assert "--game dragon-stones" in text


def test_many_games_get_their_problems_and_a_summary():
    lines = run(
        "verify", stdin=f"{WIN}\n" * 3 + "1. K10 0-1\n2. K7\n1. K10 *\n2."
    ).stdout.splitlines()
    assert lines[-2:] == ["5 games (Dragon Stones): 3 valid, 2 invalid.", "  3 won with a line"]
    assert not any("wins" in line for line in lines)


def test_verbose_lists_every_game_and_quiet_none():
    listed = run("verify", "-v", stdin=f"{WIN}\n" * 3).stdout
    assert re.findall(r"-:(\d): game (\d): valid", listed) == [(n, n) for n in "123"]
    quiet = run("verify", "-q", "-", "missing", stdin=BAD)
    assert (quiet.exit_code, quiet.output) == (2, "")


def test_the_json_line():
    text = '\n[Player1 "Ana"]\n[Player2 "Ben"]\n1. b3+c3 a1+f6 2. d3+e3 xc3 3. xc3 b5+c5 4. f3 1-0'
    assert verdict(text, "--board") == {
        "file": "-",
        "index": 1,
        "line": 2,
        "game": "five-stones",
        "valid": True,
        "turns": 7,
        "winner": 1,
        "how": "line",
        "claimed": "1-0",
        "termination": None,
        "players": ["Ana", "Ben"],
        "captured": [0, 0],
        "problems": [],
        "notes": [],
        "stones": [["b3", "c3", "d3", "e3", "f3"], ["a1", "b5", "c5", "f6"]],
    }
    assert verdict("").keys() == verdict(text).keys()


@pytest.mark.parametrize("format_name", ["text", "json", "junit", "github"])
def test_control_characters_never_come_out_raw(format_name, tmp_path):
    path = tmp_path / "a\x1b[1m\nb"
    path.write_text(HOSTILE, encoding="utf-8")
    output = run("verify", "-v", "--format", format_name, path, f"{path}.gone").output
    assert "not-opponent" in output
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", output)


def test_a_terminal_that_lacks_a_character_is_no_crash(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    result = run_process("verify", input=f'[White "Zoé"]\n{WIN}'.encode(), timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_junit_class_is_the_file_and_not_its_ending(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club.2").mkdir()
    (tmp_path / "club.2" / "a.txt").write_text(WIN)
    [[case]] = ElementTree.fromstring(run("verify", "--format", "junit", ".").stdout)
    assert (case.get("classname"), case.get("file")) == ("club_2.a_txt", "./club.2/a.txt")


def test_junit():
    result = run("verify", "--format", "junit", "-", "missing", stdin=f"{WIN}\n{HOSTILE}")
    suite = ElementTree.fromstring(result.stdout).find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [case.get("name") for case in suite] == ["game 1", "game 2", "file"]
    assert suite[1].find("failure").get("type") == "not-opponent"
    assert "<&%," in suite[1].find("failure").text
    assert result.exit_code == 2


def test_github_annotations(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a,b:c").write_text(BAD.replace("Ana", "100%0A::x"))
    first, *_ = run("verify", "--format", "github", "a,b:c").stdout.splitlines()
    assert first == (
        "::error file=a%2Cb%3Ac,line=3,col=4,endColumn=8,title=occupied::turn 3, "
        "100%250A::x (Red): a2 has held a Blue stone since turn 2"
        "%0Ahint: to replace it, the whole turn is xa2"
    )


@pytest.mark.parametrize(
    ("game", "count", "hidden"),
    [
        (BAD, 10, []),
        (BAD, 11, [("errors", "1")]),
        (f'[Rated "N"]\n{WIN}\n', 12, [("notices", "2")]),
        (f'{BAD}[Rated "N"]\n{WIN}\n', 10, []),
    ],
)
def test_github_is_told_how_many_annotations_it_drops(game, count, hidden):
    output = run("verify", "-v", "--format", "github", stdin=game * count).stdout
    assert re.findall(r"(?m)^::warning::.* only 10 (\w+) .* other (\d+);", output) == hidden


def many_faults(count):
    (record,) = stonecli.read("1. K10 L9\n" + "\n".join(f"{{{n}}}" for n in range(count)))
    record.problems += (Problem("syntax", f"fault {n}", n + 2, 1, hint="h") for n in range(count))
    return Judged("f", 1, stonecli.judge(record))


@pytest.mark.parametrize("report_class", [TextReport, JunitReport])
def test_many_problems_are_all_told_but_only_five_in_full(report_class):
    report = report_class(ReportOptions())
    report.take_verdict(many_faults(25))
    text = report.drain().text
    assert re.findall(r"f:\d+:1: syntax: fault (\d+)", text) == list(map(str, range(25)))
    assert (text.count("^"), text.count("hint: h")) == (5, 5)


def test_many_problems_share_one_annotation():
    report = GithubReport(ReportOptions())
    report.take_verdict(many_faults(25))
    *first, rest = report.drain().text.splitlines()
    assert len(first) == 5
    assert rest.startswith("::error file=f,line=7,")
    assert re.findall(r"fault (\d+)", rest) == list(map(str, range(5, 25)))


def test_the_sample_games_pass_without_notes():
    result = run("verify", SAMPLES)
    assert result.exit_code == 0
    assert "notes" not in result.stdout


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["verfy"], "'verify'"),
        (["verify", "--game", "pnete"], "pente"),
        (["verify", "--game", "dragon"], "dragon-stones"),
        (["verify", "--formt", "json"], "--format"),
        (["verify", "--size", "3"], "5 to 25"),
        (["verify", "--encoding", "base64"], "cp1251"),
        (["verify", "--game", "pente", "--players", "3"], "two players"),
    ],
)
def test_wrong_usage_is_explained(arguments, advice):
    result = run(*arguments, stdin=WIN)
    assert result.exit_code == 2
    assert advice in result.stderr
