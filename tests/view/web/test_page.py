"""The web page, in a real browser."""

from pathlib import Path

import pytest

import code9cli as c9
from code9cli.learn.exercises import built_in_puzzles
from code9cli.view.web.page import homework_html
from support import played
from support.collections import HOSTILE, game, text_of
from support.served import eventually
from support.web_page import CARDS_IN_SIGHT, PHONE, shown_ply, shows, tap_move

REVIEWED = """[Order "D C"] [Diamonds "Ana"] [Clubs "Budi"] [Seed "42"]
{[%review test 1] [%accuracy D:71 C:90] [%eval D:55 C:45]}
1. 9Dx3C {[%eval D:54 C:46]} 9CxAS {[%eval D:60 C:40] [%mark ?!] [%best 9Cx9X]}
2. 9Dx5H {[%eval D:62 C:38]} 9Cx4S {[%eval D:61 C:39]}
3. 9Dx5C {[%eval D:20 C:80] [%mark ??] [%best 9Dx2H 5C-c6] [%why Capturing 5C helps Clubs.] Oops.}
({Or} 3. 9D-d6 4C-e3 (3... 9C-e2)) 4C-e3 {[%eval D:18 C:82]} *
"""
OPENING = c9.deal("42").play("9Dx3C", "9CxAS", "9Dx5H", "9Cx4S")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return page.inner_text("#said")


@pytest.mark.parametrize("players", [2, 4])
def test_the_cards_lie_where_the_rules_put_them_at_every_ply(open_page, players):
    record = played(3, players)
    page, positions = open_page(c9.dumps(record)), list(record.positions())
    every_ply = f"""(plies) => Array.from({{ length: plies }}, () => {{
      const cards = ({CARDS_IN_SIGHT})("#board");
      document.querySelector("[data-action=forward]").click();
      return cards;
    }})"""
    assert page.evaluate(every_ply, len(positions)) == [position.cards for position in positions]
    assert "wins" in press(page, "ArrowRight")
    assert page.locator(".race").filter(has_text="Winner").locator(".chip.waiting, .chip.next").count() == 0
    for keys, ply in [(["ArrowLeft"], -2), (["Home", "ArrowLeft"], 0), (["End"], -1)]:
        press(page, *keys)
        assert shows(page, positions[ply])


def test_buttons_the_move_list_and_the_chart_lead_to_their_plies(open_page):
    page = open_page(REVIEWED)
    names = {"Next move": 1, "Last position": 6, "Previous move": 5, "First position": 0, "Next mistake": 2}
    for name, ply in (names | {"2. 9Dx5H": 3, "Blunders by Ana: 1": 5}).items():
        page.get_by_role("button", name=name).click()
        assert shown_ply(page) == ply
    assert page.text_content("[aria-current]") == "9Dx5C??"
    page.get_by_role("slider").click()
    assert page.get_by_role("slider").get_attribute("aria-valuetext") == "2. 9Dx5H, Ana 62%, Budi 38%"


def test_the_review_and_its_better_lines(open_page):
    page = open_page(REVIEWED)
    findings = page.text_content("#findings")
    assert all(
        part in findings for part in ("71%", "90%", "gave 55% to Ana, 45% to Budi", "Ana from 61% to 20%")
    )
    assert "Dubious" in press(page, "m")
    assert page.inner_text("#choices") == "", "a better line that is not legal is left out"
    assert "Oops." in press(page, "m")
    assert "Blunder Capturing 5C helps Clubs. Chances for Ana fall from 61% to 20%." in page.text_content(
        "#said"
    )
    page.get_by_role("button", name="Better:").click()
    assert "Better line" in press(page, "ArrowRight")
    assert shows(page, OPENING.play("9Dx2H", "5C-c6").position)
    assert "Round 1 of 3, ply " in press(page, "ArrowUp", "Shift+M")


def test_keys_go_into_and_out_of_nested_variations(open_page):
    page = open_page(REVIEWED, "#ply=5")
    assert "Or" in press(page, "ArrowDown", "ArrowDown")
    press(page, "ArrowRight", "ArrowDown")
    assert shows(page, OPENING.play("9D-d6", "9C-e2").position)
    assert "Oops." in press(page, "ArrowUp", "ArrowUp")


