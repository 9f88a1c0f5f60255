"""Works out the one result that a record claims, from all the places where it says so."""

import re

from stonecli.notation import results, tags, vocabulary
from stonecli.notation.first_move import first_hint
from stonecli.notation.record import BoardClaim, Record, Tag, tag_key
from stonecli.notation.seating import Seating
from stonecli.notation.spelling import SCORES
from stonecli.notation.tags import TagsByKey
from stonecli.notation.tokens import Token
from stonecli.notation.vocabulary import meaning, meanings_in, side_named
from stonecli.rules.variants import Rules
from stonecli.words import quoted

_IN_A_ROW = rf"\b{vocabulary.any_of(vocabulary.IN_A_ROW)}"
# `1-0 to Ann` or `Red wins (Ann)`
_CREDITED = rf"(?:{SCORES} \(?(?:to |for )?|.* {vocabulary.any_of(vocabulary.WINS)} \()([\w .]+)\W*"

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
    reader.settle()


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
        self._claims: list[Claim] = []
        # Any of those beats each of these.
        self._implied: list[Claim] = []  # by `resigns` or `wins` alone
        self._by_unknown_colour: list[Claim] = []  # `Black wins`, where Black's seat is not known
        self._vague: list[Tag] = []  # `ran out of time`, or one loser among three
        self._zeros: Tag | None = None  # `0-0`
        self._losers: set[int] = set()

    def read(self, tag: Tag) -> None:
        key, word = tag_key(tag.name), " ".join(tag.value.lower().split())
        if key == "termination":
            if word in (*results.TERMINATIONS, *vocabulary.NO_TERMINATION, *tags.BLANK_VALUES):
                return
            if not (self._read_words(tag) or results.termination_in(word)):
                self._refuse(tag, "bad-tag", "one of " + ", ".join(results.TERMINATIONS))
            return
        try:
            self._add_scores(tag.value, tag)
        except ValueError as expected:
            if not self._read_words(tag):
                self._refuse(tag, "bad-tag" if _is_tag(tag) else "wrong-result", str(expected))

    def settle(self) -> None:
        record, claims = self._record, self._claims
        if self._zeros and record.termination == "forfeit" and self._rules.players == 2:
            claims.append((results.DOUBLE_FORFEIT, self._zeros))
        for result, place in self._by_unknown_colour:
            if not claims or result != claims[0][0]:
                message = (
                    f"{quoted(place.value)} cannot be checked: nothing says which colour began"
                )
                hint = first_hint(record, "Black")
                return record.problems.append(place.problem("first-colour", message, hint))
        says_no_result = record.result is not None and record.result.value == "*"
        claims = claims or ([] if says_no_result else self._implied)
        for result, place in claims:
            if result != claims[0][0]:
                message = f"{_said(*claims[0])}, but {_said(result, place)}"
                hint = "keep only the right one; 1-0 is a win for whoever moved first"
                return record.problems.append(place.problem("wrong-result", message, hint))
            record.claimed, record.claimed_at = result, place.span
        if self._vague and (not claims or results.winner_of(record.claimed) in self._losers):
            place = self._vague[0]
            message = f"{quoted(place.value)} does not say who won"
            record.problems.append(place.problem("wrong-result", message, self._winner_hint()))

    def _read_words(self, tag: Tag) -> bool:
        """Reads a result in words. Returns False if the text holds none that these rules allow."""
        from stonecli.notation import grammar  # which a plain record does without

        record, key = self._record, tag_key(tag.name)
        found = grammar.statements_in(tag.value, with_player=_is_tag(tag) and key != "termination")
        if found and found[0].kind == "unknown" and key != "termination":
            return False
        is_known = all(statement.kind != "unknown" for statement in found)
        stated = [statement for statement in found if statement.kind != "unknown"]
        if key == "result" and stated and stated[0].kind == "player":
            # `Result: Ann` is a win, but `Result: Ann triumphs` might be anything.
            del stated[: not (is_known and self._seating.seat_of(stated[0].text))]
        try:
            for statement in stated:
                self._add(statement, tag)
        except ValueError:
            return False
        credited = None if is_known else re.fullmatch(_CREDITED, tag.value)
        if credited and self._seating.seat_of(credited[1]):
            self._add_player(credited[1], False, tag)
            is_known = True
        termination = results.termination_in(tag.value)
        record.termination = record.termination or termination
        is_draw = any(statement.kind == "drawn" for statement in stated)  # `by repetition`
        endings = [] if is_draw else meanings_in(vocabulary.ENDINGS, tag.value)
        is_open = {statement.kind for statement in stated} == {"unfinished"}
        # `Bob resigned after two captures` leaves the board nothing to show. Five in a row does.
        is_off_board = termination and not re.search(_IN_A_ROW, tag.value)
        if (endings or (stated and not is_known)) and not (is_off_board or is_open):
            record.board_claims.append(BoardClaim(tag.span, tuple(endings)))
        return bool(stated or endings or (termination and is_known))

    def _add(self, statement: Token, tag: Tag) -> None:
        match statement.kind:
            case "scores":
                self._add_scores(statement.text, tag)
            case "drawn" | "unfinished":
                self._add_scores("draw" if statement.kind == "drawn" else "*", tag)
            case "player":
                self._add_player(statement.text, tag_key(tag.name) == "loser", tag)
            case "go_result":
                self._add_player(statement.text[0], False, tag)
            case "award":
                self._add_player(statement.texts("player")[0], False, tag)
            case "feat":
                self._add_feat(statement, tag)
            case "wins" | "loses" if tag_key(tag.name) != "termination":
                self._add_by_moves(statement, tag)

    def _add_feat(self, feat: Token, tag: Tag) -> None:
        """`Ann wins`, `Bob lost to Ann`, or `Ann 1, Bob 0`."""
        subject, *others = feat.texts("player")
        loses = bool(feat.texts("loses"))
        if written := feat.texts("scores") or feat.texts("score"):
            result = results.read_result("-".join(written), self._rules)
            if not results.winner_of(result):
                return self._add_scores("-".join(written), tag)
            loses = results.winner_of(result) == 2
        self._add_player(subject, loses, tag)
        for other in others:
            if not meaning(vocabulary.PRONOUNS, other):
                self._add_player(other, not loses, tag)

    def _add_scores(self, scores: str, tag: Tag) -> None:
        if result := results.read_result(scores, self._rules):
            self._claims.append((result, tag))
        elif "0" in scores:
            self._zeros = tag
        self._record.states_result = True

    def _add_player(self, player: str, loses: bool, tag: Tag) -> None:
        record, seat, players = self._record, self._seating.seat_of(player), self._rules.players
        record.states_result = True
        if seat is None and side_named(player):
            raise ValueError(f"{player} does not play")
        if seat is None:
            self._refuse_stranger(player, tag)
        elif loses and players > 2:
            self._vague.append(tag)
            self._losers.add(seat)
        else:
            is_colour = side_named(player) in vocabulary.COLOURS or player in ("B", "W")
            is_unknown = is_colour and not self._seating.knows_colours()
            claims = self._by_unknown_colour if is_unknown else self._claims
            claims.append((results.result_for(3 - seat if loses else seat, players), tag))

    def _add_by_moves(self, verb: Token, tag: Tag) -> None:
        """With no name, `wins` is said of the last to move, and `resigns` of the next."""
        record, rules = self._record, self._rules
        moves, resigns = record.moves, results.termination_in(verb.text) == "resignation"
        record.states_result = record.depends_on_more_than_tags = True
        follows_moves = moves and (_is_tag(tag) or (tag.line or 0) >= (moves[0].line or 0))
        if rules.players > 2 or not follows_moves or (verb.kind == "loses" and not resigns):
            self._vague.append(tag)
            return
        last = (record.first_player + len(moves)) % 2 + 1
        lacks_stone = len(moves[-1].turn.points) < record.stones_in_turn(rules, len(moves) - 1)
        winner = 3 - last if resigns and rules.split_turns and lacks_stone else last
        self._implied.append((results.result_for(winner, 2), tag))

    def _refuse_stranger(self, name: str, tag: Tag) -> None:
        names = self._record.players
        if all(names):
            players = " and ".join(quoted(player or "") for player in names)
            message = f"the result is about {quoted(name)}, but the players are {players}"
            hint = self._winner_hint()
        else:
            message = f"the result is about {quoted(name)}, but nothing says which player that is"
            example = "Ann" if meaning(vocabulary.PRONOUNS, name) else name
            hint = f"name the players above the moves, as in {self._rules.colour(1)}: {example}"
        if self._record.rules:
            self._record.problems.append(tag.problem("wrong-result", message, hint))

    def _winner_hint(self) -> str:
        return f"write it as Winner: {self._record.players[0] or self._rules.colour(1)}"

    def _refuse(self, tag: Tag, code: str, expected: str) -> None:
        self._record.states_result = True
        if self._record.rules:
            self._record.problems.append(tags.bad_value(tag, expected, code))
