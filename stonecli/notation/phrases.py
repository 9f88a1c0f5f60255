"""The terminals that are made of words: players, labels, and results as people say them."""

from stonecli.notation.spelling import (
    CENTRE,
    COUNT,
    DASH,
    FIRST_NUMBER,
    FORFEIT,
    GAP,
    LETTER,
    LIKE_A_STONE,
    LINE_END,
    MARK,
    POINT,
    REPLACE_SIGN,
    REPLACES,
    RESIGNATION,
    SCORES,
    SPACE,
    WORD_END,
)
from stonecli.rules.variants import GAMES

_TURN_START = rf"(?:(?:{REPLACE_SIGN} ?)?{POINT}|{REPLACES}\b|{CENTRE})"

# Players: a side, a name, or both, as in `Ann (Red)`.
COLOURS = tuple(sorted({colour for rules in GAMES.values() for colour in rules.colours}))
COLOUR = f"(?i:{'|'.join(COLOURS)})"
SEAT = rf"(?i:player{SPACE}*+|p)[1-6]"
SIDE = rf"(?:{COLOUR}(?i: player)?|{SEAT}){WORD_END}"
PRONOUNS = ("i", "me", "you", "he", "him", "she", "her", "we", "they", "who")
_NOT_NAMES = (  # other words that stand where a label would
    "and|then|so|has|moves?|turn|round|game|match|event|site|place|venue|room|table|board|group"
    "|section|date|time|size|first|opening|notes?|comments?|captures?|captured|line|result|winner"
)
_NAME_WORD = rf"{LETTER}\w{{0,30}}+(?:['’-]{LETTER}{{2,20}}+)?+"
_FORENAME = rf"(?![a-z])(?:{LETTER}\. ?|(?:Mrs?|Ms|Dr)\. |{_NAME_WORD} )(?![a-z]|{POINT})"
NAME = rf"(?!{POINT}|(?:{LIKE_A_STONE}|(?i:{_NOT_NAMES}))\b)(?:{_FORENAME}){{0,2}}{_NAME_WORD}"
PLAYER = rf"(?:{SIDE}|{NAME})(?: ?\((?!{POINT}){LETTER}[\w ,.'’-]{{0,30}}\))?"

# Labels say whose turn follows: `Red:`, `Ann plays`, `White K10`. A bare one may be any word.
_PLAYS = (
    r"(?i:(?:plays?|played|places?|placed|puts?|moves?|moved)(?::|(?: stones?)?(?: at| on| to)?))"
    rf"(?={GAP}++(?:{_TURN_START}|{FIRST_NUMBER}))"
)
_VERB = rf"(?:{_PLAYS}|{REPLACES}\b|{RESIGNATION})"
LABEL = (
    rf"\(?(?<!\w){PLAYER}\)?(?:\**+{SPACE}*+[:=]|(?={GAP}++{_VERB}))"
    rf"|{SIDE}(?={GAP}++(?:{COUNT}[.:)]{SPACE}*+)?{_TURN_START})"
)
BARE_LABEL = rf"(?:{PLAYER}|\({SIDE}\))(?={GAP}++(?:{_TURN_START}|{SIDE}{GAP}++\w))"

# Results in words. After `Red wins` may come how, but `Red won the toss` is no result.
WINS = "(?i:wins?|won|(?:is|was) the winner|victory)"
LOSES = f"(?i:loses|lost|forfeits|forfeited|ran out of time|timed out|{RESIGNATION})"
BEATS = "(?i:beats?|defeats|defeated)"
WINNER_IS = "(?i:(?:(?:the )?winner|result)(?::| is| was)?|(?:win|victory) (?:for|of|to)|won by)"
DRAWN = "(?i:(?:game |an? |agreed ){0,3}+(?:drawn?|tied?))"
UNFINISHED = (
    "(?i:(?:game )?(?:unfinished|not finished|adjourned|in progress|ongoing)|no (?:result|winner))"
)
OUTCOME = (
    rf"(?:{DRAWN}|{UNFINISHED}|{WINNER_IS}{SPACE}*+(?:{SCORES}|(?!by\b){PLAYER}(?: {WINS})?)"
    rf"|(?:{PLAYER}{SPACE}++(?i:has )?)?(?:{WINS}|{LOSES}|{BEATS} \w++)){WORD_END}"
)
BEFORE_HOW = (
    rf"{SPACE}++(?i:by|with|on|in|at|after|via|against|the game|agreed|here|so|and)\b"
    rf"|{SPACE}*+(?=\()|{SPACE}++(?={SCORES})|{SPACE}*+(?:[,.:!]|{DASH})++"
)
_MORE_MOVES = rf"\W*+(?:[0-9]++\.|{POINT})"
REST_OF_WORDS = r"(?:[^\n{;()\[]++|\([^(){}\n]*+\))"  # up to a comment, a tag or a lone bracket
CLAIM = rf"{OUTCOME}(?:(?!{_MORE_MOVES})(?:{BEFORE_HOW}){REST_OF_WORDS}*+)?"
BRACKETED_CLAIM = rf"\((?!resign\))(?={OUTCOME})[^\n(){{]++\)"  # `(resign)` is a variation

# After a stone: `(captures L10 and M10)`, or in Five Stones `(replaced)`.
CAPTURE_REMARK = (
    rf"\((?:{REPLACE_SIGN}|\*|(?:{LETTER}++ )?(?:{REPLACES}|(?i:capt?|replacement))\b"
    r"[^(){}\n]{0,60}+)\)"
)

# Words that only part or introduce turns. A `;` does if it touches the word before it, and no
# other words than these follow in its cell. Any other `;` starts a comment.
_IN_CELL = (
    rf"(?:(?!;){GAP}|[.:+&)×]|{MARK}|{CAPTURE_REMARK}|{SCORES}"
    rf"|(?:{REPLACE_SIGN} ?)?(?:{POINT})++(?i:x?)\b"
    rf"|[0-9]++|(?:{REPLACES}|{RESIGNATION}|{WINS}|(?i:and|turn|move|place))\b"
    rf"|{SIDE}|(?:(?![a-z]){_NAME_WORD} )?{_NAME_WORD}(?=[:;]| {WINS}| {RESIGNATION}))"
)
SEMICOLON = rf"(?<=[^\s(]);(?={_IN_CELL}*+(?:;|{LINE_END}|(?<=[^;] )[{{(](?<!; .)))"
_BULLET = rf"(?<!\S)(?<!\S )\*(?={SPACE}++(?!{RESIGNATION}|{FORFEIT})(?:{LETTER}|{COUNT}[.)]))"
SPACER = (
    rf"{SEMICOLON}|{DASH}(?=>|{SPACE}*+[\w×(*`])|{_BULLET}|\*\*++"
    rf"|{_PLAYS}|(?i:and|then|so)(?={SPACE}++{LETTER})"
)
