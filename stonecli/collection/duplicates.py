"""Recognises a game that repeats an earlier one, even rotated or mirrored. It is compiled."""

from array import array
from zlib import crc32

from stonecli.referee.summary import Summary
from stonecli.rules import codes
from stonecli.rules.arrays import filled
from stonecli.rules.setups import Setup
from stonecli.rules.symmetry import Symmetries, symmetries_of
from stonecli.rules.variants import Rules

# The hash must be the same in every process, which Python's own is not.
_MULTIPLIER = 0x9E3779B97F4A7C15
_LOW_64_BITS = 0xFFFFFFFFFFFFFFFF
_FIRST_SLOTS = 1024  # a power of two


class GameHasher:
    """Hashes the games of one rule set and start, so that a game and its images share a hash."""

    def __init__(self, rules: Rules, start: Setup | None) -> None:
        self._symmetries = symmetries_of(rules.width, rules.height)
        self._seed = crc32(f"{rules.id} {rules.width} {rules.height} {rules.players}".encode())
        self._candidates = filled(codes.SYMMETRIES, 0)
        ways = list(range(self._symmetries.count))
        if start:
            start_hash, ways = least_image(rules, start)
            self._seed ^= start_hash
        # The symmetries that give the least image of the start. The turns choose among them.
        self._ways = filled(codes.SYMMETRIES, 0)
        self._way_count = len(ways)
        for place, way in enumerate(ways):
            self._ways[place] = way

    def hash_of(self, summary: Summary) -> tuple[int, int]:
        """The hash of the game's least image, which is never 0, and the symmetry that gives it."""
        symmetries = self._symmetries
        least = self._least_symmetry(summary)
        key = self._seed * _MULTIPLIER & _LOW_64_BITS
        for index in range(summary.turn_count):
            key += symmetries.turn_image(summary.turns[index], least)
            key = key * _MULTIPLIER & _LOW_64_BITS
            key ^= key >> 32
        return key or 1, least

    def _least_symmetry(self, summary: Summary) -> int:
        """The first symmetry whose image of the game sorts lowest. A few turns usually decide."""
        symmetries, candidates = self._symmetries, self._candidates
        count = self._way_count
        for place in range(count):
            candidates[place] = self._ways[place]
        for index in range(summary.turn_count):
            kept = 0
            lowest = 0
            for place in range(count):
                image = symmetries.turn_image(summary.turns[index], candidates[place])
                if place == 0 or image < lowest:
                    lowest, kept = image, 0
                if image == lowest:
                    candidates[kept] = candidates[place]
                    kept += 1
            count = kept
            if count == 1:
                break
        return candidates[0]


class DuplicateTable:
    """The hashes met so far, in an open-addressed table that is far smaller than a set.

    Distinct games are indexed from 0 in the order they came, if `keeps_indexes` asks for that.
    """

    def __init__(self, keeps_indexes: bool) -> None:
        self._keeps_indexes = keeps_indexes
        self.distinct = 0
        self.exact_repeats = 0
        self.turned_repeats = 0
        # After add() has met a repeat: the game that it repeats, and whether it is turned from it.
        self.original = 0
        self.is_turned = False
        self._allocate(_FIRST_SLOTS)

    def add(self, key: int, symmetry: int) -> bool:
        """Enters what `GameHasher.hash_of` said of a game. Returns whether the game is new."""
        slot = self._slot_for(key)
        if self._keys[slot] == 0:
            self._store(slot, key, symmetry, self.distinct)
            self.distinct += 1
            if self.distinct * 4 > self._slots * 3:
                self._grow()
            return True
        self.original = self._indexes[slot] if self._keeps_indexes else 0
        self.is_turned = self._symmetries[slot] != symmetry
        if self.is_turned:
            self.turned_repeats += 1
        else:
            self.exact_repeats += 1
        return False

    def _slot_for(self, key: int) -> int:
        """The slot that holds this key, or else the empty one where it belongs."""
        last = self._slots - 1  # all ones, so `& last` is a quick `% self._slots`
        slot = key & last
        while self._keys[slot] != 0 and self._keys[slot] != key:
            slot = (slot + 1) & last
        return slot

    def _store(self, slot: int, key: int, symmetry: int, index: int) -> None:
        self._keys[slot] = key
        self._symmetries[slot] = symmetry
        if self._keeps_indexes:
            self._indexes[slot] = index

    def _allocate(self, slots: int) -> None:
        self._slots = slots
        self._keys = array("Q", [0]) * slots
        self._symmetries = array("B", [0]) * slots
        self._indexes = array("I", [0]) * (slots if self._keeps_indexes else 0)

    def _grow(self) -> None:
        keys, symmetries, indexes = self._keys, self._symmetries, self._indexes
        self._allocate(self._slots * 2)
        for old in range(len(keys)):
            if keys[old] != 0:
                index = indexes[old] if self._keeps_indexes else 0
                self._store(self._slot_for(keys[old]), keys[old], symmetries[old], index)


def least_image(rules: Rules, start: Setup) -> tuple[int, list[int]]:
    """A 64-bit hash that the position shares with its images, and the symmetries to the least."""
    from hashlib import blake2b  # slow to load, and few collections need it

    symmetries = symmetries_of(rules.width, rules.height)
    images = [_image(start, symmetries, way) for way in range(symmetries.count)]
    least = min(images)
    text = repr((least, start.to_move, start.captured, start.out, start.mid_turn))
    digest = blake2b(text.encode(), digest_size=8).digest()
    return int.from_bytes(digest), [way for way, image in enumerate(images) if image == least]


def _image(start: Setup, symmetries: Symmetries, way: int) -> list[list[int]]:
    """The cells of each player's stones, and then of what each last replaced."""
    replaced = [[point] if point else [] for point in start.last_replaced]
    return [
        sorted(symmetries.cell_image(point.cell, way) for point in points)
        for points in (*start.stones, *replaced)
    ]
