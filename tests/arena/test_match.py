import json
import math
import random
import re
import shlex
import signal
import subprocess
import sys

import pytest

import stonecli
from stonecli.arena.elo import elo_of
from stonecli.referee.score import Score, total

from support import COMMAND, WIN, run, run_process

# Knows no extension, and does its worst when asked to move.
FAKE = """
import sys, time
for line in sys.stdin:
    word = line.split()[0]
    if word == "genmove":
        {on_genmove}
    else:
        print("? unknown command" if word.startswith("stones") else "=", end="\\n\\n", flush=True)
"""


def match(*arguments):
    return run("match", *arguments)


def valid_games(path):
    found = [stonecli.judge(record) for record in stonecli.read_file(path)]
    assert all(verdict.valid for verdict in found)
    return found


def test_openings_are_seeded_and_played_from_both_sides(tmp_path):
    paths = [tmp_path / name for name in "abc"]
    for path, seed in zip(paths, (1, 1, 2), strict=True):
        result = match(
            2, 1, "--game", "g-pente", "--size", 11, "--games", 4, "--seed", seed, "-o", path
        )
    assert paths[0].read_text() == paths[1].read_text() != paths[2].read_text()
    records = [verdict.record for verdict in valid_games(paths[0])]
    assert records[0].turns[:4] == records[1].turns[:4] != records[2].turns[:4]
    assert records[0].players == records[1].players[::-1] == ("level 2", "level 1")
    assert "95% interval" in result.stdout


def test_its_own_engine_plays_over_gtp_as_it_does_built_in(tmp_path):
    command = shlex.join([*COMMAND, "engine", "--level", "2"])
    for name, rival in (("gtp", command), ("built-in", 2)):
        assert match(1, rival, "--games", 2, "--time", 60, "-o", tmp_path / name).exit_code == 0
    over_gtp = [verdict.record.turns for verdict in valid_games(tmp_path / "gtp")]
    assert over_gtp == [verdict.record.turns for verdict in valid_games(tmp_path / "built-in")]


@pytest.mark.parametrize(
    ("on_genmove", "seconds", "termination", "words"),
    [
        ("print('= Z25\\n', flush=True)", 60, "forfeit", "played Z25"),
        ("print('= pass\\n', flush=True)", 60, "forfeit", "not a turn"),
        ("print('= \\x1b[2J}\\n', flush=True)", 60, "forfeit", "\\x1b"),
        ("print('? no\\n', flush=True)", 60, "forfeit", "refused"),
        ("sys.exit(3)", 60, "forfeit", "stopped"),
        ("print('x' * 3_000_000)", 60, "forfeit", "without end"),
        ("time.sleep(30)", 0.1, "time", "in time"),
        ("print('\\n' * 900_000 + '= A3\\n', flush=True)", 0.01, "time", "in time"),
        ("print('= resign\\n', flush=True)", 60, "resignation", "resigned"),
    ],
)
def test_a_faulty_engine_loses_that_game_only(tmp_path, on_genmove, seconds, termination, words):
    moves_once = (
        "if not globals().get('moved'):\n            moved = print('= A1\\n', flush=True) or 1"
    )
    text = FAKE.format(on_genmove=f"{moves_once}\n            continue\n        {on_genmove}")
    command, path = program(tmp_path, text), tmp_path / "games.txt"
    arguments = ("--game", "pente", "--games", 2, "--time", seconds, "--format", "json")
    result = match(1, command, *arguments, "-o", path)
    score, forfeits = json.loads(result.stdout), 0 if termination == "resignation" else 2
    assert (result.exit_code, score["wins"], score["forfeits"]) == (0, 2, [0, forfeits])
    assert result.stderr.count(words) == 2
    found = [(verdict.result, verdict.record.termination) for verdict in valid_games(path)]
    assert found == [("1-0", termination), ("0-1", termination)]


def program(tmp_path, text):
    (script := tmp_path / "program.py").write_text(text)
    return shlex.join([sys.executable, str(script)])


@pytest.mark.parametrize("refusal", ["UNKNOWN", "UNKNOWN command", "ERROR Unknown command: X"])
def test_a_gomocup_engine_stops_the_match_before_any_game(tmp_path, refusal):
    text = f"print('MESSAGE hello')\nwhile input():\n    print({refusal!r}, flush=True)"
    result = match(1, program(tmp_path, text), "-o", tmp_path / "games.txt")
    assert (result.exit_code, result.stdout) == (2, "")
    assert f'does not speak GTP: it answered "{refusal}", as a Gomocup' in result.stderr
    assert not (tmp_path / "games.txt").exists()


