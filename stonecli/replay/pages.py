"""The full screen's pages of text: the keys, and all that a record says at one place."""

from functools import lru_cache

from stonecli.notation.writer import format_tag
from stonecli.replay import story
from stonecli.replay.state import Page, State
from stonecli.report.sentences import sentence
from stonecli.rulebook import pages as rulebook
from stonecli.terminal.canvas import wrapped
from stonecli.terminal.theme import Theme

_KEYS = """\
Keys
  Right, Enter; Left    forward; back (or turn the wheel over the board)
  PgDn; PgUp            ten turns forward; back
  Home; End             the empty board; the last turn
  a number, Enter       that turn (or click it in the list, or its stone)
  Space; + and -        autoplay; its speed
  Down; Up              enter a variation; leave it (Tab picks among several)
  ] and [; g            the next and previous game; the list of games
  i                     the record's tags, and this turn's comments in full
  p                     play on from here
  q                     quit

In the list of turns, * follows a capture and {fork} a turn with variations.
"""


def page_lines(state: State, theme: Theme, width: int) -> list[str]:
    return _help(state, theme, width) if state.page is Page.HELP else _details(state, width)


def _help(state: State, theme: Theme, width: int) -> list[str]:
    keys = _KEYS.format(fork=theme.either("»", ">")).split("\n")
    return keys + rulebook.game_page(state.study.cursor.rules, width=width)


def _details(state: State, width: int) -> list[str]:
    cursor, (file, _, verdict) = state.study.cursor, state.study.judged
    record = verdict.record
    paragraphs = [
        f"{story.progress(cursor)}: {story.last_turn(cursor)}",
        *story.remarks(cursor),
        *map(story.fault_text, story.faults(cursor)),
        *story.hints(cursor),
        story.ending(cursor),
        "\n".join(story.exchange(cursor)),
        f"{file}, line {record.line}: {sentence(verdict)}",
        "\n".join([*record.heading, *map(format_tag, record.tags)]),
    ]
    return _wrapped("\n\n".join(filter(None, paragraphs)), width)


_wrapped = lru_cache(maxsize=1)(wrapped)  # a page is drawn again for every line scrolled
