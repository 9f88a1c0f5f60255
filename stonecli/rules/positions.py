"""Telling positions apart by Zobrist hashing, and counting how often each has stood."""

from stonecli.rules import codes
from stonecli.rules.arrays import filled


def _random_keys(count: int) -> list[int]:
    """The same 64-bit numbers in every process, by Marsaglia's xorshift with Vigna's multiplier."""
    keys = []
    state, multiplier, word = 2002, 0x2545F4914F6CDD1D, 0xFFFFFFFFFFFFFFFF
    for _ in range(count):
        state ^= (state << 13) & word
        state ^= state >> 7
        state ^= (state << 17) & word
        keys.append(state * multiplier & word)
    return keys


# One key for each player on each cell, at cell * PLAYER_SLOTS + player.
KEYS = _random_keys(codes.CELLS * codes.PLAYER_SLOTS)


class PositionCounter:
    """A stack of position keys that can say how often a key is in it.

    Nearly every game needs only the array. The dict keeps a very long game from being quadratic.
    """

    def __init__(self) -> None:
        self._first = filled(codes.FIRST_POSITIONS, 0)
        self._later: dict[int, int] = {}
        self._size = 0

    def clear(self) -> None:
        self._size = 0
        if self._later:
            self._later.clear()

    def push(self, key: int) -> None:
        if self._size < codes.FIRST_POSITIONS:
            self._first[self._size] = key
        else:
            self._later[key] = self._later.get(key, 0) + 1
        self._size += 1

    def pop(self, key: int) -> None:
        """Removes the key that was pushed last, which must be this one."""
        self._size -= 1
        if self._size >= codes.FIRST_POSITIONS:
            self._later[key] -= 1

    def count(self, key: int) -> int:
        times = self._later.get(key, 0) if self._size > codes.FIRST_POSITIONS else 0
        for index in range(min(self._size, codes.FIRST_POSITIONS)):
            times += self._first[index] == key
        return times
