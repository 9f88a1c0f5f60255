"""The scanner and the fast referee are only ever a faster way to the same answer."""

import random

import pytest

import stonecli
from stonecli.batch.driver import GameReader
from stonecli.notation import reader
from stonecli.notation.buffer import ReadBuffer
from stonecli.rules.variants import Options

from support import run, verdicts
from support.plain_games import by_grammar, everything, mutated, plain_texts
from support.routes import fully_judged, switch_off_fast_path


def read_in_blocks(data, size):
    buffer = ReadBuffer(data[at : at + size] for at in range(0, len(data), size))
    records = GameReader(Options(), None).records("", buffer)
    return [everything(record) for record in records if record]


def test_plain_records_of_every_game_are_read_without_the_grammar(monkeypatch):
    monkeypatch.setattr(reader, "read_record", lambda *_: pytest.fail("the grammar was asked"))
    for text in plain_texts():
        assert read_in_blocks(text.encode(), 100) == by_grammar(text.encode()), text


@pytest.mark.parametrize("seed", range(4))
def test_scanner_and_grammar_read_the_same_records(seed):
    chance = random.Random(seed)
    for _ in range(100):
        data = mutated(chance)
        assert read_in_blocks(data, chance.choice([7, 100, 100_000])) == by_grammar(data), data


def test_the_fast_referee_takes_every_sound_game_but_the_first(monkeypatch):
    games = [text for text in plain_texts() if text.startswith("[Game") and "Player3" not in text]
    sound = [text for text in games if verdicts(text)[0]["valid"]]
    assert len(sound) > 50
    in_full = fully_judged(monkeypatch)
    assert run("verify", "--jobs", 1, stdin="".join(sound)).exit_code == 0
    assert len(in_full) == 1


@pytest.mark.parametrize(
    ("flags", "least_share"),
    [([], 0.5), (["--require-finished"], 0.05), (["--game", "five-stones"], 0.05)],
)
@pytest.mark.parametrize("format_name", ["text", "json"])
def test_the_fast_referee_agrees_with_the_full_one(monkeypatch, flags, least_share, format_name):
    chance = random.Random(f"{flags}{format_name}")
    data = b"\n".join(mutated(chance) for _ in range(60))
    arguments = ("verify", "--jobs", 1, "--format", format_name, *flags)
    games = len(stonecli.read(data))
    in_full = fully_judged(monkeypatch)

    fast = run(*arguments, stdin=data).stdout
    assert games - len(in_full) > least_share * games

    in_full.clear()
    switch_off_fast_path(monkeypatch)
    assert run(*arguments, stdin=data).stdout.splitlines() == fast.splitlines()
    assert len(in_full) == games
