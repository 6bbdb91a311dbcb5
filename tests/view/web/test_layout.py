"""The page on phones and on paper, and its addresses and chooser."""

import re
from pathlib import Path

import pytest

import code9cli as c9
from support import EXAMPLES, played
from support.collections import HOSTILE, game, text_of
from support.web_page import PHONE, is_in_view, shown_ply

STUDY = c9.loads('[Seed "42"] [Order "DC"] 9Dx3C 9CxAS (9Cx4H) (9Cx5S 9Dx5H (7DxAS 9C-e3) 9C-e3) 9Dx5H *')
SEASON = text_of(
    played(number, plies=4).with_tags(Round=str(number), Date=f"2026-07-{number:02}")
    if number != 17
    else game("Maria da Conceição Albuquerque de Vasconcelos", "José", Round="17")
    for number in range(1, 31)
)


@pytest.mark.parametrize("size", [(640, 360), (568, 320), (844, 390), (360, 640), (320, 568)])
def test_a_phone_shows_the_grid_the_buttons_and_whose_turn_it_is(open_page, size):
    page = open_page(text_of([played(1), played(2)]), viewport={"width": size[0], "height": size[1]})
    assert all(is_in_view(page, part) for part in ("#board", "[data-action=forward]", "#status"))
    board, bar = (page.locator(part).bounding_box() for part in ("#board", "#controls"))
    assert board["y"] + board["height"] <= bar["y"] or board["x"] + board["width"] <= bar["x"]
    assert page.inner_text("#status").endswith("to move")
    page.keyboard.press("End")
    assert page.inner_text("#status").endswith("wins")


def test_names_from_right_to_left_are_isolated(open_page):
    page = open_page(text_of([game("علي", "דנה", winner=0)] * 2))
    assert (
        page.locator("option").first.text_content()
        == "1. \u2068علي\u2069 v \u2068דנה\u2069 · \u2068علي\u2069 wins by adjudication"
    )


