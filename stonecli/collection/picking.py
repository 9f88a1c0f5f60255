"""What `stones find` does for each game. It is compiled."""

from stonecli.collection.codes import ENDED, ENDINGS
from stonecli.collection.dates import INSIDE, UNCLEAR, placing
from stonecli.collection.excerpt import Edits, plain_edits
from stonecli.collection.facts import Facts, Kind, outcome_for, shape_of
from stonecli.collection.position import Unplayable, open_rules, play_position
from stonecli.collection.query import Query
from stonecli.fastpath.referee import QuickReferee, Sink
from stonecli.rules.board import Board
from stonecli.rules.packed import pack_turn
from stonecli.rules.variants import Options, Rules

MOST_REMEMBERED = 50_000
ENDLESS = 1 << 30  # more turns than a record can have


class Target:
    """A position to look for, in the games of one rule set."""

    def __init__(self, rules: Rules, text: str, exact: bool) -> None:
        self.shape = shape_of(rules)
        self.symmetries = 1 if exact else self.shape.symmetries
        self.board = Board(rules)
        self.wanted = Board(rules)
        self.stones = [0] * 625  # the cells that `wanted` has a stone on
        self.stone_count = 0
        self.fitting = 0  # after reached(): a bit for each symmetry that takes `wanted` to the game
        self.next = ENDED  # and the game's turn from there
        self.followed: list[int] = []  # next turn << 3 | result, for each game that is counted
        try:
            game = play_position(text, rules)
        except Unplayable:
            self.symmetries = 0
            return
        for played in game.history:
            self._play(self.wanted, pack_turn(played.turn))
        for point in game.stones():
            self.stones[self.stone_count] = point.cell
            self.stone_count += 1

    def reached(self, facts: Facts) -> bool:
        if not self.symmetries:
            return False
        board = self.board
        board.reset()
        for index in range(facts.length + 1):
            self.next = facts.turns[index] if index < facts.length else ENDED
            if board.placed == self.wanted.placed and self._fits():
                return True
            if board.placed > self.wanted.placed or self.next == ENDED:
                break
            self._play(board, self.next)
        return False

    def next_as_asked(self) -> int:
        """The next turn, turned back to suit the position as it was given.

        Where the position is its own image, the least of the equal turns stands for them all.
        """
        least = ENDED
        for symmetry in range(self.symmetries):
            if self.fitting >> symmetry & 1:
                turn = self.shape.image(self.next, self.shape.table.inverse(symmetry))
                if least == ENDED or turn < least:
                    least = turn
        return least

    def _play(self, board: Board, turn: int) -> int:
        return board.play(turn)

    def _fits(self) -> bool:
        """With as many stones placed and captured, it is enough to find each wanted stone."""
        board, wanted = self.board, self.wanted
        if board.mover != wanted.mover:
            return False
        for player in range(1, board.players + 1):
            if board.captured[player] != wanted.captured[player]:
                return False
            if board.dropped[player] != wanted.dropped[player]:
                return False
        self.fitting = 0
        for symmetry in range(self.symmetries):
            for index in range(self.stone_count):
                cell = self.stones[index]
                if board.cells[self.shape.table.cell_image(cell, symmetry)] != wanted.cells[cell]:
                    break
            else:
                self.fitting |= 1 << symmetry
        return self.fitting != 0


class Plan:
    """What is done with the games of one kind."""

    def __init__(self, wanted: bool, target: Target | None) -> None:
        self.wanted = wanted
        self.target = target
        self.edits: Edits | None = None


