"""What stands above a file's first game holds for the sheets below it."""

import pytest

import stonecli

from support import json_lines, run, verdicts
from support.routes import fully_judged

GAME = "1. H8 A1 2. H9 A3\n\n"
PAIRS = "1. c3+d4 a1+a2\n\n"


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (f"Gomoku night\n{GAME}{GAME}", "gomoku gomoku"),
        (f"# Gomoku\n{GAME}{GAME}Keryo\n{GAME}{GAME}", "gomoku gomoku keryo keryo"),
        (f'Gomoku\n{GAME}[Event "x"]\n{GAME}{GAME}', "gomoku dragon-stones gomoku"),
        (f'[Game "Gomoku"]\n{GAME}{GAME}', "gomoku dragon-stones"),
        (f"{GAME}Gomoku\n{GAME}{GAME}", "dragon-stones gomoku dragon-stones"),
        (f"Pente\n{GAME}{PAIRS}", "pente five-stones"),
    ],
)
def test_the_game(text, games):
    found = verdicts(text)
    assert [(game["game"], game["valid"]) for game in found] == [(id, True) for id in games.split()]


def test_rules_the_event_and_the_date_but_not_the_round():
    text = f"Event: Cup\nRound: 1\nGomoku on 13x13, 3 May 2026\n{GAME}{GAME}Pente\n{GAME}"
    found = [
        (record.rules.width, *map(record.tag, ("Event", "Date", "Round")))
        for record in stonecli.read(text)
    ]
    occasion = ("Cup", "3 May 2026")
    assert found == [(13, *occasion, "1"), (13, *occasion, None), (19, *occasion, None)]


@pytest.mark.parametrize("names", ["Ann v Bob", "White: Ann\nBlack: Bob"])
def test_names_only_from_above_a_heading(names):
    def players(text):
        return [game["players"] for game in verdicts(text)]

    both, rematch = ["Ann", "Bob"], "White: Bob\nBlack: Ann\n"
    assert players(f"{names}\n{GAME}{GAME}") == [both, [None, None]]
    text = f"{names}\n\nGame 1\n{GAME}Game 2\n{rematch}{GAME}Game 3\n{GAME}"
    assert players(text) == [both, both[::-1], both]


def test_plain_games_below_a_title_need_no_verdict(monkeypatch):
    in_full = fully_judged(monkeypatch)
    text = f"# Gomoku, 2026-05-03\n{GAME * 50}"
    found = run("find", "--game", "gomoku", "--since", "2026", "--count", "--jobs", 1, stdin=text)
    assert (found.stdout.strip(), len(in_full)) == ("50", 1)


def test_several_processes_agree(tmp_path):
    path = tmp_path / "games"
    path.write_text(f"Gomoku\n{GAME * 20_000}Keryo\n{GAME * 20_000}")
    found = json_lines(run("verify", "--format", "json", "--jobs", 16, path))
    assert [game["game"] for game in found] == ["gomoku"] * 20_000 + ["keryo"] * 20_000


@pytest.mark.parametrize("words", ["Game 2 (colours swapped)", "Game 2\nBob started", "Cy - Di"])
def test_names_are_not_inherited_past_words_that_may_change_them(words):
    moves = "1. a2+b2 e5+e6\n2. c2+d2 f5+f6\n3. e2 1-0\n"
    first, second = verdicts(f"Red: Ann\nBlue: Bob\n\nGame 1\n{moves}\n{words}\n{moves}")
    assert first["valid"]
    assert "may change the players of line 1" in second["problems"][0]["message"]
