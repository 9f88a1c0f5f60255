"""What other programs' readers demand of the files that we write."""

import re

import pytest
from sgfmill import sgf

from stonecli.formats.pente_org import SITE_GAMES
from stonecli.output.rewrite import rewrite
from stonecli.rules.variants import GAMES

from support import ROOT
from support.formats import judge_all, judge_one, problem_codes, summary

PENTE = '[Game "Pente"]\n{}\n1. K10 L9 *'
FREESTYLE = '[Game "Freestyle"]\n{}\n1. H8 J9 *'


def written(text, target):
    """The game in another format, and the names of the tags that were lost."""
    converted = rewrite(judge_one(text).record, target)
    assert converted.obstacle is None
    return converted.text, {loss.detail for loss in converted.losses if loss.kind == "tags"}


def site_tags(text):
    return dict(re.findall(r'(?m)^\[(.*?) "(.*)"\]\r$', text))


def root_of(text):
    root = sgf.Sgf_game.from_bytes(text.encode()).root
    return {name: root.get_raw(name).decode() for name in root.properties()}


@pytest.mark.parametrize(
    ("name", "value", "on_site", "is_lost"),
    [
        ("Date", "2024.05.03", "05/03/2024", False),
        ("Date", "2024/5/3", "05/03/2024", False),
        ("Date", "3.5.2024", "05/03/2024", False),
        ("Date", "13/05/2024", "05/13/2024", False),
        ("Date", "May 3rd, 2024", "05/03/2024", False),
        ("Date", "2024-05-03 14:30", "05/03/2024", True),
        ("Date", "3 May 2024, after lunch", "05/03/2024", True),
        ("Date", "03/05/2024", "01/01/1900", True),
        ("Date", "2024.05.??", "01/01/1900", True),
        ("Date", "2024-02-30", "01/01/1900", True),
        ("Date", "last week", "01/01/1900", True),
        ("Date", "????.??.??", "01/01/1900", False),
        ("Date", "?", "01/01/1900", False),
        ("Time", "14:30:05", "14:30:05", False),
        ("Time", "9:30", "09:30:00", False),
        ("Time", "2:30:00 pm", None, True),
        ("Time", "25:00", None, True),
        ("Time", "?", None, False),
        ("TimeControl", "20+1", "20+1", False),
        ("TimeControl", "7 Days", "7 days", False),
        ("TimeControl", "40/9000", "-", True),
        ("TimeControl", "?", "-", False),
        ("Player 1 Rating", "1650", "1650", False),
        ("Player 2 Rating", "3 dan", "?", True),
        ("Player 2 Rating", "99999999999", "?", True),
        ("Player 1 Rating", "", "?", False),
        ("Player 1 Type", "human", "Human", False),
        ("Player 2 Type", "Computer", "Computer", False),
        ("Player 2 Type", "child", "?", True),
    ],
)
def test_pente_org_gets_only_values_that_it_can_read(name, value, on_site, is_lost):
    text, lost = written(PENTE.format(f'[{name} "{value}"]'), "pente-org")
    assert (site_tags(text).get(name), lost) == (on_site, {name} if is_lost else set())


def test_the_sites_own_dates_have_the_month_first():
    text, lost = written(PENTE.format('[Rated "N"][Date "03/05/2024"]'), "pente-org")
    assert (site_tags(text)["Date"], lost) == ("03/05/2024", set())


def test_a_saved_game_has_a_date_and_no_time_on_pente_org():
    saves = [judge_all(path.read_bytes())[0] for path in (ROOT / "tests/table/saved-v1").iterdir()]
    converted = [rewrite(save.record, "pente-org") for save in saves]
    headers = [site_tags(one.text) for one in converted if one.text]
    assert headers
    for tags in headers:
        assert "Time" not in tags
        assert re.fullmatch(r"\d\d/\d\d/\d{4}", tags["Date"])


def test_pente_org_has_no_turn_based_titles():
    text, _ = written('[Game "Turn-based Pente"]\n1. K10 *', "pente-org")
    assert site_tags(text)["Game"] == "Pente"
    assert written(text, "pente-org")[0] == text
    assert judge_one(written(text, "sgf")[0]).record.tag("Game") == "Turn-based Pente"


def test_pente_db_gets_all_that_it_needs_and_we_read_none_of_it_back():
    text, _ = written(PENTE.format(""), "sgf")
    needed = {"GM": "101", "DBNM": "", "DT": "01/01/1900", "WR": "0", "BR": "0", "RE": "?"}
    assert needed.items() <= root_of(text).items()
    assert [tag.name for tag in judge_one(text).record.tags] == ["Game"]


@pytest.mark.parametrize("text", ['[Game "Pente"]\n*', PENTE.format('[Size "13"]')])
def test_pente_db_is_not_offered_a_game_without_moves_or_on_another_board(text):
    assert not {"DBNM", "TV"} & root_of(written(text, "sgf")[0]).keys()


