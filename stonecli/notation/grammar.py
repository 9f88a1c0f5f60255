"""The definition of the notation, from a point up to a whole record.

`reads(element, action)` passes what the element matches to a method of the RecordBuilder. `|` takes
the first alternative that matches, so the longer comes first. At a word that fits
nowhere, `mistake` says what is wrong with it, and reading goes on only to find more mistakes.

The terminals' patterns are in spelling.py, and docs/make_grammar.py prints the manual's grammar
from this module.
"""

from pyparsing import Opt

from stonecli.notation import phrases, spelling
from stonecli.notation.builder import RecordBuilder as Builder
from stonecli.notation.elements import Terminal, error, line, only, reads, word
from stonecli.notation.lines import Prose
from stonecli.problems import MIXED_FORMATS

# Turns. Whether `c3 d4` is one turn or two depends on the game, so grouping.py decides that.

point = Terminal("point", spelling.POINT, "K10", "c3")
replacement = Terminal("replacement", spelling.REPLACEMENT, "xc3", "×c3", "takes c3")
capture_sign = Terminal("capture_sign", spelling.CAPTURE_SIGN, "*", "x")
joiner = Terminal("joiner", spelling.JOINER, "+", "&", "-")
turn_end = Terminal("turn_end", spelling.TURN_END)

stone = ((replacement | point) + Opt(capture_sign)).set_name("stone")
stones = (stone + (joiner + stone)[...] + turn_end).set_name("stones")

centre = Terminal("centre", spelling.CENTRE, "0", "O")
across = Terminal("across", spelling.STEP_ACROSS, "L2", "R3")
up_or_down = Terminal("up_or_down", spelling.STEP_UP_OR_DOWN, "U3", "D1")
plus = Terminal("plus", spelling.PLUS, "+")
no_stone_joined = Terminal("no_stone_joined", f"(?!(?:{spelling.JOINER}){spelling.STONE})")

steps = (across + Opt(up_or_down) | up_or_down + Opt(across)).set_name("steps")
offset = ((centre | steps) + Opt(capture_sign)).set_name("offset")
offsets = (offset + (plus + offset)[...] + turn_end + no_stone_joined).set_name("offsets")

resign = Terminal("resign", spelling.RESIGNATION, "resign", "resigns")

# `R3` is both a point and an offset. A record whose first move is the centre has only offsets.
turn = (
    reads(stones, Builder.add_stones, only_if=Builder.has_points)
    | reads(centre + turn_end, Builder.start_offsets, only_if=Builder.has_no_moves)
    | reads(offsets, Builder.add_offsets, only_if=Builder.has_offsets)
    | reads(resign, Builder.add_resignation)
).set_name("turn")

# What may stand before a turn.

number = Terminal("number", spelling.NUMBER, "1.", "1)", "1...", "Turn 1:")
player = Terminal("label", phrases.LABEL, "Red:", "Ann:", "Ann (Red):")
bare_name = Terminal("bare_name", phrases.BARE_LABEL)
label = reads(player, Builder.add_label) | reads(
    bare_name, Builder.add_bare_label, only_if=Builder.may_have_labels
)
spacer = reads(Terminal("spacer", phrases.SPACER), Builder.pass_over)
blank = reads(Terminal("blank", spelling.BLANK, "-", "--"), Builder.add_blank)

# Results.

scores = Terminal("scores", spelling.SCORES, "1-0", "0-1-0", "1/2-1/2")
no_result = Terminal("no_result", spelling.NO_RESULT, "*")
result = (scores | no_result).set_name("result")
claim = Terminal("claim", phrases.CLAIM, "draw", "Ann wins on time")
bracketed_claim = Terminal("bracketed_claim", phrases.BRACKETED_CLAIM, "(Red wins)")

unknown_result = word(Terminal("unknown_result", spelling.UNKNOWN_RESULT, "?"))
forfeit = reads(Terminal("forfeit", spelling.FORFEIT, "forfeit"), Builder.set_forfeit)

# Annotations.

mark = Terminal("mark", f"(?!{spelling.QUERY_AT_END})(?:{spelling.MARK})", "!", "?!", "$2")
capture_remark = Terminal("capture_remark", phrases.CAPTURE_REMARK, "(captures L10 M10)")

braced_comment = Terminal("braced_comment", spelling.COMMENT, "{any text}")
line_comment = Terminal("line_comment", spelling.LINE_COMMENT, "; any text", "# any text")
comment = reads(braced_comment | line_comment, Builder.add_comment).set_name("comment")

