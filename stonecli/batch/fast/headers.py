"""Remembers the blocks of tags that the scanner has met, to recognise them again. It is compiled.

The records of a batch share their tags, apart from free values, which decide nothing: names,
dates. So a block is stored as the fixed stretches of bytes between its free values. Blocks that
start alike share those stretches, which makes a tree:

    [Game "Pente"]\\n[Red "  ->  "]\\n[Result "1-0"]\\n\\n
                             ->  "]\\n[Result "0-1"]\\n\\n
"""

import re

from stonecli.batch.fast import scanning
from stonecli.notation.record import tag_key
from stonecli.notation.spelling import PLAIN_TAG
from stonecli.notation.tags import LOOSE_KEYS, RESULT_KEYS, RULE_KEYS

_MOST_NODES = 4096
_MOST_SIBLINGS = 48
_DECIDING_KEYS = RULE_KEYS | LOOSE_KEYS | RESULT_KEYS | {"match"}
_TAG_LINE = re.compile(PLAIN_TAG.encode() + rb"(?:(?: *+\r?\n)++| *+(?=\[|1\.))")
_NAME, _VALUE = 1, 2  # its groups
_MOVES = re.compile(rb"[A-Za-z0-9]| ++1\.")


class TagBlock:
    """All the blocks of tags that differ only in their free values."""

    def __init__(self, keys: list[str]) -> None:
        self.keys = keys
        # Where no tag names the game, the event may.
        deciding = _DECIDING_KEYS if "game" in keys else _DECIDING_KEYS | {"event"}
        self.free_keys = [key for key in keys if key not in deciding]


class HeaderNode:
    """A fixed stretch of bytes. After it come the moves, or a free value and then a child."""

    def __init__(self, fixed: bytes, sibling: "HeaderNode | None") -> None:
        self.fixed = fixed
        self.lines = fixed.count(b"\n")
        self.sibling = sibling  # what to try when these bytes are not there
        self.child: HeaderNode | None = None
        self.block: TagBlock | None = None  # the block that ends here, if one does


class HeaderTree:
    """The blocks met so far. It forgets some when there are very many."""

    def __init__(self) -> None:
        self.root = HeaderNode(b"", None)
        self._nodes = 0

    def learn(self, data: bytes, start: int) -> bool:
        """Adds the block at this offset, which may be empty. Returns False if it is not plain."""
        tags: list[re.Match[bytes]] = []
        end = start
        while len(tags) < scanning.MOST_TAGS and (found := _TAG_LINE.match(data, end)):
            tags.append(found)
            end = found.end()
        keys = [tag_key(tag[_NAME].decode()) for tag in tags]
        moves_follow = _MOVES.match(data, end) or (keys and data.startswith(b"{", end))
        if not moves_follow or len(set(keys)) < len(keys):
            return False
        if self._nodes > _MOST_NODES:
            self.root, self._nodes = HeaderNode(b"", None), 0
        node, block = self.root, TagBlock(keys)
        for key, tag in zip(keys, tags, strict=True):
            if key in block.free_keys:
                node = self._child_of(node, data[start : tag.start(_VALUE)])
                start = tag.end(_VALUE)
        node = self._child_of(node, data[start:end])
        node.block = node.block or block
        return True

    def _child_of(self, parent: HeaderNode, fixed: bytes) -> HeaderNode:
        """The child with these bytes, which is added if it is new."""
        node, siblings = parent.child, 0
        while node is not None:
            if node.fixed == fixed:
                return node
            node, siblings = node.sibling, siblings + 1
        self._nodes += 1
        parent.child = HeaderNode(fixed, parent.child if siblings < _MOST_SIBLINGS else None)
        return parent.child
