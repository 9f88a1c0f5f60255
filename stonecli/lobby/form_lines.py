"""The new game's form, a line at a time."""

from stonecli.lobby.form import NewGameForm
from stonecli.terminal.commands import LINK_COMMANDS, Link, checked_line, command_in, first_word
from stonecli.terminal.console import Console
from stonecli.terminal.notices import ActionRefused

_LINKS = {
    "": Link.PLAY,
    "start": Link.PLAY,
    "play": Link.PLAY,
    "setup": Link.SET_UP,
    **{word: each.effect for word, each in LINK_COMMANDS.items() if isinstance(each.effect, Link)},
}
_HOW = (
    "Type a change, such as `game dragon-stones`, `level 5` or `name 1 Ana`. "
    "`start` begins, `setup` makes a position first, and `close` returns."
)


class FormLineMode:
    def __init__(self, form: NewGameForm, console: Console) -> None:
        self._form = form
        self._console = console

    def run(self) -> Link:
        form, console = self._form, self._console
        while True:
            if not console.print_notices(form):
                self._print_form()
            if (line := console.read_line()) is None:
                return Link.QUIT
            with form.refusal_as_notice():
                word, argument = command_in(checked_line(line))
                if word in _LINKS and not argument:
                    return _LINKS[word]
                self._change(word, argument)

    def _print_form(self) -> None:
        form, console = self._form, self._console
        console.print("", "New game", *form.description)
        for choice in form.choices:
            options = (f"[{each}]" if each == choice.value else each for each in choice.options)
            console.print(f"  {choice.name:10}{' '.join(options)}")
        for number, (label, name) in enumerate(form.names.items(), 1):
            console.print(f"  {f'name {number}':10}{name or '-'} ({label})")
        console.print(_HOW)

    def _change(self, word: str, argument: str) -> None:
        form = self._form
        if word == "name":
            number, name = first_word(argument)
            numbers = [str(each) for each in range(1, len(form.names) + 1)]
            if number not in numbers:
                raise ActionRefused(f"a name has its number, from 1 to {len(numbers)}: name 1 Ana")
            form.rename(numbers.index(number), name)
        elif argument:
            form.choose(word, argument)
        else:
            raise ActionRefused(_HOW)
