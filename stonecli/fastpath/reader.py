"""What the driver asks of the fast path: to judge plain records, or only to read them."""

from collections.abc import Callable

from stonecli.fastpath import scanning
from stonecli.fastpath.facts import GameFacts
from stonecli.fastpath.referee import FastReferee
from stonecli.fastpath.scanner import Scanner
from stonecli.notation.buffer import ReadBuffer
from stonecli.notation.heritage import NO_HERITAGE
from stonecli.notation.record import Record
from stonecli.rules.variants import Options


class FastPath:
    """Takes games from the front of a buffer. One object serves for buffer after buffer.

    `take_valid`, if given, is offered the facts of plain, valid games. It returns False for a game
    that it wants judged in full.
    """

    def __init__(
        self,
        flags: Options,
        require_finished: bool = False,
        take_valid: Callable[[GameFacts], bool] | None = None,
    ) -> None:
        self._flags = flags
        self._scanner = Scanner()
        self._referee = None
        if take_valid:
            self._referee = FastReferee(self._scanner, flags, require_finished, take_valid)

    def judge_valid_games(self, buffer: ReadBuffer, file: str, games_before: int) -> int:
        """Moves past the games that `take_valid` takes, and returns how many. It reads no input."""
        if self._referee is None or buffer.column != 1:
            return 0
        return self._referee.run(buffer, file, games_before)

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
        buffer.heritage = buffer.heritage or NO_HERITAGE
        return record

    def _scan(self, buffer: ReadBuffer) -> int:
        if buffer.column != 1:
            return scanning.NOT_PLAIN
        self._scanner.load(buffer.data, buffer.exhausted)
        return self._scanner.scan(buffer.position)