def test_a_program_that_never_answers_stops_the_match(tmp_path, monkeypatch):
    monkeypatch.setattr("stonecli.arena.entrants.SETUP_SECONDS", 0.1)
    result = match(1, program(tmp_path, "import sys; sys.stdin.read()"))
    assert result.exit_code == 2
    assert "does not speak GTP: it did not answer" in result.stderr


def test_a_response_buried_by_a_print_is_shown(tmp_path):
    text = FAKE.format(on_genmove="print('depth 3= K10\\n', flush=True)")
    result = match(1, program(tmp_path, text), "--games", 1, "--time", 3)
    assert 'in time, but wrote "depth 3= K10"' in result.stderr


def test_a_program_that_stops_at_once_is_not_blamed_on_one_command(tmp_path):
    result = match(1, program(tmp_path, ""), "--games", 1)
    assert "stopped instead of answering its first command" in result.stderr


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    "text",
    ["", FAKE.format(on_genmove="sys.exit()"), "while input(): print('? no\\n', flush=True)"],
)
def test_a_program_that_never_gets_as_far_as_a_move_has_no_score(tmp_path, text, jobs):
    words = (program(tmp_path, text), 1, "--games", 2, "-j", jobs, "-o", tmp_path / "games")
    result = run_process("match", *words, text=True)
    assert (result.returncode, result.stdout, (tmp_path / "games").read_text()) == (2, "", "")
    assert "never got as far as a move" in result.stderr


def test_a_game_that_is_repeated_narrows_no_interval(tmp_path):
    first = "import stonecli\nstonecli.serve_gtp(lambda game: next(iter(game.legal_turns())))"
    words = (*[program(tmp_path, first)] * 2, "--opening-turns", 0, "--format", "json")
    two, twenty = (json.loads(match(*words, "--games", games).stdout) for games in (2, 20))
    assert (twenty["distinct_games"], twenty["elo_low"]) == (2, two["elo_low"])


def test_two_builds_of_one_engine_keep_their_names_in_either_place(tmp_path):
    old = bot(tmp_path, "Deep")
    names = [
        json.loads(match(*sides, "--games", 1, "--format", "json").stdout)["names"]
        for sides in ((old, f"{old} new"), (f"{old} new", old))
    ]
    assert names[0] == names[1][::-1] == [f"Deep ({old})", f"Deep ({old} new)"]


def test_openings_are_read_and_games_written_in_the_lettering_that_is_asked_for(tmp_path):
    words = ("--columns", "with-i", "--openings", "-", "--max-turns", 3, "-o", "-")
    result = run("match", 1, bot(tmp_path, "Ana"), *words, stdin='[Game "Freestyle"] 1. I8 J8')
    assert (result.stdout.count("1. I8 J8"), result.stdout.count("adjudication")) == (2, 2)
    assert run("verify", "--require-finished", stdin=result.stdout).exit_code == 0


def test_a_script_entered_alone_is_told_how(tmp_path):
    (script := tmp_path / "bot.py").write_text("")
    assert '"python bot.py"' in match(1, script).stderr
    assert '"python bot.py"' not in match(1, tmp_path / "absent.py").stderr


