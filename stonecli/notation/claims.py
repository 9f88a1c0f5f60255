"""Works out the one result that a record claims, from all the places where it says so."""

import re
from typing import NamedTuple

from stonecli.notation import phrases, results, spelling, tags
from stonecli.notation.phrases import BEATS, LOSES, PLAYER, WINS
from stonecli.notation.record import Record, Tag, tag_key
from stonecli.notation.seating import Seating, is_side
from stonecli.notation.tags import TagsByKey
from stonecli.rules.variants import Rules
from stonecli.words import quoted

_HOW = "(?i:five|six|line|resignation|forfeit|default|time|captures?|stalemate|a)\\b"
_NOT_A_WINNER = rf"{phrases.DRAWN}\b|{phrases.UNFINISHED}|{_HOW}"
_STATEMENT = (
    rf"(?<![\w:./-])(?:(?P<scores>{spelling.SCORES})|(?P<drawn>{phrases.DRAWN})"
    rf"|(?P<unfinished>{phrases.UNFINISHED}|(?i:none|nobody|no one)(?: {WINS})?)"
    rf"|{phrases.WINNER_IS} *(?!{_NOT_A_WINNER})(?P<winner>{PLAYER})(?! {WINS})"
    rf"|(?:(?P<who>{PLAYER}) +(?i:has )?)?(?:(?P<wins>{WINS}|{BEATS})|(?P<loses>{LOSES}))"
    r"|(?P<initial>[BW])\+\w*)(?!\w)"  # as Go players write it
)
_ON_THE_BOARD = rf"(?i)in.a.row|\b(?:line|diagonal|captures|pairs|stalemate|{spelling.POINT})\b"


class UnknownPlayer(ValueError):
    """A claim names somebody whose seat is not known. The text is the name."""


class Claim(NamedTuple):
    """A result in its usual spelling, and where it is written."""

    result: str
    place: Tag


def read_claims(record: Record, by_key: TagsByKey, seating: Seating, rules: Rules) -> None:
    """Sets the record's claimed result and termination. All that it says of them must agree."""
    reader = _ClaimReader(record, seating, rules)
    written = [
        tag for key, tag in by_key.items() if key in tags.RESULT_KEYS and key != "termination"
    ]
    written += filter(None, (record.result, *record.claims))
    for tag in sorted(written, key=lambda tag: (tag.line or 0, tag.column or 0)):
        reader.read(tag)
    if termination := by_key.get("termination"):
        reader.read_termination(termination)
    says_no_result = record.result is not None and record.result.value == "*"
    claims = reader.claims or ([] if says_no_result else reader.implied)
    if not claims:
        return
    first = claims[0]
    record.claimed = first.result
    record.claimed_at = [claim.place for claim in claims if claim.result == first.result][-1]
    if other := next((claim for claim in claims if claim.result != first.result), None):
        message = f"{_said(first)}, but {_said(other)}"
        record.problems.append(other.place.problem("wrong-result", message))


def _said(claim: Claim) -> str:
    place = claim.place
    source = f"the {place.name} tag" if place.name[:1].isupper() else place.name
    return f"{source} on line {place.line} says {claim.result}"


