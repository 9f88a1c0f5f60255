"""The definition of the notation, from a word up to a line. A sheet is any number of lines.

It holds no state, and gives only tokens: splitting.py says which game a line belongs to, and
builder.py what it means. `|` and `Run` take the first choice that matches, and never go back.
The words are in vocabulary.py, and docs/make_grammar.py prints the manual's grammar from here.
"""

import re
from functools import cache, lru_cache

from pyparsing import DelimitedList, FollowedBy, MatchFirst, Opt, ParseResults

from stonecli.notation import mistakes, spelling, titles
from stonecli.notation import vocabulary as words
from stonecli.notation.elements import Phrase, Run, Terminal, sign, word
from stonecli.notation.spelling import (
    COUNT,
    DASH,
    FIRST_NUMBER,
    GAP,
    IN_LINE,
    LETTER,
    LIKE_A_STONE,
    LINE_END,
    NUMBER,
    POINT,
    QUOTES,
    SCORES,
    SPACE,
    TURN,
)
from stonecli.notation.tokens import Token
from stonecli.notation.vocabulary import any_of
from stonecli.rules.variants import GAMES

_END = rf"{SPACE}*+{LINE_END}"
_NEXT_LINE = rf"{SPACE}*+\n[\s>*|-]{{0,99}}+"
line_end = sign(rf"[\t ]*+(?={LINE_END}|{spelling.TAG_START})")

# People. A name is one word, or up to four that begin with capitals.

_SIDE = rf"{any_of(*words.SIDES.values())}(?i: player\b)?"
_NAME_WORD = (
    rf"(?!{LIKE_A_STONE}\b){LETTER}(?:[\w\u0300-\u036f\u0900-\u0e7f]|['’-](?={LETTER}{{2}}))*+"
)
_VERB = any_of(words.WINS, words.LOSES, words.BEATS, words.VERSUS, words.PLAYS, words.REPLACES)
_INITIALS = rf"(?:(?:[A-Z]|(?i:{'|'.join(words.TITLES)}))\. ?(?={LETTER}{{2}}|[A-Z]\.))*+"
_SURNAME = rf"[ \xa0](?:{any_of(words.PARTICLES)} )*(?![a-z]|{_VERB}|{titles.GAME}){_NAME_WORD}"
_NAME = (
    rf"(?!{any_of(words.NOT_NAMES)}|{_VERB}|{titles.GAME})"
    rf"(?:(?![a-z]){_INITIALS}{_NAME_WORD}(?:{_SURNAME}){{0,3}}+|{_NAME_WORD})"
)
_PLAYER = rf"(?:{any_of(*words.SEATS.values())}|{_NAME}(?i: player\b)?)"
_BRACKETS = rf"(?: ?\((?!{POINT}\))\w[\w ,.'’-]{{0,30}}\))?"

name = Terminal("name", _PLAYER, "Ann Lee", "Red", "Player 1")
player = Terminal("player", _PLAYER + _BRACKETS, "Ann", "Red", "Ann (Red)")
side = Terminal("side", _SIDE, "Red", "Player 1")

# Results. After `Red wins` may come how, but `Red won the toss` is prose.

scores = Terminal("scores", SCORES, "1-0", "0-1-0", "1/2-1/2")
score = Terminal("score", rf"{spelling.SCORE}(?![\w/]|\.\d)", "1", "½")
wins, loses = word("wins", words.WINS), word("loses", words.LOSES)
drawn, unfinished = word("drawn", words.DRAWN), word("unfinished", words.UNFINISHED)
in_a_row = word("in_a_row", words.IN_A_ROW)
beats, winner_is = word("beats", words.BEATS), word("winner_is", words.WINNER_IS)
against = sign(any_of(words.VERSUS, ["to"]))
dash, colon, comma = sign(DASH), sign("[:=]"), sign(f"[,;/]|{DASH}")

feat = Phrase(
    "feat",
    player
    + (
        Opt(sign("(?i:has|have) ")) + (wins | loses) + Opt(against + player)
        | beats + Opt(player)
        | scores + player
        | Opt(colon) + score + Opt(comma) + ~sign("(?i:of) ") + player + Opt(colon) + score
    ),
)
award = Phrase("award", winner_is + Opt(colon | dash) + player + Opt(wins))
go_result = Terminal("go_result", r"[BW]\+\w*+", "B+R")
_STATEMENTS = (unfinished, drawn, award, feat, scores, wins, loses, in_a_row)

