# cython: boundscheck=True, wraparound=True
"""Reads SGF into records: PenteDB's, Little Golem's Connect6, and the standard's Gomoku.

It is compiled.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from stonecli import decoding, limits
from stonecli.formats import importing
from stonecli.formats.importing import ImportedRecord, Loss
from stonecli.formats.sgf import properties
from stonecli.formats.sgf.header import (
    Dialect,
    add_description,
    add_rule_tags,
    without_pente_db_habits,
)
from stonecli.formats.sgf.moves import (
    BadSgfMove,
    MoveReader,
    TreePlace,
    looks_like_a_point,
    move_reader,
)
from stonecli.formats.sgf.properties import HEADER, MOVES, SEATS, SETUP
from stonecli.formats.sgf.setup import BadSetup, read_setup
from stonecli.formats.sgf.syntax import NODE_END, TREE_START, Property, SgfSyntaxError, parse
from stonecli.formats.sgf.trees import SgfTree, game_trees
from stonecli.notation.header import apply_header, set_rules
from stonecli.notation.position_tag import position_tag
from stonecli.notation.record import Aside, Line, Move, Record, Tag
from stonecli.notation.results import result_for
from stonecli.notation.tags import POSITION_KEY
from stonecli.notation.tokens import Places
from stonecli.problems import TOO_MANY_TURNS, OverLimit, Problem
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.turns import RESIGNATION
from stonecli.rules.variants import Options, Rules
from stonecli.words import quoted

_MARK_OF_PROPERTY = {written: mark for mark, written in properties.MARKS.items()}
_ANNOTATIONS = {*properties.COMMENTS, *(written[:2] for written in _MARK_OF_PROPERTY)}

_DECISIVE = ("GM", "SZ", "RU", "RE")  # the verdict rests on these
_OF_ONE_GAME = ("PB", "PW", "RE")

_MOST_VALUES = 4 * limits.TURNS
_MOST_LOSSES = 100
_LONGEST_NAME_SHOWN = 20

_ENCODING_HINT = "if the file is not in UTF-8, name its encoding with --encoding"


def read_sgf(blocks: Iterable[bytes], flags: Options, encoding: str | None) -> Iterator[Record]:
    """The games in a source. If it fails, Unreadable is raised after the games before that."""
    for trees in game_trees(blocks, encoding):
        records = []
        for tree in trees:
            records.append(_record_of(tree, flags))
            if tree.other_format_line:
                records.append(importing.other_format_record(tree.other_format_line, flags))
        yield from records


def _record_of(tree: SgfTree, flags: Options) -> Record:
    if tree.problem:
        return importing.unread_record(tree.problem, flags)
    try:
        record = _TreeReader(tree, flags).read()
    except OverLimit as limit:
        problem = Problem(limit.code, str(limit), tree.line, tree.column)
        return importing.unread_record(problem, flags)
    if tree.beside_text:
        record.losses.add(importing.TEXT_OUTSIDE)
        importing.refuse_text_outside(record, tree.text_outside, may_hold_turns=False)
        if not record.problems:
            importing.refuse_text_outside(record, tree.text_at_end, may_hold_turns=True)
    record.problems = (
        decoding.problems_with(tree.guessed, tree.line, record.players) or record.problems
    )
    return record


def _is_decided(record: Record, rules: Rules) -> bool:
    game = Game(rules, record.start_position)
    with suppress(IllegalTurn):  # which the referee will report
        for turn in record.turns:
            game.play(turn)
    return game.outcome is not None


class _ReadingStopped(Exception):
    """The record has a problem, and nothing after that can be trusted."""


class _TreeReader:
    """Builds the record of one game. Any property but a move is held as a Tag."""

    def __init__(self, tree: SgfTree, flags: Options) -> None:
        self.tree = tree
        self.flags = flags
        self.record = ImportedRecord(tree.line, tree.column, tree.text)
        self.header: dict[str, Tag] = {}
        self.annotation_count = 0

        # These are settled at the first move.
        self.dialect: Dialect | None = None
        self.move_reader: MoveReader | None = None
        self.first_colour = ""
        self.first_stones = 1  # in the first turn

        # What stands before the first move, and may make a start position.
        self.setup_nodes: list[list[Tag]] = []
        self.stated_mover: Tag | None = None
        self.other_position_parts: Tag | None = None

        self.place = TreePlace(self.record)  # where the next node goes
        self.outer_places: list[TreePlace] = []  # where each open tree began
        self.node_moves: list[Property] = []  # a node's properties come in any order, so they wait
        self.node_annotations: list[Tag] = []
        self.node_stray_point: Tag | None = None  # an unknown property, perhaps a mistyped move
        self.has_final_pass = False  # GoGui writes one after the winning move
        self.resignation: Tag | None = None  # its name is the colour that resigns
        # A move holds these as tuples, so they are gathered here first.
        self.variations: dict[Move, list[Line]] = {}
        self.comments: dict[Move, list[str]] = {}

    def read(self) -> ImportedRecord:
        """The record, as far as its first problem. Raises OverLimit."""
        text = self.tree.text
        if min(text.count("["), text.count("]")) > _MOST_VALUES:
            raise OverLimit(f"this record has more than {_MOST_VALUES:,} values")
        try:
            self._read_nodes()
            if self.setup_nodes and not self.move_reader:  # a position with no moves
                self._set_up(self._settle_rules(), None)
        except SgfSyntaxError as error:
            self._add_syntax_problem(error)
        except _ReadingStopped:
            pass
        for move, variations in self.variations.items():
            move.variations = tuple(variations)
        for move, comments in self.comments.items():
            move.comments = tuple(comments)
        self._finish_header()
        return self.record

    def _read_nodes(self) -> None:
        tree = self.tree
        for item in parse(tree.text, Places(tree.text, tree.line, tree.column)):
            if isinstance(item, Property):
                self._take_property(item)
            elif item is NODE_END:
                self._finish_node()
            elif item is TREE_START:
                self.outer_places.append(self.place)
                self.place = self.place.open_branch(self.variations)
            else:
                self.place = self.outer_places.pop()

    def _add_syntax_problem(self, error: SgfSyntaxError) -> None:
        tree = self.tree
        line, column = Places(tree.text, tree.line, tree.column).at(error.offset)
        is_plain = tree.text.isascii() and "\x1b" not in tree.text  # ISO-2022 shifts with Escape
        hint = None if is_plain else _ENCODING_HINT
        problem = Problem("syntax", error.message, line, column, error.length, hint=hint)
        self.record.problems.append(problem)

    def _in_main_line(self) -> bool:
        return self.place.line is self.record

    def _is_before_first_move(self) -> bool:
        return self.move_reader is None and self._in_main_line()

    # Properties.

    def _take_property(self, written: Property) -> None:
        name, value = written.name, written.value
        if name in MOVES or (name in SETUP and value):
            self.node_moves.append(written)
            if len(self.node_moves) > limits.TURNS:
                raise OverLimit(TOO_MANY_TURNS)
        elif name in HEADER:
            self._count_annotations(1)
            self._take_header_property(written.tag())
        elif name in _ANNOTATIONS:
            self._count_annotations(1)
            self.node_annotations.append(written.tag())
        elif name == properties.TO_MOVE:
            if value and self._is_before_first_move():
                self.stated_mover = written.tag()
        elif name not in properties.BOOKKEEPING and value.strip("0. "):  # a zero says nothing
            self._drop_property(name)
            if name not in properties.MARKUP and looks_like_a_point(value):
                self.node_stray_point = written.tag()

    def _take_header_property(self, found: Tag) -> None:
        name = found.name
        if name == "RE" and found.value.startswith("RU["):  # PenteDB leaves a draw's RE unclosed
            self.header["RU"] = found._replace(name="RU", value=found.value.removeprefix("RU["))
            found = found._replace(value="Draw")
        if name == properties.OTHER_TAGS:
            self._count_annotations(found.value.count("\n"))
        earlier = self.header.get(name)
        if earlier and earlier.value == found.value:
            return
        is_too_late = self.dialect is not None and name in properties.RULES
        if self._in_main_line() and not earlier and not is_too_late:
            self.header[name] = found
        elif self._in_main_line() and name in _DECISIVE:
            fault = "is given twice, differently" if earlier else "must come before the first move"
            self.record.problems.append(found.problem("bad-tag", f"{name} {fault}"))
            raise _ReadingStopped
        elif name in _OF_ONE_GAME and not self._in_main_line():
            message = f"{name} in a branch shows that this tree holds several games"
            hint = "give each game a tree of its own, as in (;GM[4]PB[Ana];B[hh])"
            self.record.problems.append(found.problem("several-games", message, hint))
            raise _ReadingStopped
        else:
            self._drop_property(name)

    def _drop_property(self, name: str) -> None:
        if len(self.record.losses) < _MOST_LOSSES:
            self.record.losses.add(Loss("SGF properties", name[:_LONGEST_NAME_SHOWN]))

    def _count_annotations(self, count: int) -> None:
        self.annotation_count += count
        if self.annotation_count > limits.ANNOTATIONS:
            raise OverLimit(f"this record has more than {limits.ANNOTATIONS:,} tags and comments")

    # Nodes.

    def _finish_node(self) -> None:
        place = self.place
        if self.node_moves and self._is_before_first_move():
            self._take_setup()
        for move in self.node_moves:
            if place.is_cut_short:
                break
            try:
                self._play(place, move)
            except BadSgfMove as fault:
                self._reject(place, move.tag(), fault)
        if place.is_cut_short:
            self.record.losses.add(Loss("variations from a pass, a setup or a faulty move"))
        else:
            for annotation in self.node_annotations:
                self._annotate(place, annotation)
        if self.node_stray_point and self.dialect and self._in_main_line() and not self.node_moves:
            self._refuse_stray_point(self.node_stray_point)
        self.node_stray_point = None
        self.node_moves, self.node_annotations = [], []

    def _refuse_stray_point(self, stray: Tag) -> None:
        written = quoted(f"{stray.name}[{stray.value}]")
        message = f"{written} was not read as a move, which is B[...] or W[...]"
        self.record.problems.append(stray.problem("ignored-text", message))
        raise _ReadingStopped

    def _play(self, place: TreePlace, move: Property) -> None:
        reader = self.move_reader or self._start_play(move)
        colour, value = move.name, move.value
        if colour in SETUP:
            why = "changes the position, and stones can be set up only before the first move"
            raise BadSgfMove("wrong-turn", f"{colour} {why}")
        if self.resignation and self._in_main_line():
            raise BadSgfMove("after-end", "this move follows a resignation")
        if self._in_main_line() and self._takes_final_pass(value, reader):
            return
        self.first_colour = self.first_colour or colour
        if place.turns_before == 0 and colour != self.first_colour:
            raise BadSgfMove("wrong-turn", "the other colour moves first")
        turn = reader.turn_of(value)
        if turn is not RESIGNATION:
            written = Move(turn, move.line, move.column, f"{colour}[{value}]")
            place.play(colour, written, reader.rules, self.first_stones)
        elif self._in_main_line():
            self.resignation = move.tag()
        else:
            place.is_cut_short = True

    def _takes_final_pass(self, value: str, reader: MoveReader) -> bool:
        """Whether this is a pass in a game that the board has decided. Raises BadSgfMove."""
        if reader.is_pass(value):
            self.has_final_pass = self.has_final_pass or _is_decided(self.record, reader.rules)
        elif self.has_final_pass:
            raise BadSgfMove("after-end", f"the game ended at turn {len(self.record.moves)}")
        return self.has_final_pass

    def _reject(self, place: TreePlace, move: Tag, fault: BadSgfMove) -> None:
        """Only the main line is judged, so a variation is just cut short."""
        if not self._in_main_line():
            place.is_cut_short = True
            if fault.code == "syntax":
                message = f"{fault.message}, so the rest of this variation was not read"
                self.record.notes.append(move.problem("variation", message))
            return
        problem = move.problem(fault.code, fault.message)
        if fault.code != "syntax":
            # A short turn shows only when the next one begins.
            turn = place.turns_before if fault.code == "short-turn" else place.turns_before + 1
            problem = problem._replace(message=f"turn {turn}: {fault.message}", turn=turn)
        self.record.problems.append(problem)
        raise _ReadingStopped

    def _annotate(self, place: TreePlace, annotation: Tag) -> None:
        name, value, move = annotation.name, annotation.value.strip(), place.last_move
        if name in properties.COMMENTS:
            if value:
                comments = self.comments.setdefault(move, []) if move else place.line.comments
                comments += _comments_in(value)
        elif move and self.node_moves and not move.marks:
            strength = "2" if value == "2" else "1"
            plain_mark = _MARK_OF_PROPERTY.get(f"{name}[]")
            move.marks = plain_mark or _MARK_OF_PROPERTY[f"{name}[{strength}]"]
        else:
            self._drop_property(name)

    # The start position.

    def _take_setup(self) -> None:
        """Moves the node's setup properties from among its moves. They come first."""
        moves, setup = [], []
        for written in self.node_moves:
            if written.name in SETUP:
                setup.append(written.tag())
            else:
                moves.append(written)
        if setup:
            self._count_annotations(len(setup))
            self.setup_nodes.append(setup)
            self.node_moves = moves
            for fork in reversed(self.outer_places):  # its other branches lack these stones
                if fork.is_cut_short:
                    break
                fork.line, fork.is_cut_short = Line(), True

    def _start_play(self, first_move: Property) -> MoveReader:
        reader = self._settle_rules()
        self.first_stones = reader.rules.first_turn_stones
        if self.setup_nodes:
            self._set_up(reader, first_move.tag().restated("", first_move.name))
        return reader

    def _set_up(self, reader: MoveReader, first_mover: Tag | None) -> None:
        rules, to_move = reader.rules, self.stated_mover or first_mover
        if self.dialect is not Dialect.PENTE_DB:
            rules = importing.with_first_colour(rules, properties.COLOURS[SEATS[0]])
        try:
            setup = read_setup(self.setup_nodes, to_move, self.other_position_parts, reader, rules)
        except BadSetup as fault:
            self.record.problems.append(fault.problem)
            raise _ReadingStopped from None
        self.record.start_position = setup
        self.first_colour = SEATS[setup.to_move - 1]
        self.first_stones = setup.stones_in_first_turn(rules)

    def _add_position_tag(self) -> None:
        record = self.record
        if record.rules and record.start_position:
            tag = position_tag(record.rules, record.start_position)
            record.tags.append(self.setup_nodes[0][0].restated(tag.name, tag.value))
        else:
            record.rules = None  # as after a bad Position tag

    # The header.

    def _add_rule_tags(self) -> Dialect:
        record = self.record
        dialect = add_rule_tags(self.header, record, self.flags.game)
        if properties.OTHER_TAGS in self.header and (parts := record.find_tag(POSITION_KEY)):
            record.tags.remove(parts)
            self.other_position_parts = parts
            if not self.setup_nodes:
                message = "this Position is not used, since no AB, AW or AE sets up the board"
                record.problems.append(parts.problem("ignored-text", message))
                record.losses.add(Loss("tags", parts.name))
        return dialect

    def _settle_rules(self) -> MoveReader:
        """Settles them and the dialect from the header so far. With none, no move can be read."""
        self.dialect = self._add_rule_tags()
        only_tags = Record(self.record.tags)
        if not self.record.problems:
            set_rules(only_tags, self.flags, guess=None)
        if only_tags.rules is None:
            raise _ReadingStopped
        self.move_reader = move_reader(self.dialect, only_tags.rules)
        return self.move_reader

    def _finish_header(self) -> None:
        record = self.record
        dialect = self.dialect or self._add_rule_tags()
        first_seat = SEATS[0] if self.setup_nodes else self.first_colour or SEATS[0]
        if dialect is Dialect.PENTE_DB:  # whose first player moves as B, but is named and wins as W
            add_description(without_pente_db_habits(self.header, record), record, "WB")
        else:
            add_description(self.header, record, "WB" if first_seat == "W" else "BW")
        if resignation := self.resignation:
            winner = 2 if resignation.name == first_seat else 1
            record.result = resignation._replace(name="the result", value=result_for(winner, 2))
            if not record.find_tag("Termination"):
                record.tags.append(resignation._replace(name="Termination", value="resignation"))
        apply_header(record, self.flags)
        if dialect is not Dialect.PENTE_DB:
            importing.set_first_colour(record, properties.COLOURS[first_seat])
        if self.setup_nodes:
            self._add_position_tag()
        # An unknown game is named alone, and not at all if faulty text may be hiding its name.
        if record.problems and record.problems[0].code == "unknown-game":
            del record.problems[1:]
        record.problems[1:] = [one for one in record.problems[1:] if one.code != "unknown-game"]


def _comments_in(value: str) -> list[str]:
    """A property's text, in which a paragraph that starts with `# ` is an aside."""
    text = "\n".join(line.rstrip() for line in value.split("\n"))
    parts = re.split(r"(?:\A|\n\n)# (.++)", text)
    return [
        Aside(part) if at % 2 else part.strip() for at, part in enumerate(parts) if part.strip()
    ]
