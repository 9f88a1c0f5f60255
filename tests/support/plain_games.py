"""Random games in the plain spellings that the fast path takes, sound or slightly spoiled."""

import random
from functools import cache

import stonecli
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.reader import read_record
from stonecli.rules.variants import GAMES, Options, configure

from support import random_game

RULES = [configure(Options(game)) for game in GAMES] + [
    configure(Options("five-stones", size=(25, 25), players=3)),
    configure(Options("five-stones", stalemate=False)),
    configure(Options("five-stones", repetition=True)),
    configure(Options("pente", tournament=True)),
]
INSERTIONS = [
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


@cache
def plain_texts():
    chance = random.Random(5)
    return [plain_text(chance) for _ in range(120)]


def mutated(chance):
    """A few games, each twice so that its tags are met again, with a few small faults."""
    text = "".join(2 * each for each in chance.sample(plain_texts(), 2))
    for _ in range(chance.choice([0, 1, 1, 2, 4])):
        at = chance.randrange(len(text) + 1)
        at = text.find("\n", at) + chance.randrange(2) if chance.random() < 0.5 else at
        text = text[:at] + chance.choice(["", *INSERTIONS]) + text[at + chance.randrange(3) :]
    return (text * 2).encode()


def everything(read):
    """A record with its places and problems, which its own equality ignores."""
    moves = [(move.line, move.column, move.text, move.number) for move in read.moves]
    return read, read.line, read.tags, read.result, moves, read.problems, read.notes


def by_grammar(data, line=1):
    buffer = ReadBuffer(iter([data]), line)
    return [everything(read) for read in iter(lambda: read_record(buffer, Options()), None)]
