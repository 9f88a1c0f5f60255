"""Sheets as people type them: what is read. test_refusals.py has what is not."""

import pytest

import stonecli

from support import codes, json_lines, record, run, verdict, verdicts

FIVE = "1. a1+a2 f1+f2\n2. a3+a4 xa4\n3. xa4 f3+e5\n4. a5\n"  # Red wins
PENTE = "1. K10 L10\n2. A1 M10\n3. N10 A5\n"  # N10 captures
GOMOKU = "1. H8 A1 2. H9 A3 3. H10 A5 4. H11 A7 5. H12\n"
NAMES = "Red: Ann Lee\nBlue: Bob\n"


def said(found):
    return " ".join(remark["message"] for remark in found["problems"] + found["notes"])


@pytest.mark.parametrize(
    "sheet",
    [
        "1. Red: a1, a2\n1. Blue: f1, f2\n2. Red: a3, a4\n2. Blue: takes a4\n",
        "R a1 a2\nB f1 f2\nR a3 a4\nB a4x\n",
        "Red places a1 and a2.\nBlue plays f1 and f2.\nRed put a3 & a4, Blue replaced Red's a4.\n",
        "Move 1 - Ann - a1/a2\nMove 2 - Bob - f1/f2\nMove 3 - Ann - a3/a4\nMove 4 - Bob - x a4\n",
        "No.,Name,Side,Move\n1,Ann,Red,a1 a2\n2,Bob,Blue,f1 f2\n3,Ann,Red,a3 a4\n4,Bob,Blue,xa4",
        "Stones,Player,No\na1 a2,Ann,1\nf1 f2,Bob,2\na3 a4,Ann,3\nxa4,Bob,4\n",
        "Game, No, Who, Move\n1, 1, R, a1 a2\n1, 2, B, f1 f2\n1, 3, R, a3 a4\n1, 4, B, xa4\n",
        "".join(
            f"03/05/2026, 19:01 - {turn}\n"
            for turn in ["R: a1 a2", "B: f1 f2", "R: a3 a4", "B: xa4"]
        ),
        "Nr;Red;Blue\n1;a1 a2;f1 f2\n2;a3 a4;a4 (replaced)\n3;;\n",
        "#\tRed\tBlue\n1\ta1\ta2\tf1\tf2\n2\ta3\ta4\txa4\n",
        "+---+-----+-----+\n|   | Ann | Bob |\n| 1 | a1 a2 | f1 f2 |\n| 2 | a3 a4 | xa4 |\n+---+\n",
        "* a1+a2\n* f1+f2\n  * a3+a4\n• xa4\n",
        "**1.** `a1+a2` - `f1+f2`\n**2.** `a3+a4` - `xa4`\n",
        "1a. a1 a2\n1b. f1 f2\n2a. a3 a4\n2b. xa4\n",
        "(1) a1 a2 f1 f2\n(2) a3 a4 xa4\n",
        "> Turn 1\n> Red:\n> a1 a2\n> Blue: f1 f2\n> Turn 2\n> Red: a3 a4\n> Blue: xa4\n",
        "Moves: a1+a2; f1+f2; a3+a4; xa4;\n",
        "a1+a2\n\nf1+f2\n\na3+a4\n\nxa4\n",
        "```\n1. a1+a2 f1+f2\n-----\n2. a3+a4 xa4\n3.\n4.\n```\n",
        "1. a1+a2    3. a3+a4\n2. f1+f2    4. xa4\n",
        'Round,Red,Blue,Notes\n1,a1 a2,f1 f2,"sharp, see c3"\n2,a3 a4,xa4,\n',
        'turn,player,move\n1,Ann,"a1,a2"\n2,Bob,"f1,f2"\n3,Ann,"a3,a4"\n4,Bob,xa4\n',
        "Turn,Action,Cell 1,Cell 2\n1,place,a1,a2\n2,place,f1,f2\n3,place,a3,a4\n4,replace,a4,",
        "Zug;Stein 1;Stein 2;Ersetzt\n1;a1;a2;\n2;f1;f2;\n3;a3;a4;\n4;;;a4\n",
        "[3/5/26, 19:05] Ann: a1 a2\n[19:06] Bob: f1 f2\n[19:07] Ann: a3 a4\n[19:08] Bob: xa4\n",
        "[code]\nRouge : a1 et a2\nBleu : f1 et f2\nRouge : a3 et a4\nBleu remplace a4\n[/code]",
        "Beurt;Rood;Blauw\n1;a1 a2;f1 f2\n2;a3 a4;xa4\n",
        "1. Rojo: a1 y a2; Azul: f1 y f2\n2. Rojo: a3 y a4; Azul: xa4\n",
        "Round 1\n Ann - a1, a2\n Bob - f1, f2\nRound 2\n Ann - a3, a4\n Bob - x a4\n",
        "a1 a2 f1 f2, a3 a4 xa4\n",
    ],
    ids=lambda sheet: sheet[:20],
)
def test_layouts_of_one_game(sheet):
    found = verdict(sheet)
    assert (found["game"], found["problems"], found["notes"]) == ("five-stones", [], [])
    assert record(sheet).turns == record(FIVE).turns[:4]


