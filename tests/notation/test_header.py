import pytest

import stonecli

from support import codes, record, verdict, verdicts

REPEAT = "1. c3+d4 a1+a2 2. xa1 xa1 3. xa1"


@pytest.mark.parametrize("off", ["off", "No", "FALSE", " n "])
def test_switch_spellings(off):
    found = verdict(f'[STALEMATE "{off}"]\n{REPEAT}')
    assert (found["winner"], codes(found, "notes")) == (None, ["repeat"])


@pytest.mark.parametrize(
    "tag",
    [
        '[Stalemate "perhaps"]',
        '[Size "4"]',
        '[Size "big"]',
        '[Players "7"]',
        '[Opening "wedge"]',
        '[Rated "maybe"]',
        '[Result "2-0"]',
        '[Result "banana"]',
        '[Result "Green wins"]',
        '[Termination "boredom"]',
    ],
)
def test_bad_values(tag):
    (problem,) = verdict(f'[Event "x"]\n{tag}\n1. c3+d4')["problems"]
    assert (problem["code"], problem["line"]) == ("bad-tag", 2)


def test_a_near_miss_is_refused_and_a_different_word_is_not():
    assert codes(verdict(f'[Stalemat "off"]\n{REPEAT}')) == ["bad-tag"]
    assert verdict(f'[Site "x"]\n[Name "x"]\n[Date "x"]\n[GameId "x"]\n{REPEAT}')["valid"]


def test_a_flag_beats_a_tag_with_a_note():
    found = verdict(f'[Stalemate "off"]\n{REPEAT}', "--stalemate")
    assert (found["how"], codes(found, "notes")) == ("stalemate", ["overridden-tag"])
    assert verdict(f'[Stalemate "on"]\n{REPEAT}', "--stalemate")["notes"] == []
    assert verdict(f'[Game "Nine Stones"]\n{REPEAT}', "--game", "five-stones")["valid"]


@pytest.mark.parametrize(
    ("tags", "moves", "problem"),
    [
        ("", "1. K10 L9 2. M12", []),
        ("", "1. A1", []),
        ('[Rated "Y"]', "1. K10 L9 2. M12", ["opening"]),
        ('[Rated "N"]', "1. K10 L9 2. M12", []),
        ('[Rated "N"]', "1. A1", ["opening"]),
        ('[Tournament "on"]', "1. A1", ["opening"]),
        ('[Opening "Center"]', "1. A1", ["opening"]),
    ],
)
def test_which_records_the_opening_rules_bind(tags, moves, problem):
    assert codes(verdict(f'[Game "Pente"]\n{tags}\n{moves}')) == problem


@pytest.mark.parametrize(
    ("tags", "players"),
    [
        ('[Blue "B"]\n[Red "A"]', ["A", "B"]),
        ('[Game "Pente"]\n[Black "B"]\n[White "A"]', ["A", "B"]),
        ('[Game "Freestyle"]\n[Black "A"]\n[White "B"]', ["A", "B"]),
        ('[Player1 "?"]\n[Player 2 "B"]', [None, "B"]),
        ('[Red "A"]\n[Blue "B"]\n[Player3 "C"]', ["A", "B", "C"]),
        ('[Red "A"]\n[Green "B"]', ["A", None]),
        ('[Red "A"]\n[Blue "B"]\n[Player3 "-"]', ["A", "B"]),
        ('[Result "0-0-0-1"]', [None] * 4),
    ],
)
def test_players(tags, players):
    assert verdict(f"{tags}\n1. c3+d4")["players"] == players


def test_a_colour_may_name_the_winner():
    assert verdict(f'[Result "Blue wins"]\n{REPEAT}')["claimed"] == "0-1"


def test_a_size_may_be_oblong():
    assert verdict('[Size "13x9"]\n1. N9')["valid"]
    assert codes(verdict('[Size "9 x 13"]\n1. N9')) == ["off-board"]


def test_a_tag_without_its_brackets_is_read_and_a_title_is_not():
    titles = 'Tournament: Spring Open\nGame: 3\nStalemate: off\nRed = Ana\n[Event "x"]\nSize "7"\n'
    found = verdict(f"{titles}{REPEAT} g7+g6")
    assert (found["valid"], found["turns"], found["players"]) == (True, 6, ["Ana", None])
    assert verdict("Game: Keryo-Pente\nResult: 0-1\n1. K10")["claimed"] == "0-1"
    assert codes(verdict(f"Stalemate: perhaps\n{REPEAT}")) == ["bad-tag"]


def test_a_flag_never_swaps_the_people():
    text = '[Game "Freestyle"]\n[Black "A"]\n[White "B"]\n1. H8 *\n'
    assert [game["players"] for game in verdicts(text * 2, "--game", "gomoku")] == [["A", "B"]] * 2
    assert record(stonecli.write(record(text, "gomoku"))).players == ("A", "B")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ('[Game "Five Stones"] [Player3 "?"]', '[Game "Five Stones"] [Player3 "C"]'),
        ('[Game "Pente"] [Board "7"]', '[Game "Pente"] [Board "9x9"]'),
        ('[Game "Pente"] [First "A"] [Black "B"]', '[Game "Pente"] [First "A"] [Black "A"]'),
        ('[Game "Pente"]\nWhite: K10', '[Game "Pente"]\nBlack: K10'),
    ],
)
def test_rules_are_not_taken_from_a_record_with_like_tags(first, second):
    named = '[Player1 "A"] [Player2 "B"] ' if "Player3" in first else ""
    one, other = (stonecli.read(f"{named}{text} *")[0].rules for text in (first, second))
    assert one != other
