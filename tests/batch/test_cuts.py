"""A large file is cut only where its parts read as the whole would."""

import random

from stonecli.batch.cuts import CuttableBuffer, count_lines, find_cut

from support import WIN
from support.plain_games import by_grammar, mutated


def test_the_parts_of_a_cut_file_read_as_the_whole():
    chance, cuts = random.Random(9), 0
    for _ in range(200):
        data = mutated(chance)
        if cut := find_cut(data, 0, len(data)):
            parts = by_grammar(data[:cut]) + by_grammar(data[cut:], 1 + count_lines(data, 0, cut))
            assert parts == by_grammar(data), data
            cuts += 1
    assert cuts > 100


def test_tags_glued_to_a_game_are_not_cut_from_the_tags_below():
    data = b'\n1. K10 *[Game "Pente"]\n[Event "x"]\n1. K10\n'
    assert find_cut(data, 0, len(data)) is None


def test_lines_are_counted_whatever_ends_them():
    chance = random.Random(3)
    for length in (0, 1, 2, 239, 240, 241, 2000):
        data = bytes(chance.choices(b"\r\n\nx", k=length)) + b"x"
        assert count_lines(data, 0, length) == len(data.splitlines()) - 1


def test_parts_know_their_places_and_can_be_put_back():
    data = "".join(f'[Round "{number}"]\n{WIN}\n' for number in range(200)).encode()
    buffer = CuttableBuffer(data[at : at + 700] for at in range(0, len(data), 700))
    parts = list(buffer.cut_parts(500))
    assert len(parts) > 10
    for text, line, offset in parts:
        assert data.startswith(text, offset)
        assert line == 1 + data.count(b"\n", 0, offset)
    buffer.put_back(parts[3:])
    assert (b"".join(buffer.rest()), buffer.line) == (data[parts[3].offset :], parts[3].line)