@pytest.mark.parametrize(
    "capture",
    ["N10*", "N10x", "N10 (capture)", "N10 xL10 xM10", "N10, takes M10 and L10", "N10 x L10 M10"],
)
def test_a_capture_may_be_marked_and_the_mark_is_checked(capture):
    sheet = PENTE.replace("N10", capture)
    assert verdict(sheet) == verdict(PENTE)
    assert codes(verdict(sheet.replace("N10", "N11"))) == ["capture-mark"]


def test_the_stones_listed_as_captured_are_checked():
    assert "takes L10, M10, and not" in said(verdict(PENTE.replace("N10", "N10 xL10 xM11")))


def test_a_star_ends_a_game_only_where_it_cannot_mark_a_capture():
    assert [game["turns"] for game in verdicts("K10 L10 *\nK9\n")] == [2, 1]
    assert verdict("1. c3+d4 a1+a2*") == verdict("1. c3+d4 a1+a2")


@pytest.mark.parametrize(
    ("sheet", "turn", "cause"),
    [
        ("Blue: c3 d4\nRed: a1 a2", 1, "Red moves first"),
        ("Ann: K10\nBob: L10\nBob: M10", 3, "whose turn it is not"),
        ("Ann: K10\nBob: L10\nCy: M10", 3, "not a player"),
        (f"{NAMES}Bob: c3 d4\nAnn: a1 a2", 1, "Red moves first"),
        ("White: K10\nBlack: L10 M10", 3, "like the turn before"),
        ("Red:\nc3+d4\nb3+b4\ne1+e2\nBlue:\na1+a2\nf1+f2", 2, "a row for each player"),
        ("Turn,Blue,Red\n1,c3+d4,a1+a2", 1, "Red moves first"),
        ('[First "Blue"]\n1. c3+d4', None, "Red moves first"),
        (f"{NAMES}Turn,Bob,Ann\n1,c3+d4,a1+a2", 1, "Red moves first"),
    ],
)
def test_labels_are_checked(sheet, turn, cause):
    [problem] = verdict(sheet)["problems"]
    assert (problem["code"], problem["turn"]) == ("wrong-turn", turn)
    assert cause in problem["message"]


def test_labels_follow_three_players_when_one_drops_out():
    found = verdict("Ann: a1 a2\nBob: b1 b2\nCy: c1 c2\nAnn resigns\nBob: d1 d2\nCy: xd1\nBob: xc1")
    assert (found["valid"], found["turns"], found["players"]) == (True, 7, ["Ann", "Bob", "Cy"])


@pytest.mark.parametrize(
    "sheet",
    [
        "1. c3 d4 / a1 a2\n2. e1 / f1",
        "Red: c3\nBlue: d4",
        "Connect6\n1. K10\n2. A1 A2\n3. L10\n4. B1 B2",
        '[Game "Connect6"]\nK10\nA1 A2\nL10\nB1 B2',
    ],
)
def test_two_players_lone_stones_are_not_one_turn(sheet):
    assert codes(verdict(sheet)) == ["short-turn"]


