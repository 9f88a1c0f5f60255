"""The few kinds of pyparsing element that grammar.py is written in, and how one is run."""

from collections.abc import Callable
from contextvars import ContextVar

import pyparsing as pp

from stonecli.notation import spelling
from stonecli.notation.builder import RecordBuilder
from stonecli.words import quoted

Action = Callable[[RecordBuilder, int, str], None]  # takes a word's offset and text
Condition = Callable[[RecordBuilder], bool]

# pyparsing passes an action no argument of ours, so actions find the record being read here.
_builder: ContextVar[RecordBuilder] = ContextVar("builder")


class Terminal(pp.Regex):
    """A pattern that skips no space, so terminals in a sequence must touch.

    The manual shows it by its name and examples, or leaves it out if it has none.
    """

    def __init__(self, name: str, pattern: str, *examples: str) -> None:
        super().__init__(pattern)
        self.examples = examples
        self.set_name(name).leave_whitespace()


def word(element: pp.ParserElement) -> pp.ParserElement:
    """The element, after any white space and other separators."""
    # A choice leaves skipping to its alternatives, so it needs a sequence round it.
    copy = pp.And([element]) if isinstance(element, pp.MatchFirst) else element.copy()
    return copy.set_whitespace_chars(spelling.WHITE_SPACE + spelling.SEPARATORS)


def reads(
    element: pp.ParserElement, action: Action, only_if: Condition | None = None
) -> pp.ParserElement:
    """A word that is passed to the builder's action. With `only_if`, it matches only then.

    The action runs at once, and is not undone if a sequence that holds the word then fails.
    """

    def act(text: str, start: int, tokens: pp.ParseResults) -> None:
        builder = _builder.get()
        if only_if and not only_if(builder):
            raise pp.ParseException(text, start)
        action(builder, start, "".join(tokens))

    return word(element).add_parse_action(act)


def error(
    element: pp.ParserElement | str, message: str, only_if: Condition | None = None
) -> pp.ParserElement:
    """A word, or a pattern for one, that is a syntax error. `WORD` in the message quotes it."""

    def refuse(builder: RecordBuilder, start: int, text: str) -> None:
        builder.refuse(start, text, message.replace("WORD", quoted(text)))

    return reads(pp.Regex(element) if isinstance(element, str) else element, refuse, only_if)


def parse(element: pp.ParserElement, builder: RecordBuilder) -> None:
    """Reads the builder's text into it, as the grammar's `record` or `typed_turn`."""
    previous = _builder.set(builder)
    try:
        element.parse_with_tabs().parse_string(builder.text)
    finally:
        _builder.reset(previous)
