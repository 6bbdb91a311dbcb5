"""The board and the JavaScript rules, loaded as modules under a strict Content-Security-Policy."""

import pytest

import code9cli as c9
from code9cli.view.web.assets import read_asset, shared_html
from support import played
from support.web_page import PHONE, shows, tap

ORIGIN = "http://127.0.0.1"
POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:"
MAIN = """import { Board } from "./board.js";
import * as rules from "./rules.js";
const heard = [];
const listener = (name) => (...values) => heard.push([name, ...values]);
const listeners = { onMove: listener("move"), onWrongTry: listener("wrong"), onPick: listener("pick") };
Object.assign(window, { rules, heard, theBoard: new Board(document.getElementById("board"), listeners) });
"""
DEAL = c9.deal("42").start


def position(order, **cards):
    rows = ("".join(cards.get(file + row, "..") for file in "abcdef") for row in "654321")
    return c9.loads(f'[Position "{order}:{"/".join(rows)}"] *').start


@pytest.fixture
def page(browser):
    """Every request is answered here, and none reaches a socket."""
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    styles = '<link rel="stylesheet" href="base.css"><link rel="stylesheet" href="board.css">'
    body = f'{shared_html()}<div id="board"></div><script type="module" src="main.js"></script>'
    files = {"index.html": f'<!doctype html><html lang="en">{head}{styles}<body>{body}', "main.js": MAIN}

    def answer(route):
        name = route.request.url.rpartition("/")[2]
        kind = "text/" + name.rpartition(".")[2].replace("js", "javascript")
        headers = {"Content-Security-Policy": POLICY, "Content-Type": f"{kind}; charset=utf-8"}
        route.fulfill(body=files.get(name) or read_asset(name), headers=headers)

    problems = []
    with browser.new_context(reduced_motion="reduce", **PHONE) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda message: problems.append(message.text))
        page.route("**", answer)
        page.goto(f"{ORIGIN}/index.html")
        yield page
    assert problems == []


def set_up(page, position):
    page.evaluate(
        "state => theBoard.set(state)", {"position": str(position), "legal": position.legal_moves()}
    )


def heard(page):
    return page.evaluate("heard.splice(0)")