# Variations nest deeper than pyparsing can recurse, so each bracket is a word of its own, and the
# builder keeps the stack of those that are open.
open_variation = Terminal("open_variation", r"\(", "(")
close_variation = Terminal("close_variation", r"\)", ")")

# Text that is set aside with a note: the rest of a variation, and words after the result.
rest_of_variation = Terminal("rest_of_variation", rf"(?:{phrases.REST_OF_WORDS}|\n(?=[^{{;]))++")
afterword = Terminal(
    "afterword",
    rf"\([^(){{}}\n]*+\)|(?={spelling.LETTER})(?![^{{;(\n]*?{spelling.LIKE_A_POINT}){phrases.REST_OF_WORDS}++",
    "good game",
)

# The header. fields.py has the vocabulary of the lines of prose.

tag = reads(Terminal("tag", spelling.TAG, '[Game "Five Stones"]'), Builder.add_tag)
heading = reads(Terminal("heading", spelling.HEADING, "# Spring league"), Builder.add_heading)
title = line(Terminal("title", ".+", "Club night, 3 May"), Prose.TITLE, Prose.DIVIDER)
fields = line(Terminal("fields", ".+", "Red: Ann", "Board: 13x13"), Prose.FIELDS)
table_heading = line(Terminal("table_heading", ".+", "Turn,Red,Blue"), Prose.TABLE_HEADING)
claim_line = line(Terminal("claim_line", ".+", "Blue wins", "Winner: Bob"), Prose.CLAIM)
prose = (title | fields | table_heading).set_name("prose")
first_word = reads(Terminal("first_word", "(?=.)"), Builder.start_game)

# The parts of a record.

# Most records have only plain words and annotations. Looking for those first spares them the
# time that it takes to compile and try all the others.
_PLAIN_MOVE = rf"{spelling.PLAIN_NUMBER} ?{spelling.PLAIN_TURN}\s"
_PLAIN_END = rf"{spelling.PLAIN_RESULT}\s*+(?:\{{|\Z)"
_PLAIN_ANNOTATION = rf"[{{)!?]|\((?:[0-9{{]|{spelling.PLAIN_TURN}\b)"
unusual = word(Terminal("unusual", rf"(?=.)(?!{_PLAIN_MOVE}|{_PLAIN_ANNOTATION})"))
not_the_end = word(Terminal("not_the_end", rf"(?!{_PLAIN_END})"))

any_prose = prose | claim_line

preamble = (unusual + any_prose | heading | comment)[...].set_name("preamble")

header = (tag | unusual + (any_prose | spacer | forfeit) | comment | unknown_result)[...].set_name(
    "header"
)

on_a_sheet = (
    prose
    | spacer
    | reads(capture_remark, Builder.mark_capture, only_if=Builder.follows_move)
    | reads(bracketed_claim, Builder.add_claim, only_if=Builder.in_main_line)
    | label
    | blank
    | forfeit
).set_name("on_a_sheet")

annotation = (
    comment
    | reads(mark, Builder.add_mark, only_if=Builder.follows_move)
    | reads(open_variation, Builder.open_variation, only_if=Builder.follows_move)
    | reads(close_variation, Builder.close_variation, only_if=Builder.in_variation)
).set_name("annotation")

in_variation = only(Builder.in_variation) + (
    reads(result | claim, Builder.add_remark) | reads(rest_of_variation, Builder.spoil_variation)
)

movetext = (
    reads(number, Builder.add_number)
    | turn
    | unusual + not_the_end + on_a_sheet
    | annotation
    | unknown_result
    | in_variation
)[...].set_name("movetext")

last_words = (
    any_prose
    | forfeit
    | reads(claim | bracketed_claim, Builder.end_with_claim)
    | spacer
    | reads(afterword, Builder.add_aside, only_if=Builder.has_result)
).set_name("last_words")

ending = (
    reads(result, Builder.set_result, only_if=Builder.has_no_scores)
    | unusual + last_words
    | comment
)[...].set_name("ending")

# Syntax errors. The first that matches is given, and the last matches any word.

