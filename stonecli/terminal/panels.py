"""The two parts of the panel beside a board: the players, and the list of turns."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from stonecli.notation.record import Move
from stonecli.rules.game import Game, rounds
from stonecli.rules.turns import Played
from stonecli.rules.variants import Rules
from stonecli.terminal.canvas import Area, Canvas
from stonecli.terminal.captures import Captures, captures
from stonecli.terminal.theme import ACCENT, CURRENT, FAINT, Theme
from stonecli.terminal.wording import Names

_MIN_NAME_WIDTH = 8
_NAME_INDENT = len("▶  ●  ")
_MAX_CAPTURE_DOTS = 5
_LEAST_DIGITS = 3
_MAX_EXTRA_GAP = 3


class SeatRow(NamedTuple):
    """What the panel says of one player. `remark` is a word or two, such as `wins`."""

    seat: int
    name: str | None = None
    is_active: bool = False
    remark: str = ""
    captures: Captures | None = None
    is_out: bool = False


def seat_rows(
    game: Game, names: Names, active: int | None, remarks: Mapping[int, str]
) -> list[SeatRow]:
    rules = game.rules
    return [
        SeatRow(
            seat,
            names[seat - 1],
            is_active=seat == active,
            remark=remarks.get(seat, ""),
            captures=captures(game, seat) if rules.capture_goal else None,
            is_out=seat in game.dropped and rules.players > 2,
        )
        for seat in range(1, rules.players + 1)
    ]


def draw_players(
    canvas: Canvas, area: Area, theme: Theme, rules: Rules, rows: Sequence[SeatRow]
) -> int:
    """Draws each player's stone, name and captures, and a line below. Returns that line's row."""
    y = area.y
    for row in rows:
        colour, remark, style = rules.colour(row.seat), row.remark, ""
        if row.is_active:
            canvas.put(area.x, y, theme.either("▶", ">"), ACCENT)
            style = "bold"
        if row.is_out:
            remark, style = f"{remark}, out" if remark else "out", FAINT
        if row.name:
            remark = f"({colour}) {remark}".rstrip()
        x = canvas.put(area.x + 2, y, *theme.badge(rules, row.seat)) + 1
        name_width = max(area.right - x - len(remark) - 1, _MIN_NAME_WIDTH)
        x = canvas.put(x, y, row.name or colour, style, name_width) + 1
        canvas.put(x, y, remark, FAINT, area.right - x)
        y += 1
        if row.captures:
            _draw_captures(canvas, area.from_row(y), theme, row.captures)
            y += 1
    canvas.put(area.x, y, theme.either("─", "-") * area.width, FAINT)
    return y


def _draw_captures(canvas: Canvas, area: Area, theme: Theme, count: Captures) -> None:
    x, y = area.x + _NAME_INDENT, area.y
    if count.goal <= _MAX_CAPTURE_DOTS:
        x = canvas.put(x, y, theme.either("●", "#") * min(count.taken, count.goal), ACCENT)
        x = canvas.put(x, y, theme.either("·", ".") * (count.goal - count.taken), FAINT) + 1
    canvas.put(x, y, str(count), FAINT, area.right - x)


def draw_turns(
    canvas: Canvas,
    area: Area,
    rules: Rules,
    history: Sequence[Played],
    current: int,
    on_click: Callable[[int], object] | None = None,
    moves: Sequence[Move] = (),
    scroll: int = 0,
) -> int:
    """Draws the list of turns, with a column for each player. Each turn has its number, from 1.

    The `current` turn is lit and kept in sight, unless `scroll` moves the list by so many rows.
    `on_click` is given the turn clicked, and `moves` has the turns' marks and variations.
    Returns `scroll`, reduced to what the list's length allows.
    """
    digits = max(len(str(len(history))), _LEAST_DIGITS)
    columns, column_width = _turn_columns(rules, area.width, digits)
    rows = _turn_rows(history, columns)
    current_row = next((index for index, row in enumerate(rows) if current in row), 0)
    last_top = max(len(rows) - area.height, 0)
    unscrolled_top = min(max(current_row - area.height // 2, 0), last_top)
    top = min(max(unscrolled_top + scroll, 0), last_top)
    for y, row in zip(range(area.y, area.bottom), rows[top:], strict=False):
        for turn in row:
            played, move = history[turn - 1], moves[turn - 1] if moves else None
            # One sign at most: a mark says more than that the turn captured.
            sign = (move and move.marks) or ("*" if played.captured else "")
            style = CURRENT if turn == current else ""
            if move and move.variations:
                style += " underline"
            left = area.x + (played.player - 1) % columns * column_width
            cell = Area(left, y, min(column_width, area.right - left), 1)
            x = canvas.put(left, y, f"{turn:{digits}} ", FAINT)
            canvas.put(x, y, rules.spell(played.turn) + sign, style, cell.right - x)
            if on_click:
                canvas.on_click(cell, partial(on_click, turn))
    return top - unscrolled_top


def _turn_columns(rules: Rules, width: int, digits: int) -> tuple[int, int]:
    """How many turns fit side by side in this width, and how wide a column each one gets."""
    longest_turn = "+".join([f"A{rules.height}"] * rules.turn_stones) + "??"
    narrowest = digits + 1 + max(len(longest_turn), len("resign")) + 1
    columns = max(min((width + 1) // narrowest, rules.players), 1)
    return columns, max(min(width // columns, narrowest + _MAX_EXTRA_GAP), narrowest)


def _turn_rows(history: Sequence[Played], columns: int) -> list[list[int]]:
    """The turns in each row. A round of many players may run on into a second row."""
    rows: list[list[int]] = []
    last_row = None
    for turn, (played, number) in enumerate(zip(history, rounds(history), strict=True), 1):
        row = number, (played.player - 1) // columns
        if row != last_row:
            rows.append([])
        rows[-1].append(turn)
        last_row = row
    return rows
