"""A double tap does what a single tap does, on every screen and on the exported pages.

The page's clock is stopped, so that a slow machine can't part two taps.
"""

import re

import pytest
from playwright.sync_api import expect

import code9cli as c9
from code9cli.language import _, using_language
from code9cli.learn.exercises import built_in_puzzles
from support import EXAMPLES
from support.served import Table, eventually
from support.web_page import shown_ply

GAME = c9.deal("42", players=["Ana", "Budi"]).play("9Dx3C", "9CxAS", "9Dx5H", "9Cx4S")
REVIEWED = (EXAMPLES / "games" / "reviewed.c9n").read_text("utf-8")
BETWEEN_TAPS_MS = 200
# It tells the test of each click that gets as far as a control or a dialog.
REPORT_CLICKS = """document.addEventListener("click", ({ target, detail }) => {
  const control = target.closest("button, a, summary, label") ?? (target.matches("dialog") && target);
  if (!control || !detail || target.matches("[type=checkbox]")) return;
  sessionStorage.clicks = +sessionStorage.clicks + 1;
}, true)"""
# Of a row of like buttons, such as the moves or the 36 squares, the first stands for all.
CONTROLS = """() => {
  const kinds = new Set();
  const scope = document.querySelector("dialog[open]") ?? document;
  return [...scope.querySelectorAll("button, a[href], summary, label")].filter((control) => {
    const kind = control.closest(".board, #moves, .rounds, #palette, #puzzles, #findings, #games, #moments");
    if (control.closest("[inert], [data-repeats], [download], :disabled")) return false;
    if (!control.checkVisibility()) return false;
    return !kind || (!kinds.has(kind) && kinds.add(kind));
  });
}"""
MIDDLE = f"""(index) => {{
  const control = ({CONTROLS})()[index];
  control.scrollIntoView({{ block: "center", behavior: "instant" }});
  const {{ x, y, width, height }} = control.getBoundingClientRect();
  sessionStorage.clicks = 0;
  return [control.getAttribute("aria-label") ?? control.textContent, x + width / 2, y + height / 2];
}}"""


@pytest.fixture(params=["en", "id"])
def language(request):
    with using_language(request.param):
        yield request.param


@pytest.fixture
def page(server, open_page, language):
    page = open_page(server.link, locale=language)
    page.add_init_script(REPORT_CLICKS)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    return page


def wait_for(page, selector):
    """Until it is there, and would take a tap."""
    page.wait_for_selector(selector)
    page.clock.run_for(1000)


def double_tap(page, x, y):
    page.touchscreen.tap(x, y)
    page.clock.run_for(BETWEEN_TAPS_MS)
    page.touchscreen.tap(x, y)


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize(
    ("address", "last_drawn"),
    [
        ("/", "#games a"),
        ("/new", ".button.primary"),
        ("/layout", "#palette button"),
        ("/table?file=g.c9n", "#actions button"),
        ("/review?file=reviewed.c9n", ".moment"),
        ("/learn", ".idea"),
        ("/club", "#seat button"),
        ("game.html", "#moves button"),
        ("homework.html", "#buttons button"),
    ],
)
def test_of_two_quick_taps_on_any_button_only_one_counts(server, page, code9, tmp_path, address, last_drawn):
    (server.folder / "reviewed.c9n").write_text(REVIEWED, "utf-8")
    url = server.url + address
    if address.endswith(".html"):
        text = REVIEWED if address == "game.html" else "".join(map(c9.dumps, built_in_puzzles()[:2]))
        assert code9("convert", "--to", "html", "-o", address, stdin=text).status == 0
        url = (tmp_path / address).as_uri()
    # The next page is not under test, and would take the count with it.
    page.add_init_script("navigation.onnavigate = (to) => to.destination.sameDocument || to.preventDefault()")
    clicks = {}

    def count_controls():
        return page.evaluate(f"({CONTROLS})().length")

    def open_screen(taps):
        server.save("g.c9n", GAME)
        page.goto("about:blank")
        page.goto(url)
        wait_for(page, last_drawn)
        for index in taps:
            page.touchscreen.tap(*page.evaluate(MIDDLE, index)[1:])
            wait_for(page, "dialog[open]")

    def try_each_control(taps):
        open_screen(taps)
        for index in range(count_controls()):
            if index:
                open_screen(taps)
            label, x, y = page.evaluate(MIDDLE, index)
            double_tap(page, x, y)
            clicks[*taps, index, label] = int(page.evaluate("sessionStorage.clicks"))
            if not taps and page.locator("dialog[open]").count():
                try_each_control([index])

    try_each_control([])
    assert set(clicks.values()) == {1}, clicks