def test_a_log_line_is_not_taken_for_gomocup_once_a_program_has_spoken_gtp(tmp_path):
    text = FAKE.format(on_genmove="print('UNKNOWN opening\\n= resign\\n', flush=True)")
    assert "resigned" in match(1, program(tmp_path, text), "--games", 1).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_killed_match_leaves_nothing_running(tmp_path, name, jobs):
    stubborn = "import os; os.system('sleep 100 &'); os.write(2, b'thinking\\n'); time.sleep(100)"
    engine = program(tmp_path, FAKE.format(on_genmove=stubborn))
    with subprocess.Popen(
        [*COMMAND, "match", "1", engine, "--time", "60", "--jobs", str(jobs)],
        stderr=subprocess.PIPE,
    ) as process:
        assert [process.stderr.readline() for _ in range(jobs)] == [b"thinking\n"] * jobs
        process.send_signal(getattr(signal, name))
        # The engine and its child share this pipe, so it ends only when both have gone.
        assert process.communicate(timeout=50) == (None, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interrupt_keeps_the_games_that_ended_before_an_earlier_one(tmp_path, name):
    """One job is stuck in game 1, while the other ends games 2 and 3 and is stuck in game 4."""
    stuck_or_resigns = (
        "turns = globals().get('turns', 0) + 1\n"
        "        if (turns, line.split()[1]) in ((1, 'white'), (3, 'black')):\n"
        "            print('stuck', file=sys.stderr, flush=True); time.sleep(100)\n"
        "        print('= resign\\n', flush=True)"
    )
    engine = program(tmp_path, FAKE.format(on_genmove=stuck_or_resigns))
    with subprocess.Popen(
        [*COMMAND, "match", "1", engine, "--time", "60", "-j", "2", "-o", tmp_path / "games"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        assert [process.stderr.readline() for _ in range(2)] == [b"stuck\n"] * 2
        process.send_signal(getattr(signal, name))
        assert b"2 won, 0 drawn, 0 lost" in process.communicate(timeout=50)[0]
    assert len(valid_games(tmp_path / "games")) == 2


def test_the_json_score_has_its_keys_in_order():
    result = match(1, 1, "--games", 1, "--max-turns", 3, "--format", "json")
    assert list(json.loads(result.stdout).items()) == [
        ("players", ["level 1 (A)", "level 1 (B)"]),
        ("wins", 0),
        ("draws", 1),
        ("losses", 0),
        ("score", 0.5),
        ("elo", 0),
        ("elo_low", -495),
        ("elo_high", 495),
        ("names", ["level 1 (A)", "level 1 (B)"]),
        ("seconds_per_move", [pytest.approx(0, abs=60), None]),
        ("forfeits", [0, 0]),
        ("distinct_games", 1),
        ("as_first", {"wins": 0, "draws": 1, "losses": 0}),
        ("as_second", {"wins": 0, "draws": 0, "losses": 0}),
        ("pairs", [0, 0, 0, 0, 0]),
        ("sprt", None),
    ]


def test_a_long_game_is_stopped_as_a_draw(tmp_path):
    result = match(1, 1, "--games", 1, "--max-turns", 3, "-o", tmp_path / "a")
    assert "0 won, 1 drawn, 0 lost" in result.stdout
    assert valid_games(tmp_path / "a")[0].result == "1/2-1/2"


@pytest.mark.parametrize(
    "arguments", [(1, 9), (1, ""), (1, "'"), (1, 1, "--players", 3), (1, 1, "--jobs", 0)]
)
def test_wrong_usage_exits_with_2(arguments):
    assert match(*arguments).exit_code == 2


def bot(tmp_path, name):
    """The command for a random player of this name."""
    choice = "lambda game: random.choice(list(game.legal_turns()))"
    return program(
        tmp_path, f"import random, stonecli\nstonecli.serve_gtp({choice}, name={name!r})"
    )


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Deep Stone", "Deep Stone"),
        ('\x1b[2J"] [Result "1-0"] }\\', '\\x1b[2J"] [Result "1-0"] }\\'),
        ("x" * 999, "x" * 40),
    ],
)
def test_an_engine_is_shown_by_its_name_which_stays_text(tmp_path, name, shown):
    result = match(1, bot(tmp_path, name), "--games", 1, "-o", tmp_path / "games")
    assert f"against {shown}: " in result.stdout
    assert re.search(rf"mean time a move: .* m?s for .* m?s for {re.escape(shown)}$", result.stdout)
    assert valid_games(tmp_path / "games")[0].record.players[1] == shown


def test_an_engine_with_no_name_is_shown_by_its_command(tmp_path):
    command = program(tmp_path, FAKE.format(on_genmove="print('= pass\\n', flush=True)"))
    assert f"no move for {command}" in match(1, command, "--games", 1).stdout


def test_several_jobs_play_the_same_games_in_the_same_order(tmp_path):
    found = []
    for jobs in (1, 3):
        result = run_process("match", 1, bot(tmp_path, "Ana"), "--games", 7, "-j", jobs, "-o", "-")
        assert (result.returncode, result.stdout.count(b"[Round")) == (0, 7)
        found.append((result.stdout, result.stderr.partition(b"mean time")[0]))
    assert found[0] == found[1]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
def test_a_job_that_dies_stops_the_match(tmp_path):
    engine = program(tmp_path, FAKE.format(on_genmove="import os; os.kill(os.getppid(), 9)"))
    result = run_process("match", 1, engine, "--jobs", 2, text=True)
    assert (result.returncode, "a job's process has died" in result.stderr) == (2, True)


@pytest.mark.parametrize(("games", "order"), [((), "0011"), (("--games", 5), "00110")])
def test_each_recorded_opening_is_played_from_both_sides(tmp_path, games, order):
    text = '[Game "Pente"] [Tournament "on"] 1. K10 L9 *\n\n[Game "Five Stones"] 1. a1+f6 *\n'
    (tmp_path / "openings").write_text(text)
    match(1, 2, "--openings", tmp_path / "openings", *games, "-o", tmp_path / "games")
    records = [verdict.record for verdict in valid_games(tmp_path / "games")]
    for number, (index, record) in enumerate(zip(order, records, strict=True)):
        opening = stonecli.read(text)[int(index)]
        assert record.rules._replace(repetition=False) == opening.rules
        assert record.turns[: len(opening.turns)] == opening.turns
        assert record.players[number % 2] == "level 1"


@pytest.mark.parametrize(
    "text", ["(;GM[4]SZ[15];B[ih])", '[Game "Freestyle"] [Columns "with-i"] 1. I8']
)
def test_an_opening_in_any_format_or_lettering_reaches_a_program(tmp_path, text):
    (tmp_path / "opening").write_text(text)
    arguments = ("--openings", tmp_path / "opening", "--max-turns", 3, "-o", tmp_path / "games")
    assert "2 drawn" in match(1, bot(tmp_path, "Ana"), *arguments).stdout
    assert str(valid_games(tmp_path / "games")[0].record.turns[0]) == "J8"


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ('[Game "Pente"]\n1. K10 *\n\n[Game "Pente"]\n1. K10 K10', "openings:5:8: occupied: "),
        (WIN, "openings:1:44: opening: nothing is left to play: White (player 1) wins"),
        ('[Players "3"] 1. a1+a2', "openings:1:1: opening: this game is for 3 players"),
        ('[Game "Connect6"]\n1. K10 A1', "openings:2:8: short-turn: "),
        ('[Game "Chess"] 1. e4', "unknown-game"),
        ("K10 L9\n\nK11 L8\n", "openings:3:1: several-games: "),
        ("", "openings: unreadable: "),
    ],
)
def test_a_bad_opening_is_refused_at_its_place_before_any_game(tmp_path, text, error):
    (tmp_path / "openings").write_text(text)
    result = match(1, 1, "--openings", tmp_path / "openings", "-o", tmp_path / "games")
    assert (result.exit_code, error in result.stderr) == (2, True), result.stderr
    assert not (tmp_path / "games").exists()


