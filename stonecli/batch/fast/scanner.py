"""Finds the tags, turns and result of a plain record in its bytes. It is compiled.

It takes the spellings that `notation/spelling.py` calls plain, with spaces, line breaks and
annotations between them. Scanning stops at the input's last line break, so no loop within a line
checks its bounds.
"""

from stonecli import decoding
from stonecli.batch.fast import comments, scanning, titles
from stonecli.batch.fast.headers import HeaderTree, TagBlock
from stonecli.batch.fast.plain import plain_record
from stonecli.notation.heritage import Heritage
from stonecli.notation.record import Record
from stonecli.notation.results import DRAW, result_for
from stonecli.rules import codes, packed
from stonecli.rules.arrays import filled
from stonecli.rules.turns import COLUMNS, Point
from stonecli.rules.variants import Options

_UNKNOWN_RESULT = b"?"
_P1 = Point.named("P1").cell
_WINS = [
    result_for(winner, players).encode()
    for players in range(2, codes.MAX_PLAYERS + 1)
    for winner in range(1, players + 1)
]
_RESULTS = [*_WINS[:2], b"*", DRAW.encode(), _UNKNOWN_RESULT, *_WINS[2:]]  # the commonest first


def _bottom_cells() -> list[int]:
    cells = filled(scanning.BYTE_VALUES, codes.NO_CELL)
    for column, letter in enumerate(COLUMNS):
        cells[ord(letter)] = cells[ord(letter.lower())] = Point(column, 0).cell
    cells[ord("I")] = cells[ord("i")] = Point(0, 0).cell + codes.MAX_SIDE  # a wall on every board
    return cells


# Two tables with an entry for each byte: the lowest cell of the column that it names, if any; and
# whether it may stand in a tag's value.
_BOTTOM_CELL = _bottom_cells()
_IN_VALUE = [byte >= ord(" ") and byte not in b'"\\]' for byte in range(scanning.BYTE_VALUES)]


