import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageSequence

from stonecli.rules.variants import GAMES

from support import SAMPLES, run, run_process

CAPTURE = '[Game "Dragon Stones"]\n[Size "9"]\n1. E5 F5 2. A1 G5 3. H5 F5 4. J9'


@pytest.fixture
def draw(tmp_path):
    """Draws a record and returns the picture's path. `draw.result` is how the command ended."""

    def draw(record, name, *arguments, exit_code=0):
        (tmp_path / "game.txt").write_text(record, encoding="utf-8")
        draw.result = run("replay", tmp_path / "game.txt", "--output", tmp_path / name, *arguments)
        assert draw.result.exit_code == exit_code, draw.result.output
        return tmp_path / name

    return draw


class Svg:
    """Reads a picture by its coordinates, as a person would."""

    def __init__(self, path):
        root = ElementTree.parse(path).getroot()
        self.size = int(root.get("width")), int(root.get("height"))
        self.tags = {element.tag.partition("}")[2] for element in root.iter()}
        self.labels = root.findall("{*}text")
        self.texts = [label.text for label in self.labels]
        self.circles = root.findall("{*}circle")

    def place(self, name):
        column, row = (self.labels[self.texts.index(text)] for text in (name[0], name[1:]))
        return int(column.get("x")) - 1, int(row.get("y")) - 5

    def at(self, name):
        """The paint of each circle on a point."""
        x, y = self.place(name)
        here = (c for c in self.circles if (c.get("cx"), c.get("cy")) == (f"{x}.5", f"{y}.5"))
        return [circle.get("stroke") or circle.get("fill") for circle in here]

    def label_on(self, name):
        x, y = self.place(name)
        near = (t for t in self.labels if int(t.get("x")) == x + 1 and 0 < int(t.get("y")) - y < 12)
        return "".join(label.text for label in near)


WHITE, BLACK, RED_RING, HALO = "url(#stone-d9d6cd)", "url(#stone-111114)", "#c62828", "#1f9d55"


def test_a_position_has_its_stones_captures_and_last_move(draw):
    svg = Svg(draw(CAPTURE, "a.svg", "--turn", "5"))
    assert svg.at("A1") == [WHITE]
    assert svg.at("H5") == [WHITE, "#1c1c1c"]
    assert svg.at("F5") == svg.at("G5") == [RED_RING, RED_RING]
    assert svg.at("J9") == []
    assert {"1 of 5 pairs", "0 of 5 pairs", "Black to move."} <= set(svg.texts)


def test_the_last_position_is_the_default_and_shows_the_line(draw):
    svg = Svg(draw((SAMPLES / "dragon-stones-line.txt").read_text(), "a.SVG"))
    assert all(HALO in svg.at(name) for name in ("J12", "K11", "L10", "M9", "N8"))
    assert svg.at("H13") == [BLACK]
    assert "Ana (White) wins with a line." in svg.texts


def test_a_numbered_diagram_lists_the_stones_that_are_gone(draw):
    svg = Svg(draw(CAPTURE, "a.svg", "--numbers"))
    assert [svg.label_on(name) for name in ("E5", "F5", "G5", "J9")] == ["1", "6", "", "7"]
    assert "Captured: 2 at F5, 4 at G5" in svg.texts


def test_a_turn_lost_by_stalemate_numbers_no_stone(draw):
    svg = Svg(draw((SAMPLES / "five-stones-stalemate.txt").read_text(), "a.svg", "--numbers"))
    assert svg.label_on("c3") == "5"
    assert "Replaced: 1 at c3, 4 at c3" in svg.texts


def test_coloured_stones_have_letters(draw):
    svg = Svg(draw((SAMPLES / "five-stones-three-players.txt").read_text(), "a.svg"))
    assert [svg.label_on(name) for name in ("d4", "c2", "f7")] == ["R", "B", "G"]


def test_an_invalid_game_is_drawn_at_its_fault(draw):
    svg = Svg(draw(f"{CAPTURE} A1", "a.svg", exit_code=1))
    assert RED_RING in svg.at("A1")
    assert any(text.startswith("Invalid (occupied): turn 8") for text in svg.texts)
    assert "occupied" in draw.result.stderr


@pytest.mark.parametrize("name", ["<a>&amp;", "山田太郎", "Жанна", "محمد", "'/><g>"])
def test_names_stay_text(draw, name):
    svg = Svg(draw(f'[Player1 "{name}"]\n{CAPTURE}', "a.svg"))
    assert name in svg.texts
    assert svg.tags == {"svg", "title", "defs", "radialGradient", "stop", "rect", "circle", "text"}


def test_control_characters_leave_the_svg_well_formed(draw):
    assert r"a\x07b" in Svg(draw(f'[Player1 "a\x07b"]\n[Event "\uffff"]\n{CAPTURE}', "a.svg")).texts


@pytest.mark.parametrize("game", GAMES)
def test_a_png_has_the_stones_where_the_svg_has(draw, game):
    turns = {"five-stones": "a1+b1 e2+e3", "connect6": "A1 E2+E3"}.get(game, "A1 E2")
    record = f'[Game "{game}"]\n[Size "9x7"]\n{turns}'
    svg, image = Svg(draw(record, "a.svg")), Image.open(draw(record, "a.png"))
    assert (image.format, image.size) == ("PNG", svg.size)
    names = ("a1", "e2", "h6") if game == "five-stones" else ("A1", "E2", "H6")
    first, second, empty = (image.getpixel((x + 16, y - 16)) for x, y in map(svg.place, names))
    assert len({first, second, empty}) == 3
    assert (first[0] > second[0]) == (game != "freestyle")  # where Black moves first