@pytest.mark.parametrize(
    ("header", "game"),
    [
        ("Five Stones", "five-stones"),
        ("FIVE-STONES club night", "five-stones"),
        ("# Five Stones", "five-stones"),
        ("Red: Ann\nBlue: Bob", "five-stones"),
        ("Keryo Pente, round 2", "keryo"),
        ("Dragon Stones (Pente)", "dragon-stones"),
        ("Variant: Gomoku", "gomoku"),
        ('[Variant "Gomoku"]', "gomoku"),
        ('Gomoku\n[Game "Pente"]', "pente"),
        ("Boat club", None),
        ("Renju", None),
    ],
)
def test_what_names_the_game(header, game):
    found = verdict(f"{header}\n1. c3 d4\n2. a1 a2")
    assert (found["game"], found["notes"]) == (game, [])


def test_four_stones_under_one_number_are_five_stones():
    found = verdict("1. c3 d4 a1 a7")
    assert (found["game"], codes(found)) == ("five-stones", ["off-board"])


def test_pente_may_be_played_with_red_and_blue_stones():
    for sheet in (NAMES + PENTE, "Blue: K10\nRed: L10\nBlue: M10"):
        found = verdict(sheet)
        assert (found["game"], found["problems"], found["notes"]) == ("dragon-stones", [], [])


@pytest.mark.parametrize("size", ["Board: 13x13", "Board size = 13", "Pente, 13 by 13", "Grid,13"])
def test_a_size_in_words(size):
    assert codes(verdict(f"{size}\n1. G7 Q16")) == ["off-board"]


def test_a_field_may_stand_below_the_moves_and_a_tournament_board_is_no_size():
    assert codes(verdict("1. G7 Q16\nBoard: 13x13")) == ["off-board"]
    assert verdict('Board: 7\n[Board "9"]\n1. G7 Q16') | {"line": 1} == verdict("1. G7 Q16")


@pytest.mark.parametrize(
    "claim",
    [
        "Blue wins",
        "Winner: Bob",
        "**Result:** Bob won!",
        "Result: 0-1",
        "Loser: Ann",
        "Lee lost on time",
        "Won by Bob (Blue)",
        "Bob beat Ann",
        "Red resigns",
        "Player 2 wins by resignation",
        "Winner,Blue,,",
        "Ann 0, Bob 1",
        "Bob 1-0 Ann",
        "Ann lost to Bob",
        "Winner: [ ] Red  [x] Blue",
        "Sieger: Bob",
        "Victoire de Bob",
        "Draw agreed",
    ],
)
@pytest.mark.parametrize("place", ["{claim}\n{names}{moves}", "{names}{moves}\n{claim}"])
def test_a_claim_in_words_is_checked_wherever_it_stands(claim, place):
    def judged(moves):
        return verdict(place.format(claim=claim, names=NAMES, moves=moves))

    assert codes(judged(FIVE)) == ["wrong-result"]
    early = judged("1. a1+a2 f1+f2\n")
    assert (early["problems"], early["notes"]) == ([], [])
    assert early["claimed"] == ("1/2-1/2" if "Draw" in claim else "0-1")


@pytest.mark.parametrize(
    ("ending", "claimed", "termination"),
    [
        ("resigns", "0-1", "resignation"),
        ("N10 resigns", "1-0", "resignation"),
        ("Black resigned.", "1-0", "resignation"),
        ("resigns 1-0", "1-0", "resignation"),
        ("* Resign", None, "resignation"),
        ("N10 and wins on time", "1-0", "time"),
        ("(White forfeits)", "0-1", "forfeit"),
        ("\nBlack wins\n0-1", "0-1", None),
        ("\nResult: unfinished", None, None),
        ("\nAdjourned at ten, with White to move", None, None),
        ("\nIt was getting late. Black resigned.", "1-0", "resignation"),
        ("\nResult: W+R", "1-0", None),
    ],
)
def test_endings_in_words(ending, claimed, termination):
    found = verdict(f"1. K10 L10 {ending}")
    assert (found["problems"], found["notes"]) == ([], [])
    assert (found["claimed"], found["termination"]) == (claimed, termination)


def test_in_connect6_a_player_may_resign_between_two_stones():
    assert verdict('[Game "Connect6"]\n1. K10 L10 resigns')["claimed"] == "1-0"


@pytest.mark.parametrize(
    ("value", "termination"),
    [
        *[("Normal", None), ("unterminated", None), ("time forfeit", "time")],
        *[("abandoned", "forfeit"), ("rules infraction", "forfeit"), ("death", "forfeit")],
        *[("emergency", "forfeit"), ("adjudication", "adjudication")],
    ],
)
def test_pgns_terminations(value, termination):
    found = verdict(f'[Termination "{value}"]\n1. K10 1-0')
    assert (found["valid"], found["termination"]) == (True, termination)


