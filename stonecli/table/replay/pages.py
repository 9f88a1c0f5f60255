"""The full screen's pages of text: the keys, and all that a record says at one place."""

from collections.abc import Callable
from functools import lru_cache

from stonecli.notation.writer import format_tag
from stonecli.report import rulebook
from stonecli.report.sentences import sentence
from stonecli.table.replay import story
from stonecli.table.replay.state import Page, State
from stonecli.table.screen.canvas import Area, Canvas, wrapped
from stonecli.table.screen.theme import ACCENT, TITLE, Theme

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


def draw_page(canvas: Canvas, state: State, theme: Theme, close: Callable[[], object]) -> None:
    width, height = min(canvas.width - 2, rulebook.WIDTH), canvas.height - 1
    lines = _help(state, theme, width) if state.page is Page.HELP else _details(state, width)
    state.scroll = max(min(state.scroll, len(lines) - height), 0)
    left = (canvas.width - width) // 2
    canvas.paragraph(Area(left, 0, width, height), lines[state.scroll :][:height])
    if not state.scroll:
        canvas.put(left, 0, lines[0], TITLE, width)
    x = canvas.button(left, height, " Esc: back to the board ", theme.main_button, close)
    if state.scroll + height < len(lines):
        canvas.put(x + 1, height, f"{theme.either('↓', 'v')} more below", ACCENT)


def _help(state: State, theme: Theme, width: int) -> list[str]:
    keys = _KEYS.format(fork=theme.either("»", ">")).split("\n")
    return keys + rulebook.game_page(state.study.cursor.rules, width=max(width, 40))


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