_REST = rf"(?:(?!{FIRST_NUMBER} ?{POINT})(?::-?\)|[^\n\ufeff{{;()\[])|\([^(){{}}\n]*+\))*+"
how = Terminal(
    "how",
    rf"(?![\W_]*+{COUNT}\. ?{POINT}|{POINT})"
    rf"(?=[^\w\s)]|(?<=[01½2] )|{SCORES}|{any_of(words.BEFORE_HOW)}|\S++(?:{_END}| [{{;])){_REST}",
    "on time",
    "with five in a row",
)
claim_end = sign(rf"(?=[\s.!*]*+(?:{LINE_END}|[{{;)\[\t]|{COUNT}\.|{POINT})|{_END})")
statement = unfinished | drawn | award | feat | scores | wins | loses | in_a_row
claim = Phrase(
    "claim",
    sign(rf"(?:{any_of(words.BEFORE_RESULT)}[ ,.:!-]++)*+") + statement + (how | claim_end),
)
bracketed_claim = Phrase("claim", sign(r"\((?!resign\))") + claim + sign(r"\)"))

# The words of a claim, or of a tag such as Result. An unknown one may hide how the game ended.
_HOW_WORDS = (*words.TERMINATIONS.values(), *words.ENDINGS.values(), words.BEFORE_RESULT)
tick_box = sign(r"(?:\[ ?\]|☐) ?\w++|\[[xX✓✔]\]|[☒☑]")  # with its choice, if that is not ticked
result_run = Run(
    tick_box,
    sign(any_of(words.FILLERS, words.PLEASANTRIES) + f"(?! {any_of(words.DRAWN)})"),
    go_result,
    *_STATEMENTS,
    word("unfinished", words.NO_WINNER),
    sign(rf"{any_of(*_HOW_WORDS)}|[0-9]++(?!\w|{DASH}[0-9])|[^\w?]"),
    Terminal("unknown", r"\w++|\?"),
)
result_words = Phrase("result", result_run)
result_value = Phrase(
    "result",
    tick_box[...]
    + Opt(~(statement | go_result | word("", words.NO_WINNER, *_HOW_WORDS)) + player)
    + Opt(result_run),
)

# A row holds turns, and all that may stand among them. Whether `c3 d4` is one turn or two
# depends on the game, so grouping.py decides that.

turn = Terminal("turn", TURN, "K10", "N10*", "c3+d4", "xc3", "takes c3", "0", "L2U3")
number = Terminal("number", NUMBER, "1.", "1)", "1...", "Turn 1:")

_TURN_START = rf"(?:(?:{spelling.REPLACE_SIGN} ?)?{POINT}|{spelling.REPLACES})"
_RESIGNS = (
    rf"{any_of(words.RESIGNS)}"
    rf"(?=[^\w\n({{;]*+(?:{LINE_END}|[{{;]|[0-9]|{_TURN_START}|\w++:|\(?resign\b|\((?!{LETTER}{{3}})))"
)
_PLAYS = (
    rf"{any_of(words.PLAYS)}(?::|(?i:(?: stones?)?(?: at| on| to)?))"
    rf"(?={GAP}++(?:{_TURN_START}|{FIRST_NUMBER}))"
)
_MISTYPED = rf"{LIKE_A_STONE}\b|\(?[0-9]{{1,2}} ?[-,/] ?[0-9]{{1,2}}\b|[A-Za-z][ -][0-9]"
_LEADS_ON = rf"{_TURN_START}|{_PLAYS}|{_RESIGNS}"
_FIELD_NAMES = (*words.FIELDS.values(), words.OTHER_FIELDS, words.MAIL_HEADERS)
label = Terminal(
    "label",
    rf"(?!{any_of(*_FIELD_NAMES)} ?[:=])\(?{_PLAYER}{_BRACKETS}\)?(?:\**+ *+[:=]"
    rf"(?={GAP}*+(?:{_LEADS_ON}|{spelling.CENTRE}|{_MISTYPED}|{FIRST_NUMBER} ?{POINT})"
    rf"|{_NEXT_LINE}{_TURN_START})|(?={GAP}++(?:{_LEADS_ON}|{_SIDE}{GAP}++{_TURN_START})))"
    rf"|{_SIDE}(?={GAP}++(?:{spelling.CENTRE}|{COUNT}[.:)] *+{_TURN_START}))"
    rf"|(?<=[^\n]{{3}}){_SIDE}:(?={_END})",
    "Red:",
    "Ann",
    "Ann (Red):",
)
resign = Terminal("resign", _RESIGNS, "resign", "resigns")
forfeit = Terminal("forfeit", r"(?i:forfeit)\b(?! *+[a-z])", "forfeit")
result = Terminal(
    "result",
    rf"(?>{SCORES})(?![ ,]*+(?!{_RESIGNS}|(?i:forfeit)\b|{POINT})(?:{LETTER}|\())|\*",
    "1-0",
    "*",
)

