"""A fast reader for plainly well-formed records, in front of the grammar. It is compiled.

Plain means: one simple tag a line, then numbers, turns and a result with spaces between them.
The scanner never explains anything. What it is not sure of, it leaves to the grammar.
"""

from stonecli.fastpath.headers import Headers
from stonecli.fastpath.plain import CUT_SHORT, NOT_PLAIN, PLAIN
from stonecli.rules import packed
from stonecli.rules.codes import MAX_PLAYERS, MAX_SIDE, NO_CELL, PLACE, REPLACE, STRIDE
from stonecli.rules.turns import COLUMNS, Point

NO_RESULT, OPEN_RESULT, DRAWN = range(3)  # a win is 8 * the number of scores + the winner
MOST_TURNS = 2048
MOST_BYTES = 65536
LONGEST_HEADER = 4096

NEWLINE, RETURN, SPACE, STAR, PLUS, DASH, DOT, ZERO, ONE, QUERY, BRACKET, X = b"\n\r *+-.01?[x"
# For each byte: the cell of its column in row 0, if it is a column letter.
COLUMN_CELLS = [
    Point(COLUMNS.index(letter), 0).cell - STRIDE if letter in COLUMNS else NO_CELL
    for letter in (bytes([byte]).upper().decode("latin-1") for byte in range(256))
]
DIGITS = [byte - 48 if 48 <= byte <= 57 else -1 for byte in range(256)]
IN_VALUE = [byte >= 32 and byte not in b'"\\]' for byte in range(256)]