@pytest.mark.parametrize(
    ("record", "options"),
    [
        (CAPTURE, []),
        (f'[Player1 "Ẫg̃ Жанна"]\n{CAPTURE}', ["--numbers"]),
        ("a1+b2 e5+a6 c3+d4 a5+f1 xe5", []),
    ],
    ids=["captures", "numbers", "tiles"],
)
def test_each_frame_of_a_gif_is_that_turn(draw, record, options):
    animation = Image.open(draw(record, "a.gif", *options))
    for turn, frame in enumerate(ImageSequence.Iterator(animation)):
        still = Image.open(draw(record, "a.png", "--turn", str(turn), *options)).convert("RGB")
        # Only the last frame has a status, which is above the list of captured stones.
        footer = 56 if options and turn >= 5 else 35
        above_status = (0, 0, still.width, still.height - footer)
        difference = ImageChops.difference(frame.convert("RGB"), still).crop(above_status)
        assert sum(difference.convert("L").histogram()[40:]) < 10


def test_a_gif_loops_and_rests_on_its_last_frame(draw):
    animation = Image.open(draw(CAPTURE, "a.gif", "--speed", "4"))
    durations = [frame.info["duration"] for frame in ImageSequence.Iterator(animation)]
    assert durations == [250] * 7 + [4000]
    assert animation.info["loop"] == 0


def test_a_gif_of_no_turns_has_one_frame(draw):
    assert Image.open(draw('[Game "Pente"]', "a.gif")).n_frames == 1


def test_a_game_too_long_to_animate_is_refused_until_it_is_cut(draw, monkeypatch):
    monkeypatch.setattr("stonecli.limits.ANIMATED_TURNS", 3)
    assert not draw(CAPTURE, "a.gif", exit_code=2).exists()
    assert "at most 3 turns" in draw.result.stderr
    assert Image.open(draw(CAPTURE, "a.gif", "--turn", "3")).n_frames == 4


def test_a_long_animation_is_drawn_smaller_to_bound_its_memory(draw, monkeypatch):
    svg = Svg(draw(CAPTURE, "a.svg"))
    width, height = svg.size
    monkeypatch.setattr("stonecli.draw.raster.MOST_ANIMATED_PIXELS", 2 * width * height)
    animation = Image.open(draw(CAPTURE, "a.gif"))
    assert animation.n_frames == 8
    assert animation.size == pytest.approx((width / 2, height / 2), abs=1)
    for turn, shade in [(4, range(100)), (7, range(150, 210))]:  # a black stone, then bare wood
        animation.seek(turn)
        x, y = svg.place("G5")
        assert animation.convert("L").getpixel((x // 2 + 5, y // 2 + 5)) in shade


@pytest.mark.parametrize("name", ["a.png", "a.gif"])
def test_a_raster_picture_has_its_words(draw, name):
    ana, ben = (
        Image.open(draw(f'[Player1 "{player}"]\n[Game "Pente"]', name)).convert("RGB")
        for player in ("Ana", "Ben")
    )
    assert ImageChops.difference(ana, ben).getbbox()


def test_a_character_without_a_font_is_reported(draw):
    draw(f'[Player1 "Zoe \U0010fff0"]\n{CAPTURE}', "a.png")
    assert "No font here has \U0010fff0," in draw.result.stderr
    draw(CAPTURE, "a.png", "--numbers")
    assert draw.result.stderr == ""


@pytest.mark.skipif(sys.platform != "linux", reason="hides the fonts through fontconfig's file")
def test_a_computer_with_no_fonts_still_draws_the_words(tmp_path):
    fonts = tmp_path / "fonts.conf"
    fonts.write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    environment = os.environ | {"FONTCONFIG_FILE": str(fonts)}
    for name in ("Ana", "Ben"):
        record = f'[Player1 "{name}"] 1. K10'.encode()
        run_process(
            "replay", "-o", tmp_path / f"{name}.png", input=record, env=environment, check=True
        )
    assert (tmp_path / "Ana.png").read_bytes() != (tmp_path / "Ben.png").read_bytes()


@pytest.mark.parametrize("library", ["PIL", "resvg_py"])
def test_without_a_library_svg_works_and_png_says_what_to_install(tmp_path, library):
    program = f"import sys; sys.modules['{library}'] = None; from stonecli.cli import main; main()"
    command = [sys.executable, "-c", program, "replay", "--sample", "five-stones-line", "-o"]
    svg, png = (
        subprocess.run([*command, tmp_path / name], capture_output=True, text=True, timeout=60)
        for name in ("a.svg", "a.png")
    )
    assert (svg.returncode, png.returncode) == (0, 2)
    assert "pip install resvg-py pillow" in png.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["a.svg"]


@pytest.mark.parametrize(
    ("name", "message"), [("a.jpg", ".svg, .png or .gif"), ("no/a.svg", "cannot write")]
)
def test_a_bad_output_path_is_explained(draw, name, message):
    draw(CAPTURE, name, exit_code=2)
    assert message in draw.result.stderr


def test_a_record_is_never_drawn_over(tmp_path):
    record = tmp_path / "game.svg"
    record.write_text(CAPTURE)
    assert run("replay", record, "-o", record).exit_code == 2
    assert record.read_text() == CAPTURE