def test_the_chooser_and_the_address_pick_a_game(open_page):
    study = c9.loads(
        '[Position "HS:9H8S......../9D........../......2C..../....3CAH4C../......5C..../..........9S"] *'
    )
    records = [played(1), played(2, players=3), study]
    page = open_page(text_of(records), "#game=2&ply=7")
    assert shows(page, list(records[1].positions())[7])
    page.get_by_role("combobox").select_option(index=2)
    assert shows(page, records[2].start)
    press(page, "p", "p", "p", "ArrowRight")
    page.wait_for_url("**#game=1&ply=1")
    assert shows(page, list(records[0].positions())[1])


def test_moves_slide_and_autoplay_stops_at_the_end(open_page):
    page = open_page(c9.dumps(OPENING), reduced_motion="no-preference")
    slides = """() => {
      document.querySelector("[data-action=forward]").click();
      const card = document.querySelector('[data-card="9D"]');
      return card.getAnimations().map((each) => each.transitionProperty);
    }"""
    assert page.evaluate(slides) == ["transform"]
    page.clock.install()
    press(page, "Space")
    page.clock.run_for(10_000)
    assert shown_ply(page) == 4
    assert page.get_by_role("button", name="Autoplay", pressed=False).count() == 1


def test_hostile_text_stays_text_and_the_record_can_be_saved(open_page):
    record = game(*HOSTILE, Event=HOSTILE[0], Date=HOSTILE[1], constructor=HOSTILE[2])
    record = record.play(record.start.legal_moves()[0]).annotate(1, comment=" ".join(HOSTILE))
    for text in (c9.dumps(record), c9.dumps(record) * 2):
        page = open_page(text, "#ply=1", **PHONE)
        assert HOSTILE[0] in page.text_content("#title")
        assert HOSTILE[0] in page.inner_text("#said .comment")
        assert "\u202e" not in page.inner_text("body")
        assert page.evaluate("[window.hacked, document.images.length]") == [None, 0]
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    page.get_by_text("About this game").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the record").click()
    assert Path(download.value.path()).read_bytes() == c9.dumps(record).encode()


def test_on_a_dark_phone_the_table_and_buttons_are_in_reach(open_page):
    page = open_page(REVIEWED, color_scheme="dark", **PHONE)
    page.get_by_role("button", name="3... 4C-e3").first.tap()
    for selector in ("#board", "#controls"):
        box = page.locator(selector).bounding_box()
        assert -1 < box["y"] < box["y"] + box["height"] < 641
    page.dispatch_event("#board", "pointerdown", {"clientX": 50, "pointerType": "touch"})
    page.dispatch_event("#board", "pointerup", {"clientX": 200, "pointerType": "touch"})
    assert shows(page, OPENING.play("9D-d6").position)
    assert (
        max(page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/g).map(Number)")) < 50
    )


def test_a_screen_reader_gets_the_grid(open_page):
    page = open_page(REVIEWED, "#ply=1")
    cells = page.get_by_role("grid", name="The grid").get_by_role("gridcell").get_by_role("button")
    labels = [cell.get_attribute("aria-label") for cell in cells.all()[3:6]]
    assert labels == ["9 of diamonds, d6", "empty, e6", "3 of diamonds, f6"]


def test_with_no_scripts_or_no_games_the_page_still_says_something(open_page):
    page = open_page(REVIEWED, java_script_enabled=False)
    assert page.get_by_role("img", name="The last position").bounding_box()["height"] > 500
    assert "no games" in open_page("").inner_text("body")


def test_a_move_can_be_tried_and_taken_back(open_page):
    record = c9.deal("42").play("9Dx3C")
    page, tried = open_page(c9.dumps(record), **PHONE), record.start.legal_moves()[0]
    tap_move(page, record.start, tried)
    eventually(lambda: shows(page, record.start.play(tried)))
    page.get_by_role("button", name="Back to the game").tap()
    eventually(lambda: shows(page, record.position))


def test_a_control_character_in_a_title_is_spelt_out():
    page = "".join(homework_html(built_in_puzzles()[:1], title="Ana\x1b[2J"))
    assert "\x1b" not in page and "<title>Ana\\u{1B}[2J" in page


def test_a_clubs_game_names_its_table_in_the_pages_language_and_no_files(open_page, monkeypatch):
    monkeypatch.setenv("CODE9_LANG", "id")
    game = OPENING.with_tags(Round="2", Table="1", NextGame="next.c9n", PreviousGame="last.c9n")
    tags = open_page(c9.dumps(game)).locator("#tags").text_content()
    assert "Meja" in tags and "Table" not in tags and ".c9n" not in tags
