"""The scanner and the fast referee are only ever a faster way to the same answer."""

import random

import pytest

import stonecli
from stonecli.batch.driver import GameReader
from stonecli.notation import reader
from stonecli.notation.buffer import ReadBuffer
from stonecli.rules.variants import Options

from support import WIN, codes, run, verdicts
from support.plain_games import annotated_texts, by_grammar, everything, mutated, plain_texts
from support.routes import fully_judged, switch_off_fast_path


def read_in_blocks(data, size):
    buffer = ReadBuffer(data[at : at + size] for at in range(0, len(data), size))
    records = GameReader(Options(), None).records("", buffer)
    return [everything(record) for record in records if record]


def test_plain_records_of_every_game_are_read_without_the_grammar(monkeypatch):
    monkeypatch.setattr(reader, "read_record", lambda *_: pytest.fail("the grammar was asked"))
    for text in plain_texts() + annotated_texts():
        assert read_in_blocks(text.encode(), 100) == by_grammar(text.encode()), text


@pytest.mark.parametrize("seed", range(4))
def test_scanner_and_grammar_read_the_same_records(seed):
    chance = random.Random(seed)
    for _ in range(100):
        data = mutated(chance)
        assert read_in_blocks(data, chance.choice([7, 100, 100_000])) == by_grammar(data), data


def test_the_fast_referee_takes_every_sound_game_but_the_first(monkeypatch):
    games = [text for text in plain_texts() if text.startswith("[Game") and "Player3" not in text]
    games = [text for text in games if "Connect6" not in text or "+" in text]  # written by turns
    sound = [text for text in games if verdicts(text)[0]["valid"]]
    assert len(sound) > 50
    in_full = fully_judged(monkeypatch)
    assert run("verify", "--jobs", 1, stdin="".join(sound)).exit_code == 0
    assert len(in_full) == 1


@pytest.mark.parametrize("moves", ["{} A2 *", "A2 A3\n{} *", "{} {{0.1}} A2 1-0"])
def test_no_point_at_the_start_of_a_line_costs_a_verdict(monkeypatch, moves):
    points = [point for point in stonecli.new_game("pente").rules.points() if point.column]
    games = "".join(f'[Game "Dragon Stones"]\n{moves.format(point)}\n' for point in points)
    in_full = fully_judged(monkeypatch)
    result = run("verify", "--jobs", 1, stdin=games)
    assert (result.exit_code, len(in_full)) == (0, 1)


@pytest.mark.parametrize("above", ["", '[Game "Pente"]\n', "1. A1 A2\n", "1. A1 A2 1-0\n"])
@pytest.mark.parametrize("line", ["P1 P2", " p1  p2", "P1* P6", "P1 P7", "P1 K10", "P1", "P10 P2"])
def test_seats_and_stones_are_told_apart_alike(above, line):
    data = f"{above}{line}\n1. G7 H8\n".encode()
    assert read_in_blocks(data, 100) == by_grammar(data)


@pytest.mark.parametrize(
    "moves",
    [
        "1. K10 {+0.31/12 0.04s} L10 {-0.2,\nin two lines} 2. A1!? M10 $2 1-0 {Blue resigns}",
        "{book} 1. K10 1... L10 2. A1 ; depth 12\n2... M10 # +0.3\n*",
        "1. K10 L10 (1... L11 2. L12 (2. A2) (2. A3 {or} A4)) 2. A1 ( 2. A2 ) *",
        "1. K10 L10 2. A1 M10 3. N10* {captures} 1-0",
        "1. K10 2. L10 3. A1 *",
        "K10 {0.1} L10 {0.2} A1 {0.3} *",
    ],
)
@pytest.mark.parametrize(
    "command",
    [
        *["verify", "verify -v", "verify --format junit", "verify --format json --board"],
        *["verify --format github -v", "stats", "find --valid"],
    ],
)
def test_annotated_games_need_no_verdict(monkeypatch, moves, command):
    in_full = fully_judged(monkeypatch)
    result = run(*command.split(), "--jobs", 1, stdin=f'[Game "Pente"]\n{moves}\n' * 3)
    assert (result.exit_code, len(in_full)) == (0, 1)


PENTE = '[Game "Pente"]\n[White "Ana"]\n[Black "Ben"]\n'
SCRIPTED = [
    f"Game @\n{PENTE}1. K10 L10 *",
    f"Game @: Ana v Ben\n{PENTE}1. K10 L10 *",
    f"Self-play, seed 4@321\n\n{PENTE}1. K10 L10 0-1",
    f"# seed @\n{PENTE}1. K10 L10",
    "Game @\n1. K10 L10 1-0",
    '[Game "Pente"] [White "Ana"][Black "Ben"]\n1. K10 L10 *',
    '[Game "Pente"] [White "Ana"] 1. K10 L10 *',
    f"{PENTE}\n  1.  K10   L10\n  2.   A1    A2\n*",
    f'{PENTE}[Columns "with I"]\n1. J10 I10 *',
    f'{PENTE}[Position "White: A@; to move: Black"]\n1. K10 L10 *',
    f"{PENTE}1. K10, L10, 2. A1, A2 *",
    '[Match "Three Question"]\n[Round "1"]\n[Question "@?"]\n1. K10 L10 1-0',
]


