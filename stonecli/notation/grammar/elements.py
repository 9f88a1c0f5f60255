"""The kinds of pyparsing element that the grammar is written in. Each gives `Token`s."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

import pyparsing as pp

from stonecli.notation.tokens import Token
from stonecli.notation.vocabulary import Words, any_of

Check = Callable[[Token], bool]

# Passed over before any word: spaces, the markup of Markdown and forums, bullets, the `>` of a
# quoted mail, and what editors leave behind. A tab is not, since it parts cells.
PADDING = r"(?:[^\S\n\t]|[`>•·\u200b\x1a]|\*\*++|__++(?=[^\W_])|\[/?(?:b|i|code|quote)\])*+"
_PADDING = re.compile(PADDING)
_LONGEST_RUN = 4096  # so that a record past a limit is noticed before its whole line is read


def after_padding(text: str, at: int) -> int:
    found = _PADDING.match(text, at)
    return found.end() if found else at


class Element(pp.Token):
    """Part of the grammar. `read` answers a miss with None, which costs less than an exception."""

    def __init__(self, kind: str, pattern: str, check: Check | None) -> None:
        super().__init__()
        self.kind, self.pattern, self.check = kind, pattern, check
        self.mayIndexError = False
        self.set_name(kind or "a sign").leave_whitespace()

    @cached_property
    def regex(self) -> re.Pattern[str]:  # most runs need few of them
        return re.compile(self.pattern)

    def read(self, text: str, at: int) -> Token | None:
        raise NotImplementedError

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        if token := self.read(instring, after_padding(instring, loc)):
            return token.end, [token] if token.kind else list(token.parts)
        raise pp.ParseException(instring, loc, self.errmsg, self)


class Terminal(Element):
    """A pattern. The manual shows it by its kind and examples, or leaves it out if it has none."""

    def __init__(
        self, kind: str, pattern: str, *examples: str, value: str = "", check: Check | None = None
    ) -> None:
        super().__init__(kind, pattern, check)
        self.examples, self.value = examples, value

    def read(self, text: str, at: int) -> Token | None:
        if found := self.regex.match(text, at):
            token = Token(self.kind, found[0], at, (), self.value)
            return token if self.check is None or self.check(token) else None
        return None


def sign(pattern: str, *examples: str) -> Terminal:
    """Punctuation, or a look ahead, which gives no token."""
    return Terminal("", pattern, *examples)


def word(kind: str, *lists: Words) -> Terminal:
    """Any word of these lists of the vocabulary."""
    return Terminal(kind, any_of(*lists), *lists[0][:2])


class Phrase(Element):
    """One token, whose parts are an expression's. It is tried only where `ahead` matches."""

    def __init__(
        self, kind: str, expression: pp.ParserElement, ahead: str = "", check: Check | None = None
    ) -> None:
        super().__init__(kind, ahead, check)
        self.expression = pp.ParseElementEnhance(expression.streamline())

    def read(self, text: str, at: int) -> Token | None:
        if self.pattern and not self.regex.match(text, at):
            return None
        try:
            end, parts = self.expression.parseImpl(text, at)  # type: ignore[no-untyped-call]
        except pp.ParseException:
            return None
        token = Token(self.kind, text[at:end], at, tuple(parts))
        return token if self.check is None or self.check(token) else None


class OneOf(Element):
    """`a | b | ...`: the first that matches."""

    def __init__(self, *choices: Element, ahead: str = "") -> None:
        super().__init__("", ahead, None)
        self.choices = choices

    def read(self, text: str, at: int) -> Token | None:
        if not self.pattern or self.regex.match(text, at):
            for choice in self.choices:
                if token := choice.read(text, at):
                    return token
        return None


class Run(OneOf):
    """`(a | b | ...)[1, ...]`, within a line."""

    def read(self, text: str, at: int) -> Token | None:
        tokens: list[Token] = []
        start = end = at
        while len(tokens) < _LONGEST_RUN and text[at : at + 1] not in "\n\ufeff":
            if not (token := super().read(text, at)):
                break
            tokens += [token] if token.kind else token.parts
            end = at + len(token.text)
            at = after_padding(text, end)
        return Token("", text[start:end], start, tuple(tokens)) if end > start else None
