"""What the driver asks of the fast path: to judge plain records, or only to read them."""

from stonecli.batch.fast import scanning
from stonecli.batch.fast.referee import FastReferee, Taker
from stonecli.batch.fast.scanner import Scanner
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.heritage import handed_on
from stonecli.notation.record import Record
from stonecli.referee.three_question import MatchReferee
from stonecli.rules.variants import Options


class FastPath:
    """Takes games from the front of a buffer. One object serves for buffer after buffer."""

    def __init__(
        self, flags: Options, require_finished: bool = False, taker: Taker | None = None
    ) -> None:
        self._flags = flags
        self._scanner = Scanner()
        self._referee = taker and FastReferee(self._scanner, flags, require_finished, taker)

    def judge_valid_games(
        self, buffer: ReadBuffer, file: str, games_before: int, match: MatchReferee
    ) -> int:
        """Moves past the games that the taker takes, and returns how many. It reads no input."""
        if not self._referee or buffer.column != 1:
            return 0
        return self._referee.run(buffer, file, games_before, match)

    def needs_input(self, buffer: ReadBuffer) -> bool:
        """Whether the next record may be plain, but has not all arrived."""
        if buffer.exhausted or len(buffer.data) - buffer.position > scanning.MOST_RECORD_BYTES:
            return False
        return self._scan(buffer) == scanning.CUT_SHORT

    def read_if_plain(self, buffer: ReadBuffer) -> Record | None:
        """The record that the grammar would read next, if it is plain. Otherwise reads nothing."""
        if buffer.at_end or self._scan(buffer) != scanning.PLAIN:
            return None
        scanner = self._scanner
        scanner.heritage = buffer.heritage
        record = scanner.record(buffer.line, self._flags)
        buffer.position = min(scanner.end, len(buffer.data))
        buffer.line += scanner.lines
        buffer.heritage = handed_on(record, buffer.heritage)
        return record

    def _scan(self, buffer: ReadBuffer) -> int:
        if buffer.column != 1 or (buffer.heritage and buffer.heritage.table):
            return scanning.NOT_PLAIN
        self._scanner.load(buffer.data, buffer.exhausted)
        return self._scanner.scan(buffer.position)