def middle(page, square):
    box = page.locator(f"[data-square={square}]").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag_with_finger(page, start, end):
    touch = page.context.new_cdp_session(page)
    halfway = [(one + other) / 2 for one, other in zip(start, end, strict=True)]
    for kind, (x, y) in [("touchStart", start), ("touchMove", halfway), ("touchMove", end)]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drag_with_mouse(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def test_the_rules_agree_with_pythons(page):
    games = [played(seed, players) for seed in range(4) for players in (2, 3, 4)]
    shut_in = {"c3": "AH", "c4": "9S", "c2": "9D", "b3": "9C", "d3": "8C"}
    positions = [each for game in games for each in game.positions()]
    positions.append(position("HS", **shut_in, a1="9H"))
    positions.append(position("HS", **shut_in | {"c3": "AH", "c4": "9H", "c5": "9S"}))
    positions.append(position("HS", a1="9H", a2="9D", b1="9C", c3="AH", c4="9S", c2="8D", b3="8C", d3="7C"))
    expected = [{move: str(each.play(move)) for move in each.legal_moves()} for each in positions]
    assert any("pass" in moves for moves in expected) and {} in expected
    results = """(positions) => positions.map((position) =>
      Object.fromEntries(rules.legalMoves(position).map((move) => [move, rules.play(position, move)])))"""
    assert page.evaluate(results, [str(each) for each in positions]) == expected


@pytest.mark.parametrize(
    ("squares", "words"),
    [
        (["e6", "d6"], ""),
        (["d6"], "That is not your card."),
        (["e6", "c6"], "Move one square up, down, left or right."),
        (["e6", "d5"], "Move one square up, down, left or right."),
        (["e6", "f6"], "You can't capture your own card."),
        (["e6", "e5"], "You can only capture a lower card."),
        (["a1", "off"], "Your lowest card leaves first: the ace of diamonds."),
        (["b5", "off"], "A card can only leave from the edge."),
    ],
)
def test_a_wrong_try_is_told_which_rule_it_breaks(page, squares, words):
    assert page.evaluate("values => rules.whyIllegal(...values)", [str(DEAL), *squares]) == words


def test_two_taps_report_a_move_or_a_wrong_try(page):
    set_up(page, DEAL)
    tap(page, "a1", "e6")
    assert page.locator(".target").evaluate_all("all => all.map(each => each.dataset.square)") == ["d6"]
    tap(page, "d6", "e6", "e5", "c6", "e6", "e6", "d6")
    assert heard(page) == [["move", "9Dx3C"], ["wrong", "e6", "e5"], ["wrong", "c6"], ["wrong", "d6"]]
    assert shows(page, DEAL), "only its owner changes the board"


def test_a_board_with_no_legal_moves_ignores_taps(page):
    page.evaluate("position => theBoard.set({ position })", str(DEAL))
    tap(page, "e6", "d6")
    assert heard(page) == []


@pytest.mark.parametrize("drag", [drag_with_finger, drag_with_mouse])
def test_a_card_is_dragged_to_a_square_or_over_the_edge(page, drag):
    start = position("HS", a3="2H", c3="9H", f1="9S")
    set_up(page, start)
    drag(page, middle(page, "c3"), middle(page, "c4"))
    drag(page, middle(page, "c3"), middle(page, "e3"))
    drag(page, middle(page, "a3"), (3, middle(page, "a3")[1]))
    assert heard(page) == [["move", "9H-c4"], ["wrong", "c3", "e3"], ["move", "2H-off"]]
    assert shows(page, start) and page.evaluate("theBoard.selected") is None


@pytest.mark.parametrize(
    ("square", "ways"), [("a6", 2), ("f6", 2), ("a1", 2), ("f1", 2), ("c6", 1), ("b2", 0)]
)
def test_the_way_off_lights_up_on_each_edge_that_the_card_stands_on(page, square, ways):
    set_up(page, position("HS", d4="9S", **{square: "9H"}))
    for way in range(ways):
        tap(page, square)
        tab = page.locator("[data-exit].open span").nth(way)
        assert min(tab.bounding_box()[side] for side in ("width", "height")) > 32
        tab.tap()
    tap(page, square)
    assert page.locator("[data-exit].open").count() == ways
    tap(page, square)
    assert heard(page) == [["move", "9H-off"]] * ways, "a second tap on the card only puts it down"


def test_moves_are_made_by_keyboard(page):
    set_up(page, position("HS", b6="9H", f1="9S"))
    for key in "Tab ArrowRight Enter ArrowDown Space ArrowUp Enter Escape Enter ArrowUp Enter".split():
        page.keyboard.press(key)
    assert heard(page) == [["move", "9H-b5"], ["move", "9H-off"]]
    assert page.locator(":focus").get_attribute("aria-label") == "9 of hearts, b6"


def test_any_two_squares_of_a_partly_filled_grid_can_be_picked(page):
    page.evaluate("""theBoard.set({
      position: rules.positionOf("", new Map([["a6", "AH"], ["b6", "2H"]])), picking: true, cursor: "c6",
    })""")
    tap(page, "a6", "b6", "f1", "a6")
    drag_with_mouse(page, middle(page, "b6"), middle(page, "d3"))
    assert heard(page) == [["pick", "a6", "b6"], ["pick", "f1", "a6"], ["pick", "b6", "d3"]]
    assert page.locator(".idle").count() == 0 and page.locator(".ringed[data-square=c6]").count() == 1


def test_a_selection_survives_an_update_only_if_the_position_is_the_same(page):
    set_up(page, DEAL)
    tap(page, "e6")
    set_up(page, DEAL)
    assert page.evaluate("theBoard.selected") == "e6"
    set_up(page, DEAL.play("9Dx3C"))
    assert page.evaluate("theBoard.selected") is None
