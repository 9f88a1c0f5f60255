"""Splits the commonest layout of moves in bulk, for the scanner when it is not compiled.

Plain Python cannot afford a loop over bytes, but its string methods are C.
"""

import re
from typing import TYPE_CHECKING

from stonecli.notation.grouping import written_turn
from stonecli.rules.game import cells_of

if TYPE_CHECKING:
    from stonecli.notation.scanner import Scanner

_LONGEST = 2048  # bytes, and so far fewer turns than the scanner has room for
_UP_TO_RESULT = re.compile(rb"[ .+0-9A-Za-z\r\n]*(?<=[ \n])(?=[01][-/]|\*)")
_NUMBERS = [b"%d." % number for number in range(1, _LONGEST)]
_NUMBER_BEFORE_TURN = [0 if index % 2 else index // 2 + 1 for index in range(_LONGEST)]


class _PackedTurns(dict[bytes, int]):
    def __missing__(self, word: bytes) -> int:
        if not re.fullmatch(rb"x?[A-Za-z][0-9]{1,2}(?:\+[A-Za-z][0-9]{1,2})?", word):
            raise KeyError(word)
        if len(self) > 10_000:
            self.clear()
        turn = written_turn(word.decode())
        first, second = cells_of(turn)
        self[word] = packed = turn.kind << 22 | first << 11 | second
        return packed


_packed = _PackedTurns().__getitem__


def split_moves(scanner: "Scanner", start: int) -> int:
    """Gives the scanner the turns of `1. a b 2. c d` and returns where their result is, or 0."""
    found = _UP_TO_RESULT.match(scanner.data, start, min(start + _LONGEST, scanner.size))
    if not found:
        return 0
    words = found[0].replace(b"\r\n", b" ").replace(b"\r", b"?").split()
    numbers = words[::3]
    if len(words) % 3 == 1 or numbers != _NUMBERS[: len(numbers)]:
        return 0
    del words[::3]
    try:
        turns = list(map(_packed, words))
    except KeyError:
        return 0
    scanner.count = count = len(turns)
    scanner.turns[:count] = turns
    scanner.numbers[:count] = _NUMBER_BEFORE_TURN[:count]
    scanner.in_twos = True
    scanner.lines += found[0].count(b"\n")
    return found.end()