# A comment is unclosed if it runs into tags, or over a line that starts `1.` and into another `{`.
_INTO_ANOTHER = rf"\{{[^}}]*?\n{SPACE}*+{FIRST_NUMBER}(?=([^{{}}]*+))(?>\1)\{{"
comment = Terminal("comment", f"(?!{_INTO_ANOTHER}){spelling.COMMENT}", "{any text}")
line_comment = Terminal("line_comment", spelling.LINE_COMMENT, "; any text", "# any text")
mark = Terminal("mark", spelling.MARK, "!", "?!", "$2")
capture_remark = Terminal(
    "capture_remark",
    rf"\((?:{spelling.REPLACE_SIGN}|\*|(?:{LETTER}++ )?"
    rf"{any_of(words.REPLACES, words.CAPTURE_NOUNS)}[^(){{}}\n]{{0,60}}+)\)",
    "(captures L10 M10)",
)
remark = Terminal(
    "remark",
    rf"\((?!{_TURN_START}|resign\)|{NUMBER})(?={LETTER})[^(){{}}\n]*+\)",
    "(good move)",
)
# Variations nest deeper than pyparsing can recurse, so each bracket is a word of its own.
opening = Terminal("opening", rf"(?!{spelling.OTHER_FORMAT})\((?! ?[0-9]+ ?, ?[0-9]+ ?\))", "(")
closing = Terminal("closing", r"\)", ")")

# A `;` parts cells if it touches the word before it, and only turns follow in its cell.
_IN_CELL = (
    rf"(?:(?!;){GAP}|[.:+&)×!?]|{LIKE_A_STONE}\b|[0-9]++|x\b|{capture_remark.pattern}|{_SIDE}"
    rf"|{any_of(words.REPLACES, words.RESIGNS, words.WINS, words.THEN, words.NUMBER_NAMES)}"
    rf"|(?:(?![a-z])\w++ )?\w++(?=[:;]| {any_of(words.WINS, words.RESIGNS)}))"
)
semicolon = Terminal(
    "separator", rf"(?<=[^\s(]);(?={_IN_CELL}*+(?:;|{LINE_END}|(?<=[^;] )[{{(](?<!; .)))"
)
separator = Terminal(
    "separator", rf"[,/|\t→{QUOTES}]|{DASH}(?=>|{SPACE}*+[\w×(*`])", ",", "|", "/", "-", ";"
)
blank = Terminal("blank", rf"(?:{DASH}|_)++(?!\w)", "--")
filler = sign(
    rf"\.|(?<!\S)(?<!\S )\*(?={SPACE}++(?!{_RESIGNS}|(?i:forfeit))(?:{LETTER}|{COUNT}[.)]))"
    rf"|{_PLAYS}|{any_of(words.THEN)}(?= ++(?:{_PLAYER}:? )?(?:{_LEADS_ON}))"
    r"|\[[0-9/., -]{1,20}:[0-9]{2}[0-9:/., APM-]*+\]"  # the time of a message in a chat
)
pleasantry = Terminal(
    "pleasantry",
    rf"(?:{_NAME}: )?{any_of(words.PLEASANTRIES)}(?:[ ,.!]++{any_of(words.PLEASANTRIES, ['thanks'])})*+"
    rf"[^\w\n\ufeff(){{}}]*+{LINE_END}",
    "good game",
)
_ROW_WORDS = (
    *(turn, number, comment, separator, closing, mark, filler, result, semicolon, line_comment),
    *(blank, capture_remark, label, resign, forfeit, bracketed_claim, remark, opening, claim),
    pleasantry,
    mistakes.UNCLOSED_COMMENT,
    mistakes.OTHER_FORMAT,
    *mistakes.MISTYPED_POINTS,
)
any_words = Run(*_ROW_WORDS, *mistakes.BROKEN_TAGS, *mistakes.WORDS)