class Scanner:
    """Give it bytes with `load`. When `scan` says PLAIN, its fields describe that record."""

    def __init__(self) -> None:
        self._headers = HeaderTree()
        self._loaded = b""
        self._is_whole = False
        self._shape: bytes | None = None  # of the titles that were last looked at, which start here
        self._shaped_at = scanning.NOWHERE
        self.load(b"", True)
        self.heritage: Heritage | None = None  # of the file that it is in

        self.start = 0
        self.end = 0
        self.blank_lines = 0  # from `start` to the record's first line
        self.lines = 0  # from `start` to `end`
        self.block = TagBlock([])
        self._header = 0  # where its tags or moves start
        self._titles_start = 0  # the same, unless it has titles
        self.title_shape: bytes | None = None
        self._value_starts = filled(scanning.MOST_TAGS, 0)
        self._value_ends = filled(scanning.MOST_TAGS, 0)
        self.word_count = 0
        # As they are written: packed turns, and OPEN, CLOSE or CAPTURE_SIGN.
        self.words = filled(scanning.MOST_WORDS, codes.NO_TURN)
        # The move number before each turn, or 0. One that continues its round, `2...`, is negative.
        self.numbers = filled(scanning.MOST_WORDS, 0)
        self.result = b""  # as it is written after the moves
        self.has_doubtful_rows = False  # their layout may show a turn or a game to end early
        self.has_line_comment = False
        self._annotations = 0
        self._depth = 0  # of open variations
        self._words_above = 0  # the line at hand
        self._long_lines = 0  # with more than two words
        self._first_width = self._last_width = 0  # of the lines, in words
        self._is_uneven = False  # a line differs from the first, and is not a shorter last one
        self._has_gap = False  # among the moves: a line that may have no turn

    def load(self, data: bytes, is_whole: bool) -> None:
        """Sets the bytes to scan. `is_whole` says that no more will follow them."""
        if data is self._loaded and is_whole == self._is_whole:
            return
        self._loaded, self._shaped_at = data, scanning.NOWHERE
        self._is_whole = is_whole
        self._data = data + b"\n" if is_whole and not data.endswith(b"\n") else data
        self._text = self._data  # when compiled, a pointer to it
        self._size = self._data.rfind(b"\n") + 1
        self._is_all_utf8 = data.isascii() or decoding.is_utf8(self._data[: self._size])

    def scan(self, start: int) -> int:
        """Reads the record at this offset, which starts a line: PLAIN, NOT_PLAIN or CUT_SHORT."""
        self.start = start
        self.lines = 0
        header = self._skip_blank_lines(start)
        self.blank_lines = self.lines
        self._titles_start, self.title_shape = header, None
        if self._may_be_title(header):
            header, lines = self._pass_titles(header, True)
            if header == scanning.NOWHERE:
                return scanning.NOT_PLAIN
            self.lines = self.blank_lines = self.blank_lines + lines
            self.title_shape = self._shape
        self._header = header
        if header >= self._size:
            return scanning.CUT_SHORT
        moves = self._scan_header(header)
        if moves == scanning.NOWHERE and self._headers.learn(self._data, header):
            moves = self._scan_header(header)
        if moves != scanning.NOWHERE:
            return self._scan_moves(moves)
        if self._size - header > scanning.MOST_HEADER_BYTES:
            return scanning.NOT_PLAIN
        return scanning.CUT_SHORT

    def source(self) -> bytes:
        """The record's text, with the blank lines around it."""
        return self._text[self.start : self.end]

    def record(self, first_line: int, flags: Options) -> Record:
        """The record that the grammar would read from that text."""
        data = self.source()
        text = data.decode() if self.is_utf8() else decoding.decode(data)
        if self._annotations or self.title_shape is not None:
            from stonecli.batch.fast.annotated import annotated_record  # slow to import

            above = self._text[self.start : self._header].decode()
            record = annotated_record(text, len(above), first_line, flags, self.heritage)
        else:
            record = plain_record(text, first_line, flags, self.heritage)
        if not self.is_utf8():
            record.problems = (
                decoding.problems_with(data, first_line, record.players) or record.problems
            )
        return record

    def titles(self) -> bytes:
        """The lines above the record's tags or moves."""
        return self._text[self._titles_start : self._header]

    def is_utf8(self) -> bool:
        """Whether the record's values can be used as they are."""
        return self._is_all_utf8 or decoding.is_utf8(self.source())

    def value(self, index: int) -> bytes:
        """The value of the tag at this index of `block.free_keys`."""
        return self._text[self._value_starts[index] : self._value_ends[index]]

    def _scan_header(self, position: int) -> int:
        """Returns where the moves start, or NOWHERE if the block of tags is not in the tree."""
        text = self._text
        data = self._data
        lines = 0
        values = 0
        node = self._headers.root.child
        while node is not None:
            end = position + len(node.fixed)
            if end >= self._size or not data.startswith(node.fixed, position):
                node = node.sibling
            elif node.block is None:
                position = end
                while _IN_VALUE[text[position]]:
                    position += 1
                self._value_starts[values] = end
                self._value_ends[values] = position
                values += 1
                lines += node.lines
                node = node.child
            elif (text[end] > ord(" ") and text[end] != ord("[")) or self._starts_moves(end):
                self.block = node.block
                self.lines += lines + node.lines
                return end
            else:  # this record has more tags than that block
                node = node.sibling
        return scanning.NOWHERE

    def _scan_moves(self, position: int) -> int:
        text = self._text
        count = 0
        number = 0  # one that has been read, and waits for its turn
        self.result = b""
        self._annotations = self._depth = self._words_above = self._long_lines = 0
        self._first_width = self._last_width = 0
        self._has_gap = self._is_uneven = self.has_line_comment = False
        if _may_head_table(text, position) or (text[position] == ord("{") and not self.block.keys):
            return scanning.NOT_PLAIN
        while count < scanning.MOST_WORDS - 1:  # which leaves room for a turn and its capture sign
            byte = text[position]
            if _BOTTOM_CELL[byte]:
                turn, position = _read_turn(text, position)
                if turn == codes.NO_TURN:
                    break
                self.words[count] = turn
                self.numbers[count] = number
                count += 1
                number = 0
                if text[position] == ord(" "):
                    position += 1
                elif text[position] == ord(","):
                    position = self._skip_comma(count, position)
                    if position == scanning.NOWHERE:
                        break
                elif text[position] > ord(" "):
                    count, position = self._scan_capture_sign(count, position)
                    if not comments.ends_turn(text, position):
                        break
            elif byte == ord(" "):
                position += 1
            elif byte < ord(" "):
                line, line_end = self.lines, position
                position = self._skip_blank_lines(position)
                if position == line_end:  # it is some other control character
                    break
                is_comment = position < self._size and text[position] == ord("#")
                is_titled = is_comment and self._starts_titles(position, line)
                if is_titled or (
                    self._starts_record(position) and (count or not self._starts_moves(position))
                ):
                    status = self._finish(count, position)
                    is_lone = count == 1 and not self.numbers[0]  # above `1.` it is prose
                    is_odd = number or (is_lone and (is_titled or self._starts_moves(position)))
                    return scanning.NOT_PLAIN if is_odd and status == scanning.PLAIN else status
                if _may_head_table(text, position):
                    break
                self._end_line(count)
                self._has_gap |= self.lines > line + 1
            elif number:
                break
            elif _is_digit(byte):
                number, position = _read_number(text, position)
                if not number:
                    return self._scan_result(count, position)
                if number == 1 and count and self.words[count - 1] != scanning.OPEN:
                    break
                self._annotations += number < 0
            elif byte == ord("*") or _is_lone_query(text, position):
                return self._scan_result(count, position)
            else:
                count, position = self._scan_annotation(count, position)
                if position == scanning.NOWHERE or position == self._size:
                    return self._give_up(position)
        return scanning.NOT_PLAIN

    def _skip_comma(self, count: int, position: int) -> int:
        """The offset after a comma that follows a turn, or NOWHERE if it is not plain."""
        text = self._text
        position = _skip_space(text, position + 1)
        self._annotations += 1
        if _starts_turn(text, position):
            return position
        # A lone stone and a comma could be a field with no value.
        has_company = self.numbers[count - 1] or count - self._words_above > 1
        is_end = text[position] < ord(" ") or _read_number(text, position)[0] > 0
        return position if has_company and is_end else scanning.NOWHERE

    def _scan_capture_sign(self, count: int, position: int) -> tuple[int, int]:
        """Passes any `*` or `x` after a turn. Gives the count of words, and the next offset."""
        if self._text[position] != ord("*") and self._text[position] != ord("x"):
            return count, position
        self._annotations += 1
        self.words[count] = scanning.CAPTURE_SIGN
        return count + 1, position + 1

    def _scan_annotation(self, count: int, position: int) -> tuple[int, int]:
        """Passes a comment, mark or bracket. Gives the count of words, and the next offset."""
        text = self._text
        byte = text[position]
        self._has_gap |= comments.starts_line(text, position)
        if _starts_comment(byte):
            return count, self._skip_comment(position)
        self._annotations += 1
        if count == 0 or self.words[count - 1] == scanning.OPEN:  # the others must follow a move
            return count, scanning.NOWHERE
        if byte == ord("(") and self._depth < scanning.MOST_DEPTH:
            self._depth += 1
            self.words[count] = scanning.OPEN
        elif byte == ord(")") and self._depth:
            self._depth -= 1
            self.words[count] = scanning.CLOSE
        else:
            return count, comments.end_of_mark(text, position)
        return count + 1, position + 1

    def _skip_comment(self, position: int) -> int:
        """The offset after a comment: NOWHERE if it is not plain, or the size if it is open."""
        self._annotations += 1
        if self._text[position] != ord("{"):
            self.has_line_comment = True
            return comments.end_of_line_comment(self._text, position)
        end, lines = comments.end_of_comment(self._text, position, self._size)
        self.lines += lines
        self._has_gap |= lines > 0
        return end

    def _give_up(self, position: int) -> int:
        may_go_on = position == self._size and not self._is_whole
        return scanning.CUT_SHORT if may_go_on else scanning.NOT_PLAIN

    def _scan_result(self, count: int, start: int) -> int:
        text = self._text
        if count == 0 or text[start - 1] > ord(" "):
            return scanning.NOT_PLAIN
        end = start
        while text[end] > ord(" "):
            end += 1
        for result in _RESULTS:  # quicker than making a bytes object to look up
            if len(result) == end - start and self._data.startswith(result, start):
                self.result = result
                break
        else:
            return scanning.NOT_PLAIN
        is_definite = self.result is not _UNKNOWN_RESULT
        while is_definite and _starts_comment(text[_skip_space(text, end)]):
            if text[start] == ord("*") and text[_skip_space(text, end)] == ord("#"):
                return scanning.NOT_PLAIN  # `* #1` may be an item of a list
            end = self._skip_comment(_skip_space(text, end))
            if end == scanning.NOWHERE or end == self._size:
                return self._give_up(end)
        line = self.lines
        following = self._skip_blank_lines(end)
        if following == end:
            return scanning.NOT_PLAIN
        # After a definite result, a bare stone starts the next game too.
        if self._starts_record(following) or (is_definite and _has_only_turns(text, following)):
            return self._finish(count, following)
        if (is_definite or text[following] == ord("#")) and self._starts_titles(following, line):
            return self._finish(count, following)
        return scanning.NOT_PLAIN

    def _finish(self, count: int, end: int) -> int:
        if end >= self._size and not self._is_whole:
            return scanning.CUT_SHORT
        if self._may_be_title(end) and self._pass_titles(end, True)[0] >= self._size:
            return self._give_up(self._size)
        if count == 0 or self._depth or end - self.start > scanning.MOST_RECORD_BYTES:
            return scanning.NOT_PLAIN
        if self._annotations > scanning.MOST_ANNOTATIONS:
            return scanning.NOT_PLAIN
        self._end_line(count)
        is_doubtful = self._has_gap or self._is_uneven or self._long_lines > 1
        self.has_doubtful_rows = is_doubtful and not self.numbers[0]
        self.word_count = count
        self.end = end
        return scanning.PLAIN if self.title_shape is None or self.is_utf8() else scanning.NOT_PLAIN

    def _end_line(self, count: int) -> None:
        width = count - self._words_above
        self._long_lines += width > 2
        if not self._first_width:
            self._first_width = width
        elif width:
            self._is_uneven |= width > self._first_width or self._last_width < self._first_width
        self._last_width = width or self._last_width
        self._words_above = count

    def _starts_record(self, line: int) -> bool:
        """Whether the line at this offset has a tag or a game's first move, or is past the end."""
        return line >= self._size or self._text[line] == ord("[") or self._starts_moves(line)

    def _may_be_title(self, line: int) -> bool:
        if line >= self._size:
            return False
        byte = self._text[line]
        is_letter = byte >= scanning.FIRST_NOT_ASCII or _BOTTOM_CELL[byte] != codes.NO_CELL
        is_rule = (byte == ord("=") or byte == ord("-")) and self._text[line + 1] == byte
        return byte == ord("#") or is_rule or (is_letter and not _starts_turn(self._text, line))

    def _starts_titles(self, line: int, line_above: int) -> bool:
        """Whether the next game's titles may start here, below text on the line of that count."""
        is_parted = self.lines > line_above + 1
        return self._may_be_title(line) and self._pass_titles(line, is_parted)[0] >= 0

    def _pass_titles(self, start: int, is_parted: bool) -> tuple[int, int]:
        """The offset after plain titles, or NOWHERE, or the size if they go on; and their lines.

        Titles that are not parted from the game above must touch the one below.
        """
        position, lines_above, count = start, self.lines, 0
        while self._may_be_title(position) and count < scanning.MOST_TITLES:
            position = self._skip_blank_lines(self._data.index(b"\n", position))
            count += 1
        lines, self.lines = self.lines - lines_above, lines_above
        if position >= self._size:
            return self._size, lines
        above_tags = self._text[position] == ord("[")
        if not ((above_tags or self._starts_moves(position)) and (is_parted or lines == count)):
            return scanning.NOWHERE, lines
        if position - start > scanning.MOST_TITLE_BYTES:
            return scanning.NOWHERE, lines
        if self._shaped_at != start:
            self._shaped_at = start
            self._shape = titles.shape_of(self._text[start:position], above_tags)
        return scanning.NOWHERE if self._shape is None else position, lines

    def _starts_moves(self, line: int) -> bool:
        """Whether the line at this offset starts with `1.` and a stone, which may be padded."""
        if line >= self._size:
            return False
        text = self._text
        line = _skip_spaces(text, line)
        if text[line] != ord("1") or text[line + 1] != ord("."):
            return False
        return _starts_point(text, _skip_spaces(text, line + 2))

    def _skip_blank_lines(self, position: int) -> int:
        """Returns the start of the next line with text, or `position` if this line has more."""
        text = self._text
        ahead = position
        while ahead < self._size:
            byte = text[ahead]
            if byte == ord("\n"):
                self.lines += 1
                position = ahead + 1
            elif byte != ord(" ") and not (byte == ord("\r") and text[ahead + 1] == ord("\n")):
                break
            ahead += 1
        return position


