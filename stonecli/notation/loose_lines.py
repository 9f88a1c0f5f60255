"""Shares the comments and prose that stand between two games, mostly by the blank lines."""

import re

from stonecli.notation import spelling, titles
from stonecli.notation.lines import Prose
from stonecli.notation.outline import Word
from stonecli.notation.tags import NAME_KEYS, POSITION_KEY

_NEW_GAME = r"(?i)\W*+(?:(?:game|match)\W*+(?:\d+|one|two|three)\b|.*\s(?:vs?\.?|versus)\s)"
_ENDING = r"(?i:result|resign\w*|forfeit\w*|wins?|won|drawn?|[01] ?- ?[01]|1/2)"
_LONGEST_HEADER = 9  # lines that are searched for the players' names


class GameSeen:
    """What has been seen of a game, as far as it bears on the lines below it."""

    def __init__(self) -> None:
        self.has_moves = self.has_result = self.has_claim_above = False
        self.field_keys: set[str] = set()

    @property
    def is_past_header(self) -> bool:
        return self.has_moves or self.has_result


def names_given(lines: list[Word]) -> int:
    """How many sides the last few lines name. One alone may be a mistyped turn: `Red: oops`."""
    return len(
        NAME_KEYS.intersection(key for line in lines[-_LONGEST_HEADER:] for key in line.keys)
    )


def has_blank_line(lines: list[Word]) -> bool:
    """Whether a blank line stands above any of the last few lines."""
    return any(line.after_blank_line for line in lines[-_LONGEST_HEADER:])


def announce_game(lines: list[Word]) -> bool:
    """Whether the lines surely head a game, so that even unnumbered moves below them start one."""
    others = (line for line in lines if not line.keys & NAME_KEYS)
    return names_given(lines) > 1 or any(map(_is_heading, others))


def start_of_next_game(game: GameSeen, lines: list[Word], first_word: Word) -> int:
    """The offset of the first line that goes with the next game, which has this word."""
    words = [*lines, first_word]
    last_blank = max((at for at, word in enumerate(words) if word.after_blank_line), default=0)
    is_parted = False  # from the game above
    for index, line in enumerate(lines):
        is_parted |= line.after_blank_line
        if _heads_next_game(game, line, is_parted, touches_next=index >= last_blank):
            return line.start
    return first_word.start


def _heads_next_game(game: GameSeen, line: Word, is_parted: bool, touches_next: bool) -> bool:
    is_nearer_next = is_parted or touches_next
    if line.kind is Prose.CLAIM:  # whoever put one game's result above it will do so again
        return is_nearer_next if game.has_claim_above else line.after_blank_line and touches_next
    if not isinstance(line.kind, Prose):
        return is_nearer_next
    if POSITION_KEY in game.field_keys and not game.is_past_header:
        return is_parted
    if _is_heading(line) or not game.is_past_header:
        return True
    if line.kind is not Prose.TITLE:
        return is_nearer_next or bool(line.keys & game.field_keys)
    if is_parted:
        return touches_next or not re.match(rf"(?:\w+ )?{_ENDING}\b", line.text)
    speaks_of_play = re.search(rf"\b(?:{spelling.LIKE_A_STONE}|{_ENDING})\b", line.text)
    return game.has_result or (touches_next and len(line.text.split()) > 1 and not speaks_of_play)


def _is_heading(line: Word) -> bool:
    """Whether a line is of a kind that stands only above a game."""
    if line.kind is Prose.FIELDS:
        return bool(line.keys & (NAME_KEYS | {"game"}))
    if line.kind is not Prose.TITLE or re.search(rf"\b{_ENDING}\b", line.text):
        return False
    return bool(re.match(_NEW_GAME, line.text) or titles.games_named(line.text)[0])
