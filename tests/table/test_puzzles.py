import pytest

import stonecli
from stonecli.engine.puzzles.puzzle import SHIPPED_GAMES, Puzzle, shipped_puzzles
from stonecli.table.modes.puzzle import Puzzles, Stage

from support import run
from support.play import click, enter, notes, verified

# White's open three becomes an open four at either end.
THREE = "White: K10 L10 M10; Black: A1 A3 A5; to move: White"
MISSED = '[Game "Pente"][White "Ana"][Black "Ben"]\n1. K10 A1 2. L10 A3 3. M10 A5 4. T1 N10 *\n'


@pytest.fixture
def solver():
    game = stonecli.new_game("dragon-stones", position=THREE)
    solution = tuple(stonecli.parse_turn(text, game) for text in ("N10", "O10", "J10"))
    return Puzzles([Puzzle(game.rules, game.start_position, 2, solution)])


def winning_turn(game):
    return str(stonecli.analyze(game, seconds=600).best)


@pytest.mark.parametrize("first", ["N10", "J10"])
def test_any_turn_that_wins_in_time_is_accepted_and_defended_against(solver, first):
    enter(solver, first)
    assert solver.prompt.text == "White wins in 2. You have 1 turn left."
    assert str(solver.tree.game.history[1].turn) in ("H10", "J10", "N10", "O10")
    enter(solver, winning_turn(solver.tree.game))
    assert notes(solver) == "You win with a line."
    assert Puzzles(solver.puzzles).solved == {1}


def test_a_wrong_turn_is_refuted_on_the_board_and_only_that_is_taken_back(solver):
    enter(solver, "O10")
    assert notes(solver).startswith("O10 does not win in 2 turns: Black holds with N10")
    assert str(solver.tree.game.history[1].turn) == "N10"
    assert "retry" in click(solver, "T1")
    enter(solver, "retry", "J10", "T1")
    assert "does not win at once" in notes(solver)
    enter(solver, "retry")
    assert (len(solver.tree.game.history), solver.stage, solver.solved) == (2, Stage.SOLVING, set())


def test_the_solution_follows_the_solvers_own_road_and_earns_nothing(solver):
    hints = [enter(solver, "J10", "hint"), enter(solver, "hint")]
    point = winning_turn(solver.tree.game)
    assert hints == [f"Hint: look at {point}.", f"Hint: play {point}."]
    enter(solver, "solution")
    assert (solver.tree.game.outcome.winner, str(solver.tree.game.history[0].turn)) == (1, "J10")
    enter(solver, "retry", "N10")
    enter(solver, winning_turn(solver.tree.game))
    assert (solver.stage, solver.solved) == (Stage.SOLVED, set())


def test_progress_that_cannot_be_saved_is_told(solver, data_folder):
    data_folder.write_text("a file, where the folder should be")
    enter(solver, "N10")
    enter(solver, winning_turn(solver.tree.game))
    assert "progress is not saved" in solver.notices[-1].text


def test_next_passes_over_what_is_solved():
    first, second, *_ = shipped_puzzles("five-stones")
    shown = run("puzzle", stdin=f"2\n{second.solution[0]}\n1\n{first.solution[0]}\nnext\n").stdout
    assert "Puzzle 3 of" in shown.rpartition("> next")[2]
    assert "Puzzle 3 of" in run("puzzle", stdin="").stdout


@pytest.mark.parametrize("game", SHIPPED_GAMES)
def test_the_written_puzzles_verify_and_can_be_played_again(tmp_path, game):
    puzzles, path = shipped_puzzles(game), tmp_path / "puzzles.txt"
    assert run("puzzle", game, "--output", path).exit_code == 0
    assert [each.winner for each in verified(path)] == [each.position.to_move for each in puzzles]
    assert run("puzzle", "--source", path, "--output", "-").stdout == path.read_text()


def test_a_missed_win_of_ones_own_is_a_puzzle(tmp_path, wins_in_two):
    (path := tmp_path / "club.txt").write_text(f"{MISSED}\n1. K10 K10 *\n")
    result = run("puzzle", "--source", path, "--player", "ana", stdin="J10\n")
    assert "Ana missed this at turn 7 of club.txt, game 1." in result.stdout
    assert "J10 is right." in result.stdout
    assert (result.exit_code, "occupied" in result.stderr) == (1, True)
    for others in (["--player", "Ben"], ["five-stones"]):
        assert "no puzzle" in run("puzzle", "--source", path, *others).stderr
    assert 'called "Anna"' in run("puzzle", "--source", path, "--player", "Anna").stderr
    assert run("puzzle", "--source", path, "--output", path).exit_code == 2
    assert path.read_text().startswith(MISSED)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("keryo", "or use --source"),
        ("--index 9999", "there is no puzzle 9999"),
        ("--player Ana", "go with --source"),
        ("--source missing.txt", "unreadable"),
    ],
)
def test_wrong_usage(arguments, reason):
    result = run("puzzle", *arguments.split())
    assert (result.exit_code, reason in result.stderr) == (2, True)
