"""The choices that make a new game."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from stonecli.engine.levels import DESCRIPTIONS, LEVELS, PERFECT, is_solved
from stonecli.referee.three_question import MATCH_ID, ROUNDS
from stonecli.rules.game import Game
from stonecli.rules.variants import DRAGON_STONES, FIVE_STONES, GAMES, Options, Rules, configure
from stonecli.table.commands import ActionRefused, command, first_word, refusing
from stonecli.table.modes.mode import Mode
from stonecli.table.modes.set_up import SetUp
from stonecli.table.seating import (
    DEFAULT_LEVEL,
    among_computers,
    as_second,
    check_names,
    new_session,
)
from stonecli.table.session import Person, Session
from stonecli.table.view import Prompt
from stonecli.table.wording import goal, listed, summary, tidy
from stonecli.words import quoted

_COMPUTER, _FRIEND, _MORE = "computer", "friend", "more"
_FIRST_GAMES = (FIVE_STONES.id, DRAGON_STONES.id, MATCH_ID)
_TITLES = {
    id: GAMES[id].title if id in GAMES else "Three Question" for id in (*_FIRST_GAMES, *GAMES)
}
_CELL_SIZES, _CROSSING_SIZES = (6, 8, 10), (9, 13, 15, 19)


class Choice(NamedTuple):
    """One row of the form. `options` has the label of each value. A name has none."""

    name: str
    value: str
    options: dict[str, str]
    remark: str = ""  # on the value


class NewGameForm(Mode):
    """Starts out as the `recent` games were, the latest first. `flags` hold for the game they name.

    With a `position`, the game begins there, and so its rules are no longer a choice.
    """

    def __init__(self, recent: Iterable[Session] = (), flags: Options | None = None) -> None:
        super().__init__()
        self.position: Game | None = None
        self.row = 0  # which the arrow keys are on
        self._set_up: SetUp | None = None
        self._flags = flags or Options()
        self._chosen: dict[str, str] = {}
        self._names: dict[int, str] = {}  # of the people, and then of the computer's character
        for session in recent:
            self._follow(session)
        self._shows_all = self._chosen.get("game", MATCH_ID) not in _FIRST_GAMES

    def _follow(self, earlier: Session) -> None:
        """Takes from a game whatever no later one has settled."""
        rules, people = earlier.rules, earlier.people_by_seat
        chosen = {"game": MATCH_ID if earlier.in_match else rules.id}
        if not self._chosen:
            chosen |= {"players": str(rules.players), "size": str(rules.width)}
        names = [each.name for each in people if each.name and not each.level]
        if levels := [each.level for each in people if each.level]:
            chosen |= {"level": levels[0], "opponent": _COMPUTER}
        elif earlier.turn or names:  # and not only the board that `stones play` opens on
            chosen["opponent"] = _FRIEND
        self._chosen = chosen | self._chosen
        self._names = self._names or dict(enumerate(names))

    # What is asked.

    @property
    def rules(self) -> Rules:
        if self.position:
            return self.position.rules
        game = self._game
        options = self._flags if self._flags.game == game.id else Options()
        side, players = int(self._size.value), int(self._players.value)
        opening = options.opening or "centre"
        return configure(
            options._replace(game=game.id, size=(side, side), players=players, opening=opening)
        )

    @property
    def choices(self) -> list[Choice]:
        rows = []
        if not self.position:
            few = {id: _TITLES[id] for id in _FIRST_GAMES} | {_MORE: "More"}
            rows += [self._choice("game", _TITLES if self._shows_all else few), self._size]
            if len(self._game.colours) > 2:
                rows.append(self._players)
        rows.append(self._choice("opponent", {_COMPUTER: "The computer", _FRIEND: "A friend"}))
        return [*rows, self._side, self._level] if self._against_computer else rows

    @property
    def names(self) -> list[Choice]:
        rules = self.rules
        labels = [rules.colour(seat) for seat in range(1, rules.players + 1)]
        if self._against_computer:
            labels = ["Your name", "Character"] if self._in_match else ["Your name"]
        return [Choice(label, self._names.get(at, ""), {}) for at, label in enumerate(labels)]

    @property
    def description(self) -> str:
        """What the chosen game is, in a sentence or three."""
        rules = self.rules
        if self.position:
            return f"{rules.title}, from your position. {goal(rules)}"
        if not self._in_match:
            return " ".join(summary(rules))
        text = f"Up to {ROUNDS} rounds of {rules.title}; each one's winner asks a question."
        if self._against_computer:
            text += " The computer moves a character's stones, and you give their words."
        return text

    @property
    def _game(self) -> Rules:
        return GAMES.get(self._chosen.get("game", FIVE_STONES.id), DRAGON_STONES)

    @property
    def _in_match(self) -> bool:
        return self._chosen.get("game") == MATCH_ID and not self.position

    @property
    def _against_computer(self) -> bool:
        return self._chosen.get("opponent") != _FRIEND

    @property
    def _size(self) -> Choice:
        game = self._game
        sides = {*(_CELL_SIZES if game.on_cells else _CROSSING_SIZES), game.width}
        sides.add(int(self._chosen.get("size", game.width)))
        return self._choice("size", {str(n): f"{n}x{n}" for n in sorted(sides)}, str(game.width))

    @property
    def _players(self) -> Choice:
        counts = map(str, range(2, len(self._game.colours) + 1))
        return self._choice("players", {count: count for count in counts})

    @property
    def _side(self) -> Choice:
        rules = self.rules
        first = self.position.to_move if self.position else 1
        labels = {
            colour.lower(): f"{colour}, who starts" if seat == first else colour
            for seat, colour in enumerate(rules.colours[: rules.players], 1)
        }
        return self._choice("side", labels, rules.colour(first).lower())

    @property
    def _level(self) -> Choice:
        is_perfect = is_solved(self.rules) and not self.position and self._side.value != "red"
        levels = {level: level for level in LEVELS if is_perfect or level != PERFECT}
        choice = self._choice("level", levels, as_second(self._chosen.get("level", DEFAULT_LEVEL)))
        return choice._replace(remark=DESCRIPTIONS[choice.value])

    def _choice(self, name: str, options: dict[str, str], usual: str = "") -> Choice:
        """A value that no longer fits the other choices gives way to the usual, or the first."""
        value = self._chosen.get(name, "")
        return Choice(name, value if value in options else usual or next(iter(options)), options)

    # What can be done.

    def _meaning_of(self, line: str) -> str:
        return f"choose {line}" if line else "start"

    @command("choose", argument="ROW VALUE")
    def choose(self, text: str) -> None:
        """make a choice; the two words alone will do"""
        name, wanted = first_word(text.lower())
        rows = [choice.name for choice in self.choices]
        if name not in rows:
            raise self.not_understood(name, "a choice or a command")
        choice = self.choices[row := rows.index(name)]
        options = _TITLES | choice.options if name == "game" else choice.options
        value = next((key for key in options if wanted in (key, options[key].lower())), None)
        if value is None:
            raise ActionRefused(f"{quoted(wanted)} is not {listed([*options], 'or')}")
        self.row = row
        self._shows_all |= name == "game" and value not in _FIRST_GAMES
        if name == "game" and value not in (choice.value, _MORE):
            self._chosen.pop("size", None)
        if value != _MORE:
            self._chosen[name] = value

    @command("name", argument="N NAME")
    def rename(self, text: str) -> None:
        """name a player, as in: name 1 Ana"""
        number, name = first_word(text)
        numbers = [str(each) for each in range(1, len(self.names) + 1)]
        if number not in numbers:
            raise ActionRefused(f"a name has its number, from 1 to {len(numbers)}: name 1 Ana")
        if self.full_screen and not name:
            self.row = len(self.choices) + numbers.index(number)
        else:
            self._names[numbers.index(number)] = name

    def steer(self, right: int, down: int) -> None:
        rows = [*self.choices, *self.names]
        self.row = (self.row + down) % len(rows)
        name, value, options, _ = rows[self.row]
        if right and options:
            values = [*options]
            self.choose(f"{name} {values[(values.index(value) + right) % len(values)]}")

    def on_shown(self) -> None:
        self.row = 0

    def on_typing(self, text: str) -> None:
        if self.row >= len(self.choices) and not text.startswith("/"):
            self._names[self.row - len(self.choices)] = text

    def _end_name(self, text: str) -> None:
        if text:
            self.on_typing(text)
        self.steer(0, 1)

    def set_up(self) -> SetUp:
        """The same board each time, with its stones, unless the rules have changed."""
        if self._set_up is None or self._set_up.rules != self.rules:
            self._set_up = SetUp(self.position or Game(self.rules))
        return self._set_up

    def session(self) -> Session:
        rules, names = self.rules, [tidy(row.value) or None for row in self.names]
        people = [Person(name) for name in names]
        if self._against_computer:
            own_seat = [*self._side.options].index(self._side.value) + 1
            people = among_computers(rules, own_seat, names[0], self._level.value)
            if self._in_match and names[1]:
                people = [each._replace(name=names[1]) if each.level else each for each in people]
        with refusing():
            check_names([person.name for person in people if person.name])
        start_position = self.position.start_position if self.position else None
        return new_session(rules, people, self._in_match, start_position)

    # What is shown.

    @property
    def title(self) -> str:
        return "New game"

    def _prompt(self) -> Prompt:
        ask = partial(Prompt, offers=("start",))
        if (at := self.row - len(self.choices)) >= 0:
            return ask(f"{self.names[at].name}: type, and then Enter.", takes_text=self._end_name)
        by_mouse = "Click your choices, or use the arrows. Enter starts."
        return ask(by_mouse if self.full_screen else self.how_to)

    @property
    def how_to(self) -> str:
        return "Type a change, such as `game dragon-stones`, `level 5` or `name 1 Ana`."

    def _buttons(self) -> list[str]:
        return ["start", "setup", "mygames", "puzzles"]

    def lines(self) -> list[str]:
        lines = [self.description]
        for name, value, options, remark in self.choices:
            shown = (f"[{each}]" if each == value else each for each in options)
            lines.append(f"  {name:10}{' '.join(shown)}  {remark}".rstrip())
        for number, row in enumerate(self.names, 1):
            lines.append(f"  {f'name {number}':10}{row.value or '-'} ({row.name})")
        return lines
