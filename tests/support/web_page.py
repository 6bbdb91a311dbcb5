"""Reads and works the board and the viewer in a Playwright page, as a person would."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from support import racing_move
from support.served import Table, eventually

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
# Goes by where each visible card lies on the screen, not by what the script believes.
CARDS_IN_SIGHT = """(selector) => {
  const board = document.querySelector(selector);
  const box = (element) => element.getBoundingClientRect();
  const places = [...board.querySelectorAll("[data-place]")].map((at) => [at.dataset.place, box(at)]);
  const cards = [...board.querySelectorAll(".card")].filter((card) => getComputedStyle(card).opacity > 0);
  return Object.fromEntries(cards.map((card) => {
    const { x, y } = box(card.querySelector(".paper"));
    return [places.find(([, place]) => Math.hypot(place.x - x, place.y - y) < 2)?.[0], card.dataset.card];
  }));
}"""


def shows(page, position, board="#board"):
    return page.evaluate(CARDS_IN_SIGHT, board) == position.cards


def shown_ply(page):
    return int(page.get_attribute("#now", "data-ply"))


def tap(page, *squares, board="#board"):
    """Taps each square, or with "off" the way off the edge. The page needs `has_touch`."""
    for square in squares:
        target = "[data-exit].open span" if square == "off" else f"[data-square={square}]"
        if square == "off":
            settle(page)  # It overlaps the card that was just tapped.
        page.locator(f"{board} {target}").first.tap()


def tap_move(page, position, move, board="#board"):
    squares = {card: square for square, card in position.cards.items()}
    tap(page, squares[move[:2]], squares.get(move[3:], move[3:]), board=board)


def settle(page):
    """Waits until nothing is guarded against a double tap. A locator's `tap` waits by itself."""
    expect(page.locator(".tap-shield, [data-new]")).to_have_count(0)


def is_in_view(page, selector):
    """Whether all of it is inside the window, and nothing lies over its middle or its foot."""
    settle(page)
    return page.locator(selector).first.evaluate("""(element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const isOnTop = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
      const isInside = Math.min(left, top, innerWidth - right, innerHeight - bottom) > -1;
      return isInside && isOnTop((top + bottom) / 2) && isOnTop(bottom - 3);
    }""")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(
        page.get_by_role("link", name=name, exact=True)
    ).last.tap()


def table_of(server, page):
    page.wait_for_url("**/table?*")
    return Table(server, parse_qs(urlsplit(page.url).query)["file"][0])


def make_move(page, table, move):
    before = table.record
    eventually(lambda: page.wait_for_timeout(1) or shows(page, before.position))
    tap_move(page, before.position, move)
    eventually(lambda: page.wait_for_timeout(1) or len(table.record.moves) > len(before.moves))


def play_to_the_end(table, pages):
    """`pages` are by suit. The server moves for the others, and makes any pass."""
    while (record := table.record).result == "*":
        if record.position.turn in pages and record.position.legal_moves() != ["pass"]:
            make_move(pages[record.position.turn], table, racing_move(record))
        else:
            eventually(lambda record=record: table.record != record)