class Scanner:
    def __init__(self) -> None:
        self.headers = Headers()
        self.loaded = b""
        self.whole = False
        self.load(b"", True)
        # What scan() found, when it says PLAIN:
        self.header = self.headers.root
        self.value_starts = [0] * 64  # headers.MOST_TAGS
        self.value_ends = [0] * 64
        self.count = 0
        self.turns = [0] * 2048  # packed
        self.numbers = [0] * 2048  # written before the turn, or 0
        self.in_twos = True  # whether every number counts the turns before it in twos
        self.result = NO_RESULT
        self.blank_lines = 0  # before the record
        self.lines = 0  # from the start of the scan to `end`
        self.end = 0

    def load(self, data: bytes, whole: bool) -> None:
        # Scanning stops at the last line break, so no loop within a line needs a bounds check.
        if data is not self.loaded or whole != self.whole:
            self.loaded = data
            self.whole = whole
            self.data = data + b"\n" if whole and not data.endswith(b"\n") else data
            self.text = self.data
            self.size = self.data.rfind(b"\n") + 1

    def scan(self, start: int) -> int:
        """Reads the record at this offset, which is the start of a line."""
        self.lines = 0
        position = self._skip_blank_lines(start)
        self.blank_lines = self.lines
        if position >= self.size:
            return CUT_SHORT
        moves = self._match_header(position)
        if moves < 0:
            if self.headers.learn(self.data, position):
                moves = self._match_header(position)
            if moves < 0:
                return NOT_PLAIN if self.size - position > LONGEST_HEADER else CUT_SHORT
        status = self._scan_moves(moves)
        return NOT_PLAIN if status == PLAIN and self.end - start > MOST_BYTES else status

    def value(self, ordinal: int) -> bytes:
        """The value of the tag at this place in `header.free_keys`."""
        return self.data[self.value_starts[ordinal] : self.value_ends[ordinal]]

    def _match_header(self, position: int) -> int:
        """Where the moves start, or -1 for a block of tags that is not in the tree."""
        text = self.text
        data = self.data
        lines = 0
        values = 0
        step = self.headers.root.after
        while step is not None:
            end = position + len(step.fixed)
            if end >= self.size or not data.startswith(step.fixed, position):
                step = step.sibling
            elif not step.is_last:
                self.value_starts[values] = end
                while IN_VALUE[text[end]]:
                    end += 1
                self.value_ends[values] = position = end
                values += 1
                lines += step.lines
                step = step.after
            elif text[end] > SPACE and text[end] != BRACKET:
                self.header = step
                self.lines += lines + step.lines
                return end
            else:
                step = step.sibling
        return -1

    def _scan_moves(self, position: int) -> int:
        text = self.text
        count = 0
        number = 0
        turns, numbers = self.turns, self.numbers
        self.result = NO_RESULT
        self.in_twos = True
        while True:
            byte = text[position]
            first = COLUMN_CELLS[byte]
            if first:
                kind = PLACE
                if byte == X and COLUMN_CELLS[text[position + 1]]:
                    kind = REPLACE
                    position += 1
                    first = COLUMN_CELLS[text[position]]
                second = NO_CELL
                while True:  # once for each stone
                    row = DIGITS[text[position + 1]]
                    if row <= 0:
                        return NOT_PLAIN
                    units = DIGITS[text[position + 2]]
                    row = row * 10 + units if units >= 0 else row
                    position += 3 if units >= 0 else 2
                    if row > MAX_SIDE:
                        return NOT_PLAIN
                    if second:
                        second += row * STRIDE
                        break
                    first += row * STRIDE
                    if text[position] != PLUS:
                        break
                    position += 1
                    second = COLUMN_CELLS[text[position]]
                    if not second:
                        return NOT_PLAIN
                if count == MOST_TURNS:
                    return NOT_PLAIN
                turns[count] = packed.pack(kind, first, second)
                numbers[count] = number
                count += 1
                number = 0
                if text[position] == SPACE:
                    position += 1
                elif text[position] > SPACE:
                    return NOT_PLAIN
            elif byte == SPACE:
                position += 1
            elif byte < SPACE:
                start = position
                position = self._skip_blank_lines(position)
                if position == start:
                    return NOT_PLAIN
                if position >= self.size or text[position] == BRACKET or self._restarts(position):
                    status = self._finish(count, position)
                    return NOT_PLAIN if number and status == PLAIN else status
            elif number:
                return NOT_PLAIN
            else:
                start = position
                while DIGITS[text[position]] >= 0 and number < MOST_TURNS:
                    number = number * 10 + DIGITS[text[position]]
                    position += 1
                if text[position] != DOT or byte == ZERO or not number:
                    return self._scan_result(count, start)
                if count != 2 * number - 2:
                    if number == 1:
                        return NOT_PLAIN
                    self.in_twos = False
                position += 2 if text[position + 1] == SPACE else 1

    def _scan_result(self, count: int, position: int) -> int:
        text = self.text
        closes = text[position] != QUERY  # which is a result only if nothing follows it
        if text[position] == STAR or text[position] == QUERY:
            self.result = OPEN_RESULT if closes else NO_RESULT
            position += 1
        elif self.data.startswith(b"1/2-1/2", position):
            self.result = DRAWN
            position += 7
        else:
            scores = 0
            winner = 0
            while True:
                scores += 1
                if text[position] == ONE and not winner:
                    winner = scores
                elif text[position] != ZERO:
                    return NOT_PLAIN
                position += 1
                if text[position] != DASH:
                    break
                position += 1
            if not (winner and 2 <= scores <= MAX_PLAYERS):
                return NOT_PLAIN
            self.result = 8 * scores + winner
        end = self._skip_blank_lines(position)
        if end == position:
            return NOT_PLAIN
        if end >= self.size or text[end] == BRACKET or self._restarts(end):
            return self._finish(count, end)
        if closes and COLUMN_CELLS[text[end]] and DIGITS[text[end + 1]] >= 0:
            return self._finish(count, end)
        return NOT_PLAIN

    def _finish(self, count: int, end: int) -> int:
        if end >= self.size and not self.whole:
            return CUT_SHORT
        self.count = count
        self.end = end
        return PLAIN if count else NOT_PLAIN

    def _restarts(self, position: int) -> bool:
        """Whether this line plainly starts again at `1.`"""
        text = self.text
        if text[position] != ONE or text[position + 1] != DOT:
            return False
        return COLUMN_CELLS[text[position + (3 if text[position + 2] == SPACE else 2)]] != NO_CELL

    def _skip_blank_lines(self, position: int) -> int:
        """Moves to the start of the next line with text, unless there is text on this one."""
        text = self.text
        probe = position
        while probe < self.size:
            if text[probe] == NEWLINE:
                self.lines += 1
                position = probe + 1
            elif text[probe] != SPACE and (text[probe] != RETURN or text[probe + 1] != NEWLINE):
                break
            probe += 1
        return position
