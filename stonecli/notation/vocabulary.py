"""Every word that a record may use, each list once. Case never matters.

A list only makes more text readable: text with a word that is missing here is prose, which is
refused wherever it could matter. So to teach `stones` a word, add it to its list.
"""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from stonecli.rules.variants import GAMES, OTHER_NAMES

Words = tuple[str, ...]

_AS_PATTERN = str.maketrans({".": r"\.", "?": r"\?", " ": "[ \xa0-]+", "'": "['’]"})


def words(text: str) -> Words:
    return tuple(word.strip() for word in text.split(","))


@cache
def any_of(*lists: Words, ends: str = r"(?!\w|['’]t)") -> str:
    """A pattern for any word or phrase of the lists, the longest first."""
    phrases = sorted({phrase for each in lists for phrase in each}, key=lambda it: (-len(it), it))
    choice = "|".join(phrases).translate(_AS_PATTERN)
    return f"(?i:{choice}){ends}"


def meaning(table: Mapping[str, Words], text: str) -> str | None:
    """The key of the list that has this very word or phrase."""
    phrase = " ".join(text.lower().replace("-", " ").replace("’", "'").split())
    return next((key for key, each in table.items() if phrase in each), None)


def meanings_in(table: Mapping[str, Words], text: str) -> list[str]:
    """The keys of the lists that have a word or phrase of this text, in the table's order."""
    return [key for key, each in table.items() if re.search(rf"\b{any_of(each)}", text)]


# Players.

COLOURS = {
    "Red": words("red, rot, rouge, rojo, rosso, rood, vermelho, czerwony, красные"),
    "Blue": words("blue, blau, bleu, azul, blu, blauw, niebieski, синие"),
    "White": words(
        "white, weiss, weiß, blanc, blancs, blancas, brancas, bianco, wit, białe, белые"
    ),
    "Black": words(
        "black, schwarz, noir, noirs, negras, pretas, nero, zwart, czarne, чёрные, черные"
    ),
    **{colour: (colour.lower(),) for colour in GAMES["five-stones"].colours[2:]},
}
COUNTS = words("one, two, three, four, five, six")
SEATS = {
    f"Player{seat}": words(f"p{seat}, player{seat}, player {seat}, player {count}, {nth} player")
    for seat, count, nth in zip(
        "123456", COUNTS, words("first, second, third, fourth, fifth, sixth"), strict=True
    )
}
SIDES = COLOURS | SEATS
PRONOUNS = {"I": words("i, me, myself"), "he": words("he, him"), "she": words("she, her")}
PRONOUNS |= {"you": words("you"), "we": words("we, us"), "they": words("they, them")}
NOBODY = words("bye, nobody, none, freilos, spielfrei")  # as a name, in a game with no turns
A_BYE = words("a bye, the bye, freilos, spielfrei")
TITLES = words("mr, mrs, ms, dr")
PARTICLES = words("van, von, der, den, de, del, di, da, dos, du, la, le, ten, ter, bin, al")
NOT_NAMES = words(
    "a game, an, the, my, our, this, that, it, who, has, is, was, at, in, on, for, to, with, and,"
    "then, so, game, match, final, friendly, rematch, move, moves, turn, round, first, opening,"
    "note, notes, comment, comments, capture, captures, captured, line, subject, re, result,"
    "winner, loser"
)
VERSUS = words("v, vs, versus, against, gegen, contre, contra")
HAS_COLOUR = words("is, am, was, as, has, had, plays, played, playing, with")
STARTS = words(
    "starts, started, begins, began, opens, opened, starting, beginnt, commence, empieza"
)
MOVES_FIRST = words(
    "first, moves first, moved first, move first, goes first, went first, go first, plays first,"
    "played first, to move first, first move, first to move"
)


@lru_cache(maxsize=1024)
def side_named(text: str) -> str | None:
    """The colour or the seat that words such as `red player` or `P1` mean."""
    return meaning(SIDES, text) or meaning(COLOURS, text.lower().removesuffix(" player"))


# Turns.