def test_pgns_numbered_marks():
    assert [move.marks for move in record("1. K10$1 L10 $6 2. M10 $14").moves] == ["!", "?!", "$14"]


def test_claims_must_agree_and_name_a_player():
    assert "line 1 says 1-0, but" in said(verdict("White wins\n1. K10 L10\nWinner: Black"))
    assert codes(verdict(f"{NAMES}Winner: Cy\n{FIVE}")) == ["wrong-result"]


@pytest.mark.parametrize(
    ("header", "players", "colours"),
    [
        ("Gomoku\nBlack: Ann\nWhite: Bob", ("Ann", "Bob"), "Black"),
        (
            '[Game "Gomoku"]\n[Rated "N"]\n[Black "Bob"]\n[White "Ann"]\n[Opening "free"]',
            ("Ann", "Bob"),
            "White",
        ),
        ("Gomoku\nBlack: Ann", ("Ann", None), "Black"),
        ('Gomoku\n[White "Bob"]\n[Black "Ann"]\n[First "black"]', ("Ann", "Bob"), "Black"),
        ("Bob (White) v Ann (Black)\nBlack moves first", ("Ann", "Bob"), "Black"),
        ("White: Bob\nBlack: Ann\nFirst move: Ann", ("Ann", "Bob"), "Black"),
        ("Black: Ann, White: Bob\nMove | Black | White", ("Ann", "Bob"), "Black"),
        ("Bob vs Ann, Ann started", ("Ann", "Bob"), "White"),
        ("Player 1: Ann (Black)\nPlayer 2: Bob (White)", ("Ann", "Bob"), "Black"),
    ],
)
def test_who_moved_first(header, players, colours):
    read = record(f"{header}\n{GOMOKU}")
    assert (read.players, read.rules.colour(1), read.notes) == (players, colours, [])
    assert record(stonecli.write(read)) == read


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("1. K10 (good move, see L9 too) L10 (1... K10)", "K10 has held"),
        ("1. K10 L10 (1... L9 2. L1O (2. M9) M8) 2. N10", '"L1O'),
    ],
)
def test_a_fault_in_a_variation_is_only_a_note(sheet, cause):
    found = verdict(sheet)
    assert (found["problems"], codes(found, "notes")) == ([], ["variation"])
    assert cause in said(found)


@pytest.mark.parametrize(
    "above",
    [
        "Ann v Bob",
        "Thursday club: Ann vs. Bob, 3 May",
        "# Ann against Bob",
        "Players: Ann and Bob",
        "Players: Bob (blue), Ann (red)",
        "Bob v Ann (Ann went first)",
        "Bob v Ann (Ann was Red)",
        "Bob (Blue) v Ann",
        "Red: Ann (1500)\nBlue: Bob (1420)",
        "Blue: Bob\nRed: Ann",
        "Red - Ann / Blue - Bob",
        "Red player: __Ann____\nBlue player: __Bob____",
        "Rot: Ann\nBlau: Bob",
        "Move   Ann   Bob",
    ],
)
def test_ways_to_name_the_players(above):
    found = verdict(f"{above}\n{FIVE}")
    assert (found["players"], found["problems"], found["notes"]) == (["Ann", "Bob"], [], [])


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("Hi Sam,", "Thanks,\nAnn\n-- \nAnn Lee, club champion 1-0\nFlat B2"),
        ("From: Ann <ann@example.org>\nSubject: our game", "Sent from my phone"),
        ("Table: B4\nStandard rules", "Signed: Ann, Bob\nPlayed on 3 May 2026"),
        ("Winner: ______", "Good game!"),
        ("Bob's first visit", "Ann wins\nBob wants a rematch"),
        ("Bob won last week's game", "*"),
        ("{Bob wins, see c3}", "{Bob wins}\n; he says so\nFinal position:\n6 . . . . . B"),
        ('Room B2\n[Event "x"]', ""),
        ('No stalemate rule here\n[Stalemate "on"]', ""),
    ],
)
def test_prose_that_cannot_matter_gets_no_note(above, below):
    found = verdict(f"{above}\n{NAMES}{FIVE}{below}")
    assert (found["winner"], found["problems"], found["notes"]) == (1, [], [])


