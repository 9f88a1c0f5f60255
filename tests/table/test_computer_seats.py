import pytest

from stonecli.engine import player
from stonecli.rules.variants import GAMES
from stonecli.table import computer
from stonecli.table.tree import Phase

from support.play import (
    FIRST_WINS,
    enter,
    enter_words,
    new_play,
    notes,
    play,
    reopened,
    run_computer,
    turns,
    verified,
)


def against_computer(game="dragon-stones", seat=2, **options):
    return new_play(game, ["Ana"], {seat: "1"}, **options)


def test_undo_goes_back_to_the_persons_turn_and_redo_returns():
    mode = against_computer(seat=1)
    assert enter(mode, "undo") == "There is nothing to undo."
    enter_words(mode, "A1 T1")
    whole = turns(mode)
    enter(mode, "undo")
    assert turns(mode).split() == whole.split()[:3]
    assert mode.prompt.text == "Ana (Black) to move."
    enter(mode, "redo")
    assert turns(mode) == whole


def test_a_search_that_the_game_has_left_behind_is_stopped_and_dropped():
    mode = against_computer()
    mode.enter("K10")
    task = mode.task
    result = task.run()
    mode.enter("undo")
    mode.finish_task(task, result)
    assert task.stop.is_set()
    assert turns(mode) == ""


def test_resigning_while_the_computer_thinks_is_the_persons_loss():
    mode = against_computer()
    mode.enter("K10")
    mode.enter("resign")
    run_computer(mode)
    mode.enter("yes")
    assert mode.prompt.text == "Computer (Black) wins by resignation."


def test_undoing_a_resumed_result_takes_back_no_turn():
    mode = against_computer(seat=1)
    enter(mode, "A1", "resign")
    mode = reopened(mode)
    assert enter(mode, "undo") == "Took back the resignation."


def test_a_seed_repeats_a_game_even_across_a_resume(tmp_path, no_clock):
    options = ["dragon-stones", "--computer=black", "--level=2", "--seed=7", "--save"]
    play([*options, tmp_path / "a"], ["K10", "A1", "T1", "A19"])
    play([*options, tmp_path / "b"], ["K10", "A1"])
    play(["--resume", tmp_path / "b"], ["T1", "A19"])
    whole, resumed = (verified(tmp_path / name)[0].record for name in "ab")
    assert (len(whole.moves), whole.turns) == (8, resumed.turns)
    assert resumed.tag("Computer2") == "2"


@pytest.fixture
def bounded_games(monkeypatch):
    """Fails a game between computers that would otherwise go on for ever."""
    choose_turn = player.choose_turn

    def choose_while_bounded(game, *arguments):
        assert len(game.history) < 1_000, "the computers never finish"
        return choose_turn(game, *arguments)

    monkeypatch.setattr(player, "choose_turn", choose_while_bounded)


@pytest.mark.parametrize(("game", "players"), [*((game, 2) for game in GAMES), ("five-stones", 3)])
def test_computers_finish_a_game_by_themselves(game, players, tmp_path, bounded_games):
    seats = [f"--computer={seat}" for seat in range(1, players + 1)]
    size = 6 if game == "five-stones" else 9
    play([game, *seats, f"--size={size}", "--level=1", "--seed=1", "--save", tmp_path / "g"])
    (verdict,) = verified(tmp_path / "g")
    assert verdict.result
    assert verdict.record.rules.repetition == verdict.record.rules.replacing


def test_repetition_is_off_against_a_person_and_a_level_alone_seats_the_computer(tmp_path):
    play(["--level=1", "--save", tmp_path / "g"], ["a1+f6"])
    (verdict,) = verified(tmp_path / "g")
    assert (verdict.turns, verdict.record.rules.repetition) == (2, False)


@pytest.mark.parametrize("seat", [1, 2])
def test_the_computer_takes_its_part_in_a_swap(seat):
    mode = against_computer("d-pente", seat)
    enter(mode, *(["white"] if seat == 1 else ["K10", "A1", "L10", "T1"]))
    assert mode.session.swap_opening is None
    again = reopened(mode)
    assert again.session.people == mode.session.people
    record = verified(mode.series.file.path)[0].record
    assert record.tag(f"Computer{record.players.index('Computer') + 1}") == "1"
    enter(again, "undo")
    assert again.session.phase is (Phase.COLOUR if seat == 1 else Phase.TURN)
    assert again.prompt.text.startswith("Ana, ")


def test_a_hint_and_the_threats_name_the_winning_point(no_clock):
    mode = new_play("dragon-stones")
    enter_words(mode, "A10 K1 B10 K3 C10 K5 D10 K7")
    enter(mode, "hint")
    assert "E10" in notes(mode)
    assert len(turns(mode).split()) == 8
    shown = play(["dragon-stones"], [*FIRST_WINS.split()[:7], "threats"]).stdout
    assert "J10 and O10" in shown.splitlines()[-2]


@pytest.mark.parametrize("accepts", [True, False])
def test_the_computer_answers_an_offer_at_once(monkeypatch, accepts):
    monkeypatch.setattr("stonecli.engine.player.accepts_draw", lambda game, seat: accepts)
    mode = against_computer()
    assert ("declines" in enter(mode, "K10", "draw")) != accepts
    assert mode.session.result == ("1/2-1/2" if accepts else "*")


def test_the_computers_offer_can_be_taken_or_played_past(monkeypatch):
    monkeypatch.setattr("stonecli.engine.player.offers_draw", lambda game: True)
    mode = against_computer()
    enter(mode, "K10")
    assert mode.prompt.text == "Computer offers a draw. Ana, agreed?"
    mode.enter("A1")
    assert (mode.asking, turns(mode).split()[-1]) == (None, "A1")
    mode = against_computer()
    enter(mode, "K10", "yes")
    assert verified(mode.series.file.path)[0].record.termination == "agreement"


def test_computers_that_only_replace_agree_to_stop(monkeypatch):
    def shuffle(game, *_):
        return next(turn for turn in game.legal_turns() if turn.replaces or not game.history)

    monkeypatch.setattr("stonecli.engine.player.choose_turn", shuffle)
    monkeypatch.setattr("stonecli.engine.player.offers_draw", lambda game: False)
    mode = new_play(levels={1: "1", 2: "1"}, stalemate=False)
    run_computer(mode)
    assert mode.session.result == "1/2-1/2"
    assert len(mode.session.game.history) == computer.IDLE_TURNS_TO_DRAW + 1


def test_the_one_person_among_computers_is_told_that_they_win():
    mode = against_computer()
    mode.session.people[1] = mode.session.people[1]._replace(level=None)
    enter_words(mode, FIRST_WINS)
    assert mode.prompt.text == "Ana (White) wins with a line."
    mode.session.people[1] = mode.session.people[1]._replace(level="1")
    assert mode.prompt.text == "You win with a line."


@pytest.mark.parametrize(
    ("game", "lines"),
    [("pente", "K10"), ("pente", "resign rematch"), ("three-question", "resign Why? So. play")],
)
def test_the_computer_takes_nobodys_place_once_they_have_played(game, lines):
    mode = new_play(game, ["Ana", "Ben"])
    enter_words(mode, lines)
    assert "Computer" not in [button.label for button in mode.buttons()]
    assert "has begun" in enter(mode, "computer")


def test_a_computer_that_answers_a_person_is_not_called_perfect():
    mode = new_play(names=["Ana", "Ben"])
    enter(mode, "computer perfect")
    assert mode.session.people == [("Ana", None), ("Computer", "8")]
