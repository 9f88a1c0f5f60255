"""A quick, seeded stand-in for run_atheris.py, with the same checks and samples."""

import random

import pytest

from fuzz import targets
from fuzz.seeds import SEEDS, WORDS

ROUNDS = 600


def mutated(data, reader, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(data) + 1)
        other = chance.choice(SEEDS[reader])
        cut = chance.randrange(len(other))
        pieces = (b"", chance.randbytes(1), chance.choice(WORDS[reader]), other[cut : cut + 20])
        piece = chance.choice(pieces)
        removed = chance.choice((0, 1, len(piece), len(piece), 8, len(data)))
        data = data[:start] + piece + data[start + removed :]
    return data


@pytest.mark.parametrize("reader", SEEDS)
def test_mutations_give_a_verdict_or_a_clear_error(reader):
    check, chance = getattr(targets, f"check_{reader}"), random.Random(reader)
    for _ in range(ROUNDS):
        data = mutated(chance.choice(SEEDS[reader]), reader, chance)
        try:
            check(data)
        except Exception as error:
            error.add_note(f"the input was {data!r}")
            raise
