"""Leaves the copies out of what `stones find` picks.

Only the command's own process sees every game. So for --unique a consumer hands over each
game that fits as a `PickedGame`, and what is written is settled here.
"""

from collections import Counter

from stonecli.collection.copies import CopyFinder
from stonecli.collection.find import FindChunk
from stonecli.collection.names import Aliases


class CopyFilter:
    """Takes a batch's chunks in order."""

    def __init__(self, aliases: Aliases) -> None:
        self.finder = CopyFinder(aliases)
        self._match_is_broken = False  # a round of the match at hand has been left out

    def settle(self, chunk: FindChunk) -> None:
        """Turns a chunk's picked games into its count, texts and next turns, without the copies."""
        for picked in chunk.picked:
            is_copy = picked.entry is not None and self.finder.is_copy(picked.entry)
            is_alone = self._match_is_broken and picked.text_alone is not None
            self._match_is_broken = is_copy or is_alone
            if is_copy:
                chunk.found -= 1
                continue
            if text := picked.text_alone if is_alone else picked.text:
                chunk.texts.append(text)
            if picked.next_turn:
                rules, turn = picked.next_turn
                chunk.next_turns.setdefault(rules, Counter())[turn] += 1
