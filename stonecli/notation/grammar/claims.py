"""The grammar of a result in words: `Ann wins on time`, `Bob lost to Ann`, `draw agreed`."""

from pyparsing import Opt

from stonecli.notation import vocabulary as words
from stonecli.notation.grammar.elements import OneOf, Phrase, Run, Terminal, sign, word
from stonecli.notation.grammar.people import player, versus
from stonecli.notation.spelling import COUNT, DASH, END, LINE_END, POINT, SCORE, SCORES
from stonecli.notation.vocabulary import any_of

colon, dash, comma = sign("[:=]", ":"), sign(DASH, "-"), sign(f"[,;/]|{DASH}", ",")

scores = Terminal("scores", SCORES, "1-0", "0-1-0", "1/2-1/2")
score = Terminal("score", rf"{SCORE}(?![\w/]|\.\d)", "1", "½")
wins, loses = word("wins", words.WINS), word("loses", words.LOSES)
beats, winner_is = word("beats", words.BEATS), word("winner_is", words.WINNER_IS)
drawn, unfinished = word("drawn", words.DRAWN), word("unfinished", words.UNFINISHED)
in_a_row = word("in_a_row", words.IN_A_ROW)

award = Phrase("award", winner_is + Opt(colon | dash) + player + Opt(wins), winner_is.pattern)
feat = Phrase(
    "feat",
    player
    + (
        (wins | loses | sign("(?i:has|have) ", "has") + (wins | loses))
        + Opt((versus | sign("to ", "to")) + player)
        | beats + Opt(player)
        | scores + player
        | Opt(colon) + score + Opt(comma) + ~sign("(?i:of) ") + player + Opt(colon) + score
    ),
)
statement = OneOf(unfinished, drawn, award, feat, scores, wins, loses, in_a_row)

# After `Red wins` may come how, or one more word. But `Red won the toss` is prose.
_MORE_MOVES = rf"{COUNT}\. ?{POINT}"
_STARTS_HOW = rf"[^\w\s)]|(?<=[01½2] )|{SCORES}|{any_of(words.BEFORE_HOW)}|\S++(?:{END}| [{{;])"
how = Terminal(
    "how",
    rf"(?![^\w\n]*+{_MORE_MOVES}|{POINT})(?={_STARTS_HOW})"
    rf"(?:(?!{_MORE_MOVES})(?::-?\)|[^\n\ufeff{{;()\[])|\([^(){{}}\n]*+\))*+",
    "on time",
    "with five in a row",
)
nothing_more = sign(rf"[ .!]*+(?={LINE_END}|[{{;)\[\t]|{COUNT}\.|{POINT})")
lead_in = sign(rf"(?:{any_of(words.BEFORE_RESULT)}[ ,.:!-]++)*+")

_TELLING = any_of(*words.RESULT_WORDS, words.WINNER_IS, words.UNFINISHED, words.IN_A_ROW)
AHEAD = rf".{{0,120}}?(?<!\w)(?:{_TELLING}|{SCORE}(?!\w))"
claim = Phrase("claim", lead_in + statement + (how | nothing_more), AHEAD)
bracketed_claim = Phrase("claim", sign(r"\(", "(") + claim + sign(r"\)", ")"), r"\((?!resign\))")

# The words of a whole claim, or of a tag such as Result. An unknown one may hide how a game ended.
_HOW = any_of(*words.TERMINATIONS.values(), *words.ENDINGS.values(), words.BEFORE_RESULT)
go_result = Terminal("go_result", r"[BW]\+\w*+", "B+R")
no_winner = word("unfinished", words.NO_WINNER)
tick_box = sign(r"(?:\[ ?\]|☐) ?\w++|\[[xX✓✔]\]|[☒☑]")  # with its choice, if that is not ticked
filler = sign(rf"{any_of(words.FILLERS, words.PLEASANTRIES)}(?! {drawn.pattern})")
known = sign(rf"{_HOW}|[0-9]++(?!\w|{DASH}[0-9])|[^\w?]")
unknown = Terminal("unknown", r"\w++|\?")
claim_words = Run(tick_box, filler, go_result, statement, no_winner, known, unknown)
bare_player = ~(statement | go_result | no_winner | known) + player  # as in `Winner: Ann`
tag_words = Phrase("claim", tick_box[...] + Opt(bare_player) + Opt(claim_words))
