"""An organiser's work: the crosstable, one event's games, copies, and names."""

import csv
import io
import random
import shlex
import string
import time

import pytest

from stonecli import limits
from stonecli.batch.driver import judged_games
from stonecli.collection.names import similar_pairs
from stonecli.collection.stats_answer import event_tables
from stonecli.rules.variants import Options

from support import SAMPLES, WIN, run, run_process, verdicts
from support.naive_collection import lines_of_json
from support.routes import fully_judged, switch_off_fast_path

DRAW = "1/2-1/2"


def game(first, second, moves=WIN, **tags):
    tags = {"Player1": first, "Player2": second, **tags}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves}\n\n"


def event(*results):
    """Games that all have different moves, from a first player, a second and a result."""
    points = (f"{column}{row}" for column in "ABCDEFGH" for row in range(1, 20))
    return "".join(game(one, two, f"1. K10 {next(points)} {end}") for one, two, end in results)


def crosstable(games, *flags):
    [stats] = lines_of_json("stats", "--crosstable", *flags, stdin=games)
    fields = ("rank", "player", "points", "sonneborn_berger", "head_to_head")
    return [tuple(row[field] for field in fields) for row in stats["crosstable"]]


# On paper: Zed has 3 points; Ann, Bob and Cy have 2; Di has 1.
#   Zed beat Ann, Cy and Di:    2 + 2 + 1 = 5      Bob beat Zed and Di:   3 + 1 = 4
#   Cy beat Ann and Bob:        2 + 2     = 4      Ann beat Bob and Di:   2 + 1 = 3
#   Di beat Cy:                 2
# Bob and Cy are still level, and Cy won their game.
ROUND_ROBIN = event(
    *[("Zed", "Ann", "1-0"), ("Cy", "Zed", "0-1"), ("Zed", "Di", "1-0"), ("Bob", "Zed", "1-0")],
    *[("Di", "Bob", "0-1"), ("Ann", "Cy", "0-1"), ("Cy", "Bob", "1-0"), ("Ann", "Bob", "1-0")],
    *[("Di", "Ann", "0-1"), ("Di", "Cy", "1-0")],
)


def test_a_round_robin_that_was_worked_out_on_paper():
    result = run("stats", "--crosstable", stdin=ROUND_ROBIN)
    assert result.stdout.splitlines()[3:-1] == [
        "   Player  No.  1  2  3  4  5  Points  SB  H2H",
        "1  Zed       1  x  1  0  1  1       3   5",
        "2  Cy        2  0  x  1  1  0       2   4    1",
        "3  Bob       3  1  0  x  0  1       2   4    0",
        "4  Ann       4  0  0  1  x  1       2   3",
        "5  Di        5  0  1  0  0  x       1   2",
    ]
    assert (result.exit_code, result.stderr) == (0, "")


def test_the_standings_still_share_ranks_by_points():
    [stats] = lines_of_json("stats", "--standings", "--crosstable", stdin=ROUND_ROBIN)
    assert [row["rank"] for row in stats["standings"]] == [1, 2, 2, 2, 5]


@pytest.mark.parametrize("seed", range(20))
def test_tie_breaks_agree_with_a_count_game_by_game(seed):
    chance, names = random.Random(seed), ["Ann", "Bob", "Cy", "Di"]
    worth = {"1-0": (1, 0), "0-1": (0, 1), DRAW: (0.5, 0.5)}
    results = [(a, b, chance.choice(list(worth))) for a in names for b in names if a != b]
    sides = [(a, b, worth[end][0]) for a, b, end in results]
    sides += [(b, a, worth[end][1]) for a, b, end in results]
    points = {name: sum(got for who, _, got in sides if who == name) for name in names}
    level = {n: (points[n], sum(got * points[b] for a, b, got in sides if a == n)) for n in names}
    merit = {
        name: (*level[name], sum(got for a, b, got in sides if a == name and level[b] == level[a]))
        for name in names
    }
    expected = {(1 + sum(m > merit[n] for m in merit.values()), n, *merit[n]) for n in names}
    assert {(*row[:4], row[4] or 0) for row in crosstable(event(*results))} == expected


def test_head_to_head_needs_all_the_tied_players_to_have_met():
    games = event(("Ann", "Bob", "1-0"), ("Cy", "Di", "1-0"))
    assert crosstable(games)[:2] == [(1, "Ann", 1, 0, None), (1, "Cy", 1, 0, None)]


