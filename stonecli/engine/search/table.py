"""The transposition table, and the only code that packs or unpacks its entries.

An entry is one 64-bit word, whose fields constants.py lays out.
"""

from array import array

from stonecli.engine.search import constants


def _field(entry: int, at: int, bits: int) -> int:
    return (entry >> at) & ((1 << bits) - 1)


def _with_field(entry: int, at: int, bits: int, value: int) -> int:
    change = _field(entry, at, bits) ^ value
    return entry ^ (change << at)


class TranspositionTable:
    """Remembers results by hash key. A newer key takes the slot of an older one."""

    def __init__(self, size_bits: int) -> None:
        slots = 1 << size_bits
        self._words = array("Q", [0]) * (2 * slots)  # a slot is a key and then its entry
        self._slot_mask = slots - 1

    def probe_proof(self, key: int, widening: int) -> tuple[int, int, int]:
        """The hash move, the turns proved, and the most that failed at this widening; else 0s."""
        entry = self._probe(key)
        failed_at = constants.FAILED_AT + widening * constants.TURNS_BITS
        return (
            _field(entry, constants.MOVE_AT, constants.MOVE_BITS),
            _field(entry, constants.PROVED_AT, constants.TURNS_BITS),
            _field(entry, failed_at, constants.TURNS_BITS),
        )

    def store_proof(self, key: int, move: int, turns: int) -> None:
        """Notes a proof of so many turns, which begins with this move."""
        entry = _with_field(self._probe(key), constants.MOVE_AT, constants.MOVE_BITS, move)
        self._store(key, _with_field(entry, constants.PROVED_AT, constants.TURNS_BITS, turns))

    def store_failure(self, key: int, move: int, turns: int, widening: int) -> None:
        """Notes that no proof of so many turns was found at this widening, or so at a narrower."""
        entry = self._probe(key)
        for step in range(widening + 1):
            failed_at = constants.FAILED_AT + step * constants.TURNS_BITS
            if _field(entry, failed_at, constants.TURNS_BITS) < turns:
                entry = _with_field(entry, failed_at, constants.TURNS_BITS, turns)
        # A longer proof keeps its own move.
        if _field(entry, constants.PROVED_AT, constants.TURNS_BITS) == 0:
            entry = _with_field(entry, constants.MOVE_AT, constants.MOVE_BITS, move)
        self._store(key, entry)

    def probe_score(self, key: int) -> tuple[int, int, int, int]:
        """The hash move, the depth searched, the kind of bound and the score.

        An unknown key has no move, and is neither kind of bound.
        """
        entry = self._probe(key)
        return (
            _field(entry, constants.MOVE_AT, constants.MOVE_BITS),
            _field(entry, constants.DEPTH_AT, constants.DEPTH_BITS) - constants.QUIESCENCE_PLIES,
            _field(entry, constants.BOUND_AT, constants.BOUND_BITS),
            _field(entry, constants.SCORE_AT, constants.SCORE_BITS) - constants.WON,
        )

    def store_score(self, key: int, move: int, depth: int, bound: int, score: int) -> None:
        """Notes what `probe_score` is to return."""
        # A field cannot be negative.
        depth += constants.QUIESCENCE_PLIES
        score += constants.WON
        entry = _with_field(0, constants.MOVE_AT, constants.MOVE_BITS, move)
        entry = _with_field(entry, constants.DEPTH_AT, constants.DEPTH_BITS, depth)
        entry = _with_field(entry, constants.BOUND_AT, constants.BOUND_BITS, bound)
        self._store(key, _with_field(entry, constants.SCORE_AT, constants.SCORE_BITS, score))

    def _probe(self, key: int) -> int:
        index = 2 * (key & self._slot_mask)
        return self._words[index + 1] if self._words[index] == key else 0

    def _store(self, key: int, entry: int) -> None:
        index = 2 * (key & self._slot_mask)
        self._words[index] = key
        self._words[index + 1] = entry
