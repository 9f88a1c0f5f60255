"""Writes the grammar in docs/notation.md from the one in stonecli/notation/grammar/.

With --print, it prints the grammar instead.
"""

import re
import sys
from pathlib import Path
from textwrap import fill

import pyparsing as pp

from stonecli.notation import grammar
from stonecli.notation.grammar import claims, rows, titles
from stonecli.notation.grammar.elements import OneOf, Phrase, Run, Terminal

PAGE = Path(__file__).resolve().parents[1] / "docs" / "notation.md"
# Each rule goes by its variable's name. A later module's name for it wins.
NAMES = {
    id(element): name.rstrip("_")
    for module in (grammar, titles, rows, claims)
    for name, element in vars(module).items()
    if isinstance(element, OneOf | Phrase | Terminal)
}


def mention(element: pp.ParserElement, named: dict[str, pp.ParserElement]) -> str:
    """An element inside a rule: its name, which joins `named`, or else its definition."""
    if isinstance(element, Terminal) and not (element.examples and element.kind):
        return f'"{element.examples[0]}"' if element.examples else ""
    if isinstance(element, Terminal) or id(element) in NAMES:
        name = NAMES.get(id(element)) or element.kind
        named.setdefault(name, element)
        return name
    return definition(element, named)


def definition(element: pp.ParserElement, named: dict[str, pp.ParserElement]) -> str:
    if isinstance(element, Terminal):
        return "such as  " + "  or  ".join(element.examples)
    if isinstance(element, pp.NotAny):
        return ""
    inside = [element.expression] if isinstance(element, Phrase) else element.recurse()
    parts = [mention(part, named) for part in getattr(element, "choices", inside)]
    parts = list(filter(None, parts))
    if isinstance(element, pp.And):
        is_choice = [" | " in part and part[0] not in "{[" and len(parts) > 1 for part in parts]
        grouped = zip(parts, is_choice, strict=True)
        return " ".join(f"( {part} )" if choice else part for part, choice in grouped)
    choice = " | ".join(dict.fromkeys(parts))
    if isinstance(element, pp.MatchFirst) and len(parts) < len(inside):  # or else a mere sign
        return choice and f"[ {choice} ]"
    if choice and isinstance(element, Run | pp.ZeroOrMore | pp.OneOrMore):
        return choice if choice.startswith("{") and choice.endswith("}") else f"{{ {choice} }}"
    return f"[ {choice} ]" if choice and isinstance(element, pp.Opt) else choice


def grammar_text() -> str:
    """Each rule from `line` down, and then each terminal."""
    named: dict[str, pp.ParserElement] = {"line": grammar.line}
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