NUMBER_NAMES = words(
    "turn, move, round, go, zug, runde, coup, tour, turno, jugada, jogada, mossa, zet"
)
PLAYS = words(
    "play, plays, played, place, places, placed, put, puts, move, moves, moved, setzt, pose"
)
REPLACES = words(  # or, in a game with captures, lists them
    "take, takes, took, steal, steals, stole, rep, replace, replaces, replaced, replacing, change,"
    "changes, changed, exchange, exchanges, exchanged, capture, captures, captured, capturing,"
    "swap, swaps, swapped, flip, flips, flipped, convert, converts, converted, ersetzt, remplace,"
    "sustituye, reemplaza, sostituisce, vervangt"
)
CAPTURE_NOUNS = words("cap, capt, replacement")
AND = words("and, und, et, y")
THEN = words("and, then, so")
PASSES = words("pass, passes, passed")

# Results.

WINS = words(
    "win, wins, won, is the winner, was the winner, victory, has a bye, gets a bye,"
    "gewinnt, hat gewonnen, gagne, a gagné, gana, ganó, vince, ha vinto, wint, heeft gewonnen,"
    "vence, venceu, wygrywa, wygrał, wygrała, победил, победила"
)
BEATS = words("beat, beats, defeats, defeated")
WINNER_IS = words(
    "winner, winner is, winner was, the winner is, the winner was, win for, victory for,"
    "victory to, win to, won by, game to, sieg für, es gewinnt, gewonnen hat, victoire de,"
    "victoire des, gana, ganó, ganan las, vince, ha vinto, venceu, vitória de, wygrał, wygrała,"
    "победил, победила, победили"
)
RESIGNS = words(
    "resign, resigns, resigned, concedes, conceded, gives up, gave up, give up, gibt auf, abandonne"
)
FORFEITS = words("forfeits, forfeited, did not turn up, didn't turn up, did not show, no show")
RUNS_OUT = words("ran out of time, runs out of time, timed out")
LOSES = (*words("lose, loses, lost, verliert, perd, pierde"), *RESIGNS, *FORFEITS, *RUNS_OUT)
DRAWN = words(
    "draw, drawn, tie, tied, a draw, a tie, game drawn, agreed draw, agreed a draw, it was a draw,"
    "remis, unentschieden, nulle, tablas, empate, patta, remise, gelijkspel, ничья"
)
UNFINISHED = words(
    "unfinished, not finished, game unfinished, game not finished, adjourned, game adjourned,"
    "in progress, ongoing, no result, no winner, nobody won"
)
NO_WINNER = words("none, nobody, no one")  # as the value of a field
BEFORE_RESULT = (*THEN, *words("game over, result, final result"))
# The first that fits counts, so PGN's `time forfeit` is a loss on time.
TERMINATIONS = {
    "resignation": (*RESIGNS, "resignation"),
    "time": (*RUNS_OUT, *words("on time, time forfeit, timeout, time out")),
    "agreement": words("agreed, agreement"),
    "forfeit": (
        *FORFEITS,
        *words("forfeit, default, walkover, bye, abandoned, rules infraction, emergency, death"),
    ),
    "adjudication": words("adjudicated, adjudication"),
}
NO_TERMINATION = words("normal, unterminated")  # PGN's words for a game played out, or not yet
IN_A_ROW = words(
    "five in a row, 5 in a row, six in a row, 6 in a row, five in line, fünf in einer reihe,"
    "cinq alignés, cinco en raya, cinque in fila, vijf op een rij, пять в ряд"
)
ENDINGS = {  # that the board would show
    "line": (*IN_A_ROW, *words("in a row, line, row, column, diagonal, diagonally, across")),
    "captures": words("capture, captures, captured, pair, pairs"),
    "stalemate": words("stalemate, repetition, repeated, same move"),
}
BEFORE_HOW = words(
    "by, with, on, in, at, after, via, because, the game, agreed, here, so, and,"
    "along, across, down, up, mit, durch, avec, par, con, por"
)
FILLERS = (*BEFORE_HOW, *words("a, the, move, moves, turn, turns, again, friendly, points"))

# Lines that are not moves.

