"""Text that could change a verdict, a winner's name or a score is refused, with its cause."""

import pytest

import stonecli

from support import record, run, verdict

NAMES = "Red: Ann\nBlue: Bob\n"
WON = "1. a2+b2 e5+e6\n2. c2+d2 f5+f6\n3. e2\n"
OPEN = "1. a2+b2 e5+e6\n2. c2+d2 f5+f6\n"
FIVE = "1. H8 A1 2. H9 A3 3. H10 A5 4. H11 A7 5. H12\n"

# By code: a sheet, and words of the message.
REFUSED = {
    "ignored-text": [
        ("1. K10 L10\nBlack thinks hard\n2. M10 1-0", "stands among the turns"),
        ("Red: c3 d4\nBlue: pass", "stands among the turns"),
        ("White: oops\nBlack: L10\nWhite: K10 *", "stands among the turns"),
        ("Ann: k\nBob: L10\nAnn: M10 *", "stands among the turns"),
        ("Pente\nk\nL10\nM10 *", "stands among the turns"),
        ("Dad began with b3 and c1, and then Mia answered on c4 and a4.", "the point b3"),
        ("Ticket: B2\n1. K10 *", "the point B2"),
        ("K10\n1. L10 K11 *", "the point K10"),
        ("1. K10 1-0\nShould I have tried L9?", "the point L9"),
        (f"{NAMES}#1 c3 d4\n#2 a1 a2", "its turns are not read"),
        ('[Red "Ann"]\n3 4\n4 4\n1-0', "may be turns"),
        ("6 . R B . . .\n1. c3+d4 *", "diagram"),
        ('[Event "Gomoku Cup"]\n1. K10 *', "the event names Gomoku"),
        ('[Variant "Renju"]\n1. K10 *', "Renju"),
        ("Fvie Stones\n1. K10 *", '"Fvie Stones"'),
        ("Pente and Gomoku night\n1. K10 *", '"Gomoku"'),
        ("Pente club\n1. c3+d4 *", '"Pente"'),
        ("Three players\n1. c3+d4 *", '"Three players"'),
        ("We dropped the stalemate rule\n1. c3+d4 *", '"stalemate rule"'),
        ("1. G7 H8 *\nThat was on 13x13", '"13x13"'),
        ("Board: 13\n1. G7 *", '"Board: 13"'),
        ('Size: 9\n[Size "13"]\n1. G7', 'line 2 says "13"'),
        (f"Leeds v York\nAnn v Bob\n{WON}", "other players"),
        (f"{NAMES}{WON}1-0\n\nCy v Di 0-1 (forfeit)", "other players"),
        (f"Ann v Bob\n{WON}1-0\n\nBob v Ann\n1-0", "may start a game with no turns"),
        (f"Pente\nWhite: Ann\nBlack: Bob\nBlack had the first move\n{FIVE}Ann wins", "moved first"),
        (f"{NAMES}{OPEN}Ann wins\nActually no, Bob won, sorry", "disagrees with the result 1-0"),
        ("Ann v Bob 1-0\n1. K10", "may be the result"),
        (f"{NAMES}Vinnare: Bob\n{WON}", "may be the result"),
        (f"Röd: Ann\nBlå: Bob\nVinnare: Bob\n{WON}", "may be the result"),
        (f"Red: Ольга\nBlue: Иван\nПобеда Ивана\n{WON}", "may be the result"),
        (f"Red: Ann\nBlue: Bob (champion)\n{WON}", "may be the result"),
        (f"Red: Ann\nBlue: Bob triumphs\n{WON}", "may be the result"),
        (f"This one ended in a tie\n{WON}", "may be the result"),
        (f"{NAMES}{WON}Vilket parti", "may be the result"),
        (f"{NAMES}{OPEN.strip()} (seger)", "may be the result"),
        (f"{NAMES}{OPEN}Bob almost won", "may be the result"),
        (f"{NAMES}{OPEN}Bob wins with a quintet", "not all understood"),
        (f"{NAMES}{OPEN}Draw offered", "not all understood"),
        (f"Ann v Bob\nBob zaczyna\n{WON}1-0", "who moved first"),
        (f"Ann (blå) v Bob (röd)\n{WON}1-0", "who moved first"),
        (f"Ann v Bob\nI went first\n{WON}", "who moved first"),
        (f"Pente\nWhite: Ann\nBlack: Bob\nBob got to go first\n{FIVE}1-0", "who moved first"),
        ("1. c3+d4 ; a1+a2", "its turns are not read"),
        ("1. K10 L10\n# 2. M10", "its turns are not read"),
        ("1. K10 L10# 0-1", "its result is not read"),
        ("## Winner: Black\n1. K10", "its result is not read"),
        ("Red,Blue,Notes\nc3 d4,a1 a2,Blue wins", "its result is not read"),
        ("1. c3+d4 a1+a2 (c3)", "is written xc3"),
    ],
    "first-colour": [
        ("Black: Ann\nWhite: Bob\n1. K10", "Black is named first"),
        ("Ann (Black) v Bob\n1. K10", "Black is named first"),
        (f'[Game "Gomoku"]\n[White "Ann"]\n[Black "Bob"]\n{FIVE}', "White is named first"),
        (f"Freestyle\nWhite: Ann\nBlack: Bob\n{FIVE}", "White is named first"),
        (f"Pente\nBlue: Ann\nRed: Bob\n{FIVE}", "Blue is named first"),
        (f"Black: Ann\nWhite: Bob\n{WON}", "Black is named first"),
        (f"Gomoku\n{FIVE}Black wins", "which colour began"),
        ("Connect6\n1. K10\nWhite resigns", "which colour began"),
    ],
    "wrong-result": [
        (f"{NAMES}{OPEN}Ann wins with five in a row", "the board shows no end"),
        (f"{NAMES}{OPEN}1-0 (five in a row)", "the board shows no end"),
        ("1. c3+d4 a1+a2 2. xa1 xa1 3. xa1\nBlue wins with five in a row", "by stalemate"),
        (f"{NAMES}{OPEN}Winner: Ann\nHow it ended: five in a row", "the board shows no end"),
        (f"{NAMES}{OPEN}1-0\nWon by (five in a row / resignation): five in a row", "shows no end"),
        (f"{NAMES}{WON}1-0\nWe dropped the stalemate rule", "with a line"),
        (f"{NAMES}{WON}That made a row, so Bob won", "claims 0-1"),
        (f"{NAMES}{WON}1-0 to Bob", "says 0-1"),
        (f"{NAMES}{WON}Red wins (Bob)", "says 0-1"),
        (f"{NAMES}{WON}Robert wins", 'about "Robert"'),
        (f"{NAMES}{OPEN}Maybe Bob won", 'about "Maybe Bob"'),
        (f"{WON}Ann wins", "nothing says which player"),
        (f"{NAMES}{OPEN}I won", 'about "I"'),
        ("1. K10\nran out of time", "does not say who won"),
    ],
    "wrong-turn": [
        ("1. K10 --\n2. L10", "a turn is missing"),
        ("K10 L10\n-- M10", "a turn is missing"),
        ("K10,,L10,M10", "a turn is missing"),
        ("K10 A1\nL10\nM10 A5", "a turn may be missing"),
        ("K10, L10 M10, K11, A1", "a second turn in one cell"),
    ],
    "short-turn": [
        ("Five Stones\na1 a2, f1, a3 a4, f2 f3", "f1 is one stone"),
        ("Red,Blue\na1,f1\na2,f2", "a1 is one stone"),
        ("Five Stones\na1 a2 f1\nb1 b2 b3", "f1 is one stone"),
    ],
    "several-games": [("K10 L10\n\nK9 J9", "a blank line"), ("K10 L10 K11\nK9 J9 H8", "each line")],
    "move-number": [("1. K10\n2. L10\n3. M10\n5. N10", "turn 4 is numbered 5")],
    "capture-mark": [("1. K10 L10* 2. K11", "takes nothing")],
    "bad-tag": [('[Game "Pente"] [fen "19/19"]\n1. K10', "fen is not used")],
    "syntax": [
        ('{"moves": ["K10", "L9"]}', "this is JSON"),
        ("1. c3+d4; a1+aa2", "+ joins two points"),
    ],
}
CASES = [(code, *case) for code, cases in REFUSED.items() for case in cases]