_ALONE = f"(?!{spelling.IN_STRAY_WORD})"
_ROW = "[0-9]{1,2}"
_LETTER_O_FOR_ZERO = f"{spelling.COLUMN}[0-9Il][Oo]{_ALONE}"
_LETTER_FOR_ONE = f"{spelling.COLUMN}[Il][0-9]{_ALONE}"
_ROW_BEFORE_COLUMN = f"{_ROW}{spelling.COLUMN}{_ALONE}"
_SPLIT_POINT = rf"{spelling.COLUMN}[ ,-] ?{_ROW}{_ALONE}(?![.)])"
_TWO_NUMBERS = rf"[(\[]?{_ROW} ?[-,/] ?{_ROW}[)\]]?{_ALONE}"
_BARE_NUMBER = f"[0-9]{{1,6}}{_ALONE}"
_WORD_WITH_PLUS = rf"(?={spelling.IN_STRAY_WORD}*{spelling.PLUS_SIGN}){spelling.STRAY_WORD}"
_MISTYPED_POINT = f"{spelling.LIKE_A_STONE}{_ALONE}"
_PASS = rf"(?i:pass(?:es|ed)?){_ALONE}"
_WORD = f"{spelling.LETTER}++{spelling.WORD_END}"
_WORDS = rf"{_WORD}(?:[ ,.!'’-]++{_WORD})*+"
_IN_SQUARE_BRACKETS = rf"(?<=\S )\[(?![A-Z])[^\]\n{spelling.QUOTES}]*+\]|\[[0-9][^\]\n]*+\]"
_NOT_A_TURN = f"WORD is not a turn such as {spelling.EXAMPLE_TURNS}"
_TAG_WITH_QUOTE = f"(?=.*[{spelling.QUOTES}]){spelling.BROKEN_TAG}"

not_a_turn = (
    error(stones, "WORD is not an offset such as R3 or L2U3, which a first move of 0 calls for")
    | error(centre + turn_end, "0 means the centre only in a record whose first move is 0")
    | error(_LETTER_O_FOR_ZERO, "WORD is not a point: it has the letter O for a zero")
    | error(_LETTER_FOR_ONE, "WORD is not a point: it has a letter for the figure 1")
    | error(_ROW_BEFORE_COLUMN, "WORD is not a point: the column letter comes first, as in K10")
    | error(_SPLIT_POINT, "WORD is not a point: nothing stands between its letter and its number")
    | error(_TWO_NUMBERS, "WORD is not a point: its column is a letter, as in c3")
    | error(_BARE_NUMBER, "WORD is not a point: it lacks its column letter, as in K10")
    | error(_WORD_WITH_PLUS, "WORD is not a turn: + joins two points, as in c3+d4")
    | error(_MISTYPED_POINT, "WORD is not a point, which is one letter and a number, as in K10")
    | error(_PASS, "WORD is not a turn: nobody may pass in these games")
    | error(f"{spelling.REPLACES}{_ALONE}", "WORD needs its point straight after it, as in xc3")
    | error(_WORDS, f"{_NOT_A_TURN}; {spelling.REMARK_HINT}")
    | error(spelling.STRAY_WORD, _NOT_A_TURN)
)

mistake = (
    error(spelling.OPEN_COMMENT, "this comment is never closed with }")
    | error(rf"(?s:(?:{spelling.OTHER_FORMAT}).*)", MIXED_FORMATS)
    | error(_IN_SQUARE_BRACKETS, f"WORD is in the brackets of a tag; {spelling.REMARK_HINT}")
    | error(_TAG_WITH_QUOTE, 'this tag is not closed with "] on its line')
    | error(
        spelling.BROKEN_TAG, 'a tag needs a name and a value in quotes, as in [Game "Five Stones"]'
    )
    | error(
        r"[^\n{;\[]+",
        "WORD follows the result; a new game starts on a new line",
        only_if=Builder.has_result,
    )
    | error(
        rf"(?!{_TWO_NUMBERS})\(++(?:[^()\n]*+\))?",
        "a variation must follow the move that it replaces",
    )
    | error(close_variation, "this ) closes no variation")
    | error("}", "this } closes no comment")
    | error(mark, "the mark WORD follows no move")
    | not_a_turn
)

# No move is judged after a mistake, but the tags still say which game the record is, and whose.
more = word(Terminal("more", "(?=.)"))
mistakes = (more + only(Builder.takes_mistakes) + mistake + header + movetext + ending)[...]
the_rest = (more + (tag | forfeit | word(Terminal("any_word", spelling.ANY_WORD))))[...]

# The two things that are read: a record, and one turn as it is typed at the table.

well_formed_record = (preamble + Opt(first_word) + header + movetext + ending).set_name("record")
record = well_formed_record + mistakes + the_rest

typed_turn = Opt(word(number)) + turn[...] + Opt(word(mark)) + Opt(not_a_turn)
