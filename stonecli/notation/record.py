# cython: boundscheck=True, wraparound=True
"""What a file says about one game, and where it says it. Equality ignores the where.

It is compiled, since a batch makes millions of moves.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from stonecli.problems import Problem
from stonecli.rules.turns import Point, Turn
from stonecli.rules.variants import Rules

if TYPE_CHECKING:
    from stonecli.rules.setups import Setup

NOBODY = -1  # the player of a move whose label names none of the game's

_MOST_KNOWN_KEYS = 1024
_known_keys: dict[str, str] = {}  # `lru_cache` takes four times as long to answer
_new_tuple = tuple.__new__


def tag_key(name: str) -> str:
    """A tag's name without its case, spaces and punctuation."""
    key = _known_keys.get(name)
    if key is None:
        if len(_known_keys) >= _MOST_KNOWN_KEYS:
            _known_keys.clear()
        key = _known_keys[name] = "".join(filter(str.isalnum, name.lower()))
    return key


class Span(NamedTuple):
    """A piece of a file, or what that means, and where it is written."""

    text: str
    line: int | None = None
    column: int | None = None
    length: int = 1

    def problem(self, code: str, message: str, hint: str | None = None) -> Problem:
        """A problem or note that points here."""
        return Problem(code, message, self.line, self.column, self.length, hint=hint)

    def as_tag(self, name: str, value: str) -> "Tag":
        """The tag that this means."""
        return tag_at(name, value, self.line, self.column, self.length)


class Tag(NamedTuple):
    """A named value, and where it is written."""

    name: str
    value: str
    line: int | None = None
    column: int | None = None
    length: int = 1

    @property
    def span(self) -> Span:
        return Span(self.value, self.line, self.column, self.length)

    def problem(self, code: str, message: str, hint: str | None = None) -> Problem:
        """A problem or note that points at this tag."""
        return self.span.problem(code, message, hint)

    def restated(self, name: str, value: str) -> "Tag":
        """Another tag in this one's place."""
        return tag_at(name, value, self.line, self.column, self.length)


def tag_at(name: str, value: str, line: int | None, column: int | None, length: int) -> Tag:
    """`Tag(...)`, three times as fast."""
    return _new_tuple(Tag, (name, value, line, column, length))


class Aside(str):
    """A comment that was not in braces, such as a signature. It is kept, but never published."""

    __slots__ = ()


class BoardClaim(NamedTuple):
    """Words beside a result that the board must bear out. With no `endings`, they are unknown."""

    span: Span
    endings: tuple[str, ...]  # as in `five in a row`: keys of the vocabulary's ENDINGS


class Number(NamedTuple):
    """A move number as written. `1...` continues its round, and `1.` opens it."""

    value: int
    continues: bool
    line: int
    column: int


class Move:
    """A turn in a record, with what is written after it. Each variation replaces the turn."""

    __slots__ = (
        *("turn", "line", "column", "text", "number", "marks", "comments", "variations"),
        *("label", "player", "marks_capture", "captures", "gap", "blank_before"),
    )

    def __init__(
        self,
        turn: Turn,
        line: int | None = None,
        column: int | None = None,
        text: str = "",
        number: Number | None = None,
    ) -> None:
        self.turn = turn
        self.line = line
        self.column = column
        self.text = text
        self.number = number
        self.marks = ""
        self.comments: tuple[str, ...] = ()
        self.variations: tuple[Line, ...] = ()
        # What only a typed sheet has. These are checked, and so need not be written back.
        self.label: Span | None = None  # whose turn it says this is
        self.player: int | None = None  # the seat that the label means
        self.marks_capture = False
        self.captures: tuple[Point, ...] = ()  # the stones that it says were captured
        self.gap = ""  # the separators between it and the move before
        self.blank_before: Span | None = None  # a dash or an empty cell in the place of a turn

    @property
    def span(self) -> Span:
        """Where the move is written, for a problem to point at."""
        text = self.text.partition("\n")[0].rstrip()
        return Span(text, self.line, self.column, len(text) or 1)

    def __repr__(self) -> str:
        return f"Move({self.turn}{self.marks})"


def has_numbers(moves: list[Move]) -> bool:
    for move in moves:  # noqa: SIM110 (a generator cannot be given C types)
        if move.number:
            return True
    return False


def has_labels(moves: list[Move]) -> bool:
    for move in moves:  # noqa: SIM110
        if move.label:
            return True
    return False


def variations_of(moves: list[Move], turns_before: int) -> list[tuple["Line", int]]:
    """The variations that these moves have, each with the number of turns before it."""
    found = []
    for index, move in enumerate(moves, turns_before):
        if move.variations:
            found += [(variation, index) for variation in move.variations]
    return found


def _content_of(moves: list[Move]) -> list[object]:
    return [
        (move.turn, move.marks, move.comments) if move.marks or move.comments else move.turn
        for move in moves
    ]


