import pytest

from stonecli.engine import player
from stonecli.play import commands, computer
from stonecli.play.session import Phase
from stonecli.rules.variants import GAMES

from support.play import (
    FIRST_WINS,
    enter,
    enter_words,
    new_controller,
    play,
    prompt_text,
    reopened,
    run_computer,
    turns,
    verified,
)


def against_computer(game="dragon-stones", seat=2, **options):
    return new_controller(game, ["Ana"], {seat: "1"}, **options)


def test_undo_goes_back_to_the_persons_turn_and_redo_returns():
    controller = against_computer(seat=1)
    assert enter(controller, "undo") == "There is nothing to undo."
    enter_words(controller, "A1 T1")
    whole = turns(controller)
    enter(controller, "undo")
    assert turns(controller).split() == whole.split()[:3]
    assert prompt_text(controller) == "Ana (Black) to move."
    enter(controller, "redo")
    assert turns(controller) == whole


def test_a_search_that_the_game_has_left_behind_is_stopped_and_dropped():
    controller = against_computer()
    commands.enter(controller, "K10")
    task = controller.engine_task
    result = task.run()
    commands.enter(controller, "undo")
    controller.finish_task(task, result)
    assert task.stop.is_set()
    assert turns(controller) == ""


def test_resigning_while_the_computer_thinks_is_the_persons_loss():
    controller = against_computer()
    commands.enter(controller, "K10")
    commands.enter(controller, "resign")
    run_computer(controller)
    commands.enter(controller, "yes")
    assert prompt_text(controller) == "Computer (Black) wins by resignation."


def test_undoing_a_resumed_result_takes_back_no_turn():
    controller = against_computer(seat=1)
    enter(controller, "A1", "resign")
    controller = reopened(controller)
    assert enter(controller, "undo") == "Took back the resignation."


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
    controller = against_computer("d-pente", seat)
    enter(controller, *(["white"] if seat == 1 else ["K10", "A1", "L10", "T1"]))
    assert controller.session.swap_opening is None
    again = reopened(controller)
    assert again.session.people == controller.session.people
    record = verified(controller.file.path)[0].record
    assert record.tag(f"Computer{record.players.index('Computer') + 1}") == "1"
    enter(again, "undo")
    assert again.session.phase is (Phase.COLOUR if seat == 1 else Phase.TURN)
    assert prompt_text(again).startswith("Ana, ")


def test_a_hint_and_the_threats_name_the_winning_point(no_clock):
    controller = new_controller("dragon-stones")
    enter_words(controller, "A10 K1 B10 K3 C10 K5 D10 K7")
    assert "E10" in enter(controller, "hint")
    assert len(turns(controller).split()) == 8
    shown = play(["dragon-stones"], [*FIRST_WINS.split()[:7], "threats"]).stdout
    assert "J10 and O10" in shown.splitlines()[-2]


@pytest.mark.parametrize("accepts", [True, False])
def test_the_computer_answers_an_offer_at_once(monkeypatch, accepts):
    monkeypatch.setattr("stonecli.engine.player.accepts_draw", lambda game, seat: accepts)
    controller = against_computer()
    assert ("declines" in enter(controller, "K10", "draw")) != accepts
    assert controller.session.result == ("1/2-1/2" if accepts else "*")


def test_the_computers_offer_can_be_taken_or_played_past(monkeypatch):
    monkeypatch.setattr("stonecli.engine.player.offers_draw", lambda game: True)
    controller = against_computer()
    enter(controller, "K10")
    assert prompt_text(controller) == "Computer offers a draw. Ana, agreed?"
    commands.enter(controller, "A1")
    assert (controller.offer, turns(controller).split()[-1]) == (None, "A1")
    controller = against_computer()
    enter(controller, "K10", "yes")
    assert verified(controller.file.path)[0].record.termination == "agreement"


def test_computers_that_only_replace_agree_to_stop(monkeypatch):
    def shuffle(game, *_):
        return next(turn for turn in game.legal_turns() if turn.replaces or not game.history)

    monkeypatch.setattr("stonecli.engine.player.choose_turn", shuffle)
    monkeypatch.setattr("stonecli.engine.player.offers_draw", lambda game: False)
    controller = new_controller(levels={1: "1", 2: "1"}, stalemate=False)
    run_computer(controller)
    assert controller.session.result == "1/2-1/2"
    assert len(controller.session.game.history) == computer.IDLE_TURNS_TO_DRAW + 1


def test_the_one_person_among_computers_is_told_that_they_win():
    controller = against_computer()
    controller.session.people[1] = controller.session.people[1]._replace(level=None)
    enter_words(controller, FIRST_WINS)
    assert prompt_text(controller) == "Ana (White) wins with a line."
    controller.session.people[1] = controller.session.people[1]._replace(level="1")
    assert prompt_text(controller) == "You win with a line."
