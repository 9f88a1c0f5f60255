"""Reads SGF: PenteDB's, Little Golem's Connect6, and the standard's Gomoku."""

import re
from collections.abc import Iterable, Iterator

from stonecli import limits
from stonecli.formats import imported
from stonecli.formats.imported import Imported, over_limit
from stonecli.formats.sgf import grammar as sgf_grammar
from stonecli.formats.sgf import header as sgf_header
from stonecli.formats.sgf.moves import Branch, Refused, Variations, read_stones
from stonecli.formats.sgf.trees import Tree, trees
from stonecli.notation.header import apply_header
from stonecli.notation.places import Places
from stonecli.notation.record import Move, Record, Tag
from stonecli.notation.results import result_for
from stonecli.problems import Problem
from stonecli.rules.variants import Options, Rules
from stonecli.words import quoted

_MARK_OF = {written: mark for mark, written in sgf_header.MARKS.items()}
_SETUP = ("AB", "AW", "AE")
# What programs keep for themselves, and says nothing about the game.
_BOOKKEEPING = frozenset(("HASH", "ROT", "FF", "CA", "AP", "ST", "PL", "MN", "TV", "DBNM"))
_SWALLOWED_MOVE = re.compile(r"(?<!\\);\s*+[BW]\[\w{0,6}\]\Z")
_MOST_VALUES = 4 * limits.TURNS
_ENCODING_NAMES = {"cp932": "Shift-JIS", "gb18030": "GBK", "cp950": "Big5"}
_ENCODING_HINT = "if the file is not in UTF-8, name its encoding with --encoding"


def read_sgf(blocks: Iterable[bytes], flags: Options, encoding: str | None) -> Iterator[Record]:
    for tree in trees(blocks, encoding):
        try:
            if tree.excess:
                raise _TooMuch(tree.excess)
            record: Record = _TreeReader(tree, flags).read()
        except _TooMuch as excess:
            record = over_limit(tree.line, tree.column, str(excess), flags)
        yield record
        if tree.other_format:
            yield imported.in_another_format(tree.other_format, flags)


class _TooMuch(Exception):
    pass


class _Stop(Exception):
    """A problem has been recorded, and nothing after it can be trusted."""