def scripted(form, games):
    return "".join(f"{form.replace('@', str(number % 19 + 1))}\n\n" for number in range(games))


@pytest.mark.parametrize("form", SCRIPTED)
@pytest.mark.parametrize(
    "command", ["verify", "verify --format json", "stats", "find", "convert --to stones"]
)
def test_what_scripts_write_needs_no_verdict(monkeypatch, form, command):
    in_full = fully_judged(monkeypatch)
    fast = run(*command.split(), "--jobs", 1, stdin=scripted(form, 30))
    assert fast.exit_code == 0
    assert len(in_full) <= 4  # the first few rounds of a match may be all there is
    switch_off_fast_path(monkeypatch)
    assert run(*command.split(), "--jobs", 1, stdin=scripted(form, 30)).output == fast.output


@pytest.mark.parametrize("form", SCRIPTED)
def test_the_games_before_an_index_need_no_verdict(monkeypatch, form):
    in_full = fully_judged(monkeypatch)
    fast = run("replay", "-", "--index", 25, "--all", stdin=scripted(form, 30))
    assert (fast.exit_code, len(in_full) <= 3) == (0, True)
    switch_off_fast_path(monkeypatch)
    assert (
        run("replay", "-", "--index", 25, "--all", stdin=scripted(form, 30)).output == fast.output
    )


def test_a_title_is_weighed_against_the_names_of_each_game():
    game = 'Ana v Ben\n[Game "Gomoku"]\n[Black "{}"]\n[White "{}"]\n1. H8 J9 1-0\n\n'
    texts = [game.format("Ana", "Ben")] * 3 + [game.format("Ben", "Ana")]
    [alone] = verdicts(texts[-1])
    *_, last = verdicts("".join(texts))
    assert (last["players"], codes(last)) == (alone["players"], codes(alone))


@pytest.mark.parametrize(
    ("moves", "note"),
    [
        ("1. K10 L10 (1... K10) *", "variation"),
        ("1. K10 L10 2. A1 (2. A2 A3 (2... L10)) *", "variation"),
        ("1. K10 L10* *", "capture-mark"),
        ("1. K10 L10 ; 2. A1\n*", "ignored-text"),
        ("1. K10 L10 ; White wins", "ignored-text"),
        ("1. K10 3... L10 *", "move-number"),
        ("1. K10 2. L10 A1 *", "move-number"),
        ("K10 L10\n{}\nA1 *", "several-games"),
        ("K10 L10\nA1\nA2 A3 *", "wrong-turn"),
    ],
)
def test_an_annotation_that_is_in_doubt_is_told_after_sound_games(moves, note):
    tag = '[Game "Pente"]\n'
    *_, last = verdicts(f"{tag}1. K10 *\n{tag}1. K10\n" * 2 + tag + moves)
    assert codes(last, "notes") + codes(last) == [note]


@pytest.mark.parametrize(
    ("tags", "earlier", "later"),
    [
        ('[Game "Pente"]\n[Result "resigns"]\n', "1. K10", "1. K10 L10"),
        ('[Game "Pente"]\n[Termination "five in a row"]\n', WIN, "1. K10 L10"),
        ('[R "Ann"]\n[B "Bob"]\n', "1. K10 L10", "1. K10 A1 2. A2 A3"),
        ('[Game "?"]\n', "1. A1 K10", "1. A1 A2"),
    ],
)
def test_tags_whose_meaning_depends_on_the_moves_are_read_afresh(tags, earlier, later):
    *_, last = verdicts(f"{tags}{earlier}\n" * 2 + tags + later)
    [alone] = verdicts(tags + later)
    for field in ("game", "valid", "claimed"):
        assert last[field] == alone[field]
    assert codes(last, "notes") == codes(alone, "notes")


@pytest.mark.parametrize(
    ("command", "least_share"),
    [
        ("verify", 0.4),
        ("verify -v", 0.4),
        ("verify --format json", 0.4),
        ("verify --format json --board", 0.4),
        ("verify --format junit --strict", 0.4),
        ("verify --format github -v", 0.4),
        ("verify --require-finished", 0.01),
        ("verify --format json --require-finished", 0.01),
        ("verify --format json --game five-stones", 0.01),
        ("stats --standings --duplicates --format json", 0.4),
        ("find --valid", 0.4),
        ("convert --to stones", 0.4),
        ("convert --to sgf", 0.4),
        ("find --valid --no-stalemate", 0.01),
    ],
)
def test_the_fast_referee_agrees_with_the_full_one(monkeypatch, command, least_share):
    chance = random.Random(command)
    data = b"\n".join(mutated(chance) for _ in range(40))
    arguments = (*command.split(), "--jobs", 1)
    games = len(stonecli.read(data))
    in_full = fully_judged(monkeypatch)

    fast = run(*arguments, stdin=data).output
    assert games - len(in_full) > least_share * games

    in_full.clear()
    switch_off_fast_path(monkeypatch)
    assert run(*arguments, stdin=data).output.splitlines() == fast.splitlines()
    assert len(in_full) == games
