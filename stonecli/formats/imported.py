"""What the readers of other programs' formats share."""

import re
from typing import NamedTuple

from stonecli import limits
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.header import apply_header
from stonecli.notation.mistakes import MIXED_FORMATS, SGF_START
from stonecli.notation.record import Record, Tag
from stonecli.problems import Problem
from stonecli.rules.turns import Point
from stonecli.rules.variants import GAMES, Options

# A game is looked for again in the next larger window if it runs to the end of this one.
WINDOWS = (2048, 65536, limits.RECORD_BYTES)
TOO_LONG = f"this record is longer than {limits.RECORD_BYTES // limits.MB} MB"
TOO_MANY_TURNS = f"this record has more than {limits.TURNS:,} turns"
TEXT_OUTSIDE = "text outside the games"

# Where `cat` has put games of any format among the text that a reader passes over.
GAME_START = re.compile(
    rf'(?m)^[ \xef\xbb\xbf]{{0,3}}(?:\[\w[\w ]{{0,40}} "'
    rf"|1\. ?[A-Za-z]\d|Piskvorky \d+x|{SGF_START})"
)

_OVERLAP = 4096  # longer than any match that `skip_to` looks for
_NOT_IN_WORDS = bytes(byte for byte in range(256) if not bytes([byte]).isalnum())


class Imported(Record):
    """A record from another format. `unkept` names what the file said that a record cannot.

    Each entry is a phrase, perhaps with a colon and a detail: `SGF properties:LB`.
    """

    def __init__(self, line: int, column: int = 1, source: str = "") -> None:
        super().__init__()
        self.line = self.source_line = line
        self.source_column = column
        self.source = source
        self.unkept: set[str] = set()


def over_limit(line: int, column: int, why: str, flags: Options) -> Record:
    return _unread(Problem("limit", why, line, column), flags)


def in_another_format(line: int, flags: Options) -> Record:
    return _unread(Problem("syntax", MIXED_FORMATS, line, 1), flags)


def _unread(problem: Problem, flags: Options) -> Record:
    record = Imported(problem.line or 1)
    record.problems.append(problem)
    return apply_header(record, flags)


def not_refereed(game: Tag, hint: str | None = None) -> Problem:
    message = f"this is a game of {game.value}, which stones does not referee"
    return game.problem("unknown-game", message, hint)


def window(feed: ReadBuffer, size: int) -> tuple[bytes, bool]:
    """The next bytes, wherever lines end, and whether they are the last."""
    feed.fill(size + 1)
    return feed.data[feed.position : feed.position + size], len(feed.data) - feed.position <= size


class Passed(NamedTuple):
    words: bool
    game_line: int | None  # where a game starts among them


def skip_to(feed: ReadBuffer, start: re.Pattern[bytes], *clues: bytes) -> Passed:
    """Moves to the next match, or to the end.

    Every match holds one of the clues, which are many times quicker to look for.
    """
    passed_words, game_line = False, None
    size = 256
    while True:
        data, last = window(feed, size)
        likely = any(clue[0] in data and clue in data for clue in clues)
        found = start.search(data) if likely else None
        if found and (last or found.end() < len(data)):
            count = found.start()
        else:
            found = None
            count = len(data) if last else max(len(data) - _OVERLAP, 0)
            count -= data[count - 1 : count + 1] == b"\r\n"
        passed_words = passed_words or bool(data[:count].translate(None, _NOT_IN_WORDS))
        if passed_words and game_line is None and any(clue in data for clue in b'".y'):
            text = with_line_feeds(data[:count].decode("latin-1"))
            if game := GAME_START.search(text):
                game_line = feed.line + text.count("\n", 0, game.start())
        feed.advance(count)
        if found or last:
            return Passed(passed_words, game_line)
        size = min(size * 16, limits.MB)


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def from_top(column: int, row: int, height: int) -> Point:
    """The point at these distances from the top left corner."""
    return Point(column, height - 1 - row)


def five_in_a_row(rule: str) -> str | None:
    """The title of the game that a five-in-a-row program means by this rule or league."""
    word = rule.strip().lower()
    if word == "4" or re.search(r"renju|\brif\b|yamaguchi|taraguchi|soosyrv|連珠|连珠", word):
        return "Renju"
    if word in ("8", "9") or re.match(r"caro(?![a-z])", word):
        return "Caro"
    if word == "1" or re.fullmatch(r"standard[\W\d_]*(?:gomoku)?|exact(?:ly)?\W*(?:5|five)", word):
        return GAMES["gomoku"].title
    return None


UNREFEREED_RULES = ("Renju", "Caro")
RULE_HINT = "--game freestyle judges it as plain five in a row"
