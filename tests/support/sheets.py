"""Types a game as a person might, in a random mix of the spellings that are read."""

NAMES = ("Ann", "Bob Ray")
NUMBERS = ["{}.", "{})", "{}.)", "{}:", "{}", "Turn {}:", "Move {}."]
PAIRS = ["{}+{}", "{} + {}", "{} & {}", "{} and {}", "{}-{}", "{}{}", "{} {}"]
REPLACEMENTS = ["x{}", "X {}", "×{}", "{}x", "takes {}", "{} (replaced)"]
CAPTURES = ["{}", "{}*", "{}x", "{} (capture)"]
# What stands before a row, between its cells, and after it.
ROWS = [
    *[("", between, "") for between in (" ", "\t", ", ", "; ", " / ", " - ")],
    *[("", ";", ";"), ("| ", " | ", " |"), ('"', '","', '"'), ("- ", " ", ""), ("> ", "  ", ".")],
]
CLAIMS = [
    "{colour} wins",
    "Winner: {name}",
    "Result: {name} won",
    "Result: {scores}",
    "{name} won!",
]


class Sheet:
    """One person's habits. `words` spells each turn, and `text` lays those words out."""

    def __init__(self, game, chance):
        self.game, self.rules, self.chance = game, game.rules, chance
        self.pair, self.replacement, self.capture = map(
            chance.choice, (PAIRS, REPLACEMENTS, CAPTURES)
        )
        self.number = chance.choice([*NUMBERS, None, None])
        self.row = chance.choice(ROWS)
        self.turns_a_row = chance.choice([1, 2])
        self.labels = chance.choice([None, None, NAMES, self.rules.colours])
        self.case = chance.choice([str.lower, str.upper])

    def words(self):
        return [self.word(played.turn, played.captured) for played in self.game.history]

    def word(self, turn, captured=()):
        points = [self.case(self.rules.spell(point)) for point in turn.points]
        if turn.replaces:
            return self.replacement.format(*points)
        if len(points) == 2:
            return self.pair.format(*points)
        return self.capture.format(*points) if captured else points[0]

    def text(self, words, winner, keeps_cell=False):
        """A word that is None is left out, and with `keeps_cell` leaves an empty cell."""
        chance, colours = self.chance, self.rules.colours
        title = chance.choice(["{}", "Game: {}", '[Variant "{}"]', "{} at the club, 3 May"])
        names = chance.choice(["{}: {}\n{}: {}", "{} = {}, {} = {}", "- {} - {}\n- {} - {}"])
        above = [
            title.format(self.rules.title),
            names.format(colours[0], NAMES[0], colours[1], NAMES[1]),
        ]
        if self.rules.first_as_named:
            above.append(f"{colours[0]} moves first")
        below = []
        if winner:
            scores = "1-0" if winner == 1 else "0-1"
            facts = {"colour": colours[winner - 1], "name": NAMES[winner - 1], "scores": scores}
            chance.choice([above, below]).append(chance.choice(CLAIMS).format(**facts))
        if self.turns_a_row == 2 and chance.random() < 0.3:
            above.append(self.line(["Turn", *colours[:2]]))
        rows = [self.cells(words, at, keeps_cell) for at in range(0, len(words), self.turns_a_row)]
        parts = ["\n".join(part) for part in (above, map(self.line, rows), below)]
        return (
            chance.choice(["\n", "\n\n"]).join(parts).replace("\n", chance.choice(["\n", "\r\n"]))
        )

    def cells(self, words, start, keeps_cell):
        turns = enumerate(words[start : start + self.turns_a_row], start)
        cells = [
            f"{self.labels[at % 2]}: {word}" if self.labels and word else word or ""
            for at, word in turns
            if word or keeps_cell
        ]
        return [self.number.format(start // self.turns_a_row + 1), *cells] if self.number else cells

    def line(self, cells):
        before, between, after = self.row
        return before + between.join(cells) + after
