"""The definition of the notation. A sheet is any number of lines, and `line` has every kind.

It holds no state, and gives only tokens: splitting.py says which game a line belongs to, and
builder.py what it means. A choice takes the first that matches, and never goes back. The words are
in vocabulary.py, and tools/make_grammar.py prints the manual's grammar from here.
"""

import re
from functools import cache, lru_cache

from pyparsing import DelimitedList, Opt

from stonecli.notation import spelling
from stonecli.notation import vocabulary as words
from stonecli.notation.grammar.claims import claim_words, tag_words
from stonecli.notation.grammar.elements import OneOf, Phrase, Run, Terminal, after_padding, sign
from stonecli.notation.grammar.people import IN_BRACKETS, SIDE, name, player
from stonecli.notation.grammar.rows import GRID, claim_row, row, sure_row
from stonecli.notation.grammar.titles import fields, title
from stonecli.notation.spelling import DASH, END, IN_LINE, LINE_END, POINT, QUOTES
from stonecli.notation.tokens import Token
from stonecli.notation.vocabulary import any_of

tag = Terminal("tag", spelling.TAG, '[Game "Five Stones"]')


def _is_table_heading(heading: Token) -> bool:
    """Unknown words are names only if they head all the players' columns, and stand in cells."""
    players = heading.texts("player")
    names = [each for each in players if not re.search(rf"(?:\A|\(){SIDE}", each)]
    has_cells = bool(re.search(r"[;|\t]|,\S|   ", heading.text))
    if names == players[:1] and len(players) > 2:
        return has_cells  # a word for the move number, and then sides
    if names:
        are_names = len(names) == len(players) > 1 and not any(map(str.islower, names))
        return are_names and (has_cells or len(heading.parts) > len(names))
    has_columns = (has_cells or "," in heading.text) and len(heading.parts) > 1
    return len(players) > 1 or (has_columns and not players)


between_columns = sign(rf"[,;|/\t*.{QUOTES}]|{DASH}(?= )|(?<=\w)['’]s|(?<=[a-z] )[12]\b")
side_column = Terminal("player", f"{SIDE}(?: ?{IN_BRACKETS})?")
column = Terminal("column", rf"{any_of(*words.COLUMNS.values())}(?: ?#)?|#", "Turn", "Notes")
table_heading = Phrase(
    "table_heading",
    Run(between_columns, side_column, column, player) + sign(LINE_END),
    rf"(?![0-9]|.*?:).*+\n(?!\s*+(?:{spelling.TAG_START}|# ))"  # above a row
    rf"(?:[\W_]*\n)?.{{0,60}}?(?<![A-WYZa-wyz]){POINT}",
    _is_table_heading,
)

# Lines that say nothing of the game.

divider = Terminal(
    "divider",
    rf"(?![*?]{END}|[#;] )(?:[^\w\n\ufeff\[\]{{}}()!?$\x00-\x08\x0e-\x19\x1b]|_)++{LINE_END}",
    "-----",
)
diagram = Terminal("diagram", rf"{GRID}|{any_of(words.FINAL_POSITION)}:?{END}", "6 . R B . . .")
signature = Terminal("signature", r"(?<![^\n])-- (?=\r?\n)", "--")
hello = Terminal("hello", any_of(words.GREETINGS), "Hi", "Dear")
goodbye = Terminal("goodbye", f"{any_of(words.SIGN_OFFS)}[,.!]*+", "Thanks,", "Regards,")
stop = sign(rf"[,.:!]*+(?={END})")
greeting = Phrase("greeting", hello + Opt(name) + stop, hello.pattern)
sign_off = Phrase(
    "sign_off", goodbye + (sign(r"\s*+(?![a-z])") + name + stop | stop), goodbye.pattern
)
footer = Terminal(
    "sign_off",
    rf"(?:{any_of(words.SENT_FROM)}(?: \w++){{1,4}}|(?i:page) [0-9]++(?: of [0-9]++)?){END}",
    "Sent from my phone",
)

short_line = OneOf(
    *(diagram, footer, greeting, sign_off, table_heading, fields, row, claim_row, title),
    ahead=f"(?!{IN_LINE}{{2000}})",  # nobody writes a longer title, so all of one is prose
)
line = OneOf(tag, sure_row, signature, divider, short_line, row, Terminal("title", f"{IN_LINE}++"))


def line_at(sheet: str, at: int) -> Token | None:
    """The line that starts at this offset. A tag is a line of its own, and so is what follows."""
    return line.read(sheet, after_padding(sheet, at))


@cache
def cells(delimiter: str) -> Phrase:
    """A row of a table, as a spreadsheet saves it."""
    cell = Terminal("cell", rf'"(?:[^"]|""){{0,2000}}+"|[^{delimiter}\n\ufeff]*+')
    return Phrase("cells", DelimitedList(cell, sign(f"[{delimiter}]")) + sign(LINE_END))


@lru_cache(maxsize=256)
def statements_in(claim: str, with_player: bool) -> tuple[Token, ...]:
    """What a claim says of the game's end. `with_player` lets it start as `Winner: Ann` does."""
    found = (tag_words if with_player else claim_words).read(" ".join(claim.split()), 0)
    return found.parts if found else ()
