"""What `stones stats` does for each game. It is compiled."""

from array import array

from stonecli.collection.codes import ALL_BITS, MIXER
from stonecli.collection.facts import Facts, outcome_for
from stonecli.fastpath.referee import QuickReferee, Sink
from stonecli.rules.variants import Rules

NEWLINE = 10
SEATS = 3  # the first, the second, and any later one
COLUMNS = SEATS * 4  # a player's games are counted at seat * 4 + outcome


class CountSink(Sink):
    """Notes each valid game in flat lists, which are cheap to send and to add up."""

    def __init__(self, wants_names: bool, wants_places: bool) -> None:
        self.facts = Facts()
        self.wants_names = wants_names
        self.wants_places = wants_places
        self.games: dict[Rules, list[int]] = {}  # length << 7 | ending << 3 | result
        self.names: list[list[bytes]] = [[] for _ in range(COLUMNS)]
        # Of the games that have a turn:
        self.fingerprints: list[int] = []
        self.files: list[str] = []
        self.numbers: list[int] = []
        self.lines: list[int] = []

    def take(self, referee: QuickReferee) -> bool:
        self.facts.read_plain(referee)
        self.count(referee.file, referee.number, referee.line)
        return True

    def count(self, file: str, number: int, line: int) -> None:
        facts = self.facts
        kind = facts.kind
        if kind.memo is None:
            assert kind.rules
            kind.memo = self.games.setdefault(kind.rules, [])
        games: list[int] = kind.memo
        games.append(facts.length << 7 | facts.ending << 3 | facts.result)
        if self.wants_names:
            for player in range(1, facts.players + 1):
                names = self.names[(min(player, SEATS) - 1) * 4 + outcome_for(player, facts.result)]
                names.append(facts.name(player))
        if facts.length:
            self.fingerprints.append(facts.fingerprint())
            if self.wants_places:
                self.files.append(file)
                self.numbers.append(number)
                self.lines.append(line)


class Register:
    """The fingerprints met so far, in a hash table far smaller than a set.

    Each distinct game has an ordinal, which is kept only if asked for.
    """

    def __init__(self, keeps_ordinals: bool) -> None:
        self.keeps_ordinals = keeps_ordinals
        self.distinct = 0
        self.exact = 0
        self.turned = 0
        self._allocate(1024)

    def enter(self, fingerprints: list[int]) -> list[int]:
        """What admit() says of each, if ordinals are kept."""
        answers = []
        for key in fingerprints:
            answer = self.admit(key)
            if self.keeps_ordinals:
                answers.append(answer)
        return answers

    def admit(self, key: int) -> int:
        """-1 for a new game; else the first such game's ordinal * 2, and 1 more if it is turned."""
        slot = self._slot(key)
        if self.keys[slot]:
            turned = self.keys[slot] != key
            self.turned += turned
            self.exact += not turned
            return self.ordinals[slot] * 2 + turned if self.keeps_ordinals else 0
        self.keys[slot] = key
        if self.keeps_ordinals:
            self.ordinals[slot] = self.distinct
        self.distinct += 1
        if self.distinct * 4 > self.slots * 3:
            self._grow()
        return -1

    def _slot(self, key: int) -> int:
        slot = key >> 4 & self.slots - 1
        while self.keys[slot] and self.keys[slot] >> 3 != key >> 3:
            slot = slot + 1 & self.slots - 1
        return slot

    def _allocate(self, slots: int) -> None:
        self.slots = slots
        self.keys = array("Q", [0]) * slots
        self.ordinals = array("I", [0]) * (slots if self.keeps_ordinals else 1)

    def _grow(self) -> None:
        keys, ordinals = self.keys, self.ordinals
        self._allocate(self.slots * 2)
        for old in range(len(keys)):
            if keys[old]:
                slot = self._slot(keys[old])
                self.keys[slot] = keys[old]
                if self.keeps_ordinals:
                    self.ordinals[slot] = ordinals[old]


class Roster:
    """A row of counts for each name, as it is written. A dict would be several times slower."""

    def __init__(self) -> None:
        self.names: list[bytes] = []
        self._register = Register(True)
        self.counts = array("I", [0]) * (64 * COLUMNS)

    def enter(self, column: int, lines: bytes) -> None:
        """Counts one game in this column for the name on each line."""
        key = MIXER
        start = 0
        for end, byte in enumerate(lines, 1):
            key = (key + byte) * MIXER & ALL_BITS
            key ^= key >> 32
            if byte == NEWLINE:
                answer = self._register.admit(key >> 4 << 4 | 8)
                row = answer >> 1 if answer >= 0 else self._add(lines[start : end - 1])
                self.counts[row * COLUMNS + column] += 1
                key, start = MIXER, end

    def row(self, place: int) -> list[int]:
        """The counts of the name at this place in `names`."""
        return [self.counts[place * COLUMNS + column] for column in range(COLUMNS)]

    def _add(self, name: bytes) -> int:
        if len(self.names) * COLUMNS == len(self.counts):
            self.counts = array("I", bytes(self.counts)) + array("I", [0]) * len(self.counts)
        self.names.append(name)
        return len(self.names) - 1
