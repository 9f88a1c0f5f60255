"""The replay screen's pages of text: the help, and all that a record says at one place."""

from functools import lru_cache

from stonecli.notation.writer import format_tag
from stonecli.replay import wording
from stonecli.replay.controller import ReplayController
from stonecli.replay.screen.state import ReplayPage, ReplayScreenState
from stonecli.replay.screen.view import variation_sign
from stonecli.report.sentences import sentence
from stonecli.rulebook import pages as rulebook
from stonecli.terminal.theme import Theme
from stonecli.terminal.wrapping import wrapped

_cached_wrapped = lru_cache(maxsize=1)(wrapped)  # a page is drawn again for every line scrolled

_KEYS_HELP = """\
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

In the list of turns, * follows a capture and {sign} a turn with variations.
"""


def page_lines(state: ReplayScreenState, theme: Theme, width: int) -> list[str]:
    """The page of text that is on show, wrapped to the width."""
    if state.page is ReplayPage.DETAILS:
        return _cached_wrapped(_details(state.controller), width)
    keys = _KEYS_HELP.format(sign=variation_sign(theme)).split("\n")
    return keys + rulebook.game_page(state.controller.cursor.rules, width=width)


def _details(controller: ReplayController) -> str:
    cursor, judged = controller.cursor, controller.judged
    record = cursor.record
    paragraphs = [
        f"{wording.progress(cursor)}: {wording.last_turn(cursor)}",
        *wording.remarks(cursor),
        *map(wording.fault_text, wording.faults(cursor)),
        *wording.hints(cursor),
        wording.ending(cursor),
        "\n".join(wording.questions(cursor)),
        f"{judged.file}, line {record.line}: {sentence(judged.verdict)}",
        "\n".join([*record.heading, *map(format_tag, record.tags)]),
    ]
    return "\n\n".join(filter(None, paragraphs))