def _read_turn(text: bytes, position: int) -> tuple[int, int]:
    """Reads `K10`, `c3+d4` or `xc3` as a packed turn, or NO_TURN, and the offset after it."""
    kind = codes.PLACE
    if text[position] == ord("x") and _BOTTOM_CELL[text[position + 1]]:
        kind = codes.REPLACE
        position += 1
    first, position = _read_point(text, position)
    if first == codes.NO_CELL:
        return codes.NO_TURN, position
    if text[position] != ord("+"):
        return first if kind == codes.PLACE else packed.pack(kind, first, codes.NO_CELL), position
    second, position = _read_point(text, position + 1)
    return packed.pack(kind, first, second) if second != codes.NO_CELL else codes.NO_TURN, position


def _read_point(text: bytes, position: int) -> tuple[int, int]:
    """Reads a point of the largest board as its cell, or NO_CELL, and the offset after it."""
    bottom = _BOTTOM_CELL[text[position]]
    if bottom == codes.NO_CELL or not ord("1") <= text[position + 1] <= ord("9"):
        return codes.NO_CELL, position
    row = text[position + 1] - ord("0")
    position += 2
    if _is_digit(text[position]):
        row = row * 10 + text[position] - ord("0")
        position += 1
    if row > codes.MAX_SIDE:
        return codes.NO_CELL, position
    return bottom + (row - 1) * codes.UP, position


