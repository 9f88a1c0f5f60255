"""The replay screen's pages of text: the help, and all that a record says at one place."""

from functools import lru_cache

from stonecli.notation.writer import format_tag
from stonecli.replay import wording
from stonecli.replay.commands import COMMANDS
from stonecli.replay.controller import ReplayController
from stonecli.replay.screen.state import ReplayPage, ReplayScreenState
from stonecli.report.sentences import sentence
from stonecli.rulebook import pages as rulebook
from stonecli.terminal.commands import command_list
from stonecli.terminal.wrapping import wrapped

_cached_wrapped = lru_cache(maxsize=1)(wrapped)  # a page is drawn again for every line scrolled

_KEYS_HELP = """\
Keys
  Right, Enter; Left    forward; back (or turn the wheel over the board)
  PgDn; PgUp            ten turns forward; back
  Home; End             the start; the last turn
  a number, Enter       that turn (or click it in the list, or its stone)
  Space; + and -        autoplay; its speed
  a click on a point    try a turn of your own, in a variation
  Down; Up; Delete      enter a variation (Tab picks one); leave it; delete it
  a                     the engine's best turn, with its proof or estimate
  m; o                  the next mistake; show me its proof, or the engine's line
  c; !                  add a comment; change this turn's mark
  w; x                  save with your notes; export a picture
  t                     play the computer from here, or try a mistake again
  p                     play on from here, with the same players
  ] and [; g            the next and previous game; the list of games
  i                     the record's tags, and this turn's comments in full
  :                     type one of the commands below
  q                     go back, or quit

In the list, an underlined turn has variations, and * follows a capture.
Marks: ! good, !! excellent, ? a mistake, ?? a blunder, !? bold, ?! dubious.

Commands"""


def page_lines(state: ReplayScreenState, width: int) -> list[str]:
    """The page of text that is on show, wrapped to the width."""
    if state.page is ReplayPage.DETAILS:
        return _cached_wrapped(_details(state.controller), width)
    rules = rulebook.game_page(state.controller.cursor.rules, width=width)
    return [*_KEYS_HELP.split("\n"), *command_list(COMMANDS), "", *rules]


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
