"""What the reports do for each game that the quick referee finds valid. It is compiled."""

from stonecli.fastpath.referee import QuickReferee, Setting, Sink
from stonecli.notation.tags import player_name
from stonecli.report.tally import Tally, ending_of
from stonecli.rules.codes import ENDING_NAMES

NUMBER = "\0"  # stands for a game's number, which only the process that prints it knows


class CountingSink(Sink):
    def __init__(self) -> None:
        self.counted: list[Counts] = []

    def take(self, referee: QuickReferee) -> bool:
        self.count(referee)
        return True

    def count(self, referee: QuickReferee) -> "Counts":
        setting = referee.setting
        if setting.memo is None:
            setting.memo = Counts(setting)
        counts: Counts = setting.memo
        if counts.games == 0:
            self.counted.append(counts)
        counts.games += 1
        counts.by_ending[setting.board.ending] += 1
        counts.noted += referee.noted
        return counts

    def drain_into(self, tally: Tally) -> None:
        for counts in self.counted:
            for ending in range(len(ENDING_NAMES)):
                if counts.by_ending[ending]:
                    key = counts.title, ending_of(ENDING_NAMES[ending], counts.claimed)
                    tally.games[key] += counts.by_ending[ending]
                    counts.by_ending[ending] = 0
            tally.noted += counts.noted
            counts.games = counts.noted = 0
        self.counted.clear()


class Counts:
    def __init__(self, setting: Setting) -> None:
        self.title = setting.rules.title
        self.claimed = setting.claimed
        self.games = 0
        self.noted = 0
        self.by_ending = [0] * 8
        self.json_values = (
            json_text(setting.rules.id),
            json_text(setting.claimed),
            json_text(setting.termination),
        )


class JsonSink(CountingSink):
    def __init__(self, lines: list[str], numbers: list[int]) -> None:
        CountingSink.__init__(self)
        self.lines = lines
        self.numbers = numbers
        self.file = self.file_json = ""
        self.names: dict[bytes, str] = {}

    def take(self, referee: QuickReferee) -> bool:
        if referee.noted:
            return False
        game, claimed, termination = self.count(referee).json_values
        if referee.file is not self.file:
            self.file, self.file_json = referee.file, json_text(referee.file)
        board = referee.setting.board
        players = captured = ""
        for player in range(1, board.players + 1):
            name = self._name(referee, referee.setting.name_ordinals[player - 1])
            stones = f"{board.captured[player]}"
            players = f"{players}, {name}" if player > 1 else name
            captured = f"{captured}, {stones}" if player > 1 else stones
        self.numbers.append(referee.number)
        self.lines.append(
            json_line(
                self.file_json,
                NUMBER,
                f"{referee.line}",
                game,
                "true",
                f"{referee.turns}",
                f"{board.winner}" if board.winner else "null",
                _ENDINGS[board.ending],
                claimed,
                termination,
                players,
                captured,
                '"problems": [], "notes": []',
            )
        )
        return True

    def _name(self, referee: QuickReferee, ordinal: int) -> str:
        if ordinal < 0:
            return "null"
        value = referee.scanner.value(ordinal)
        name = self.names.get(value)
        if name is None:
            if len(self.names) > 4096:
                self.names.clear()
            name = self.names[value] = json_text(player_name(value.decode()))
        return name


def json_line(
    file: str,
    index: str,
    line: str,
    game: str,
    valid: str,
    turns: str,
    winner: str,
    how: str,
    claimed: str,
    termination: str,
    players: str,
    captured: str,
    rest: str,
) -> str:
    """The layout of every line of `--format json`, from values that are already JSON."""
    return (
        f'{{"file": {file}, "index": {index}, "line": {line}, "game": {game}, "valid": {valid}, '
        f'"turns": {turns}, "winner": {winner}, "how": {how}, "claimed": {claimed}, '
        f'"termination": {termination}, "players": [{players}], '
        f'"captured": [{captured}], {rest}}}\n'
    )


def json_text(text: str | None) -> str:
    if text is None:
        return "null"
    if text.isascii() and text.isprintable() and '"' not in text and "\\" not in text:
        return f'"{text}"'
    from json import dumps

    return dumps(text)


_ENDINGS = [json_text(name or None) for name in ENDING_NAMES]
