"""Random games in the plain spellings that the fast path takes, sound or slightly spoiled."""

import copy
import random
import re
from functools import cache
from itertools import combinations

import stonecli
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.reader import read_record
from stonecli.rules.game import rounds
from stonecli.rules.variants import GAMES, Options, configure

from support import ROOT, random_game

RULES = [configure(Options(game)) for game in GAMES] + [
    configure(Options("five-stones", size=(25, 25), players=3)),
    configure(Options("five-stones", stalemate=False)),
    configure(Options("five-stones", repetition=True)),
    configure(Options("pente", tournament=True)),
    configure(Options("gomoku", columns="with-i")),
    configure(Options("connect6", columns="with-i")),
]
INSERTIONS = [
    *'\n\r .+-x*?01[]"{}();#\\é\t\x00',
    *["\r\n", "\n\n", "\n1. ", "1.", "1-0", "0-1", "0-1-0", "1/2-1/2", " K10", "I3", "a0", "12. "],
    '[Position "White: A1; to move: Black"]\n',
    '[Position "White: K10 A1; to move: White"]\n',
    '[Position "Red: c3; Blue: a1; to move: Red"]\n',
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
    *[",", ", ", ",\n", " I9", "] [", "\nGame 12\n", "\n\n# a\n", "\n\nAna\n\n", '[Round "2"]\n'],
    *["!", " ?", "?!", " $1", "$1234", "...", " 2... ", "()", " (", ") ", "\n(", "\n)\n", " ({a})"],
    *[
        "{\n",
        "\n}",
        "\n{}\n",
        "{[",
        " ; K10",
        " ; Red wins",
        " # 1-0",
        "\n; a\n",
        "\nP1 P2\n",
        "\n* # a",
    ],
    *['[Result "Ana wins"]\n', '[First "Ana"]\n'],
    *['[Result "resigns"]\n', '[Termination "five in a row"]\n', '[Game "?"]\n', '[R "A"]\n'],
]
COMMENTS = [
    *["{+0.31/12 0.04s}", "{}", "{ ! }", "{K10 (L10) 1-0}", "{[%clk 0:01]}", "{é; # x}"],
    *["{so, Result: 0-1}", '{"]}', "{two\nlines}", "{a\n\n1. K10}", "{Red: Ann | Blue: Bob}"],
]
LINE_COMMENTS = ["; +0.3", "# depth 12, best K10", "; so, Winner: Red", "; Red wins", "; { ( ["]
TITLES = [
    *["Game 12", "Game 345: the final", "Club night", "Round 3, board 14", "# game 27", "Étude"],
    *["# seed 8231", "Spring Open\n\nGame 2026 of 3000", "# Pente, 3 May 2026", "Five Stones"],
    *["Self-play, seed 40177", "Open 2026 (run 512)", "=== Game 17 ===", "--- Game 170 ---"],
]
DOUBTFUL_TITLES = [
    *["Ana v Zoé", "Ana triumphs", "# Red Blue", "# 1-0", "Gomoku 13x13", "Sorry, Zoé won.", "#"],
    *["# Ana v Zoé", "Ana began", "Regards", "Red  Blue", "three players", "Winner: Ana", "# K10"],
    *["Game 23: Zoé vs Ana", "Cy v Di", "Round 104", "Round 177", "3 Mai 2025", "3 Mai 2777"],
    *[
        "-----",
        "== Ana",
        "--",
        "-- ",
        "== 1-0 ==",
        "-- Zoé --",
        "# Zoé wins",
        "# resigns",
        "# draw",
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


def annotated_text(chance):
    """A game as a bot or an annotator would write it. Its variations are legal."""
    played = random_game(chance.choice(RULES), chance, chance.choice([1, 4, 30]))
    turns = [each.turn for each in played.history]
    if not turns or not all(turn.points for turn in turns):
        return annotated_text(chance)
    header, _, moves = stonecli.write(played, players=["Ana"]).partition("\n\n")
    numbering = chance.choice(["rounds", "rounds", "dots", "turns", "none"])
    words = _annotated_line(stonecli.Game(played.rules), turns, numbering, chance)
    if chance.random() < 0.8:
        words += [f" {moves.split()[-1]}", chance.choice(["", "", " {Blue wins}", " ; the end"])]
    top = chance.choice([f"{header}\n\n", f"{header}\n{chance.choice(COMMENTS)}\n", ""])
    return f"{top}{''.join(words).strip()}\n".replace("\n", chance.choice(["\n", "\r\n"]))


def _annotated_line(game, turns, numbering, chance, depth=0):
    words, breaks = [], chance.choice([" ", " ", "      \n"])
    for turn in turns:
        variations = []
        while depth < 3 and chance.random() < 0.1:
            variations.append(_variation(game, numbering, chance, depth + 1))
        before = [0, *rounds(game.history)][-1]
        captured = game.play(turn).captured
        number = [*rounds(game.history)][-1]
        words.append(chance.choice(breaks))
        if numbering == "turns":
            words.append(f"{len(game.history)}. ")
        elif numbering != "none" and (number > before or numbering == "dots"):
            words.append(f"{number}{'.' if number > before else '...'} ")
        words.append(game.rules.spell(turn) + (chance.choice("*x") if captured else ""))
        words.append(chance.choice(["", "", "", "", "!", "?", "?!", " $2", " !!"]))
        if chance.random() < 0.4:
            words.append(chance.choice(["", " ", chance.choice(breaks)]) + chance.choice(COMMENTS))
        elif chance.random() < 0.02:
            words.append(f" {chance.choice(LINE_COMMENTS)}\n")
        words += variations
    return words


def _variation(game, numbering, chance, depth):
    other = copy.copy(game)
    for _ in range(chance.choice([1, 1, 3])):
        if not other.outcome:
            size = other.stones_left
            other.play(chance.choice(_some_turns(other, size)))
    turns = [each.turn for each in other.history[len(game.history) :]]
    text = "".join(_annotated_line(copy.copy(game), turns, numbering, chance, depth)).lstrip()
    space = chance.choice(["", " "])
    return f" ({space}{text}{space})"


def _some_turns(game, size):
    """Legal turns that are whole, among the first few points that are free."""
    free = [point for point in game.rules.points() if point not in game.stones()]
    points = [game.rules.centre, *free[:4]]
    turns = map(stonecli.Turn, combinations(points, size)) if size else []
    return [turn for turn in turns if not game.check(turn)] or [next(game.legal_turns())]


def scripted_text(chance, titles=TITLES):
    """A game with a title, commas, padded rows, one line or a position, as scripts write them."""
    played = random_game(chance.choice(RULES), chance, chance.choice([2, 4, 30]))
    turns = [each.turn for each in played.history]
    if len(turns) < 2 or not all(turn.points for turn in turns):
        return scripted_text(chance, titles)
    if chance.random() < 0.3:
        opening = stonecli.Game(played.rules)
        opening.play(turns[0])
        played = stonecli.Game(played.rules, opening.setup())
        played.play_all(turns[1:])
    text = stonecli.write(played, players=chance.choice([[], ["Ana", "Zoé"]]))
    header, _, moves = text.partition("\n\n")
    if chance.random() < 0.4:
        after = chance.choice([r" (?=x?[A-Za-z]\d)", r"(?= x?[A-Za-z]\d)", r"(?=\s+\w+[.+ ])"])
        moves = re.sub(rf"(?<=\d){after}", ",", moves)
    if chance.random() < 0.3:
        moves = re.sub(r"\s*\b(\d+\.) ", lambda row: f"\n{row[1]:>4}  ", moves).lstrip("\n")
    header = header.replace("\n", chance.choice(["\n", " ", ""]))
    if not played.start_position and chance.random() < 0.3:
        header = ""
    title = chance.choice(titles) + chance.choice(["\n", "\n\n"]) if chance.random() < 0.7 else ""
    gap = chance.choice(["\n\n", "\n\n", " "]) if header else ""
    text = f"{title}{header}{gap}{moves}\n"
    return text.replace("\n", chance.choice(["\n", "\r\n"]))


@cache
def scripted_texts():
    chance = random.Random(7)
    texts = [scripted_text(chance, TITLES * 2 + DOUBTFUL_TITLES) for _ in range(160)]
    match = (ROOT / "games" / "three-question.txt").read_text(encoding="utf-8")
    return texts + [f"{match}\n"] * 10


@cache
def annotated_texts():
    chance = random.Random(6)
    return [annotated_text(chance) for _ in range(120)]


@cache
def plain_texts():
    chance = random.Random(5)
    return [plain_text(chance) for _ in range(120)]


def mutated(chance):
    """A few games, each twice so that its tags are met again, with a few small faults."""
    texts = chance.choice([plain_texts(), annotated_texts(), scripted_texts()])
    text = "".join(2 * each for each in chance.sample(texts, 2))
    for _ in range(chance.choice([0, 1, 1, 2, 4])):
        at = chance.randrange(len(text) + 1)
        at = text.find("\n", at) + chance.randrange(2) if chance.random() < 0.5 else at
        text = text[:at] + chance.choice(["", *INSERTIONS]) + text[at + chance.randrange(3) :]
    return (text * 2).encode()


def everything(read):
    """A record with its places and problems, which its own equality ignores."""
    moves = [
        (move.line, move.column, move.text, move.number, move.marks_capture)
        for line, _ in read.lines()
        for move in line.moves
    ]
    return read, read.line, read.tags, read.heading, read.result, moves, read.problems, read.notes


def by_grammar(data):
    return read_by_grammar(ReadBuffer.holding(data))


def read_by_grammar(buffer):
    return [everything(read) for read in iter(lambda: read_record(buffer, Options()), None)]
