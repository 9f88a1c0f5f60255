"""A quick, seeded stand-in for run_atheris.py, with the same checks and samples."""

import random
import signal

import pytest

from fuzz import targets
from fuzz.seeds import SEEDS, WORDS

ROUNDS = 600
MOST_CPU_SECONDS = 120  # far more than the rounds take


@pytest.fixture(autouse=True)
def fail_rather_than_hang():
    def give_up(*_):
        raise TimeoutError("a reader seems to be in an endless loop")

    previous = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_CPU_SECONDS)
    yield
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, previous)


def mutated(data, reader, generator):
    for _ in range(generator.randint(1, 3)):
        start = generator.randrange(len(data) + 1)
        other = generator.choice(SEEDS[reader])
        cut = generator.randrange(len(other))
        pieces = (
            b"",
            generator.randbytes(1),
            generator.choice(WORDS[reader]),
            other[cut : cut + 20],
        )
        piece = generator.choice(pieces)
        removed = generator.choice((0, 1, len(piece), len(piece), 8, len(data)))
        data = data[:start] + piece + data[start + removed :]
    return data


@pytest.mark.parametrize("reader", SEEDS)
def test_mutations_give_a_verdict_or_a_clear_error(reader):
    check, generator = getattr(targets, f"check_{reader}"), random.Random(reader)
    for _ in range(ROUNDS):
        data = mutated(generator.choice(SEEDS[reader]), reader, generator)
        try:
            check(data)
        except Exception as error:
            error.add_note(f"the input was {data!r}")
            raise
