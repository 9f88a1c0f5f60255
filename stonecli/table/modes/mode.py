"""What every mode has: commands, a prompt, notices, and perhaps work for the engine."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event
from typing import Any, ClassVar, Generic, TypeVar

from stonecli import limits
from stonecli.table.commands import (
    ActionRefused,
    Command,
    command,
    commands_of,
    first_word,
    key_name,
    path_endings,
)
from stonecli.table.saving.files import SaveFile
from stonecli.table.view import Button, Note, Prompt, Tone
from stonecli.table.wording import listed, tidy
from stonecli.words import quoted

Result = TypeVar("Result")

ANSWER_KEYS = ("f5", "f6", "f7")  # while a question is open
_LONGEST_TYPO = 20


@dataclass(eq=False)
class EngineTask(Generic[Result]):
    """Work for the engine. Another thread may `run` it, so `work` must share no game with anyone.

    `work` ends early once the event that it is given is set. `use` acts on its result.
    """

    label: str  # says what is being waited for
    work: Callable[[Event], Result]
    use: Callable[[Result], None]
    least_seconds: float = 0  # on the full screen
    stop: Event = field(default_factory=Event)

    def run(self) -> Result:
        return self.work(self.stop)


class Mode:
    """Line mode and the full screen drive it alike.

    They `enter` lines, run its `task`, call `tick` after each `pause`, and show what it says. A
    command that may not be carried out raises ActionRefused, and changes nothing.
    """

    withheld: ClassVar[Mapping[str, str]] = {}  # inherited commands that it lacks, and why

    def __init__(self) -> None:
        self.notices: list[Note] = []  # on the last action
        self.page: list[str] | None = None  # to read now. The first line is its title
        self.task: EngineTask[Any] | None = None
        self.asking: Prompt | None = None  # a question that the next action drops
        # The table sets these.
        self.has_person = True  # and not a script, which can confirm nothing
        self.full_screen = False
        self.can_close = False
        self._commands: dict[str, Command] = {}
        self.add_commands(commands_of(self, self))

    # What a mode defines.

    @property
    def title(self) -> str:
        raise NotImplementedError

    def _prompt(self) -> Prompt:
        raise NotImplementedError

    def _meaning_of(self, line: str) -> str:
        """The command that a line stands for, if it names none. Empty if it is passed over."""
        raise NotImplementedError

    def _buttons(self) -> list[str]:
        """Up to six commands that are worth a button now. The first two should stay put."""
        raise NotImplementedError

    def _is_on(self, name: str) -> bool:
        """Whether a command that switches something has it on."""
        return False

    @property
    def how_to(self) -> str:
        """What to type now."""
        return ""

    @property
    def subtitle(self) -> str:
        return ""

    @property
    def files(self) -> list[SaveFile]:
        """Where its work is kept."""
        return []

    @property
    def is_done(self) -> bool:
        """Whether it has ended with no person taking part, so that line mode need not prompt."""
        return False

    def lines(self) -> list[str]:
        """What line mode prints of a mode that has no board."""
        return []

    def introduction(self) -> list[str]:
        """What line mode says first."""
        return []

    def farewell(self) -> list[str]:
        """What to repeat once the full screen has closed."""
        return []

    def on_shown(self) -> None:
        """Is called whenever it comes to the top."""

    def on_typing(self, text: str) -> None:
        """Follows the line as it is typed, on the full screen."""

    def steer(self, right: int, down: int) -> None:
        """Takes an arrow key that is no command here."""

    @property
    def pause(self) -> float | None:
        """The seconds until `tick` is due, if it is."""
        return None

    def tick(self) -> None:
        """Takes a step that nobody has to ask for."""

    def cancel(self) -> bool:
        """Drops whatever is half done, and returns whether there was any."""
        asked, self.asking = self.asking, None
        return asked is not None

    def require_behind(self) -> None:
        if not self.can_close:
            raise ActionRefused("there is nowhere to go back to; `quit` leaves the program")

    # Commands.

    def add_commands(self, commands: Iterable[Command]) -> None:
        """A name that is taken already stays with the command that has it."""
        for each in commands:
            names = tuple(name for name in each.names if name not in self._commands)
            self._commands |= dict.fromkeys(names, each._replace(names=names))

    @property
    def commands(self) -> list[Command]:
        return [
            each
            for name, each in self._commands.items()
            if name == each.name and name not in self.withheld
            if self.full_screen or not each.screen_only
        ]

    def parse(self, line: str) -> tuple[Command | None, str]:
        """The command that a line names, and its argument."""
        line = line.strip().removeprefix("/")
        if phrase := self._commands.get(line.lower()):
            return phrase, ""
        word, argument = first_word(line)
        # A letter stands for a command only by itself, since `b 3` may be a point.
        return self._commands.get(word.lower()) if len(word) > 1 else None, argument

    def enter(self, line: str) -> None:
        """Acts on a typed line. Keys, buttons and the menu come here too."""
        with self.action():
            if len(line) > limits.TYPED_CHARACTERS:
                raise ActionRefused(
                    f"that is over {limits.TYPED_CHARACTERS:,} characters; please shorten it"
                )
            line, prompt = line.strip().lstrip("\ufeff"), self.prompt
            named, _ = self.parse(line)
            if answer := self._answer(prompt, " ".join(line.lower().split())):
                self.asking = None
                answer()
            elif prompt.takes_text and not (named and line.startswith("/")):
                prompt.takes_text(tidy(line.removeprefix("/") if line.startswith("//") else line))
            elif line := line if named else self._meaning_of(line):
                self._run(line)

    def _answer(self, prompt: Prompt, text: str) -> Callable[[], None] | None:
        for words, answer in prompt.answers.items():
            if text.replace(" ", "-") in words.split():
                return answer
        return None

    def _run(self, line: str) -> None:
        named, argument = self.parse(line)
        assert named
        if named.name in self.withheld:
            raise ActionRefused(self.withheld[named.name])
        if argument and not named.argument:
            raise ActionRefused(f"`{named.name}` takes nothing after it")
        if named.check:
            named.check()
        named.run(*([argument] if named.argument else []))

    def not_understood(self, text: str, expected: str) -> ActionRefused:
        from difflib import get_close_matches

        if choices := self.prompt.choices:
            return ActionRefused(f"please answer {listed(choices, 'or')}")
        names = [each.name for each in self.commands]
        close = get_close_matches(text[:_LONGEST_TYPO].lower(), names, n=1, cutoff=0.7)
        advice = f"did you mean `{close[0]}`?" if close else "try `help`"
        return ActionRefused(f"{quoted(text)} is not {expected} here; {advice}")

    def completions(self, text: str) -> list[str]:
        """The ways to go on with a line: the rest of a command's name, or of a file's."""
        if not text.strip("/ ") or (self.prompt.takes_text and not text.startswith("/")):
            return []
        named, argument = self.parse(text)
        if named and "FILE" in named.argument and " " in text:
            return path_endings(argument)
        start = text.removeprefix("/").lower()
        names = [*self.prompt.choices, *(each.name for each in self.commands if each.is_possible)]
        return [name[len(start) :] for name in names if name.startswith(start) and name != start]

    @command("help", "h", "?", label="Help", key="f1")
    def show_help(self) -> None:
        """show this list"""
        usages = [(f"{each.name} {each.argument}", each) for each in self.commands]
        self.page = ["Commands", *filter(None, [self.how_to])]
        for usage, each in usages:
            key = f"{key_name(each.key):7}" if self.full_screen else ""
            self.page.append(f"  {usage:17}{key}{each.summary}")
        if self.full_screen:
            self.page.append("^ is Ctrl. Tab completes, Esc cancels, and PgUp and PgDn scroll.")

    # What is shown.

    @property
    def prompt(self) -> Prompt:
        return self.asking or self._prompt()

    def buttons(self) -> list[Button]:
        """Eight at most. The answers to an open question take the place of some."""
        prompt = self.prompt

        def button(name: str) -> Button:
            each, is_lit = self._commands[name], name in prompt.offers or self._is_on(name)
            return Button(f"/{name}", each.label, each.key, is_lit, each.is_possible)

        answers = [
            Button(word, word.lstrip("/").title(), key, is_lit=True)
            for word, key in zip(prompt.choices, ANSWER_KEYS, strict=False)
        ]
        own = [button(name) for name in self._buttons() if name not in self.withheld]
        last = map(button, ["menu", "close" if self.can_close else "quit"])
        return [*(own[:2] + answers if answers else own), *last]

    def notify(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self.notices.append(Note(text, tone))

    @contextmanager
    def action(self) -> Iterator[None]:
        """Goes round whatever the user does. A refusal becomes a notice."""
        self.notices, self.page = [], None
        try:
            yield
        except ActionRefused as refusal:
            self.notices.append(Note(refusal.sentence, Tone.ALERT, point=refusal.point))

    # The engine.

    def set_task(self, task: EngineTask[Any] | None) -> None:
        """Stops the task at hand, whose result will be dropped, and puts another in its place."""
        if self.task:
            self.task.stop.set()
        self.task = task

    def finish_task(self, task: EngineTask[Result], result: Result) -> None:
        """Acts on what a task's `run` returned, unless things have moved on since it began."""
        if task is self.task:
            self.task = None
            self.notices = [each for each in self.notices if each.tone is not Tone.ALERT]
            task.use(result)
