"""The choices that make a new game, with no terminal in it."""

from typing import NamedTuple

from stonecli.engine.levels import LEVELS
from stonecli.lobby.editor import PositionEditor
from stonecli.play.controller import PlayController
from stonecli.play.new_game import DEFAULT_LEVEL, among_computers, start_game
from stonecli.play.people import check_names
from stonecli.play.session import Person, Session
from stonecli.referee.three_question import MATCH_ID, ROUNDS
from stonecli.rules.game import Game
from stonecli.rules.variants import DRAGON_STONES, FIVE_STONES, GAMES, Options, Rules, configure
from stonecli.terminal.controller import Controller
from stonecli.terminal.notices import ActionRefused
from stonecli.terminal.turn_entry import tidy
from stonecli.terminal.wording import explanations, goal, listed, unusual_rules
from stonecli.words import quoted

_COMPUTER, _FRIEND = "computer", "friend"
_GAME_IDS = [*dict.fromkeys([FIVE_STONES.id, DRAGON_STONES.id, MATCH_ID, *GAMES])]
_CELL_SIZES, _CROSSING_SIZES = (6, 8, 10), (9, 13, 15, 19)


class FormChoice(NamedTuple):
    """One row of the form. `options` has the label of each value."""

    name: str
    options: dict[str, str]
    value: str


class NewGameForm(Controller):
    """Starts out as the `last` game was, if there was one. `flags` hold for the game they name.

    With a `position`, the game begins there, and so its rules are no longer a choice.
    """

    def __init__(self, last: Session | None = None, flags: Options | None = None) -> None:
        super().__init__()
        self.position: Game | None = None
        self._editor: PositionEditor | None = None
        self._flags = flags or Options()
        self._chosen = {"game": FIVE_STONES.id, "opponent": _COMPUTER, "level": DEFAULT_LEVEL}
        self._names: list[str] = []  # of the people, and then of the computer's character
        if last:
            self._follow(last)

    def _follow(self, last: Session) -> None:
        people = last.people_by_seat
        self._chosen["game"] = MATCH_ID if last.in_match else last.rules.id
        self._chosen["players"] = str(last.rules.players)
        self._chosen["size"] = str(last.rules.width)
        self._names = [person.name or "" for person in people if not person.level]
        if levels := [person.level for person in people if person.level]:
            self._chosen["level"] = levels[0]
        elif last.steps or any(self._names):  # and not only the board that `stones play` opens on
            self._chosen["opponent"] = _FRIEND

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
    def choices(self) -> list[FormChoice]:
        rules, rows = self.rules, []
        if not self.position:
            titles = {id: GAMES[id].title if id in GAMES else "Three Question" for id in _GAME_IDS}
            rows += [self._choice("game", titles), self._size]
            if len(rules.colours) > 2:
                rows.append(self._players)
        rows.append(self._choice("opponent", {_COMPUTER: "The computer", _FRIEND: "A friend"}))
        if self._against_computer:
            rows += [self._choice("level", {level: level for level in LEVELS}), self._side]
        return rows

    @property
    def names(self) -> dict[str, str]:
        """What has been typed for each name that is asked for, by its label."""
        rules = self.rules
        labels = [rules.colour(seat) for seat in range(1, rules.players + 1)]
        if self._against_computer:
            labels = ["Your name", "Character"] if self._in_match else ["Your name"]
        typed = self._names + [""] * len(labels)
        return dict(zip(labels, typed, strict=False))

    @property
    def description(self) -> list[str]:
        """What the chosen game is, in a sentence or three."""
        rules = self.rules
        if self.position:
            return [f"{rules.title}, from your position. {goal(rules)}"]
        if not self._in_match:
            return [goal(rules), *explanations(*unusual_rules(rules))]
        lines = [f"Up to {ROUNDS} rounds of {rules.title}; each one's winner asks a question."]
        if self._against_computer:
            lines.append("The computer moves a character's stones, and you give their words.")
        return lines

    @property
    def _game(self) -> Rules:
        return GAMES.get(self._chosen["game"], DRAGON_STONES)

    @property
    def _in_match(self) -> bool:
        return self._chosen["game"] == MATCH_ID and not self.position

    @property
    def _against_computer(self) -> bool:
        return self._chosen["opponent"] == _COMPUTER

    @property
    def _size(self) -> FormChoice:
        game = self._game
        sides = {*(_CELL_SIZES if game.on_cells else _CROSSING_SIZES), game.width}
        sides.add(int(self._chosen.get("size", game.width)))
        return self._choice("size", {str(n): f"{n}x{n}" for n in sorted(sides)}, str(game.width))

    @property
    def _players(self) -> FormChoice:
        counts = map(str, range(2, len(self._game.colours) + 1))
        return self._choice("players", {count: count for count in counts})

    @property
    def _side(self) -> FormChoice:
        rules = self.rules
        first = self.position.to_move if self.position else 1
        labels = {
            colour.lower(): f"{colour}, who starts" if seat == first else colour
            for seat, colour in enumerate(rules.colours[: rules.players], 1)
        }
        return self._choice("side", labels, rules.colour(first).lower())

    def _choice(self, name: str, options: dict[str, str], usual: str = "") -> FormChoice:
        """A value that no longer fits the other choices gives way to the usual, or the first."""
        value = self._chosen.get(name, "")
        return FormChoice(
            name, options, value if value in options else usual or next(iter(options))
        )

    # What can be done.

    def choose(self, name: str, text: str) -> None:
        """Picks the option with this value or label, in any letter case."""
        choice = next((choice for choice in self.choices if choice.name == name), None)
        if choice is None:
            raise ActionRefused(f"this game has no {name} to choose")
        for value, label in choice.options.items():
            if text.lower() in (value, label.lower()):
                if name == "game" and value != choice.value:
                    self._chosen.pop("size", None)
                self._chosen[name] = value
                return
        raise ActionRefused(f"{quoted(text)} is not {listed([*choice.options], 'or')}")

    def rename(self, index: int, name: str) -> None:
        """Sets one of the `names`, counting from 0."""
        self._names += [""] * (index + 1 - len(self._names))
        self._names[index] = name

    def position_editor(self) -> PositionEditor:
        """The same one each time, with its stones, unless the rules have changed."""
        if self._editor is None or self._editor.rules != self.rules:
            self._editor = PositionEditor(self.position or Game(self.rules))
        return self._editor

    def start(self) -> PlayController:
        rules, names = self.rules, [tidy(name) or None for name in self.names.values()]
        people = [Person(name) for name in names]
        if self._against_computer:
            side = self._side
            own_seat = [*side.options].index(side.value) + 1
            people = among_computers(rules, own_seat, names[0], self._chosen["level"])
            if self._in_match and names[1]:
                people = [each._replace(name=names[1]) if each.level else each for each in people]
        try:
            check_names([person.name for person in people if person.name])
        except ValueError as error:
            raise ActionRefused(str(error)) from None
        start_position = self.position.start_position if self.position else None
        return start_game(rules, people, self._in_match, start_position)
