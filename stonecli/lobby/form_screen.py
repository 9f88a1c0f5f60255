"""The new game's form on the full screen."""

from collections.abc import Callable
from functools import partial

from prompt_toolkit.filters import Condition

from stonecli.lobby.form import FormChoice, NewGameForm
from stonecli.terminal.buttons import Button, draw_row, in_rows
from stonecli.terminal.canvas import Area, Canvas, Handler
from stonecli.terminal.commands import Link
from stonecli.terminal.layout import draw_too_small
from stonecli.terminal.theme import ACCENT, ALERT, FAINT, TITLE
from stonecli.terminal.typing_row import draw_typing
from stonecli.terminal.window import FullScreen, Screen, bind
from stonecli.terminal.wrapping import wrapped

_WIDTH, _MIN_WIDTH, _HEIGHT = 78, 60, 24
_LABEL_WIDTH = len("> Your name ")
_NAME_WIDTH = 32
_DESCRIPTION_ROWS = 3


class FormScreen(Screen):
    """The keys act on one row at a time: first the choices, and then the names."""

    def __init__(
        self, window: FullScreen, form: NewGameForm, follow: Callable[[Link], None]
    ) -> None:
        super().__init__(window, form, follow)
        self._form = form
        self._row = 0
        self._refusal = ""
        on_choice = Condition(lambda: self._name_index is None)
        self.keys.add("<any>", filter=on_choice)(lambda _event: None)
        steps = {"left": partial(self._step, -1), "right space": partial(self._step, 1)}
        bind(self.keys, steps, on_choice)
        handlers: dict[str, Handler] = {
            "up s-tab": lambda: self._focus(self._row - 1),
            "down tab": lambda: self._focus(self._row + 1),
            "enter c-j": partial(self._go, Link.PLAY),
            "escape": partial(self._go, Link.BACK),
            "c-d": partial(self._go, Link.QUIT),
        }
        bind(self.keys, handlers)

    def on_shown(self) -> None:
        self._row = 0

    @property
    def _name_index(self) -> int | None:
        """Which name is being typed, if any."""
        index = self._row - len(self._form.choices)
        return index if index >= 0 else None

    def _keep_name(self) -> None:
        if (index := self._name_index) is not None:
            self._form.rename(index, self.window.typing.text)

    def _focus(self, row: int) -> None:
        form, typing = self._form, self.window.typing
        self._keep_name()
        self._row, self._refusal = row % (len(form.choices) + len(form.names)), ""
        typing.reset()
        if (index := self._name_index) is not None:
            typing.insert_text([*form.names.values()][index])

    def _choose(self, row: int, value: str) -> None:
        self._focus(row)
        self._form.choose(self._form.choices[row].name, value)

    def _step(self, step: int) -> None:
        choice = self._form.choices[self._row]
        values = [*choice.options]
        self._choose(self._row, values[(values.index(choice.value) + step) % len(values)])

    def _go(self, link: Link) -> None:
        self._keep_name()
        self.follow(link)

    # Drawing.

    def draw(self, canvas: Canvas) -> None:
        form, theme = self._form, self.window.theme
        if notices := form.take_notices():
            self._refusal = notices[-1].text
        width = min(canvas.width - 2, _WIDTH)
        rows = [self._option_rows(row, each, width) for row, each in enumerate(form.choices)]
        needed = sum(map(len, rows)) + len(form.names) + _DESCRIPTION_ROWS + 4
        if canvas.width < _MIN_WIDTH or canvas.height < needed:
            draw_too_small(canvas, _MIN_WIDTH, needed)
            return
        height = min(canvas.height, max(_HEIGHT, needed))
        area = Area((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
        canvas.put(area.x, area.y, "New game", TITLE)
        gap = 1 if needed + len(rows) <= height else 0
        y = self._draw_names(canvas, area, self._draw_choices(canvas, area, rows, gap))
        description = wrapped(" ".join(form.description), width)
        canvas.paragraph(Area(area.x, area.bottom - 2 - _DESCRIPTION_ROWS, width, 3), description)
        arrows = theme.either("↑ ↓ pick a row, ← → a choice", "The arrow keys choose")
        keys, style = self._refusal or f"{arrows}, Enter starts.", ALERT if self._refusal else FAINT
        canvas.put(area.x, max(y, area.bottom - 2), keys, style, width)
        buttons = [
            Button("Start", partial(self._go, Link.PLAY), lit=True),
            Button("Set up a position", partial(self._go, Link.SET_UP)),
            Button("Back", partial(self._go, Link.BACK)),
        ]
        draw_row(canvas, area.from_row(area.bottom - 1), theme, buttons)

    def _option_rows(self, row: int, choice: FormChoice, width: int) -> list[list[Button]]:
        buttons = (
            Button(label, partial(self._choose, row, value), lit=value == choice.value)
            for value, label in choice.options.items()
        )
        return in_rows(buttons, width - _LABEL_WIDTH)

    def _draw_choices(
        self, canvas: Canvas, area: Area, rows: list[list[list[Button]]], gap: int
    ) -> int:
        """Returns the row of the screen after them."""
        y = area.y + 2
        for row, (choice, lines) in enumerate(zip(self._form.choices, rows, strict=True)):
            self._draw_label(canvas, area.x, y, row, choice.name.title())
            for line in lines:
                options = Area(area.x + _LABEL_WIDTH, y, area.width - _LABEL_WIDTH, 1)
                draw_row(canvas, options, self.window.theme, line)
                y += 1
            y += gap
        return y

    def _draw_names(self, canvas: Canvas, area: Area, y: int) -> int:
        for row, (label, name) in enumerate(self._form.names.items(), len(self._form.choices)):
            self._draw_label(canvas, area.x, y, row, label)
            field = Area(area.x + _LABEL_WIDTH, y, _NAME_WIDTH, 1)
            if row == self._row:
                draw_typing(canvas, field, self.window.typing, "type a name, if you like")
            else:
                text, style = (name, "") if name else ("click to give a name", FAINT)
                canvas.put(field.x, y, text, f"{style} underline", field.width)
            canvas.on_click(field, partial(self._focus, row))
            y += 1
        return y

    def _draw_label(self, canvas: Canvas, x: int, y: int, row: int, label: str) -> None:
        if row == self._row:
            canvas.put(x, y, self.window.theme.either("▶", ">"), ACCENT)
        canvas.put(x + 2, y, label, "bold" if row == self._row else "")
