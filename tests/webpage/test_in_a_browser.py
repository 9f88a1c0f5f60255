import json
import random

import pytest

import stonecli
from stonecli.rules.variants import GAMES

from support import SAMPLES, run
from support.browser import start_browser

PHONE = (360, 640)
HOSTILE = [
    "</script><script>document.title=1</script>",
    "<img src=x onerror=alert(1)>",
    "<!--&amp;",
]


@pytest.fixture(scope="module")
def running_browser():
    browser = start_browser()
    yield browser
    browser.driver.quit()


@pytest.fixture
def browser(running_browser):
    yield running_browser
    assert running_browser.errors() == []


@pytest.fixture
def page_of(tmp_path):
    def page_of(source, *options):
        if isinstance(source, str):
            (tmp_path / "games.txt").write_text(source, encoding="utf-8")
            source = tmp_path / "games.txt"
        assert run("replay", source, "--output", tmp_path / "page.html", *options).exit_code < 2
        return tmp_path / "page.html"

    return page_of


def named(game):
    return {game.rules.spell(point): owner for point, owner in game.stones().items()}


def random_game(name, **options):
    """A crowded game, so that it has captures, poofs and replacements."""
    chance, game = random.Random(name), stonecli.new_game(name, size=7, **options)
    while not game.outcome and len(game.history) < 30:
        legal = list(game.legal_turns())
        whole = [turn for turn in legal if len(turn.points) == game.stones_left or turn.replaces]
        game.play(chance.choice(chance.choice([whole, [t for t in whole if t.replaces] or whole])))
    return game


def assert_every_turn_agrees(browser, game):
    game, boards = game.copy(), []
    while game.history:
        boards.append(named(game))
        game.undo()
    for expected in [named(game), *reversed(boards)]:
        assert browser.stones() == expected
        browser.press("ARROW_RIGHT")


def test_a_game_of_each_kind_has_the_referees_stones_at_every_turn(browser, page_of):
    games = [random_game(name) for name in GAMES]
    games.append(random_game("five-stones", players=6))
    games.append(random_game("pente", position="White: A1; Black: B1 C1; to move: Black"))
    games.append(poof := stonecli.new_game("poof"))
    for text in ["B1", "A1", "K10", "D1", "C1"]:
        poof.play(text)
    assert poof.captured == (0, 2)
    browser.open(page_of("\n".join(map(stonecli.write, games))), "#game-1")
    for number, game in enumerate(games, 1):
        browser.wait_for(game.rules.title, "#about")
        assert browser.find("#link").get_attribute("href").endswith(f"#game-{number}-turn-0")
        assert_every_turn_agrees(browser, game)
        if number < len(games):
            browser.find("#next-game").click()
            browser.wait_for("The start", "#status")


def test_the_samples_end_as_the_referee_says(browser, page_of):
    page = page_of(SAMPLES)
    browser.open(page)
    for number, record in enumerate(stonecli.read_file(SAMPLES), 1):
        game = stonecli.judge(record).game
        browser.open(page, f"#game-{number}-turn-{len(record.turns)}")
        assert browser.stones() == named(game)
        marked = {point for point, name in browser.pieces() if name == "line"}
        assert marked == set(map(game.rules.spell, game.winning_line()))


def test_columns_with_i_keep_their_letters(browser, page_of):
    browser.open(page_of('[Game "Gomoku"][Columns "with-i"]\n1. I10 J10'), "#game-1-turn-2")
    assert browser.pieces() == [("I10", "stone-1"), ("J10", "last-2")]


def test_buttons_keys_autoplay_and_the_link_to_a_turn(browser, page_of):
    page = page_of(SAMPLES / "dragon-stones-captures.txt", "--speed", 50, "--turn", 9)
    browser.open(page)
    assert "Turn 9: Ana (White) played G8, capturing H9 and J10" in browser.text("#status")
    assert "1 of 5 pairs" in browser.text("#players li")
    assert {("H9", "taken"), ("G8", "last-1")} <= set(browser.pieces())
    browser.find("#back").click()
    assert "0 of 5 pairs" in browser.text("#players li")
    browser.press("HOME", "ARROW_RIGHT", "ARROW_RIGHT", "ARROW_LEFT")
    browser.wait_until(lambda: browser.driver.current_url.endswith("#game-1-turn-1"))
    browser.find_all("#moves button")[4].click()
    link = browser.find("#link").get_attribute("href")
    browser.find("#play").click()
    browser.wait_for("Ana (White) wins by captures.")
    browser.wait_for("Play", "#play")
    browser.open(page, "#" + link.partition("#")[2])
    assert browser.text("#status").startswith("Turn 5:")