def _read_number(text: bytes, start: int) -> tuple[int, int]:
    """Reads `12.` as 12 and `12...` as -12, with the offset after it; or gives 0 and `start`."""
    number = 0
    position = start
    while _is_digit(text[position]) and number < scanning.MOST_WORDS:
        number = number * 10 + text[position] - ord("0")
        position += 1
    if number == 0 or text[start] == ord("0") or text[position] != ord("."):
        return 0, start
    if text[position + 1] == ord(".") and text[position + 2] == ord("."):
        return -number, position + 3
    return number, _skip_space(text, position + 1)


def _starts_point(text: bytes, position: int) -> bool:
    return _BOTTOM_CELL[text[position]] != codes.NO_CELL and _is_digit(text[position + 1])


def _starts_turn(text: bytes, position: int) -> bool:
    is_replacement = text[position] == ord("x") and _starts_point(text, position + 1)
    return is_replacement or _starts_point(text, position)


def _may_head_table(text: bytes, position: int) -> bool:
    """Whether a line starts like `P1 P2`, which may be two seats and not two stones."""
    first, position = _read_point(text, _skip_spaces(text, position))
    if first != _P1:
        return False
    while text[position] == ord(" ") or text[position] == ord("*") or text[position] == ord(","):
        position += 1
    if _BOTTOM_CELL[text[position]] != _P1:
        return False
    return _read_point(text, position)[0] < _P1 + codes.MAX_PLAYERS * codes.UP


def _has_only_turns(text: bytes, position: int) -> bool:
    """Whether a line starts with a stone, and up to any `{` has nothing that could be prose."""
    if not _starts_point(text, position) or _may_head_table(text, position):
        return False
    while text[position] >= ord(" ") and text[position] != ord("{"):
        byte = text[position]
        is_letter = byte > ord("9") and byte != ord("x")
        if is_letter and not _starts_point(text, position):
            return False
        if byte == ord("*") and text[position + 1] > ord(" "):
            return False
        position += 1
    return True


def _starts_comment(byte: int) -> bool:
    return byte == ord("{") or byte == ord(";") or byte == ord("#")


def _is_lone_query(text: bytes, position: int) -> bool:
    """Whether a `?` stands by itself here, as a result does and a mark seldom."""
    if text[position] != ord("?") or text[position + 1] > ord(" "):
        return False
    return text[position - 1] <= ord(" ")


def _skip_space(text: bytes, position: int) -> int:
    return position + 1 if text[position] == ord(" ") else position


def _skip_spaces(text: bytes, position: int) -> int:
    while text[position] == ord(" "):
        position += 1
    return position


def _is_digit(byte: int) -> bool:
    return ord("0") <= byte <= ord("9")
