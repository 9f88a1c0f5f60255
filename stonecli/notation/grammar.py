"""The definition of the notation, from a point up to a whole record.

`reads(element, action)` passes what the element matches to a method of the RecordBuilder. `|` takes
the first alternative that matches, so the longer comes first. Reading stops at the first word that
fits nowhere, and `mistake` says what is wrong with it.

The terminals' patterns are in spelling.py, and docs/make_grammar.py prints the manual's grammar
from this module.
"""

from pyparsing import Opt

from stonecli.notation import spelling, titles
from stonecli.notation.builder import RecordBuilder as Builder
from stonecli.notation.elements import Terminal, error, reads, word
from stonecli.problems import MIXED_FORMATS

# Turns. Whether `c3 d4` is one turn or two depends on the game, so grouping.py decides that.

point = Terminal("point", spelling.POINT, "K10", "c3")
replacement = Terminal("replacement", spelling.REPLACEMENT, "xc3", "×c3")
joiner = Terminal("joiner", spelling.JOINER, "+", "-")
turn_end = Terminal("turn_end", spelling.TURN_END)

stone = (replacement | point).set_name("stone")
stones = (stone + (joiner + stone)[...] + turn_end).set_name("stones")

centre = Terminal("centre", spelling.CENTRE, "0", "O")
across = Terminal("across", spelling.STEP_ACROSS, "L2", "R3")
up_or_down = Terminal("up_or_down", spelling.STEP_UP_OR_DOWN, "U3", "D1")
plus = Terminal("plus", spelling.PLUS, "+")
no_stone_joined = Terminal("no_stone_joined", f"(?!(?:{spelling.JOINER}){spelling.STONE})")

offset = (centre | across + Opt(up_or_down) | up_or_down + Opt(across)).set_name("offset")
offsets = (offset + (plus + offset)[...] + turn_end + no_stone_joined).set_name("offsets")

resign = Terminal("resign", spelling.RESIGNATION, "resign", "resigns")

# `R3` is both a point and an offset. A record whose first move is the centre has only offsets.
turn = (
    reads(stones, Builder.add_stones, only_if=Builder.has_points)
    | reads(centre + turn_end, Builder.start_offsets, only_if=Builder.has_no_moves)
    | reads(offsets, Builder.add_offsets, only_if=Builder.has_offsets)
    | reads(resign, Builder.add_resignation)
).set_name("turn")

# Results.

scores = Terminal("scores", spelling.SCORES, "1-0", "0-1-0", "1/2-1/2")
result_in_words = Terminal("result_in_words", spelling.RESULT_IN_WORDS, "Red wins", "draw")
no_result = Terminal("no_result", spelling.NO_RESULT, "*")
result = (scores | result_in_words | no_result).set_name("result")

unknown_result = word(Terminal("unknown_result", spelling.UNKNOWN_RESULT, "?"))
forfeit = reads(Terminal("forfeit", spelling.FORFEIT, "forfeit"), Builder.set_forfeit)

# Move numbers and annotations.

number = Terminal("number", spelling.NUMBER, "1.", "1)", "1...")
mark = Terminal("mark", f"(?!{spelling.QUERY_AT_END})(?:{spelling.MARK})", "!", "?!")

braced_comment = Terminal("braced_comment", spelling.COMMENT, "{any text}")
line_comment = Terminal("line_comment", spelling.LINE_COMMENT, "; any text", "# any text")
comment = reads(braced_comment | line_comment, Builder.add_comment).set_name("comment")

# Variations nest deeper than pyparsing can recurse, so each bracket is a word of its own, and the
# builder keeps the stack of those that are open.
open_variation = Terminal("open_variation", r"\(", "(")
close_variation = Terminal("close_variation", r"\)", ")")

# The header.

