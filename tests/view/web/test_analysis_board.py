"""The refutation and the ways out on an exported page, in a real browser."""

import pytest

import code9cli as c9
from code9cli.view.ways import ways_out
from support import played
from support.stories import MISTAKE
from support.web_page import shown_ply, shows


def test_a_refutation_is_stepped_through_and_has_an_address(open_page):
    page, game = open_page(MISTAKE, "#ply=1"), c9.loads(MISTAKE)
    assert page.locator(".reply-arrow").get_attribute("visibility") == "visible"
    assert page.locator("[data-way]").get_attribute("data-way") == "AS"
    assert "heading for a draw" in page.inner_text("#said")
    page.get_by_role("button", name="The reply:").click()
    assert "was keeping" in page.inner_text("#said") and shows(page, game.play("AS-b6").position)
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**ply=1.r.3")
    page.reload()
    assert shows(page, game.play("AS-b6", "4H-f2").position)
    for key, position in [("ArrowDown", game.start.play("4H-f2")), ("r", game.play("AS-b6").position)]:
        page.keyboard.press(key)
        assert shows(page, position)
    page.keyboard.press("ArrowLeft")
    assert shown_ply(page) == 1 and shows(page, game.position)


@pytest.mark.parametrize("players", [2, 4])
def test_the_page_finds_the_same_ways_out_as_the_terminal(open_page, players):
    record = played(5, players, 30)
    page = open_page(c9.dumps(record))
    page.keyboard.press("w")
    for position in record.positions():
        rows = [row.split() for row in page.locator("#ways button").all_text_contents()]
        found = [(row[0], set(row[4:]) if row[1] == "shut" else int(row[1])) for row in rows]
        assert found == [(way.card, set(way.walls) or len(way.path)) for way in ways_out(position)]
        assert page.locator("[data-way]").count() == len(rows)
        page.keyboard.press("ArrowRight")


def test_one_cards_way_can_be_picked_and_all_can_be_hidden(open_page):
    page = open_page(c9.dumps(c9.deal("42")))
    page.get_by_role("button", name="Ways out").click()
    page.locator("#ways button").first.click()
    assert page.locator("[data-way]").get_attribute("data-way") == "AD"
    page.keyboard.press("w")
    assert page.locator("[data-way], #ways button").count() == 0


def test_each_of_the_two_lines_keeps_the_reason_and_offers_the_other(open_page):
    page = open_page(MISTAKE, "#ply=1")
    for button, lead in [("Better:", "In place of"), ("The reply:", "After"), ("Better:", "In place of")]:
        page.locator("#choices").get_by_role("button", name=button).click()
        assert lead in page.inner_text("#said") and "was keeping" in page.inner_text("#said")


@pytest.mark.parametrize(("square", "drawn"), [("a4", 1), ("f4", 1), ("b6", 0)])
def test_a_way_is_drawn_only_if_it_leads_where_the_reason_says(open_page, square, drawn):
    grid = "HS:............/..9S9D....../..3H......../..9H......../............/............"
    page = open_page(
        f'[Position "{grid}"] 9H-b2 {{[%mark ?] [%reason walks-out 3H-c4 3H {square}]}} *', "#ply=1"
    )
    assert page.locator("[data-way]").count() == drawn
    assert "Round 1 of 1, ply 1" in page.inner_text("#said")
