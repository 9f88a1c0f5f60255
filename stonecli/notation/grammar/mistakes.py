"""The grammar's words for what is not the notation, each with what is wrong with it.

The first that matches is given, and the last matches any word. `WORD` in a message quotes it.
"""

from stonecli.notation import spelling, vocabulary
from stonecli.notation.grammar.elements import Terminal
from stonecli.notation.spelling import COLUMN, IN_LINE, LETTER, QUOTES, REMARK_HINT, TAG, WORD_END
from stonecli.problems import MIXED_FORMATS

NOT_A_TURN = f"WORD is not a turn such as {spelling.EXAMPLE_TURNS}"

_IN_WORD = r'[^\s,{}();|"\ufeff]'
_ALONE = f"(?!{_IN_WORD})"
_ROW = "[0-9]{1,2}"
_WORD = f"{LETTER}++{WORD_END}"


def _mistake(pattern: str, message: str) -> Terminal:
    return Terminal("mistake", pattern, value=message)


def _no_point(pattern: str, why: str) -> Terminal:
    return _mistake(pattern + _ALONE, f"WORD is not a point{why}")


# A line of nothing but these and turns is a row, and no prose.
MISTYPED_POINTS = (
    _no_point(f"{COLUMN}[0-9Il][Oo]", ": it has the letter O for a zero"),
    _no_point(f"{COLUMN}[Il][0-9]", ": it has a letter for the figure 1"),
    _no_point(f"{_ROW}{COLUMN}", ": the column letter comes first, as in K10"),
    _no_point(
        rf"{COLUMN}[ ,-] ?{_ROW}(?![.)])", ": nothing stands between its letter and its number"
    ),
    _no_point(rf"[(\[]?{_ROW} ?[-,/] ?{_ROW}[)\]]?", ": its column is a letter, as in c3"),
    _mistake(
        rf"(?={_IN_WORD}{{1,20}}?[+&])(?={_IN_WORD}{{0,20}}?[0-9]){_IN_WORD}++",
        "WORD is not a turn: + joins two points, as in c3+d4",
    ),
    _no_point(spelling.LIKE_A_STONE, ", which is one letter and a number, as in K10"),
)

BROKEN_TAGS = (
    _mistake(
        rf"(?!{TAG})(?<=\S )\[(?![A-Z])[^\]\n{QUOTES}]*+\]|\[[0-9][^\]\n]*+\]",
        f"WORD is in the brackets of a tag; {REMARK_HINT}",
    ),
    _mistake(
        rf"(?!{TAG})\[(?=.*[{QUOTES}]){IN_LINE}*+", 'this tag is not closed with "] on its line'
    ),
    _mistake(
        rf"(?!{TAG})\[{IN_LINE}*+|[^\[\n]{{1,99}}?{spelling.TAG_END}",
        'a tag needs its brackets, a name and a value in quotes, as in [Game "Five Stones"]',
    ),
)

WORDS = (
    _mistake("}", "this } closes no comment"),
    _no_point("[0-9]{1,6}", ": it lacks its column letter, as in K10"),
    _mistake(
        vocabulary.any_of(vocabulary.PASSES), "WORD is not a turn: nobody may pass in these games"
    ),
    _mistake(spelling.REPLACES, "WORD needs its point straight after it, as in xc3"),
    _mistake(rf"{_WORD}(?:[ ,.!'’-]++{_WORD})*+", f"{NOT_A_TURN}; {REMARK_HINT}"),
    _mistake(f"(?!{TAG}).{_IN_WORD}*+", NOT_A_TURN),
)

# It ends where the next game may begin, so that it costs only its own.
UNCLOSED_COMMENT = _mistake(
    rf"\{{.*+(?:\n(?!{spelling.SPACE}*+(?:{spelling.TAG_START}|{spelling.FIRST_NUMBER})).*+)*+",
    "this comment is never closed with }",
)
OTHER_FORMAT = _mistake(
    rf"(?:{spelling.OTHER_FORMAT}).*+(?:\n(?!{spelling.TAG_START}|{spelling.FIRST_NUMBER}).*+)*+",
    MIXED_FORMATS,
)
