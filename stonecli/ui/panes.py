"""What goes inside the panes: the players, the list of turns, and paragraphs of text."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from stonecli.rules.game import rounds
from stonecli.rules.variants import Rules
from stonecli.table.modes.board import TurnBoard
from stonecli.table.view import Note, Seat
from stonecli.ui.canvas import Area, Canvas, wrapped
from stonecli.ui.theme import ACCENT, CURRENT, FAINT, LINK, TONES, Theme
from stonecli.words import display_width

Press = Callable[[str], object]  # enters a command

_MOST_CAPTURE_DOTS = 5
_LEAST_DIGITS = 3
_MOST_EXTRA_GAP = 4
ROWS_BY_WHEEL = 3


class Scroll:
    """How far a pane has been scrolled from where it would stand."""

    def __init__(self) -> None:
        self._rows = 0

    def by(self, rows: int) -> None:
        self._rows += rows

    def rewind(self) -> None:
        self._rows = 0

    def top(self, canvas: Canvas, area: Area, rows: int, in_sight: int = 0) -> int:
        """The first of so many rows to show in the area, where the wheel now scrolls."""
        canvas.on_wheel(area, lambda notches: self.by(notches * ROWS_BY_WHEEL))
        # It moves by a third of its height at a time, so that most frames leave it as it is.
        step, hidden = max(area.height // 3, 1), max(rows - area.height, 0)
        last = hidden + -hidden % step if in_sight else hidden
        usual = min(max(in_sight - area.height // 2 + step - 1, 0) // step * step, last)
        top = min(max(usual + self._rows, 0), last)
        self._rows = top - usual
        return top


def draw_notes(
    canvas: Canvas, area: Area, theme: Theme, notes: Sequence[Note], press: Press, scroll: Scroll
) -> None:
    lines = [(line, note) for note in notes for line in wrapped(note.text, area.width)]
    top = scroll.top(canvas, area, len(lines))
    for y, (line, note) in enumerate(lines[top : top + area.height], area.y):
        if note.command:
            canvas.button(
                area.x, y, line, f"{LINK} {TONES[note.tone]}", partial(press, note.command)
            )
        else:
            canvas.put(area.x, y, line, TONES[note.tone], area.width)
    if top + area.height < len(lines):
        label, more = theme.either(" more ↓ ", " more v "), partial(scroll.by, area.height - 1)
        canvas.button(area.right - len(label), area.bottom, label, ACCENT, more, once=False)


def draw_players(canvas: Canvas, area: Area, theme: Theme, rules: Rules, seats: list[Seat]) -> None:
    for y, seat in enumerate(seats, area.y):
        colour, right = rules.colour(seat.number), area.right
        if seat.captures:
            taken, goal, _ = seat.captures
            score, rest = f"{taken}", f"/{goal}"
            if goal <= _MOST_CAPTURE_DOTS and theme.unicode:
                score, rest = "●" * min(taken, goal), "·" * (goal - taken)
            right -= len(score + rest) + 1
            canvas.put(canvas.put(right + 1, y, score, ACCENT), y, rest, FAINT)
        if seat.is_active:
            canvas.put(area.x, y, theme.either("▶", ">"), ACCENT)
        x = canvas.put(area.x + 1, y, *theme.badge(rules, seat.number)) + 1
        name, remark = seat.name or colour, "out" if seat.is_out else seat.remark
        with_colour = f"({colour}) {remark}".rstrip()
        if seat.name and display_width(name) + 1 + len(with_colour) <= right - x:
            remark = with_colour
        style = FAINT if seat.is_out else "bold" if seat.is_active else ""
        x = canvas.put(x, y, name, style, max(right - x - len(remark) - 1, len(colour))) + 1
        canvas.put(x, y, remark, FAINT, right - x)


def draw_turns(canvas: Canvas, area: Area, mode: TurnBoard, press: Press, scroll: Scroll) -> None:
    """A column for each player, if they fit. The turn on show is lit, and kept in sight."""
    rules, line, current = mode.rules, mode.line, mode.shown.turn
    history = [node.played for node in line if node.played]
    digits = max(len(str(len(history))), _LEAST_DIGITS)
    longest_turn = "+".join([f"A{rules.height}"] * rules.turn_stones) + "??"
    narrowest = digits + 1 + max(len(longest_turn), len("resign")) + 1
    columns = max(min((area.width + 1) // narrowest, rules.players), 1)
    width = max(min(area.width // columns, narrowest + _MOST_EXTRA_GAP), narrowest)
    # A round of many players may run on into a second row.
    places = [
        (number, (played.player - 1) // columns)
        for number, played in zip(rounds(history), history, strict=True)
    ]
    rows = [[*turns] for _, turns in groupby(range(1, len(line)), lambda turn: places[turn - 1])]
    current_row = next((at for at, row in enumerate(rows) if current in row), 0)
    top = scroll.top(canvas, area, len(rows), current_row)
    for y, row in enumerate(rows[top : top + area.height], area.y):
        for turn in row:
            node, played = line[turn], history[turn - 1]
            # One sign at most: a mark says more than that the turn captured.
            text = mode.tree.name_of(node) + ("*" if played.captured and not node.marks else "")
            style = CURRENT if turn == current else ""
            if len(node.siblings) > 1:
                style += " underline"
            left = area.x + (played.player - 1) % columns * width
            cell = Area(left, y, min(width, area.right - left), 1)
            x = canvas.put(left, y, f"{turn:{digits}} ", FAINT)
            canvas.put(x, y, text, style, cell.right - x)
            canvas.on_click(cell, partial(press, f"/turn {turn}"))
