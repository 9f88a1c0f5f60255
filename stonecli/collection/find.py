"""The search behind `stones find`: its consumer, and the sum of its chunks. It is compiled."""

import re
from collections import Counter
from typing import NamedTuple

from stonecli.batch.driver import Judged
from stonecli.batch.fast.referee import PlainGame
from stonecli.collection import copies, outcomes
from stonecli.collection.copies import CopyFinder, Entry
from stonecli.collection.duplicates import GameHasher
from stonecli.collection.excerpt import excerpt, header_of_copy, replaced_tag
from stonecli.collection.filtering import GameFilter, WantedPosition
from stonecli.collection.names import Aliases
from stonecli.collection.query import INSIDE, UNCLEAR, Query, event_filter, open_rules
from stonecli.formats.dates import puts_month_first
from stonecli.referee.judge import judge
from stonecli.referee.summary import Summary, TagSummary, summary_of
from stonecli.referee.three_question import Round, goes_on_match
from stonecli.referee.verdict import Verdict
from stonecli.rules.variants import Options, Rules

_MOST_REMARKS = 20
_MOST_TAG_SEARCHES = 1024
_FIRST_NUMBER = re.compile(rb"(?m)^1\.")

# A packed turn played from the position, and the game's outcome for the player who chose it.
NextTurn = tuple[int, int]


class Remark(NamedTuple):
    """A warning about a game that is not written in full."""

    file: str
    line: int
    message: str
    is_left_out: bool


class FoundText(NamedTuple):
    """The record of one game and where that is from, or those of several games."""

    text: str
    file: str = ""
    number: int = 0
    goes_on_match: bool = False


class PickedGame:
    """A game that fits a query for unique games, unless it proves to be a copy."""

    def __init__(self) -> None:
        self.entry: Entry | None = None  # an invalid game has none, and is never a copy
        self.text: FoundText | None = None
        self.text_alone: FoundText | None = None  # of a round, if the one before is left out
        self.next_turn: tuple[Rules, NextTurn] | None = None


class FindChunk:
    """What some consecutive games gave."""

    def __init__(self) -> None:
        self.found = 0
        self.invalid = 0  # of those found
        self.undated = 0  # games that fit but for a missing or unclear date
        self.untagged = 0  # or but for naming no event, or no round
        self.picked: list[PickedGame] = []  # for `CopyFilter`, in place of texts and next turns
        self.texts: list[FoundText] = []
        self.remarks: list[Remark] = []
        self.next_turns: dict[Rules, Counter[NextTurn]] = {}  # for each rule set searched so far


class TagSearch:
    """What the search can settle once, for all the games whose tags say the same."""

    def __init__(self, tags: TagSummary) -> None:
        self.month_first = puts_month_first(tags.keys)
        self.is_wanted_game = False
        self.position: WantedPosition | None = None
        self.next_turns: list[NextTurn] = []  # the list that all games of these rules add to
        self.has_tried_copy = False
        self.header: bytes | None = None  # to put above each game, if they can be copied
        self.replaced = b""  # by that header
        self.hasher: GameHasher | None = None


