"""Three Question Dragon Stones: follows a match from round to round of one file."""

from typing import NamedTuple

from stonecli.notation.record import Record
from stonecli.notation.results import winner_of
from stonecli.notation.tags import is_three_question, player_name
from stonecli.referee.summary import Summary, summary_of
from stonecli.referee.verdict import Verdict
from stonecli.rules.variants import DRAGON_STONES, find_game
from stonecli.words import quoted

MATCH_ID = "three-question"  # stands where a game's id does, in `stones play` and `stones rules`
ROUNDS = 3


def game_or_match_id(name: str) -> str:
    """The id of the game, or of the match, that a user names. OptionError if there is none."""
    return MATCH_ID if is_three_question(name) else find_game(name).id


def round_number(record: Record) -> int | None:
    """Which round of a match a record is: 0 if it does not say, and None if it is in no match."""
    return _number_in(record.tag("Round") or "") if is_three_question(record.tag("Match")) else None


def _number_in(text: str) -> int:
    written = text.strip()
    return int(written) if written.isdecimal() and len(written) < 7 else 0


def goes_on_match(record: Record) -> bool:
    """Whether a record is a round of a match, and not the first."""
    return (round_number(record) or 1) > 1


def own_problem_codes(verdict: Verdict) -> list[str]:
    """The codes of a game's problems, without those that show only beside its match's rounds."""
    return [problem.code for problem in verdict.problems if problem.code != "match"]


class Round(NamedTuple):
    """What a game says of its place in a match."""

    number: int  # 0 if it has none
    players: list[str | None]
    result: str | None
    asks: bool
    is_unanswered: bool
    then: str  # `play` or `quit`, if it is sound
    is_other_game: bool
    is_read: bool  # in full. Otherwise its result is not known to be missing


def round_of(summary: Summary, is_read: bool = True) -> Round:
    asks = bool(summary.tag("question").decode().strip())
    rules, seats = summary.tags.rules, range(1, summary.tags.players + 1)
    return Round(
        _number_in(summary.tag("round").decode()),
        [player_name(summary.name(player).decode()) for player in seats],
        summary.result(),
        asks,
        asks and not summary.tag("answer").decode().strip(),
        summary.tag("then").decode().strip().lower(),
        rules is not None and rules.id != DRAGON_STONES.id,
        is_read,
    )


class _Fault(NamedTuple):
    tag: str  # where it is
    message: str
    code: str = "match"
    is_note: bool = False


class MatchReferee:
    """Checks the order of the rounds in one file. Each round is already judged as a game."""

    def __init__(self) -> None:
        self.previous: Round | None = None
        self.lacks_start = False  # the first round met was not a match's first

    def is_sound(self, played: Round) -> bool:
        """Whether this round may follow, with no problem and no note."""
        return not self._faults(played, "")

    def follow(self, verdict: Verdict) -> None:
        """Takes the file's next verdict, and adds the match's problems and notes to it.

        Its record keeps them too, so that `judge` gives them again.
        """
        record = verdict.record
        match = record.find_tag("Match")
        if match is None or not is_three_question(match.value):
            return
        played = round_of(summary_of("", 0, verdict, with_turns=False), not record.problems)
        then = record.find_tag("Then")
        said = f"{then.name} is {quoted(then.value)}" if then else ""
        for tag, message, code, is_note in self._faults(played, said):
            problem = (record.find_tag(tag) or match).problem(code, message)
            (record.match_notes if is_note else record.match_problems).append(problem)
        verdict.problems.extend(record.match_problems)
        verdict.notes.extend(record.match_notes)
        self.lacks_start |= self.previous is None and played.number != 1
        self.previous = played

    def _faults(self, played: Round, then_as_written: str) -> list[_Fault]:
        previous, faults = None if played.number == 1 else self.previous, []
        if message := _sequence_fault(played, previous):
            faults.append(_Fault("Round", message))
        elif previous and (loser := _loser(previous)) and _folded(played.players[0]) != loser:
            message = "the loser of the round before should have moved first"
            faults.append(_Fault("Round", message, is_note=True))
        if played.is_other_game:
            message = f"a Three Question match is played at {DRAGON_STONES.title}"
            faults.append(_Fault("Match", message, is_note=True))
        if played.asks and played.is_read and winner_of(played.result) is None:
            faults.append(_Fault("Question", "only a winner may ask, and this round has none"))
        if played.then not in ("", "play", "quit"):
            faults.append(_Fault("Then", f"{then_as_written}, and must be play or quit", "bad-tag"))
        elif played.then == "play" and played.is_unanswered:
            faults.append(_Fault("Then", "the match goes on, but the question has no answer"))
        return faults


def _sequence_fault(played: Round, previous: Round | None) -> str | None:
    number = played.number
    if number == 0:
        return f'each round of a match needs a Round tag from 1 to {ROUNDS}, as in [Round "1"]'
    if number > ROUNDS:
        return f"this is round {number}, and a match has at most {ROUNDS}"
    if number == 1:
        return None
    if previous and number == previous.number:
        return f"round {number} is repeated"
    if previous is None or number != previous.number + 1:
        return f"this is round {number}, but round {number - 1} does not come before it"
    if sorted(map(_folded, previous.players)) != sorted(map(_folded, played.players)):
        names = " and ".join(quoted(name or "?") for name in previous.players)
        return f"the people have changed: round {previous.number} was between {names}"
    if previous.then == "quit":
        return f"round {number} follows, though the match was quit after round {previous.number}"
    if previous.result is None and previous.is_read:
        return f"round {number} follows, though round {previous.number} has no result"
    if previous.is_unanswered and previous.then != "play":
        return f"round {number} follows, though round {previous.number}'s question has no answer"
    return None


def _folded(name: str | None) -> str:
    if name is None or name.isascii():
        return (name or "").lower()
    from unicodedata import normalize

    return normalize("NFC", name).casefold()


def _loser(played: Round) -> str:
    winner = winner_of(played.result)
    return _folded(played.players[winner % 2]) if winner else ""