def test_variations_are_listed_entered_left_and_linked(browser, page_of):
    moves = "1. K10 L10 {dull} ({or} 1... A1 (1... B1) 2. A2 K10) (1... T1) 2. M10"
    page = page_of(f'[Game "Pente"]\n{moves}')
    browser.open(page, "#game-1-turn-2")
    assert browser.text("#moves").split() == (
        ["1", "K102", "L10dull", "or2", "A13", "A24", "K10", "2", "B1", "2", "T1", "3", "M10"]
    )
    visited = []
    for key in ["DOWN", "RIGHT", "RIGHT", "UP", "DOWN", "DOWN", "DOWN", "UP", "RIGHT"]:
        browser.press(f"ARROW_{key}")
        visited.append(" ".join(sorted(browser.stones())))
        if len(visited) == 3:
            assert "Illegal: K10 has held a White stone" in browser.text("#status")
            fragment = "#" + browser.find("#link").get_attribute("href").partition("#")[2]
    assert visited == [
        *("A1 K10", "A1 A2 K10", "A1 A2 K10", "K10 L10"),
        *("A1 K10", "B1 K10", "K10 T1", "K10 L10", "K10 L10 M10"),
    ]
    browser.open(page, fragment)
    assert "Turn 4, in a variation" in browser.text("#status")


def test_variations_may_nest_deeply(browser, page_of):
    browser.open(page_of(f'[Game "Pente"]\n1. K10 {"(1. K9 " * 3000}{")" * 3000} *'))
    browser.find("#moves div:last-child button").click()
    assert browser.stones() == {"K9": 1}


def test_a_match_shows_its_questions_and_keeps_no_score(browser, page_of):
    browser.open(page_of(SAMPLES / "three-question.txt"))
    assert "Standings" not in browser.text()
    browser.find(".games a").click()
    browser.wait_for("The start")
    browser.press("END")
    assert "Ana asked: Who finished" in browser.text("#status")
    assert "Ben answered: I did" in browser.text("#status")


def test_an_invalid_game_shows_its_fault(browser, page_of):
    page = page_of('[Game "Pente"]\n1. K10 L10 2. K10 (2. A1) *\n\n[Game "Chequers"]\n1. K10 *')
    browser.open(page, "#game-1")
    assert "has a fault" in browser.text("#status")
    browser.press("END")
    assert "Invalid (occupied): turn 3" in browser.text("#status")
    assert ("K10", "marked") in browser.pieces()
    browser.press("ARROW_DOWN")
    assert "A1" in browser.stones()
    browser.find("#next-game").click()
    browser.wait_for("Invalid (unknown-game)", "#status")
    browser.press("ARROW_RIGHT", "END", "SPACE")
    assert not browser.find("#board").is_displayed()


@pytest.mark.parametrize("scripts", [True, False])
def test_what_people_wrote_stays_text(browser, page_of, scripts):
    script, image, opener = HOSTILE
    tags = {"Event": script, "Round": image, "Player1": script, "Player2": image, "Date": opener}
    head = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    record = f'[Game "Pente"]\n{head}1. K10 {{{" ".join(HOSTILE)}}} (1. A1 {{{image}}}) 1-0\n\n'
    page = page_of(record * 2)
    browser.open(page, scripts=scripts)
    assert (browser.driver.title, browser.text("h1")) == (script, script)
    assert image in browser.text("#standings")
    browser.open(page, "#game-2-turn-1" if scripts else "", scripts=scripts)
    assert " ".join(HOSTILE) in browser.text()
    assert (len(browser.find_all("script")), browser.find_all("img")) == (2, [])


