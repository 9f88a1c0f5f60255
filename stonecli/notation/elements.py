"""The few kinds of pyparsing element that grammar.py is written in, and how one is run."""

import gc
from collections.abc import Callable
from contextvars import ContextVar

import pyparsing as pp

from stonecli.notation import spelling
from stonecli.notation.builder import RecordBuilder
from stonecli.notation.lines import Prose
from stonecli.words import quoted

Action = Callable[[RecordBuilder, int, str], None]  # takes a word's offset and text
Condition = Callable[[RecordBuilder], bool]

_LONG_TEXT = 16_384  # characters

# pyparsing passes an action no argument of ours, so actions find the record being read here.
_builder: ContextVar[RecordBuilder] = ContextVar("builder")


class LazyRegex(pp.Regex):
    """A pattern that is compiled when it is first tried. Most never are."""

    def __init__(self, pattern: str) -> None:
        super().__init__(pattern)
        self.mayReturnEmpty = False  # or pyparsing compiles it at once, to find that out


class Terminal(LazyRegex):
    """A pattern that skips no space, so terminals in a sequence must touch.

    The manual shows it by its name and examples, or leaves it out if it has none.
    """

    def __init__(self, name: str, pattern: str, *examples: str) -> None:
        super().__init__(pattern)
        self.examples = examples
        self.set_name(name).leave_whitespace()


class Compound(LazyRegex):
    """Terminals in sequences and choices, matched in one step. That halves the time to parse."""

    def __init__(self, definition: pp.ParserElement) -> None:
        super().__init__(_pattern_of(definition))
        self.definition = definition


def _pattern_of(element: pp.ParserElement) -> str:
    """A pattern that matches what the element does. Like pyparsing, it never backtracks."""
    parts = [_pattern_of(part) for part in element.recurse()]
    match element:
        case Terminal():
            return f"(?>{element.pattern})"
        case pp.MatchFirst():
            return f"(?>{'|'.join(parts)})"
        case pp.And():
            return "".join(parts)
        case pp.ZeroOrMore():
            return f"(?:{parts[0]})*+"
        case pp.Opt():
            return f"(?:{parts[0]})?+"
    raise TypeError(f"a word is made of terminals, +, |, [...] and Opt, and not of {element}")


def word(element: pp.ParserElement) -> pp.ParserElement:
    """The element, after any white space and other separators."""
    whole = element.copy() if isinstance(element, pp.Regex) else Compound(element)
    return whole.set_whitespace_chars(spelling.WHITE_SPACE + spelling.SEPARATORS)


def reads(
    element: pp.ParserElement, action: Action, only_if: Condition | None = None
) -> pp.ParserElement:
    """A word that is passed to the builder's action. With `only_if`, it matches only then.

    It never starts a line of prose. The action runs at once, and is not undone if a sequence that
    holds the word then fails.
    """

    def act(text: str, start: int, tokens: pp.ParseResults) -> None:
        builder = _builder.get()
        if start in builder.prose or (only_if and not only_if(builder)):
            raise pp.ParseException(text, start)
        action(builder, start, tokens[0])

    return word(element).add_parse_action(act)


def line(terminal: Terminal, *kinds: Prose) -> pp.ParserElement:
    """A whole line that boundaries.py has found to be prose of one of these kinds."""

    def act(text: str, start: int, tokens: pp.ParseResults) -> None:
        builder = _builder.get()
        if builder.prose.get(start) not in kinds:
            raise pp.ParseException(text, start)
        builder.add_prose(start, tokens[0])

    return word(terminal).add_parse_action(act)


def only(condition: Condition) -> pp.ParserElement:
    """Matches nothing, and only while the condition holds."""
    return Terminal("only", "(?:)").add_condition(lambda: condition(_builder.get()))


def error(
    element: pp.ParserElement | str, message: str, only_if: Condition | None = None
) -> pp.ParserElement:
    """A word, or a pattern for one, that is a syntax error. `WORD` in the message quotes it."""

    def refuse(builder: RecordBuilder, start: int, text: str) -> None:
        builder.refuse(start, text, message.replace("WORD", quoted(text)))

    return reads(LazyRegex(element) if isinstance(element, str) else element, refuse, only_if)


def parse(element: pp.ParserElement, builder: RecordBuilder) -> None:
    """Reads the builder's text into it, as the grammar's `record` or `typed_turn`."""
    previous = _builder.set(builder)
    try:
        element.parse_with_tabs().parse_string(builder.text)
    finally:
        _builder.reset(previous)
        # pyparsing's exceptions hold the text in cycles, and the collector counts only objects.
        if len(builder.text) > _LONG_TEXT:
            gc.collect(1)
