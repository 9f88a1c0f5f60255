"""The rules of each game as a page of text."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from stonecli.draw.text import LEGEND, styled
from stonecli.referee.three_question import MATCH_ID, ROUNDS
from stonecli.rulebook.diagrams import Diagram
from stonecli.rulebook.topics import Topic, summary, topics
from stonecli.rules.variants import DRAGON_STONES, FIVE_STONES, GAMES, Rules

WIDTH = 78

_NARROWEST = 40
_INDENT = "  "
_GAP = 4
_CREDITS = {
    FIVE_STONES.id: "Designed by Jeffrey A. Mills (2002). This program is unofficial, and is not "
    "affiliated with him.",
    DRAGON_STONES.id: "Pente, with no opening rule.",
}
_MATCH_TOPICS = (
    Topic(
        "The match",
        f"Two people play up to {ROUNDS} rounds, each a game of {DRAGON_STONES.title}, whose rules "
        "follow. Nobody keeps score: winning the first two rounds does not end the match.",
    ),
    Topic(
        "The question",
        "The winner of a round may ask the loser any one question, or waive it. The loser must "
        "answer truthfully. The program records the answer, and never judges it.",
    ),
    Topic(
        "Going on",
        "Having answered, the loser chooses to quit or to play again, and starts the next round. "
        "A drawn round counts, has no question, and lets either player quit. The match is over "
        f"after round {ROUNDS} and its question.",
    ),
)


def game_list(colour: bool = False) -> list[str]:
    rows = [(rules.id, f"{rules.width}x{rules.height}", summary(rules)) for rules in GAMES.values()]
    rows.insert(2, (MATCH_ID, rows[1][1], f"up to {ROUNDS} rounds of {DRAGON_STONES.title}"))
    widest = max(len(name) for name, _, _ in rows)
    lines = [
        f"{styled(name.ljust(widest), 1, colour)}  {size:5}  {what}" for name, size, what in rows
    ]
    return [*lines, "", "`stones rules GAME` explains one, and `stones play GAME` starts it."]


def game_page(rules: Rules, colour: bool = False, width: int = WIDTH) -> list[str]:
    width = max(width, _NARROWEST)
    title = [styled(f"{rules.title} ({rules.id})", "1;4", colour)]
    credit = textwrap.wrap(_CREDITS.get(rules.id, ""), width)
    return title + credit + _sections(topics(rules), colour, width)


def match_page(colour: bool = False, width: int = WIDTH) -> list[str]:
    title = styled(f"Three Question {DRAGON_STONES.title} ({MATCH_ID})", "1;4", colour)
    shown = (*_MATCH_TOPICS, *topics(DRAGON_STONES))
    return [title, *_sections(shown, colour, max(width, _NARROWEST))]


def _sections(shown: Iterable[Topic], colour: bool, width: int) -> list[str]:
    lines = []
    for topic in shown:
        body = textwrap.wrap(topic.text, width - len(_INDENT), break_on_hyphens=False)
        body += _diagram_lines(topic.diagrams, colour, width - len(_INDENT))
        lines += ["", styled(topic.heading, 1, colour)]
        lines += ((_INDENT + line).rstrip() for line in body)
    return [*lines, "", *textwrap.wrap(f"In the diagrams: {LEGEND}", width)]


def _diagram_lines(diagrams: Sequence[Diagram], colour: bool, width: int) -> list[str]:
    """Side by side if they fit, and otherwise one under another."""
    columns, room = [], -_GAP
    for diagram in diagrams:
        wide = max(diagram.width, len(diagram.caption)) + _GAP
        board = [line + " " * (wide - diagram.width) for line in diagram.lines(colour)]
        column = ["", *board, diagram.caption.ljust(wide)]
        columns.append((column, wide))
        room += wide
    if room > width:
        return [line for column, _ in columns for line in column]
    upward = zip_longest(*(reversed(column) for column, _ in columns), fillvalue="")
    widths = [wide for _, wide in columns]
    return ["".join(map(str.ljust, parts, widths)) for parts in upward][::-1]
