"""A page of puzzles, on a phone and on paper."""

from playwright.sync_api import expect

import code9cli as c9
from code9cli.learn.exercises import built_in_puzzles
from support.web_page import PHONE, is_in_view, shows, tap_move

PUZZLES = [puzzle for puzzle in built_in_puzzles() if len(puzzle.moves) == 1][::40][:3]
TEXT = "".join(map(c9.dumps, PUZZLES))


def test_puzzles_are_solved_by_tapping_and_show_no_answer_before(open_page):
    page, first = open_page(TEXT, **PHONE), PUZZLES[0]
    assert first.moves[0] not in page.content() and shows(page, first.start)
    tap_move(page, first.start, first.notes[1].variations[0].moves[0])
    expect(page.locator("#said h2")).to_contain_text("Not ")
    page.get_by_role("button", name="Try again").tap()
    tap_move(page, first.start, first.moves[0])
    expect(page.locator("#said")).to_contain_text("The idea:")
    assert all(is_in_view(page, part) for part in ("#board", "#said", "#buttons"))
    page.get_by_role("button", name="Next puzzle").tap()
    page.reload()
    assert page.inner_text("#tally") == "1 solved" and shows(page, PUZZLES[1].start)


def test_on_paper_it_is_a_worksheet_with_no_answers(open_page):
    page = open_page(TEXT)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    assert (page.locator("#worksheet figure").count(), page.locator(".answers li").count()) == (
        len(PUZZLES),
        0,
    )


def test_the_answers_are_printed_last_if_they_are_asked_for(open_page):
    page = open_page(TEXT, flags=["--answers"])
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    assert page.locator("#worksheet figure").count() == page.locator(".answers li").count() == len(PUZZLES)
    assert page.locator("#worksheet > :last-child").evaluate("e => getComputedStyle(e).breakBefore") == "page"


def test_taps_on_the_spot_of_hint_never_show_the_answer(open_page):
    page = open_page(TEXT, **PHONE)
    spot = page.get_by_role("button", name="Hint").bounding_box()
    for _tap in range(4):
        page.wait_for_timeout(600)
        page.touchscreen.tap(spot["x"] + spot["width"] * 0.9, spot["y"] + spot["height"] / 2)
    expect(page.locator("#said")).to_contain_text("Hint:")
    assert "The answer is" not in page.inner_text("#said")
