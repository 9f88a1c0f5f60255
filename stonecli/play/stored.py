"""A game at the table as a record, and back. Every later release has to open these records.

Beyond the notation's own tags there are three: Swap, ComputerN and Seed (see docs/play.md).
"""

from collections.abc import Sequence

from stonecli.engine.levels import LEVELS
from stonecli.notation import tags
from stonecli.notation.header import new_record
from stonecli.notation.record import Record, tag_key
from stonecli.notation.results import winner_of
from stonecli.play.session import Ending, Person, Session, Stage
from stonecli.rules import swap
from stonecli.rules.codes import MAX_PLAYERS
from stonecli.rules.turns import Turn
from stonecli.rules.variants import Rules
from stonecli.words import quoted

_MATCH_TAGS = {"Question": Stage.QUESTION, "Answer": Stage.ANSWER, "Then": Stage.THEN}


class CannotResume(Exception):
    """The text says why, in one line."""


def record_of(sitting: Session) -> Record:
    more = list(sitting.tags)
    for seat, person in enumerate(sitting.seated, 1):
        more += [(f"Computer{seat}", person.level)] if person.level else []
    if any(person.level for person in sitting.people):
        more.append(("Seed", str(sitting.seed)))
    if chosen := sitting.words(Stage.COLOUR):
        more.append(("Swap", " ".join(chosen)))
    if sitting.round:
        more += [("Match", tags.THREE_QUESTION), ("Round", str(sitting.round))]
    more.append(("Result", sitting.result))
    if sitting.ending and sitting.ending.termination:
        more.append(("Termination", sitting.ending.termination))
    for name, stage in _MATCH_TAGS.items():
        more += [(name, words) for words in sitting.words(stage)]
    turns = (played.turn for played in sitting.game.history)
    return new_record(sitting.rules, turns, sitting.names, more)


def sitting_of(record: Record) -> Session:
    """The game that a valid record stops in."""
    rules = record.rules
    assert rules
    chosen = (record.tag("Swap") or "").lower().split() if rules.swap else []
    people = [Person(name, _level(record, seat)) for seat, name in enumerate(record.players, 1)]
    in_match = tags.is_three_question(record.tag("Match"))
    if in_match and (rules.players > 2 or rules.swap or any(level for _, level in people)):
        raise CannotResume("Three Question is Dragon Stones between two people")
    match_round = int(record.tag("Round") or 1) if in_match else 0
    if swap.EXCHANGE in chosen:
        people.reverse()
    sitting = Session(rules, people, match_round, _seed(record))
    own = _own_keys(rules, in_match)
    sitting.tags = [(tag.name, tag.value) for tag in record.tags if tag_key(tag.name) not in own]
    play_through(sitting, record.turns, chosen)
    if record.claimed and not sitting.decided:
        # Put down to a person, so that undo takes back the result and no more.
        person = min(range(rules.players), key=sitting.is_computer)
        sitting.take(Ending(winner_of(record.claimed), record.termination), person)
    _restore_talk(sitting, record)
    return sitting


def play_through(sitting: Session, turns: Sequence[Turn], chosen: Sequence[str] = ()) -> None:
    """Plays legal turns. Where they pass a swap of which nothing is said, the seats were kept."""
    waiting = list(chosen)
    for turn in (*turns, None):
        if (opening := sitting.opening) and opening.choices and (waiting or turn):
            choice = waiting.pop(0) if waiting else swap.KEEP
            if choice not in opening.choices:
                raise CannotResume(f"Swap has {quoted(choice)}, which is not a choice there")
            sitting.take(choice)
        if turn:
            sitting.take(turn)
    if waiting:
        raise CannotResume("Swap tells of a choice that the moves have not come to")


def is_annotated(record: Record) -> bool:
    """Whether it has comments, marks or variations, which a game in play does not keep."""
    on_moves = any(move.comments or move.marks or move.variations for move in record.moves)
    return on_moves or bool(record.heading or record.comments or record.closing)


def _restore_talk(sitting: Session, record: Record) -> None:
    said = {stage: record.tag(name) for name, stage in _MATCH_TAGS.items()}
    if then := (said[Stage.THEN] or "").strip().lower():
        said |= {Stage.THEN: then, Stage.QUESTION: said[Stage.QUESTION] or ""}
    for stage, words in said.items():
        given = words is not None and (words.strip() or stage is Stage.QUESTION)
        if given and sitting.stage is stage:
            sitting.take((words or "").strip())


def _seed(record: Record) -> int:
    seed = record.tag("Seed") or "0"
    try:
        return int(seed)
    except ValueError:
        raise CannotResume(f"Seed is {quoted(seed)}, and must be a whole number") from None


def _level(record: Record, seat: int) -> str | None:
    level = record.tag(f"Computer{seat}")
    if level is not None and level.strip().lower() not in LEVELS:
        raise CannotResume(f"Computer{seat} is {quoted(level)}, not one of {', '.join(LEVELS)}")
    return level and level.strip().lower()


def _own_keys(rules: Rules, in_match: bool) -> set[str]:
    keys = {"seed", "swap", *tags.RULE_KEYS, *tags.RESULT_KEYS}
    for seat in range(1, MAX_PLAYERS + 1):
        keys |= {f"computer{seat}", *tags.name_keys(seat, rules)}
    return keys | {"match", "round", *map(tag_key, _MATCH_TAGS)} if in_match else keys
