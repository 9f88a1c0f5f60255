from stonecli.replay.analysis_board import AnalysisBoard
from stonecli.replay.screen.state import ReplayScreenState

from support.replay import PENTE, games_in, replay_of


def test_the_next_game_passes_over_one_that_cannot_be_shown(tmp_path):
    games = games_in(tmp_path, f'{PENTE}1. K10 *\n[Game "Chequers"]\n1. K10 *\n{PENTE}1. A1 *')
    state = ReplayScreenState(AnalysisBoard(games), 1)
    state.attempt(lambda: state.navigate(AnalysisBoard.open, 2))
    assert state.notice.text.startswith("Game 2 cannot be shown")
    state.navigate(AnalysisBoard.open_neighbour, 1)
    assert state.controller.number == 3


def test_autoplay_stops_at_the_end_and_starts_again_from_the_start(tmp_path):
    controller = replay_of(tmp_path, f"{PENTE}1. K10 L10")
    state = ReplayScreenState(controller, 3)
    state.toggle_autoplay()
    state.autoplay_step()
    assert (controller.cursor.turn, state.autoplay) == (2, False)
    state.toggle_autoplay()
    assert (controller.cursor.turn, state.autoplay) == (0, True)
    speeds = []
    for change in (state.faster, state.faster, state.faster, state.faster, state.slower):
        change()
        speeds.append(state.speed)
    assert speeds == [4, 8, 16, 16, 8]
