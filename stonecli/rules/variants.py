"""Every game as a declaration, and the options that adjust one."""

from functools import lru_cache
from typing import NamedTuple

from stonecli.rules.codes import MAX_PLAYERS, MAX_SIDE, MIN_SIDE
from stonecli.rules.turns import COLUMNS, COLUMNS_WITH_I, LowerCaseTurn, Point, Turn

# How far from the centre the third stone is kept: in a square, and straight across, up or down.
BOX_REACH = 2
ARM_REACH = 4

LETTERINGS = {"skip-i": COLUMNS, "with-i": COLUMNS_WITH_I}


class Options(NamedTuple):
    """Choices of game and rules, from flags or from tags. None leaves a choice open."""

    game: str | None = None
    size: tuple[int, int] | None = None
    players: int | None = None
    stalemate: bool | None = None
    repetition: bool | None = None
    tournament: bool | None = None
    opening: str | None = None
    columns: str | None = None  # one of LETTERINGS
    first: str | None = None  # the colour that moves first


class OptionError(ValueError):
    """A choice that cannot be had. `option` names it as the command line does, such as `size`."""

    def __init__(self, option: str, message: str) -> None:
        super().__init__(message)
        self.option = option

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.option, *self.args), vars(self)


class Rules(NamedTuple):
    """A game, and the options in force."""

    id: str
    title: str
    colours: tuple[str, ...] = ("White", "Black")  # one for each player that the game can seat
    on_cells: bool = False  # stones lie in squares, named in lower case, and not on crossings
    first_as_named: bool = False  # sources differ on which colour starts, and name that one first

    # A turn.
    first_turn_stones: int = 1
    turn_stones: int = 1
    split_turns: bool = False  # a turn's two stones may be played, and written, one at a time
    replacing: bool = False  # a turn may instead take over one enemy stone

    # Winning.
    line: int = 5
    exact_line: bool = False  # a longer line does not win
    longest_capture: int = 0  # runs from two stones up to this length can be captured
    capture_goal: int = 0  # in stones
    poof: bool = False  # a capturable run made between two enemy stones is lost
    boat: bool = False  # a line that a capture could break must first survive a turn

    # The opening.
    has_centre_rule: bool = False
    has_tournament_rule: bool = False
    arms: bool = False  # the box and its arms are closed to the third stone in every game
    swap: str | None = None  # "swap" or "swap2": people change seats, the stones never do

    # What `configure` sets from the options.
    width: int = 19
    height: int = 19
    players: int = 2
    stalemate: bool = False  # replacing one cell on two of your own turns in a row loses
    repetition: bool = False  # the same position for the third time is a draw
    tournament: bool = False  # the box round the centre is closed to the third stone
    centre_first: bool = False
    letters: str = COLUMNS  # of the columns, from the left

    @property
    def centre(self) -> Point:
        return Point(self.width // 2, self.height // 2)

    @property
    def has_whole_pairs(self) -> bool:
        """Whether a turn's two stones go together, so that one alone is usually no turn."""
        return self.turn_stones == 2 and not self.split_turns

    @property
    def captures_only_pairs(self) -> bool:
        """Whether captured stones always come in twos. A poof can take three."""
        return self.longest_capture == 2 and not self.poof

    @property
    def lettering(self) -> str:
        """The name of its columns' letters, as --columns takes it."""
        return next(name for name, letters in LETTERINGS.items() if letters == self.letters)

    @property
    def turn_type(self) -> type[Turn]:
        """The kind of Turn that prints in this game's case."""
        return LowerCaseTurn if self.on_cells else Turn

    def contains(self, point: Point) -> bool:
        return 0 <= point.column < self.width and 0 <= point.row < self.height

    def points(self) -> list[Point]:
        return [Point(column, row) for column in range(self.width) for row in range(self.height)]

    def closed_to_third_stone(self) -> list[Point]:
        """The points that the opening rule in force forbids to the game's third stone."""
        return list(_closed_points(self)) if self.tournament or self.arms else []

    def stones_in_turn(self, turns_before: int) -> int:
        """How many stones a turn places, after so many turns of the game."""
        return self.turn_stones if turns_before else self.first_turn_stones

    def colour(self, player: int) -> str:
        return self.colours[player - 1]

    def spell(self, named: Point | Turn) -> str:
        """A point or turn as this game writes it: `c3+d4` in Five Stones, `K10` elsewhere."""
        text = named.text(self.letters)
        return text.lower() if self.on_cells else text

    def turn_named(self, text: str) -> Turn:
        """The turn that `spell` writes as this text. ValueError if there is none."""
        return self.relettered(Turn.named(text))

    def relettered(self, turn: Turn) -> Turn:
        """The turn that a text means here, given the one that it means in the usual lettering."""
        if self.letters == COLUMNS:
            return turn
        points = (Point(self.letters.index(str(point)[0]), point.row) for point in turn.points)
        return Turn(tuple(points), turn.replaces)

    def lettered(self, lettering: str) -> "Rules":
        """These rules with one of the LETTERINGS. A board that ends before I has only the usual."""
        reaches_i = self.width > COLUMNS_WITH_I.index("I")
        return self._replace(letters=LETTERINGS[lettering] if reaches_i else COLUMNS)

    def with_usual_names(self) -> "Rules":
        """These rules with the game's own lettering and order of colours, which change no play."""
        return self._replace(letters=COLUMNS, colours=GAMES[self.id].colours)


@lru_cache(maxsize=64)
def _closed_points(rules: Rules) -> tuple[Point, ...]:
    column, row = rules.centre
    box = range(-BOX_REACH, BOX_REACH + 1)
    offsets = {(across, up) for across in box for up in box}
    if rules.arms:
        for step in range(-ARM_REACH, ARM_REACH + 1):
            offsets |= {(step, 0), (0, step)}
    closed = (Point(column + across, row + up) for across, up in sorted(offsets))
    return tuple(filter(rules.contains, closed))


@lru_cache(maxsize=256)
def require_playable(rules: Rules) -> None:
    """Raises ValueError if the rules break something that the board assumes, and never checks."""
    captures, seats = rules.longest_capture != 0, len(rules.colours)
    sides = range(MIN_SIDE, MAX_SIDE + 1)
    fits = rules.width in sides and rules.height in sides
    only_places = not (captures or rules.replacing)
    assumptions = {
        f"a side has {MIN_SIDE} to {MAX_SIDE} points": fits,
        "a winning line has five or more stones": rules.line >= 5,
        "a turn has one or two stones": 1 <= rules.first_turn_stones <= rules.turn_stones <= 2,
        f"at most {MAX_PLAYERS} can play": seats <= MAX_PLAYERS,
        "two or more play, each with a colour": rules.players in range(2, seats + 1),
        "captures are between two players": not captures or seats == 2,
        "a replacement captures nothing": not (captures and rules.replacing),
        "a split turn only places stones": only_places or not rules.split_turns,
        "poof and boat need captures": captures or not (rules.poof or rules.boat),
    }
    for assumption, holds in assumptions.items():
        if not holds:
            raise ValueError(f"{rules.id} cannot be played: the board assumes that {assumption}")


def declare(*games: Rules) -> dict[str, Rules]:
    """The games by their ids. ValueError if one cannot be played."""
    for game in games:
        require_playable(game)
    return {game.id: game for game in games}


FIVE_STONES = Rules(
    "five-stones",
    "Five Stones",
    colours=("Red", "Blue", "Green", "Yellow", "Purple", "Cyan"),
    first_turn_stones=2,
    turn_stones=2,
    replacing=True,
    on_cells=True,
    width=6,
    height=6,
    stalemate=True,
)
DRAGON_STONES = Rules("dragon-stones", "Dragon Stones", longest_capture=2, capture_goal=10)
_KERYO_STONES = DRAGON_STONES._replace(longest_capture=3, capture_goal=15)
_PENTE = DRAGON_STONES._replace(
    id="pente", title="Pente", has_centre_rule=True, has_tournament_rule=True
)
_KERYO = _KERYO_STONES._replace(
    id="keryo", title="Keryo-Pente", has_centre_rule=True, has_tournament_rule=True
)
_CONNECT6 = Rules(
    "connect6",
    "Connect6",
    first_as_named=True,
    turn_stones=2,
    split_turns=True,
    line=6,
    has_centre_rule=True,
)

GAMES = declare(
    FIVE_STONES,
    DRAGON_STONES,
    _PENTE,
    _KERYO,
    Rules("gomoku", "Gomoku", exact_line=True, has_centre_rule=True, first_as_named=True),
    _PENTE._replace(id="g-pente", title="G-Pente", has_tournament_rule=False, arms=True),
    _PENTE._replace(id="poof", title="Poof-Pente", poof=True),
    _PENTE._replace(id="boat", title="Boat-Pente", boat=True),
    _KERYO._replace(id="o-pente", title="O-Pente", poof=True, boat=True),
    DRAGON_STONES._replace(id="d-pente", title="D-Pente", swap="swap"),
    _KERYO_STONES._replace(id="dk-pente", title="DK-Pente", swap="swap"),
    DRAGON_STONES._replace(id="swap2-pente", title="Swap2-Pente", swap="swap2"),
    _KERYO_STONES._replace(id="swap2-keryo", title="Swap2-Keryo", swap="swap2"),
    _CONNECT6,
    Rules("freestyle", "Freestyle", colours=("Black", "White"), width=15, height=15),
)
OTHER_NAMES = {
    "5 Stones": "five-stones",
    "Keryo": "keryo",
    "Connect Six": "connect6",
    "Freestyle Gomoku": "freestyle",
    "Gomoku Freestyle": "freestyle",
}


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


_BY_NAME = {_folded(name): rules for rules in GAMES.values() for name in (rules.id, rules.title)}
_BY_NAME |= {_folded(name): GAMES[game] for name, game in OTHER_NAMES.items()}


def find_game(name: str) -> Rules:
    """The game with this id or title, however it is cased, spaced or hyphenated.

    Raises OptionError, which suggests a name, if there is none.
    """
    # pente.org puts the pace of play before the name.
    folded = _folded(name).removeprefix("speed").removeprefix("turnbased")
    if folded in _BY_NAME:
        return _BY_NAME[folded]
    from difflib import get_close_matches

    close = [known for known in _BY_NAME if len(folded) > 2 and known.startswith(folded)]
    close = close or get_close_matches(folded[:40], _BY_NAME, n=1, cutoff=0.7)
    advice = f"did you mean {_BY_NAME[close[0]].id}?" if close else "`stones rules` lists them"
    raise OptionError("game", f'"{name[:60]}" is not a game that stones referees; {advice}')


def configure(options: Options) -> Rules:
    """The rules that the options choose. A switch that the game lacks changes nothing.

    Raises OptionError for a choice that the game cannot take.
    """
    game = FIVE_STONES if options.game is None else find_game(options.game)
    width, height = options.size or (game.width, game.height)
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise OptionError("size", f"a board has {MIN_SIDE} to {MAX_SIDE} points a side")
    players = game.players if options.players is None else options.players
    if not 2 <= players <= len(game.colours):
        seats = f"2 to {MAX_PLAYERS}" if len(game.colours) > 2 else "two"
        raise OptionError("players", f"{game.title} is for {seats} players, not {players}")
    if options.opening not in (None, "centre", "free"):
        raise OptionError("opening", "the opening is centre or free")
    if options.columns not in (None, *LETTERINGS):
        raise OptionError("columns", f"the columns are {' or '.join(LETTERINGS)}")
    centre = options.opening == "centre" if options.opening else bool(options.tournament)
    rules = game._replace(
        width=width,
        height=height,
        players=players,
        stalemate=game.stalemate and options.stalemate is not False,
        repetition=game.replacing and bool(options.repetition),
        tournament=game.has_tournament_rule and bool(options.tournament),
        centre_first=game.has_centre_rule and centre,
        colours=_colours(game, options.first),
    )
    # The first two stones may stand on open points, and the third needs one too.
    if width * height - len(rules.closed_to_third_stone()) < 3:
        raise OptionError("size", f"on {width}x{height} the opening rule leaves no third move")
    return rules.lettered(options.columns) if options.columns else rules


def _colours(game: Rules, first: str | None) -> tuple[str, ...]:
    """The game's colours in their order of play. Of two, either may start."""
    if first in (None, game.colours[0]):
        return game.colours
    if (first,) != game.colours[1:]:
        raise OptionError("first", f"in {game.title} {game.colours[0]} moves first")
    return game.colours[::-1]