_GRID = rf"(?:[0-9]{{1,2}}[ |]++)?(?:[A-Za-z.+·○●][ |]++){{4,}}[A-Za-z.+·○●][ |0-9]*+{_END}"
_SEATS_ABOVE_MOVES = r"[Pp]1[ \t,;|]++[Pp]2\b.*+\s*+1\b"
# After such a start the line is a row, whatever follows. `1. Runde` and `3. mai 2026` are none.
sure_start = sign(
    rf"(?={GAP}*+(?!{_SEATS_ABOVE_MOVES}|{_GRID})(?:(?:{NUMBER}){GAP}*+(?:\w++:?{GAP}++)?{_TURN_START}"
    rf"|{COUNT}{spelling.DOTS}(?![0-9]++\.| *+(?:[A-ZÀ-Þ]{LETTER}{{2}}|\w++\.? [0-9]{{4}}))"
    rf"|{_SIDE} ?:(?:{_NEXT_LINE}|{GAP}*+){_TURN_START}|x?{POINT}(?:[+&]|[*x!?]*+{GAP}++{_TURN_START})"
    rf"|[{{}})\[!?$]|\((?:{COUNT}\.|{POINT})|{spelling.OTHER_FORMAT}|[^\[\n]{{1,99}}?\"\]))"
)
_ROUND_ALONE = rf"(?i:round) #?{COUNT}(?!\W*+(?:\w++:? )?{_TURN_START})"
sure_row = Phrase("row", sure_start + any_words)
claim_row = Phrase("row", (claim | bracketed_claim) + Opt(any_words))
row = Phrase(
    "row",
    sign(rf"(?!{_ROUND_ALONE}|[Pp][1-6] {LETTER}{{3}}|{remark.pattern}{_END})")
    + Run(*_ROW_WORDS)
    + line_end,
)
rest_of_row = Phrase("row", any_words)
typed_turn = Phrase(
    "row",
    Run(turn, number, separator, mark, filler, resign, *mistakes.MISTYPED_POINTS, *mistakes.WORDS),
)

# A title is read for what it says of the game. Its other words are prose.

_BREAK = rf"(?:[,;:|/\t()\[\]!?]|\.(?!\w)|(?<!\w){DASH}|{DASH}(?!\w))"
_MONTH = any_of(words.MONTHS)
_DAY = r"[0-3]?[0-9](?:st|nd|rd|th|\.)?"
_DATE = (
    r"[0-9]{4}([-./])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{1,2}([-./]) ?[0-9]{1,2}\2 ?[0-9]{2}(?:[0-9]{2})?"
    rf"|{_DAY} (?:of |de )?(?:{LETTER}{{3,12}}+\.?,? (?:de )?[12][0-9]{{3}}|{_MONTH})"
    rf"|{_MONTH}\.? (?:{_DAY}(?:,? [12][0-9]{{3}})?|[12][0-9]{{3}})"
)
_COUNTS = any_of(words.COUNTS)
_MENTIONS = (
    Terminal("date", rf"(?:{_DATE})(?!\w)", "3 May 2026", "2026-05-03"),
    Terminal("game", rf"{titles.GAME}|(?<![^\n#])(?i:{'|'.join(GAMES)})(?={_END})", "Five Stones"),
    Terminal("size", spelling.SIZE, "13x13"),
    Terminal("round", r"(?i:round|rd\.?)[ #]++[0-9]{1,3}(?:\.[0-9]{1,3})?\b", "round 2"),
    Terminal("heading", rf"{any_of(words.GAME_HEADINGS)}[ #:]*+(?:[0-9]++\b|{_COUNTS})", "Game 2"),
    Terminal("count", rf"(?:[2-6]|{_COUNTS})[ -]?{any_of(words.PLAYERS)}", "three players"),
    sign(rf"{any_of(words.USUAL_RULES)}|{any_of(words.BEFORE_DATE)}(?= (?:{_DATE}))"),
    word("rule", *words.RULES.values()),
)
prose = Terminal("prose", rf"(?:(?!{_BREAK})[^\s*{{\ufeff])++|[*{{]", "any other word")
pause = sign(rf"(?:{_BREAK}|[_=~#{QUOTES}])++|\*(?= )|{any_of(words.VERSUS, ['and'])}")
phrase_end = sign(rf"(?={_BREAK}|{LINE_END}|[{{{QUOTES}]|(?i:and|at|on|in)\b|{_DATE})")
more = Terminal("more", "(?:)")  # words that follow a name, and may say anything of its bearer