@pytest.mark.parametrize(
    ("sheet", "claimed", "termination", "players"),
    [
        ("Red: Ann\nBlue: BYE\n1-0", "1-0", None, ["Ann", None]),
        ("Ann v bye\n1-0", "1-0", None, ["Ann", None]),
        ('[Red "Ann"]\n[Termination "bye"]\n1-0', "1-0", "forfeit", ["Ann", None]),
        ("Red: Ann\nBlue: Bob\nBob did not turn up", "1-0", "forfeit", ["Ann", "Bob"]),
        ("Red: Ann\nBlue: Bob\n0-0\nTermination: forfeit", "0-0", "forfeit", ["Ann", "Bob"]),
    ],
)
def test_byes_and_forfeits(sheet, claimed, termination, players):
    found = verdict(sheet, "--require-finished") if termination else verdict(sheet)
    assert (found["valid"], found["players"]) == (True, players)
    assert (found["claimed"], found["termination"]) == (claimed, termination)
    assert record(stonecli.write(record(sheet))) == record(sheet)


def test_a_double_forfeit_is_a_loss_for_both():
    sheet = '[Red "Ann"]\n[Blue "Bob"]\n[Termination "forfeit"]\n0-0\n'
    [stats] = json_lines(run("stats", "--standings", "--format", "json", stdin=sheet))
    assert [(row["losses"], row["points"]) for row in stats["standings"]] == [(1, 0)] * 2
    assert codes(verdict(f'[Termination "forfeit"]\n{FIVE}0-0')) == ["wrong-result"]


@pytest.mark.parametrize("count", [1, 3])
def test_a_flag_says_which_colour_began(count):
    tagged = f'[Game "Pente"]\n[Black "Ann"]\n[White "Bob"]\n{GOMOKU}'
    for colour, players in [("black", ["Ann", "Bob"]), ("WHITE", ["Bob", "Ann"])]:
        found = verdicts(tagged * count + FIVE, "--first", colour)
        assert [(game["valid"], game["players"]) for game in found[:-1]] == [
            (True, players)
        ] * count
        assert found[-1]["valid"]
        for command in (["convert", "--to", "stones"], ["find"]):
            written = run(*command, "--first", colour, stdin=tagged * count).stdout
            assert [game["players"] for game in verdicts(written)] == [players] * count


@pytest.mark.parametrize(
    "title",
    [
        "Club night, 3 May",
        "1. März 2026",
        "1.3.2026",
        "1. Runde",
        "P1  P2",
        "Hi",
        "At the Red Lion",
    ],
)
def test_a_harmless_title_gets_no_note_and_is_no_game(title):
    assert verdict(f"{title}\n{PENTE}") | {"line": 1} == verdict(PENTE)


def test_every_syntax_error_is_shown_up_to_a_limit():
    found = verdict("1. K10 L1O\n2. 10M oh dear <- no\n3. N10 pass (N9) 1-0")
    assert [(each["line"], each["column"]) for each in found["problems"]] == [
        (1, 8),
        (2, 4),
        (3, 8),
    ]
    assert (found["turns"], len(verdict("1. K10" + " L1O" * 99)["problems"])) == (1, 25)


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("1. K10\nWhite wins\n1. K10\nBlack wins", ["1-0", "0-1"]),
        ("1. K10\n\nWhite wins\n\nGame 2\n1. K10", ["1-0", None]),
        ("White wins\n\n1. K10\n\nBlack wins\n\n1. K10", ["1-0", "0-1"]),
        ("1. K10\n\nWinner: Black\n1. K10", [None, "0-1"]),
        ("Game 1\nK10 L10\nGame 2\nK10 L10", [None, None]),
        ("1. K10 1-0\n***\n1. K10 0-1\n***", ["1-0", "0-1"]),
        (f"{NAMES}Result: 1-0\n\n{NAMES}1. c3+d4\n\n{NAMES}Result: 0-1", ["1-0", None, "0-1"]),
        ("Turn,Red,Blue\n1,c3+d4,a1+a2\nTurn,Red,Blue\n1,c3+d4,a1+a2", [None, None]),
    ],
    ids=range(8),
)
def test_prose_between_games_goes_with_the_right_one(text, claims):
    found = verdicts(text)
    assert [(game["claimed"], said(game)) for game in found] == [(claim, "") for claim in claims]


