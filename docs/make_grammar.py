"""Writes the grammar in docs/notation.md from the one in stonecli/notation/grammar.py.

With --print, it prints the grammar instead.
"""

import re
import sys
from pathlib import Path
from textwrap import fill

import pyparsing as pp

from stonecli.notation import grammar
from stonecli.notation.elements import Compound, Terminal

PAGE = Path(__file__).with_name("notation.md")


def is_hidden(element: pp.ParserElement) -> bool:
    return isinstance(element, Terminal) and not element.examples


def mention(element: pp.ParserElement, named: dict[str, pp.ParserElement]) -> str:
    """An element inside a rule: its name, which joins `named`, or else its definition."""
    if is_hidden(element):
        return ""
    if element.customName:
        named.setdefault(element.customName, element)
        return element.customName
    return definition(element, named)


def definition(element: pp.ParserElement, named: dict[str, pp.ParserElement]) -> str:
    if isinstance(element, Terminal):
        return "such as  " + "  or  ".join(element.examples)
    if isinstance(element, Compound):
        return mention(element.definition, named)
    parts = [text for part in element.recurse() if (text := mention(part, named))]
    if isinstance(element, pp.MatchFirst):
        return " | ".join(parts)
    if isinstance(element, pp.And):
        is_choice = [" | " in part and part[0] not in "{[" and len(parts) > 1 for part in parts]
        grouped = zip(parts, is_choice, strict=True)
        return " ".join(f"( {part} )" if choice else part for part, choice in grouped)
    if isinstance(element, pp.ZeroOrMore):
        return f"{{ {parts[0]} }}"
    if isinstance(element, pp.Opt):
        return f"[ {parts[0]} ]" if parts else ""
    raise TypeError(f"there is no way to print a {type(element).__name__} yet")


def grammar_text() -> str:
    """Each rule from `record` down, and then each terminal."""
    named = {"record": grammar.well_formed_record}
    definitions: dict[str, str] = {}
    while waiting := [name for name in named if name not in definitions]:
        definitions[waiting[0]] = definition(named[waiting[0]], named)
    width = max(map(len, named))
    rules, terminals = [], []
    for name, text in definitions.items():
        if isinstance(named[name], Terminal):
            terminals.append(f"{name:{width}}   {text}")
        else:
            rules.append(fill(f"{name:{width}} = {text}", 90, subsequent_indent=" " * (width + 3)))
    return "\n".join([*rules, "", *terminals, ""])


if __name__ == "__main__":
    if "--print" in sys.argv:
        sys.stdout.buffer.write(grammar_text().encode())
    else:
        page = PAGE.read_text(encoding="utf-8")
        block = f"```grammar\n{grammar_text()}```"
        PAGE.write_text(re.sub(r"(?s)```grammar\n.*?```", lambda _: block, page), encoding="utf-8")
