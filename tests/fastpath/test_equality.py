"""The scanner, the quick referee and the cuts are only ever a faster way to the same answer."""

import random

import pytest

import stonecli
from stonecli.fastpath.cuts import find_cut
from stonecli.fastpath.lines import count_lines
from stonecli.fastpath.plain import PLAIN
from stonecli.fastpath.reader import feed_records
from stonecli.fastpath.referee import Sink
from stonecli.fastpath.scanner import Scanner
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.reader import read_record
from stonecli.report import base, json_lines
from stonecli.rules.variants import GAMES, Options, configure

from support import random_game, run

RULES = [configure(Options(game)) for game in GAMES] + [
    configure(Options("five-stones", size=(25, 25), players=3)),
    configure(Options("five-stones", stalemate=False)),
    configure(Options("five-stones", repetition=True)),
    configure(Options("pente", tournament=True)),
]
SPLINTERS = [
    *'\n\r .+-x*?01[]"{}();#\\é\t\x00',
    *["\r\n", "\n\n", "\n1. ", "1.", "1-0", "0-1", "0-1-0", "1/2-1/2", " K10", "I3", "a0", "12. "],
    *['[Game "Gomoku"]\n', '[Player3 "C"]\n', '[Termination "time"]\n', '[Stalemat "x"]\n'],
    *[
        '[Match "Three Question"]\n',
        '[Red "é  é"]\n',
        "\nClub night\n",
        " resign",
        "\ufeff",
        "\nSize: 9\n",
        "{a}",
        "(K3)",
    ],
]


def plain_text(chance):
    game = random_game(chance.choice(RULES), chance, chance.choice([1, 4, 30]))
    turns = [played.turn for played in game.history]
    text = stonecli.write(game, players=chance.choice([[], ["Ana"], ["Zoé", "B B"]]))
    if not turns or not all(turn.points for turn in turns):
        return plain_text(chance)
    header, _, moves = text.partition("\n\n")
    if chance.random() < 0.3:
        moves = " ".join(word for word in moves.split() if not word.endswith(".")) + "\n"
    if game.rules.id == "connect6" and chance.random() < 0.5:
        moves = moves.replace("+", " ")
    moves = chance.choice([moves, moves.replace(". ", "."), moves.replace("*", "1-0")])
    text = chance.choice([f"{header}\n\n", f"{header}\n", ""]) + moves + chance.choice(["", "\n"])
    return text.replace("\n", chance.choice(["\n", "\r\n"]))


@pytest.fixture(scope="module")
def plain_texts():
    chance = random.Random(5)
    return [plain_text(chance) for _ in range(120)]


def mutated(chance, texts):
    """A few games, each twice so that the quick referee meets it, with a few small faults."""
    text = "".join(2 * each for each in chance.sample(texts, 2))
    for _ in range(chance.choice([0, 1, 1, 2, 4])):
        at = chance.randrange(len(text) + 1)
        at = text.find("\n", at) + chance.randrange(2) if chance.random() < 0.5 else at
        text = text[:at] + chance.choice(["", *SPLINTERS]) + text[at + chance.randrange(3) :]
    return (text * 2).encode()


def everything(read):
    moves = [(move.line, move.column, move.text, move.number) for move in read.moves]
    return read, read.line, read.tags, read.result, moves, read.problems, read.notes


def by_grammar(data, line=1):
    feed = ReadBuffer(iter([data]), line)
    return [everything(read) for read in iter(lambda: read_record(feed, Options()), None)]


def test_plain_records_of_every_game_are_scanned(plain_texts):
    scanner = Scanner()
    for text in plain_texts:
        scanner.load(text.encode(), True)
        assert scanner.scan(0) == PLAIN, text


@pytest.mark.parametrize("seed", range(4))
def test_scanner_and_grammar_read_the_same_records(plain_texts, seed):
    chance = random.Random(seed)
    for _ in range(100):
        data = mutated(chance, plain_texts)
        size = chance.choice([7, 100, 100_000])
        feed = ReadBuffer(data[at : at + size] for at in range(0, len(data), size))
        assert list(map(everything, feed_records(feed, Options()))) == by_grammar(data), data


@pytest.mark.parametrize("flags", [[], ["--require-finished"], ["--game", "five-stones"]])
@pytest.mark.parametrize("format_name", ["text", "json"])
def test_the_quick_referee_agrees_with_the_full_one(plain_texts, monkeypatch, flags, format_name):
    chance = random.Random(f"{flags}{format_name}")
    data = b"\n".join(mutated(chance, plain_texts) for _ in range(60))
    arguments = ("verify", "--jobs", 1, "--format", format_name, *flags)
    quick = run(*arguments, stdin=data).stdout
    monkeypatch.setattr(json_lines, "JsonSink", lambda *_: Sink())
    monkeypatch.setattr(base.Report, "sink", property(lambda _: Sink(), lambda *_: None), False)
    assert quick.splitlines() == run(*arguments, stdin=data).stdout.splitlines()


def test_the_parts_of_a_cut_file_read_as_the_whole(plain_texts):
    chance, cuts = random.Random(9), 0
    for _ in range(200):
        data = mutated(chance, plain_texts)
        if cut := find_cut(data, 0, len(data)):
            parts = by_grammar(data[:cut]) + by_grammar(data[cut:], 1 + count_lines(data, 0, cut))
            assert parts == by_grammar(data), data
            cuts += 1
    assert cuts > 100


def test_tags_glued_to_a_game_are_not_cut_from_the_tags_below():
    data = b'\n1. K10 *[Game "Pente"]\n[Event "x"]\n1. K10\n'
    assert find_cut(data, 0, len(data)) is None


def test_lines_are_counted_whatever_ends_them():
    chance = random.Random(3)
    for length in (0, 1, 2, 239, 240, 241, 2000):
        data = bytes(chance.choices(b"\r\n\nx", k=length))
        assert count_lines(data, 0, length) == len((data + b"x").splitlines()) - 1
