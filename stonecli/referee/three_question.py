"""Three Question Dragon Stones: follows a match from round to round of one file."""

from stonecli.notation.record import Record, Tag
from stonecli.notation.results import winner_of
from stonecli.notation.tags import is_three_question
from stonecli.problems import Problem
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
    if not is_three_question(record.tag("Match")):
        return None
    written = (record.tag("Round") or "").strip()
    return int(written) if written.isdecimal() and len(written) < 7 else 0


def goes_on_match(record: Record) -> bool:
    """Whether a record is a round of a match, and not the first."""
    return (round_number(record) or 1) > 1


def own_problem_codes(verdict: Verdict) -> list[str]:
    """The codes of a game's problems, without those that show only beside its match's rounds."""
    return [problem.code for problem in verdict.problems if problem.code != "match"]


def is_quit(record: Record) -> bool:
    """Whether the match was quit after this round."""
    return _choice(record) == "quit"


class MatchReferee:
    """Checks the order of the rounds in one file. Each round is already judged as a game."""

    def __init__(self) -> None:
        self._previous: Verdict | None = None
        self._round = 0

    @property
    def started(self) -> bool:
        """Whether a later game's verdict may depend on the ones followed so far."""
        return self._previous is not None

    def follow(self, verdict: Verdict) -> None:
        """Takes the file's next verdict, and adds the match's problems and notes to it.

        Its record keeps them too, so that `judge` gives them again.
        """
        record = verdict.record
        match = record.find_tag("Match")
        if match is None or (number := round_number(record)) is None:
            return
        place = record.find_tag("Round") or match
        previous = None if number == 1 else self._previous
        if fault := self._sequence_fault(record, number, previous):
            record.match_problems.append(place.problem("match", fault))
        elif previous and (loser := _loser(previous)) and _folded(record.players[0]) != loser:
            message = "the loser of the round before should have moved first"
            record.match_notes.append(place.problem("match", message))
        if record.rules and record.rules.id != DRAGON_STONES.id:
            message = f"a Three Question match is played at {DRAGON_STONES.title}"
            record.match_notes.append(match.problem("match", message))
        record.match_problems += _ending_faults(verdict)
        verdict.problems.extend(record.match_problems)
        verdict.notes.extend(record.match_notes)
        self._previous, self._round = verdict, number

    def _sequence_fault(self, record: Record, number: int, previous: Verdict | None) -> str | None:
        if number == 0:
            return f'each round of a match needs a Round tag from 1 to {ROUNDS}, as in [Round "1"]'
        if number > ROUNDS:
            return f"this is round {number}, and a match has at most {ROUNDS}"
        if number == 1:
            return None
        if previous and number == self._round:
            return f"round {number} is repeated"
        if previous is None or number != self._round + 1:
            return f"this is round {number}, but round {number - 1} does not come before it"
        before = previous.record
        if _people(before) != _people(record):
            names = " and ".join(quoted(name or "?") for name in before.players)
            return f"the people have changed: round {self._round} was between {names}"
        if is_quit(before):
            return f"round {number} follows, though the match was quit after round {self._round}"
        if previous.result is None and not before.problems:
            return f"round {number} follows, though round {self._round} has no result"
        if _unanswered(before) and _choice(before) != "play":
            return f"round {number} follows, though round {self._round}'s question has no answer"
        return None


def _ending_faults(verdict: Verdict) -> list[Problem]:
    record, faults = verdict.record, []
    question, then = _said(record, "Question"), _said(record, "Then")
    if question and winner_of(verdict.result) is None and not record.problems:
        faults.append(question.problem("match", "only a winner may ask, and this round has none"))
    if then and _choice(record) not in ("play", "quit"):
        message = f"{then.name} is {quoted(then.value)}, and must be play or quit"
        faults.append(then.problem("bad-tag", message))
    elif then and _choice(record) == "play" and _unanswered(record):
        faults.append(then.problem("match", "the match goes on, but the question has no answer"))
    return faults


def _said(record: Record, name: str) -> Tag | None:
    tag = record.find_tag(name)
    return tag if tag and tag.value.strip() else None


def _choice(record: Record) -> str:
    return (record.tag("Then") or "").strip().lower()


def _unanswered(record: Record) -> bool:
    return bool(_said(record, "Question")) and not _said(record, "Answer")


def _folded(name: str | None) -> str:
    from unicodedata import normalize

    return normalize("NFC", name or "").casefold()


def _people(record: Record) -> list[str]:
    return sorted(map(_folded, record.players))


def _loser(verdict: Verdict) -> str:
    winner = winner_of(verdict.result)
    return _folded(verdict.record.players[winner % 2]) if winner else ""
