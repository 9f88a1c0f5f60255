"""Shorthand for the tests of play."""

from click.testing import CliRunner

from stonecli.batch.driver import judged_games
from stonecli.cli import stones
from stonecli.play import commands
from stonecli.play.controller import Table
from stonecli.play.prompts import prompt_of
from stonecli.play.resuming import resume
from stonecli.play.saving import SaveFile
from stonecli.play.seating import seat_people
from stonecli.play.session import Session
from stonecli.rules.turns import Point
from stonecli.rules.variants import Options, configure

FIRST_WINS = "K10 A1 L10 A3 M10 A5 N10 A7 O10"
SECOND_WINS = "A1 K10 A3 L10 A5 M10 A7 N10 A9 O10"
RED_WINS = "b3+c3 a1+f6 d3+e3 xc3 xc3 b5+c5 f3"


def new_table(game="five-stones", names=(), levels=None, **options):
    match = game == "three-question"
    rules = configure(Options("dragon-stones" if match else game, **options))
    people = seat_people(rules, names, levels or {}, match)
    return Table(Session(rules, people, int(match), seed=1), SaveFile())


def say(table, *lines):
    """Types lines, lets the computer answer each, and returns what the table said to the last."""
    think(table)
    for line in lines:
        table.news.clear()
        commands.enter(table, line)
        think(table)
    return " ".join(notice.text for notice in table.news)


def moves(table, text):
    return say(table, *text.split())


def click(table, names):
    for name in names.split():
        table.news.clear()
        commands.click(table, Point.named(name))
    return " ".join(notice.text for notice in table.news)


def think(table):
    while thought := table.thought:
        table.conclude(thought, thought.run())


def turns(table):
    rules = table.sitting.rules
    return " ".join(rules.spell(played.turn) for played in table.sitting.game.history)


def asked(table):
    return prompt_of(table).text


def reopened(table):
    return resume(table.file.path, Options())


def verified(path):
    """The verdicts on a saved file, all of which must be valid and without remark."""
    verdicts = [judged.verdict for judged in judged_games([str(path)], Options())]
    assert [verdict.problems + verdict.notes for verdict in verdicts] == [[]] * len(verdicts)
    return verdicts


def play(arguments, lines=()):
    """Runs `stones play` with these lines piped in."""
    typed = "".join(f"{line}\n" for line in lines)
    return CliRunner().invoke(stones, ["play", *map(str, arguments)], typed, catch_exceptions=False)