@pytest.mark.parametrize(("code", "sheet", "cause"), CASES, ids=[case[1] for case in CASES])
def test_each_refusal_names_its_cause(code, sheet, cause):
    problem = verdict(sheet)["problems"][0]
    assert problem["code"] == code
    assert cause in problem["message"]
    if code in ("ignored-text", "first-colour", "several-games", "move-number", "capture-mark"):
        assert "  hint: " in run("verify", stdin=sheet).stdout


@pytest.mark.parametrize(
    ("sheet", "line"),
    [
        (f"{NAMES}Vinnare: Ann\n{WON}", "Winner: Ann"),
        (f"Ann v Bob\nAnn zaczyna\n{WON}1-0", "First: Ann"),
        (f"Pente\nBlack: Ann\nWhite: Bob\n{FIVE}", "First: Black"),
        (f"Pente\nBlue: Ann\nRed: Bob\n{FIVE}", "First: Blue"),
        (f"Gomoku\n{FIVE}Black wins", "First: Black"),
        (f"We dropped the stalemate rule\n{WON}", "Stalemate: off"),
        (f"House rules\n{FIVE}", "Game: Pente"),
        (f"{WON}Ann wins", "Red: Ann"),
    ],
)
def test_the_line_in_a_hint_settles_the_refusal(sheet, line):
    assert line in run("verify", stdin=sheet).stdout.partition("hint: ")[2]
    assert verdict(f"{line}\n{sheet}")["valid"]


def test_a_refused_game_can_be_replayed_and_is_not_written_as_sound():
    sheet = f"{NAMES}{WON}Vinnare: Bob\n"
    assert "e2" in run("replay", "--all", stdin=sheet).stdout
    with pytest.raises(ValueError, match="not all read"):
        stonecli.write(record(sheet))