starts = word("starts", words.MOVES_FIRST, words.STARTS)
rating = sign(r"(?i:elo |rating )?[0-9]{3,4}\b(?![-./])")
has_colour = sign(any_of(words.HAS_COLOUR))
opener = Phrase("opener", name + starts + phrase_end)
colour_is = Phrase("person", side + sign("(?i:is|was) (?![a-z])") + name + phrase_end)
about_player = Run(has_colour, side, starts, rating, sign(r"(?i:stones)\b")) + sign("(?=[,;)])")
other_words = Run(*_MENTIONS, prose, sign(rf"(?![(),;]){_BREAK}"))
in_brackets = DelimitedList(about_player | other_words, sign("[,;]"))
# In `Ann v Bob (Ann went first)` the brackets are not about Bob.
brackets = (
    sign(r"\(")
    + ~(~starts + ~has_colour + name + (starts | has_colour))
    + in_brackets
    + sign(r"\)")
)
person = Phrase(
    "person",
    side + sign(r"\(") + ~(starts | has_colour) + name + Opt(comma + in_brackets) + sign(r"\)")
    | name + (brackets[1, ...] | Opt((has_colour | colon | dash) + side + Opt(brackets))),
)
versus = Phrase(
    "versus", person + (sign(rf"{any_of(words.VERSUS)}\.?") + person)[1, ...] + (phrase_end | more)
)
seated = (person + phrase_end).add_condition(lambda found: titles.is_seated(found[0]))
_STALEMATE = any_of(words.RULES["Stalemate"])
switch = Terminal(
    "switch",
    rf"(?:{any_of(words.WITHOUT)} {_STALEMATE}|{_STALEMATE} (?:is |was )?(?i:on|off))"
    rf"(?={_BREAK}|{_END})",
    "no stalemate rule",
)

assign = sign(rf'"? *+(?:[:=]|[,;](?! )|[|\t]|\.\.++|{DASH} |(?="))[\t"]*+')
_VALUE_END = (
    rf'[^\S\n]*+(?:[\t ,;|"_]|\*\*)*+(?:\r?{LINE_END}|\{{)'
    rf"|_*+(?:[,;|/\t]|  | {any_of(words.VERSUS)}\.? | {DASH} | (?={_SIDE}))[\t *]*+"
    rf"(?:\w++(?: \w++)? ?[:=](?![0-9]{{2}})|(?i:round) [0-9]|{_SIDE}(?:[,;\t]| {DASH} ))"
)
value = Terminal("value", rf"(?:(?!{_VALUE_END}){IN_LINE})++", "any text")
full_name = Terminal(
    "name",
    rf"(?:(?!{_VALUE_END}| ?[(\[*|;\t]| {DASH}+ |,(?! (?![a-z]){LETTER})| [0½]{_END}"
    rf"| {any_of(words.VERSUS)}\.? | ?[\u2190-\u2bff\U0001f000-\U0001faff]){IN_LINE})++",
)
player_field = Phrase(
    "person",
    side
    + Opt(brackets)
    + assign
    + Opt(full_name + brackets[...] + Opt(comma + side + line_end))
    + (
        sign(f"(?=(?<= )(?:{_SIDE}|{any_of(words.VERSUS)}|[ \\w]*+:)|{_VALUE_END}|- \\w++:)") | more
    ),
)
players_field = Phrase(
    "versus",
    sign(any_of(words.FIELDS["Players"]))
    + assign
    + DelimitedList(person, sign(rf"[,;/&|\t]|(?i:and|und)\b|{any_of(words.VERSUS)}\.?"), min=2)
    + (phrase_end | more),
)
position_field = Phrase(
    "position",
    sign(any_of(words.POSITION))
    + assign
    + Terminal("value", rf"(?={_SIDE}|(?i:to move)){IN_LINE}*?(?=[^\w\n-]*+{LINE_END})"),
)
key = word("key", *_FIELD_NAMES)
field = Phrase("field", key + assign + Opt(value)).add_condition(
    lambda found: titles.is_field(found[0])
)
stated = FollowedBy((side | word("", words.POSITION) | key) + (assign | sign(r"\("))) + (
    position_field | player_field | players_field | field
)
said = switch | versus | opener | colour_is | seated
title = Phrase(
    "title",
    (pause | comment | stated | switch | Run(*_MENTIONS) | said | Run(*_MENTIONS, prose)).copy()[
        1, ...
    ],
)
fields = FollowedBy(Opt(pause) + stated) + title