ODD_GAMES = (
    event(("Ann", "Bob", "1-0"), ("Bob", "Ann", DRAW), ("Cy", "Ann", "*"), ("Bob", "?", "1-0"))
    + game("Cy", "cy", "K10 1-0")
    + game("Bob", "Cy", "K10 K10 1-0")
    + game("Ann", "Bob", "c3+d4 1-0-0", Player3="Cy", Game="Five Stones")
)


def test_games_that_have_no_cell_or_no_result_are_accounted_for():
    result = run("stats", "--crosstable", stdin=ODD_GAMES)
    assert result.stdout.splitlines()[4:8] == [
        "   Player  No.   1   2  3  Other  Points    SB  H2H",
        "1  Ann       1   x  1½  *    1/1     2.5  2.25",
        "2  Bob       2  0½   x  .    1/2     1.5  1.25",
        "3  Cy        3   *   .  x    1/3       1     0",
    ]
    for remark in ("1 occupied", "1 game with no result", "1 seat with no name"):
        assert remark in result.stdout
    assert 'against themselves: "Cy".' in result.stderr


def test_the_crosstable_as_json_and_csv():
    [stats] = lines_of_json("stats", "--crosstable", stdin=ODD_GAMES)
    assert stats["crosstable"][0]["against"] == [
        {"player": "Bob", "points": 1.5, "results": [1, 0.5]},
        {"player": "Cy", "points": None, "results": [None]},
    ]
    result = run(
        "stats", "--crosstable", "--format", "csv", "--alias", r"Ann=\=A1", stdin=ODD_GAMES
    )
    row = next(csv.DictReader(io.StringIO(result.stdout)))
    assert (row["player"], row["other_points"], row["vs Bob"], row["vs Cy"]) == (
        "'=A1",
        "1",
        "1.5",
        "",
    )
    assert "1 occupied" in result.stderr
    assert run("stats", "--crosstable", "--standings", "--format", "csv", stdin=WIN).exit_code == 2


def test_a_long_match_is_added_up_in_its_cell():
    games = event(*[("Ann", "Bob", "1-0")] * 6, ("Ann", "Bob", DRAW))
    assert "6.5/7" in run("stats", "--crosstable", stdin=games).stdout


def crowd(players):
    return "".join(game(f"p{number}", "Host", "K10 1-0") for number in range(players - 1))


def test_too_many_players_are_refused_before_the_rest_is_read():
    assert len(crosstable(crowd(limits.CROSSTABLE_PLAYERS))) == limits.CROSSTABLE_PLAYERS
    result = run(
        "stats", "--crosstable", "-", "missing", stdin=crowd(limits.CROSSTABLE_PLAYERS + 1)
    )
    assert (result.exit_code, result.stdout) == (2, "")
    assert "--event, or use --standings" in result.stderr
    assert "missing" not in result.stderr


def tables_of(games, tmp_path, *aliases):
    (tmp_path / "games.txt").write_text(games)
    return event_tables(list(judged_games([str(tmp_path / "games.txt")], Options())), aliases)


def test_the_tables_for_a_page(tmp_path):
    tables = tables_of(ROUND_ROBIN + game("Di", "Zed", "K10 K10"), tmp_path, "Cy=Cyril")
    order = [["1", "Zed"], ["2", "Cyril"], ["3", "Bob"], ["4", "Ann"], ["5", "Di"]]
    assert [row[:2] for row in tables.standings[1:]] == order
    assert [row[:2] for row in tables.crosstable[1:]] == order
    assert tables.remarks[-1] == "Left out as invalid: 1 game."
    assert "1 occupied" in tables.warnings[0]
    assert tables_of(WIN, tmp_path)[:2] == ((), ())
    crowded = tables_of(crowd(101), tmp_path)
    assert (len(crowded.standings), crowded.crosstable) == (102, ())


SEASON = (
    game("Ann", "Bob", Event="Spring Open", Round="1")
    + game("Ann", "Cy", Event="spring  open", Round="Round 03", Game="Dragon Stones")
    + game("Bob", "Cy", Event="Spring Open", Round="3.2")
    + game("Bob", "Di", "K10 K10", Event="Autumn Open", Round="30")
    + game("Cy", "Di", Event="?")
)


@pytest.mark.parametrize(
    ("flags", "games", "untagged"),
    [
        ("--event 'SPRING OPEN'", 3, True),
        ("--event Spring", 0, True),
        ("--event '*Open'", 4, True),
        ("--round 3", 2, True),
        ("--round 1 --round 30", 2, True),
        ("--round 3.2 --event 'Autumn*'", 0, True),
        ("", 5, False),
    ],
)
def test_stats_and_find_pick_the_same_events_and_rounds(flags, games, untagged):
    found = run("find", "--count", *shlex.split(flags), stdin=SEASON)
    counted = run("stats", *shlex.split(flags), stdin=SEASON)
    assert found.stdout.strip() == counted.stdout.split()[0] == str(games)
    for result in (found, counted):
        assert ("Left out 1 game with no " in result.stderr) == untagged