@pytest.mark.parametrize(
    ("game", "name", "value", "sgf_name", "in_sgf", "read_back"),
    [
        (PENTE, "Date", "2024.05.03", "DT", "05/03/2024", "2024-05-03"),
        (PENTE, "Date", "2024.05.??", "DT", "01/01/1900", "2024.05.??"),
        (PENTE, "Date", "03/05/2024", "DT", "01/01/1900", "03/05/2024"),
        (PENTE, "Player 1 Rating", "1650", "WR", "1650", "1650"),
        (PENTE, "Player 2 Rating", "3 dan", "BR", "0", "3 dan"),
        (PENTE, "Player 2 Rating", "0", "BR", "0", "0"),
        (PENTE, "TimeControl", "20+1", "TM", "20+1", "20+1"),
        (PENTE, "TimeControl", "blitz", "TM", None, "blitz"),
        (FREESTYLE, "Date", "2024.05.03", "DT", "2024-05-03", "2024-05-03"),
        (FREESTYLE, "Date", "2024.05.??", "DT", "2024-05", "2024-05"),
        (FREESTYLE, "Date", "2024.??.??", "DT", "2024", "2024"),
        (FREESTYLE, "Date", "3 May 2024", "DT", "2024-05-03", "2024-05-03"),
        (FREESTYLE, "Date", "2024-05-03,04", "DT", "2024-05-03,04", "2024-05-03,04"),
        (FREESTYLE, "Date", "03/05/2024", "DT", None, "03/05/2024"),
        (FREESTYLE, "Date", "?", "DT", None, "?"),
        (FREESTYLE, "TimeControl", "600", "TM", "600", "600"),
        (FREESTYLE, "TimeControl", "600+5", "TM", None, "600+5"),
        (FREESTYLE, "TimeControl", "-", "TM", None, "-"),
        (FREESTYLE, "Section", "B", "SC", None, "B"),
        (FREESTYLE, "Player 1 Rating", "3 dan", "BR", "3 dan", "3 dan"),
    ],
)
def test_a_value_that_its_property_cannot_hold_is_kept_apart(
    game, name, value, sgf_name, in_sgf, read_back
):
    text, lost = written(game.format(f'[{name} "{value}"]'), "sgf")
    assert (root_of(text).get(sgf_name), lost) == (in_sgf, set())
    assert judge_one(text).record.tag(name) == read_back


def test_the_sites_minutes_are_not_the_standards_seconds():
    tags = '[Player 1 Name "Ana"][Date "03/05/2024"][TimeControl "20"]'
    root = root_of(written(FREESTYLE.format(tags), "sgf")[0])
    assert (root["DT"], root.get("TM")) == ("2024-03-05", None)


@pytest.mark.parametrize("name", ["Ana", "7,7", "homo-1", "pbrain-wine.exe", "?"])
def test_piskvork_takes_both_seats_for_people(name):
    original = FREESTYLE.format(f'[Player2 "{name}"][Event "Cup"]')
    text, _ = written(original, "psq")
    header, _, _, first, second, *_ = text.splitlines()
    assert header == "Piskvorky 15x15, 0:0, 0"
    assert (first, second[:6]) == ("homo-1", "homo-2")
    assert summary(judge_one(text)) == summary(judge_one(original))


def test_a_name_fits_on_piskvorks_line():
    record = judge_one(FREESTYLE.format(f'[Player1 "a{"连" * 90}"]')).record
    converted = rewrite(record, "psq")
    assert max(map(len, converted.text.encode().splitlines())) < 255
    assert [loss.kind for loss in converted.losses] == ["players' names"]


@pytest.mark.parametrize(
    ("text", "players", "date"),
    [
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\nAna\n?\n-1\n0,Cup\n", ["Ana", None], None),
        ("(;FF[4]GM[4]SZ[15]RE[?]PB[Ana]DT[2024.05.03]TM[-]\n;B[hh])", ["Ana", None], "2024.05.03"),
        ("(;FF[4]GM[101]SZ[19]RE[?]PB[Ben]DT[May 2024]\n;B[K10])", [None, "Ben"], "May 2024"),
        ('[Game "Pente"]\r\n[Date "?"]\r\n[Time "?"]\r\n\r\n1. K10 ?\r\n', [None, None], "?"),
    ],
)
def test_what_those_programs_refuse_is_still_read(text, players, date):
    judged = judge_one(text)
    assert (judged.valid, judged.notes) == (True, [])
    assert (list(judged.record.players), judged.record.tag("Date")) == (players, date)


@pytest.mark.parametrize(("pace", "offset"), [("", 0), ("Speed ", 1), ("Turn-based ", 50)])
def test_each_of_the_sites_seventeen_games_is_refereed_or_named(pace, offset):
    others = {119: "Go", 121: "Go (9x9)", 123: "Go (13x13)", 131: "Renju", 133: "Tombstone Pente"}
    assert sorted([*others, *SITE_GAMES.values()]) == list(range(101, 134, 2))
    for game, number in SITE_GAMES.items():
        for text in (f"(;GM[{number + offset}];B[K10])", f'[Game "{pace}{GAMES[game].title}"] K10'):
            assert judge_one(text).record.rules.id == game
    for number, title in others.items():
        for text in (
            f"(;GM[{number + offset}];B[K10];W[pass])",
            f'[Game "{pace}{title}"]\n[Rated "Y"]\n\n1. K10 pass 2. xE15 A0 ?',
        ):
            judged = judge_one(text)
            assert problem_codes(judged) == ["unknown-game"]
            assert pace + title in judged.problems[0].message