# A table's heading names its columns.

columns = Run(
    sign(rf"[,;|/\t*{QUOTES}]|{DASH}(?= )|(?<=\w)['’]s|(?<=[a-z] )[12]\b"),
    Terminal("player", _SIDE + _BRACKETS),
    Terminal("column", rf"{any_of(*words.COLUMNS.values())}(?:\.| ?#)?|#", "Turn", "Notes"),
    player,
)


def _is_heading(found: ParseResults) -> bool:
    """Unknown words are names only if they head all the players' columns, and stand in cells."""
    heading = found[0]
    players = heading.texts("player")
    names = [each for each in players if not re.search(rf"\b{_SIDE}", each)]
    has_cells = bool(re.search(r"[;|\t]|,\S|   ", heading.text))
    if names:
        are_names = len(names) == len(players) > 1 and not any(map(str.islower, names))
        return are_names and (has_cells or len(heading.parts) > len(names))
    return len(players) > 1 or (not players and has_cells and len(heading.parts) > 1)


_ABOVE_A_ROW = rf".*+\n(?:[\W_]*\n)?.{{0,60}}?(?<![A-WYZa-wyz]){POINT}"
table_heading = Phrase(
    "table_heading", sign(rf"(?![0-9]|.*?:)(?={_ABOVE_A_ROW})") + columns + line_end
).add_condition(_is_heading)

# Lines that say nothing of the game.

divider = Terminal(
    "divider",
    rf"(?![*?]{_END}|[#;] )(?:[^\w\n\ufeff\[\]{{}}()!?$\x00-\x08\x0e-\x19\x1b]|_)++{LINE_END}",
    "-----",
)
signature = Terminal("signature", r"(?<![^\n])-- (?=\r?\n)", "-- ")
greeting = Terminal(
    "greeting", rf"{any_of(words.GREETINGS)}(?: {_NAME}| (?i:mr|mrs|ms) \w++)?[,.:!]*+{_END}", "Hi,"
)
sign_off = Terminal(
    "sign_off",
    rf"{any_of(words.SIGN_OFFS)}[,.!]*+(?:(?: |{_END}\s++)(?![a-z]|{titles.GAME}){_NAME}\.?)?{_END}"
    rf"|{any_of(words.SENT_FROM)}(?: \w++){{1,4}}{_END}",
    "Thanks, Ann",
)
page = Terminal("sign_off", rf"(?i:page) [0-9]++(?: of [0-9]++)?{_END}", "Page 1")
diagram = Terminal("diagram", rf"{_GRID}|{any_of(words.FINAL_POSITION)}:?{_END}", "6 . R B . . .")
tag = Terminal("tag", spelling.TAG, '[Game "Five Stones"]')
text = Terminal("title", f"{IN_LINE}++")  # too long for anybody's title, so all of it is prose
is_short = sign(f"(?!{IN_LINE}{{2000}})")

line = Phrase(
    "line",
    MatchFirst(
        [
            *(tag, sure_row, signature, divider),
            is_short
            + (
                diagram
                | page
                | table_heading
                | fields
                | row
                | claim_row
                | greeting
                | sign_off
                | title
            ),
            *(row, text),
        ]
    ),
)


def line_at(sheet: str, at: int) -> Token | None:
    """The line that starts at this offset. A tag is a line of its own, and so is what follows."""
    found = line.read(sheet, at)
    return found and found.parts[0]


@cache
def cells(delimiter: str) -> Phrase:
    """A row of a table, as a spreadsheet saves it."""
    one = Terminal("cell", rf'"(?:[^"]|""){{0,2000}}+"|[^{delimiter}\n\ufeff]*+')
    return Phrase("cells", DelimitedList(one, sign(f"[{delimiter}]")) + sign(LINE_END))


@lru_cache(maxsize=256)
def statements_in(claim: str, with_player: bool) -> tuple[Token, ...]:
    """What a claim says of the game's end. `with_player` lets it start as `Winner: Ann` does."""
    found = (result_value if with_player else result_words).read(" ".join(claim.split()), 0)
    return found.parts if found else ()