class Line:
    """A line of play: a run of moves, and the comments that stand before the first."""

    def __init__(self, moves: Sequence[Move] = (), comments: Sequence[str] = ()) -> None:
        self.moves = list(moves)
        self.comments = list(comments)
        # Of a variation: how many of its move's comments stand before it, if not all do.
        self.comments_before: int | None = None

    def lines(self) -> Iterator[tuple["Line", int]]:
        """This line and every variation in it, each with the number of turns before it.

        A caller may change a line's moves before asking for the next line.
        """
        waiting: list[tuple[Line, int]] = [(self, 0)]
        while waiting:
            line, before = waiting.pop()
            yield line, before
            waiting += variations_of(line.moves, before)

    def __getstate__(self) -> list[dict[str, Any]]:
        """For `copy` and `pickle`, which would recurse: a flat list of this line and all in it."""
        lines = [line for line, _ in self.lines()]
        indexes = {id(line): index for index, line in enumerate(lines)}

        def flattened(move: Move) -> dict[str, Any]:
            fields = {name: getattr(move, name) for name in Move.__slots__}
            return fields | {"variations": [indexes[id(line)] for line in move.variations]}

        return [vars(line) | {"moves": [*map(flattened, line.moves)]} for line in lines]

    def __setstate__(self, state: list[dict[str, Any]]) -> None:
        lines = [self, *(Line() for _ in state[1:])]

        def restored(fields: dict[str, Any]) -> Move:
            move = Move(fields["turn"])
            for name, value in fields.items():
                setattr(move, name, value)
            move.variations = tuple(lines[at] for at in fields["variations"])
            return move

        for line, fields in zip(lines, state, strict=True):
            vars(line).update(fields, moves=[*map(restored, fields["moves"])])


class Record(Line):
    """One game of a file. `moves` is its main line.

    A reader fills in the tags and moves; `header.apply_header` then works out the rest from them.
    """

    def __init__(self, tags: Sequence[Tag] = (), moves: Sequence[Move] = ()) -> None:
        super().__init__(moves)
        self.tags = list(tags)
        self.is_tagged = False  # some tag is written in brackets, and not as a field or a title
        self.borrowed_tags: list[Tag] = []  # those from a flag, or from above the file's first game
        self.heading: list[str] = []  # title and `#` lines above the tags
        self.heading_line = 0  # of a line such as `Game 1`
        self.result: Tag | None = None  # the result written after the moves
        self.claims: list[Tag] = []  # any other words about it that are not tags: `Blue wins`
        self.orders: list[list[Span]] = []  # the players in each heading of a table, from the left
        self.numbers_count_stones = False  # and not turns or rounds, as in pente.org's Connect6
        self.has_stone_cells = False  # the two stones of a turn stand in a cell each
        self.opponents: list[Span] = []  # from `Ann v Bob`
        self.closing: list[str] = []  # comments after that result
        self.line = 1  # of the game's first tag or move
        self.source = ""  # the record's text, which starts at this line and column
        self.source_line = 1
        self.source_column = 1
        self.problems: list[Problem] = []  # found in reading; the moves stop at the first
        self.notes: list[Problem] = []
        self.match_problems: list[Problem] = []  # these two show only beside the other rounds
        self.match_notes: list[Problem] = []

        self.rules: Rules | None = None  # None when a problem says why they are not known
        self.start_position: Setup | None = None  # None for the empty board
        self.players: tuple[str | None, ...] = (None, None)
        self.name_tags: list[Tag | None] = []  # the tag that named each player
        self.claimed: str | None = None  # the result that the record states, as in results.py
        self.claimed_at: Span | None = None
        self.states_result = False  # if only that there is none
        self.termination: str | None = None
        self.board_claims: list[BoardClaim] = []
        self.shows_who_began = False  # by a First tag, labels or a table's heading
        # What its tags mean took its moves or its layout to work out, or its players' names.
        self.depends_on_more_than_tags = False
        self.depends_on_names = False

    @property
    def turns(self) -> list[Turn]:
        """The turns of the main line."""
        return [move.turn for move in self.moves]

    @property
    def first_player(self) -> int:
        """Whose turn the first one is."""
        return self.start_position.to_move if self.start_position else 1

    def stones_in_turn(self, rules: Rules, turns_before: int) -> int:
        """How many stones a turn places, after so many turns of this record."""
        if self.start_position and not turns_before:
            return self.start_position.stones_in_first_turn(rules)
        return rules.stones_in_turn(turns_before)

    def find_tag(self, name: str) -> Tag | None:
        """The first tag of this name, whatever its case and spacing."""
        key = tag_key(name)
        for tag in self.tags:
            if tag_key(tag.name) == key:
                return tag
        return None

    def tag(self, name: str) -> str | None:
        """A tag's value, whatever the case of its name."""
        found = self.find_tag(name)
        return found.value if found else None

    def _content(self) -> list[object]:
        content: list[object] = [self.rules, self.claimed, self.termination, self.closing]
        content.append(self.start_position)
        content += [tag.name for tag in self.tags], [tag.value for tag in self.tags]
        for line, before in self.lines():
            content.append((before, line.comments))
            content += _content_of(line.moves)
        return content

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._content() == other._content()

    def __repr__(self) -> str:
        return f"<Record of {self.rules.id if self.rules else '?'}, {len(self.moves)} turns>"