SENT = game("Ann", "Bob", "K10 L9 N10 1-0", Round="1", Date="2024-05-03")


@pytest.mark.parametrize(
    ("second", "is_copy"),
    [
        (SENT, True),
        (game("ANN", "Bob", "K10 J11 K13 {turned} 1-0"), True),
        (SENT.replace("2024-05-03", "3 May 2024").replace('"1"', '"01"'), True),
        (SENT.replace("Ann", "Annie"), True),
        (SENT.replace("Bob", "Cy"), False),
        (SENT.replace("Bob", "?"), False),
        (game("Bob", "Ann", "K10 L9 N10 1-0"), False),
        (SENT.replace("1-0", "0-1"), False),
        (SENT.replace('"1"', '"2"'), False),
        (SENT.replace("05-03", "05-10"), False),
    ],
)
def test_unique_drops_just_what_the_standings_call_a_copy(second, is_copy):
    alias = "--alias", "Annie=Ann"
    found = run("find", "--unique", *alias, stdin=SENT + second)
    assert len(verdicts(found.stdout)) == 2 - is_copy
    assert ("-:8: left out: a copy of -:1." in found.stderr) == is_copy
    assert ("Kept as different games: 1 " in found.stderr) != is_copy
    warning = run("stats", "--standings", *alias, stdin=SENT + second).stderr
    assert ("-:8: not counted: a copy of -:1." in warning) == is_copy


def points(games, *flags):
    [stats] = lines_of_json("stats", "--standings", "--crosstable", *flags, stdin=games)
    tables = [
        {row["player"]: row["points"] for row in stats[name]}
        for name in ("standings", "crosstable")
    ]
    assert tables[0] == tables[1]
    return tables[0]


def test_a_copy_scores_once_unless_copies_are_counted(tmp_path):
    assert points(SENT * 3) == {"Ann": 1, "Bob": 0}
    assert points(SENT * 3, "--count-copies") == {"Ann": 3, "Bob": 0}
    assert tables_of(SENT * 3, tmp_path).standings[1][1:3] == ["Ann", "1"]
    run("replay", "--count-copies", "-o", tmp_path / "a.html", stdin=SENT * 3)
    assert "Counted again" in (tmp_path / "a.html").read_text()


@pytest.mark.parametrize("dates", [("3 May 2026", "10 May 2026"), ("3 May", "10 May")])
def test_a_date_in_a_title_shows_a_second_game(dates):
    sheets = "".join(f"Pente, {date}\nWhite: Ann\nBlack: Bob\n{WIN}\n\n" for date in dates)
    assert (unique_count(sheets), points(sheets)["Ann"]) == (2, 2)


@pytest.mark.parametrize(
    ("first", "second", "games"),
    [
        ("Date: 7 May", "Date: 7 May 2026", 1),
        ("Date: 07/05/2026", "Date: May 7, 2026", 1),
        ("Date: 07/05/2026", "Date: 7 May 2025", 2),
        ("Round: 1", "Round: 1st", 1),
        ("Round: 1 of 5", "Round: 1 ; late", 1),
        ("From: Ann\nDate: Thu, 7 May 2026 21:14:00 +0100", "From: Bob\nDate: 8 May 2026 09:00", 1),
        ("From: Ann\nSent: 7 May 2026 21:14", "From: Bob\nSent: 8 May 2026 09:00", 1),
        ("Game 1", "Game 2", 2),
        ("Club night, week 1", "Club night, week 2", 2),
    ],
)
def test_what_a_sheet_says_of_when_it_was_played(first, second, games):
    sheets = "".join(f"{top}\nWhite: Ann\nBlack: Bob\n{WIN} 1-0\n\n" for top in (first, second))
    assert points(sheets)["Ann"] == games
    assert points(run("convert", "--to", "stones", stdin=sheets).stdout)["Ann"] == games


def test_a_forfeit_of_one_day_scores_once():
    assert points(game("Ann", "Bob", "1-0", Date="2026-05-07") * 2)["Ann"] == 1


@pytest.mark.parametrize(
    ("sheet", "code"),
    [
        ("Red: bye\nBlue: Ann\n1-0", "wrong-result"),
        ("Red: Ann\nBlue: Bob\nNeither player turned up", "ignored-text"),
        ("Round: 9\nAnn has a bye", "wrong-result"),
    ],
)
def test_a_game_that_was_not_played_is_refused_if_its_points_are_unclear(sheet, code):
    [stats] = lines_of_json("stats", stdin=sheet)
    assert stats["problems"] == {code: 1}


