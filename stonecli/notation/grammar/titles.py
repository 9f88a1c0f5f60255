"""The grammar of a title: a line of fields and phrases about the game, among words of prose."""

from pyparsing import DelimitedList, Opt

from stonecli.notation import spelling, titles
from stonecli.notation import vocabulary as words
from stonecli.notation.grammar.claims import claim, colon, comma, dash
from stonecli.notation.grammar.elements import OneOf, Phrase, Run, Terminal, sign, word
from stonecli.notation.grammar.people import SIDE, key, name, side, versus
from stonecli.notation.grammar.rows import comment, line_end
from stonecli.notation.spelling import DASH, END, IN_LINE, LETTER, LINE_END, QUOTES
from stonecli.notation.vocabulary import any_of
from stonecli.rules.variants import GAMES

_BREAK = rf"(?:[,;:|/\t()\[\]!?]|\.(?!\w)|(?<!\w){DASH}|{DASH}(?!\w))"  # between phrases

# What may be mentioned anywhere in a title.

_MONTH = any_of(words.MONTHS)
_ANY_MONTH = rf"(?!{any_of(words.GAME_HEADINGS)}){LETTER}{{3,12}}+"  # in any language
_DAY = r"[0-3]?[0-9](?:st|nd|rd|th|\.)?"
_YEAR = "[12][0-9]{3}"
_DATES = (
    rf"{_YEAR}[-./][0-9]{{1,2}}[-./][0-9]{{1,2}}",
    r"[0-9]{1,2}[-./] ?[0-9]{1,2}[-./] ?[0-9]{2}(?:[0-9]{2})?",
    rf"{_DAY} (?:of |de )?(?:{_ANY_MONTH}\.?,? (?:de )?{_YEAR}|{_MONTH})",
    rf"{_MONTH}\.? (?:{_YEAR}|{_DAY}(?:,? {_YEAR})?)",
)
_COUNTS = any_of(words.COUNTS)

date = Terminal("date", rf"(?:{'|'.join(_DATES)})(?!\w)", "3 May 2026", "2026-05-03")
game = Terminal("game", rf"{titles.GAME}|(?<![^\n])(?i:{'|'.join(GAMES)})(?={END})", "Five Stones")
size = Terminal("size", spelling.SIZE, "13x13")
round_ = Terminal("round", r"(?i:round|rd\.?)[ #]++[0-9]{1,3}(?:\.[0-9]{1,3})?\b", "round 2")
heading = Terminal(
    "heading", rf"{any_of(words.GAME_HEADINGS)}[ #:]*+(?:[0-9]++\b|{_COUNTS})", "Game 2"
)
count = Terminal("count", rf"(?:[2-6]|{_COUNTS})[ -]?{any_of(words.PLAYERS)}", "three players")
harmless = sign(rf"{any_of(words.USUAL_RULES)}|{any_of(words.BEFORE_DATE)}(?= [0-9])")
rule = word("rule", *words.RULES.values())
mention = OneOf(date, game, size, round_, heading, count, harmless, rule)
prose = Terminal("prose", rf"(?:(?!{_BREAK})[^\s*{{\ufeff])++|[*{{]", "club")

# Phrases about the players. Each starts after a break or a mention, and runs to the next.

phrase_end = sign(
    rf"(?={_BREAK}|{LINE_END}|[{{{QUOTES}]|(?i:and|at|on|in)\b|[0-9]++[./ -][0-9A-Z]..)"
)
more = Terminal("more", "(?:)")  # words that follow a name, and may say anything of its bearer
starts = word("starts", words.MOVES_FIRST, words.STARTS)
has_colour = sign(any_of(words.HAS_COLOUR), "is")
rating = sign(r"(?i:elo |rating )?[0-9]{3,4}\b(?![-./])", "1500")
left, right = sign(r"\(", "("), sign(r"\)", ")")

about_player = Run(has_colour, side, starts, rating, sign(r"(?i:stones)\b")) + sign("(?=[,;)])")
about_anything = Run(mention, prose, sign(rf"(?![(),;]){_BREAK}"))
in_brackets = Phrase("", DelimitedList(about_player | about_anything, sign("[,;]", ",")))
bare_name = ~(starts | has_colour) + name
# In `Ann v Bob (Ann went first)` the brackets are not about Bob.
brackets = Phrase("", left + ~(bare_name + (starts | has_colour)) + in_brackets + right, r"\(")