class FindConsumer:
    """Counts the games that fit a query. It also `writes` them, or `explores` their next turns.

    If it `splits` what it writes, each game has a text of its own.
    """

    def __init__(
        self, query: Query, flags: Options, writes: bool, explores: bool, splits: bool
    ) -> None:
        self._query = query
        self._flags = flags
        self._writes = writes
        self._explores = explores
        self._splits = splits
        self._filter = GameFilter(query)
        self._events = event_filter(query)
        self._unique = query.unique
        self._picked = PickedGame()  # the last one
        self._tag_searches: dict[TagSummary, TagSearch] = {}
        self._positions: dict[Rules, tuple[WantedPosition, list[NextTurn]]] = {}
        self._chunk = FindChunk()
        self._texts: list[bytes] = []
        self._match_is_whole = False  # the last round met was written as part of its match

    def take_valid(self, game: PlainGame) -> bool:
        search = self._search_for(game.tags)
        if self._pick(game, search) and self._writes:
            self._write_plain(game, search, False)
        return True

    def take_round(self, game: PlainGame, played: Round) -> bool:
        search, goes_on = self._search_for(game.tags), played.number > 1
        leaves_match = goes_on and not self._match_is_whole
        is_written = self._pick(game, search) and self._writes
        if is_written and (leaves_match or self._unique):
            is_written = self._write(judge(game.record()), game, leaves_match)
        elif is_written:
            is_written = self._write_plain(game, search, goes_on)
        self._match_is_whole = is_written and not leaves_match
        return True

    def take_verdict(self, game: Judged) -> None:
        summary = summary_of(game.file, game.number, game.verdict)
        picked = self._pick(summary, self._new_search(summary.tags))
        if not self._writes:
            return
        leaves_match = self._leaves_match(game.verdict)
        is_written = picked and self._write(game.verdict, summary, leaves_match)
        if summary.tags.is_match_round:
            self._match_is_whole = is_written and not leaves_match

    def drain(self) -> FindChunk:
        if self._texts:
            self._chunk.texts.append(FoundText(_joined(self._texts)))
            self._texts.clear()
        chunk, self._chunk = self._chunk, FindChunk()
        for rules, (_, next_turns) in self._positions.items():
            chunk.next_turns[rules] = Counter(next_turns)
            next_turns.clear()
        return chunk

    def _write_plain(self, game: PlainGame, search: TagSearch, goes_on: bool) -> bool:
        """What `_write` does, but a game that can be copied is not parsed."""
        text = game.text().strip()
        has_plain_bounds = game.turn_count > 1 or _FIRST_NUMBER.search(text)
        if has_plain_bounds and not search.has_tried_copy:
            search.has_tried_copy = True
            record = game.record()
            header = header_of_copy(record, self._flags)
            search.replaced = replaced_tag(record).encode()
            search.header = None if header is None else header.encode(errors="replace")
        if search.header is None or not has_plain_bounds:
            return self._write(judge(game.record()), game, False)
        self._keep(search.header + text.removeprefix(search.replaced), game, goes_on)
        return True

    def _write(self, verdict: Verdict, summary: Summary, leaves_match: bool) -> bool:
        """Returns False if the game has to be left out."""
        text, remark = excerpt(verdict, self._flags, leaves_match)
        if remark:
            self._chunk.remarks.append(Remark(summary.file, summary.line, remark, not text))
        if not text:
            return False
        goes_on = goes_on_match(verdict.record) and not leaves_match
        self._keep(text.encode(errors="replace"), summary, goes_on)
        if goes_on and self._unique and summary.valid:
            alone = excerpt(verdict, self._flags, True).text.encode(errors="replace")
            self._picked.text_alone = FoundText(_joined([alone]), summary.file, summary.number)
        return True

    def _keep(self, text: bytes, summary: Summary, goes_on: bool) -> None:
        if not (self._splits or self._unique):
            self._texts.append(text)
            return
        found = FoundText(_joined([text]), summary.file, summary.number, goes_on)
        if self._unique:
            self._picked.text = found
        else:
            self._chunk.texts.append(found)

    def _search_for(self, tags: TagSummary) -> TagSearch:
        search = self._tag_searches.get(tags)
        if search is None:
            if len(self._tag_searches) == _MOST_TAG_SEARCHES:
                self._tag_searches.clear()
            search = self._tag_searches[tags] = self._new_search(tags)
        return search

    def _new_search(self, tags: TagSummary) -> TagSearch:
        query, search = self._query, TagSearch(tags)
        if tags.rules is None:
            search.is_wanted_game = not query.games and query.position is None
            return search
        search.is_wanted_game = not query.games or tags.rules.id in query.games
        if self._unique:
            search.hasher = GameHasher(tags.rules, tags.start_position)
        if search.is_wanted_game and query.position is not None:
            rules = open_rules(tags.rules)
            if rules not in self._positions:
                self._positions[rules] = WantedPosition(rules, query.position, query.exact), []
            search.position, search.next_turns = self._positions[rules]
        return search

    def _pick(self, summary: Summary, search: TagSearch) -> bool:
        """Whether the game fits the query. If so, it is counted."""
        chunk, position = self._chunk, search.position
        if not (search.is_wanted_game and self._filter.fits(summary)):
            return False
        if position is not None and not position.is_reached_in(summary):
            return False
        is_unplayed = not summary.turn_count and summary.tags.start_position is None
        if self._explores and summary.valid and is_unplayed:
            return False  # a forfeit says nothing of the empty board
        if self._events is not None and (place := self._events.place(summary)) != INSIDE:
            chunk.untagged += place == UNCLEAR
            return False
        place = self._filter.place_in_period(summary, search.month_first)
        if place != INSIDE:
            chunk.undated += place == UNCLEAR
            return False
        chunk.found += 1
        if self._unique:
            self._add_picked(summary, search)
        if not summary.valid:
            chunk.invalid += 1
        elif self._explores and position is not None:
            outcome = outcomes.outcome_for(position.wanted_board.mover, outcomes.result_of(summary))
            if not self._unique:
                search.next_turns.append((position.next_turn, outcome))
            elif rules := summary.tags.rules:
                self._picked.next_turn = open_rules(rules), (position.next_turn, outcome)
        return True

    def _add_picked(self, summary: Summary, search: TagSearch) -> None:
        self._picked = PickedGame()
        self._chunk.picked.append(self._picked)
        if summary.valid and search.hasher is not None:
            key = 0
            if summary.turn_count or summary.tags.start_position is not None:
                key, _ = search.hasher.hash_of(summary)
            self._picked.entry = copies.entry_of(summary, key, search.month_first)

    def _leaves_match(self, verdict: Verdict) -> bool:
        """Whether this is a sound round of a match whose round before is not written."""
        is_broken = "match" in [problem.code for problem in verdict.problems]
        return goes_on_match(verdict.record) and not (is_broken or self._match_is_whole)


