"""The scanner's memory of tag blocks. It is compiled.

Records in a batch share their tags, apart from values that decide nothing: names, dates. So a
block is matched as fixed stretches of bytes with free values between them, along a tree that
grows as new blocks are met. A leaf stands for all the blocks that say the same rules and result.
"""

import re
from typing import Any

from stonecli.notation.record import tag_key
from stonecli.notation.tags import RESULT_KEYS, RULE_KEYS

MOST_TAGS = 64
_MOST_STEPS = 4096
_MOST_SIBLINGS = 48
_FIXED_KEYS = RULE_KEYS | RESULT_KEYS | {"match"}
PLAIN_TAG = rb'\[([A-Za-z][A-Za-z0-9 _\'?]{0,40}) "([^\x00-\x1f"\\\]]*+)"\]'
_BLOCK = re.compile(rb"(?:%b(?: *+\r?\n)++){0,%d}+(?=[0-9A-Za-z])" % (PLAIN_TAG, MOST_TAGS))


class Step:
    """Fixed bytes, then either a free value and the steps after it, or the first move."""

    def __init__(self, fixed: bytes, sibling: "Step | None") -> None:
        self.fixed = fixed
        self.sibling = sibling  # what to try when these bytes are not there
        self.after: Step | None = None
        self.lines = fixed.count(b"\n")
        self.is_last = False
        # In the last step only:
        self.keys: list[str] = []  # of all the block's tags
        self.free_keys: list[str] = []
        self.memo: dict[int, Any] = {}  # for the scanner's caller


class Headers:
    def __init__(self) -> None:
        self.root = Step(b"", None)
        self._steps = 0

    def learn(self, data: bytes, start: int) -> bool:
        """Adds the block at this offset to the tree, if it is plain."""
        block = _BLOCK.match(data, start)
        if not block:
            return False
        found = list(re.compile(PLAIN_TAG).finditer(data, start, block.end()))
        keys = [tag_key(tag[1].decode()) for tag in found]
        if len(set(keys)) < len(keys):
            return False
        if self._steps > _MOST_STEPS:
            self.root, self._steps = Step(b"", None), 0
        step = self.root
        for key, tag in zip(keys, found, strict=True):
            if key not in _FIXED_KEYS:
                step = self._step_after(step, data[start : tag.start(2)])
                start = tag.end(2)
        step = self._step_after(step, data[start : block.end()])
        step.is_last = True
        step.keys = keys
        step.free_keys = [key for key in keys if key not in _FIXED_KEYS]
        return True

    def _step_after(self, parent: Step, fixed: bytes) -> Step:
        step, siblings = parent.after, 0
        while step is not None:
            if step.fixed == fixed:
                return step
            step, siblings = step.sibling, siblings + 1
        self._steps += 1
        parent.after = Step(fixed, parent.after if siblings < _MOST_SIBLINGS else None)
        return parent.after