def club(players=6):
    long = "Longname" * 6
    return "\n".join(
        f'[Game "Pente"][Round "{red + blue}"][White "Zoë {red}"][Black "{long} {blue}"]\n'
        f"1. K10 A{blue} 2. B{red} 1-0\n"
        for red in range(1, players + 1)
        for blue in range(1, players + 1)
    )


def test_the_list_is_searched_and_back_returns_to_it(browser, page_of):
    browser.open(page_of(club()))
    assert len(browser.find_all("#crosstable tbody tr")) == 12
    for words, found in [("ZOE", ""), ("round 2", "1 of 36"), ("round 12 zoe", "1 of 36")]:
        browser.find("#search").clear()
        browser.find("#search").send_keys(words)
        assert browser.text("#found") == found
    browser.press("TAB", "ENTER")
    browser.wait_for("round 12", "#about")
    assert browser.driver.switch_to.active_element.tag_name == "h1"
    browser.driver.back()
    browser.wait_for("1 of 36")
    assert browser.driver.switch_to.active_element.get_attribute("href").endswith("#game-36")


@pytest.mark.parametrize("fragment", ["", "#game-1-turn-3"])
def test_it_fits_a_phone_follows_the_theme_and_asks_the_network_for_nothing(
    browser, page_of, fragment
):
    page, papers = page_of(club()), []
    for dark in (False, True):
        browser.open(page, fragment, PHONE, dark)
        papers.append(browser.find("body").value_of_css_property("background-color"))
    assert papers == ["rgba(250, 247, 240, 1)", "rgba(23, 25, 29, 1)"]
    assert browser.driver.execute_script("return document.documentElement.scrollWidth") <= PHONE[0]
    if fragment:
        forward = browser.find("#forward").rect
        assert forward["y"] + forward["height"] <= PHONE[1]
    events = [
        json.loads(each["message"])["message"] for each in browser.driver.get_log("performance")
    ]
    requests = [each["params"] for each in events if each["method"] == "Network.requestWillBeSent"]
    assert {each["request"]["url"] for each in requests} - {"data:,"} == {page.as_uri()}


def test_a_screen_reader_is_told_of_every_control_and_stone(browser, page_of):
    browser.open(page_of(SAMPLES / "five-stones-line.txt"), "#game-1-turn-1")
    controls = [each for each in browser.find_all("#viewer :is(a, button)") if each.is_displayed()]
    assert all(any(map(str.isalpha, each.accessible_name)) for each in controls)
    assert (browser.find("#status").aria_role, len(controls)) == ("status", 15)
    assert browser.find("#moves [aria-current]").text == "1 c3+d3"
    browser.find("summary").click()
    assert browser.text("#stones") == "Ana (Red): c3, d3\nBen (Blue): none"


def test_without_scripts_each_game_still_has_its_last_position_and_turns(browser, page_of):
    page = page_of(SAMPLES)
    browser.open(page, scripts=False)
    assert all(each.is_displayed() for each in browser.find_all("article, #standings"))
    assert not browser.find("#search").is_displayed()
    assert "wins by captures" in browser.text("#game-1")
    browser.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})
    first = next(iter(stonecli.read_file(SAMPLES)))
    assert browser.stones("#game-1 svg") == named(stonecli.judge(first).game)


def test_a_name_in_the_standings_finds_that_persons_games_under_every_spelling(browser, page_of):
    pairs = [("Ann Lee", "محمد علي", "1-0"), ("محمد علي", "Tom", "draw"), ("Tom", "A. Lee", "0-1")]
    text = "".join(f'[White "{a}"][Black "{b}"][Result "{r}"] 1. K10\n\n' for a, b, r in pairs)
    browser.open(page_of(text, "--alias", "A. Lee=Ann Lee"))
    white, black = (name.rect["x"] for name in browser.find_all(".games li:nth-child(2) bdi"))
    assert white < black
    browser.find("#standings tbody a").click()
    assert browser.text("#found") == "2 of 3"
    browser.find("#search").clear()
    browser.find("#search").send_keys("draw")
    assert browser.text("#found") == "1 of 3"