def test_a_bye_and_forfeits_score_but_have_no_first_player():
    sheets = "Red: Ann\nBlue: BYE\n1-0\n\n" + game("bye", "Cy", "0-1", Termination="bye")
    sheets += game("Ann", "Bob", "1-0", Termination="forfeit")
    sheets += game("Bob", "Cy", "0-0", Termination="forfeit")
    assert points(sheets) == {"Ann": 2, "Cy": 1, "Bob": 0}
    [stats] = lines_of_json("stats", "--standings", stdin=sheets)
    assert (stats["first_player"]["games"], stats["without_turns"]) == (0, 4)
    assert [(row["losses"], row["as_first"]["games"]) for row in stats["standings"]] == [
        (0, 0),
        (1, 0),
        (2, 0),
    ]
    assert "No points yet" not in run("stats", "--crosstable", stdin=sheets).stdout


def test_games_that_score_for_nobody_are_named_with_the_cause():
    games = game("Ann", "Bob", "K10 K10") + game("Ann", "Bob", "K10 *") + game("?", "?") * 12
    told = run("stats", "--standings", "--count-copies", stdin=games).stderr
    for cause in (
        "4: scores for nobody: it is invalid (occupied)",
        "6: scores for nobody: it has no",
    ):
        assert f"-:{cause}" in told
    assert (told.count("it names no player"), "Likewise for 2 more games" in told) == (10, True)


def unique_count(*games):
    return int(run("find", "--unique", "--count", stdin="".join(games)).stdout)


def test_a_record_with_no_round_is_a_copy_of_only_one_round():
    bare, first, fifth = (game("Ann", "Bob", Round=number) for number in "?15")
    assert unique_count(bare, first, fifth, fifth, first, bare) == 2


def test_a_forfeit_is_a_copy_only_in_the_same_round_and_an_invalid_game_never():
    assert unique_count(*[game("Ann", "Bob", "1-0")] * 2) == 2
    assert unique_count(*[game("Ann", "Bob", "1-0", Round=number) for number in "112"]) == 2
    assert unique_count(*[game("Ann", "Bob", "K10 K10")] * 2) == 2


def test_a_round_stays_valid_when_the_one_before_was_a_copy():
    match = (SAMPLES / "three-question.txt").read_text()
    lines = match.splitlines(keepends=True)
    first_round = "".join(lines[: verdicts(match)[1]["line"] - 1])
    found = run("find", "--unique", stdin=first_round + game("Cy", "Di") + match).stdout
    assert [verdict["valid"] for verdict in verdicts(found)] == [True] * 4


def test_unique_holds_for_next_turns_and_for_a_folder(tmp_path):
    games = SENT * 3 + game("Cy", "Di")
    [table] = lines_of_json("find", "--unique", "--next", stdin=games)
    assert table["games"] == 2
    run("find", "--unique", "--output", tmp_path, stdin=games)
    assert sorted(path.stem[-4:] for path in tmp_path.iterdir()) == ["0001", "0004"]


@pytest.mark.parametrize(
    "other",
    ["Lee, Ann", "A. Lee", "Ann Le", "Ánn Lee", "Lee Ann", "Lee, A.", "Ann B. Lee", "AnnLee"],
)
def test_a_name_that_is_probably_another(other):
    games = event(("Ann Lee", "Bob", "1-0"), ("Ann Lee", "Cy", "1-0"), (other, "Bob", "1-0"))
    assert f"--alias '{other}=Ann Lee'" in run("stats", "--standings", stdin=games).stderr
    assert run("stats", "--standings", stdin=games + game(other, "Ann Lee")).stderr == ""


def test_names_that_are_probably_not():
    names = ["player066", "player067", "player06", "computer a", "computer b", "jan smith"]
    assert not similar_pairs([*names, "dan smith", "ann lee", "amy lee", "ana", "anna", "ann"])


@pytest.mark.parametrize("name", ["O'Neil $(x) `y`", "-a=b c", "Ann \x1b[2J"])
def test_the_suggested_alias_can_be_pasted(name):
    games = event((f"{name} Lee", "Bob", "1-0"), (f"Lee, {name}", "Bob", "1-0"))
    warning = run("stats", "--standings", stdin=games).stderr
    assert "\x1b" not in warning
    assert len(crosstable(games, *shlex.split(warning.partition(" add ")[2]))) == 2


