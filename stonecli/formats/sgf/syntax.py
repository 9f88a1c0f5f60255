"""SGF's syntax. A tree is `(`, nodes, perhaps more trees, and `)`; a node is `;` and properties.

(;GM[4]PB[Ana];B[hh](;W[ig]C[a comment])(;W[gg]))

It is compiled.
"""

import re
from collections.abc import Iterator

from stonecli.notation.record import Tag, tag_at
from stonecli.notation.tokens import Places
from stonecli.words import quoted

VALUE = r"\[[^\\\]]*+(?:\\.[^\\\]]*+)*+\]"  # a backslash escapes the next character

# What stands between properties.
TREE_START, NODE_END, TREE_END = "tree start", "node end", "tree end"

_VALUE_JOINERS = {"B": "", "W": "", "C": "\n", "GC": "\n"}  # other values are joined by commas
_STRAY_WORD = re.compile(r".[^\s;()\[]{0,40}")
_ESCAPE = re.compile(r"\\(?:\n|(.))")  # an escaped line break is removed
# A value that lacks its `]` ends with that of the next move: `C[good;W[aa]`.
_SWALLOWED_MOVE = re.compile(r"(?<!\\);\s*+[BW]\[\w{0,6}\]\Z")
_UNCLOSED_VALUE = "this value is never closed with ]"


class Property:
    """A property such as `AB[aa][bb]`, with its values unescaped and joined, and its place."""

    def __init__(self, name: str, value: str, line: int, column: int, length: int) -> None:
        self.name = name
        self.value = value
        self.line = line
        self.column = column
        self.length = length  # on its first line

    def tag(self) -> Tag:
        return tag_at(self.name, self.value, self.line, self.column, self.length)


class SgfSyntaxError(Exception):
    """Text that is not SGF, and its place."""

    def __init__(self, message: str, offset: int, length: int = 1) -> None:
        self.message = message
        self.offset = offset
        self.length = length


def parse(text: str, places: Places) -> Iterator[Property | str]:
    """The properties and boundaries of one game, in order.

    Raises SgfSyntaxError at the first mistake, once the node that it is in has been ended.
    """
    depth = 0
    in_node = False
    tokens = _Tokens(text)
    previous_kind = ""
    while previous_kind != "end":
        kind = tokens.take()
        if kind == "property" and in_node and not tokens.swallows_a_move():
            yield tokens.as_property(places)
            continue
        if in_node:
            yield NODE_END
        in_node = kind == "node" and previous_kind in ("open", "node")
        if kind == "open" and (depth or not previous_kind):
            depth += 1
            yield TREE_START
        elif kind == "close" and depth:
            depth -= 1
            yield TREE_END
        elif not in_node and kind not in ("close", "end"):  # a spare `)` does no harm
            raise _mistake(tokens, kind, follows_close=previous_kind == "close")
        previous_kind = kind
    if depth:
        raise SgfSyntaxError("this game is never closed with )", offset=0)


class _Tokens:
    """Moves through a text. The token at hand is `text[start:end]`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.start = self.end = self._name_end = 0
        self._values: list[str] = []

    def take(self) -> str:
        """Moves to the next token, and returns its kind."""
        text = self.text
        self.start = start = _after_space(text, self.end)
        self.end = start + 1
        if start == len(text):
            return "end"
        sign = text[start]
        if sign == ";":
            return "node"
        if sign == ")":
            return "close"
        if sign == "(":
            return "open" if text.startswith(";", _after_space(text, self.end)) else "empty open"
        self._name_end = _after_name(text, start)
        bracket = _after_space(text, self._name_end)
        if self._name_end > start and self._take_values(bracket):
            return "property"
        if text.startswith("[", bracket):
            self.end = bracket + 1
            return "unclosed value"
        if stray := _STRAY_WORD.match(text, start):
            self.end = stray.end()
        return "stray"

    def _take_values(self, at: int) -> bool:
        """Takes the whole values that start here, and returns whether there is one."""
        text = self.text
        self._values = []
        while at < len(text) and text[at] == "[":
            close = _closing_bracket(text, at)
            if close >= len(text):
                break
            value = text[at + 1 : close]
            is_escaped = _find(text, "\\", at, close) < close
            self._values.append(_ESCAPE.sub(r"\1", value) if is_escaped else value)
            self.end = close + 1
            at = _after_space(text, self.end)
        return bool(self._values)

    def as_property(self, places: Places) -> Property:
        name, values = _short_name(self.written_name()), self._values
        value = values[0] if len(values) == 1 else _VALUE_JOINERS.get(name, ", ").join(values)
        line, column = places.at(self.start)
        length = _find(self.text, "\n", self.start, self.end) - self.start
        return Property(name, value, line, column, length)

    def swallows_a_move(self) -> bool:
        if _find(self.text, ";", self.start, self.end) == self.end:
            return False
        return bool(_SWALLOWED_MOVE.search(self.text, self.start, self.end))

    def written_name(self) -> str:
        return self.text[self.start : self._name_end]


def _find(text: str, sign: str, at: int, end: int) -> int:
    """Where a character is, or else `end`. Compiled, this is far quicker than `str.find`."""
    while at < end and text[at] != sign:
        at += 1
    return at


def _after_space(text: str, at: int) -> int:
    while at < len(text) and text[at].isspace():
        at += 1
    return at


def _after_name(text: str, start: int) -> int:
    """A name is an ASCII letter, and then any letters, digits and underscores."""
    at = start
    while at < len(text):
        sign = text[at]
        is_letter = "A" <= sign <= "Z" or "a" <= sign <= "z"
        if not (is_letter or (at > start and ("0" <= sign <= "9" or sign == "_"))):
            break
        at += 1
    return at


def _closing_bracket(text: str, at: int) -> int:
    """Where the VALUE that opens here is closed. Past the text's end, if it never is."""
    while at < len(text) and text[at] != "]":
        at += 2 if text[at] == "\\" else 1
    return at


def _short_name(written: str) -> str:
    """Old files spell names out, as in `AddBlack`, and then only the capitals count."""
    if written in ("B", "W") or written.isupper():
        return written
    if written.islower() or len(written) <= 2:
        return written.upper()
    return re.sub("[a-z]", "", written)


def _mistake(tokens: _Tokens, kind: str, follows_close: bool) -> SgfSyntaxError:
    word = tokens.text[tokens.start : tokens.end].partition("\n")[0][:40]
    if kind == "stray":
        message = (
            f"{quoted(word)} is not a property such as B[hh]; inside a value, ] is written \\]"
        )
    elif kind == "empty open":
        message = "a ( must be followed by ; and the properties of a node"
    elif kind == "unclosed value":
        message = _UNCLOSED_VALUE
    elif follows_close:
        message = "these moves follow a ), so a bracket is missing or misplaced"
    elif kind == "property":
        message, word = _UNCLOSED_VALUE, f"{tokens.written_name()}["
    else:
        message = "a game starts with (; and this one lacks its ("
    return SgfSyntaxError(message, tokens.start, len(word))