def test_the_second_tap_does_not_reach_the_page_that_a_link_opens(server, page):
    page.goto(server.url)
    wait_for(page, "#start")
    page.get_by_role("link", name=_("Record a real game")).tap()
    card = page.locator("#palette button").first
    page.touchscreen.tap(*middle_of(card))
    assert card.get_attribute("aria-disabled") == "false"
    wait_for(page, "#palette button")
    page.touchscreen.tap(*middle_of(card))
    assert card.get_attribute("aria-disabled") == "true"


def test_a_button_that_comes_unasked_takes_no_tap_at_once_but_one_drawn_again_does(server, page):
    page.goto(f"{server.url}/nowhere")
    draw = """(label) => {
      const button = Object.assign(document.createElement("button"), { textContent: label });
      button.onclick = () => (window.tapped = label);
      document.querySelector("#problem").replaceChildren(button);
    }"""
    page.evaluate(draw, "Hint")
    for label, tapped in [("Hint", "Hint"), ("Agree a draw", "Hint"), ("Agree a draw", "Agree a draw")]:
        wait_for(page, "button")
        page.evaluate(draw, label)
        page.touchscreen.tap(*middle_of(page.locator("button")))
        assert page.evaluate("window.tapped") == tapped


def test_a_card_stays_chosen_and_other_squares_take_their_taps_at_once(server, page):
    table = Table(server, server.save("g.c9n", c9.deal("42", players=["Ana", "Budi"])))
    page.goto(table.url)
    wait_for(page, "#actions button")
    double_tap(page, *middle_of(page.locator("[data-square=e6]")))
    expect(page.locator("[aria-selected=true] [data-square=e6]")).to_be_visible()
    page.touchscreen.tap(*middle_of(page.locator("[data-square=d6]")))
    assert eventually(lambda: page.wait_for_timeout(1) or table.record.moves) == ("9Dx3C",)


def test_a_game_can_be_stepped_through_quickly(server, page):
    (server.folder / "reviewed.c9n").write_text(REVIEWED, "utf-8")
    page.goto(f"{server.url}/review?file=reviewed.c9n#ply=0")
    wait_for(page, "#moves button")
    double_tap(page, *middle_of(page.get_by_role("button", name=_("Next move"))))
    assert shown_ply(page) == 2


def test_a_tap_for_a_dialog_that_closed_unasked_lands_on_nothing(server, page):
    table = Table(server, server.save("g.c9n", GAME))
    page.goto(table.url)
    wait_for(page, "#actions button")
    page.touchscreen.tap(*middle_of(page.locator("#menu")))
    wait_for(page, "dialog[open]")
    table.act(server.host, "resign", suit="D")
    expect(page.locator("dialog[open]")).to_have_count(0)
    page.clock.run_for(700)
    page.evaluate("sessionStorage.clicks = 0")
    page.touchscreen.tap(*middle_of(page.get_by_role("button", name=_("Undo"))))
    assert page.evaluate("sessionStorage.clicks") == "0"


@pytest.mark.parametrize("size", [(320, 568), (667, 375), (1366, 768)])
def test_a_questions_buttons_lie_where_no_button_was_and_wait_to_be_read(server, page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    table, budi = Table(server, server.save("g.c9n", GAME.with_tags(Devices="C=free"))), server.guest()
    table.act(budi, "take", suit="C")
    table.act(server.host, "move", move=GAME.position.legal_moves()[0])
    page.goto(table.url)
    wait_for(page, "#actions button")
    before = [each.bounding_box() for each in page.locator("button:visible, a:visible").all()]
    yes = page.locator("#answers .primary")
    # The second question has the same labels as the first.
    for _time in range(2):
        question = table.act(budi, "undo").json()["state"]["question"]["id"]
        expect(yes).to_have_attribute("data-key", re.compile(question))
        page.clock.run_for(800)
        page.touchscreen.tap(*middle_of(yes))
        assert len(page.locator(".marked-arrow").all()) == 2
        for box in (each.bounding_box() for each in page.locator("#answers button").all()):
            assert not [other for other in before if overlap(box, other)]
        page.clock.run_for(1000)
        assert table.act(budi, "withdraw", question=question).status_code == 200
    assert len(table.record.moves) == 5


def overlap(one, other):
    sides = (("x", "width"), ("y", "height"))
    return all(one[at] < other[at] + other[size] and other[at] < one[at] + one[size] for at, size in sides)