tag = reads(Terminal("tag", spelling.TAG, '[Game "Five Stones"]'), Builder.add_tag)
heading = reads(Terminal("heading", spelling.HEADING, "# Spring league"), Builder.add_heading)
prose_above_game = Terminal("title", ".+", "Club night, 3 May").add_condition(
    lambda text, start, _: titles.is_title(text, start)
)
title = reads(prose_above_game, Builder.add_title, only_if=Builder.has_no_moves)
first_word = reads(Terminal("first_word", "(?=.)"), Builder.start_game)

# The parts of a record.

preamble = (heading | comment | title)[...].set_name("preamble")

header = (tag | title | comment | forfeit | unknown_result)[...].set_name("header")

movetext = (
    reads(number, Builder.add_number)
    | turn
    | comment
    | reads(mark, Builder.add_mark, only_if=Builder.follows_move)
    | reads(open_variation, Builder.open_variation, only_if=Builder.follows_move)
    | reads(close_variation, Builder.close_variation, only_if=Builder.in_variation)
    | reads(result, Builder.add_remark, only_if=Builder.in_variation)
    | forfeit
    | unknown_result
)[...].set_name("movetext")

ending = (
    reads(result, Builder.set_result)
    + (comment | forfeit | reads(resign, Builder.set_resignation))[...]
).set_name("ending")

# Syntax errors. The first that matches is given, and the last matches any word.

_ALONE = f"(?!{spelling.IN_STRAY_WORD})"
_LETTER_O_FOR_ZERO = f"{spelling.COLUMN}[0-9][Oo]{_ALONE}"
_ROW_BEFORE_COLUMN = f"[0-9]{{1,2}}{spelling.COLUMN}{_ALONE}"
_BARE_NUMBER = f"[0-9]{{1,6}}{_ALONE}"
_WORD_WITH_PLUS = rf"(?={spelling.IN_STRAY_WORD}*{spelling.PLUS_SIGN}){spelling.STRAY_WORD}"
_TAG_WITH_QUOTE = f"(?=.*[{spelling.QUOTES}]){spelling.BROKEN_TAG}"

not_a_turn = (
    error(stones, "WORD is not an offset such as R3 or L2U3, which a first move of 0 calls for")
    | error(centre + turn_end, "0 means the centre only in a record whose first move is 0")
    | error(_LETTER_O_FOR_ZERO, "WORD is not a point: it has the letter O for a zero")
    | error(_ROW_BEFORE_COLUMN, "WORD is not a point: the column letter comes first, as in K10")
    | error(_BARE_NUMBER, "WORD is not a point, and as a move number it needs its dot")
    | error(_WORD_WITH_PLUS, "WORD is not a turn: + joins two points, as in c3+d4")
    | error(
        spelling.STRAY_WORD,
        "WORD is not a turn such as K10, c3+d4 or xc3; a comment goes in {braces}",
    )
)

mistake = (
    error(spelling.OPEN_COMMENT, "this comment is never closed with }")
    | error(_TAG_WITH_QUOTE, 'this tag is not closed with "] on its line')
    | error(
        spelling.BROKEN_TAG, 'a tag needs a name and a value in quotes, as in [Game "Five Stones"]'
    )
    | error(
        spelling.STRAY_WORD,
        "WORD follows the result; a new game starts on a new line",
        only_if=Builder.has_result,
    )
    | error(spelling.SGF_START, MIXED_FORMATS)
    | error(open_variation, "a variation must follow the move that it replaces")
    | error(close_variation, "this ) closes no variation")
    | error("}", "this } closes no comment")
    | error(mark, "the mark WORD follows no move")
    | not_a_turn
)

# No move is read after a mistake, but the tags still say which game the record is, and whose.
after_mistake = (tag | title | forfeit | word(Terminal("any_word", spelling.ANY_WORD)))[...]

# The two things that are read: a record, and one turn as it is typed at the table.

well_formed_record = (preamble + Opt(first_word) + header + movetext + Opt(ending)).set_name(
    "record"
)
record = well_formed_record + Opt(mistake + after_mistake)

typed_turn = Opt(word(number)) + turn[...] + Opt(word(mark)) + Opt(not_a_turn)
