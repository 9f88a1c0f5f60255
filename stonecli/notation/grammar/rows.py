"""The grammar of a row: a line of turns, and all that may stand among them.

Whether `c3 d4` is one turn or two depends on the game, so grouping.py decides that.
"""

from pyparsing import Opt

from stonecli.notation import spelling
from stonecli.notation import vocabulary as words
from stonecli.notation.grammar import mistakes
from stonecli.notation.grammar.claims import AHEAD, bracketed_claim, claim
from stonecli.notation.grammar.elements import OneOf, Phrase, Run, Terminal, sign
from stonecli.notation.grammar.people import IN_BRACKETS, INITIALS, NAME_WORD, NEXT_NAME, SIDE
from stonecli.notation.spelling import (
    CENTRE,
    COUNT,
    DASH,
    END,
    FIRST_NUMBER,
    GAP,
    LETTER,
    LIKE_A_STONE,
    LINE_END,
    NUMBER,
    OTHER_FORMAT,
    POINT,
    QUOTES,
    REPLACE_SIGN,
    SPACE,
)
from stonecli.notation.tokens import Token
from stonecli.notation.vocabulary import any_of

# Turns, and what may stand before one.

_STONE = rf"(?:(?:{REPLACE_SIGN} ?)?{POINT}|{spelling.REPLACES})"  # or the start of one
_TWO_NUMBERS = rf"(?!{spelling.SCORES})\(?[0-9]{{1,2}} ?[-,/] ?[0-9]{{1,2}}\b"
_MISTYPED = rf"{LIKE_A_STONE}\b|{_TWO_NUMBERS}|[A-Za-z][ -][0-9]"
_ON_NEXT_LINE = rf"{SPACE}*+\n[\s>*|-]{{0,99}}+"
_AFTER_RESIGN = rf"{LINE_END}|[{{;0-9]|x?{POINT}|\w++:|\(?resign\b|\((?!{LETTER}{{3}})"

turn = Terminal("turn", spelling.TURN, "K10", "N10*", "c3+d4", "xc3", "takes c3", "0", "L2U3")
number = Terminal("number", NUMBER, "1.", "1)", "1...", "Turn 1:")
resign = Terminal(
    "resign", rf"{any_of(words.RESIGNS)}(?=[^\w\n({{;]*+(?:{_AFTER_RESIGN}))", "resign"
)
plays = sign(
    rf"{any_of(words.PLAYS)}(?::|(?i:(?: stones?)?(?: at| on| to)?))"
    rf"(?={GAP}++(?:x?{POINT}|{FIRST_NUMBER}))"
)


def _names_someone(label: Token) -> bool:
    """`Table: B4` and `the c3` do not."""
    who = label.text.strip("(:=* ").lower()
    is_field = label.text[-1] in ":=" and any(who in names for names in words.FIELD_NAMES)
    return not is_field and (who.split()[0] not in words.NOT_NAMES or bool(words.side_named(who)))


_WHO = rf"(?:{SIDE}|(?=[a-z]){NAME_WORD}|{INITIALS}{NAME_WORD}(?:{NEXT_NAME}{NAME_WORD}){{0,3}}?)"
_DOES = f"{_STONE}|{plays.pattern}|{resign.pattern}"
_COLON = r"\**+ *+[:=]"
_LABELS = (
    rf"\(?{_WHO}(?: ?{IN_BRACKETS})?\)?(?:(?:{_COLON}|(?={GAP}))(?={GAP}*+(?:{_DOES}))"
    rf"|{_COLON}(?={GAP}*+(?:{CENTRE}|{_MISTYPED}|{FIRST_NUMBER} ?{POINT})"
    rf"|{_ON_NEXT_LINE}x?{POINT})"
    rf"|(?=[,;|\t]{GAP}*+{SIDE}{GAP}++x?{POINT}))",  # `Ann, Red, c3+d4`
    rf"{SIDE}(?={GAP}++(?:{CENTRE}|{COUNT}[.:)] *+x?{POINT}))",  # `White 0`, `Red 1. c3+d4`
    rf"(?<=...){SIDE}:(?={END})",  # a turn that was not filled in
)
label = Terminal("label", "|".join(_LABELS), "Red:", "Ann", "Ann (Red):", check=_names_someone)

# Results. Any other words beside scores make a claim of them.

forfeit = Terminal("forfeit", r"(?i:forfeit)\b(?! *+[a-z])", "forfeit")
_MORE_WORDS = rf"[ ,]*+(?!{resign.pattern}|{forfeit.pattern}|{POINT})(?:{LETTER}|\()"
result = Terminal("result", rf"(?>{spelling.SCORES})(?!{_MORE_WORDS})|\*", "1-0", "*")

# Annotations.

# A comment is unclosed if it runs into tags, or over a line that starts `1.` and into another `{`.
_INTO_ANOTHER = rf"\{{(?>[^}}]*?\n{SPACE}*+{FIRST_NUMBER})[^{{}}]*+\{{"
_CAPTURES = any_of(words.REPLACES, words.CAPTURE_NOUNS)
_NICE = any_of(words.PLEASANTRIES)

