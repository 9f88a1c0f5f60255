"""The three kinds of pyparsing element that grammar.py is written in. Each gives `Token`s."""

import re
from functools import cached_property
from typing import Any

import pyparsing as pp

from stonecli.notation.tokens import Token
from stonecli.notation.vocabulary import Words, any_of

# Passed over before any word: spaces, the markup of Markdown and forums, bullets, the `>` of a quoted
# mail, and what editors leave behind. A tab is not, since it parts cells.
PADDING = r"(?:[^\S\n\t]|[`>•·\u200b\x1a]|\*\*++|__++(?=[^\W_])|\[/?(?:b|i|code|quote)\])*+"
_PADDING = re.compile(PADDING)
_LONGEST_RUN = 4096  # so that a record past a limit is noticed before its whole line is read


def after_padding(text: str, at: int) -> int:
    found = _PADDING.match(text, at)
    return found.end() if found else at


class Terminal(pp.Token):
    """A pattern. The manual shows it by its kind and examples, or leaves it out if it has none."""

    def __init__(self, kind: str, pattern: str, *examples: str, value: str = "") -> None:
        super().__init__()
        self.kind, self.pattern, self.examples, self.value = kind, pattern, examples, value
        self.mayIndexError = False
        self.set_name(kind or "a sign").leave_whitespace()

    @cached_property
    def regex(self) -> re.Pattern[str]:  # most runs need few of them
        return re.compile(self.pattern)

    def read(self, text: str, at: int) -> Token | None:
        found = self.regex.match(text, at)
        return Token(self.kind, found[0], at, (), self.value) if found else None

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        if token := self.read(instring, after_padding(instring, loc)):
            return token.end, [token] if self.kind else []
        raise pp.ParseException(instring, loc, self.errmsg, self)


def sign(pattern: str) -> Terminal:
    """Punctuation, or a look ahead, which gives no token."""
    return Terminal("", pattern)


def word(kind: str, *lists: Words) -> Terminal:
    """Any word of these lists of the vocabulary."""
    return Terminal(kind, any_of(*lists), *lists[0][:2])


class Phrase(pp.ParseElementEnhance):
    """One token, whose parts are the tokens of an expression."""

    def __init__(self, kind: str, expression: pp.ParserElement) -> None:
        super().__init__(expression.streamline())
        self.kind = kind
        self.set_name(kind)
        self.streamlined = True

    def read(self, text: str, at: int) -> Token | None:
        try:
            _, [token] = self.parseImpl(text, at)
        except pp.ParseException:
            return None
        return token

    def parseImpl(
        self, instring: str, loc: int, do_actions: bool = True
    ) -> tuple[int, list[Token]]:
        start = after_padding(instring, loc)
        end, parts = super().parseImpl(instring, loc, do_actions)  # type: ignore[no-untyped-call]
        return end, [Token(self.kind, instring[start:end], start, tuple(parts))]


class Run(pp.Token):
    """`(a | b | ...)[1, ...]`, without the exception that pyparsing raises for each miss."""

    def __init__(self, *choices: Terminal | Phrase) -> None:
        super().__init__()
        self.choices = choices
        self.mayIndexError = False
        self.leave_whitespace()

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        tokens: list[Token] = []
        start = loc
        while len(tokens) < _LONGEST_RUN:
            at = after_padding(instring, loc)
            if instring[at : at + 1] in "\n\ufeff":
                break
            for choice in self.choices:
                if token := choice.read(instring, at):
                    break
            else:
                break
            loc = at + len(token.text)
            if token.kind:
                tokens.append(token)
        if loc == start:
            raise pp.ParseException(instring, loc, "Expected a word", self)
        return loc, tokens
