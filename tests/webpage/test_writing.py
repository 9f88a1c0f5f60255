import shutil
from itertools import islice

import pytest

import stonecli
from stonecli import limits

from support import SAMPLES, run

GAME = '[Game "Pente"][White "Ann Lee"][Black "Bob"]\n1. K10 L10 1-0\n\n'


def test_faults_skipped_files_and_warnings_are_told_and_the_page_is_written(tmp_path):
    (club := tmp_path / "private-folder").mkdir()
    (club / "one.txt").write_text(
        GAME * 2 + GAME.replace("Ann Lee", "Lee, Ann").replace("L10", "A1")
    )
    (club / "two.txt").write_text("1. K10 K10")
    (club / "agenda.txt").write_text("Tea at eight.")
    result = run("replay", club, "-o", tmp_path / "club.html")
    assert result.exit_code == 1
    for told in ("two.txt:1:8: occupied", "agenda.txt: skipped", "may be one person", "4 games."):
        assert told in result.stderr
    assert "private-folder" not in (tmp_path / "club.html").read_text()
    joined = run("replay", club, "-o", tmp_path / "club.html", "--alias", "Lee, Ann=Ann Lee")
    assert "may be one person" not in joined.stderr


def test_a_page_in_the_games_own_folder_is_skipped_and_can_be_made_again(tmp_path):
    club = shutil.copytree(SAMPLES, tmp_path / "club")
    for _ in range(2):
        result = run("replay", club, "-o", club / "club.html")
        assert (result.exit_code, "15 games." in result.stderr) == (0, True)
    assert run("verify", club).exit_code == 0


def test_a_record_is_never_replaced_by_its_page(tmp_path):
    (path := tmp_path / "game.html").write_text(GAME)
    assert (run("replay", path, "-o", path).exit_code, path.read_text()) == (2, GAME)


def test_piped_games_samples_and_one_picked_game(tmp_path):
    page = tmp_path / "page.HTM"
    assert "2 games." in run("replay", "-o", page, stdin=GAME * 2).stderr
    assert "3 games." in run("replay", "--sample", "three-question", "-o", page).stderr
    assert "1 game." in run("replay", SAMPLES, "--index", 3, "-o", page).stderr


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        (GAME * (limits.PAGE_GAMES + 1), [], "at most 1,000 games; pick some with `stones find`"),
        ('[Stalemate "off"] a1+a2 b1+b2' + " xb1" * 2_999, [], "at most 3,000 turns"),
        (GAME * 2, ["--turn", 1], "pick it with --index"),
        (GAME, ["--turn", 3], "there is no turn 3"),
        (GAME, ["--numbers"], "for a picture"),
        ("", [], "empty"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_a_page_says_why_and_writes_nothing(
    tmp_path, monkeypatch, text, options, reason
):
    monkeypatch.setattr(limits, "PAGE_TURNS", 3_000)  # the real limit takes seconds to reach
    result = run("replay", "-o", tmp_path / "page.html", *options, stdin=text)
    assert (result.exit_code, reason in result.stderr) == (2, True)
    assert not (tmp_path / "page.html").exists()


def test_two_hundred_real_games_take_under_two_megabytes(tmp_path, shared):
    records = islice(stonecli.read_file(shared / "records" / "pente-org" / "34.zip"), 200)
    run("replay", "-o", tmp_path / "page.html", stdin="\n".join(map(stonecli.write, records)))
    assert 200_000 < (tmp_path / "page.html").stat().st_size < 2_000_000


PRIVATE = [
    "Hi SECRET,\nRed: Ann\nBlue: Bob\n1. c3+d4 {shown} a1+a2\n*\n\n-- \nSECRET Ltd\n555 SECRET\n",
    "# SECRET\n1. c3+d4 {shown} ; SECRET\n# SECRET\n1... a1+a2 (call SECRET) *\nsee SECRET\n",
    "; SECRET\n1. c3+d4 {shown} (1. a1+a2 ; SECRET\n) (1. b1+b2 SECRET words) *\n",
    '[Mail "SECRET"]\n1. c3+d4 {shown}\n1-0 ; SECRET\n',
    "Turn,Red,Blue,Notes\n1,c3+d4 {shown},a1+a2,ask SECRET\n",
    "1. c3+d4 {shown} a1+a2\nring SECRET tonight\n",
    "1. c3+d4 {shown} SECRET\n",
    "Round: 1 # SECRET\nEvent: Cup ; SECRET\nRed: Ann <a@SECRET.org>\n1. c3+d4 {shown} *\n",
    "Ann v Bob\n1. c3+d4 {shown}\nSECRET wins\n",
    '[Game "Pente"]\n[Reslt "SECRET"]\n1. K10 {shown}\n',
]


@pytest.mark.parametrize("sheet", PRIVATE)
@pytest.mark.parametrize("writer", ["", "find", "convert --to stones", "analyze --time 0.01 -o -"])
def test_only_comments_in_braces_are_published(tmp_path, sheet, writer):
    (path := tmp_path / "SECRET.txt").write_text(sheet)
    if writer and (written := run(*writer.split(), path).stdout):
        assert written.count("SECRET") == sheet.count("SECRET")
        path.write_text(written)
    for name in ("page.html", "picture.svg"):
        run("replay", path, "-o", tmp_path / name)
        assert "SECRET" not in (tmp_path / name).read_text()
    assert "shown" in (tmp_path / "page.html").read_text()


def test_nor_does_a_trip_through_sgf_publish_a_signature(tmp_path):
    sgf = run("convert", "--to", "sgf", stdin="1. K10 {shown} ; SECRET\n*\n-- \nSECRET\n").stdout
    run("replay", "-o", page := tmp_path / "page.html", stdin=sgf)
    assert (sgf.count("SECRET"), page.read_text().count("SECRET")) == (2, 0)
    assert "shown" in page.read_text()
