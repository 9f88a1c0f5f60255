"""The numbers in which the search answers."""

MAX_TURNS = 31  # the longest proof
FULL_BREADTH = 6  # a proof of this breadth leaves out no attack that the game lists
UNPROVED = 63

WON = 1_000_000  # an estimate's score for a win, less the plies to it
DECIDED = WON - 1000
BLOW_PLIES = 6  # how far past its depth an estimate follows captures and threats
