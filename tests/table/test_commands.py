"""Every command in every mode."""

import random
import re
import shutil
from collections import defaultdict

import pytest

from stonecli.table.commands import key_name
from stonecli.table.saving.files import data_folder
from stonecli.table.table import Table
from stonecli.table.view import Tone
from stonecli.ui.screen import KEYS

from support import ROOT, SAMPLES
from support.play import FIRST_WINS, RED_WINS, bare_play, notices, run_computer, turns

VARIATIONS = f"open {SAMPLES / 'five-stones-variations.txt'}"
# The game that the table opens on, and the lines that lead from there.
STATES = {
    "new board": ("five-stones", []),
    "first stone": ("five-stones", ["a1+a2", "c3"]),
    "looking back": ("dragon-stones", ["K10", "A1", "A2", "undo", "back"]),
    "draw offered": ("pente", ["K10", "draw"]),
    "swap": ("swap2-pente", ["K10", "A1", "A2"]),
    "game over": ("five-stones", RED_WINS.split()),
    "round": ("three-question", ["K10"]),
    "question": ("three-question", FIRST_WINS.split()),
    "play or stop": ("three-question", [*FIRST_WINS.split(), ""]),
    "study": ("five-stones", [VARIATIONS]),
    "variation": ("five-stones", [VARIATIONS, "4", "variation", "comment x"]),
    "reviewed": ("five-stones", [*RED_WINS.split(), "review"]),
    "puzzle": ("five-stones", ["puzzles"]),
    "puzzle shown": ("pente", ["puzzles", "solution"]),
    "set-up": ("pente", ["new", "setup", "K10"]),
    "new game": ("five-stones", ["new"]),
    "my games": ("five-stones", ["a1+a2", "mygames"]),
    "empty list": ("five-stones", ["mygames"]),
    "list": ("five-stones", [f"open {SAMPLES}"]),
}


@pytest.fixture(autouse=True)
def _quickly_and_elsewhere(tmp_path, monkeypatch, wins_in_two):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("stonecli.table.computer.POSITION_SECONDS", 0.01)
    monkeypatch.setattr("stonecli.engine.player.HINT_SECONDS", 0.01)


def table_at(state, full_screen=True):
    shutil.rmtree(data_folder(), ignore_errors=True)
    game, lines = STATES[state]
    table = Table(bare_play(game), full_screen=full_screen)
    for line in lines:
        act(table, line)
        assert Tone.ALERT not in [notice.tone for notice in table.mode.notices], line
    return table


def act(table, line):
    """Enters a line, and checks what holds of whatever is then on show."""
    table.mode.enter(line)
    if table.modes:
        run_computer(mode := table.mode)
        buttons = mode.buttons()
        assert len(buttons) <= 8
        assert all(button.key in KEYS and button.label for button in buttons)
        assert len({button.key for button in buttons}) == len(buttons)


@pytest.mark.parametrize("full_screen", [True, False])
@pytest.mark.parametrize("state", STATES)
def test_a_command_works_or_says_why_not_and_knows_that_beforehand(state, full_screen):
    for each in table_at(state, full_screen).mode.commands:
        for argument in ("", " 1") if each.argument else ("",):
            mode = (table := table_at(state, full_screen)).mode
            is_possible = mode.parse(each.name)[0].is_possible
            act(table, f"/{each.name}{argument}")
            refusals = [notice.text for notice in mode.notices if notice.tone is Tone.ALERT]
            assert is_possible or refusals, each.name
            assert all(re.fullmatch(r".+[.?]", text) for text in refusals)


@pytest.mark.parametrize("state", STATES)
def test_help_lists_what_the_mode_has_and_no_key_is_used_twice(state):
    mode = table_at(state).mode
    mode.enter("/?")
    keys = [each.key for each in mode.commands if each.key]
    assert (len(keys), set(keys) - set(KEYS)) == (len(set(keys)), set())
    listed = {line.split()[0] for line in mode.page if line.startswith("  ")}
    assert listed == {each.name for each in mode.commands}
    assert not listed & set(mode.withheld)
    assert all(each.summary for each in mode.commands)


def test_a_command_has_one_key_everywhere_and_the_manual_has_them_all():
    pages = ((ROOT / "docs" / f"{name}.md").read_text("utf-8") for name in ("play", "replay"))
    keys, manual = defaultdict(set), "".join(pages)
    for each in (each for state in STATES for each in table_at(state).mode.commands if each.key):
        keys[each.label].add(each.key)
        assert key_name(each.key, arrows=True) in manual
    assert [label for label in keys if len(keys[label]) > 1] == []


@pytest.mark.parametrize("seed", range(3))
def test_no_walk_fails(seed):
    chance, table, kinds = random.Random(seed), table_at("game over"), set()
    for _ in range(500):
        mode = table.mode
        lines = [f"/{each.name}" for each in mode.commands if each.name != "quit"]
        point = f"{chance.choice('abcdef')}{chance.randint(1, 6)}"
        act(table, chance.choice([*lines, *mode.prompt.choices, *[point] * 9, "", "1"]))
        kinds.add(type(mode))
    assert len(kinds) == 6


@pytest.mark.parametrize("turn", ["a6+f6", "b3 e1", "e1+f1", "A6,F6"])
def test_letters_type_a_turn_in_a_replay_as_in_a_game(turn):
    game, study = table_at("new board").mode, table_at("study").mode
    for mode in (game, study):
        mode.enter(turn)
    assert turns(study) == turns(game) != ""


@pytest.mark.parametrize(
    "turn", ["b3", "p9", "a1", "e5", "n3", "t4", "q7", "l2", "s1", "h8", "b 3"]
)
def test_no_point_is_taken_for_a_command(turn):
    table = Table(bare_play("dragon-stones"))
    for line in ("K10", "resign", "yes", "mygames", "replay 1", "next", turn):
        table.mode.enter(line)
    assert turns(table.mode) == f"K10 {turn.upper()}" or "is not a turn" in notices(table.mode)
    assert table.mode.tree.turn == (1 if " " in turn else 2)


def test_commands_and_files_are_completed(tmp_path):
    (tmp_path / "club night.txt").touch()
    mode = table_at("game over").mode
    assert mode.completions("re") == ["match", "view"]
    assert mode.completions("open club n") == ["ight.txt"]
    assert mode.completions("c3") == []
    asked = table_at("question").mode
    assert (asked.completions("un"), asked.completions("/un")) == ([], ["do"])
