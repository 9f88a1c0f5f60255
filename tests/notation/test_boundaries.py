"""Where one game ends and the next begins, also when one is unreadable."""

from itertools import permutations, product

import pytest

from support import WIN, codes, verdict, verdicts

TAGGED = f'[Game "Pente"]\n{WIN} 1-0\n'
PAIRS = [["Ann", "Bob"], ["Cy", "Di"]]


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        (TAGGED * 2, [9, 9]),
        ("1. K10 L10\n1. K10\n", [2, 1]),
        ("1. K10\n1... L10\n", [2]),
        ("K10 L10 *\nK10 *\n", [2, 1]),
        ('K10\n[Event "x"]\nK10 L10', [1, 2]),
        ('[Game "Pente"]\n', [0]),
        ('[Game "Pente"]\n\n[game "Pente"]\n1. K10', [0, 1]),
        ('[Game "Pente"]\n\n[Event "x"]\n1. K10', [1]),
        ("1. K10 {two plans:\n1. attack\n2. defend} L10", [2]),
        ("1. K10 (\n1. K11 L11\n) L10", [2]),
        ("1. K10 ? L10 ?\n1. K10", [2, 1]),
        ("Game one\n1. K10 L10\nGame two\n1. K10\n", [2, 1]),
        ("1. K10 1-0\n# the next\n{is short}\n1. K10 L10\n; the end\n", [1, 2]),
        ("1. K10 {" + "long " * 20_000 + "}\n1. K10 L10", [1, 2]),
    ],
    ids=range(14),
)
def test_boundaries(text, turns):
    found = verdicts(text)
    assert [(game["turns"], game["valid"]) for game in found] == [(count, True) for count in turns]
    assert [game["index"] for game in found] == list(range(1, len(turns) + 1))


@pytest.mark.parametrize(
    ("above", "below"),
    [("", ""), *product(["", f"{TAGGED}\n"], ["Club night\n1. c3+d4\n", "Round: 2\n1. c3+d4\n"])],
)
def test_a_line_with_the_names_and_the_result_loses_no_game(above, below):
    sheets = [f"Red: {red}, Blue: {blue}, Result: 1-0\n{below}" for red, blue in PAIRS]
    found = verdicts(above + "\n".join(sheets))[bool(above) :]
    assert [(game["players"], game["claimed"]) for game in found] == [(it, "1-0") for it in PAIRS]


@pytest.mark.parametrize("text", ["1. K10 1-0 1. K10", "1. K10 L10 1-0\n2. K7"])
def test_after_a_result_only_a_new_line_starts_a_game(text):
    assert codes(verdict(text)) == ["syntax"]


@pytest.mark.parametrize(
    "broken",
    [
        "1. K10 {never closed\n2. K7\n",
        "{never closed\n1. K10 L10\n",
        "1. K10 (1. K11\n",
        "1. K10 ((((\n",
        "1. K10 ) L10\n",
        "1. K10 } L10\n",
        "1. K10 L1O 2. K7\n",
        "1. K10 \x00\x1b[2J\n",
        '[Event "never closed\n1. K10\n',
        "[Event]\n1. K10\n",
    ],
)
@pytest.mark.parametrize(
    ("tags", "good"), [('[Game "Pente"]\n', WIN), ("", WIN), ("", WIN + " {good} 1-0")]
)
def test_an_unreadable_game_costs_only_itself(tags, good, broken):
    if not tags and broken.startswith("{") and "1-0" not in good:
        broken = broken.replace("\n1.", "")  # with no result, that comment is the first game's
        broken = f"1. K10 {broken}"
    found = verdicts(f"{tags}{good}\n{tags}{broken}{tags}{good}\n")
    assert [codes(game) for game in found] == [[], ["syntax"], []]
    assert found[2]["winner"] == 1


def test_a_game_glued_to_the_one_before_is_still_judged():
    first, second = verdicts(TAGGED.rstrip() + TAGGED)
    assert (codes(first), second["valid"], second["line"]) == (["syntax"], True, 2)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_places_hold_far_into_a_file(line_end):
    text = (TAGGED + '[Event "é"]\n1. K10 {é\n} *\n') * 400 + "1. K10 {é}\tK10\n"
    last = verdicts(text.replace("\n", line_end))[-1]
    (problem,) = last["problems"]
    assert (last["line"], problem["line"], problem["column"]) == (2001, 2001, 12)


