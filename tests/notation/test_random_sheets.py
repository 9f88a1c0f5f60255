"""Random games in random spellings: the clean verdict, and no false `valid` for a spoiled one."""

import random

import pytest

import stonecli
from stonecli.rules.variants import Options, configure

from support import random_game
from support.sheets import NAMES, Sheet

GAMES = ["five-stones"] * 3 + ["dragon-stones", "pente", "keryo", "gomoku", "connect6", "freestyle"]
SHEETS_A_SEED = 60


def random_sheet(chance):
    game = random_game(configure(Options(chance.choice(GAMES))), chance, chance.choice([3, 8, 40]))
    return Sheet(game, chance), game.outcome and game.outcome.winner


def judged(text):
    return [stonecli.judge(record) for record in stonecli.read(text)]


def _numbered(turns):
    return " ".join(f"{number}. {turn}" for number, turn in enumerate(turns, 1))


def essence(verdict):
    record = verdict.record
    remarks = [(remark.code, remark.turn) for remark in verdict.problems + verdict.notes]
    return record.rules, record.turns, record.players, record.claimed, verdict.winner, remarks


@pytest.mark.parametrize("seed", range(4))
def test_any_mix_of_spellings_gets_the_clean_verdict(seed):
    chance = random.Random(seed)
    for _ in range(SHEETS_A_SEED):
        sheet, winner = random_sheet(chance)
        text = sheet.text(sheet.words(), winner)
        clean = stonecli.write(sheet.game, players=NAMES)
        assert list(map(essence, judged(text))) == list(map(essence, judged(clean))), text


def spoil(sheet, chance):
    """The sheet's words with one turn spoiled, and the same in the plain spelling."""
    rules, turns = sheet.rules, [played.turn for played in sheet.game.history]
    words, plain = sheet.words(), [rules.spell(turn) for turn in turns]
    at = chance.randrange(len(turns))
    kind = chance.choice(["point", "point", "sign", "missing", "doubled", "mistyped"])
    if kind == "missing":
        del words[at], plain[at]
    elif kind == "doubled":
        words.insert(at, words[at])
        plain.insert(at, plain[at])
    elif kind == "mistyped":
        name = rules.spell(turns[at].points[-1])
        slip = chance.choice([name[0] + name, name[1:] + name[0], name + "o", name[0], "oops"])
        plain[at] = plain[at].replace(name, slip)
        words[at] = words[at].replace(sheet.case(name), sheet.case(slip))
    else:
        other = chance.choice([chance.choice(turns).points[0], stonecli.Point(2, 25)])
        turn = stonecli.Turn((*turns[at].points[:-1], other), turns[at].replaces)
        if kind == "sign":
            turn = stonecli.Turn(turns[at].points[:1], not turns[at].replaces and rules.replacing)
        words[at], plain[at] = sheet.word(turn), rules.spell(turn)
    return words, plain


@pytest.mark.parametrize("seed", range(4))
def test_a_spoiled_turn_is_never_passed_over(seed):
    chance = random.Random(seed)
    caught = 0
    for _ in range(SHEETS_A_SEED):
        sheet, winner = random_sheet(chance)
        words, plain = spoil(sheet, chance)
        result = ["*", "1-0", "0-1"][winner or 0]
        [clean] = judged(f'[Game "{sheet.rules.title}"]\n{_numbered(plain)} {result}')
        if not clean.valid:
            text = sheet.text(words, winner)
            assert any(verdict.problems for verdict in judged(text)), text
            caught += 1
    assert caught > SHEETS_A_SEED / 2


def made_up_word(chance):
    return "".join(chance.choice("bdfgklmprz") + chance.choice("aeiouäő") for _ in range(3))


FALSE_CLAIMS = [
    *("{name} {word}", "{name} {word} {other}!", "{Word}: {name}", "{Word} = {colour}"),
    *("{word} {other} {name}", "{Word} ({name})", "({name} {word})", "{name}: {word}"),
    *("{Word}: {scores}", "{Word} {other}, {scores}", "{Word},{name},", "**{name} {word}**"),
]


@pytest.mark.parametrize("seed", range(4))
def test_a_false_claim_in_made_up_words_never_passes(seed):
    chance = random.Random(seed)
    for _ in range(SHEETS_A_SEED):
        sheet, winner = random_sheet(chance)
        lines = sheet.text(sheet.words(), None).splitlines()
        loser = 1 if winner == 2 else 2
        claim = chance.choice(FALSE_CLAIMS).format(
            name=NAMES[loser - 1],
            colour=sheet.rules.colour(loser),
            scores="1-0" if loser == 1 else "0-1",
            word=made_up_word(chance),
            other=made_up_word(chance),
            Word=made_up_word(chance).title(),
        )
        lines.insert(chance.choice([0, 1, len(lines), chance.randrange(len(lines))]), claim)
        assert not all(verdict.valid for verdict in judged("\n".join(lines))), "\n".join(lines)


@pytest.mark.parametrize("seed", range(4))
def test_a_turn_taken_out_of_a_numbered_sheet_never_passes(seed):
    """The last row is left alone: without one of its turns, the sheet is just a shorter game."""
    chance, tried = random.Random(seed), 0
    while tried < SHEETS_A_SEED:
        sheet, winner = random_sheet(chance)
        words = sheet.words()
        above_last_row = (len(words) - 1) // sheet.turns_a_row * sheet.turns_a_row
        if not (sheet.number and len(words) > 4):  # two rows of one turn each would be sound
            continue
        tried += 1
        words[chance.randrange(above_last_row)] = None
        text = sheet.text(words, chance.choice([winner, None]), keeps_cell=chance.random() < 0.5)
        assert not all(verdict.valid for verdict in judged(text)), text
