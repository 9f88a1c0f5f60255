"""SGF's grammar. It is flat because pyparsing recurses: the reader keeps the open brackets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import pyparsing as pp

_VALUE = r"\[(?:[^\\\]]++|\\.)*+\]"
_NAME = r"[A-Za-z][A-Za-z0-9_]*+"
_VALUES = rf"{_VALUE}(?:\s*+{_VALUE})*+"
_IN_NODES = re.compile(rf";|({_NAME})\s*+({_VALUES})", re.DOTALL)
_EACH_VALUE = re.compile(_VALUE, re.DOTALL)
_ESCAPE = re.compile(r"\\(?:\n|(.))")


class Token(NamedTuple):
    kind: str
    start: int
    end: int


def _token(kind: str, pattern: str) -> pp.ParserElement:
    element = pp.Regex(rf"\s*+({pattern})", re.DOTALL, as_match=True).leave_whitespace()
    return element.set_name(kind).add_parse_action(lambda found: Token(kind, *found[0].span(1)))


# Coarse tokens make pyparsing quick: one holds all the nodes between two brackets.
_NODES = rf";(?:\s*+(?:;|{_NAME}\s*+{_VALUES}))*+"
branch = _token("branch", rf"\(\s*+{_NODES}")
close = _token("close", r"\)")
nodes = _token("nodes", _NODES)
empty_branch = _token("empty branch", r"\(")
open_value = _token("open value", rf"(?:{_NAME}\s*+)?\[")
stray = _token("stray", r".[^\s;()\[]{0,40}")
end = _token("end", r"\Z")

TOKEN = (branch | close | nodes | empty_branch | open_value | stray | end).parse_with_tabs()


def tokens(text: str) -> Iterator[Token]:
    for found, _, _ in TOKEN.scan_string(text):
        if found[0].kind == "end":
            return
        yield found[0]


def node_parts(text: str, token: Token) -> Iterator[re.Match[str]]:
    """Each `;` of a token, and each property: its name is group 1, and its values group 2."""
    return _IN_NODES.finditer(text, token.start, token.end)


def property_name(written: str) -> str:
    """Old files spell names out, as in `AddBlack`, and only the capitals count."""
    if written.isupper():
        return written
    return (
        re.sub("[a-z]", "", written)
        if len(written) > 2 and not written.islower()
        else written.upper()
    )


def values(written: str) -> list[str]:
    """The values in a run of brackets, unescaped."""
    if written.find("]") == len(written) - 1 and "\\" not in written:
        return [written[1:-1]]
    return [_ESCAPE.sub(r"\1", found[1:-1]) for found in _EACH_VALUE.findall(written)]
