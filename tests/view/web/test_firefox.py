"""The page in Firefox. Playwright drives only its own build of that, so these go through Selenium."""

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

import code9cli as c9
from support import EXAMPLES, played
from support.collections import game, text_of
from support.programs import find_or_skip

STUDY = c9.loads('[Seed "42"] [Order "DC"] 9Dx3C 9CxAS (9Cx4H) (9Cx5S 9Dx5H (7DxAS 9C-e3) 9C-e3) 9Dx5H *')
SEASON = text_of(played(number, plies=4).with_tags(Round=str(number)) for number in range(1, 31))


class Page:
    def __init__(self, driver):
        self.driver = driver

    def __getitem__(self, selector):
        return self.driver.find_element("css selector", selector)

    def text(self, selector):
        return self[selector].get_property("textContent")

    def ply(self):
        return int(self["#now"].get_attribute("data-ply"))

    def press(self, *keys):
        for key in keys:
            self.driver.switch_to.active_element.send_keys(key)

    def is_in_view(self, selector):
        inside = "const b = arguments[0].getBoundingClientRect();"
        inside += "return Math.min(b.left, b.top, innerWidth - b.right, innerHeight - b.bottom) > -1"
        return self.driver.execute_script(inside, self[selector])

    def wait_until(self, is_so):
        WebDriverWait(self.driver, 30, 0.05).until(lambda _: is_so())


@pytest.fixture(scope="module")
def firefox():
    program, driver = find_or_skip("firefox-esr", "firefox"), find_or_skip("geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@pytest.fixture
def open_page(firefox, code9, tmp_path):
    def opened(text, address="", size=(1366, 768)):
        assert code9("convert", "--to", "html", "-o", "page.html", stdin=text).status == 0
        firefox.get("about:blank")
        viewport = {"width": size[0], "height": size[1]}
        firefox.browsing_context.set_viewport(context=firefox.current_window_handle, viewport=viewport)
        firefox.get((tmp_path / "page.html").as_uri() + address)
        return Page(firefox)

    return opened


@pytest.mark.parametrize("size", [(640, 360), (360, 640)])
def test_a_phone_shows_the_grid_the_buttons_and_whose_turn_it_is(open_page, size):
    page = open_page(text_of([played(1), played(2)]), size=size)
    assert all(map(page.is_in_view, ("#board", "[data-action=forward]", "#status")))
    page.press(Keys.END)
    assert page.text("#status").endswith("wins")


def test_the_address_keeps_a_place_inside_a_variation(open_page):
    page = open_page(c9.dumps(STUDY), "#ply=2.2")
    page.press(Keys.RIGHT, Keys.DOWN, Keys.RIGHT)
    page.wait_until(lambda: page.driver.current_url.endswith("2.2.3.1.4"))
    page.driver.refresh()
    assert page.text("#position") == str(c9.deal("42").play("9Dx3C", "9Cx5S", "7DxAS", "9C-e3").position)


def test_a_game_is_found_and_stepped_and_back_returns_to_the_one_before(open_page):
    page = open_page(SEASON, "#game=2&ply=3")
    page["#search"].send_keys("round 23", Keys.ENTER)
    for key, ply in [(Keys.END, 4), (Keys.DOWN, 4), (Keys.HOME, 0)]:
        page.press(key)
        assert page.ply() == ply and "Round 23" in page.text("#subtitle")
    page.driver.back()
    page.wait_until(lambda: page.ply() == 3)


def test_names_are_isolated_and_saved_games_get_names_that_differ(open_page):
    page = open_page(text_of([game("علي", "דנה", winner=0)] * 2))
    assert "\u2068علي\u2069 wins" in page.text("option")
    first = page["#download"].get_attribute("download")
    page.press("n")
    assert page["#download"].get_attribute("download") != first


def test_a_long_comment_scrolls(open_page):
    page = open_page(c9.dumps(STUDY.annotate("2.1", comment="Word after word. " * 150)), "#ply=2.1")
    assert page.is_in_view("#now")
    assert page.driver.execute_script(
        "arguments[0].scrollTop = 1e6; return arguments[0].scrollTop", page["#said"]
    )


def test_autoplay_starts_again_and_a_wrong_address_and_the_help_are_explained(open_page):
    page = open_page(c9.dumps(STUDY), "#game=99")
    assert "no game 99" in page["#notice"].text
    page.press(Keys.END, " ", " ")
    assert page.ply() != 3
    page.press("?")
    assert "ace is low" in page["#help"].text


def test_a_review_is_charted_and_its_mistakes_are_reached(open_page):
    page = open_page((EXAMPLES / "games/reviewed.c9n").read_text("utf-8"))
    page.press("m")
    assert "?" in page.text("#said") and page[".leads polyline"].is_displayed()
