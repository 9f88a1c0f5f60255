# cython: boundscheck=True, wraparound=True
"""Reads SGF into records: PenteDB's, Little Golem's Connect6, and the standard's Gomoku.

It is compiled.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from stonecli import limits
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
from stonecli.formats.sgf.properties import HEADER, MOVES, SETUP
from stonecli.formats.sgf.syntax import NODE_END, TREE_START, Property, SgfSyntaxError, parse
from stonecli.formats.sgf.trees import GameTree, game_trees
from stonecli.notation.header import apply_header, set_rules
from stonecli.notation.places import Places
from stonecli.notation.record import Line, Move, Record, Tag
from stonecli.notation.results import result_for
from stonecli.problems import TOO_MANY_TURNS, OverLimit, Problem
from stonecli.rules.game import Game, IllegalTurn
from stonecli.rules.turns import RESIGNATION
from stonecli.rules.variants import Options, Rules
from stonecli.words import quoted

_MARK_OF_PROPERTY = {written: mark for mark, written in properties.MARKS.items()}
_ANNOTATIONS = {*properties.COMMENTS, *(written[:2] for written in _MARK_OF_PROPERTY)}

_DECISIVE = ("GM", "SZ", "RU", "RE")  # the verdict rests on these

_MOST_VALUES = 4 * limits.TURNS
_MOST_LOSSES = 100
_LONGEST_NAME_SHOWN = 20

_ENCODING_HINT = "if the file is not in UTF-8, name its encoding with --encoding"
_ENCODING_NOTE = (
    "the text was read as cp1252, which is a guess; "
    "if names look wrong, give the right one with --encoding"
)


def read_sgf(blocks: Iterable[bytes], flags: Options, encoding: str | None) -> Iterator[Record]:
    """The games in a source. If it fails, Unreadable is raised after the games before that."""
    for trees in game_trees(blocks, encoding):
        records = []
        for tree in trees:
            records.append(_record_of(tree, flags))
            if tree.other_format_line:
                records.append(importing.other_format_record(tree.other_format_line, flags))
        yield from records


def _record_of(tree: GameTree, flags: Options) -> Record:
    if tree.problem:
        return importing.unread_record(tree.problem, flags)
    try:
        record = _TreeReader(tree, flags).read()
    except OverLimit as limit:
        problem = Problem(limit.code, str(limit), tree.line, tree.column)
        return importing.unread_record(problem, flags)
    if tree.beside_text:
        record.losses.add(importing.TEXT_OUTSIDE)
    record.notes += tree.notes
    if tree.looks_misread:
        record.notes.append(Problem("encoding", _ENCODING_NOTE, tree.line, tree.column))
    return record


def _is_decided(record: Record, rules: Rules) -> bool:
    game = Game(rules)
    with suppress(IllegalTurn):  # which the referee will report
        for turn in record.turns:
            game.play(turn)
    return game.outcome is not None


class _ReadingStopped(Exception):
    """The record has a problem, and nothing after that can be trusted."""


class _TreeReader:
    """Builds the record of one game. Any property but a move is held as a Tag."""

    def __init__(self, tree: GameTree, flags: Options) -> None:
        self.tree = tree
        self.flags = flags
        self.record = ImportedRecord(tree.line, tree.column, tree.text)
        self.header: dict[str, Tag] = {}
        self.annotation_count = 0

        # These are settled at the first move.
        self.dialect: Dialect | None = None
        self.move_reader: MoveReader | None = None
        self.first_colour = ""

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
            self._note_stray_point(self.node_stray_point)
        self.node_stray_point = None
        self.node_moves, self.node_annotations = [], []

    def _note_stray_point(self, stray: Tag) -> None:
        self._count_annotations(1)
        written = quoted(f"{stray.name}[{stray.value}]")
        message = f"{written} was not read as a move, which is B[...] or W[...]"
        self.record.notes.append(stray.problem("ignored-text", message))

    def _play(self, place: TreePlace, move: Property) -> None:
        reader = self.move_reader or self._settle_rules()
        colour, value = move.name, move.value
        if colour in SETUP:
            why = "sets up a position, and only a game played move by move is judged"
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
            place.play(colour, written, reader.rules)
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
                comments.append("\n".join(line.rstrip() for line in value.split("\n")))
        elif move and self.node_moves and not move.marks:
            strength = "2" if value == "2" else "1"
            plain_mark = _MARK_OF_PROPERTY.get(f"{name}[]")
            move.marks = plain_mark or _MARK_OF_PROPERTY[f"{name}[{strength}]"]
        else:
            self._drop_property(name)

    # The header.

    def _settle_rules(self) -> MoveReader:
        """Settles them and the dialect from the header so far. With none, no move can be read."""
        self.dialect = add_rule_tags(self.header, self.record, self.flags.game)
        only_tags = Record(self.record.tags)
        if not self.record.problems:
            set_rules(only_tags, self.flags, guess=None)
        if only_tags.rules is None:
            raise _ReadingStopped
        self.move_reader = move_reader(self.dialect, only_tags.rules)
        return self.move_reader

    def _finish_header(self) -> None:
        record = self.record
        dialect = self.dialect or add_rule_tags(self.header, record, self.flags.game)
        if dialect is Dialect.PENTE_DB:  # whose first player moves as B, but is named and wins as W
            add_description(without_pente_db_habits(self.header, record), record, "WB")
        else:
            add_description(self.header, record, "WB" if self.first_colour == "W" else "BW")
        if resignation := self.resignation:
            winner = 2 if resignation.name == self.first_colour else 1
            record.result = resignation._replace(name="the result", value=result_for(winner, 2))
            if not record.find_tag("Termination"):
                record.tags.append(resignation._replace(name="Termination", value="resignation"))
        apply_header(record, self.flags)
        if dialect is not Dialect.PENTE_DB:
            importing.set_first_colour(record, properties.COLOURS[self.first_colour or "B"])
        # An unknown game is named alone, and not at all if faulty text may be hiding its name.
        if record.problems and record.problems[0].code == "unknown-game":
            del record.problems[1:]
        record.problems[1:] = [one for one in record.problems[1:] if one.code != "unknown-game"]
