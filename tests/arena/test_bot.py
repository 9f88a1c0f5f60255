"""Bots that `serve_gtp` makes."""

import io
import json
import random
import re
import shlex
import sys

import pytest

import stonecli

from support import COMMAND, ROOT, run, run_process


@pytest.fixture
def talk(monkeypatch, capsys):
    """Gives a bot's responses to a script, and its standard error."""

    def talk(function, script, **options):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(script.encode())))
        stonecli.serve_gtp(function, **options)
        output, errors = capsys.readouterr()
        return [response.rstrip() for response in output.split("\n\n")[:-1]], errors

    return talk


def first_turn(game):
    return next(game.legal_turns())


@pytest.mark.parametrize(
    ("function", "name", "given"),
    [(first_turn, None, "first_turn"), (lambda _: "", None, "bot"), (print, "A\n\nB", "A B")],
)
def test_a_bot_has_a_name(talk, function, name, given):
    assert talk(function, "name", name=name)[0] == [f"= {given}"]


def test_the_json_score_gives_a_bots_command_and_its_name():
    command = shlex.join([*COMMAND, "engine", "--level", "1"])
    result = run("match", command, 1, "--games", 1, "--max-turns", 3, "--format", "json")
    score = json.loads(result.stdout)
    assert (score["players"], score["names"]) == ([command, "level 1"], ["stones", "level 1"])


def test_a_bot_plays_the_game_that_it_is_told(talk):
    script = "genmove b\nstones-game five-stones\ngenmove b\ngenmove w\nknown_command stones-level"
    responses, _ = talk(first_turn, script, game="pente")
    assert responses[:1] + responses[2:] == ["= A1", "= a1+a2", "= xa1", "= false"]


def test_a_bot_may_print_and_spoil_its_game(talk):
    def untidy(game):
        print("= thinking\n")
        return str(game.play(first_turn(game)).turn)

    responses, errors = talk(untidy, "genmove b\ngenmove w", game="pente")
    assert (responses, errors.count("thinking")) == (["= A1", "= A2"], 2)


def test_half_a_connect6_turn_is_completed_by_asking_again(talk):
    assert talk(first_turn, "genmove b\ngenmove w", game="connect6")[0] == ["= A1", "= A2+A3"]


def test_a_bot_may_resign(talk):
    assert talk(lambda _: "resign", "genmove b\nundo")[0] == ["= resign", "? cannot undo"]


def test_a_seed_repeats_a_bots_random_choices(talk):
    script = "".join(f"stones-seed {seed}\nreg_genmove b\n" for seed in (1, 2, 1))
    turns = talk(lambda game: random.choice(list(game.legal_turns())), script)[0][1::2]
    assert turns[0] == turns[2] != turns[1]


@pytest.mark.parametrize(
    ("function", "refusal"),
    [
        (lambda _: "a1+a1", "? illegal move: both stones are on a1"),
        (lambda _: "hello", "? 'hello' is not a turn, such as K10, c3+d4 or xc3"),
        (lambda _: None, "? the bot returned None, not a turn"),
        (lambda _: 1 // 0, "? ZeroDivisionError: "),
    ],
)
def test_a_bots_mistake_refuses_that_command_only(talk, function, refusal):
    (answer, after), errors = talk(function, "genmove b\nplay b a1+a2")
    assert (answer.startswith(refusal), after) == (True, "=")
    assert ("Traceback" in errors) == ("Error" in refusal)


def test_the_manuals_bot_plays_the_manuals_match(tmp_path):
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    code, command = re.search(r"(?s)```python\n(.*?)```.*?```sh\nstones (.*?)\n", page).groups()
    assert len([line for line in code.splitlines() if line]) <= 10
    (tmp_path / "bot.py").write_text(code)
    python = shlex.quote(sys.executable)
    arguments = [word.replace("python", python) for word in shlex.split(command)]
    result = run_process(*arguments, "--time", 100, "-o", "games", cwd=tmp_path, text=True)
    assert (result.returncode, result.stdout[:24]) == (0, "greedy against level 1: ")
    verdicts = map(stonecli.judge, stonecli.read_file(tmp_path / "games"))
    assert [verdict.valid and verdict.how is not None for verdict in verdicts] == [True] * 4