def test_converting_does_not_hide_a_wrong_label():
    converted = run("convert", "--to", "stones", stdin="White: K10\nBlack: L10\nBlack: M10\n")
    assert (converted.exit_code, codes(verdict(converted.stdout))) == (1, ["wrong-turn"])


def test_a_pronoun_is_a_label_and_no_name():
    found = verdict("I played c3+d4 and he played a1+a2\nI played b3+b4\nI won")
    assert (found["turns"], found["players"], found["claimed"]) == (3, [None, None], "1-0")


def test_a_heading_may_stand_over_two_tables_side_by_side():
    found = verdict("No  White  Black  No  White  Black\n1 K10 L9 3 A1 A2\n2 M1 M2 4 B3 B4")
    assert (found["problems"], found["notes"], found["turns"]) == ([], [], 8)


@pytest.mark.parametrize(
    ("above", "event", "round_", "heading"),
    [
        ("Event: Club night\nRound: 2", "Club night", "2", []),
        ("**EVENT** = Club night, round 3.1", "Club night", "3.1", []),
        ('"Event","Club night"\nRound #12', "Club night", "12", []),
        ("Tournament: U18 Cup\nRd: Semi-final", "U18 Cup", "Semi-final", []),
        ("Round: R3\nA round table", None, "R3", ["A round table"]),
        ("Club night, Round 2", None, "2", ["Club night, Round 2"]),
        ("A background 2 study\n# Round: 4", None, "4", ["A background 2 study", "# Round: 4"]),
        ('[Round "1"]\nRound: 2', None, "1", ["Round: 2"]),
    ],
)
def test_a_sheet_gives_its_event_and_round(above, event, round_, heading):
    (record,) = stonecli.read(f"{above}\nRed: Ana\nBlue: Ben\n1. a2+b2 e5+e6\n")
    assert (record.tag("Event"), record.tag("Round"), record.heading) == (event, round_, heading)
    assert stonecli.judge(record).notes == []


def test_a_round_that_heads_some_turns_is_not_the_events():
    (record,) = stonecli.read("Five Stones\nRound 1\na2+b2 e5+e6\nRound 2\nc2+d2 xb2\n")
    assert (record.tag("Round"), len(record.turns)) == (None, 4)


@pytest.mark.parametrize("name", ["Tom O'Brien", "O’Neill", "Mary o'connor"])
def test_an_irish_name_is_no_centre_point(name):
    found = verdict(f"Five Stones\nRed: Ann\nBlue: {name}\n{FIVE}")
    assert (found["valid"], found["players"], found["notes"]) == (True, ["Ann", name], [])


@pytest.mark.parametrize("ending", ["Bob forfeits", "1-0", "Ann wins by forfeit", "Bob resigns"])
def test_a_sheet_with_a_result_and_no_moves_is_a_game(ending):
    found = verdict(f"Five Stones\nRound: 1\nRed: Ann\nBlue: Bob\n{ending}\n")
    assert (found["valid"], found["claimed"], found["turns"]) == (True, "1-0", 0)


@pytest.mark.parametrize("sign", [": ", ",", ";", "\t", " - "])
@pytest.mark.parametrize("end", ["", ",", ";"])
def test_a_surname_may_be_a_colour(sign, end):
    found = verdict(f"Red{sign}Ann White{end}\nBlue{sign}Jo Weiß{end}\n{FIVE}Ann White wins")
    assert (found["valid"], found["players"]) == (True, ["Ann White", "Jo Weiß"])


@pytest.mark.parametrize("title", ["Two games, swapping first move", "Toss: loser to move first"])
def test_words_about_the_first_move_name_nobody(title):
    assert verdict(f"{title}\n{FIVE}1-0")["players"] == [None, None]


def test_capitals_may_say_who_went_first():
    found = verdict(f"PENTE\nANN LEE VS. BOB DAY\nBOB WENT FIRST\n{GOMOKU}")
    assert found["players"] == ["BOB DAY", "ANN LEE"]


def test_a_double_forfeit_is_no_draw_in_another_form():
    sheet = '[Game "Gomoku"]\n[Termination "forfeit"]\n0-0\n'
    assert "RE[?]" in run("convert", "--to", "sgf", stdin=sheet).stdout
    assert "Both lose by forfeit." in run("replay", "-", "--all", stdin=sheet).stdout
