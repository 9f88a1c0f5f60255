"""What SGF's properties mean in a record. The reader and the writer share these tables."""

from functools import cache

from stonecli.formats.dates import NO_DATE

GOMOKU_NUMBER = 4  # as GM gives it

MOVES = frozenset(("B", "W"))
SETUP = frozenset(("AB", "AW", "AE"))
TO_MOVE = "PL"
SEATS = "BW"  # the players' colours in order, unless W moves first on an empty board
COLOURS = {"B": "Black", "W": "White"}
MARKUP = frozenset(("CR", "MA", "SQ", "TR", "SL", "DD", "VW", "TB", "TW", "L", "M"))  # of points
COMMENTS = ("C", "N")
MARKS = {"!": "TE[1]", "!!": "TE[2]", "?": "BM[1]", "??": "BM[2]", "!?": "IT[]", "?!": "DO[]"}
TERMINATIONS = {"R": "resignation", "T": "time", "F": "forfeit"}  # by the letter in `RE[B+R]`
OTHER_TAGS = "TAGS"  # our own property: a line `Name "value"` for each tag that SGF lacks
# How we start a game, and one in the standard dialect.
START = "(;FF[4]CA[UTF-8]"
STANDARD_START = f"{START}GM[{GOMOKU_NUMBER}]"

# What programs keep for themselves, and says nothing about the game.
BOOKKEEPING = frozenset(("HASH", "ROT", "FF", "CA", "AP", "ST", TO_MOVE, "MN", "TV", "DBNM"))
# PenteDB imports no game without a date and two ratings, so these values stand for none.
PENTE_DB_BLANKS = {"DT": NO_DATE, "WR": "0", "BR": "0"}

_GAME_TAGS = {
    "GN": "Name",
    "EV": "Event",
    "PC": "Site",
    "RO": "Round",
    "SC": "Section",
    "DT": "Date",
    "TM": "TimeControl",
    "OT": "Overtime",
    "ON": "OpeningName",
    "SO": "Source",
    "AN": "Annotator",
    "US": "EnteredBy",
    "CP": "Copyright",
}
_PLAYER_TAGS = {
    "P{colour}": "Player{number}",
    "{colour}R": "Player {number} Rating",
    "{colour}T": "Player {number} Team",
}


@cache
def tag_names(colours: str) -> dict[str, str]:
    """The tag for each property that describes a game. `colours` are the players', in order."""
    return _GAME_TAGS | {
        name.format(colour=colour): tag.format(number=number)
        for name, tag in _PLAYER_TAGS.items()
        for number, colour in enumerate(colours, 1)
    }


RULES = frozenset(("GM", "SZ", "RU", OTHER_TAGS))  # needed before the first move is read
HEADER = RULES | {"RE", "GC", *tag_names("BW")}