class PickSink(Sink):
    def __init__(self, query: Query, flags: Options, writes: bool, explores: bool) -> None:
        self.facts = Facts()
        self.query = query
        self.flags = flags
        self.writes = writes
        self.explores = explores
        # The query again, as numbers. A set is a bit for each member.
        self.validity = -1 if query.valid is None else query.valid
        self.endings = sum(1 << ENDINGS.index(name) for name in set(query.endings)) or -1
        self.results = sum(1 << result for result in set(query.results))
        self.outcomes = sum(1 << outcome for outcome in set(query.outcomes))
        self.fewest_turns = min(query.min_turns or 0, ENDLESS)
        self.most_turns = ENDLESS if query.max_turns is None else min(query.max_turns, ENDLESS)
        self.people = (1 << len(query.players)) - 1
        self.seat = query.seat or 0
        self.dated = query.since is not None or query.until is not None
        self.known_names: dict[bytes, int] = {}
        self.known_dates: list[dict[bytes, int]] = [{}, {}]  # by whether the month comes first
        self.targets: dict[Rules, Target] = {}
        # Since the last drain:
        self.games = self.found = self.invalid = self.undated = 0
        self.texts: list[bytes] = []

    def take(self, referee: QuickReferee) -> bool:
        self.facts.read_plain(referee)
        if self.pick() and self.writes:
            text = referee.scanner.data[referee.start : referee.scanner.end].strip()
            plan: Plan = self.facts.kind.memo
            edits = plan.edits = plan.edits or plain_edits(text, self.flags)
            heading, renamed = edits
            for old, new in renamed:
                text = text.replace(old, new, 1)
            self.texts.append(heading + text if heading else text)
        return True

    def pick(self) -> bool:
        """Whether the game in `facts` fits the query. If so, it is counted."""
        facts = self.facts
        self.games += 1
        if facts.kind.memo is None:
            facts.kind.memo = self._plan(facts.kind)
        plan: Plan = facts.kind.memo
        target = plan.target
        if not (plan.wanted and self._fits_figures(facts) and self._fits_players(facts)):
            return False
        if target is not None and not target.reached(facts):
            return False
        if self.dated and not self._fits_date(facts):
            return False
        self.found += 1
        self.invalid += not facts.valid
        if self.explores and facts.valid and target is not None:
            target.followed.append(target.next_as_asked() << 3 | facts.result)
        return True

    def _plan(self, kind: Kind) -> Plan:
        query = self.query
        if kind.rules is None:
            return Plan(not query.games and query.position is None, None)
        wanted = not query.games or kind.rules.id in query.games
        if not wanted or query.position is None:
            return Plan(wanted, None)
        rules = open_rules(kind.rules)
        if rules not in self.targets:
            self.targets[rules] = Target(rules, query.position, query.exact)
        return Plan(True, self.targets[rules])

    def _fits_figures(self, facts: Facts) -> bool:
        if self.validity >= 0 and self.validity != facts.valid:
            return False
        if not self.fewest_turns <= facts.length <= self.most_turns:
            return False
        return self.endings >> facts.ending & 1 == 1

    def _fits_players(self, facts: Facts) -> bool:
        """The names, the first one's seat, and the result, which may be asked as that one's."""
        any_result = not (self.results or self.outcomes)
        result_fits = any_result or self.results >> facts.result & 1 == 1
        if not self.people:
            return result_fits
        present = 0
        for player in range(1, facts.players + 1):
            answers = self._answers_to(facts.name(player))
            seat_fits = self.seat == 0 or self.seat == player
            outcome_fits = self.outcomes >> outcome_for(player, facts.result) & 1 == 1
            present |= answers if seat_fits and (result_fits or outcome_fits) else answers & ~1
        return present == self.people

    def _answers_to(self, name: bytes) -> int:
        known = self.known_names.get(name)
        if known is None:
            if len(self.known_names) == MOST_REMEMBERED:
                self.known_names.clear()
            known = self.known_names[name] = self.query.players_named(name.decode())
        return known

    def _fits_date(self, facts: Facts) -> bool:
        date, month_first = facts.date(), facts.kind.month_first
        dates = self.known_dates[month_first]
        known = dates.get(date)
        if known is None:
            if len(dates) == MOST_REMEMBERED:
                dates.clear()
            known = placing(date.decode(), month_first, self.query.since, self.query.until)
            dates[date] = known
        place = known
        self.undated += place == UNCLEAR
        return place == INSIDE