FIELDS = {  # what people call a field, by the tag that it means. A side is one too
    "Game": words("game, game type, gametype, variant"),
    "Size": words("size, board size, grid size, board, grid"),
    "Players": words("players, number of players, spieler, joueurs, jugadores"),
    "Stalemate": words("stalemate, stalemate rule"),
    "Repetition": words("repetition, repetition rule"),
    "Tournament": words("tournament, tournament rule"),
    "Rated": words("rated"),
    "Opening": words("opening"),
    "Columns": words("columns"),
    "First": (
        *MOVES_FIRST,
        *words(
            "starts, started, started by, starter, starting player, who started,"
            "who moves first, who went first"
        ),
    ),
    "Result": words(
        "result, final result, outcome, ergebnis, résultat, resultado, risultato, uitslag,"
        "wynik, результат"
    ),
    "Score": words("score, final score"),
    "Winner": words(
        "winner, won by, sieger, gewinner, gagnant, vainqueur, ganador, vincitore, winnaar,"
        "vencedor, zwycięzca, победитель, who won, who won?"
    ),
    "Loser": words("loser"),
    "Termination": words("termination, won how, how won, method"),
    "Date": words("date, date played, data, datum, fecha"),
    "Event": words("event, competition"),
    "Round": words("round, rd, rd."),
}
RESULT_WORDS = (WINS, LOSES, BEATS, DRAWN, FIELDS["Winner"])
POSITION = words("position, start position, starting position")
MAIL_HEADERS = words("from, to, cc, sent, reply to")
OTHER_FIELDS = words(  # which cannot bear on a verdict
    "table, board, room, venue, site, place, location, club, league, section, group, division,"
    "time, time control, start time, end time, duration, signed, signature, signatures, arbiter,"
    "referee, scorer, recorded by, page, sheet"
)
FIELD_NAMES = (*FIELDS.values(), OTHER_FIELDS, MAIL_HEADERS)
ON = words("on, yes, y, true")
OFF = words("off, no, n, false")
WITHOUT = words("no, without, without the")
GAME_NAMES = (*(rules.title for rules in GAMES.values()), *OTHER_NAMES)
OTHER_GAMES = words("renju, caro, chess, ninuki")
RULES = {  # by the tag that would settle a mention of one
    "Stalemate": words("stalemate, stalemate rule"),
    "Repetition": words("repetition, repetition rule"),
    "Tournament": words("tournament rule, tournament rules, rated"),
    "Opening": words("centre opening, center opening"),
    "Match": words("three question, three questions, 3 question"),
    "Position": words("handicap"),
    "Game": (*OTHER_GAMES, *words("rule, rules, variant, swap, swap2, overline, overlines")),
}
EXACT_FIVE = words("standard, exact, exactly")  # as Gomoku programs name that rule
USUAL_RULES = words("standard rules, normal rules, usual rules")
PLAYERS = words("player, players, way, handed")
GAME_HEADINGS = words("game, match, partie, spiel, partida")  # before its number
WEEKS = words("week, woche, semaine, semana")  # likewise
MONTHS = words(
    "january, february, march, april, may, june, july, august, september, october, november,"
    "december, jan, feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec"
)
BEFORE_DATE = words("on, played, played on")
GREETINGS = words("hi, hello, hey, dear, hallo, bonjour, hola")
SIGN_OFFS = words(
    "thanks, thank you, many thanks, cheers, regards, best, best regards, kind regards,"
    "best wishes, all the best, yours, love, viele grüße, cordialement, saludos"
)
PLEASANTRIES = words("good game, great game, gg, well played, well done, game over, the end, end")
FINAL_POSITION = words("final position, final board")
SENT_FROM = words("sent from")
COLUMNS = {  # of a table. Any other is a player's
    "number": (*NUMBER_NAMES, *words("n, no, nr, num, number, move no, move number, turn number")),
    "game": words("game, game no, game number, game id"),
    "player": words("player, colour, color, side, who, name, pupil, spieler, joueur"),
    "turn": words(
        "moves, stone, stones, cell, cells, point, points, square, squares, position, action, type,"
        "first, second, first stone, second stone, 1st stone, 2nd stone, placed, stein"
    ),
    "replaced": words(
        "replace, replaced, replacement, capture, captures, captured, pairs captured, ersetzt"
    ),
    "notes": words("note, notes, comment, comments, remark, remarks, time"),
    "result": words("result, winner"),
}