person = Phrase(
    "person",
    side + left + bare_name + Opt(comma + in_brackets) + right
    | name + (brackets[1, ...] | Opt((has_colour | colon | dash) + side + Opt(brackets))),
)
opponents = Phrase(
    "opponents",
    person + (versus + person)[1, ...] + (phrase_end | more),
    rf".{{0,99}}? {versus.pattern}",
)
opener = Phrase("opener", name + starts + phrase_end, rf".{{0,99}}? {starts.pattern}")
seated = Phrase(
    "",
    Phrase("person", side + sign("(?i:is|was) (?![a-z])", "is") + name) + phrase_end
    | person + phrase_end,
    rf".{{0,99}}?(?:\(|\b{SIDE})",
    check=lambda phrase: titles.is_seated(phrase.parts[0]),
)
_STALEMATE = any_of(words.RULES["Stalemate"])
switch = Terminal(
    "switch",
    rf"(?:{any_of(words.WITHOUT)} {_STALEMATE}|{_STALEMATE} (?:is |was )?(?i:on|off))"
    rf"(?={_BREAK}|{END})",
    "no stalemate rule",
)

# Fields. A value runs to the end of its line, or to the next field.

_ASSIGN = rf'"? *+(?:[:=]|[,;](?! )|[|\t]|\.\.++|{DASH} |(?="))'
_NEXT_FIELD = (
    rf"_*+(?:[,;|/\t]|  | {versus.pattern} | {DASH} | (?={SIDE} ?[:=]))[\t *]*+"
    rf"(?:\w++(?: \w++)? ?[:=](?![0-9]{{2}})|(?i:round) [0-9]|{SIDE}(?:[,;\t]| {DASH} ))"
)
_VALUE_END = rf'(?:[^\S\n]|[,;|"_]|\*\*)*+(?:{LINE_END}|\{{)| [#;] |{_NEXT_FIELD}'
_NAME_END = (
    rf" ?[(<\[*|;\t\u2190-\u2bff\U0001f000-\U0001faff]| {DASH}+ |,(?! (?![a-z]){LETTER})"
    rf"| [0½]{END}| {versus.pattern} "
)

assign = sign(rf'{_ASSIGN}[\t"]*+', ":")
value = Terminal("value", rf"(?:(?!{_VALUE_END}){IN_LINE})++", "any text")
full_name = Terminal("name", rf"(?:(?!{_NAME_END}|{_VALUE_END}){IN_LINE})++", "Lee, Ann")
field_end = sign(rf"(?=[^\w\n(\[*\u2190-\U0001faff]*+(?:{LINE_END}|\{{|[\w *]++[:=,;\t-]\W*+\w)|_)")
player_field = Phrase(
    "person",
    side
    + Opt(brackets)
    + assign
    + Opt(full_name + brackets[...] + Opt(comma + side + line_end))
    + (field_end | more),
    SIDE,
)
players_field = Phrase(
    "opponents",
    sign(any_of(words.FIELDS["Players"]), "Players")
    + assign
    + DelimitedList(person, versus | sign(rf"[,;/&|\t]|{any_of(words.AND)}"), min=2)
    + (phrase_end | more),
    any_of(words.FIELDS["Players"]),
)
position = Terminal(
    "value", rf"(?={SIDE}|(?i:to move)){IN_LINE}*?(?=[^\w\n-]*+{LINE_END})", "to move: Red"
)
position_field = Phrase(
    "position", sign(any_of(words.POSITION), "Position") + assign + position, any_of(words.POSITION)
)
other_field = Phrase("field", key + assign + Opt(value), check=titles.is_field)
field = OneOf(
    *(position_field, player_field, players_field, other_field),
    ahead=rf"[\w .]{{1,30}}?(?: ?\([^()\n]*+\))?(?:\*\*)?{_ASSIGN}",
)

# A result may end a sentence, or be one of several: `That made five, so Ann won`.
last_words = Phrase("", claim, rf"(?<=[.!] )|(?<=[.!] \*\*)|{any_of(words.THEN)}")
pause = sign(rf"(?:{_BREAK}|[_=~#{QUOTES}])++|\*(?= )|{versus.pattern}|(?i:and)\b")
phrases = Run(
    *(pause, comment, field, switch, mention, last_words, opponents, opener, seated),
    Run(mention, prose),
)
title = Phrase("title", phrases)
fields = Phrase("title", Opt(pause) + field + Opt(phrases), rf"(?![#;]).{{0,50}}?{_ASSIGN}")
