import pytest

from stonecli.engine.puzzles.puzzle import PuzzleProgress, read_puzzle, shipped_puzzles
from stonecli.rules.variants import FIVE_STONES

FIRST, SECOND = shipped_puzzles("five-stones")[:2]


@pytest.fixture
def path(data_folder):
    return data_folder / "solved.txt"


def test_a_key_never_changes():
    puzzle = read_puzzle("1 | Red: c1 b1 a1; Blue: f6; to move: Red | d1+e1 | |", FIVE_STONES)
    assert puzzle.key == "c4e9c5d590ea"


def test_two_processes_keep_each_others_progress(path):
    one, other = PuzzleProgress(path), PuzzleProgress(path)
    one.mark_solved(FIRST)
    assert (PuzzleProgress(path).is_solved(FIRST), PuzzleProgress(path).is_solved(SECOND)) == (
        True,
        False,
    )
    other.mark_solved(SECOND)
    other.mark_solved(FIRST)
    assert path.read_text().split() == [FIRST.key, SECOND.key]
    assert list(path.parent.iterdir()) == [path]


def test_a_damaged_file_keeps_what_it_holds(path):
    damaged = FIRST.key.encode() + b"\r\n\xff\0half a li"
    path.parent.mkdir()
    path.write_bytes(damaged)
    PuzzleProgress(path).mark_solved(SECOND)
    assert path.read_bytes().startswith(damaged)
    assert all(map(PuzzleProgress(path).is_solved, (FIRST, SECOND)))


def test_a_file_that_cannot_be_written_is_an_error_only_on_writing(path):
    path.mkdir(parents=True)
    progress = PuzzleProgress(path)
    with pytest.raises(OSError, match="solved"):
        progress.mark_solved(FIRST)
    assert progress.is_solved(FIRST)