class _ClaimReader:
    def __init__(self, record: Record, seating: Seating, rules: Rules) -> None:
        self._record = record
        self._seating = seating
        self._rules = rules
        self.claims: list[Claim] = []
        self.implied: list[Claim] = []  # by `resigns` or `wins` alone; any other claim beats these

    def read(self, tag: Tag) -> None:
        if tag_key(tag.name) == "termination":
            self.read_termination(tag)
            return
        try:
            if result := results.read_result(tag.value, self._rules):
                self.claims.append(Claim(result, tag))
        except ValueError as expected:
            if not self._read_words(tag):
                is_tag = tag_key(tag.name) in tags.RESULT_KEYS
                self._refuse(tag, "bad-tag" if is_tag else "wrong-result", str(expected))

    def read_termination(self, tag: Tag) -> None:
        word = " ".join(tag.value.lower().split())
        if word in tags.BLANK_VALUES or word in results.NO_TERMINATION:
            return
        if termination := results.termination_in(word):
            self._record.termination = termination
        if re.search(rf"\w (?:{WINS}|{LOSES})\b", word):
            self._read_words(tag)
        elif not (termination or self._note_board_claim(tag)):
            self._refuse(tag, "bad-tag", "one of " + ", ".join(results.TERMINATIONS))

    def _read_words(self, tag: Tag) -> bool:
        """Reads a result in words. Returns False if the text holds none."""
        text = " ".join(tag.value.split())
        statements = list(re.finditer(_STATEMENT, text))
        try:
            for statement in statements:
                self._read_statement(statement, tag)
            if not any(
                found["who"] or not (found["wins"] or found["loses"]) for found in statements
            ):
                # `Winner: Ann`, or `Result: Ann, by resignation`
                player = re.match(PLAYER, text) if tag_key(tag.name) in tags.RESULT_KEYS else None
                if player and not (statements and statements[0].start() == 0):
                    self._add(player[0], tag_key(tag.name) != "loser", tag)
                elif not statements:
                    return False
        except UnknownPlayer as unknown:
            self._report_unknown(str(unknown), tag)
        except ValueError:
            return False
        self._record.termination = self._record.termination or results.termination_in(text)
        self._note_board_claim(tag)
        return True

    def _read_statement(self, found: re.Match[str], tag: Tag) -> None:
        if found["scores"] or found["drawn"]:
            if result := results.read_result(found["scores"] or results.DRAW, self._rules):
                self.claims.append(Claim(result, tag))
        elif player := found["who"] or found["winner"] or found["initial"]:
            self._add(player, not found["loses"], tag)
        elif found["loses"] and not re.match(spelling.RESIGNATION, found["loses"]):
            self._note(tag, f"{quoted(tag.value)} does not say who lost")
        elif not found["unfinished"] and self._record.moves and self._rules.players == 2:
            # The last to move has won, or the next to move has given up.
            last = 2 - len(self._record.moves) % 2
            is_mid_turn = self._rules.split_turns and len(
                self._record.moves[-1].turn.points
            ) < self._rules.stones_in_turn(len(self._record.moves) - 1)
            winner = 3 - last if found["loses"] and is_mid_turn else last
            self.implied.append(Claim(results.result_for(winner, 2), tag))

    def _add(self, player: str, wins: bool, tag: Tag) -> None:
        seat = self._seating.seat_of(player)
        if seat is None:
            raise ValueError if is_side(player) else UnknownPlayer(player)
        if wins or self._rules.players == 2:
            winner = seat if wins else 3 - seat
            self.claims.append(Claim(results.result_for(winner, self._rules.players), tag))
        else:
            self._note(tag, f"{quoted(tag.value)} does not say which of the others won")

    def _note(self, tag: Tag, message: str, hint: str | None = None) -> None:
        self._record.notes.append(tag.problem("claim", message, hint))

    def _report_unknown(self, name: str, tag: Tag) -> None:
        record = self._record
        if all(record.players) and tag_key(tag.name) in tags.RESULT_KEYS:
            players = " or ".join(quoted(player or "") for player in record.players)
            self._refuse(tag, "wrong-result", f"about {players}, who played")
            return
        message = f"the result is not checked, since it is not known which player is {quoted(name)}"
        hint = f"name the players above the moves, as in {self._rules.colour(1)}: {name}"
        self._note(tag, message, None if all(record.players) else hint)

    def _note_board_claim(self, tag: Tag) -> bool:
        """Remembers words such as `five in a row`, for the referee to hold against the board."""
        if re.search(_ON_THE_BOARD, tag.value) and not re.match(phrases.SEAT, tag.value):
            self._record.board_claim = tag
        return self._record.board_claim is tag

    def _refuse(self, tag: Tag, code: str, expected: str) -> None:
        if self._record.rules:
            self._record.problems.append(tags.bad_value(tag, expected, code))
