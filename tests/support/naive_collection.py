"""A mixed collection, and the answers of stats and find worked out the slow and obvious way."""

import random
from typing import NamedTuple

from stonecli.notation.tags import rule_tags
from stonecli.rules.game import Game
from stonecli.rules.turns import RESIGNATION, Point, Turn
from stonecli.rules.variants import Options, Rules, configure

from support import json_lines, run

RULES = [
    configure(Options("five-stones", repetition=True)),
    configure(Options("five-stones", (7, 5), stalemate=False)),
    configure(Options("five-stones", players=3)),
    configure(Options("dragon-stones", (5, 5))),
    configure(Options("dragon-stones", (6, 5))),
    configure(Options("keryo", (5, 5))),
    configure(Options("poof", (5, 5))),
    configure(Options("connect6", (7, 7))),
]
PEOPLE = ["Ana", "Ben", "Chloé", "Dev Rao", "Eve"]


class Sample(NamedTuple):
    rules: Rules
    turns: list[Turn]
    names: list[str]
    date: str
    winner: int | None  # 0 for a draw
    ending: str
    comment: str  # with one, the record goes through the grammar and the full referee
    event: int = 0


def lines_of_json(*arguments, stdin=None):
    return json_lines(run(*arguments, "--format", "json", stdin=stdin))


def symmetries(rules):
    right, top = rules.width - 1, rules.height - 1
    ways = [
        lambda x, y: Point(x, y),
        lambda x, y: Point(right - x, y),
        lambda x, y: Point(x, top - y),
        lambda x, y: Point(right - x, top - y),
    ]
    if right == top:
        ways += [lambda x, y, way=way: way(y, x) for way in ways]
    return ways


def moved(turn, way):
    return Turn(tuple(sorted(way(*point) for point in turn.points)), turn.replaces)


def random_turn(game, chance):
    rules, taken = game.rules, game.stones()
    free = [point for point in rules.points() if point not in taken]
    if len(game.history) < 3:  # few openings, so that games meet in the same positions
        free = [point for point in free if 1 <= point.column <= 3 and 1 <= point.row <= 3]
    theirs = [point for point, owner in taken.items() if owner != game.to_move]
    if rules.players > 2 and chance.random() < 0.05:
        return RESIGNATION
    if rules.replacing and theirs and (chance.random() < 0.4 or len(free) < 2):
        again = [point for point in game.history[-1].turn.points if point in theirs]
        return Turn((chance.choice(again if again and chance.random() < 0.5 else theirs),), True)
    return Turn(tuple(chance.sample(free, min(game.stones_left, len(free)))))


def random_samples(count, seed):
    chance, samples = random.Random(seed), []
    while len(samples) < count:
        game = Game(chance.choice(RULES))
        rules, length = game.rules, chance.choice([0, 1, 2, 3, 5, 8, 60, 60, 60])
        while not game.outcome and len(game.history) < length:
            game.play(random_turn(game, chance))
        if game.outcome:
            winner, ending = game.outcome.winner or 0, game.outcome.how
        else:
            still_in = [seat for seat in range(1, rules.players + 1) if seat not in game.dropped]
            winner = chance.choice([None, 0, *still_in])
            ending = "no-result" if winner is None else chance.choice(["claimed", "time"])
        turns = [played.turn for played in game.history]
        for way in [None, *chance.choices(symmetries(rules), k=chance.choice([0, 0, 1, 2]))]:
            image = [moved(turn, way) for turn in turns] if way else turns
            names = chance.sample(PEOPLE, rules.players)
            date = f"202{chance.randrange(3)}-0{chance.randint(1, 9)}-15"
            comment = "{hm} " * (chance.random() < 0.3)
            samples.append(Sample(rules, image, names, date, winner, ending, comment))
    chance.shuffle(samples)
    return [sample._replace(event=event) for event, sample in enumerate(samples)]


def text_of(sample):
    rules = sample.rules
    tags = [tag[:2] for tag in rule_tags(rules)]
    tags += [(f"Player{seat}", name) for seat, name in enumerate(sample.names, 1)]
    tags += [("Date", sample.date), ("Event", sample.event)]
    tags += [("Termination", "time")] * (sample.ending == "time")
    scores = "-".join(str(int(seat == sample.winner)) for seat in range(1, rules.players + 1))
    result = {None: "*", 0: "1/2-1/2"}.get(sample.winner, scores)
    if sample.ending not in ("claimed", "time") and sample.event % 2:
        result = "*"  # the board's word is enough
    turns = "".join(f"{rules.spell(turn)} " for turn in sample.turns)
    if rules.id == "connect6" and sample.event % 3:
        turns = turns.replace("+", " ")
    header = "".join(f'[{name} "{value}"]\n' for name, value in tags)
    return f"{header}\n{turns}{sample.comment}{result}\n"


def collection_text(samples):
    return "\n".join(map(text_of, samples))


def score(seats):
    """`seats` has a sample and a player's number for each game."""
    winners = [(sample.winner, seat) for sample, seat in seats]
    wins = sum(winner == seat for winner, seat in winners)
    draws = sum(winner == 0 for winner, _ in winners)
    decided = sum(winner is not None for winner, _ in winners)
    return {
        "games": len(winners),
        "wins": wins,
        "losses": decided - wins - draws,
        "draws": draws,
        "no_result": len(winners) - decided,
        "score": round((wins + draws / 2) / decided, 4) if decided else None,
    }


def repeats(samples):
    """Each repeated game's number, the first such game's, and whether it is turned."""
    firsts, found = {}, []
    for number, sample in enumerate(samples, 1):
        images = [
            tuple(moved(turn, way) for turn in sample.turns) for way in symmetries(sample.rules)
        ]
        first, as_played = firsts.setdefault((sample.rules, min(images)), (number, images[0]))
        if first != number and sample.turns:
            found.append((number, first, as_played != images[0]))
    return found


def positions(rules, turns):
    """Each position of a game, with the turn played from it."""
    game = Game(rules)
    for turn in [*turns, None]:
        yield (game.stones(), (game.to_move, game.captured, game.dropped)), turn
        if turn is not None:
            game.play(turn)


def continuations(rules, turns, position, exact=False):
    """None if the game misses the position; else its next turn, in each way that it fits."""
    wanted, wanted_state = position
    for (stones_now, state), turn in positions(rules, turns):
        if state != wanted_state or len(stones_now) != len(wanted):
            continue
        ways = [
            way
            for way in symmetries(rules)[: 1 if exact else 8]
            if {way(*point): owner for point, owner in stones_now.items()} == wanted
        ]
        if ways:
            return frozenset(turn and rules.spell(moved(turn, way)) for way in ways)
    return None
