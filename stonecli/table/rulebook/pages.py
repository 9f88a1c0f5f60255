"""Lays out the rules of each game, and the list of games, as lines of text."""

import textwrap
from collections.abc import Iterable, Sequence

from stonecli.draw.text import BOLD, BOLD_UNDERLINED, LEGEND, styled
from stonecli.referee.three_question import MATCH_ID, ROUNDS
from stonecli.rules.variants import DRAGON_STONES, FIVE_STONES, GAMES, Rules
from stonecli.table.rulebook.diagrams import Diagram
from stonecli.table.rulebook.topics import MATCH_TOPICS, SUMMARY_TERMS, Topic, summary, topics

WIDTH = 78

_LEAST_WIDTH = 40
_INDENT = "  "
_DIAGRAM_GAP = 4
_CREDITS = {
    FIVE_STONES.id: "Designed by Jeffrey A. Mills (2002). This program is unofficial, and is not "
    "affiliated with him.",
    DRAGON_STONES.id: "Pente, with no opening rule.",
}


def game_list(colour: bool = False) -> list[str]:
    """A line for each game: its id, its board and what sets it apart. Then those terms."""
    id_width = max(map(len, [*GAMES, MATCH_ID]))

    def line(game_id: str, rules: Rules, description: str) -> str:
        size = f"{rules.width}x{rules.height}"
        return f"{styled(game_id.ljust(id_width), BOLD, colour)}  {size:5}  {description}"

    lines = []
    for rules in GAMES.values():
        lines.append(line(rules.id, rules, summary(rules)))
        if rules == DRAGON_STONES:
            lines.append(line(MATCH_ID, rules, f"up to {ROUNDS} rounds of {rules.title}"))
    term_width = max(map(len, SUMMARY_TERMS))
    terms = [f"{term:{term_width}}  {meaning}" for term, meaning in SUMMARY_TERMS.items()]
    return [
        *lines,
        "",
        *terms,
        "",
        "`stones rules GAME` explains one, and `stones play GAME` starts it.",
    ]


def game_page(rules: Rules, colour: bool = False, width: int = WIDTH) -> list[str]:
    """The rules of one game, with its options as they are set, in lines of at most `width`."""
    title = f"{rules.title} ({rules.id})"
    return _page(title, _CREDITS.get(rules.id, ""), topics(rules), colour, width)


def match_page(colour: bool = False, width: int = WIDTH) -> list[str]:
    """The rules of a Three Question match, and then of the game that each round is."""
    title = f"Three Question {DRAGON_STONES.title} ({MATCH_ID})"
    return _page(title, "", [*MATCH_TOPICS, *topics(DRAGON_STONES)], colour, width)


def _page(
    title: str, credit: str, sections: Iterable[Topic], colour: bool, width: int
) -> list[str]:
    width = max(width, _LEAST_WIDTH)
    body_width = width - len(_INDENT)
    lines = [styled(title, BOLD_UNDERLINED, colour), *textwrap.wrap(credit, width)]
    for topic in sections:
        body = textwrap.wrap(topic.text, body_width, break_on_hyphens=False)
        body += _diagram_lines(topic.diagrams, colour, body_width)
        lines += ["", styled(topic.heading, BOLD, colour)]
        lines += [(_INDENT + line).rstrip() for line in body]
    return [*lines, "", *textwrap.wrap(f"In the diagrams: {LEGEND}", width)]


def _diagram_lines(diagrams: Sequence[Diagram], colour: bool, width: int) -> list[str]:
    """The diagrams side by side if they fit, and otherwise one under another."""
    blocks = [_block(diagram, colour) for diagram in diagrams]
    if sum(map(_block_width, diagrams)) - _DIAGRAM_GAP > width:
        return [line for block in blocks for line in block]
    height = max(map(len, blocks), default=0)
    # Blank lines go on top of the shorter ones, so that all the captions share a line.
    padded = [[block[0]] * (height - len(block)) + block for block in blocks]
    return ["".join(parts) for parts in zip(*padded, strict=True)]


def _block(diagram: Diagram, colour: bool) -> list[str]:
    """A blank line, the diagram and its caption, each padded to the same width."""
    width = _block_width(diagram)
    padding = " " * (width - diagram.width)  # `ljust` would count the colour codes
    board = [line + padding for line in diagram.lines(colour)]
    return [" " * width, *board, diagram.caption.ljust(width)]


def _block_width(diagram: Diagram) -> int:
    return max(diagram.width, len(diagram.caption)) + _DIAGRAM_GAP
