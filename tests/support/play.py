"""Shorthand for the tests of play."""

from stonecli.batch.driver import judged_games
from stonecli.rules.turns import Point
from stonecli.rules.variants import Options, configure
from stonecli.table.modes.match import mode_for
from stonecli.table.saving.resuming import open_saved
from stonecli.table.saving.series import Series
from stonecli.table.seating import new_session, seat_people
from stonecli.table.table import Table

from support import ROOT, run

# Files that the first release saved. Never regenerate them: every release must open them as is.
SAVED_V1 = ROOT / "tests" / "table" / "saved-v1"
SAVED_V2 = SAVED_V1.with_name("saved-v2")

FIRST_WINS = "K10 A1 L10 A3 M10 A5 N10 A7 O10"
SECOND_WINS = "A1 K10 A3 L10 A5 M10 A7 N10 A9 O10"
RED_WINS = "b3+c3 a1+f6 d3+e3 xc3 xc3 b5+c5 f3"

_MOST_COMPUTER_TURNS = 200


def new_play(*arguments, **options):
    return at_table(bare_play(*arguments, **options))


def bare_play(game="five-stones", names=(), levels=None, **options):
    """`levels` has the computer's level for each of its seats."""
    in_match = game == "three-question"
    rules = configure(Options("dragon-stones" if in_match else game, **options))
    people = seat_people(rules, names, levels or {}, in_match)
    return mode_for(Series([new_session(rules, people, in_match, seed=1)]))


def at_table(mode):
    """The mode, with the commands that the table adds."""
    return Table(mode).mode


def enter(mode, *lines):
    """Types lines, lets the computer answer each, and returns the notices for the last.

    A resignation is confirmed.
    """
    run_computer(mode)
    for line in lines:
        mode.enter(line)
        if line.removeprefix("/") == "resign" and mode.asking:
            mode.enter("yes")
        run_computer(mode)
    return notices(mode)


def enter_words(mode, text):
    """Types each word as a line of its own."""
    return enter(mode, *text.split())


def click(mode, names):
    """Clicks these space-separated points, and returns the notices for the last."""
    for name in names.split():
        mode.click(Point.named(name))
    return notices(mode)


def notices(mode):
    return " ".join(notice.text for notice in mode.notices)


def notes(mode):
    return " ".join(note.text for note in mode.notes())


def run_computer(mode):
    """Lets the computer play for as long as it is to act."""
    for _ in range(_MOST_COMPUTER_TURNS):
        if task := mode.task:
            mode.finish_task(task, task.run())
        elif mode.pause is not None:
            mode.tick()
    assert mode.task is None, "the computer never stops playing"


def turns(mode):
    return " ".join(mode.rules.spell(played.turn) for played in mode.tree.game.history)


def opened(path):
    return at_table(mode_for(open_saved(path, Options())))


def reopened(mode):
    return opened(mode.series.file.path)


def verified(path):
    """The verdicts on a saved file, all of which must be valid and without a note."""
    verdicts = [judged.verdict for judged in judged_games([str(path)], Options())]
    assert [verdict.problems + verdict.notes for verdict in verdicts] == [[]] * len(verdicts)
    return verdicts


def play(arguments, lines=()):
    """Runs `stones play` with these lines piped in."""
    return run("play", *arguments, stdin="".join(f"{line}\n" for line in lines))