def test_a_doubt_about_how_an_opening_was_read_is_told(tmp_path):
    (path := tmp_path / "openings").write_text("1. K10 L9 3. N10 A1 3. A2\n")
    assert "note: move-number" in match(1, 1, "--openings", path, "--games", 1).stderr
    assert match(1, 1, "--openings", path, "--opening-turns", 2).exit_code == 2


@pytest.mark.parametrize(("flags", "is_told"), [((), True), (("--game", "pente"), False)])
def test_openings_of_different_games_are_pointed_out(tmp_path, flags, is_told):
    (path := tmp_path / "openings").write_text('[Game "Pente"]\n1. K10 L9\n1. K10 K9\n')
    result = match(1, 1, "--openings", path, "--games", 1, *flags)
    assert ("the openings mix Dragon Stones and Pente" in result.stderr) == is_told


def test_the_elo_interval_after_a_sweep_is_wilsons_for_the_pairs():
    elo, low, high = elo_of(Score(wins=20), [Score(wins=2)] * 10)
    assert (elo, round(low), high) == (math.inf, 166, math.inf)


@pytest.mark.parametrize("alike", [0, 0.5, 1])
def test_the_interval_holds_the_truth_however_alike_a_pairs_games_are(alike):
    chance, held = random.Random(1), 0
    for _ in range(1000):
        pairs = []
        for _ in range(30):
            first = chance.random() < 0.7
            wins = first + (first if chance.random() < alike else chance.random() < 0.7)
            pairs.append(Score(wins=wins, losses=2 - wins))
        _, low, high = elo_of(total(*pairs), pairs)
        held += low < 400 * math.log10(0.7 / 0.3) < high
    assert 930 < held < 980


@pytest.mark.parametrize("text", ["import sys\nprint('= resign')\n", "Minutes of the club\n", WIN])
def test_games_are_not_added_to_other_text_or_to_the_openings(tmp_path, text):
    (path := tmp_path / "file").write_text(text := text.removesuffix(" 5. O10"))
    result = match(1, 1, "-o", path, *(["--openings", path] if "K10" in text else []))
    assert (result.exit_code, path.read_text()) == (2, text)
