"""Writes a session as a record, and reads it back. Every later release must open these records.

Play adds three tags to the notation's own: ComputerN, Seed and Swap (see docs/play.md).
"""

from collections.abc import Sequence

from stonecli.engine.levels import LEVELS
from stonecli.notation import tags
from stonecli.notation.header import new_record
from stonecli.notation.record import Move, Record, tag_key
from stonecli.notation.results import winner_of
from stonecli.notation.writer import write_record
from stonecli.rules import swap
from stonecli.rules.codes import MAX_PLAYERS
from stonecli.rules.variants import Rules
from stonecli.table.session import COMPUTER, Person, Session
from stonecli.table.tree import Ending, Phase
from stonecli.table.wording import Tags
from stonecli.words import quoted

_AFTER_A_ROUND = (Phase.QUESTION, Phase.ANSWER, Phase.PLAY_OR_QUIT)


class CannotResume(Exception):
    """There is no game to go on with, or its record makes no sense. The text says why."""


def record_text(session: Session) -> str:
    """The session as it is saved."""
    return write_record(record_of(session))


def record_of(session: Session) -> Record:
    game = session.game
    turns = (played.turn for played in game.history)
    record = new_record(
        game.rules, turns, session.names_by_seat, _tags(session), game.start_position
    )
    nodes = (node for node in session.path if node.played)
    for move, node in zip(record.moves, nodes, strict=False):
        move.marks, move.comments = node.marks, node.comments
    return record


def _tags(session: Session) -> list[tuple[str, str]]:
    """The tags that follow those for the rules and the names."""
    written = list(session.other_tags)
    for seat, person in enumerate(session.people_by_seat, 1):
        if person.level:
            written.append((_level_tag(seat), person.level))
    if any(person.level for person in session.people):
        written.append(("Seed", str(session.seed)))
    if swap_choices := session.replies(Phase.COLOUR):
        written.append(("Swap", " ".join(swap_choices)))
    if session.in_match:
        written += [("Match", tags.THREE_QUESTION), ("Round", str(session.match_round))]
    written.append(("Result", session.result))
    if session.ending and session.ending.termination:
        written.append(("Termination", session.ending.termination))
    for phase in _AFTER_A_ROUND:
        written += [(phase.value, reply) for reply in session.replies(phase)]
    return written


def session_of(record: Record) -> Session:
    """The session in which a valid record stops. Raises CannotResume."""
    rules = record.rules
    assert rules
    people = people_of(record)
    for seat, person in enumerate(people, 1):
        if not person.level and (written := record.tag(name := _level_tag(seat))) is not None:
            raise CannotResume(f"{name} is {quoted(written)}, not one of {', '.join(LEVELS)}")
    swap_choices = (record.tag("Swap") or "").lower().split() if rules.swap else []
    if swap.EXCHANGE in swap_choices:
        people.reverse()
    match_round = 0
    if tags.is_three_question(record.tag("Match")):
        if rules.players > 2 or rules.swap:
            raise CannotResume("Three Question is Dragon Stones for two")
        match_round = int(record.tag("Round") or 1)
    session = Session(rules, people, match_round, _seed(record), record.start_position)
    rewritten = _rewritten_keys(rules, session.in_match)
    session.other_tags = [
        (tag.name, tag.value)
        for tag in record.tags
        if not (tags.is_rule_tag(tag) or tag_key(tag.name) in rewritten)
    ]
    apply_moves(session, record.moves, swap_choices)
    if record.claimed and not session.decided:
        # The result is put down to a human, so that undo takes it back and no turn with it.
        humans = (person for person in range(rules.players) if not session.is_computer(person))
        session.apply(Ending(winner_of(record.claimed), record.termination), next(humans, 0))
    _apply_replies(session, record)
    return session


def apply_moves(session: Session, moves: Sequence[Move], swap_choices: Sequence[str] = ()) -> None:
    """Plays legal turns, and makes each swap choice where it falls due.

    Turns that go past a choice of which nothing is said mean that the seats were kept.
    Raises CannotResume if the choices do not fit the turns.
    """
    unmade = list(swap_choices)
    for move in moves:
        if session.phase is Phase.COLOUR:
            _apply_swap_choice(session, unmade.pop(0) if unmade else swap.KEEP)
        node = session.apply(move.turn)
        node.marks, node.comments = move.marks, move.comments
    if unmade and session.phase is Phase.COLOUR:
        _apply_swap_choice(session, unmade.pop(0))
    if unmade:
        raise CannotResume("Swap tells of a choice that the moves have not come to")


def is_annotated(record: Record) -> bool:
    """Whether a record has a heading, comments, marks or variations."""
    on_moves = any(move.comments or move.marks or move.variations for move in record.moves)
    return on_moves or bool(record.heading or record.comments or record.closing)


def _apply_swap_choice(session: Session, choice: str) -> None:
    assert session.swap_opening
    if choice not in session.swap_opening.choices:
        raise CannotResume(f"Swap has {quoted(choice)}, which is not a choice there")
    session.apply(choice)


def _apply_replies(session: Session, record: Record) -> None:
    """Restores what was said after a round. A choice with no question means that it was waived."""
    question = record.tag("Question")
    answer = (record.tag("Answer") or "").strip()
    choice = (record.tag("Then") or "").strip().lower()
    if session.phase is Phase.QUESTION and (question is not None or choice):
        session.apply((question or "").strip())
    if session.phase is Phase.ANSWER and answer:
        session.apply(answer)
    if session.phase is Phase.PLAY_OR_QUIT and choice:
        session.apply(choice)


def _seed(record: Record) -> int:
    seed = record.tag("Seed") or "0"
    try:
        return int(seed)
    except ValueError:
        raise CannotResume(f"Seed is {quoted(seed)}, and must be a whole number") from None


def _level_tag(seat: int) -> str:
    return f"{COMPUTER}{seat}"


def computer_levels(tag: Tags, players: int) -> list[str | None]:
    """The computer's level in each seat. None for a person's, or if the tag names no level."""
    written = (tag(tag_key(_level_tag(seat))) or "" for seat in range(1, players + 1))
    return [level if (level := text.strip().lower()) in LEVELS else None for text in written]


def people_of(record: Record) -> list[Person]:
    return [*map(Person, record.players, computer_levels(record.tag, len(record.players)))]


def _rewritten_keys(rules: Rules, in_match: bool) -> set[str]:
    """The keys of the tags, besides the rules', that `record_text` writes afresh."""
    keys = {"seed", "swap", tags.POSITION_KEY, *tags.RESULT_KEYS}
    for seat in range(1, MAX_PLAYERS + 1):
        keys |= {tag_key(_level_tag(seat)), *tags.name_keys(seat, rules)}
    if in_match:
        keys |= {"match", "round", *(tag_key(phase.value) for phase in _AFTER_A_ROUND)}
    return keys