def test_the_moves_before_a_syntax_error_are_judged():
    found = verdict("1. K10 K10 2. oops")
    assert codes(found) == ["occupied", "syntax"]
    assert codes(verdict('[Game "Five Stones"]\n1. c3 d4 a1 a2oops')) == ["syntax"]


@pytest.mark.parametrize(
    "last_line",
    ["0-1 forfeit", "0-1 Resign", "Black wins.", "Result: 1-0", "Ben resigned", "White K7", "oops"],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_games_last_line_is_never_the_next_ones_title(last_line, gap):
    game = f"1. K10 L9\n{last_line}"
    assert verdicts(f"{game}{gap}1. K10\n")[0] == verdict(game)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("game", [TAGGED.rstrip(), WIN])
def test_a_byte_order_mark_parts_files_that_lack_their_last_line_break(encoding, game):
    found = verdicts(game.encode(encoding) * 3)
    assert [(each["valid"], each["turns"]) for each in found] == [(True, 9)] * 3


def test_a_title_above_a_repeated_tag_goes_with_the_next_game():
    empty, played = verdicts('[Game "Pente"]\nSize: 9\n[Game "Pente"]\n1. K10')
    assert (codes(empty), codes(played)) == ([], ["off-board"])


@pytest.mark.parametrize("length", [1, 3, 40])
def test_a_row_of_dashes_of_any_length_is_a_title(length):
    assert verdict(f'[Game "Pente"]\n{"-" * length}\n{WIN}')["valid"]


PLAYED = "1. a2 b2  e5 e6\n2. c2 d2  f5 f6\n3. e2\n"
SHEETS = {  # with their turns, claimed result and players
    f"Cy v Di\n{PLAYED}": (5, None, ["Cy", "Di"]),
    f"Red: Eve\nBlue: Fay\n{PLAYED}Eve wins\n": (5, "1-0", ["Eve", "Fay"]),
    "Ann v Bob\nBob forfeits\n": (0, "1-0", ["Ann", "Bob"]),
    "Red: Gus\nBlue: Hal\nGus did not turn up\n": (0, "0-1", ["Gus", "Hal"]),
    "Red: Ivy\n1-0\n": (0, "1-0", ["Ivy", None]),
    "Jo v BYE\n1-0\n": (0, "1-0", ["Jo", None]),
}


@pytest.mark.parametrize("sheets", [*permutations(SHEETS, 2), tuple(SHEETS)])
def test_forfeits_and_byes_stand_among_other_sheets(sheets):
    found = verdicts("Five Stones\n\n" + "\n".join(sheets))
    assert [(game["turns"], game["claimed"], game["players"]) for game in found] == [
        SHEETS[sheet] for sheet in sheets
    ]
    assert all(game["valid"] for game in found)


@pytest.mark.parametrize(
    "games", [*product([PLAYED, f"{PLAYED}Ann wins\n", "Bob forfeits\n"], repeat=2)]
)
def test_one_pair_may_forfeit_any_of_their_games(games):
    found = verdicts("Red: Ann\nBlue: Bob\n\nGame 1\n{}\nGame 2\n{}".format(*games))
    assert [(game["valid"], game["turns"], game["players"]) for game in found] == [
        (True, 5 * game.startswith("1."), ["Ann", "Bob"]) for game in games
    ]


@pytest.mark.parametrize("sheet", ["Red: Ann\nBlue: BYE\n1-0", "Ann v Bob\nBob forfeits"])
def test_a_forfeit_above_other_peoples_tags_is_a_game_of_its_own(sheet):
    found = verdicts(f'{sheet}\n\n[Game "Pente"]\n[White "Cy"]\n[Black "Di"]\n\n1. K10 L9 1-0\n')
    assert [(game["valid"], game["players"][0]) for game in found] == [(True, "Ann"), (True, "Cy")]