def test_similar_names_take_time_in_step_with_their_number():
    def seconds(count):
        chance = random.Random(count)
        names = {f"a {''.join(chance.choices(string.ascii_lowercase, k=5))}" for _ in range(count)}
        names |= {f"a{name[2:]} lee" for name in names}
        start = time.process_time()
        similar_pairs(names)
        return time.process_time() - start

    assert seconds(20_000) < 40 * seconds(2_000)


def test_aliases_join_in_a_chain_wherever_names_count():
    games = event(("Lee, Ann", "Bob", "1-0"), ("A. Lee", "Bob", "1-0"), ("Ann Lee", "Bob", "1-0"))
    aliases = "--alias", "a. lee=Lee, Ann", "--alias", "Lee, Ann=Ann Lee", "--alias", "Bbo=Bob"
    assert crosstable(games, *aliases)[0][:3] == (1, "Ann Lee", 3)
    assert '"Bbo", from --alias' in run("stats", "--standings", *aliases, stdin=games).stderr
    for name in ("Ann Lee", "A. *"):
        assert run("find", "--count", "--player", name, *aliases, stdin=games).stdout == "3\n"


@pytest.mark.parametrize("text", ["Ann", "Ann=", "?=Ann", "a=b=c"])
def test_an_alias_needs_two_names(text):
    assert run("stats", "--alias", text, stdin=WIN).exit_code == 2


COMMANDS = [
    ["stats", "--crosstable", "--standings", "--event", "*open", "--format", "json"],
    ["find", "--unique", "--round", "3", "--round", "1"],
]


@pytest.mark.parametrize("command", COMMANDS)
def test_both_routes_agree(command, monkeypatch):
    games = (SEASON + SENT + ROUND_ROBIN) * 3
    judged = fully_judged(monkeypatch)
    fast = run(*command, stdin=games).output
    assert len(judged) < 10
    switch_off_fast_path(monkeypatch)
    assert run(*command, stdin=games).output == fast


@pytest.mark.parametrize("command", COMMANDS)
def test_two_processes_agree_with_one(command, tmp_path):
    for number in range(300):  # more than one task holds
        (tmp_path / f"{number}.txt").write_text(SEASON + SENT.replace("Bob", f"Bob {number % 7}"))
    one, two = (run_process(*command, tmp_path, "--jobs", jobs) for jobs in (1, 2))
    assert b"a copy of" in one.stderr
    assert (one.stdout, one.stderr) == (two.stdout, two.stderr)


CUP = {"Event": "Cup", "Round": 1}


@pytest.mark.parametrize(
    ("first", "second", "is_disputed"),
    [
        (CUP, CUP, True),
        (CUP, {"Event": "CUP", "Round": "01", "Date": "2026-05-03"}, True),
        (CUP, {"Round": 1}, True),
        ({"Round": 1}, CUP, True),
        ({"Round": 1}, {"Round": 1}, True),
        (CUP, CUP | {"Round": 2}, False),
        (CUP | {"Date": "3 May"}, CUP | {"Date": "10 May"}, False),
        (CUP | {"Round": 1.1}, CUP | {"Round": 1.2}, False),
        (CUP, CUP | {"Event": "League"}, False),
        ({"Event": "Cup"}, {"Event": "Cup"}, False),
        ({"Round": 1, "Date": "2026-05-03"}, {"Round": 1, "Date": "2026-05-10"}, False),
    ],
)
@pytest.mark.parametrize("flags", [(), ("--count-copies",)])
def test_two_games_for_one_pairing_score_nothing(tmp_path, first, second, is_disputed, flags):
    sheet = game("Ann", "Bob", "K10 1-0", **first)
    games = (
        sheet * 2 + game("Bob", "Ann", **CUP) + game("Ann", "Bob", "K10 L9 0-1", **second) + sheet
    )
    expected = {"Bob": 1, "Ann": 0} if is_disputed else {"Bob": 2, "Ann": 3 if flags else 1}
    assert points(games, *flags) == expected
    for command in ("stats", "--standings"), ("replay", "-o", tmp_path / "a.html"):
        result = run(*command, *flags, stdin=games)
        assert result.exit_code == is_disputed
        assert ("-:1: scores for nobody: -:" in result.stderr) == is_disputed


def test_the_rounds_of_two_matches_are_no_dispute(tmp_path):
    for seed in (1, 2):
        run("match", 1, 2, "--games", 2, "--seed", seed, "-o", tmp_path / "engines")
    for number, turn in enumerate(["K10", "K11"]):
        text = game("Ann", "Bob", f"{turn} 1-0", Match="Three Question", Round=1)
        (tmp_path / f"{number}").write_text(text)
    [stats] = lines_of_json("stats", "--standings", tmp_path)
    assert sum(row["points"] for row in stats["standings"]) == 6
