"""The full screen: the keys, the rows at its foot, the menu and pages, for every mode."""

import sys
from functools import partial
from importlib import import_module

from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from stonecli.rules.turns import Point
from stonecli.table.commands import Command, key_name
from stonecli.table.modes.board import BoardMode
from stonecli.table.modes.mode import ANSWER_KEYS, Mode
from stonecli.table.modes.new_game import NewGameForm
from stonecli.table.modes.picker import Picker
from stonecli.table.table import Table
from stonecli.table.view import PAGE_WIDTH, Button, Note, Tone
from stonecli.ui.board_screen import BoardScreen
from stonecli.ui.canvas import Area, Canvas, TooSmall, wrapped
from stonecli.ui.form import draw_form
from stonecli.ui.game_list import GameTable
from stonecli.ui.panes import Scroll, draw_notes
from stonecli.ui.theme import ACCENT, CURRENT, FAINT, TONES, Theme
from stonecli.ui.window import Window
from stonecli.words import display_width, printable

_FOOT_HEIGHT = 3  # the prompt, the typing and the buttons
_LEAST_WIDTH, _LEAST_HEIGHT = 44, 15
_MENU_COLUMN = 24
_PAGE_ROWS = 10
_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_LEAPS = {"pageup": -_PAGE_ROWS, "pagedown": _PAGE_ROWS, "home": -sys.maxsize, "end": sys.maxsize}
_EDITING = {"left", "right", "home", "end", "delete", *(f"c-{letter}" for letter in "abdefkuw")}
KEYS = (
    *{*_STEPS, *_LEAPS, *_EDITING, "escape", "c-up", "c-down"},
    *(f"f{number}" for number in range(1, 10)),
    *(f"c-{letter}" for letter in "glnopqrstvxyz"),
)
_REPEATING = ("/undo", "/back", "/next", "/forward", "/colour", "/turn", "/capture", "/sort")