class _TreeReader:
    def __init__(self, tree: Tree, flags: Options) -> None:
        self.tree = tree
        self.text = tree.text
        self.flags = flags
        self.record = Imported(tree.line, tree.column, tree.text)
        self.header: dict[str, Tag] = {}
        self.dialect = ""  # known, like the rules, from the first move on
        self.rules: Rules | None = None
        self.first_colour = ""
        self.resignation: Tag | None = None  # named by the colour that resigns
        self.open = [Branch(self.record)]
        self.variations: Variations = {}
        self.comments: dict[Move, list[str]] = {}
        self.annotations = 0
        self.places = Places(tree.text, tree.line, tree.column)

    def read(self) -> Record:
        record, tree = self.record, self.tree
        if min(tree.text.count("["), tree.text.count("]")) > _MOST_VALUES:
            raise _TooMuch(f"this record has more than {_MOST_VALUES:,} values")
        try:
            self._read_tokens()
            self._choose_rules()
        except _Stop:
            if not self.dialect:
                sgf_header.rule_tags(self.header, record, self.flags.game)
        for move, variations in self.variations.items():
            move.variations = tuple(variations)
        for move, comments in self.comments.items():
            move.comments = tuple(comments)
        self._describe_game()
        if tree.beside_text:
            record.unkept.add(imported.TEXT_OUTSIDE)
        if guess := tree.guessed_encoding:
            message = (
                f"the text was read as {_ENCODING_NAMES.get(guess, guess)}, which is a guess; "
                "if names look wrong, give the right one with --encoding"
            )
            record.notes.append(Problem("encoding", message, tree.line, tree.column))
        return record

    def _read_tokens(self) -> None:
        previous = ""
        for token in sgf_grammar.tokens(self.text):
            if token.kind == "branch" and (len(self.open) > 1 or not previous):
                self.open.append(self.open[-1].continuation(self.variations))
                self._read_nodes(token)
            elif token.kind == "close" and len(self.open) > 1:
                self.open.pop()
            elif token.kind != "close":
                word = self.text[token.start : token.end].partition("\n")[0][:40]
                self._fail("syntax", _mistake(token.kind, word, previous), token.start, len(word))
            previous = token.kind
        if len(self.open) > 1:
            self.places = Places(self.text, self.tree.line, self.tree.column)
            self._fail("syntax", "this game is never closed with )", 0, 1)

    def _read_nodes(self, token: sgf_grammar.Token) -> None:
        moves: list[Tag] = []
        remarks: list[Tag] = []
        for part in sgf_grammar.node_parts(self.text, token):
            if not part[1]:
                if moves or remarks:
                    self._finish_node(moves, remarks)
                    moves, remarks = [], []
                continue
            name = sgf_grammar.property_name(part[1])
            if ";" in part[2] and _SWALLOWED_MOVE.search(part[2]):
                self._finish_node(moves, remarks)
                self._fail("syntax", _mistake("open value", "", ""), part.start(), len(name) + 1)
            if name in _BOOKKEEPING:
                continue
            joint = "\n" if name in ("C", "GC") else "" if name in ("B", "W") else ", "
            value = joint.join(sgf_grammar.values(part[2]))
            length = len(part[0].partition("\n")[0])
            found = Tag(name, value, *self.places.at(part.start()), length)
            if name in ("B", "W") or (name in _SETUP and value):
                moves.append(found)
                if len(moves) > limits.TURNS:
                    raise _TooMuch(imported.TOO_MANY_TURNS)
            elif name in sgf_header.PROPERTIES:
                self._take_header(found)
            elif name in ("C", "N", "TE", "BM", "IT", "DO"):
                self._count_annotation()
                remarks.append(found)
            elif value.strip("0. ") and len(self.record.unkept) < 100:
                self.record.unkept.add(f"SGF properties:{name[:20]}")
        self._finish_node(moves, remarks)

    def _take_header(self, found: Tag) -> None:
        self._count_annotation()
        name = found.name
        if name == "RE" and found.value.startswith("RU["):  # how PenteDB writes a draw
            self.header["RU"] = found._replace(name="RU", value=found.value[3:])
            found = found._replace(value="Draw")
        if name == sgf_header.OTHER_TAGS:
            self._count_annotation(found.value.count("\n"))
        known = self.header.get(name)
        in_main_line = self.open[-1].line is self.record
        if known and known.value == found.value:
            return
        if in_main_line and not known and not (self.dialect and name in sgf_header.DECIDING):
            self.header[name] = found
        elif in_main_line and name in ("GM", "SZ", "RU", "RE"):
            why = "is given twice, differently" if known else "must come before the first move"
            self.record.problems.append(found.problem("bad-tag", f"{name} {why}"))
            raise _Stop
        else:
            self.record.unkept.add(f"SGF properties:{name}")

    def _finish_node(self, moves: list[Tag], remarks: list[Tag]) -> None:
        branch = self.open[-1]
        for found in moves:
            if branch.ended:
                break
            try:
                self._play(branch, found)
            except Refused as refusal:
                self._refuse(branch, found, refusal)
        if branch.ended:
            self.record.unkept.add("variations from a pass, a setup or a move out of turn")
            return
        last = branch.line.moves[branch.count - 1] if branch.count else None
        for name, value, *_ in remarks:
            if name in ("C", "N"):
                comment = "\n".join(line.rstrip() for line in value.strip().split("\n"))
                if comment:
                    kept = self.comments.setdefault(last, []) if last else branch.line.comments
                    kept.append(comment)
            elif last and moves and not last.marks:
                strength = "" if name in ("IT", "DO") else "2" if value.strip() == "2" else "1"
                last.marks = _MARK_OF[f"{name}[{strength}]"]
            else:
                self.record.unkept.add(f"SGF properties:{name}")

    def _play(self, branch: Branch, found: Tag) -> None:
        rules = self.rules or self._choose_rules()
        colour = found.name
        if colour in _SETUP:
            message = f"{colour} sets up a position, and only a game played move by move is judged"
            raise Refused("wrong-turn", message)
        in_main_line = branch.line is self.record
        if in_main_line and self.resignation:
            raise Refused("after-end", "this move follows a resignation")
        self.first_colour = self.first_colour or colour
        if not branch.played and colour != self.first_colour:
            raise Refused("wrong-turn", "the other colour moves first")
        if len(found.value) > 40:
            raise Refused("syntax", f"{quoted(found.value)} is not a point")
        if found.value.strip().lower() == "resign":
            if in_main_line:
                self.resignation = found
            else:
                branch.ended = True
            return
        turn = read_stones(found.value, self.dialect, rules.width, rules.height)
        text = f"{colour}[{found.value}]"
        branch.play(colour, Move(turn, found.line, found.column, text), rules)

    def _refuse(self, branch: Branch, found: Tag, refusal: Refused) -> None:
        """Only the main line is judged, so a variation is just cut short, if it is sound SGF."""
        problem = found.problem(refusal.code, refusal.message)
        if refusal.code != "syntax":
            if branch.line is not self.record:
                branch.ended = True
                return
            turn = branch.played + (refusal.code != "short-turn")
            problem = problem._replace(message=f"turn {turn}: {refusal.message}", turn=turn)
        self.record.problems.append(problem)
        raise _Stop

    def _choose_rules(self) -> Rules:
        if self.rules:
            return self.rules
        record = self.record
        self.dialect = sgf_header.rule_tags(self.header, record, self.flags.game)
        if not record.problems:
            self.rules = apply_header(Record(record.tags), self.flags).rules
        if not self.rules:
            raise _Stop
        return self.rules

    def _describe_game(self) -> None:
        record = self.record
        # PenteDB's first player moves as B, but is named, and wins, as W.
        white_first = self.dialect == sgf_header.PENTE_DB or self.first_colour == "W"
        sgf_header.other_tags(self.header, record, "WB" if white_first else "BW")
        if resigns := self.resignation:
            winner = 2 if resigns.name == self.first_colour else 1
            record.result = resigns._replace(name="the result", value=result_for(winner, 2))
            if not record.find_tag("Termination"):
                record.tags.append(resigns._replace(name="Termination", value="resignation"))
        apply_header(record, self.flags)
        # An unknown game is named once, and not at all if faulty text may be hiding its name.
        record.problems[1:] = [one for one in record.problems[1:] if one.code != "unknown-game"]

    def _count_annotation(self, count: int = 1) -> None:
        self.annotations += count
        if self.annotations > limits.ANNOTATIONS:
            raise _TooMuch(f"this record has more than {limits.ANNOTATIONS:,} tags and comments")

    def _fail(self, code: str, message: str, offset: int, length: int) -> None:
        hint = None if self.text.isascii() and "\x1b" not in self.text else _ENCODING_HINT
        problem = Problem(code, message, *self.places.at(offset), length, hint=hint)
        self.record.problems.append(problem)
        raise _Stop


def _mistake(kind: str, word: str, previous: str) -> str:
    if kind == "open value":
        return "this value is never closed with ]"
    if kind == "empty branch":
        return "a ( must be followed by ; and the properties of a node"
    if kind in ("nodes", "branch"):
        if previous == "close":
            return "these moves follow a ), so a bracket is missing or misplaced"
        return "a game starts with (; and this one lacks its ("
    return f"{quoted(word)} is not a property such as B[hh]; inside a value, ] is written \\]"
