"""Shorthand for the tests of play."""

from stonecli.batch.driver import judged_games
from stonecli.play import commands
from stonecli.play.new_game import seat_people, start_game
from stonecli.play.prompts import prompt_of
from stonecli.play.resuming import open_saved
from stonecli.rules.turns import Point
from stonecli.rules.variants import Options, configure

from support import ROOT, run

# Files that the first release saved. Never regenerate them: every release must open them as is.
SAVED_V1 = ROOT / "tests" / "play" / "saved-v1"
SAVED_V2 = SAVED_V1.with_name("saved-v2")

FIRST_WINS = "K10 A1 L10 A3 M10 A5 N10 A7 O10"
SECOND_WINS = "A1 K10 A3 L10 A5 M10 A7 N10 A9 O10"
RED_WINS = "b3+c3 a1+f6 d3+e3 xc3 xc3 b5+c5 f3"

_MOST_COMPUTER_TURNS = 200


def new_controller(game="five-stones", names=(), levels=None, **options):
    """`levels` has the computer's level for each of its seats."""
    in_match = game == "three-question"
    rules = configure(Options("dragon-stones" if in_match else game, **options))
    people = seat_people(rules, names, levels or {}, in_match)
    return start_game(rules, people, in_match, seed=1)


def enter(controller, *lines):
    """Types lines, lets the computer answer each, and returns the notices for the last.

    A resignation is confirmed.
    """
    run_computer(controller)
    for line in lines:
        controller.notices.clear()
        with controller.refusal_as_notice():
            commands.enter(controller, line)
        if line.removeprefix("/") == "resign" and controller.unconfirmed:
            commands.enter(controller, "yes")
        run_computer(controller)
    return _notices(controller)


def enter_words(controller, text):
    """Types each word as a line of its own."""
    return enter(controller, *text.split())


def click(controller, names):
    """Clicks these space-separated points, and returns the notices for the last."""
    for name in names.split():
        controller.notices.clear()
        with controller.refusal_as_notice():
            controller.click(Point.named(name))
    return _notices(controller)


def _notices(controller):
    return " ".join(notice.text for notice in controller.notices)


def run_computer(controller):
    """Lets the computer play for as long as it is to act."""
    for _ in range(_MOST_COMPUTER_TURNS):
        if task := controller.engine_task:
            controller.finish_task(task, task.run())
    assert controller.engine_task is None, "the computer never stops playing"


def turns(controller):
    game = controller.session.game
    return " ".join(game.rules.spell(played.turn) for played in game.history)


def prompt_text(controller):
    return prompt_of(controller).text


def reopened(controller):
    return open_saved(controller.file.path, Options())


def verified(path):
    """The verdicts on a saved file, all of which must be valid and without a note."""
    verdicts = [judged.verdict for judged in judged_games([str(path)], Options())]
    assert [verdict.problems + verdict.notes for verdict in verdicts] == [[]] * len(verdicts)
    return verdicts


def play(arguments, lines=()):
    """Runs `stones play` with these lines piped in."""
    return run("play", *arguments, stdin="".join(f"{line}\n" for line in lines))