def test_the_address_keeps_a_place_inside_a_variation(open_page):
    page = open_page(c9.dumps(STUDY), "#ply=2.2")
    for key in ("ArrowRight", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    page.wait_for_url("**#game=1&ply=2.2.3.1.4")
    page.reload()
    assert page.text_content("#position") == str(
        c9.deal("42").play("9Dx3C", "9Cx5S", "7DxAS", "9C-e3").position
    )


def test_keys_step_the_game_that_was_picked_and_back_returns_to_the_one_before(open_page):
    page = open_page(SEASON, "#game=2&ply=3")
    page.get_by_role("combobox").focus()
    page.get_by_role("combobox").select_option(index=4)
    for key, ply in [("End", 4), ("ArrowDown", 4), ("Home", 0)]:
        page.keyboard.press(key)
        assert shown_ply(page) == ply and "Round 5" in page.inner_text("#subtitle")
    page.go_back()
    page.locator("#now[data-ply='3']").wait_for()
    assert "Round 2" in page.inner_text("#subtitle")


@pytest.mark.parametrize(
    ("words", "number"), [("jose", 17), ("vasconcelos", 17), ("round 2", 2), ("2026-07-23", 23)]
)
def test_a_game_is_found_by_player_round_or_date(open_page, words, number):
    page = open_page(SEASON)
    assert "… v José · Round 17" in page.locator("option").nth(16).text_content()
    page.get_by_role("searchbox").fill(words)
    assert page.locator("option:enabled").count() == 1
    page.keyboard.press("Enter")
    assert f"Round {number}" in page.inner_text("#subtitle")


def test_a_long_comment_in_a_variation_can_be_read_to_its_end(open_page):
    record = STUDY.annotate("2.1", comment="Word after word. " * 150 + "The end.")
    page = open_page(c9.dumps(record), "#ply=2.1", viewport={"width": 1366, "height": 768})
    page.evaluate("document.getElementById('said').scrollTop = 1e6")
    comment, panel = (page.locator(part).bounding_box() for part in ("#said .comment", "#now"))
    assert comment["y"] + comment["height"] <= panel["y"] + panel["height"] <= 768


def test_the_help_explains_what_the_page_shows(open_page):
    page = open_page(c9.dumps(STUDY))
    page.keyboard.press("?")
    said = page.inner_text("#help")
    assert all(word in said for word in ("ace is low", "passes", "drawn", "blunder", "Accuracy", "Lead"))


def test_autoplay_at_the_end_of_a_line_starts_it_again(open_page):
    page = open_page(c9.dumps(STUDY), "#ply=2.2.4")
    page.clock.install()
    page.keyboard.press("Space")
    assert "Variation" in page.inner_text("#said") and shown_ply(page) == 2
    for key in ("ArrowUp", "End", "Space"):
        page.keyboard.press(key)
    assert shown_ply(page) == 0


@pytest.mark.parametrize(("address", "said"), [("#game=99", "no game 99"), ("#ply=2.7", "no position 2.7")])
def test_an_address_that_leads_nowhere_says_so(open_page, address, said):
    assert said in open_page(c9.dumps(STUDY), address).inner_text("#notice")


def test_saved_games_get_names_that_differ(open_page):
    page, names = open_page(text_of([game("Ana", "Budi")] * 2)), []
    for key in "pn":
        page.keyboard.press(key)
        names.append(page.get_attribute("#download", "download"))
    assert names == ["Ana-Budi-1.c9n", "Ana-Budi-2.c9n"]


def test_on_paper_it_has_the_deal_the_key_positions_and_every_move(open_page):
    text = Path(EXAMPLES, "games/reviewed.c9n").read_text("utf-8")
    page = open_page(text)
    page.emulate_media(media="print")
    captions = page.locator("figcaption").all_inner_texts()
    assert captions[0].startswith("The deal") and len(captions) > 2 and "wins" in captions[-1]
    assert page.locator("figure").first.locator("td .ink").count() == 36
    assert page.evaluate("moves.scrollHeight <= moves.clientHeight + 1") and not page.is_visible("#controls")


def test_the_lead_is_charted_and_a_reasons_cards_are_picked_out(open_page):
    record = c9.annotate(
        c9.loads('[Position "HS:' + "." * 12 + "/....9H....../" + "." * 36 + '/..........9S"] 9H-c4 *'),
        nodes=200,
    )
    page = open_page(
        c9.dumps(record.annotate(1, values={"why": None, "reason": "closes 9S-e1 9H"})), "#ply=1"
    )
    assert page.locator(".leads polyline").count() == 2
    assert page.locator(".card.named").evaluate_all("all => all.map(card => card.dataset.card)") == [
        "9S",
        "9H",
    ]


def test_the_page_is_ascii(code9):
    assert code9("convert", "--to", "html", stdin=text_of([game(*HOSTILE, Event="José")] * 2)).out.isascii()


def test_a_long_caption_wraps(code9):
    record = game(*(letter * 40 for letter in "ABCD"), loser=0)
    picture = code9("convert", "--to", "svg", stdin=c9.dumps(record)).out
    lines = re.findall(r'font-size="(\d+)" text-anchor="middle" fill="#fff">(.*?)<', picture)
    assert len(lines) > 1 and {size for size, _ in lines} == {"15"} and lines[-1][1].endswith("point")


def found_by(page, words):
    page.get_by_role("searchbox").fill(words)
    return page.locator("select option", has_text="Round").evaluate_all(
        "options => options.map(option => option.text)"
    )


def test_a_search_finds_what_its_words_describe_and_next_game_stays_within_it(open_page):
    games = [c9.deal(str(n), players=["greedy", "random"]).with_tags(Round=str(n)) for n in range(1, 21)]
    games = [game.finish(f"{game.order[n in (4, 16)]}-wins", "resignation") for n, game in enumerate(games)]
    page = open_page("".join(map(c9.dumps, games)))
    assert [len(found_by(page, words)) for words in ("13", "7", "random wins")] == [1, 1, 2]
    page.locator("select").select_option(label=found_by(page, "random wins")[0])
    page.get_by_role("button", name="Next game").click()
    assert "Round 17" in page.locator("select option:checked").inner_text() and page.title() != "Games"


@pytest.mark.parametrize(
    ("options", "parts"),
    [
        ({"viewport": {"width": 1280, "height": 800}}, ["#board", "#moves", "#score header"]),
        ({"viewport": {"width": 1366, "height": 650}}, ["#board", "#moves", "#score header"]),
        (PHONE, ["#board", "#said", "#choices button"]),
        (PHONE | {"viewport": {"width": 667, "height": 375}}, ["#board", "#said", "#choices button"]),
    ],
)
def test_a_review_for_four_keeps_what_matters_in_view(open_page, options, parts):
    page = open_page(c9.dumps(c9.annotate(played(5, 4, 16), nodes=1)), **options)
    page.get_by_role("button", name="Next mistake").click()
    page.wait_for_timeout(300)
    assert [part for part in parts if not is_in_view(page, part)] == []
