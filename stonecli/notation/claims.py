"""Works out the one result that a record claims, from all the places where it says so."""

import re

from stonecli.notation import results, spelling, tags
from stonecli.notation.record import Record, Tag, tag_key
from stonecli.notation.seating import Seating, is_side
from stonecli.notation.tags import TagsByKey
from stonecli.rules.variants import Rules
from stonecli.words import quoted

Claim = tuple[str, Tag]  # a result in its usual spelling, and where it is written


def read_claims(record: Record, by_key: TagsByKey, seating: Seating, rules: Rules) -> None:
    """Sets the record's claimed result and termination. All that it says of them must agree."""
    reader = _ClaimReader(record, seating, rules)
    written = [tag for key, tag in by_key.items() if key in tags.RESULT_KEYS]
    written += filter(None, (record.result, *record.claims))
    for tag in sorted(written, key=lambda tag: (tag.line or 0, tag.column or 0)):
        reader.read(tag)
    if termination := by_key.get("termination"):  # which beats any other words for it
        record.termination = results.termination_in(termination.value) or (
            record.termination if record.termination in results.TERMINATION_AFTER_MOVES else None
        )
    elif record.termination not in (None, *results.TERMINATION_AFTER_MOVES):
        record.tags.append(Tag("Termination", str(record.termination), record.line, 1))
    says_no_result = record.result is not None and record.result.value == "*"
    claims = reader.claims or ([] if says_no_result else reader.implied)
    for result, place in claims:
        if result != claims[0][0]:
            message = f"{_said(*claims[0])}, but {_said(result, place)}"
            record.problems.append(place.problem("wrong-result", message))
            return
        record.claimed, record.claimed_at = result, place


def _said(result: str, place: Tag) -> str:
    source = f"the {place.name} tag" if _is_tag(place) else place.name
    return f"{source} on line {place.line} says {result}"


def _is_tag(place: Tag) -> bool:
    return tag_key(place.name) in tags.RESULT_KEYS


class _ClaimReader:
    def __init__(self, record: Record, seating: Seating, rules: Rules) -> None:
        self._record = record
        self._seating = seating
        self._rules = rules
        self.claims: list[Claim] = []
        self.implied: list[Claim] = []  # by `resigns` or `wins` alone; any other claim beats these

    def read(self, tag: Tag) -> None:
        if tag_key(tag.name) == "termination":
            self._read_termination(tag)
            return
        try:
            self._add_scores(tag.value, tag)
        except ValueError as expected:
            if not self._read_words(tag):
                self._refuse(tag, "bad-tag" if _is_tag(tag) else "wrong-result", str(expected))

    def _read_termination(self, tag: Tag) -> None:
        word = " ".join(tag.value.lower().split())
        if word in (*results.TERMINATIONS, *results.NO_TERMINATION, *tags.BLANK_VALUES):
            return
        is_understood = self._read_words(tag) or results.termination_in(word)
        if not (is_understood or self._record.board_claim is tag):
            self._refuse(tag, "bad-tag", "one of " + ", ".join(results.TERMINATIONS))

    def _read_words(self, tag: Tag) -> bool:
        """Reads a result in words. Returns False if the text holds none that these rules allow."""
        from stonecli.notation import statements  # which a plain record does without

        record, key = self._record, tag_key(tag.name)
        found = statements.statements_in(tag.value)
        player = statements.leading_player(tag.value)
        if player and key in ("winner", "loser"):
            found.insert(
                0, statements.Statement(player=player, loss="loser" if key == "loser" else "")
            )
        elif player and key == "result" and self._seating.seat_of(player):
            found.insert(0, statements.Statement(player=player))
        if statements.says_board_decided(tag.value):
            record.board_claim = tag
        try:
            for scores, player, loss in found:
                if scores:
                    self._add_scores(scores, tag)
                elif player:
                    self._add_player(player, bool(loss), tag)
                elif key != "termination":
                    self._add_by_moves(loss, tag)
        except ValueError:
            return False
        record.termination = record.termination or results.termination_in(tag.value)
        return bool(found)

    def _add_scores(self, scores: str, tag: Tag) -> None:
        if result := results.read_result(scores, self._rules):
            self.claims.append((result, tag))

    def _add_player(self, player: str, loses: bool, tag: Tag) -> None:
        seat, players = self._seating.seat_of(player), self._rules.players
        if seat is None and is_side(player):
            raise ValueError(f"{player} does not play")
        if seat is None:
            self._report_unknown(player, tag)
        elif loses and players > 2:
            self._note(tag, f"{quoted(tag.value)} does not say which of the others won")
        else:
            self.claims.append((results.result_for(3 - seat if loses else seat, players), tag))

    def _add_by_moves(self, loss: str, tag: Tag) -> None:
        """With no name, `wins` is said of the last to move, and `resigns` of the next."""
        moves, rules = self._record.moves, self._rules
        if rules.players > 2 or (loss and not re.match(spelling.RESIGNATION, loss)):
            self._note(tag, f"{quoted(tag.value)} does not say who {'lost' if loss else 'won'}")
        elif moves:
            self._record.depends_on_more_than_tags = True
            last = (self._record.first_player + len(moves)) % 2 + 1
            stones = self._record.stones_in_turn(rules, len(moves) - 1)
            lacks_stone = len(moves[-1].turn.points) < stones
            winner = 3 - last if loss and rules.split_turns and lacks_stone else last
            self.implied.append((results.result_for(winner, 2), tag))

    def _report_unknown(self, name: str, tag: Tag) -> None:
        names = self._record.players
        if all(names) and _is_tag(tag):
            players = " or ".join(quoted(player or "") for player in names)
            self._refuse(tag, "wrong-result", f"about {players}, who played")
            return
        message = f"the result is not checked, since it is not known which player is {quoted(name)}"
        hint = f"name each player's colour above the moves, as in {self._rules.colour(1)}: {name}"
        self._note(tag, message, None if all(names) else hint)

    def _note(self, tag: Tag, message: str, hint: str | None = None) -> None:
        self._record.notes.append(tag.problem("claim", message, hint))

    def _refuse(self, tag: Tag, code: str, expected: str) -> None:
        if self._record.rules:
            self._record.problems.append(tags.bad_value(tag, expected, code))
