"""The list of turns beside a board."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from stonecli.rules.game import Played, rounds
from stonecli.rules.variants import Rules
from stonecli.terminal.canvas import Area, Canvas
from stonecli.terminal.theme import CURRENT, FAINT

_NUMBER = 5  # columns for `123. `


def draw_moves(
    canvas: Canvas,
    area: Area,
    rules: Rules,
    history: Sequence[Played],
    current: int,
    on_click: Callable[[int], object] | None = None,
    suffixes: Mapping[int, str] | None = None,
    scroll: int = 0,
) -> int:
    """Draws a round to a row, or to several where the players are many.

    Turns count from 1: `current` is lit and kept in sight, `on_click` is given one, and
    `suffixes` has text to follow some. `scroll` moves the view by so many rows, and the scroll
    that was possible is returned.
    """
    longest = len(f"+A{rules.height}") * rules.turn_stones - 1
    pitch = max(longest, len("resign")) + 2
    per_row = max(min((area.width - _NUMBER + 1) // pitch, rules.players), 1)
    pitch = max(min((area.width - _NUMBER) // per_row, pitch + 3), pitch)
    rows: list[tuple[int, list[int]]] = []
    place, lit = None, 0
    for turn, (played, number) in enumerate(zip(history, rounds(history), strict=True), 1):
        before, place = place, (number, (played.player - 1) // per_row)
        if place != before:
            rows.append((0 if before and before[0] == number else number, []))
        rows[-1][1].append(turn)
        lit = len(rows) - 1 if turn == current else lit
    last_top = max(len(rows) - area.height, 0)
    natural = min(max(lit - area.height // 2, 0), last_top)
    top = min(max(natural + scroll, 0), last_top)
    for y, (number, turns) in zip(range(area.y, area.bottom), rows[top:], strict=False):
        if number:
            canvas.put(area.x, y, f"{number:3}.", FAINT)
        for turn in turns:
            played = history[turn - 1]
            x = area.x + _NUMBER + (played.player - 1) % per_row * pitch
            label = rules.spell(played.turn) + "*" * bool(played.captured)
            label += (suffixes or {}).get(turn, "")
            room = min(pitch, area.right - x)
            canvas.put(x, y, label, CURRENT if turn == current else "", room)
            if on_click:
                canvas.on_click(Area(x, y, room, 1), partial(on_click, turn))
    return top - natural
