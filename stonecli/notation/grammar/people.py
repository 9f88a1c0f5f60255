"""The grammar's words for a player: a name, a colour or a seat."""

from pyparsing import Opt

from stonecli.notation import vocabulary as words
from stonecli.notation.grammar.elements import Phrase, Terminal, sign, word
from stonecli.notation.spelling import LETTER, LIKE_A_STONE, POINT
from stonecli.notation.titles import GAME
from stonecli.notation.vocabulary import any_of

SIDE = rf"{any_of(*words.SIDES.values())}(?i: player\b)?"
INITIALS = rf"(?:(?:[A-Z]|(?i:{'|'.join(words.TITLES)}))\. ?(?={LETTER}{{2}}|[A-Z]\.))*+"
_ACCENTS = r"\u0300-\u036f\u0900-\u0e7f"  # which \w lacks
NAME_WORD = rf"(?!{LIKE_A_STONE}\b){LETTER}(?:[\w{_ACCENTS}]|['’-](?={LETTER}{{2}}))*+"
NEXT_NAME = rf"[ \xa0](?:{any_of(words.PARTICLES)} )*(?![a-z])"
IN_BRACKETS = rf"\((?!{POINT}\))\w[\w ,.'’-]{{0,30}}\)"

_VERB = any_of(words.WINS, words.LOSES, words.BEATS, words.VERSUS, words.PLAYS, words.REPLACES)
_WORD = f"(?!{_VERB}|{any_of(words.MOVES_FIRST)}|{GAME}){NAME_WORD}"

side = Terminal("side", SIDE, "Red", "Player 1")
# One word, or up to four that begin with capitals.
name = Terminal(
    "name",
    rf"{any_of(*words.SEATS.values())}|(?!{any_of(words.NOT_NAMES)})"
    rf"(?:(?=[a-z]){_WORD}|{INITIALS}{_WORD}(?:{NEXT_NAME}{_WORD}){{0,3}}+)(?i: player\b)?",
    "Ann Lee",
    "Red",
)
player = Phrase("player", name + Opt(sign(IN_BRACKETS, "(Red)")))
versus = sign(rf"{any_of(words.VERSUS)}\.?", "v")
key = word("key", *words.FIELD_NAMES)