comment = Terminal("comment", f"(?!{_INTO_ANOTHER}){spelling.COMMENT}", "{any text}")
line_comment = Terminal("line_comment", spelling.LINE_COMMENT, "; any text", "# any text")
mark = Terminal("mark", spelling.MARK, "!", "?!", "$2")
capture_remark = Terminal(
    "capture_remark",
    rf"\((?:{REPLACE_SIGN}|\*|(?:{LETTER}++ )?{_CAPTURES}[^(){{}}\n]{{0,60}}+)\)",
    "(captures L10 M10)",
)
remark = Terminal(
    "remark", rf"\((?!{_STONE}|resign\)|{NUMBER})(?={LETTER})[^(){{}}\n]*+\)", "(good move)"
)
pleasantry = Terminal(
    "pleasantry",
    rf"(?:\w++: )?{_NICE}(?:[ ,.!]++(?:{_NICE}|thanks))*+[^\w\n\ufeff(){{}}]*+{LINE_END}",
    "good game",
)
# Variations nest deeper than pyparsing can recurse, so each bracket is a word of its own.
opening = Terminal("opening", rf"(?!{OTHER_FORMAT})\((?! ?[0-9]+ ?, ?[0-9]+ ?\))", "(")
closing = Terminal("closing", r"\)", ")")
bracketed = OneOf(
    capture_remark, bracketed_claim, remark, ahead=rf"\((?!{COUNT}\.|{POINT}|{SIDE}\)|[\w ]++\):)"
)

# What parts turns. A `;` does if it touches the word before it, and only turns follow in its cell.

_IN_CELL = (
    rf"(?:(?!;){GAP}|[.:+&)×!?]|{LIKE_A_STONE}\b|[0-9]++|[xX]\b|{capture_remark.pattern}|{SIDE}"
    rf"|{any_of(words.REPLACES, words.RESIGNS, words.WINS, words.AND, words.THEN)}"
    rf"|{any_of(words.NUMBER_NAMES)}"
    rf"|(?:(?![a-z])\w++ )?\w++(?=[:;]| {any_of(words.WINS, words.RESIGNS)}))"
)
semicolon = Terminal(
    "separator", rf"(?<=[^\s(]);(?={_IN_CELL}*+(?:;|{LINE_END}|(?<=[^;] )[{{(](?<!; .)))", ";"
)
separator = Terminal(
    "separator", rf"[,/|\t→{QUOTES}]|{DASH}(?=>|{SPACE}*+[\w×(*`])", ",", "|", "/", "-"
)
blank = Terminal("blank", rf"(?:{DASH}|_)++(?!\w)", "--")
bullet = sign(
    rf"(?<!\S)(?<!\S )\*(?= ++(?!{resign.pattern}|{forfeit.pattern})(?:{LETTER}|{COUNT}[.)]))"
)
filler = sign(rf"\.|{any_of(words.THEN)}(?= ++{LETTER})")
_TIME = "[0-9/., -]{1,20}:[0-9]{2}"
time_in_chat = sign(rf"\[{_TIME}[0-9:/., APM-]*+\]|(?<![^\n]){_TIME}(?: [AP]M)? - ")

# Rows.

row_word = OneOf(
    *(turn, time_in_chat, number, comment, separator, closing, mark, filler),
    OneOf(semicolon, line_comment, ahead="[;#]"),
    OneOf(bullet, result, ahead="[*01½]"),
    *(blank, bracketed, plays, resign),
    OneOf(label, ahead=rf".{{0,80}}?(?:[0-9]|:{END}|{resign.pattern})"),
    *(forfeit, opening, claim, pleasantry),
    *(mistakes.UNCLOSED_COMMENT, mistakes.OTHER_FORMAT, *mistakes.MISTYPED_POINTS),
)
any_words = Run(row_word, *mistakes.BROKEN_TAGS, *mistakes.WORDS)
line_end = sign(rf"[\t ]*+(?={LINE_END}|{spelling.TAG})")

GRID = rf"(?:[0-9]{{1,2}}[ |]++)?(?:[A-Za-z.+·○●][ |]++){{4,}}[A-Za-z.+·○●][ |0-9]*+{END}"
_SEATS_ABOVE_MOVES = r"[Pp]1[ \t,;|]++[Pp]2\b.*+\s*+1\b"
_ORDINAL = rf"[0-9]++\.| *+(?:[A-ZÀ-Þ]{LETTER}{{2}}|\w++\.? [0-9]{{4}})"  # `1. Runde`, `1.3.2026`
_SURE_STARTS = (
    rf"(?:{NUMBER}){GAP}*+(?:\w++:?{GAP}++)?{_STONE}",
    rf"{COUNT}{spelling.DOTS}(?!{_ORDINAL})",
    rf"{SIDE} ?:(?:{_ON_NEXT_LINE}|{GAP}*+){_STONE}",
    rf"x?{POINT}(?:[+&]|[*x!?]*+(?:{GAP}++x?{POINT}|{END}))",
    rf"[{{}})\[!?$]|\((?:{COUNT}\.|{POINT})|{OTHER_FORMAT}",
    r'[^\[\n]{1,99}?"\]',  # a tag that has lost its start
)
# After such a start the line is a row, and any word in it that is not the notation is a mistake.
sure_row = Phrase(
    "row", any_words, rf"{GAP}*+(?!{_SEATS_ABOVE_MOVES}|{GRID})(?:{'|'.join(_SURE_STARTS)})"
)
# Any other line is a row only if all its words are, and it is not `Round 2` or `P1 wins`.
_ROUND_ALONE = rf"(?i:round) #?{COUNT}(?!\W*+(?:\w++\W{{1,4}}+)?{_STONE})"
row = Phrase(
    "row",
    Run(row_word) + line_end,
    rf"(?!{_ROUND_ALONE}|[Pp][1-6] {LETTER}{{3}}|\({LETTER}{{3}}[^()\n]*+\){END})",
)
claim_row = Phrase("row", OneOf(claim, bracketed_claim) + Opt(any_words), AHEAD)
rest_of_row = Phrase("row", any_words)
typed_turn = Run(
    *(turn, number, separator, mark, filler, plays, resign),
    *(*mistakes.MISTYPED_POINTS, *mistakes.WORDS),
)