def _joined(texts: list[bytes]) -> str:
    """The records with a blank line between them, LF for line ends, and no trailing spaces."""
    text = (b"\n\n".join(texts) + b"\n").replace(b"\r", b"")
    if b" \n" in text:
        text = re.sub(rb"(?<! ) ++\n", b"\n", text)
    return text.decode()


class FindTotals:
    """The sum of a batch's chunks. Their texts are not kept."""

    def __init__(self) -> None:
        self.games = 0
        self.found = 0
        self.invalid = 0
        self.undated = 0
        self.untagged = 0
        self.next_turns: dict[Rules, Counter[NextTurn]] = {}
        self.remarks: dict[str, Remark] = {}  # the first few that differ, by their message
        self.remark_count = 0
        self.leaves_out = False  # some game that fits

    def add(self, chunk: FindChunk, games: int) -> None:
        """Adds the next chunk, which comes from so many games."""
        self.games += games
        self.found += chunk.found
        self.invalid += chunk.invalid
        self.undated += chunk.undated
        self.untagged += chunk.untagged
        self.remark_count += len(chunk.remarks)
        for remark in chunk.remarks:
            self.leaves_out |= remark.is_left_out
            if len(self.remarks) < _MOST_REMARKS:
                self.remarks.setdefault(remark.message, remark)
        for rules, turns in chunk.next_turns.items():
            self.next_turns.setdefault(rules, Counter()).update(turns)


class CopyFilter:
    """Leaves the copies out for --unique, in the one process that sees every game."""

    def __init__(self, aliases: Aliases) -> None:
        self.finder = CopyFinder(aliases)
        self._match_is_broken = False  # a round of the match at hand has been left out

    def settle(self, chunk: FindChunk) -> None:
        """Turns a chunk's picked games into its count, texts and next turns, without the copies."""
        for picked in chunk.picked:
            is_copy = picked.entry is not None and self.finder.is_copy(picked.entry)
            is_alone = self._match_is_broken and picked.text_alone is not None
            self._match_is_broken = is_copy or is_alone
            if is_copy:
                chunk.found -= 1
                continue
            if text := picked.text_alone if is_alone else picked.text:
                chunk.texts.append(text)
            if picked.next_turn:
                rules, turn = picked.next_turn
                chunk.next_turns.setdefault(rules, Counter())[turn] += 1
