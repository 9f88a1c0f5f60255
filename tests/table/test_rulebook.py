import doctest
import re

import pytest

from stonecli.rules.turns import Point
from stonecli.rules.variants import DRAGON_STONES, FIVE_STONES, GAMES
from stonecli.table.rulebook import diagrams as diagrams_module
from stonecli.table.rulebook import pages as rulebook
from stonecli.table.rulebook.topics import summary, topics

from support import run

every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
UNKNOWN_GAMES = [
    DRAGON_STONES._replace(id="six", title="Six", line=6, longest_capture=4, capture_goal=21),
    DRAGON_STONES._replace(id="odd", title="Odd", exact_line=True, boat=True, arms=True),
    FIVE_STONES._replace(id="seven", title="Seven", line=7, width=9, height=8),
]


def diagrams(rules, heading):
    return next((topic.diagrams for topic in topics(rules) if topic.heading == heading), None)


def names(points):
    return {str(point) for point in points}


def prose(rules):
    return " ".join(" ".join(rulebook.game_page(rules)).split())


def test_the_list_names_every_game_and_tells_them_apart():
    listed = [line.split()[0] for line in run("rules").stdout.split("\n\n")[0].splitlines()]
    assert sorted(listed) == sorted([*GAMES, "three-question"])
    assert len({summary(rules) for rules in GAMES.values()}) == len(GAMES)


def test_the_list_explains_each_term_that_it_uses():
    listed, terms, _ = run("rules").stdout.split("\n\n")
    features = {feature for rules in GAMES.values() for feature in summary(rules).split(", ")}
    jargon = {feature for feature in features if " " not in feature} | {"capture"}
    assert {line.split()[0] for line in terms.splitlines()} == jargon
    assert max(map(len, f"{listed}\n{terms}".splitlines())) < 80


@every_game
def test_a_page_explains_the_terms_of_its_game(rules):
    optional_box = rules.has_tournament_rule and not rules.arms
    expected = {
        "An open four is four in a row": rules.turn_stones == 1,
        "Under the tournament rule, the third stone must": optional_box,
        "along the arms: straight": rules.arms,
        f"opens with a {rules.swap}. One person": bool(rules.swap),
    }
    assert {words: words in prose(rules) for words in expected} == expected


@pytest.mark.parametrize("name", [*GAMES, "three-question"])
def test_each_page_is_ascii_and_fits_80_columns(name):
    result = run("rules", name)
    assert result.exit_code == 0
    assert f"({name})" in result.stdout.splitlines()[0]
    assert result.stdout.isascii()
    assert max(map(len, result.stdout.splitlines())) < 80


def test_names_are_forgiven_and_a_wrong_one_gets_advice():
    assert run("rules", "Keryo-Pente").stdout == run("rules", "keryo").stdout
    assert "one question" in run("rules", "Three Question").stdout
    wrong = run("rules", "dragon-stone")
    assert (wrong.exit_code, "did you mean dragon-stones?" in wrong.stderr) == (2, True)


def test_five_stones_is_credited():
    assert "Jeffrey A. Mills (2002). This program is unofficial" in prose(FIVE_STONES)


@pytest.mark.parametrize("rules", [*GAMES.values(), *UNKNOWN_GAMES], ids=lambda rules: rules.id)
def test_the_rules_bear_out_every_caption(rules):
    won, *overline = diagrams(rules, "Winning with a row")
    assert (won.outcome, len(won.scene.line)) == ((1, "line"), rules.line)
    assert [diagram.outcome for diagram in overline] == [None] * rules.exact_line

    if rules.longest_capture:
        before, after = diagrams(rules, "Captures")
        assert len(after.scene.captured) == rules.longest_capture + 2
        assert {before.scene.stones[point] for point in after.scene.captured} == {2}
        assert names(after.scene.last) == {"A1"}
        moved_in = diagrams(rules, "Poof" if rules.poof else "Moving in")[-1]
        assert names(moved_in.scene.captured) == ({"C2", "D2"} if rules.poof else set())
    if rules.boat:
        exposed, broken = diagrams(rules, "Boat")
        assert all(exposed.scene.stones[Point(column, 1)] == 1 for column in range(rules.line))
        assert (exposed.outcome, broken.outcome) == (None, None)
        assert names(broken.scene.captured) == {"C2", "C3"}
    if rules.stalemate:
        outcomes = [diagram.outcome for diagram in diagrams(rules, "Stalemate")]
        assert outcomes == [None, None, (2, "stalemate")]


@every_game
def test_a_page_has_only_the_topics_of_its_game(rules):
    headings = {topic.heading for topic in topics(rules)}
    expected = {
        "Captures": rules.longest_capture > 0,
        "Poof": rules.poof,
        "Boat": rules.boat,
        "Stalemate": rules.replacing,
        "More players": len(rules.colours) > 2,
    }
    assert {heading: heading in headings for heading in expected} == expected
    assert ("People change seats" in prose(rules)) == bool(rules.swap)


def test_the_opening_diagrams_show_the_box_and_the_arms():
    box = {f"{column}{row}" for column in "HJKLM" for row in range(8, 13)}
    arms = {"F10", "G10", "N10", "O10", "K6", "K7", "K13", "K14"}
    for game, closed in (("pente", box), ("g-pente", box | arms)):
        (diagram,) = diagrams(GAMES[game], "The opening")
        assert names(diagram.scene.captured) == closed
        assert "".join(diagram.lines()).count("*") == len(closed) - 2
    assert diagrams(DRAGON_STONES, "The opening") == ()


def test_a_diagram_shows_its_corner_and_nothing_else():
    assert diagrams(DRAGON_STONES, "Captures")[1].lines() == [
        " 4  O  .  .  . ",
        " 3  *  .  .  . ",
        " 2  *  .  .  . ",
        " 1 (O) *  *  O ",
        "    A  B  C  D ",
    ]


def test_a_new_declaration_is_explained_in_its_own_terms():
    six, _, seven = map(prose, UNKNOWN_GAMES)
    assert "six stones in an unbroken row" in six
    assert "exactly two or three or four enemy stones" in six
    assert "Capturing 21 stones wins" in six
    assert "cells of a 9x8 board" in seven


@every_game
def test_colour_and_a_narrow_window_keep_the_text(rules):
    coloured = [re.sub(r"\x1b\[[\d;]+m", "", line) for line in rulebook.game_page(rules, True)]
    assert coloured == rulebook.game_page(rules)
    assert max(map(len, rulebook.game_page(rules, width=40))) <= 40


def test_the_smallest_board_with_a_box_is_explained():
    assert "from D4" in prose(GAMES["pente"]._replace(width=7, height=6))


def test_the_example_in_the_docstring_holds():
    results = doctest.testmod(diagrams_module)
    assert (results.failed, results.attempted > 0) == (0, True)
