"""SGF's syntax. A tree is `(`, nodes, perhaps more trees, and `)`; a node is `;` and properties.

(;GM[4]PB[Ana];B[hh](;W[ig]C[a comment])(;W[gg]))
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from stonecli.words import quoted

VALUE = r"\[(?:[^\\\]]++|\\.)*+\]"  # a backslash escapes the next character

_NAME = r"[A-Za-z][A-Za-z0-9_]*+"
_TOKEN = re.compile(
    rf"""\s*+ (?:
        (?P<node> ; )
      | (?P<property> (?P<name>{_NAME}) \s*+ (?P<values> {VALUE} (?:\s*+{VALUE})*+ ) )
      | (?P<open> \( ) (?=\s*+;)
      | (?P<close> \) )
        # The others are mistakes.
      | (?P<open_without_node> \( )
      | (?P<unclosed_value> (?:{_NAME}\s*+)? \[ )
      | (?P<stray> . [^\s;()\[]{{0,40}} )
      | \Z
    )""",
    re.VERBOSE | re.DOTALL,
)
_EACH_VALUE = re.compile(VALUE, re.DOTALL)
_ESCAPE = re.compile(r"\\(?:\n|(.))")  # an escaped line break is removed
# A value that lacks its `]` ends with that of the next move: `C[good;W[aa]`.
_SWALLOWED_MOVE = re.compile(r"(?<!\\);\s*+[BW]\[\w{0,6}\]\Z")
_UNCLOSED_VALUE = "this value is never closed with ]"


class Boundary(Enum):
    """What stands between properties."""

    TREE_START = auto()
    NODE_END = auto()
    TREE_END = auto()


class Property(NamedTuple):
    """A property such as `AB[aa][bb]`, with its offset and its length on that line."""

    name: str
    bracketed_values: str
    offset: int
    length: int

    def values(self) -> list[str]:
        """Each value, unescaped."""
        bracketed = _EACH_VALUE.findall(self.bracketed_values)
        return [_ESCAPE.sub(r"\1", one[1:-1]) if "\\" in one else one[1:-1] for one in bracketed]


class SgfSyntaxError(Exception):
    """Text that is not SGF, and its place."""

    def __init__(self, message: str, offset: int, length: int = 1) -> None:
        self.message = message
        self.offset = offset
        self.length = length


def parse(text: str) -> Iterator[Property | Boundary]:
    """The properties and boundaries of one game, in order.

    Raises SgfSyntaxError at the first mistake, once the node that it is in has been ended.
    """
    depth = 0
    in_node = False
    previous_kind = None
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind == "property" and in_node and not _swallows_a_move(token):
            length = len(token["property"].partition("\n")[0])
            yield Property(_short_name(token["name"]), token["values"], token.start(kind), length)
            continue
        if in_node:
            yield Boundary.NODE_END
        in_node = kind == "node" and previous_kind in ("open", "node")
        if kind == "open" and (depth or previous_kind is None):
            depth += 1
            yield Boundary.TREE_START
        elif kind == "close" and depth:
            depth -= 1
            yield Boundary.TREE_END
        elif not in_node and kind not in ("close", None):  # a spare `)` does no harm
            raise _mistake(token, follows_close=previous_kind == "close")
        previous_kind = kind
    if depth:
        raise SgfSyntaxError("this game is never closed with )", offset=0)


def _swallows_a_move(token: re.Match[str]) -> bool:
    return ";" in token["values"] and bool(_SWALLOWED_MOVE.search(token["values"]))


def _short_name(written: str) -> str:
    """Old files spell names out, as in `AddBlack`, and then only the capitals count."""
    if written.isupper() or written.islower() or len(written) <= 2:
        return written.upper()
    return re.sub("[a-z]", "", written)


def _mistake(token: re.Match[str], follows_close: bool) -> SgfSyntaxError:
    kind = token.lastgroup or ""
    word = token[kind].partition("\n")[0][:40]
    if kind == "stray":
        message = (
            f"{quoted(word)} is not a property such as B[hh]; inside a value, ] is written \\]"
        )
    elif kind == "open_without_node":
        message = "a ( must be followed by ; and the properties of a node"
    elif kind == "unclosed_value":
        message = _UNCLOSED_VALUE
    elif follows_close:
        message = "these moves follow a ), so a bracket is missing or misplaced"
    elif kind == "property":
        message, word = _UNCLOSED_VALUE, f"{token['name']}["
    else:
        message = "a game starts with (; and this one lacks its ("
    return SgfSyntaxError(message, token.start(kind), len(word))
