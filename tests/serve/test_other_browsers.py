"""One whole game in Firefox, and one in WebKit, which phones run."""

import os
import subprocess
from contextlib import contextmanager
from glob import glob

import pytest

import code9cli as c9
from support import racing_move
from support.programs import find_or_skip
from support.served import Table, eventually
from support.web_page import CARDS_IN_SIGHT

SCREENS = {
    "/": "#games a",
    "/new": "#seats section",
    "/layout": "#palette button",
    "/table?file=g.c9n": "#actions > *",
    "/review?file=g.c9n": "#moments > *",
    "/learn#exercise": "#buttons button",
    "/club": "#seat button",
}
TAKES_A_TAP = """
  arguments[0].scrollIntoView({ block: "nearest", behavior: "instant" });
  const { x, y, width, height } = arguments[0].getBoundingClientRect();
  return arguments[0].contains(document.elementFromPoint(x + width / 2, y + height / 2));
"""


@contextmanager
def firefox():
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = find_or_skip("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(find_or_skip("geckodriver"))) as browser:
        yield browser


@contextmanager
def webkit():
    """It has no headless mode, so it gets a virtual screen."""
    from selenium import webdriver

    driver, command = find_or_skip("WebKitWebDriver"), [find_or_skip("Xvfb"), "-displayfd", "1"]
    options = webdriver.WebKitGTKOptions()
    options.binary_location = glob("/usr/lib*/**/webkit2gtk-4.*/MiniBrowser")[0]
    options.add_argument("--automation")
    with subprocess.Popen([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment)) as browser:
                yield browser
        finally:
            screen.terminate()


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_game_is_played_and_reviewed_and_each_screen_survives_a_reload_and_back(server, launch):
    table = Table(server, server.save("g.c9n", c9.deal("42", players=["Ana", "Budi"])))
    with launch() as browser:

        def click(selector):
            element = eventually(lambda: browser.find_elements("css selector", selector))[0]
            eventually(lambda: browser.execute_script(TAKES_A_TAP, element))
            element.click()

        def shows(position):
            return browser.execute_script(f"return ({CARDS_IN_SIGHT})('#board')") == position.cards

        browser.get(server.link)
        click("#games a.game")
        eventually(lambda: browser.find_elements("css selector", "[data-square]"))
        while (record := table.record).result == "*":
            move, squares = racing_move(record), {card: at for at, card in record.position.cards.items()}
            if move != "pass":
                eventually(lambda record=record: shows(record.position))
                target = squares.get(move[3:], move[3:])
                click(f"[data-square={squares[move[:2]]}]")
                click("[data-exit].open span" if target == "off" else f"[data-square={target}]")
            eventually(lambda record=record: table.record != record)
        eventually(lambda: "win" in browser.title)
        browser.execute_script("document.querySelector('#actions a[href^=\"/review\"]').click()")
        assert eventually(lambda: browser.find_elements("css selector", "#moments > *"))

        for address, part in SCREENS.items():
            browser.get(server.url + address)
            for step in (browser.refresh, lambda: browser.get(f"{server.url}/nowhere") or browser.back()):
                step()
                assert eventually(lambda part=part: browser.find_elements("css selector", part)), address