class Screen:
    """Letters always type. Every key, button and line of the menu enters a command."""

    def __init__(self, table: Table, ascii_only: bool) -> None:
        self._table = table
        self._theme = Theme.detect(ascii_only)
        self._window = Window(self._theme, self._draw, self._bindings())
        self._typing = self._window.typing
        self._typing.on_text_changed += self._on_typing
        self._board = BoardScreen(self._theme, self._press, self._click)
        self._games = GameTable(self._theme, self._press)
        self._page = Scroll()
        self._left_typed: dict[Mode, Document] = {}  # in the modes behind this one
        self._menu_row, self._menu_height = 0, 1
        self._fits = True

    @property
    def _mode(self) -> Mode:
        return self._table.mode

    def run(self) -> None:
        """Goes on until the user leaves."""
        for library in ("filelock", "platformdirs"):  # or the first click would wait for its save
            import_module(library)
        self._window.run()

    # Acting.

    def _enter(self, line: str) -> None:
        table, mode, asked = self._table, self._mode, self._mode.prompt
        if mode.parse(line)[0] != mode.parse("menu")[0]:
            table.shows_menu = False
        self._page.rewind()
        self._board.rewind()
        self._window.stop_timer()
        mode.enter(line)
        if not table.modes:
            self._window.close()
        elif self._mode is not mode:
            if not isinstance(mode, Picker):  # which keeps its search by itself
                self._left_typed[mode] = self._typing.document
            self._typing.reset(self._left_typed.pop(self._mode, None))
        elif asked.takes_text and mode.prompt.text != asked.text:
            self._typing.reset()  # which was meant for something that is gone

    def _press(self, line: str) -> None:
        """A command that asks for its argument is only begun, for the user to finish."""
        named, argument = self._mode.parse(line)
        if named and named.asks and not argument and named in self._mode.commands:
            self._close_menu_and_page()
            if self._typing.text and not isinstance(self._mode, Picker):
                self._mode.notices = [Note("Finish this line, or drop it with Esc.", Tone.ALERT)]
                return
            self._typing.reset()
            slash = "/" if self._mode.prompt.takes_text else ""
            self._typing.insert_text(f"{slash}{named.name} ")
        else:
            self._enter(line)

    def _click(self, point: Point, by_pointer: bool = False) -> bool:
        assert isinstance(self._mode, BoardMode)
        self._board.rewind()
        self._mode.pointer = point if by_pointer else None
        return self._mode.click(point)

    def _bindings(self) -> KeyBindings:
        keys = KeyBindings()
        is_open = Condition(lambda: bool(self._table.modes))  # more keys may follow the last
        is_empty = Condition(lambda: not self._typing.text)

        def on_key(key: str, _event: KeyPressEvent) -> None:
            self._on_key(key)

        for key in (*KEYS, "enter", "c-j", "tab"):
            when = is_open & is_empty if key in _EDITING else is_open
            keys.add(key, filter=when, eager=True)(partial(on_key, key))

        @keys.add("<any>", filter=is_open)
        @keys.add("<bracketed-paste>", filter=is_open)
        def _type(event: KeyPressEvent) -> None:
            """Typing closes a page or the menu, so that no letter is lost."""
            if event.data.isprintable() or event.key_sequence[0].key == "<bracketed-paste>":
                self._close_menu_and_page()
                self._typing.insert_text(" ".join(event.data.splitlines()))

        return keys

    def _on_typing(self, _buffer: object) -> None:
        if self._table.modes:
            self._mode.on_typing(self._typing.text)

    def _on_key(self, key: str) -> None:
        mode = self._mode
        right, down = _STEPS.get(key) or (0, _LEAPS.get(key, 0))
        answers = dict(zip(ANSWER_KEYS, mode.prompt.choices, strict=False))
        named = next((each for each in mode.commands if each.key == key), None)
        if key in ("enter", "c-j"):
            self._on_enter()
        elif key == "escape":
            self._on_escape()
        elif key == "c-z" and self._typing.text:
            self._typing.text = ""
        elif key == "tab":
            self._typing.insert_text(next(iter(mode.completions(self._typing.text)), ""))
        elif self._table.shows_menu and (right or down):
            self._menu_row += down + right * self._menu_height
        elif mode.page and (right or down):
            self._page.by(down)
        elif key in answers:
            self._enter(answers[key])
        elif key in _STEPS and (not named or (isinstance(mode, BoardMode) and mode.pointer)):
            mode.steer(right, down)
        elif named:
            self._press(f"/{named.name}")
        elif down and isinstance(mode, Picker):
            mode.steer(0, down)
        elif down:
            self._board.scroll_notes(down)

    def _on_enter(self) -> None:
        mode, line = self._mode, self._typing.text
        self._typing.reset()
        if self._table.shows_menu:
            self._press(f"/{self._menu[self._menu_row % len(self._menu)].name}")
        elif mode.page and not line:
            mode.page = None
        elif isinstance(mode, BoardMode) and mode.pointer and not (line or mode.prompt.takes_text):
            if self._fits:
                self._click(mode.pointer, by_pointer=True)
        else:
            self._enter(line)

    def _close_menu_and_page(self) -> None:
        self._table.shows_menu, self._mode.page = False, None

    def _on_escape(self) -> None:
        mode = self._mode
        if self._table.shows_menu or mode.page:
            self._close_menu_and_page()
        elif self._typing.text:
            self._typing.text = ""
        elif mode.cancel() or any(notice.tone is Tone.ALERT for notice in mode.notices):
            mode.notices = []
        elif isinstance(mode, BoardMode) and mode.pointer:
            mode.pointer = None
        elif mode.can_close:
            self._enter("/close")

    def _tick(self, mode: Mode) -> None:
        if self._table.modes and mode is self._mode and mode.pause is not None:
            mode.tick()

    # Drawing.

    def _draw(self, canvas: Canvas) -> None:
        if not self._table.modes:
            return
        mode, body = self._mode, Area(0, 0, canvas.width, canvas.height - _FOOT_HEIGHT)
        self._window.engine.start_any_new_task(mode)
        if mode.pause is not None:
            self._window.set_timer(mode.pause, partial(self._tick, mode))
        try:
            if mode.page:
                self._draw_page(canvas, body, mode.page)
            elif isinstance(mode, BoardMode):
                self._board.draw(canvas, body, mode)
            elif isinstance(mode, Picker):
                self._games.draw(canvas, body, mode)
            elif isinstance(mode, NewGameForm):
                draw_form(canvas, body, self._theme, mode, self._press)
            body.require(_LEAST_WIDTH, _LEAST_HEIGHT - _FOOT_HEIGHT)
        except TooSmall as needed:
            self._fits = False
            canvas.clear()
            self._draw_too_small(canvas, needed.width, needed.height + _FOOT_HEIGHT)
            return
        self._fits = True
        if self._table.shows_menu:
            self._draw_menu(canvas, body)
        else:
            self._menu_row = 0
        width = canvas.width - 1
        self._draw_prompt(canvas, Area(1, body.bottom, width, 1))
        self._draw_typing(canvas, Area(1, body.bottom + 1, width, 1))
        self._draw_buttons(canvas, Area(0, body.bottom + 2, canvas.width, 1))

    def _draw_too_small(self, canvas: Canvas, width: int, height: int) -> None:
        text = (
            f"The window is too small: it is {canvas.width}x{canvas.height}, and this needs "
            f"{max(width, _LEAST_WIDTH)}x{max(height, _LEAST_HEIGHT)}. "
            "Enlarge it, or leave with Ctrl-C and use --plain."
        )
        lines = wrapped(text, width := min(canvas.width, _LEAST_WIDTH))
        area = canvas.area.centred(width, len(lines))
        for y, line in enumerate(lines, area.y):
            canvas.put(area.x, y, line)

    def _draw_page(self, canvas: Canvas, body: Area, page: list[str]) -> None:
        inside = canvas.frame(body.centred(PAGE_WIDTH + 4, body.height), self._theme, page[0])
        draw_notes(canvas, inside, self._theme, [*map(Note, page[1:])], self._press, self._page)

    @property
    def _menu(self) -> list[Command]:
        listed = (each for each in self._mode.commands if each.label and each.name != "menu")
        return [each for each in listed if each.is_possible]

    def _draw_menu(self, canvas: Canvas, body: Area) -> None:
        commands, theme = self._menu, self._theme
        columns = max(-(-len(commands) // (body.height - 4)), 1 + (len(commands) > _PAGE_ROWS))
        self._menu_height = rows = -(-len(commands) // columns)
        area = body.centred(max(columns, 2) * _MENU_COLUMN + 12, rows + 4)
        canvas.on_click(body, partial(self._enter, "/menu"))
        canvas.on_wheel(body, lambda _: None)
        canvas.erase(area)
        inside = canvas.frame(area, theme, "Menu", style=ACCENT)
        width, selected = inside.width // columns, commands[self._menu_row % len(commands)]
        for index, each in enumerate(commands):
            column, row = divmod(index, rows)
            cell = Area(inside.x + column * width, inside.y + row, width - 2, 1)
            style, key = CURRENT if each is selected else "", key_name(each.key, theme.unicode)
            canvas.fill(cell, style)
            canvas.put(cell.x + 1, cell.y, each.label, style, cell.width - 1)
            canvas.put(cell.right - len(key) - 1, cell.y, key, style or ACCENT)
            canvas.on_click(cell, partial(self._press, f"/{each.name}"), once=True)
        canvas.put(inside.x, inside.bottom - 1, selected.summary, FAINT, inside.width)

    def _draw_prompt(self, canvas: Canvas, row: Area) -> None:
        mode, x = self._mode, row.x
        prompt, task = mode.prompt, mode.task
        if prompt.seat and isinstance(mode, BoardMode):
            x = canvas.put(x, row.y, *self._theme.badge(mode.rules, prompt.seat)) + 1
        text, style = prompt.text, f"bold {TONES[prompt.tone]}"
        if task and task.label and not mode.asking:
            text = task.label + self._window.engine.dots
        if mode.notices and not isinstance(mode, BoardMode):  # which has a pane for them
            text, style = mode.notices[-1].text, TONES[mode.notices[-1].tone]
        canvas.put(x, row.y, text, style, row.right - x)

    def _draw_typing(self, canvas: Canvas, row: Area) -> None:
        """Shows as much as fits, with the caret always in sight, and then how it might go on."""
        mode, document = self._mode, self._typing.document
        x = canvas.put(row.x, row.y, "> ", ACCENT)
        room = row.right - x - 1
        before = printable(document.text_before_cursor[-room:])
        while display_width(before) > room:
            before = before[1:]
        canvas.caret = (x := canvas.put(x, row.y, before), row.y)
        x = canvas.put(x, row.y, document.text_after_cursor[:room])
        text, (named, argument) = document.text, mode.parse(document.text)
        if mode.prompt.takes_text and not text.startswith("/"):
            hint = "" if text else " Commands start with a slash here."
        elif mode.prompt.answers and not text:
            hint = ""
        elif named and not argument:
            hint = f" {named.asks}" if named.asks and text.endswith(" ") else f"  {named.summary}"
        elif endings := mode.completions(text):
            start = text.split()[-1].rpartition("/")[2]
            others = "  ".join(start + each for each in endings[1:_PAGE_ROWS])
            hint = f"{endings[0]}  (Tab)  {others}"
        else:
            hint = "" if text else f" {mode.how_to or 'Type a command, or F1 for help.'}"
        canvas.put(x, row.y, hint, FAINT if self._theme.colour else "italic")

    def _draw_buttons(self, canvas: Canvas, row: Area) -> None:
        """The menu has every command, so the last of the mode's own give way in a narrow window."""
        theme, buttons = self._theme, self._mode.buttons()
        if self._mode.page:
            buttons = [Button("", "Done", "escape", is_lit=True)]

        def text(button: Button) -> str:
            return f"{key_name(button.key, theme.unicode)} {button.label}"

        while sum(len(text(each)) + 2 for each in buttons) > row.width and len(buttons) > 3:
            del buttons[-3]
        has_gaps, x = sum(len(text(each)) + 3 for each in buttons) <= row.width + 1, row.x
        for each in buttons:
            key, label = theme.button(each.is_lit, each.is_possible)
            edges = "[]" if each.is_lit and not theme.colour else "  "
            press = partial(self._press, each.name) if each.name else self._on_escape
            whole, once = f"{edges[0]}{text(each)}{edges[1]}", each.name not in _REPEATING
            end = canvas.button(x, row.y, whole, label, press, once)
            canvas.put(x + 1, row.y, key_name(each.key, theme.unicode), key)
            x = end + has_gaps
