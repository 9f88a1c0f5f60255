from types import SimpleNamespace

from stonecli.replay.picker import GamePicker
from stonecli.replay.screen.picker import PickerScreen
from stonecli.terminal.canvas import Canvas
from stonecli.terminal.theme import Theme

from support.replay import PENTE, games_in


def test_a_compressed_game_comes_back_whole(tmp_path):
    annotated = f"{PENTE}1. K10! {{first}} L10 (1... A1) 2. K10 *\n"
    deep = f"{PENTE}1. K10 {'(1. K9 ' * 1500}{')' * 1500} *\n"
    games = games_in(tmp_path, annotated * 30 + deep)
    assert games.has(31)
    first, compressed = games.game(1).verdict, games.game(30).verdict
    assert (compressed.record, compressed.turns, compressed.fault) == (first.record, 2, first.fault)
    assert compressed.problems[0].line == 60
    assert sum(1 for _ in games.game(31).verdict.record.lines()) == 1501


def picker_text(games, words=""):
    picker, canvas = GamePicker(games), Canvas(80, 24)
    picker.search(words)
    PickerScreen(SimpleNamespace(theme=Theme()), picker, print).draw(canvas)
    return "\n".join("".join(character for character, _ in row.values()) for row in canvas.rows)


def test_a_search_gives_up_only_once_every_game_is_read(tmp_path):
    games = games_in(tmp_path, f"{PENTE}1. K10 *\n" * 3)
    games.has(1)
    assert "Still looking" in picker_text(games, "nobody")
    games.has(4)
    assert "No game has those words" in picker_text(games, "nobody")


def test_a_long_event_does_not_hide_the_date_in_the_list(tmp_path):
    games = games_in(
        tmp_path, f'{PENTE}[Event "{"Championship " * 9}"]\n[Date "2024.03.09"]\n1. K10'
    )
    games.has(1)
    assert "2024.03.09" in picker_text(games)
