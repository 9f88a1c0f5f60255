"""The two parts of the panel beside a board: the players, and the list of turns."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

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
_NUMBER_WIDTH = len("123. ")
_MIN_TURN_GAP, _MAX_EXTRA_GAP = 2, 3


def draw_players(
    canvas: Canvas,
    area: Area,
    theme: Theme,
    game: Game,
    names: Names,
    active: int | None,
    remarks: Mapping[int, str],
) -> int:
    """Draws each player's stone, name and captures, and a line below. Returns that line's row.

    The `active` seat gets an arrow. `remarks` has a word, such as `wins`, for some of the seats.
    """
    rules, y = game.rules, area.y
    for seat in range(1, rules.players + 1):
        name, colour = names[seat - 1], rules.colour(seat)
        remark, style = remarks.get(seat, ""), ""
        if seat == active:
            canvas.put(area.x, y, theme.either("▶", ">"), ACCENT)
            style = "bold"
        if seat in game.dropped and rules.players > 2:
            remark, style = f"{remark}, out" if remark else "out", FAINT
        if name:
            remark = f"({colour}) {remark}".rstrip()
        x = canvas.put(area.x + 2, y, *theme.badge(rules, seat)) + 1
        name_width = max(area.right - x - len(remark) - 1, _MIN_NAME_WIDTH)
        x = canvas.put(x, y, name or colour, style, name_width) + 1
        canvas.put(x, y, remark, FAINT, area.right - x)
        y += 1
        if rules.capture_goal:
            _draw_captures(canvas, area.from_row(y), theme, captures(game, seat))
            y += 1
    canvas.put(area.x, y, theme.either("─", "-") * area.width, FAINT)
    return y


def _draw_captures(canvas: Canvas, area: Area, theme: Theme, count: Captures) -> None:
    x, y = area.x + _NAME_INDENT, area.y
    if count.goal <= _MAX_CAPTURE_DOTS:
        x = canvas.put(x, y, theme.either("●", "#") * min(count.taken, count.goal), ACCENT)
        x = canvas.put(x, y, theme.either("·", ".") * (count.goal - count.taken), FAINT) + 1
    canvas.put(x, y, str(count), FAINT, area.right - x)


class _TurnRow(NamedTuple):
    move_number: int | None  # None where a move with many players runs on into another row
    turns: list[int]


def draw_turns(
    canvas: Canvas,
    area: Area,
    rules: Rules,
    history: Sequence[Played],
    current: int,
    on_click: Callable[[int], object] | None = None,
    suffixes: Mapping[int, str] | None = None,
    scroll: int = 0,
) -> int:
    """Draws the list of turns, with a column for each player. Turns count from 1.

    The `current` turn is lit and kept in sight, unless `scroll` moves the list by so many rows.
    `on_click` is given the turn clicked, and `suffixes` has text to follow some of the turns.
    Returns `scroll`, reduced to what the list's length allows.
    """
    columns, column_width = _turn_columns(rules, area.width)
    rows = _turn_rows(history, columns)
    current_row = next((index for index, row in enumerate(rows) if current in row.turns), 0)
    last_top = max(len(rows) - area.height, 0)
    unscrolled_top = min(max(current_row - area.height // 2, 0), last_top)
    top = min(max(unscrolled_top + scroll, 0), last_top)
    for y, row in zip(range(area.y, area.bottom), rows[top:], strict=False):
        if row.move_number:
            canvas.put(area.x, y, f"{row.move_number:3}.", FAINT)
        for turn in row.turns:
            played = history[turn - 1]
            label = rules.spell(played.turn)
            if played.captured:
                label += "*"
            if suffixes:
                label += suffixes.get(turn, "")
            x = area.x + _NUMBER_WIDTH + (played.player - 1) % columns * column_width
            width = min(column_width, area.right - x)
            canvas.put(x, y, label, CURRENT if turn == current else "", width)
            if on_click:
                canvas.on_click(Area(x, y, width, 1), partial(on_click, turn))
    return top - unscrolled_top


def _turn_columns(rules: Rules, width: int) -> tuple[int, int]:
    """How many turns fit side by side in this width, and how wide a column each one gets."""
    longest_turn = "+".join([f"A{rules.height}"] * rules.turn_stones)
    narrowest = max(len(longest_turn), len("resign")) + _MIN_TURN_GAP
    room = width - _NUMBER_WIDTH
    columns = max(min((room + 1) // narrowest, rules.players), 1)
    return columns, max(min(room // columns, narrowest + _MAX_EXTRA_GAP), narrowest)


def _turn_rows(history: Sequence[Played], columns: int) -> list[_TurnRow]:
    rows: list[_TurnRow] = []
    last_number = last_part = None
    for turn, (played, number) in enumerate(zip(history, rounds(history), strict=True), 1):
        part = (played.player - 1) // columns  # which of the move's rows this player is on
        if number != last_number:
            rows.append(_TurnRow(number, []))
        elif part != last_part:
            rows.append(_TurnRow(None, []))
        rows[-1].turns.append(turn)
        last_number, last_part = number, part
    return rows
