"""What programs and scripts rely on. A later release may add to these lists, and no more."""

import inspect
import re

import click
import pytest

import stonecli
from stonecli.cli import COMMANDS, stones
from stonecli.rules.variants import GAMES

from support import CODES, ROOT, WIN, json_lines, run, run_process, verdict

FUNCTIONS = {
    "read": "data game",
    "read_file": "path game encoding",
    "judge": "record require_finished",
    "new_game": "game size players stalemate repetition tournament opening position",
    "parse_turn": "text game",
    "write": "game players tags",
    "choose_turn": "game level seed",
    "analyze": "game seconds",
    "serve_gtp": "function name game",
}
RULE_FLAGS = (
    "--size --players --stalemate --no-stalemate --repetition --no-repetition "
    "--tournament --no-tournament --opening"
)
FLAGS = {
    "play": (
        f"{RULE_FLAGS} --name --computer --level --seed --save --resume --plain --ascii --from"
    ),
    "replay": (
        f"{RULE_FLAGS} --sample --index --turn -o --output --numbers --speed --plain --all"
        " --ascii --game --encoding --alias --count-copies"
    ),
    "verify": (
        f"{RULE_FLAGS} --format --board --require-finished -q --quiet -v --verbose --game "
        "--encoding -j --jobs --strict --found-in"
    ),
    "puzzle": "--index --source --player --time -o --output --plain --ascii --encoding",
    "rules": (""),
    "convert": (f"{RULE_FLAGS} --to -o --output --check --in-place --game --encoding -j --jobs"),
    "analyze": (
        f"{RULE_FLAGS} --index --turn --time --review -o --output --format --game --encoding --from"
    ),
    "stats": (
        f"{RULE_FLAGS} --standings --crosstable --duplicates --event --round --alias --format "
        "--game --encoding -j --jobs --count-copies"
    ),
    "find": (
        f"{RULE_FLAGS} --player --seat --game --result --how --min-turns --max-turns "
        "--since --until --valid --invalid --position --exact --next --format --count -o "
        "--output --as --encoding -j --jobs --event --round --alias --unique"
    ),
    "match": (
        f"{RULE_FLAGS} --game --games --time --seed --opening-turns --max-turns -o "
        "--output --format --openings -j --jobs --columns --sprt"
    ),
    "engine": (f"{RULE_FLAGS} --game --level --seed"),
}
NOTES = {
    "move-number": "2. K10 L10 2. A1",
    "repeat": '[Stalemate "off"] c3+d4 a1+a2 xa1 xa1 xa1',
    "repetition": "c3+d4 a1+a2 " + "xa1 xc3 xc3 xa1 " * 2 + "xa1 xc3",
    "overridden-tag": '[Size "13"] K10',
    "ignored-rule": '[Rated "Y"] K11',
    "variation": "K10 L10 (K10)",
    "match": '[Game "Pente"] [Match "Three Question"] [Round "1"] K10',
}


def test_api_functions():
    for name, parameters in FUNCTIONS.items():
        assert list(inspect.signature(getattr(stonecli, name)).parameters) == parameters.split()


def test_api_classes():
    (record,) = stonecli.read(f"{WIN} A9")
    judged = stonecli.judge(record)
    game, turn = judged.game, record.turns[0]
    with pytest.raises(stonecli.Unreadable) as unreadable:
        stonecli.read("")
    examples = {
        "Game": (game, "play check undo legal_turns stones winning_line to_move outcome captured"),
        "Turn": (turn, "points replaces"),
        "Point": (turn.points[0], "column row named"),
        "Outcome": (game.outcome, "winner how"),
        "Record": (record, "turns players claimed termination line rules tag"),
        "Verdict": (judged, "valid turns winner how captured problems notes record game"),
        "Problem": (judged.problems[0], "code message turn line column"),
        "IllegalTurn": (game.check(turn), "code message"),
        "Unreadable": (unreadable.value, "args"),
    }
    assert set(stonecli.__all__) == {*FUNCTIONS, *examples}
    for name, (example, _) in examples.items():
        assert isinstance(example, getattr(stonecli, name))
    parts = [
        (game.rules, "id title width height players"),
        (game.history[0], "player turn captured"),
        (game, "copy position key"),
        (stonecli.analyze(game), "best line win_in loss_in shortest estimate nodes"),
    ]
    for example, names in [*examples.values(), *parts]:
        assert [name for name in names.split() if not hasattr(example, name)] == []


def test_commands_and_flags():
    found = {
        name: {
            flag
            for option in stones.get_command(None, name).params
            if isinstance(option, click.Option)
            for flag in option.opts + option.secondary_opts
        }
        for name in COMMANDS
    }
    expected = {name: set(flags.split()) for name, flags in FLAGS.items()}
    for name in ("play", "replay", "verify", "convert", "analyze", "stats", "find"):
        expected[name].update(("--columns", "--first"))
    for name in ("replay", "puzzle", "convert", "analyze", "find"):
        expected[name].add("--force")
    assert found == expected


def test_games_and_json_fields():
    assert " ".join(GAMES) == (
        "five-stones dragon-stones pente keryo gomoku g-pente poof boat o-pente d-pente dk-pente "
        "swap2-pente swap2-keryo connect6 freestyle"
    )
    found = verdict(f"{WIN} A9", "--board")
    assert " ".join(found) == (
        "file index line game valid turns winner how claimed termination players captured "
        "problems notes stones"
    )
    assert " ".join(found["problems"][0]) == "code message turn line column"


@pytest.mark.parametrize(("code", "text"), NOTES.items())
def test_note_codes(code, text):
    """tests/records/ does the same for the problem codes."""
    assert [note["code"] for note in verdict(text, "--size", 19)["notes"]] == [code]


def test_the_manual_explains_every_code():
    page = (ROOT / "docs" / "scripting.md").read_text(encoding="utf-8")
    assert [code for code in [*CODES, *NOTES] if f"`{code}`" not in page] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_help_has_an_example(name):
    assert re.search(rf"Examples?:\n(.*\n)*? .*stones {name}\b", run(name, "--help").stdout)


def test_help_leads_with_play_replay_and_verify():
    listed = run("--help").stdout.partition("Commands:\n")[2]
    assert re.findall(r"(?m)^  (\w+)", listed)[:3] == ["play", "replay", "verify"]


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("stones ve", "verify"),
        ("stones verify --game dra", "dragon-stones"),
        ("stones play thr", "three-question"),
    ],
)
def test_shell_completion(monkeypatch, words, offered):
    monkeypatch.setenv("_STONES_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", words)
    monkeypatch.setenv("COMP_CWORD", str(words.count(" ")))
    assert run_process(text=True).stdout == f"plain,{offered}\n"


@pytest.mark.parametrize(
    ("arguments", "fields"),
    [
        (
            ["stats", "--standings", "--duplicates"],
            "games valid invalid unreadable_files skipped_files problems rule_sets first_player "
            "endings length lengths duplicates standings unnamed_seats duplicate_games",
        ),
        (
            ["find", "--next"],
            "game size players stalemate to_move games wins losses draws no_result score "
            "columns next",
        ),
        (["analyze", "-", "--time", "0.05"], "best line win_in loss_in nodes"),
    ],
)
def test_json_fields_of_the_other_commands(arguments, fields):
    (found,) = json_lines(run(*arguments, "--format", "json", stdin="1. K10 L9"))
    assert set(fields.split()) <= set(found)
